//! How far a dab of each sculpting brush raises the ground.

use super::{Brush, Tool, curve::share_along};
use crate::land::Grid;
use base::math::least;
use glam::{FloatExt, Vec2};
use std::collections::BTreeMap;

/// What a dab at full strength raises its middle by, as a share of its radius.
const RISE: f32 = 0.03;
/// A cliff's face is about twice this wide.
const FACE_M: f32 = 1.5;
/// How deep a dab erodes where one sample drains down a slope of 1, and the most that it takes anywhere.
const EROSION_M: f32 = 0.35;
const DEEPEST_EROSION_M: f32 = 1.2;

/// One dab, on the ground as the earlier ones have left it.
pub(super) struct Dab<'a> {
    pub brush: &'a Brush,
    /// Up to and with this dab's centre.
    pub stroke: &'a [Vec2],
    pub grid: &'a Grid<f32>,
    pub height_m: &'a dyn Fn(usize) -> f32,
}

impl Dab<'_> {
    /// Each sample that it touches, with its rise.
    pub fn rises_m(&self) -> Vec<(usize, f32)> {
        let Self { brush, grid, stroke, height_m } = *self;
        let first = stroke[0];
        let centre = stroke[stroke.len() - 1];
        let mound_m = RISE * brush.radius_m;
        let weighed = |rise_m: &dyn Fn(usize) -> f32| {
            brush.weights(grid, centre).map(|(index, weight)| (index, weight * rise_m(index))).collect()
        };
        match brush.tool {
            Tool::Raise => weighed(&|_| mound_m),
            Tool::Lower => weighed(&|_| -mound_m),
            Tool::Smooth | Tool::Trail => weighed(&|index| self.hollowness_m(index)),
            Tool::Flatten => weighed(&|index| height_m(grid.index_at(first)) - height_m(index)),
            Tool::Cliff => {
                let from = stroke.iter().rfind(|&&earlier| earlier != centre).unwrap_or(&centre);
                let Some(left) = (*from - centre).perp().try_normalize() else { return Vec::new() };
                let aside_m = |index| (grid.position(index) - centre).dot(left);
                weighed(&|index| 3.0 * mound_m * base::math::smoothstep(-FACE_M, FACE_M, aside_m(index)))
            }
            Tool::Erode => self.erosion_m(centre),
            Tool::Ramp => self.ramp_m(first, centre),
            Tool::Paint(_) | Tool::Plant(_) | Tool::Clear => Vec::new(),
        }
    }

    /// How far a sample lies below the ground round it. A larger brush looks further.
    fn hollowness_m(&self, index: usize) -> f32 {
        let point = self.grid.position(index);
        let reach_m = (self.brush.radius_m * 0.15).max(self.grid.spacing_m());
        let offsets = (0..16).map(|step| Vec2::from_angle(step as f32 * 2.4) * reach_m * (0.3 + step as f32 / 16.0));
        let both_sides = offsets.flat_map(|offset| [point + offset, point - offset]);
        let around_m: f32 = both_sides.map(|spot| (self.height_m)(self.grid.index_at(spot))).sum();
        around_m / 32.0 - (self.height_m)(index)
    }

    /// By the stream power law: rain on the dab gathers downhill, and cuts most where much of it runs steeply.
    fn erosion_m(&self, centre: Vec2) -> Vec<(usize, f32)> {
        let Self { grid, height_m, .. } = *self;
        let mut samples: Vec<(usize, f32)> = self.brush.weights(grid, centre).collect();
        samples.sort_by_cached_key(|&(index, _)| -(height_m(index) * 1024.0) as i64);
        let mut catchments = BTreeMap::<usize, f32>::new();
        let erode = |(index, weight): (usize, f32)| {
            let slope =
                |next: usize| (height_m(index) - height_m(next)) / grid.position(index).distance(grid.position(next));
            // A little chance keeps the gullies off the lines of the grid.
            let sway = |next: usize| base::random::KeyedRng::new(index as u64).index(next).between(0.5, 1.0);
            let below =
                least(grid.neighbours(index), |&next| -slope(next) * sway(next)).filter(|&next| slope(next) > 0.0)?;
            let catchment = catchments.remove(&index).unwrap_or(0.0) + 1.0;
            *catchments.entry(below).or_default() += catchment;
            let cut_m = (EROSION_M * catchment.sqrt() * slope(below)).min(DEEPEST_EROSION_M);
            // Never below the next sample, so that it digs no pits.
            Some((index, -weight * cut_m.min(0.8 * (height_m(index) - height_m(below)))))
        };
        samples.into_iter().filter_map(erode).collect()
    }

    fn ramp_m(&self, from: Vec2, to: Vec2) -> Vec<(usize, f32)> {
        let Self { brush, grid, height_m, .. } = *self;
        let [from_m, to_m] = [from, to].map(|end| height_m(grid.index_at(end)));
        let rise = |index: usize| {
            let point = grid.position(index);
            let along = share_along(from, to, point);
            let weight = brush.falloff(from.lerp(to, along).distance(point));
            (weight > 0.0).then(|| (index, weight * (from_m.lerp(to_m, along) - height_m(index))))
        };
        grid.indices_around(from.midpoint(to), from.distance(to) / 2.0 + brush.radius_m).filter_map(rise).collect()
    }
}
