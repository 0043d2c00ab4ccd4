use super::GroundMaps;
use glam::{Vec2, Vec3, Vec3Swizzles};
use wild::land::Grid;

/// How far above each spot of a sheet the shadow of the land reaches; negative where the spot is lit.
/// `beyond` gives the height of the shadow's top at a point off the sheet.
///
/// One sweep away from the light carries the shadow's top from each line of samples to the next.
/// Its interpolation blurs a shadow with distance, as a real penumbra does.
pub fn shadow_depths(maps: &GroundMaps, toward_light: Vec3, beyond: impl Fn(Vec2) -> f32) -> Grid<f32> {
    let heights_m = &maps.heights_m;
    let flat = toward_light.xz();
    let side = heights_m.side();
    let by_columns = flat.x.abs() > flat.y.abs();
    let (along, across) = if by_columns { (flat.x, flat.y) } else { (flat.y, flat.x) };
    let step = along.abs().max(1e-4);
    let shift = across / step;
    let drop_m = toward_light.y / step * heights_m.spacing_m();
    let index = |line: usize, place: usize| {
        let line = if along > 0.0 { side - 1 - line } else { line };
        if by_columns { place * side + line } else { line * side + place }
    };
    let mut depths_m = heights_m.map(|_| 0.0);
    let mut tops_m = vec![0.0; side];
    let mut next_tops_m = vec![0.0; side];
    for line in 0..side {
        for (place, next_top_m) in next_tops_m.iter_mut().enumerate() {
            let here = index(line, place);
            let from = place as f32 + shift;
            let upwind_m = if line == 0 || !(0.0..(side - 1) as f32).contains(&from) {
                beyond(maps.origin + heights_m.position(here) + flat / step * heights_m.spacing_m())
            } else {
                tops_m[from as usize] * (1.0 - from.fract()) + tops_m[from as usize + 1] * from.fract()
            };
            let ground_m = heights_m.values()[here];
            depths_m.values_mut()[here] = (upwind_m - drop_m - ground_m).max(-50.0);
            *next_top_m = ground_m.max(upwind_m - drop_m);
        }
        std::mem::swap(&mut tops_m, &mut next_tops_m);
    }
    depths_m
}
