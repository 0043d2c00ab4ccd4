use crate::{TICK_SECONDS, catalog::Size};
use base::math::smoothstep;
use serde::{Deserialize, Serialize};

/// The most that the gait changes in one stride. Any faster, and a foot would have to go back in its cycle.
const GAITS_PER_STRIDE: f32 = 0.9;

/// The beat that an animal's legs keep. It runs on at a standstill, where the steps have no length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stride {
    /// From 0, when the left hind foot lands, to 1.
    pub phase: f32,
    /// 0 in its slow gait, 1 in its middle one and 2 in its fast one.
    pub gait: f32,
}

impl Stride {
    /// Settled in the gait for a speed.
    pub(crate) fn at(size: Size, speed_mps: f32, phase: f32) -> Self {
        let froude = size.froude(speed_mps);
        Self { phase, gait: smoothstep(0.3, 0.55, froude) + smoothstep(2.0, 3.2, froude) }
    }

    /// One tick later. Turning on the spot moves the feet too.
    pub(crate) fn advanced(self, size: Size, speed_mps: f32, turn_rad_per_s: f32) -> Self {
        let strides = size.cadence_hz(speed_mps.max(turn_rad_per_s.abs() * size.reach_m * 0.7)) * TICK_SECONDS;
        let most = strides * GAITS_PER_STRIDE;
        let gait = self.gait + (Self::at(size, speed_mps, 0.0).gait - self.gait).clamp(-most, most);
        Self { phase: (self.phase + strides).fract(), gait }
    }
}
