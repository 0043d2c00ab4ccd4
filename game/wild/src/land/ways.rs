//! Where feet of one kind can go.

use super::{Grid, Land, chart::Chart, routes::Routes};
use glam::Vec2;

const DEEPEST_WADE_M: f32 = 0.45;
const EDGE_MARGIN_M: f32 = 12.0;
/// Paths keep to this share of each limit, so that straying from one is not getting stuck.
const PLANNING_CARE: f32 = 0.8;
/// How near an obstacle feet come, and how near paths do. The latter is wide enough for no grid to miss a wall.
const OBSTACLE_MARGINS_M: (f32, f32) = (0.6, 3.0);

/// The steepest slope round each height sample, in hundredths; 255 near deep water, an obstacle or the edge.
pub(super) fn worst_going(land: &Land) -> Grid<u8> {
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
        && !land.fixtures.blocks(point, if care < 1.0 { OBSTACLE_MARGINS_M.1 } else { OBSTACLE_MARGINS_M.0 })
}

/// The ground as it is for animals that manage slopes up to `steepest`.
#[derive(Clone, Copy)]
pub(super) struct Going<'a> {
    pub land: &'a Land,
    pub worst: &'a Grid<u8>,
    pub steepest: f32,
}

impl Going<'_> {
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

    fn allows_exactly(&self, point: Vec2, care: f32) -> bool {
        is_open(self.land, point, care) && self.land.slope(point) < self.steepest * care
    }

    pub fn routes(&self) -> Routes {
        Routes::new(self.land.size_m(), |point| self.is_easy(point) || self.allows_exactly(point, PLANNING_CARE))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ways<'a> {
    pub(super) going: Going<'a>,
    pub(super) routes: &'a Routes,
    pub(super) chart: &'a Chart,
}

impl Ways<'_> {
    #[inline]
    pub fn is_walkable(&self, point: Vec2) -> bool {
        self.chart.mark(point).is_walkable() || self.going.allows_exactly(point, 1.0)
    }

    /// An animal keeps to its tract, since no path would lead it back through a gap that it had slipped through.
    #[inline]
    pub fn can_step(&self, from: Vec2, to: Vec2) -> bool {
        self.is_walkable(to) && !self.strays(from, to)
    }

    #[inline]
    fn strays(&self, from: Vec2, to: Vec2) -> bool {
        !self.are_on_mainland(from, to) && self.routes.strays(from, to)
    }

    #[inline]
    fn are_on_mainland(&self, from: Vec2, to: Vec2) -> bool {
        self.chart.mark(from).is_mainland() && self.chart.mark(to).is_mainland()
    }

    /// True only if no obstacle, widened by [`super::CORNER`], comes within `reach_m` of a point.
    #[inline]
    pub fn is_clear_round(&self, point: Vec2, reach_m: f32) -> bool {
        self.chart.is_clear_round(point, reach_m)
    }

    /// True only if every step within `reach_m` of a point can be taken; false too where that is dear to find out.
    pub fn is_open_round(&self, point: Vec2, reach_m: f32) -> bool {
        reach_m <= self.going.worst.spacing_m() / 2.0 && self.chart.mark(point).is_easy()
    }

    /// Fetches toward the cache what questions about a spot read.
    #[inline]
    pub fn warm(&self, point: Vec2) {
        self.chart.warm(point);
    }

    /// After [`Self::warm`], fetches what they read where the chart leaves them open.
    pub fn warm_closely(&self, point: Vec2) {
        let mark = self.chart.mark(point);
        if !mark.is_walkable() {
            let land = self.going.land;
            land.water_m.warm_round(point);
            for south in [-1.0, 1.0] {
                land.heights_m.warm_round(point + Vec2::Y * south * land.heights_m.spacing_m());
            }
        }
        if !mark.is_mainland() {
            self.routes.warm(point);
        }
    }

    /// Whether the chart settles the usual questions about a spot.
    #[inline]
    pub fn is_plain(&self, point: Vec2) -> bool {
        let mark = self.chart.mark(point);
        mark.is_walkable() & mark.is_mainland()
    }

    /// Whether a path may end there.
    pub fn is_reachable(&self, from: Vec2, to: Vec2) -> bool {
        self.are_on_mainland(from, to) || self.routes.joins(from, to)
    }

    /// Walkable with room to spare, and reachable.
    pub fn is_good_goal(&self, from: Vec2, to: Vec2) -> bool {
        (self.chart.mark(to).is_easy() || self.going.allows_exactly(to, PLANNING_CARE)) && self.is_reachable(from, to)
    }

    /// Whether a spot belongs to the largest tract of walkable ground.
    pub fn is_mainland(&self, point: Vec2) -> bool {
        self.routes.is_mainland(point)
    }

    /// Whether a spot belongs to the mainland, or to another tract of some hectares.
    pub fn is_roomy(&self, point: Vec2) -> bool {
        self.routes.is_roomy(point)
    }

    pub fn is_clear_walk(&self, from: Vec2, to: Vec2) -> bool {
        let length_m = from.distance(to);
        let stride_m = self.going.worst.spacing_m();
        let way = (to - from) / length_m.max(0.001);
        let mut walked_m = 0.0;
        let mut is_easy = false;
        while walked_m < length_m {
            // Easy going is known to reach half a sample to each side, so longer steps miss nothing.
            walked_m = (walked_m + if is_easy { stride_m } else { stride_m.min(4.0) / 2.0 }).min(length_m);
            let point = from + way * walked_m;
            is_easy = self.chart.mark(point).is_easy();
            if !is_easy && (!self.going.allows_exactly(point, PLANNING_CARE) || self.strays(from, point)) {
                return false;
            }
        }
        !self.strays(from, to)
    }

    /// Waypoints by A* to `to`, which is the last of them.
    pub fn search(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let mut corners = self.routes.search(from, to)?;
        corners.push(to);
        let mut path = Vec::new();
        let mut anchor = from;
        let mut rest = &corners[..];
        while !rest.is_empty() {
            // It cuts as many corners as it can.
            let mut leaps = [12, 6, 3, 2].into_iter().map(|count: usize| count.min(rest.len()));
            let leap = leaps.find(|&count| self.is_clear_walk(anchor, rest[count - 1])).unwrap_or(1);
            anchor = rest[leap - 1];
            rest = &rest[leap..];
            path.push(anchor);
        }
        Some(path)
    }
}
