use crate::land::Grid;
use base::random::KeyedRng;
use std::{cmp::Reverse, collections::BinaryHeap};

/// Where water runs: from every sample to the map's edge, filling hollows on the way.
/// Found by the priority flood of Barnes, Lehman and Mulla (2014).
pub(super) struct Drainage {
    /// The sample that each drains into. One on the edge drains into itself.
    pub downstream: Vec<u32>,
    /// Every sample, each after the one that it drains into.
    pub order: Vec<u32>,
}

impl Drainage {
    /// `rng` sways the choice between ways that are about as steep, or all water would run along the grid.
    pub fn of(heights_m: &Grid<f32>, rng: KeyedRng) -> Self {
        // Water on a filled hollow still needs a slope, to head for the outlet by the shortest way.
        const LEAST_FALL: f32 = 2e-4;
        let side = heights_m.side();
        let heights = heights_m.values();
        let mut levels_m = vec![f32::NAN; heights.len()];
        let mut downstream: Vec<u32> = (0..heights.len() as u32).collect();
        let mut order = Vec::with_capacity(heights.len());
        let key = |level_m: f32, index: usize| Reverse(((level_m * 8192.0) as i32, index as u32));
        let mut shore = BinaryHeap::new();
        let is_edge = |index: usize| [index % side, index / side].iter().any(|&line| line == 0 || line == side - 1);
        for index in (0..heights.len()).filter(|&index| is_edge(index)) {
            levels_m[index] = heights[index];
            shore.push(key(heights[index], index));
        }
        let steps = [(1, 1.0), (side, 1.0), (side - 1, std::f32::consts::SQRT_2), (side + 1, std::f32::consts::SQRT_2)];
        let mut is_done = vec![false; heights.len()];
        while let Some(Reverse((_, index))) = shore.pop() {
            order.push(index);
            let here = index as usize;
            let mut steepest = f32::MIN;
            let is_inland = !is_edge(here);
            is_done[here] = true;
            // A step that wraps round a row lands on the edge, which is already flooded.
            for (next, cells) in
                steps.iter().flat_map(|&(step, cells)| [(here + step, cells), (here.wrapping_sub(step), cells)])
            {
                let Some(&level_m) = levels_m.get(next) else { continue };
                if level_m.is_nan() {
                    levels_m[next] = heights[next].max(levels_m[here] + LEAST_FALL * cells * heights_m.spacing_m());
                    shore.push(key(levels_m[next], next));
                } else if is_inland && is_done[next] {
                    let fall = (levels_m[here] - level_m) / cells * rng.index(here * 31 + next).between(0.35, 1.0);
                    if fall > steepest {
                        steepest = fall;
                        downstream[here] = next as u32;
                    }
                }
            }
        }
        Self { downstream, order }
    }

    /// How many samples drain through each, itself included.
    pub fn catchments(&self) -> Vec<f32> {
        let mut samples = vec![1.0; self.order.len()];
        for &index in self.order.iter().rev().filter(|&&index| self.downstream[index as usize] != index) {
            samples[self.downstream[index as usize] as usize] += samples[index as usize];
        }
        samples
    }
}
