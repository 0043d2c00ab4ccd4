//! Views of the places where one land's woods have come out most unlike.

use crate::{Lens, can_see, is_clear};
use base::math::{least, lift};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::{f32::consts::TAU, sync::Arc};
use wild::{
    flora::Woods,
    land::{Grid, Land, Terrain},
};

const SQUARE_M: f32 = 16.0;
/// A place is all that lies this near to its middle.
const PLACE_M: f32 = 24.0;
const PLACES_APART_M: f32 = 200.0;
const MOST_TRIED: usize = 400;
const BEARINGS: usize = 16;
const STAND_OFF_M: [f32; 2] = [30.0, 42.0];
const EYE_M: f32 = 3.5;
const FOCAL_MM: f32 = 28.0;

/// Up to `count`, with the greatest change first. Each is open in all the `woods`, and has the sun of `hour` behind it.
pub fn views_of_change(terrain: &Arc<Terrain>, woods: &[&Woods], hour: f32, count: usize) -> Vec<Lens> {
    let land = &terrain.land;
    let growths: Vec<Grid<f32>> = woods.iter().map(|woods| new_growth_m(land, woods)).collect();
    let Some(squares) = growths.first() else { return Vec::new() };
    let change_m = |spot: Vec2| {
        let sums =
            growths.iter().map(|it| it.indices_around(spot, PLACE_M).map(|index| it.values()[index]).sum::<f32>());
        let (low, high) = sums.fold((f32::MAX, 0.0f32), |(low, high), sum| (low.min(sum), high.max(sum)));
        // What grows under every treatment only hides the difference.
        high - 1.5 * low
    };
    let spots = (0..squares.values().len()).map(|index| squares.position(index));
    let mut places: Vec<(f32, Vec2)> = spots.map(|spot| (change_m(spot), spot)).filter(|it| it.0 > 0.0).collect();
    places.sort_by(|a, b| b.0.total_cmp(&a.0));
    let sceneries: Vec<_> = woods.iter().map(|woods| woods.scenery(terrain)).collect();
    let sun = land.region.sun.toward(hour).xz().normalize_or(Vec2::Y);
    let mut found: Vec<(Vec2, Lens)> = Vec::new();
    for &(_, spot) in places.iter().take(MOST_TRIED) {
        if found.len() < count && found.iter().all(|other| other.0.distance(spot) > PLACES_APART_M) {
            found.extend(view_of(spot, terrain, &sceneries, sun).map(|lens| (spot, lens)));
        }
    }
    found.into_iter().map(|(_, lens)| lens).collect()
}

/// The summed heights of all that has come up in each square.
fn new_growth_m(land: &Land, woods: &Woods) -> Grid<f32> {
    let mut sums = Grid::filled((land.size_m() / SQUARE_M) as usize + 1, SQUARE_M, 0.0);
    for specimen in woods.specimens(land).filter(|it| it.is_new && it.form.is_alive()) {
        let square = sums.index_at(specimen.plant.position);
        sums.values_mut()[square] += specimen.plant.height_m;
    }
    sums
}

/// None if the scene's own trees or the ground hide it from all sides.
fn view_of(spot: Vec2, terrain: &Terrain, sceneries: &[Arc<Terrain>], sun: Vec2) -> Option<Lens> {
    let land = &terrain.land;
    let above = |spot: Vec2, height_m: f32| lift(spot, land.surface_m(spot) + height_m);
    let target = above(spot, 2.5);
    let ways = (0..BEARINGS).map(|bearing| Vec2::from_angle(TAU * bearing as f32 / BEARINGS as f32));
    let eyes = ways.flat_map(|way| STAND_OFF_M.map(|distance_m| (way, above(spot + way * distance_m, EYE_M))));
    let is_open = |&(way, eye): &(Vec2, Vec3)| {
        let fan = [-0.3, -0.15, 0.0, 0.15, 0.3].map(|swing| Vec2::from_angle(swing).rotate(-way));
        let has_foreground = |it: &Arc<Terrain>| {
            is_clear(it, eye, 1.5) && fan.iter().all(|&ahead| can_see(it, eye, above(eye.xz() + ahead * 15.0, 2.0)))
        };
        land.contains(eye.xz(), 10.0) && can_see(terrain, eye, target) && sceneries.iter().all(has_foreground)
    };
    let (_, eye) = least(eyes.filter(is_open), |&(way, eye)| {
        let is_over_water = land.water_depth_m(eye.xz().lerp(spot, 0.4)) > 0.0;
        (way.dot(sun) - 0.6).abs() + (eye.y - target.y).abs() * 0.1 - 0.5 * f32::from(is_over_water)
    })?;
    Some(Lens::looking_at(eye, target, FOCAL_MM))
}
