//! The usual answers about the ground, in one byte for each height sample. Animals ask every tick, and the grids that
//! hold the whole answers do not fit in the processor's cache.

use super::{Grid, nav_grid::NavGrid, slope_limit::SlopeLimit};
use glam::Vec2;

/// Samples are stored down strips of this many rows, so that a cache line holds a square of them.
const STRIP_ROWS: usize = 8;
const ROOM_STEP_M: f32 = 0.3;
const MOST_ROOM_STEPS: u8 = 31;
/// Obstacles count as this much wider, since an animal feels for them with the corners of a box.
pub(crate) const OBSTACLE_WIDENING: f32 = 1.5;

/// What holds for every point that has one sample as its nearest. False means that only a closer look can tell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GroundFlags(u8);

impl GroundFlags {
    fn new(flags: [bool; 3], room_steps: u8) -> Self {
        Self(flags.iter().rev().fold(room_steps, |bits, &flag| bits << 1 | u8::from(flag)))
    }

    pub fn is_walkable(self) -> bool {
        self.0 & 1 != 0
    }

    /// Walkable with room to spare.
    pub fn is_easy(self) -> bool {
        self.0 & 2 != 0
    }

    pub fn is_mainland(self) -> bool {
        self.0 & 4 != 0
    }

    /// From the sample itself to the nearest widened obstacle, at least.
    fn room_m(self) -> f32 {
        f32::from(self.0 >> 3) * ROOM_STEP_M
    }
}

/// For one kind of foot.
#[derive(Debug)]
pub(super) struct OpenGround {
    /// Where the samples are.
    frame: Grid<()>,
    flags: Vec<GroundFlags>,
}

impl OpenGround {
    pub fn new(slope_limit: SlopeLimit, nav_grid: &NavGrid, obstacles: impl Iterator<Item = (Vec2, f32)>) -> Self {
        let frame = slope_limit.worst.map(|_| ());
        let mut room_steps = frame.map(|()| MOST_ROOM_STEPS);
        for (centre, radius_m) in obstacles {
            for index in
                frame.indices_around(centre, OBSTACLE_WIDENING * radius_m + f32::from(MOST_ROOM_STEPS) * ROOM_STEP_M)
            {
                let room_m = frame.position(index).distance(centre) - OBSTACLE_WIDENING * radius_m;
                let steps = &mut room_steps.values_mut()[index];
                *steps = (*steps).min((room_m / ROOM_STEP_M) as u8);
            }
        }
        let side = frame.side();
        let reach_m = frame.spacing_m() * 0.51;
        let mut open_ground =
            Self { flags: vec![GroundFlags::default(); side * side.next_multiple_of(STRIP_ROWS)], frame };
        for (index, &steps) in room_steps.values().iter().enumerate() {
            let point = room_steps.position(index);
            let flags = [
                slope_limit.is_surely_walkable(point),
                slope_limit.is_easy(point),
                nav_grid.is_all_mainland(point, reach_m),
            ];
            let place = open_ground.place(point);
            open_ground.flags[place] = GroundFlags::new(flags, steps);
        }
        open_ground
    }

    #[inline]
    pub fn flags(&self, point: Vec2) -> GroundFlags {
        self.flags[self.place(point)]
    }

    /// True only if no obstacle, widened by [`OBSTACLE_WIDENING`], comes within `reach_m` of a point.
    #[inline]
    pub fn is_clear_round(&self, point: Vec2, reach_m: f32) -> bool {
        let lines = point.to_array().map(|metres| self.frame.line_at(metres) as u32 as f32);
        // A centimetre more outweighs any rounding.
        let spare_m = self.flags(point).room_m() - reach_m - 0.01;
        spare_m * spare_m.abs() > point.distance_squared(Vec2::from(lines) * self.frame.spacing_m())
    }

    #[inline]
    pub fn prefetch(&self, point: Vec2) {
        prefetch_index::prefetch_index(&self.flags, self.place(point));
    }

    #[inline]
    fn place(&self, point: Vec2) -> usize {
        let column = self.frame.line_at(point.x);
        let row = self.frame.line_at(point.y);
        (row / STRIP_ROWS * self.frame.side() + column) * STRIP_ROWS + row % STRIP_ROWS
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        World,
        catalog::{Catalog, Settings},
        land::Terrain,
    };
    use base::random::KeyedRng;

    #[test]
    fn it_settles_most_questions_and_never_contradicts_a_closer_look() {
        let catalog = Catalog::load(&built_in::data()).unwrap();
        for (seed, valley_size_m, scrambles) in [(1, 640.0, false), (2, 700.0, true), (3, 1024.0, false)] {
            let mut settings = Settings::default();
            settings.valley_size_m = valley_size_m;
            let land = World::generate(seed, &settings, &catalog).land;
            let terrain = Terrain::new(land.clone());
            let walkability = terrain.walkability(scrambles);
            let mut settled = [0; 2];
            for rng in (0..40_000).map(|index| KeyedRng::new(seed).index(index)) {
                // Some lie off the map.
                let point = rng.in_square() * (land.size_m() + 20.0) - 10.0;
                let flags = walkability.open_ground.flags(point);
                let reach_m = rng.purpose("reach").between(0.0, 4.0);
                assert_eq!(flags.is_walkable(), walkability.slope_limit.is_surely_walkable(point), "{point}");
                assert_eq!(flags.is_easy(), walkability.slope_limit.is_easy(point), "{point}");
                assert!(!flags.is_mainland() || walkability.nav_grid.is_mainland(point), "{point}");
                let is_clear = walkability.open_ground.is_clear_round(point, reach_m);
                let is_in_reach =
                    |(centre, radius_m): (Vec2, f32)| centre.distance(point) < reach_m + OBSTACLE_WIDENING * radius_m;
                assert!(!is_clear || !terrain.obstacles_near(point, 12.0).any(is_in_reach), "{point}");
                settled = [settled[0] + u32::from(flags.is_mainland()), settled[1] + u32::from(is_clear)];
            }
            assert!(settled.iter().all(|count| (15_000..40_000).contains(count)), "{settled:?}");
        }
    }
}
