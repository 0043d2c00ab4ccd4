//! A fresh run of the valley that an episode was filmed in. It knows nothing of the narrator, or of the footage.

use base::math::lift;
use std::collections::BTreeMap;
use wild::{
    Tick,
    life::{Animal, AnimalId, Event, Valley},
};
use wildreel_film::{Episode, Shot};

const SHARES_OF_SHOT: [f64; 5] = [0.05, 0.275, 0.5, 0.725, 0.95];

pub struct Witness<'a> {
    pub episode: &'a Episode,
    pub valley: Valley,
    pub events: Vec<Event>,
    /// Every animal, at some ticks of each shot.
    animals: BTreeMap<Tick, Vec<Animal>>,
}

impl<'a> Witness<'a> {
    pub fn new(episode: &'a Episode, mut valley: Valley) -> Self {
        let ticks = episode.shots().iter().flat_map(|shot| SHARES_OF_SHOT.map(|share| tick_of(shot, share)));
        let mut animals: BTreeMap<Tick, Vec<Animal>> = ticks.map(|tick| (tick, Vec::new())).collect();
        let mut events = Vec::new();
        for (&tick, present) in &mut animals {
            while valley.tick() < tick {
                events.extend(valley.step());
            }
            *present = valley.animals().to_vec();
        }
        events.extend((0..1200).flat_map(|_| valley.step()));
        Self { episode, valley, events, animals }
    }

    pub fn everyone(&self, shot: &Shot) -> &[Animal] {
        &self.animals[&tick_of(shot, 0.5)]
    }

    /// One animal, at each of the shot's ticks for which it is there.
    pub fn during(&self, shot: &Shot, id: Option<AnimalId>) -> Vec<&Animal> {
        let all = SHARES_OF_SHOT.iter().flat_map(|&share| &self.animals[&tick_of(shot, share)]);
        all.filter(|animal| Some(animal.id) == id).collect()
    }

    /// Those with a back or a head inside the frame, at each of the shot's ticks.
    pub fn framed(&self, shot: &Shot) -> [Vec<&Animal>; 5] {
        SHARES_OF_SHOT.map(|share| {
            let lens = self.episode.moment_in(shot, share * shot.seconds, 16.0 / 9.0).lens;
            let is_framed = |animal: &&Animal| {
                let size = self.valley.species()[animal.species].size().scaled(animal.build.scale);
                let head = animal.position + animal.forward * size.eye_m.x;
                [(animal.position, size.hip_m), (head, size.eye_m.y), (head, 0.1)]
                    .iter()
                    .any(|&(spot, up_m)| lens.frames(lift(spot, self.valley.world().land.ground_m(spot) + up_m)))
            };
            self.animals[&tick_of(shot, share)].iter().filter(is_framed).collect()
        })
    }

    /// Those that the camera follows in some shots.
    pub fn followed<'b>(&'b self, shots: &'b [Shot]) -> impl Iterator<Item = &'b Animal> {
        shots.iter().flat_map(|shot| [shot.subject, shot.with].into_iter().flat_map(|id| self.during(shot, id)))
    }

    /// Those that are followed or framed in some shots.
    pub fn shown<'b>(&'b self, shots: &'b [Shot]) -> Vec<&'b Animal> {
        shots.iter().flat_map(|shot| self.framed(shot)).flatten().chain(self.followed(shots)).collect()
    }
}

fn tick_of(shot: &Shot, share: f64) -> Tick {
    shot.tick_at(share * shot.seconds).nearest_tick()
}
