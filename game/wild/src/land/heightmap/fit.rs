use super::Heightmap;
use crate::land::Grid;
use glam::{IVec2, Vec2};

/// Enough to turn the treads of a gentle 8-bit slope into a ramp.
const DETERRACING_PASSES: usize = 40;

impl Heightmap {
    /// The whole map, centred on a grid that its longer side spans, with heights scaled alike and the
    /// lowest at 0. Holes, and the margins of an oblong map, are filled from the ground round them.
    pub(crate) fn fit(&self, side: usize, spacing_m: f32) -> Grid<f32> {
        let (size_m, extent_m) = ((side - 1) as f32 * spacing_m, (self.size - 1).as_vec2() * self.cell_m);
        let scale = size_m / extent_m.max_element();
        let (margin_m, sample_m) = ((size_m - extent_m * scale) / 2.0, self.cell_m * scale);
        let smoothed = self.deterraced();
        // A cubic B-spline, widened to average when the map is finer than the grid.
        let spread = (spacing_m / sample_m * 0.6).max(Vec2::ONE);
        let mut grid = Grid::from_fn(side, spacing_m, |point| {
            let at = (point - margin_m) / sample_m;
            if smoothed.get(at.round().as_ivec2()).is_none() {
                return f32::NAN;
            }
            let (low, high) = ((at - 2.0 * spread).ceil().as_ivec2(), (at + 2.0 * spread).floor().as_ivec2());
            let (low, high) = (low.max(IVec2::ZERO), high.min(self.size.as_ivec2() - 1));
            let (mut sum, mut total) = (0.0, 0.0);
            for sample in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
                if let Some(height_m) = smoothed.get(sample) {
                    let weight = ((sample.as_vec2() - at) / spread).map(b_spline).element_product();
                    (sum, total) = (sum + height_m * weight, total + weight);
                }
            }
            sum / total * scale
        });
        fill_holes(&mut grid);
        grid
    }

    fn get(&self, sample: IVec2) -> Option<f32> {
        let is_inside = sample.min_element() >= 0 && sample.as_uvec2().cmplt(self.size).all();
        is_inside
            .then(|| self.heights_m[(sample.y * self.size.x as i32 + sample.x) as usize])
            .filter(|height| !height.is_nan())
    }

    /// The smoothest ground that still rounds to the stored steps.
    fn deterraced(&self) -> Self {
        let mut smoothed = self.clone();
        let width = self.size.x as usize;
        // A very large map is averaged down far enough to hide its steps anyway.
        let passes = if self.step_m > 0.0 && self.heights_m.len() <= 4 << 20 { DETERRACING_PASSES } else { 0 };
        for _ in 0..passes {
            let heights_m = &mut smoothed.heights_m;
            for index in (1..self.size.y as usize - 1).flat_map(|row| row * width + 1..(row + 1) * width - 1) {
                let around_m =
                    (heights_m[index - 1] + heights_m[index + 1] + heights_m[index - width] + heights_m[index + width])
                        / 4.0;
                let change_m = (around_m - self.heights_m[index]).clamp(-self.step_m / 2.0, self.step_m / 2.0);
                if !change_m.is_nan() {
                    heights_m[index] = self.heights_m[index] + change_m;
                }
            }
        }
        smoothed
    }
}

fn b_spline(offset: f32) -> f32 {
    let cube = |value: f32| value.max(0.0) * value * value;
    cube(2.0 - offset.abs()) - 4.0 * cube(1.0 - offset.abs())
}

/// Fills what is not a number from a grid of half the detail, itself filled in the same way.
fn fill_holes(grid: &mut Grid<f32>) {
    if !grid.values().iter().any(|height| height.is_nan()) {
        return;
    }
    let known_near = |point: Vec2, reach_m: f32| {
        let known: Vec<f32> = grid
            .indices_around(point, reach_m)
            .map(|index| grid.values()[index])
            .filter(|height| !height.is_nan())
            .collect();
        known.iter().sum::<f32>() / known.len() as f32
    };
    let coarse = if grid.side() <= 2 {
        // `max` turns the mean of nothing into 0.
        Grid::from_fn(2, grid.size_m(), |point| known_near(point, grid.size_m()).max(0.0))
    } else {
        let mut coarse =
            Grid::from_fn(grid.side() / 2 + 1, grid.spacing_m() * 2.0, |point| known_near(point, grid.spacing_m()));
        fill_holes(&mut coarse);
        coarse
    };
    let holes: Vec<usize> = (0..grid.values().len()).filter(|&index| grid.values()[index].is_nan()).collect();
    for &index in &holes {
        grid.values_mut()[index] = coarse.smooth_sample(grid.position(index));
    }
    // Relaxing joins the filling to the rim of its hole.
    for &index in (0..6).flat_map(|_| &holes) {
        let (sum, count) =
            grid.neighbours(index).fold((0.0, 0.0), |(sum, count), other| (sum + grid.values()[other], count + 1.0));
        grid.values_mut()[index] = sum / count;
    }
}
