//! Where feet of one kind can go.

use super::{
    nav_grid::NavGrid,
    open_ground::OpenGround,
    slope_limit::{PLANNING_CARE, SlopeLimit},
};
use glam::Vec2;

#[derive(Clone, Copy)]
pub(crate) struct Walkability<'a> {
    pub(super) slope_limit: SlopeLimit<'a>,
    pub(super) nav_grid: &'a NavGrid,
    pub(super) open_ground: &'a OpenGround,
}

impl Walkability<'_> {
    #[inline]
    pub fn is_walkable(&self, point: Vec2) -> bool {
        self.open_ground.flags(point).is_walkable() || self.slope_limit.allows_exactly(point, 1.0)
    }

    /// An animal keeps to its component, since no path would lead it back through a gap that it had slipped through.
    #[inline]
    pub fn can_step(&self, from: Vec2, to: Vec2) -> bool {
        self.is_walkable(to) && !self.strays(from, to)
    }

    #[inline]
    fn strays(&self, from: Vec2, to: Vec2) -> bool {
        !self.are_on_mainland(from, to) && self.nav_grid.strays(from, to)
    }

    #[inline]
    fn are_on_mainland(&self, from: Vec2, to: Vec2) -> bool {
        self.open_ground.flags(from).is_mainland() && self.open_ground.flags(to).is_mainland()
    }

    /// True only if no obstacle, widened by [`super::OBSTACLE_WIDENING`], comes within `reach_m` of a point.
    #[inline]
    pub fn is_clear_round(&self, point: Vec2, reach_m: f32) -> bool {
        self.open_ground.is_clear_round(point, reach_m)
    }

    /// True only if every step within `reach_m` of a point can be taken; false too where that is costly to find out.
    pub fn is_open_round(&self, point: Vec2, reach_m: f32) -> bool {
        reach_m <= self.slope_limit.worst.spacing_m() / 2.0 && self.open_ground.flags(point).is_easy()
    }

    /// Fetches toward the cache what questions about a spot read.
    #[inline]
    pub fn prefetch(&self, point: Vec2) {
        self.open_ground.prefetch(point);
    }

    /// After [`Self::prefetch`], fetches what they read where [`OpenGround`] leaves them open.
    pub fn prefetch_closely(&self, point: Vec2) {
        let flags = self.open_ground.flags(point);
        if !flags.is_walkable() {
            let land = self.slope_limit.land;
            land.water_m.prefetch_round(point);
            for south in [-1.0, 1.0] {
                land.heights_m.prefetch_round(point + Vec2::Y * south * land.heights_m.spacing_m());
            }
        }
        if !flags.is_mainland() {
            self.nav_grid.prefetch(point);
        }
    }

    /// Whether [`OpenGround`] settles the usual questions about a spot.
    #[inline]
    pub fn is_plain(&self, point: Vec2) -> bool {
        let flags = self.open_ground.flags(point);
        flags.is_walkable() & flags.is_mainland()
    }

    /// Whether a path may end there.
    pub fn is_reachable(&self, from: Vec2, to: Vec2) -> bool {
        self.are_on_mainland(from, to) || self.nav_grid.joins(from, to)
    }

    /// Walkable with room to spare, and reachable.
    pub fn is_good_goal(&self, from: Vec2, to: Vec2) -> bool {
        (self.open_ground.flags(to).is_easy() || self.slope_limit.allows_exactly(to, PLANNING_CARE))
            && self.is_reachable(from, to)
    }

    /// Whether a spot belongs to the largest component of walkable ground.
    pub fn is_mainland(&self, point: Vec2) -> bool {
        self.nav_grid.is_mainland(point)
    }

    /// Whether a spot belongs to the mainland, or to another component of some hectares.
    pub fn is_roomy(&self, point: Vec2) -> bool {
        self.nav_grid.is_roomy(point)
    }

    pub fn is_clear_walk(&self, from: Vec2, to: Vec2) -> bool {
        let length_m = from.distance(to);
        let stride_m = self.slope_limit.worst.spacing_m();
        let way = (to - from) / length_m.max(0.001);
        let mut walked_m = 0.0;
        let mut is_easy = false;
        while walked_m < length_m {
            // Easy ground is known to reach half a sample to each side, so longer steps miss nothing.
            walked_m = (walked_m + if is_easy { stride_m } else { stride_m.min(4.0) / 2.0 }).min(length_m);
            let point = from + way * walked_m;
            is_easy = self.open_ground.flags(point).is_easy();
            if !is_easy && (!self.slope_limit.allows_exactly(point, PLANNING_CARE) || self.strays(from, point)) {
                return false;
            }
        }
        !self.strays(from, to)
    }

    /// Waypoints by A* to `to`, which is the last of them.
    pub fn search(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let mut corners = self.nav_grid.search(from, to)?;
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
