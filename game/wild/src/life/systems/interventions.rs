//! The dated changes of a settings file.

use crate::{
    catalog::InterventionKind,
    life::{
        animal::Cause,
        event::{EventKind, EventLog},
        state::ValleyState,
    },
};

impl ValleyState {
    pub(crate) fn intervene(&mut self, log: &mut EventLog) {
        if self.environment.settings.interventions.is_empty() {
            return;
        }
        let environment = self.environment.clone();
        for (number, intervention) in environment.settings.interventions.iter().enumerate() {
            if environment.ticks_in_years(intervention.year) + environment.ticks_in_days(intervention.day)
                != self.tick.0
            {
                continue;
            }
            let Some(species) = environment.species.iter().position(|one| one.name == intervention.species) else {
                continue;
            };
            let rng = environment.rng.purpose("intervention").index(number);
            match intervention.measure {
                InterventionKind::Remove(count) => {
                    let is_wanted =
                        |&index: &usize| self.animals[index].species == species && self.animals[index].is_alive();
                    let mut chosen: Vec<usize> = (0..self.animals.len()).filter(is_wanted).collect();
                    chosen.sort_by_key(|&index| rng.key(self.animals[index].id.0).bits());
                    chosen.truncate(count.map_or(usize::MAX, |count| count as usize));
                    chosen.into_iter().for_each(|index| self.kill(index, Cause::Removed, log));
                }
                InterventionKind::Release(count) => {
                    let first = self.animals.len();
                    self.stock(species, count, rng);
                    self.animals[first..].iter().for_each(|animal| log.record(animal, EventKind::Release));
                }
            }
        }
    }
}
