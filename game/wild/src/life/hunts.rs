//! Counts a pack's attempt on one prey as one hunt.

use super::{Animal, AnimalId, Happening, Outcome, State, animal::index_of, event::Journal};
use serde::Serialize;
use std::collections::BTreeMap;

/// The attempts under way, by prey.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Hunts(BTreeMap<AnimalId, Attempt>);

#[derive(Clone, Debug, Serialize)]
struct Attempt {
    hunter: AnimalId,
    started_tick: u64,
    /// When the prey first ran.
    rush_tick: Option<u64>,
}

impl Hunts {
    pub fn update(&mut self, animals: &[Animal], journal: &mut Journal) {
        let find = |id| index_of(animals, id).map(|index| &animals[index]);
        let mut pursued = Vec::new();
        for hunter in animals.iter().filter(|animal| animal.state() == State::Hunting) {
            if let Some(prey) = hunter.mind.other.filter(|&prey| find(prey).is_some_and(Animal::is_alive)) {
                self.0.entry(prey).or_insert(Attempt {
                    hunter: hunter.id,
                    started_tick: journal.tick,
                    rush_tick: None,
                });
                pursued.push(prey);
            }
        }
        self.0.retain(|&prey, attempt| {
            let state = find(prey).map(Animal::state);
            if state == Some(State::Flee) {
                attempt.rush_tick.get_or_insert(journal.tick);
            }
            let goes_on = pursued.contains(&prey);
            if let Some(hunter) = find(attempt.hunter).filter(|_| !goes_on) {
                let is_killed = find(prey).is_some_and(|prey| prey.needs.health <= 0.0);
                let outcome = if is_killed { Outcome::Kill } else { Outcome::Escape };
                journal.record(
                    hunter,
                    Happening::Hunt { prey, outcome, started_tick: attempt.started_tick, rush_tick: attempt.rush_tick },
                );
            }
            goes_on
        });
    }
}
