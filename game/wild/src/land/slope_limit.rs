//! Whether a spot is level, dry and clear enough to stand on.

use super::{Grid, Land, nav_grid::NavGrid};
use glam::Vec2;

const DEEPEST_WADE_M: f32 = 0.45;
const EDGE_MARGIN_M: f32 = 12.0;
/// Paths keep to this share of each limit, so that straying from one is not getting stuck.
pub(super) const PLANNING_CARE: f32 = 0.8;
/// How near an obstacle feet come.
const FOOT_MARGIN_M: f32 = 0.6;
/// How near one paths come. It is wide enough for no grid to miss a wall.
const PATH_MARGIN_M: f32 = 3.0;

/// The steepest slope round each height sample, in hundredths; 255 near deep water, an obstacle or the edge.
pub(super) fn steepest_slopes(land: &Land) -> Grid<u8> {
    let side = land.heights_m.side();
    let spacing_m = land.heights_m.spacing_m();
    let own = Grid::from_fn(side, spacing_m, |point| {
        let is_safe = is_open(land, point, PLANNING_CARE);
        if is_safe { (land.slope(point) * 100.0 + 1.0) as u8 } else { u8::MAX }
    });
    Grid::from_fn(side, spacing_m, |point| {
        own.indices_around(point, spacing_m).fold(0, |worst, index| own.values()[index].max(worst))
    })
}

fn is_open(land: &Land, point: Vec2, care: f32) -> bool {
    land.contains(point, EDGE_MARGIN_M / care)
        && land.water_depth_m(point) < DEEPEST_WADE_M * care
        && !land.fixtures.blocks(point, if care < 1.0 { PATH_MARGIN_M } else { FOOT_MARGIN_M })
}

/// The ground as it is for animals that manage slopes up to `steepest`.
#[derive(Clone, Copy)]
pub(super) struct SlopeLimit<'a> {
    pub land: &'a Land,
    pub worst: &'a Grid<u8>,
    pub steepest: f32,
}

impl SlopeLimit<'_> {
    pub fn is_walkable(&self, point: Vec2) -> bool {
        self.is_surely_walkable(point) || self.allows_exactly(point, 1.0)
    }

    pub fn is_surely_walkable(&self, point: Vec2) -> bool {
        self.surely_allows(point, 1.0)
    }

    /// Surely walkable with room to spare.
    pub fn is_easy(&self, point: Vec2) -> bool {
        self.surely_allows(point, PLANNING_CARE)
    }

    fn surely_allows(&self, point: Vec2, care: f32) -> bool {
        f32::from(*self.worst.nearest(point)) <= self.steepest * care * 100.0
    }

    pub fn allows_exactly(&self, point: Vec2, care: f32) -> bool {
        is_open(self.land, point, care) && self.land.slope(point) < self.steepest * care
    }

    pub fn nav_grid(&self) -> NavGrid {
        NavGrid::new(self.land.size_m(), |point| self.is_easy(point) || self.allows_exactly(point, PLANNING_CARE))
    }
}
