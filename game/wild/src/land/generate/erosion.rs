use super::drainage::Drainage;
use crate::land::Grid;
use base::random::KeyedRng;

/// The steepest that loose ground and scree lie. Bare rock on a crest stands steeper.
const REPOSE: f32 = 0.7;
const CLIFF: f32 = 1.5;

/// Wears heights down with running water, by the stream-power law in the implicit form of Braun and
/// Willett (2013), and lets slopes that are left too steep slump. `softness` gives each sample's rate.
pub fn erode(heights_m: &mut Grid<f32>, softness: &Grid<f32>, passes: usize) {
    for pass in 0..passes {
        let drainage = Drainage::of(heights_m, KeyedRng::new(pass as u64 / 4));
        let catchments = drainage.catchments();
        for &index in &drainage.order {
            let here = index as usize;
            let below = drainage.downstream[index as usize] as usize;
            let run_m = heights_m.position(here).distance(heights_m.position(below));
            let heights = heights_m.values_mut();
            let soft = softness.values()[here];
            if heights[here] > heights[below] {
                let power = soft * catchments[here].min(3000.0).sqrt();
                let worn_m = (heights[here] + power * heights[below]) / (1.0 + power);
                let steepest = CLIFF + (REPOSE - CLIFF) * (catchments[here] / 12.0).min(1.0);
                heights[here] = worn_m + (heights[below] + steepest * run_m - worn_m).min(0.0) * (soft * 8.0).min(0.5);
            } else {
                // Hollows silt up.
                heights[here] += (heights[below] - heights[here]) * 0.5;
            }
        }
        creep(heights_m, 0.12);
    }
}

/// Knocks the tops off needles: afterwards no sample stands more steeply than a cliff over a neighbour.
pub(super) fn blunt(heights_m: &mut Grid<f32>) {
    let count = heights_m.values().len();
    for index in (0..count).chain((0..count).rev()) {
        let allowed_m = |other: usize| {
            heights_m.values()[other] + CLIFF * heights_m.position(other).distance(heights_m.position(index))
        };
        heights_m.values_mut()[index] =
            heights_m.neighbours(index).map(allowed_m).fold(heights_m.values()[index], f32::min);
    }
}

/// Moves each sample `share` of the way to the mean of its four neighbours.
fn creep(heights_m: &mut Grid<f32>, share: f32) {
    let side = heights_m.side();
    let before = heights_m.values().to_vec();
    for index in (1..side - 1).flat_map(|row| row * side + 1..(row + 1) * side - 1) {
        let around = (before[index - 1] + before[index + 1] + before[index - side] + before[index + side]) / 4.0;
        heights_m.values_mut()[index] += (around - before[index]) * share;
    }
}
