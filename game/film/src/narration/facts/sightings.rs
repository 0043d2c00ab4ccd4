//! Which animals a viewer can make out in a shot.

use crate::{Episode, Lens, Shot, can_see, lens::ASPECT};
use std::collections::BTreeMap;
use wild::{
    catalog::Species,
    land::Terrain,
    life::{Action, AnimalId},
    math::lift,
    tracks::Figure,
};

const SHARES_OF_SHOT: [f64; 5] = [0.05, 0.275, 0.5, 0.725, 0.95];
/// Under this share of the frame's height, an animal is a speck.
const SMALLEST_HEIGHT: f32 = 0.015;

/// An animal that is inside the frame at some time in a shot.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub id: AnimalId,
    pub species: usize,
    /// The share of the shot for which it is in frame, unhidden and more than a speck.
    pub visibility: f32,
    /// Its mean share of the frame's height.
    pub height: f32,
    pub is_dead: bool,
    pub is_young: bool,
}

impl Sighting {
    pub fn is_plain(&self) -> bool {
        self.visibility > 0.5
    }
}

pub(super) fn in_shot(episode: &Episode, terrain: &Terrain, shot: &Shot) -> Vec<Sighting> {
    let (mut sightings, weight) = (BTreeMap::new(), 1.0 / SHARES_OF_SHOT.len() as f32);
    for share in SHARES_OF_SHOT {
        let moment = episode.moment_in(shot, share * shot.seconds, ASPECT);
        for figure in moment.figures.iter().filter(|figure| figure.acting.share(Action::Hide) < 0.5) {
            let species = &episode.footage.species[figure.species];
            let Some((height, is_visible)) = look_for(figure, species, &moment.lens, terrain) else { continue };
            let sighting = sightings.entry(figure.id).or_insert(Sighting {
                id: figure.id,
                species: figure.species,
                visibility: 0.0,
                height: 0.0,
                is_dead: false,
                is_young: figure.build.age_years < species.growth.young_years,
            });
            sighting.visibility += if is_visible { weight } else { 0.0 };
            sighting.height += height * weight;
            sighting.is_dead |= figure.acting.share(Action::Fall) > 0.0;
        }
    }
    sightings.into_values().collect()
}

/// Its share of the frame's height and whether it can be made out, if it is in the frame.
fn look_for(figure: &Figure, species: &Species, lens: &Lens, terrain: &Terrain) -> Option<(f32, bool)> {
    let size = species.size().scaled(figure.build.scale);
    let climb = figure.perch.map(|perch| (perch.foot, perch.climbed_m(figure.position))).filter(|climb| climb.1 > 0.0);
    let (spot, up_m) = climb.unwrap_or((figure.position, 0.0));
    let at = |spot, height_m: f32| lift(spot, terrain.land.ground_m(spot) + up_m + height_m);
    let (back, head) = (at(spot, size.hip_m), spot + glam::Vec2::from_angle(figure.heading_rad) * size.eye_m.x);
    // A close-up holds the head alone, raised or lowered.
    let points = [back, at(head, size.eye_m.y), at(head, size.hip_m * 0.3)];
    let point = points.into_iter().find(|&point| lens.frames(point))?;
    let height = size.height_m * ASPECT / (2.0 * lens.half_width() * lens.position.distance(point));
    // The plants' simple shapes would hide a climber behind its own tree.
    Some((height, height > SMALLEST_HEIGHT && (climb.is_some() || can_see(terrain, lens.position, back))))
}
