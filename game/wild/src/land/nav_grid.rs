//! Path finding by A* on a coarse grid.

use super::Grid;
use base::math::least;
use glam::Vec2;
use pathfinding::prelude::{astar, bfs_reach};

const SPACING_M: f32 = 8.0;
const ROOMY_M2: f32 = 40_000.0;
/// Overrating what is left makes A* several times quicker, for paths a little longer than the shortest.
const HEURISTIC_WEIGHT: f32 = 1.8;
/// A search gives up after so many squares, since the way is then too far round.
const MOST_SQUARES: f32 = 600.0;
/// It is allowed so many more for each square in a straight line.
const MOST_SQUARES_PER_SQUARE: f32 = 8.0;

/// A coarse map of where animals can walk, split into connected components so that no search is in vain.
#[derive(Debug)]
pub(super) struct NavGrid {
    /// 0 where it is not open.
    components: Grid<u32>,
    /// The component of the nearest open sample. Banks and the feet of cliffs are walkable though their own is not.
    nearest_components: Grid<u32>,
    mainland: u32,
    /// The components that are large enough to live on.
    roomy: Vec<u32>,
}

impl NavGrid {
    pub fn new(size_m: f32, is_walkable: impl Fn(Vec2) -> bool + Sync) -> Self {
        // The corners count too, so that the line between two open samples is open.
        let corners = [Vec2::ZERO, Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
        let open = Grid::from_fn((size_m / SPACING_M) as usize + 1, SPACING_M, |point| {
            corners.iter().all(|&corner| is_walkable(point + corner * SPACING_M / 2.0))
        });
        let mut components = open.map(|_| 0);
        let mut largest = 0;
        let mut mainland = 0;
        let mut roomy = Vec::new();
        for start in 0..open.values().len() {
            if open.values()[start] && components.values()[start] == 0 {
                let component = start as u32 + 1;
                let members = bfs_reach(start, |&index| open.neighbours(index).filter(|&next| open.values()[next]));
                let size = members.inspect(|&index| components.values_mut()[index] = component).count();
                roomy.extend((size as f32 * SPACING_M * SPACING_M >= ROOMY_M2).then_some(component));
                if size > largest {
                    largest = size;
                    mainland = component;
                }
            }
        }
        let nearest_components = Grid::from_fn(open.side(), SPACING_M, |point| {
            open_near(&components, point).map_or(0, |index| components.values()[index])
        });
        Self { components, nearest_components, mainland, roomy }
    }

    pub fn is_mainland(&self, point: Vec2) -> bool {
        self.mainland != 0 && *self.nearest_components.nearest(point) == self.mainland
    }

    /// Whether that holds for the whole square that reaches `reach_m` from `centre`.
    pub fn is_all_mainland(&self, centre: Vec2, reach_m: f32) -> bool {
        let components = &self.nearest_components;
        self.mainland != 0
            && components.indices_around(centre, reach_m).all(|index| components.values()[index] == self.mainland)
    }

    pub fn is_roomy(&self, point: Vec2) -> bool {
        self.is_mainland(point) || self.roomy.contains(self.nearest_components.nearest(point))
    }

    /// Whether a step leaves the component that it begins on.
    #[inline]
    pub fn strays(&self, from: Vec2, to: Vec2) -> bool {
        let component = *self.nearest_components.nearest(from);
        component != 0 && component != *self.nearest_components.nearest(to)
    }

    pub fn prefetch(&self, point: Vec2) {
        self.nearest_components.prefetch(point);
    }

    pub fn joins(&self, from: Vec2, to: Vec2) -> bool {
        let component = *self.nearest_components.nearest(from);
        component != 0 && component == *self.nearest_components.nearest(to)
    }

    pub fn search(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        if !self.joins(from, to) {
            return None;
        }
        let components = &self.components;
        let side = self.components.side() as i32;
        let square = |point: Vec2| {
            let index = open_near(components, components.position(components.index_at(point)))? as i32;
            Some([index % side, index / side])
        };
        let start = square(from)?;
        let goal = square(to)?;
        let is_open = move |[x, z]: [i32; 2]| {
            (0..side).contains(&x) && (0..side).contains(&z) && components.values()[(z * side + x) as usize] != 0
        };
        let mut squares_left = MOST_SQUARES + MOST_SQUARES_PER_SQUARE * from.distance(to) / SPACING_M;
        let steps = |&[x, z]: &[i32; 2]| {
            let directions = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];
            let costed =
                directions.map(|[east, south]| ([x + east, z + south], if east * south == 0 { 100 } else { 141 }));
            costed.into_iter().filter(move |step| is_open(step.0))
        };
        let in_squares = |square: [i32; 2]| glam::IVec2::from(square).as_vec2();
        let left =
            |&square: &[i32; 2]| (in_squares(square).distance(in_squares(goal)) * 100.0 * HEURISTIC_WEIGHT) as u32;
        let is_over = |&square: &[i32; 2]| {
            squares_left -= 1.0;
            square == goal || squares_left < 0.0
        };
        let (squares, _) = astar(&start, steps, left, is_over).filter(|(squares, _)| squares.last() == Some(&goal))?;
        Some(squares.into_iter().map(|square| in_squares(square) * SPACING_M).collect())
    }
}

fn open_near(components: &Grid<u32>, point: Vec2) -> Option<usize> {
    let own = Some(components.index_at(point)).filter(|&index| components.values()[index] != 0);
    own.or_else(|| {
        let open = components.indices_around(point, 2.0 * SPACING_M).filter(|&index| components.values()[index] != 0);
        least(open, |&index| components.position(index).distance_squared(point))
    })
}
