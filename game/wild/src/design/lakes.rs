//! The lakes that a maker has added, and the ground that they and the sculpting leave before any water flows.

use super::{
    Draft, Lake,
    curve::{signed_distance_m, spline},
    edits::{TileId, locate, tiles_around},
};
use crate::land::{
    Grid, Land, NO_WATER_M,
    generate::{Pool, Shore, packable},
};
use base::{math::least, random::KeyedRng};
use glam::Vec2;

/// No stream is this deep.
const POOL_DEPTH_M: f32 = 0.5;
/// Of the straight pieces that an outline is made of.
const OUTLINE_STEP_M: f32 = 10.0;
/// Waters whose shores come this near are one.
const MEETING_M: f32 = 30.0;
/// The banks of a lake with an outline are those of a round one of this radius.
const OUTLINED_RADIUS_M: f32 = 40.0;
/// A rim stands this far over the water that it holds.
pub(super) const RIM_M: f32 = 0.25;

pub(super) struct Basin {
    shore: Shore,
    /// Closed, or empty for a round lake.
    outline: Vec<Vec2>,
    /// Of the square in which it can shape the ground.
    middle: Vec2,
    reach_m: f32,
}

impl Basin {
    fn new(lake: &Lake) -> Self {
        let outline = spline(&lake.outline, true, OUTLINE_STEP_M);
        let low = outline.iter().copied().fold(Vec2::MAX, Vec2::min);
        let high = outline.iter().copied().fold(Vec2::MIN, Vec2::max);
        let (pool, half_m) = match outline.is_empty() {
            true => (Pool { centre: lake.centre, radius_m: lake.radius_m }, 0.0),
            false => {
                (Pool { centre: low.midpoint(high), radius_m: OUTLINED_RADIUS_M }, (high - low).max_element() / 2.0)
            }
        };
        let reach_m = if outline.is_empty() { pool.reach_m() } else { half_m + pool.bank_m() + OUTLINE_STEP_M };
        Self { shore: Shore::new(KeyedRng::new(0), pool, NO_WATER_M), outline, middle: pool.centre, reach_m }
    }

    /// A lake lies level with any pool that it meets, and lakes that meet take the lowest of their levels.
    pub fn all(draft: &Draft) -> Vec<Self> {
        let mut basins: Vec<Self> = draft.spec.lakes.iter().map(Self::new).collect();
        // Lakes are dug in an order that no other lake's coming or going changes.
        basins.sort_by_key(|it| [it.middle.x, it.middle.y, it.reach_m].map(f32::to_bits));
        let mut levels_m: Vec<f32> = basins.iter().map(|basin| basin.own_level_m(draft)).collect();
        let pairs = (0..basins.len()).flat_map(|one| (0..basins.len()).map(move |other| (one, other)));
        let met = |&(a, b): &(usize, usize)| a != b && (basins[a].meets(&basins[b]) || basins[b].meets(&basins[a]));
        let pairs: Vec<_> = pairs.filter(met).collect();
        while let Some(&(one, other)) = pairs.iter().find(|&&(a, b)| levels_m[b] < levels_m[a]) {
            levels_m[one] = levels_m[other];
        }
        basins.iter_mut().zip(levels_m).for_each(|(basin, level_m)| basin.shore.level_m = level_m);
        basins
    }

    fn own_level_m(&self, draft: &Draft) -> f32 {
        let Land { heights_m, water_m, .. } = &*draft.base.land;
        let pool = self.shore.pool;
        let gap_m = |&index: &usize| heights_m.position(index).distance(pool.centre);
        let is_near = |index: &usize| match self.outline.is_empty() {
            true => gap_m(index) < pool.radius_m * 1.6 + 40.0,
            false => self.ashore_m(heights_m.position(*index)) < MEETING_M,
        };
        let is_deep = |index: &usize| water_m.values()[*index] - heights_m.values()[*index] > POOL_DEPTH_M;
        let met = heights_m.indices_around(self.middle, self.reach_m).filter(is_deep).filter(is_near);
        let ground_m = |point: Vec2| draft.edits.height_m(heights_m, heights_m.index_at(point));
        let in_the_land = || match self.outline.is_empty() {
            true => pool.level_m(ground_m),
            false => Pool::level_within(self.outline.iter().map(|&point| ground_m(point)).collect()),
        };
        least(met, gap_m).map_or_else(in_the_land, |index| water_m.values()[index])
    }

    fn meets(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.shore.pool);
        if self.outline.is_empty() && other.outline.is_empty() {
            return own.centre.distance(others.centre) < (own.radius_m + others.radius_m) * 1.5 + MEETING_M;
        }
        let centre = self.outline.is_empty().then_some(&own.centre);
        self.outline.iter().chain(centre).any(|&point| other.reaches(point) && other.ashore_m(point) < MEETING_M)
    }

    fn reaches(&self, point: Vec2) -> bool {
        (point - self.middle).abs().max_element() < self.reach_m
    }

    fn ashore_m(&self, point: Vec2) -> f32 {
        const ROUGHNESS_M: f32 = 5.0;
        match self.outline.is_empty() {
            true => self.shore.ashore_m(point),
            false => signed_distance_m(&self.outline, point) + ROUGHNESS_M * self.shore.bay(point * 2.0),
        }
    }

    /// Whether its bed or its banks lie there.
    pub fn shapes(&self, point: Vec2) -> bool {
        self.reaches(point) && self.ashore_m(point) < self.shore.pool.bank_m()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.shore.pool == other.shore.pool
            && self.shore.level_m == other.shore.level_m
            && self.outline == other.outline
    }

    pub fn tiles(&self, grid: &Grid<f32>) -> impl Iterator<Item = TileId> + use<> {
        tiles_around(grid, self.middle, self.reach_m)
    }

    /// Circles on whose rims its drinking places are looked for.
    pub fn pools(&self) -> Vec<Pool> {
        match self.outline.is_empty() {
            true => vec![self.shore.pool],
            false => self.outline.iter().step_by(10).map(|&centre| Pool::by_the_bank(centre)).collect(),
        }
    }
}

/// The height and the water level of one sample.
pub(super) fn still_ground(draft: &Draft, basins: &[Basin], index: usize) -> (f32, f32) {
    let Land { heights_m, water_m, .. } = &*draft.base.land;
    let point = heights_m.position(index);
    let (id, place) = locate(heights_m, index);
    let tile = draft.edits.tile(id);
    let mut level_m = water_m.values()[index];
    let mut height_m = draft.edits.height_m(heights_m, index);
    // Where water does not flow, the rim that holds it cannot be dug away.
    let is_rim = || level_m > NO_WATER_M && water_m.neighbours(index).any(|it| water_m.values()[it] <= NO_WATER_M);
    if !tile.is_some_and(|tile| tile.lets_water_flow) && is_rim() {
        height_m = height_m.max(heights_m.values()[index].min(level_m + RIM_M));
    }
    for basin in basins.iter().filter(|basin| basin.reaches(point)) {
        let (dug_m, holds_water) = basin.shore.shape_ashore(basin.ashore_m(point), height_m);
        let dug_m = packable(dug_m);
        if level_m == basin.shore.level_m {
            height_m = height_m.min(dug_m);
        } else if holds_water {
            height_m = dug_m;
            level_m = basin.shore.level_m;
        } else {
            // A stream keeps its depth down the new bank.
            level_m += if level_m > NO_WATER_M { dug_m - height_m } else { 0.0 };
            height_m = dug_m;
        }
    }
    (height_m + tile.map_or(0.0, |tile| tile.over_lake_at(place)), level_m)
}
