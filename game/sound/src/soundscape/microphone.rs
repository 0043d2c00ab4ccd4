use crate::synth::MixLevels;
use base::math::smoothstep;
use film::Lens;
use glam::{Vec3, Vec3Swizzles};

/// Nothing gets louder for seeming nearer than this.
const NEAREST_M: f32 = 7.0;
/// How far to the side the edge of the frame is heard.
const EDGE_PAN: f32 = 0.75;

/// A microphone that points with the lens and reaches as far: what is in the frame sounds as near as it looks.
pub(super) fn spatialise(lens: &Lens, point: Vec3) -> MixLevels {
    let local = lens.rotation.inverse() * (point - lens.position);
    let distance_m = local.length();
    // In half widths of the frame.
    let seen = local.xy() / ((-local.z).max(0.01) * lens.half_width());
    let in_beam = 1.0 / (1.0 + 0.25 * seen.length_squared() + 0.5 * (seen.length() - 1.0).max(0.0).powi(2));
    let gain_at = |distance_m: f32| NEAREST_M / distance_m.max(NEAREST_M);
    let aimed = gain_at(distance_m * (2.0 * lens.half_width()).min(1.0));
    let all_round = 0.35 * gain_at(distance_m);
    let gain = all_round + (aimed - all_round) * in_beam * f32::from(local.z < 0.0);
    let beside = local.x / distance_m.max(0.01);
    let pan = if local.z < 0.0 { (seen.x * EDGE_PAN).clamp(-0.9, 0.9) } else { beside * 0.9 };
    MixLevels { gain, pan, wet: 0.04 + 0.25 * smoothstep(0.5, 0.03, gain) }
}
