use super::Grid;
use crate::math::least;
use glam::Vec2;
use pathfinding::prelude::{astar, bfs_reach};

const SPACING_M: f32 = 8.0;

/// A coarse map of where animals can walk, split into tracts so that no search is in vain.
#[derive(Debug)]
pub(super) struct Routes {
    tracts: Grid<Option<u32>>,
    mainland: Option<u32>,
}

impl Routes {
    pub fn new(size_m: f32, is_walkable: impl Fn(Vec2) -> bool + Sync) -> Self {
        // The corners count too, so that the line between two open samples is open.
        let corners = [Vec2::ZERO, Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
        let open = Grid::from_fn((size_m / SPACING_M) as usize + 1, SPACING_M, |point| {
            corners.iter().all(|&corner| is_walkable(point + corner * SPACING_M / 2.0))
        });
        let mut routes = Self { tracts: open.map(|_| None), mainland: None };
        let mut largest = 0;
        for start in 0..open.values().len() {
            if open.values()[start] && routes.tracts.values()[start].is_none() {
                let tract = Some(start as u32);
                let members = bfs_reach(start, |&index| open.neighbours(index).filter(|&next| open.values()[next]));
                let size = members.inspect(|&index| routes.tracts.values_mut()[index] = tract).count();
                if size > largest {
                    (largest, routes.mainland) = (size, tract);
                }
            }
        }
        routes
    }

    pub fn is_mainland(&self, point: Vec2) -> bool {
        self.mainland.is_some() && self.tract_near(point) == self.mainland
    }

    pub fn joins(&self, from: Vec2, to: Vec2) -> bool {
        self.tract_near(from).is_some_and(|tract| Some(tract) == self.tract_near(to))
    }

    pub fn search(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        if !self.joins(from, to) {
            return None;
        }
        let (start, goal) = (self.open_near(from)?, self.open_near(to)?);
        let tracts = &self.tracts;
        let centimetres = |a: usize, b: usize| (tracts.position(a).distance(tracts.position(b)) * 100.0) as u32;
        let steps = |&index: &usize| {
            let open = tracts.neighbours(index).filter(|&next| tracts.values()[next].is_some());
            open.map(move |next| (next, centimetres(index, next)))
        };
        let (samples, _) = astar(&start, steps, |&index| centimetres(index, goal), |&index| index == goal)?;
        Some(samples.into_iter().map(|index| tracts.position(index)).collect())
    }

    fn tract_near(&self, point: Vec2) -> Option<u32> {
        self.tracts.values()[self.open_near(point)?]
    }

    /// Banks and the feet of cliffs are walkable though their own sample is not.
    fn open_near(&self, point: Vec2) -> Option<usize> {
        let open =
            self.tracts.indices_around(point, 2.0 * SPACING_M).filter(|&index| self.tracts.values()[index].is_some());
        least(open, |&index| self.tracts.position(index).distance_squared(point))
    }
}
