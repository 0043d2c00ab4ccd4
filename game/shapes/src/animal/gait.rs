//! When each foot is down, and where it is while it is up.

use wild::{catalog::Species, math::smoothstep};

/// When the left hind, left fore, right hind and right fore touch down, as shares of a stride.
const WALK: [f32; 4] = [0.0, 0.2, 0.5, 0.7];
const TROT: [f32; 4] = [0.0, 0.47, 0.5, 0.97];
const ROTARY_GALLOP: [f32; 4] = [0.0, 0.6, 0.1, 0.5];

/// A blend of walk, trot and gallop that suits one speed.
pub(super) struct Gait {
    pub trot: f32,
    pub gallop: f32,
    /// From 0 at a standstill to 1 at a walk.
    pub moving: f32,
    /// The share of a stride that a foot is down.
    duty: f32,
    /// How far the body travels over a planted foot.
    sweep_m: f32,
    lift_m: f32,
}

/// One foot, relative to where it would stand.
pub(super) struct Footfall {
    pub ahead_m: f32,
    pub up_m: f32,
    /// From 0 on the ground to 1 when the leg is most folded.
    pub fold: f32,
}

impl Gait {
    pub fn new(species: &Species, speed_mps: f32) -> Self {
        let (froude, hip_m, stride_m) =
            (species.froude(speed_mps), species.body.hind_leg.root.y, species.stride_m(speed_mps));
        let (trot, gallop, moving) =
            (smoothstep(0.3, 0.55, froude), smoothstep(2.0, 3.2, froude), smoothstep(0.0, 0.02, froude));
        let duty = (0.62 - 0.2 * trot - 0.14 * gallop).min(hip_m * 1.1 / stride_m.max(1e-3));
        Self {
            trot,
            gallop,
            moving,
            duty,
            sweep_m: stride_m * duty,
            lift_m: hip_m * moving * (0.085 + 0.07 * trot + 0.17 * gallop),
        }
    }

    /// `foot` counts as in [`WALK`].
    pub fn footfall(&self, foot: usize, stride_phase: f32) -> Footfall {
        let trotting = WALK[foot] + (TROT[foot] - WALK[foot]) * self.trot;
        let phase = (stride_phase - (trotting + (ROTARY_GALLOP[foot] - trotting) * self.gallop)).rem_euclid(1.0);
        if phase < self.duty {
            return Footfall { ahead_m: self.sweep_m * (0.5 - phase / self.duty), up_m: 0.0, fold: 0.0 };
        }
        let swing = (phase - self.duty) / (1.0 - self.duty);
        // The foot follows through behind and reaches out in front before it comes back to land.
        let overshoot = (0.5 + 1.9 * self.gallop) * swing * (1.0 - swing) * (2.0 * swing - 1.0);
        let arch = (swing * std::f32::consts::PI).sin();
        let fold = (swing.powf(0.8) * std::f32::consts::PI).sin().powi(2) * self.moving;
        Footfall {
            ahead_m: self.sweep_m * (smoothstep(0.0, 1.0, swing) - 0.5 + overshoot),
            up_m: self.lift_m * arch.max(0.0).powf(0.8),
            fold,
        }
    }
}
