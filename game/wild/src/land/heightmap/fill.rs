//! Carries the ground on, into holes and margins, without a crease at the rim.

use crate::land::Grid;
use glam::Vec2;

/// A slope at the rim runs on for about this far before it levels out.
const STIFFNESS_M: f32 = 18.0;
/// Each grid starts from a coarser one, and so has only its finest errors to lose.
const SOLVER_STEPS: usize = 80;

/// Fills what is not a number with a spline in tension (Smith and Wessel, 1990), from coarse grids to fine.
pub fn fill_holes(grid: &mut Grid<f32>) {
    let holes: Vec<usize> = (0..grid.values().len()).filter(|&index| grid.values()[index].is_nan()).collect();
    if holes.is_empty() {
        return;
    }
    let coarse = if grid.side() <= 2 {
        // `max` turns the mean of nothing into 0.
        Grid::from_fn(2, grid.size_m(), |point| mean_known(grid, point, grid.size_m()).max(0.0))
    } else {
        let mut coarse = halved(grid);
        fill_holes(&mut coarse);
        coarse
    };
    for &index in &holes {
        grid.values_mut()[index] = coarse.smooth_sample(grid.position(index));
    }
    relax(grid, &holes);
}

/// Known only where its own spot is, or each halving would push the rim outward. If that leaves nothing, near will do.
fn halved(grid: &Grid<f32>) -> Grid<f32> {
    let side = grid.side() / 2 + 1;
    let spacing_m = grid.spacing_m() * 2.0;
    let exact = Grid::from_fn(side, spacing_m, |point| *grid.nearest(point));
    if exact.values().iter().any(|height| !height.is_nan()) {
        return exact;
    }
    Grid::from_fn(side, spacing_m, |point| mean_known(grid, point, grid.spacing_m()))
}

fn mean_known(grid: &Grid<f32>, point: Vec2, reach_m: f32) -> f32 {
    let heights = grid.indices_around(point, reach_m).map(|index| grid.values()[index]);
    let known: Vec<f32> = heights.filter(|height| !height.is_nan()).collect();
    known.iter().sum::<f32>() / known.len() as f32
}

/// Moves the `holes` toward the least bending and stretching, by conjugate gradients.
fn relax(grid: &mut Grid<f32>, holes: &[usize]) {
    let side = grid.side();
    let stiffness = (STIFFNESS_M / grid.spacing_m()).powi(2);
    let mut bends = vec![0.0; side * side];
    let mut forces_on = |heights: &[f32]| -> Vec<f32> {
        for (row, bends) in bends.chunks_mut(side).enumerate() {
            (0..side).for_each(|column| bends[column] = laplacian(heights, side, row, column));
        }
        let force = |&index: &usize| bends[index] - stiffness * laplacian(&bends, side, index / side, index % side);
        holes.iter().map(force).collect()
    };
    let mut residuals = forces_on(grid.values());
    let mut direction = vec![0.0; side * side];
    let mut error_before = f64::INFINITY;
    for _ in 0..SOLVER_STEPS {
        let error: f64 = residuals.iter().map(|&residual| f64::from(residual * residual)).sum();
        if error < 1e-9 {
            break;
        }
        let kept = (error / error_before) as f32;
        for (&index, residual) in holes.iter().zip(&residuals) {
            direction[index] = residual + kept * direction[index];
        }
        let forces = forces_on(&direction);
        let work: f64 = holes.iter().zip(&forces).map(|(&index, force)| f64::from(-direction[index] * force)).sum();
        let step = (error / work) as f32;
        for ((&index, residual), force) in holes.iter().zip(&mut residuals).zip(forces) {
            grid.values_mut()[index] += step * direction[index];
            *residual += step * force;
        }
        error_before = error;
    }
}

/// The ground is level across the grid's edge.
fn laplacian(values: &[f32], side: usize, row: usize, column: usize) -> f32 {
    let index = row * side + column;
    let west = if column > 0 { index - 1 } else { index };
    let east = if column + 1 < side { index + 1 } else { index };
    let north = if row > 0 { index - side } else { index };
    let south = if row + 1 < side { index + side } else { index };
    [west, east, north, south].iter().map(|&next| values[next] - values[index]).sum()
}
