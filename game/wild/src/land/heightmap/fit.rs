use super::{Heightmap, fill::fill_holes};
use crate::land::Grid;
use glam::{DMat3, DVec3, IVec2, Vec2};

/// Enough to turn the treads of a gentle 8-bit slope into a ramp.
const DETERRACING_PASSES: usize = 40;

impl Heightmap {
    /// The whole map, centred on a grid that its longer side spans, with heights scaled alike and the
    /// lowest at 0. Holes, and the margins of an oblong map, are filled from the ground round them,
    /// and marked in the second grid.
    pub(crate) fn fit(&self, side: usize, spacing_m: f32) -> (Grid<f32>, Grid<bool>) {
        let size_m = (side - 1) as f32 * spacing_m;
        let extent_m = (self.size - 1).as_vec2() * self.cell_m;
        let scale = size_m / extent_m.max_element();
        let margin_m = (size_m - extent_m * scale) / 2.0;
        let sample_m = self.cell_m * scale;
        let smoothed = self.deterraced();
        // A cubic B-spline, widened to average when the map is finer than the grid.
        let spread = (spacing_m / sample_m * 0.6).max(Vec2::ONE);
        let mut grid = Grid::from_fn(side, spacing_m, |point| {
            let at = (point - margin_m) / sample_m;
            smoothed.height_m(at, spread) * scale
        });
        let is_filled = grid.map(|height_m| height_m.is_nan());
        fill_holes(&mut grid);
        (grid, is_filled)
    }

    /// Of the plane that best fits the samples round a spot. Their mean would level every slope at a rim.
    fn height_m(&self, at: Vec2, spread: Vec2) -> f32 {
        let Some(nearest_m) = self.get(at.round().as_ivec2()) else { return f32::NAN };
        let low = (at - 2.0 * spread).ceil().as_ivec2().max(IVec2::ZERO);
        let high = (at + 2.0 * spread).floor().as_ivec2().min(self.size.as_ivec2() - 1);
        let mut moments = DMat3::ZERO;
        let mut sums_m = DVec3::ZERO;
        for sample in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let Some(height_m) = self.get(sample) else { continue };
            let offset = (sample.as_vec2() - at) / spread;
            let terms = offset.extend(1.0).as_dvec3();
            let weighted = terms * f64::from(offset.map(b_spline).element_product());
            moments += DMat3::from_cols(weighted * terms.x, weighted * terms.y, weighted);
            sums_m += weighted * f64::from(height_m - nearest_m);
        }
        // Samples in one line leave the slope across it open, and this makes it level.
        let damping = DMat3::from_diagonal(DVec3::new(1e-4, 1e-4, 0.0) * moments.z_axis.z);
        nearest_m + ((moments + damping).inverse() * sums_m).z as f32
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
