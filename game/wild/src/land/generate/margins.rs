//! Gives hills to the land that is made up round a real map, so that no line shows where the survey ends.

use super::Noise;
use crate::land::Grid;
use base::{math::smoothstep, random::KeyedRng};
use glam::Vec2;
use pathfinding::prelude::bfs_reach;

/// The hills' wavelength, the distance over which they rise from the rim, and the reach over which roughness is
/// measured, as shares of the map's width.
const HILLS_SHARE: f32 = 0.22;
const RISE_SHARE: f32 = 0.04;
const ROUGHNESS_SHARE: f32 = 0.03;
/// Of the real ground's roughness. The real ground stays the more striking.
const ROUGHNESS: f32 = 0.6;
/// Margins pass the real summit, or the real valley's floor, by no more than this share of the relief.
const SHOULDER_SHARE: f32 = 0.04;

/// `is_filled` marks the samples that are not real. A hole that does not reach the edge, often a lake, stays smooth.
pub(super) fn roughen(rng: KeyedRng, heights_m: &mut Grid<f32>, is_filled: &Grid<bool>) {
    let Some(gaps_m) = gaps_m(is_filled) else { return };
    let size_m = heights_m.size_m();
    let noise = Noise::new(rng, HILLS_SHARE * size_m, 4);
    let hills = Grid::from_fn(heights_m.side(), heights_m.spacing_m(), |point| noise.at(point));
    let amplitude_m = ROUGHNESS * roughness(heights_m, is_filled) / roughness(&hills, is_filled).max(1e-3);
    let real_m = || heights_m.values().iter().zip(is_filled.values()).filter(|it| !it.1).map(|it| *it.0);
    let lowest_m = real_m().fold(f32::MAX, f32::min);
    let highest_m = real_m().fold(f32::MIN, f32::max);
    let shoulder_m = SHOULDER_SHARE * (highest_m - lowest_m).max(1.0);
    let samples = heights_m.values_mut().iter_mut().zip(hills.values()).zip(gaps_m.values());
    for ((height_m, hill), &gap_m) in samples.filter(|&(_, &gap_m)| gap_m > 0.0) {
        // Lowland and sea stay level.
        let amplitude_m = (0.7 * (*height_m - lowest_m)).max(0.0).min(amplitude_m);
        let hilly_m = *height_m + hill * amplitude_m * smoothstep(0.0, RISE_SHARE * size_m, gap_m);
        let within_m = hilly_m.max(lowest_m).min(highest_m);
        *height_m = within_m + shoulder_m * libm::tanhf((hilly_m - within_m) / shoulder_m);
    }
}

/// How far each sample of the margins is from real ground; 0 elsewhere. None if there are no margins.
fn gaps_m(is_filled: &Grid<bool>) -> Option<Grid<f32>> {
    let side = is_filled.side();
    let edge = (0..side).flat_map(|along| [along, along * side, along * side + side - 1, side * (side - 1) + along]);
    let mut gaps_m = is_filled.map(|_| 0.0);
    let mut margins = Vec::new();
    for start in edge.filter(|&index| is_filled.values()[index]) {
        if gaps_m.values()[start] == 0.0 {
            for index in bfs_reach(start, |&index| is_filled.neighbours(index).filter(|&next| is_filled.values()[next]))
            {
                gaps_m.values_mut()[index] = is_filled.size_m();
                margins.push(index);
            }
        }
    }
    // A chamfer transform: one sweep down the map, and one back up.
    margins.sort_unstable();
    for &index in margins.iter().chain(margins.iter().rev()) {
        let through_m = |next: usize| gaps_m.values()[next] + gaps_m.position(next).distance(gaps_m.position(index));
        gaps_m.values_mut()[index] = gaps_m.neighbours(index).map(through_m).fold(gaps_m.values()[index], f32::min);
    }
    (!margins.is_empty()).then_some(gaps_m)
}

/// How far, on average, the real samples stand from the mean of the ground round them.
fn roughness(heights: &Grid<f32>, is_filled: &Grid<bool>) -> f32 {
    let reach_m = ROUGHNESS_SHARE * heights.size_m();
    let real = (0..heights.values().len()).filter(|&index| !is_filled.values()[index]);
    let bumps = real.map(|index| {
        let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let around: f32 = sides.iter().map(|&side| heights.sample(heights.position(index) + side * reach_m)).sum();
        f64::from((heights.values()[index] - around / 4.0).abs())
    });
    let (sum, count) = bumps.fold((0.0, 0.0f64), |(sum, count), bump| (sum + bump, count + 1.0));
    (sum / count.max(1.0)) as f32
}
