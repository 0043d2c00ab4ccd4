//! The land in forms that other programs read.

use super::{Land, Place, PlaceKind};
use base::math::lift;
use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage};

/// The heights as an ESRI ASCII grid, north first.
pub fn heights_asc(land: &Land) -> String {
    let side = land.heights_m.side();
    let spacing_m = land.heights_m.spacing_m();
    let mut text =
        format!("ncols {side}\nnrows {side}\nxllcenter 0\nyllcenter 0\ncellsize {spacing_m}\nNODATA_value -9999\n");
    for row in land.heights_m.values().chunks(side) {
        text += &row.iter().map(|height| format!("{height:.2}")).collect::<Vec<_>>().join(" ");
        text.push('\n');
    }
    text
}

const SIDE: u32 = 1024;

/// The land with north up, lit from the north-west. `paint` gives the linear colour of dry ground.
pub fn shaded(land: &Land, paint: impl Fn(Vec2) -> Vec3) -> RgbImage {
    let toward_light = Vec3::new(-1.0, 1.5, -1.0).normalize();
    RgbImage::from_fn(SIDE, SIDE, |x, y| {
        let point = (Vec2::new(x as f32, y as f32) + 0.5) * (land.size_m() / SIDE as f32);
        let normal = lift(-land.heights_m.gradient(point), 1.0).normalize();
        let lit = paint(point) * (0.3 + 1.8 * normal.dot(toward_light).max(0.0));
        let colour = if land.water_depth_m(point) > 0.0 { Vec3::new(0.05, 0.2, 0.4) } else { lit };
        Rgb((colour.powf(1.0 / 2.2) * 255.0).to_array().map(|channel| channel as u8))
    })
}

/// A shaded map showing biomes, water, plants and points of interest.
pub fn map(land: &Land, places: &[Place]) -> RgbImage {
    let pixel_m = land.size_m() / SIDE as f32;
    let mut map =
        shaded(land, |point| land.biomes_at(point).map(|(biome, share)| biome.ground.dry.linear() * share).sum());
    let mut dot = |at: Vec2, radius: i32, colour: [u8; 3]| {
        for (east, south) in (-radius..=radius).flat_map(|east| (-radius..=radius).map(move |south| (east, south))) {
            let x = (at.x / pixel_m) as i32;
            let y = (at.y / pixel_m) as i32;
            if let Some(pixel) = map.get_pixel_mut_checked(x.wrapping_add(east) as u32, y.wrapping_add(south) as u32) {
                *pixel = Rgb(colour);
            }
        }
    };
    for tree in land.plants().filter(|plant| plant.kind.is_tree()) {
        dot(tree.position, 0, [24, 52, 28]);
    }
    for place in places {
        dot(place.centre, 3, [20, 20, 20]);
        dot(
            place.centre,
            2,
            match place.kind {
                PlaceKind::DrinkingPlace => [130, 225, 255],
                PlaceKind::Meadow => [255, 230, 90],
                PlaceKind::Grove => [90, 235, 110],
            },
        );
    }
    map
}
