//! Streams, traced down the land's own drainage and cut into it.

use super::{Noise, drainage::Drainage};
use crate::land::{Grid, NO_WATER_M};
use base::{
    math::{lift, share_along, smoothstep},
    random::KeyedRng,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

/// A stream rises where this much land drains through one spot.
const SPRING_CATCHMENT_M2: f32 = 110_000.0;
/// Above this it runs under the scree.
const STEEPEST_SPRING: f32 = 0.3;
/// Shallow enough to wade anywhere, so that no stream cuts the valley in two.
const DEPTH_M: f32 = 0.33;
const DEEPEST_CUT_M: f32 = 7.0;
/// The bed is flat this far from the middle, so that the grid cannot miss it.
const BED_M: f32 = 1.0;
const BANK_SLOPE: f32 = 0.135;
/// How far from its middle a stream's level is stored, and how far it shapes the ground.
const UNDER_BANK_M: f32 = 9.0;
const VALLEY_M: f32 = 22.0;

/// A point on the middle of a stream's surface.
struct Reach {
    surface: Vec3,
    downstream: usize,
    depth_m: f32,
    is_pool: bool,
}

/// Cuts streams from the slopes to the pools already in `water_m`, and from those to the map's edge.
pub(super) fn cut(rng: KeyedRng, heights_m: &mut Grid<f32>, water_m: &mut Grid<f32>) {
    let reaches = trace(rng, heights_m, water_m);
    // For each sample: the distance to the nearest stream, and that stream's level and depth.
    let mut nearest = heights_m.map(|_| (f32::MAX, 0.0, 0.0));
    for reach in reaches.values().filter(|reach| !reach.is_pool || !reaches[&reach.downstream].is_pool) {
        let from = reach.surface;
        let to = reaches[&reach.downstream].surface;
        for index in heights_m.indices_around(from.xz(), VALLEY_M + heights_m.spacing_m()) {
            let point = heights_m.position(index);
            let middle = from.lerp(to, share_along(from.with_y(0.0), to.with_y(0.0), lift(point, 0.0)));
            if middle.xz().distance(point) < nearest.values()[index].0 {
                nearest.values_mut()[index] = (middle.xz().distance(point), middle.y, reach.depth_m);
            }
        }
    }
    for (index, &(gap_m, level_m, depth_m)) in
        nearest.values().iter().enumerate().filter(|(_, stream)| stream.0 < VALLEY_M)
    {
        let height_m = &mut heights_m.values_mut()[index];
        let stored_m = &mut water_m.values_mut()[index];
        let bank_m = (gap_m - BED_M).max(0.0) * BANK_SLOPE - depth_m;
        if *stored_m > NO_WATER_M {
            // On a pool's shore the pool's level holds, and the stream only notches the bank.
            *height_m = height_m.min(*stored_m + bank_m + (gap_m - 6.0).max(0.0));
        } else {
            *height_m += (level_m + bank_m - *height_m) * smoothstep(VALLEY_M, 6.0, gap_m);
            *stored_m = if gap_m < UNDER_BANK_M { level_m.min(*height_m - bank_m) } else { NO_WATER_M };
        }
    }
}

/// The reaches of every stream, by the sample that each was traced through.
fn trace(rng: KeyedRng, heights_m: &Grid<f32>, water_m: &Grid<f32>) -> BTreeMap<usize, Reach> {
    let surface_m = Grid::from_fn(heights_m.side(), heights_m.spacing_m(), |point| {
        heights_m.nearest(point).max(*water_m.nearest(point))
    });
    let drainage = Drainage::of(&surface_m, rng);
    let catchments = drainage.catchments();
    let sample_m2 = heights_m.spacing_m().powi(2);
    let bends = Noise::new(rng, 45.0, 2);
    let mut reaches: BTreeMap<usize, Reach> = BTreeMap::new();
    // The lowest level that any stream brings to a sample.
    let mut inflow_m: BTreeMap<usize, f32> = BTreeMap::new();
    for index in drainage.order.iter().rev().map(|&index| index as usize) {
        let point = heights_m.position(index);
        let size = catchments[index] * sample_m2 / SPRING_CATCHMENT_M2;
        let inflow = inflow_m.remove(&index);
        if inflow.is_none() && (size < 1.0 || heights_m.slope_over(point, 12.0) > STEEPEST_SPRING) {
            continue;
        }
        let pool_m = water_m.values()[index];
        let downstream = drainage.downstream[index] as usize;
        let is_pool = pool_m > NO_WATER_M;
        let level_m =
            if is_pool { pool_m } else { (heights_m.values()[index] - 0.35).min(inflow.unwrap_or(f32::MAX) - 0.004) };
        // Rather than cut a gorge out of a deep hollow, it sinks into the ground.
        let downstream = if heights_m.values()[downstream] > level_m + DEEPEST_CUT_M { index } else { downstream };
        inflow_m.entry(downstream).and_modify(|lowest| *lowest = lowest.min(level_m)).or_insert(level_m);
        // It deepens, and so widens, as it gathers water.
        let depth_m = DEPTH_M * (0.8 + 0.2 * smoothstep(1.0, 8.0, size));
        let meander = Vec2::new(bends.at(point), bends.at(-point))
            * 9.0
            * smoothstep(0.12, 0.02, heights_m.slope_over(point, 12.0));
        reaches.insert(index, Reach { surface: lift(point + meander, level_m), downstream, depth_m, is_pool });
    }
    // No stream is lower than the pool that it runs into.
    for index in drainage.order.iter().map(|&index| index as usize) {
        let below_m =
            reaches.get(&index).filter(|reach| !reach.is_pool).map(|reach| reaches[&reach.downstream].surface.y);
        reaches.entry(index).and_modify(|reach| reach.surface.y = reach.surface.y.max(below_m.unwrap_or(f32::MIN)));
    }
    // The grid's zigzag is smoothed away.
    for _ in 0..3 {
        let smoothed: Vec<Vec3> =
            reaches.values().map(|reach| reach.surface.midpoint(reaches[&reach.downstream].surface)).collect();
        for (reach, surface) in reaches.values_mut().zip(smoothed) {
            reach.surface = if reach.is_pool { surface.with_y(reach.surface.y) } else { surface };
        }
    }
    reaches
}
