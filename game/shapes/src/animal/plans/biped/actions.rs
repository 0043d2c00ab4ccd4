//! How a body on two legs holds itself in each action. Lengths are those of one whose hips are 0.9 m high.

use crate::animal::locomotion::PoseContext;
use base::{math::smoothstep, random::KeyedRng};
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, vec3};
use strum::VariantArray;
use wild::{action::Action, life::AnimalId};

const HIP_M: f32 = 0.9;
/// From one blow to the next, with an axe and at work on the ground.
fn blow_period_seconds(action: Action) -> f64 {
    if action == Action::Chop { 1.5 } else { 0.8 }
}

/// Those of several actions are blended number by number. Pairs are right, then left.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stance {
    pub hips: Vec3,
    /// From each shoulder, along the axes of the ground.
    pub wrists: [Vec3; 2],
    /// Where the toes are put, times `settled`, which is how far they have left the gait.
    pub toes: [Vec3; 2],
    pub settled: f32,
    pub heel_rad: f32,
    /// Forward at the hips, the waist and the neck.
    pub bend_rad: f32,
    pub stoop_rad: f32,
    pub nod_rad: f32,
    /// Of the chest, to the right.
    pub twist_rad: f32,
    /// Back to the ground, and then onto the right side.
    pub recline_rad: f32,
    pub turn_over_rad: f32,
    /// How far the head follows the gaze.
    pub attention: f32,
    /// The way that a tool's haft points, and that its edge does.
    pub haft: Vec3,
    pub edge: Vec3,
}

const NUMBERS: usize = size_of::<Stance>() / size_of::<f32>();

/// How long ago the last blow of a chopping or a crouching worker fell.
pub fn since_blow_seconds(id: AnimalId, action: Action, seconds: f64) -> f32 {
    let every = blow_period_seconds(action);
    ((seconds / every + f64::from(KeyedRng::new(id.0.into()).unit())).rem_euclid(1.0) * every) as f32
}

impl Stance {
    pub fn of(context: &PoseContext) -> Self {
        let mut sum = [0.0; NUMBERS];
        let mut add = |stance: Self, share: f32| {
            let numbers: [f32; NUMBERS] = bytemuck::cast(stance);
            sum.iter_mut().zip(numbers).for_each(|(sum, number)| *sum += number * share);
        };
        for &action in Action::VARIANTS.iter().filter(|&&action| context.share(action) > 0.0) {
            let goes_too = matches!(action, Action::Carry | Action::Fall);
            let own = if goes_too { 1.0 } else { 1.0 - context.moving };
            add(Self::in_action(context, action), context.share(action) * own);
            add(Self::going(context), context.share(action) * (1.0 - own));
        }
        let blend: Self = bytemuck::cast(sum);
        let scale = context.body.hind_leg.root.y / HIP_M;
        Self {
            hips: blend.hips * scale,
            wrists: blend.wrists.map(|it| it * scale),
            toes: blend.toes.map(|it| it * scale),
            ..blend
        }
    }

    /// Standing, walking or running. Each arm swings with the other side's leg.
    fn going(context: &PoseContext) -> Self {
        let running = (context.haste * 2.0).min(1.0) * context.moving;
        let swing = context.cycle_rad.cos() * context.moving;
        let wrist = |side: f32| {
            let walking = vec3(0.05 + 0.17 * swing * side, -0.505 + 0.04 * (swing * side).max(0.0), 0.07 * side);
            walking.lerp(vec3(0.12 + 0.2 * swing * side, -0.29 + 0.09 * swing * side, 0.04 * side), running)
        };
        let bounce_m = 0.03 * running * (2.0 * context.cycle_rad - 5.6).cos() - 0.04 * running;
        let sway_m = 0.012 * context.wave(0.4, 0.0) - 0.018 * context.cycle_rad.sin() * context.moving;
        Self {
            hips: vec3(0.0, 0.897 - 0.012 * context.moving + bounce_m, sway_m),
            wrists: [wrist(1.0), wrist(-1.0)],
            bend_rad: 0.03 * context.moving + 0.16 * running,
            stoop_rad: 0.03 + 0.008 * context.wave(1.6, 0.0) + 0.06 * running,
            nod_rad: 0.06 * context.moving - 0.2 * running,
            twist_rad: -swing * (0.08 + 0.1 * running),
            attention: 1.0,
            haft: vec3(0.8, -0.6 + running + 0.25 * swing, 0.1),
            edge: vec3(-0.5, -1.0, 0.0),
            ..Self::zeroed()
        }
    }

    /// An action that is not listed leaves it standing.
    fn in_action(context: &PoseContext, action: Action) -> Self {
        let going = Self::going(context);
        let squat = Self {
            hips: vec3(-0.15, 0.34, 0.0),
            toes: [vec3(0.17, 0.0, 0.18), vec3(0.21, 0.0, -0.18)],
            settled: 1.0,
            heel_rad: 0.3,
            bend_rad: 0.5,
            stoop_rad: 0.42,
            nod_rad: -0.05,
            attention: 0.15,
            ..going
        };
        // From 0 at a blow, slowly up to 1 and quickly down again.
        let raised = || {
            let every = blow_period_seconds(action) as f32;
            let phase = since_blow_seconds(context.figure.id, action, context.valley_seconds) / every;
            smoothstep(0.15, 0.75, phase) * (1.0 - ((phase - 0.8).max(0.0) / 0.2).powi(2))
        };
        let to_mouth = smoothstep(-0.3, 0.6, context.wave(1.5, 0.0));
        let feeding = |side: f32| vec3(0.22, -0.45, -0.07 * side).lerp(vec3(0.21, -0.08, -0.13 * side), to_mouth);
        match action {
            Action::Carry => Self { wrists: [going.wrists[0], vec3(0.27, 0.02, -0.07)], bend_rad: 0.1, ..going },
            Action::Chop => {
                let raised = raised();
                Self {
                    hips: vec3(0.03 - 0.09 * raised, 0.82 + 0.03 * raised, 0.03 * raised),
                    toes: [vec3(-0.02, 0.0, 0.23), vec3(0.36, 0.0, -0.19)],
                    settled: 1.0,
                    wrists: [vec3(0.24, -0.42, -0.12).lerp(vec3(0.16, 0.06, 0.2), raised), going.wrists[1]],
                    bend_rad: 0.26 - 0.2 * raised,
                    stoop_rad: 0.24 - 0.26 * raised,
                    nod_rad: 0.1 + 0.3 * raised,
                    twist_rad: 0.75 * raised - 0.1,
                    attention: 0.0,
                    haft: vec3(1.0, -0.3, -0.05).lerp(vec3(-0.35, 0.85, 0.6), raised),
                    edge: vec3(0.0, -0.6, -1.0).lerp(vec3(1.0, 0.3, 0.0), raised),
                    ..going
                }
            }
            Action::Crouch => Self {
                wrists: [vec3(0.2, -0.44 + 0.2 * raised(), -0.08), vec3(0.22, -0.46, 0.1)],
                stoop_rad: 0.44 - 0.04 * raised(),
                haft: vec3(1.0, raised() * 1.2 - 0.1, -0.2),
                ..squat
            },
            Action::Graze | Action::Feed => {
                Self { wrists: [feeding(1.0), vec3(0.14, -0.3, 0.02)], stoop_rad: 0.42 - 0.2 * to_mouth, ..squat }
            }
            Action::Drink => Self { wrists: [feeding(1.0), feeding(-1.0)], bend_rad: 0.72 - 0.14 * to_mouth, ..squat },
            Action::Lie => Self {
                hips: vec3(-0.08, 0.125, 0.0),
                toes: [vec3(0.66, 0.0, 0.14), vec3(0.6, 0.0, -0.16)],
                settled: 1.0,
                wrists: [vec3(0.4, -0.14, -0.07), vec3(0.39, -0.12, 0.08)],
                bend_rad: -0.22,
                stoop_rad: 0.55 + 0.01 * context.wave(1.4, 0.0),
                nod_rad: -0.18,
                attention: 0.7,
                ..going
            },
            Action::Sleep => Self {
                hips: vec3(0.0, 0.16, 0.0),
                toes: [vec3(0.66, 0.05, 0.16), vec3(0.58, 0.14, 0.27)],
                settled: 1.0,
                heel_rad: 0.5,
                wrists: [vec3(-0.14, 0.0, 0.3), vec3(0.02, -0.27, 0.3)],
                stoop_rad: 0.2 + 0.012 * context.wave(1.1, 0.0),
                nod_rad: 0.2,
                recline_rad: 1.52,
                turn_over_rad: 1.35,
                attention: 0.0,
                ..going
            },
            Action::Fall => Self {
                hips: vec3(0.0, 0.11, 0.0),
                toes: [vec3(0.95, 0.18, 0.24), vec3(0.88, 0.18, -0.18)],
                settled: 1.0,
                heel_rad: 0.5,
                wrists: [vec3(0.34, -0.1, 0.3), vec3(0.15, -0.1, -0.42)],
                recline_rad: 1.56,
                turn_over_rad: 0.15,
                haft: Vec3::X,
                ..Self::zeroed()
            },
            Action::Stalk | Action::Hide => Self { hips: vec3(-0.1, 0.72, 0.0), bend_rad: 0.5, nod_rad: -0.4, ..going },
            Action::Alert => Self { stoop_rad: -0.03, nod_rad: -0.1, ..going },
            _ => going,
        }
    }
}
