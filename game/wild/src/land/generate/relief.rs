use super::Noise;
use crate::{land::Grid, math::smoothstep, random::Dice};
use glam::Vec2;
use std::f32::consts::TAU;

const SPACING_M: f32 = 4.0;
const FLOOR_M: f32 = 20.0;
/// Of the map's width.
const PEAK_SHARE: f32 = 0.2;

/// A winding trough of rolling ground between two ranges, the northern one higher.
pub(super) fn heights(dice: Dice, size_m: f32) -> Grid<f32> {
    // A multiple of 16 cells, which is how the ground is drawn.
    let cells = (size_m / SPACING_M / 16.0).round() as usize * 16;
    let size_m = cells as f32 * SPACING_M;
    // Roughly east to west, so that the low sun of dawn and dusk reaches the floor.
    let across = Vec2::from_angle(TAU * (0.25 + dice.purpose("bearing").between(-0.05, 0.05)));
    let bends = Noise::new(dice.purpose("bends"), size_m * 0.45, 3);
    let crests = Noise::new(dice.purpose("crests"), size_m * 0.36, 7);
    let warp = Noise::new(dice.purpose("warp"), size_m * 0.15, 2);
    let hills = Noise::new(dice.purpose("hills"), 330.0, 4);
    let hummocks = Noise::new(dice.purpose("hummocks"), 28.0, 2);
    Grid::from_fn(cells + 1, SPACING_M, |point| {
        let from_middle = (point / size_m - 0.5) * 2.0;
        let side = from_middle.dot(across) + 0.2 * bends.at(point) * smoothstep(0.0, 0.5, from_middle.length());
        let rise = smoothstep(0.2, 1.0, side.abs());
        let range = if side < 0.0 { 1.0 } else { 0.62 };
        let warped = point + Vec2::new(warp.at(point), warp.at(-point)) * size_m * 0.02;
        let mountains = rise * (0.3 + 0.85 * rise.sqrt() * crests.ridges(warped)) * range * PEAK_SHARE * size_m;
        let rolling = hills.at(point) * (3.0 + 9.0 * smoothstep(0.1, 0.6, from_middle.length()));
        FLOOR_M + mountains + rolling + 0.3 * hummocks.at(point)
    })
}
