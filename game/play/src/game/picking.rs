//! What a click in the picture lands on.

use crate::{
    cameras::middle_of,
    session::{PlaySession, selection::Selection},
};
use base::math::least;
use glam::{Vec2, Vec3, Vec3Swizzles};
use wild::action::Action;

/// A far animal is a few pixels, so a click this near it counts, in half widths of the picture.
const SLACK: f32 = 0.025;
/// A click on the ground further off than this is a click on nothing.
const GRASS_REACH_M: f32 = 12.0;

/// What lies at `place` in the picture, as [`film::Lens::project`] counts, and where that is.
pub(super) fn pick(session: &PlaySession, place: Vec2) -> (Option<Selection>, Option<Vec3>) {
    let valley = &*session.valley;
    let view = &session.cameras.view;
    let lens = &view.lens;
    let terrain = valley.scenery();
    let hit = film::first_hit(terrain, lens.position, lens.ray(place));
    let under_pointer = session.figures.iter().filter_map(|figure| {
        let middle = middle_of(figure, valley);
        let size = valley.species()[figure.species].size();
        let distance_m = middle.distance(lens.position);
        let radius = size.height_m * figure.build.scale * 0.7 / distance_m / lens.half_width();
        let miss = lens.project(middle)?.distance(place) / (radius + SLACK);
        // Leaves may cover an animal that still shows between them; a hill may not.
        let is_behind_land =
            hit.is_some_and(|(point, plant)| plant.is_none() && point.distance(lens.position) < distance_m * 0.6);
        let is_there = figure.acting.share(Action::Hide) < 0.5 && Some(figure.id) != view.through;
        (miss < 1.0 && is_there && !is_behind_land).then_some((miss, figure.id, middle))
    });
    if let Some((_, id, middle)) = least(under_pointer, |found| found.0) {
        return (Some(Selection::Animal(id)), Some(middle));
    }
    let selection = hit.and_then(|(point, plant)| {
        let is_near_grass = point.distance(lens.position) * lens.half_width() < GRASS_REACH_M
            && terrain.land.water_depth_m(point.xz()) <= 0.0
            && valley.flora().cell(point.xz()).stock.grass_kg > 0.0;
        plant
            .filter(|plant| !valley.works().is_felled(plant))
            .map(|plant| Selection::Plant(*plant))
            .or(is_near_grass.then_some(Selection::Grass(point.xz())))
    });
    (selection, hit.map(|hit| hit.0))
}
