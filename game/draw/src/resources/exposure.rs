//! How far a camera operator would open up. It follows from the shot alone, and not from earlier frames as a light
//! meter's would.

use super::FrameData;
use base::math::smoothstep;
use glam::{Vec2, Vec3Swizzles};

/// What the exposure gains under a closed canopy, in the shadow of trees, and in that of mountains.
const UNDER_TREES: f32 = 0.55;
const IN_TREES_SHADOW: f32 = 1.7;
const IN_MOUNTAINS_SHADOW: f32 = 0.45;
/// The way to the sun is searched for crowns at these heights, and no further off than that.
const CROWN_HEIGHTS_M: [f32; 3] = [4.0, 11.0, 18.0];
const LONGEST_SHADOW_M: f32 = 70.0;

pub fn exposure_gain(frame: &FrameData) -> f32 {
    let lens = &frame.moment.lens;
    let sightlines = &frame.moment.clearing.sightlines;
    // A wide lens takes in what is round it, and a long one only its subject.
    let is_wide = smoothstep(0.1, 0.4, lens.half_width());
    let focus = lens.position + lens.forward() * (lens.focus_m - (lens.focus_m - 60.0).max(0.0) * is_wide);
    let metered = if sightlines.is_empty() {
        vec![focus.xz(), focus.xz().lerp(lens.position.xz(), is_wide)]
    } else {
        sightlines.iter().map(|line| line.target.xz()).collect()
    };
    let mean = |at: &dyn Fn(Vec2) -> f32| metered.iter().map(|&point| at(point)).sum::<f32>() / metered.len() as f32;

    let canopy = |point: Vec2| smoothstep(0.15, 0.8, frame.landscape.canopy.smooth_sample(point));
    let toward_light = frame.light.to_light.truncate();
    let sunward_m =
        |height_m: f32| (toward_light.xz() * height_m / toward_light.y.max(0.05)).clamp_length_max(LONGEST_SHADOW_M);
    let in_trees_shadow = |point: Vec2| {
        let crowns: f32 = CROWN_HEIGHTS_M.iter().map(|&height_m| canopy(point + sunward_m(height_m))).sum();
        smoothstep(0.6, 2.6, crowns)
    };
    let in_mountains_shadow = |point: Vec2| smoothstep(0.0, 25.0, frame.landscape.shadow_depths_m.sample(point));

    // From above, sunlit crowns fill the picture, unless it is of little more than the subject.
    let is_low = smoothstep(25.0, 6.0, lens.position.y - frame.land.ground_m(lens.position.xz()));
    let sees_floor = is_low.max(smoothstep(30.0, 10.0, lens.focus_m * lens.half_width()));
    let is_bare = smoothstep(60.0, -60.0, focus.y - frame.light.season.z);
    let sunny = 1.0 - frame.moment.conditions.overcast;
    let in_woods =
        UNDER_TREES * mean(&canopy) + IN_TREES_SHADOW * mean(&in_trees_shadow) * sunny * toward_light.y.max(0.0).sqrt();
    1.0 + in_woods * sees_floor * (0.4 + 0.6 * is_bare) + IN_MOUNTAINS_SHADOW * mean(&in_mountains_shadow) * sunny
}
