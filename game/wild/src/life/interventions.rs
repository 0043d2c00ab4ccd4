//! The dated changes of a settings file.

use super::{Cause, Happening, Valley, event::Journal};
use crate::catalog::Measure;

impl Valley {
    pub(super) fn intervene(&mut self, journal: &mut Journal) {
        if self.stage.settings.interventions.is_empty() {
            return;
        }
        let stage = self.stage.clone();
        for (number, intervention) in stage.settings.interventions.iter().enumerate() {
            if stage.ticks_in_years(intervention.year) + stage.ticks_in_days(intervention.day) != self.tick {
                continue;
            }
            let Some(species) = stage.species.iter().position(|one| one.name == intervention.species) else { continue };
            let dice = stage.dice.purpose("intervention").index(number);
            match intervention.measure {
                Measure::Remove(count) => {
                    let is_wanted =
                        |&index: &usize| self.animals[index].species == species && self.animals[index].is_alive();
                    let mut chosen: Vec<usize> = (0..self.animals.len()).filter(is_wanted).collect();
                    chosen.sort_by_key(|&index| dice.key(self.animals[index].id.0).bits());
                    chosen.truncate(count.map_or(usize::MAX, |count| count as usize));
                    chosen.into_iter().for_each(|index| self.kill(index, Cause::Removed, journal));
                }
                Measure::Release(count) => {
                    let first = self.animals.len();
                    self.stock(species, count, dice);
                    self.animals[first..].iter().for_each(|animal| journal.record(animal, Happening::Release));
                }
            }
        }
    }
}
