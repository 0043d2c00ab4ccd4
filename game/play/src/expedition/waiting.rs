//! Lets time run while the operator keeps still.

use super::{Expedition, commission::Lead, forecast::travel_ticks, lookahead::is_daylight};
use crate::statistics::population::PopulationHistory;
use base::{Progress, Result};
use film::narration::{Nouns, capitalised, with_article};
use wild::{
    TICKS_PER_SECOND, Tick,
    action::Action,
    life::{Animal, AnimalId, Valley},
};

/// A wait ends this long before the operator must set off, or begin to film.
const WARNING_TICKS: u64 = 7 * TICKS_PER_SECOND;
/// With no scene to wait for, it lasts this share of a day.
const IDLE_DAYS: f64 = 0.125;
/// In a hide it also ends when an animal comes within this many times its own height.
const VISIT_IN_HEIGHTS: f32 = 25.0;
const FURTHEST_VISIT_M: f32 = 40.0;

impl Expedition {
    /// Returns why the wait has ended.
    pub(crate) fn wait(
        &mut self,
        valley: &mut Valley,
        population: &mut PopulationHistory,
        progress: &mut dyn Progress,
    ) -> Result<String> {
        let first_tick = valley.tick();
        self.operator.stop();
        self.begin_forecast(first_tick);
        self.take_forecast(self.forecast(valley.clone(), progress)?);
        let set_off_tick = |lead: &Lead| {
            let way_ticks = travel_ticks(lead.viewpoint.distance(self.operator.spot())) * 5 / 4;
            lead.ticks.start.back(way_ticks + 3 * WARNING_TICKS)
        };
        let (last_tick, words) = match self.lead() {
            Some(lead) if self.is_at_viewpoint() => (lead.ticks.start.back(WARNING_TICKS), "It is about to happen."),
            // One who waits on in the hide has let that chance go.
            Some(lead) if set_off_tick(lead) > first_tick + WARNING_TICKS || !self.is_in_hide() => {
                (set_off_tick(lead), "It is time to go to the viewpoint.")
            }
            _ => (first_tick + (valley.clock().ticks_per_day() as f64 * IDLE_DAYS) as u64, "Three hours have gone by."),
        };
        let last_tick = last_tick.min(self.ticks.end);
        let known: Vec<AnimalId> =
            valley.animals_near(self.operator.spot(), 1.5 * FURTHEST_VISIT_M).map(|it| it.id).collect();
        for tick in Tick::each_of(first_tick..last_tick) {
            progress.advance("Waiting", tick - first_tick, last_tick - first_tick)?;
            let intruder = self.intruder(valley);
            valley.set_intruder(Some(intruder));
            let events = valley.step();
            population.count(valley, &events);
            self.note(valley, &events);
            if let Some(visitor) = self.visitor(valley, &known) {
                let name = with_article(&Nouns(&valley.species()[visitor.species]).common());
                return Ok(capitalised(&format!("{name} has come close to the hide.")));
            }
        }
        Ok(words.into())
    }

    fn visitor<'a>(&self, valley: &'a Valley, known: &[AnimalId]) -> Option<&'a Animal> {
        let tick = valley.tick();
        if !(self.is_in_hide() && tick.is_multiple_of(TICKS_PER_SECOND) && is_daylight(valley, tick)) {
            return None;
        }
        let eye = self.operator.pose.position;
        valley.animals_near(self.operator.spot(), FURTHEST_VISIT_M).find(|animal| {
            let size = valley.species()[animal.species].size().scaled(animal.build.scale);
            let back = animal.placement(&valley.terrain().land).above(size.hip_m);
            animal.is_alive()
                && animal.action != Action::Hide
                && !known.contains(&animal.id)
                && back.distance(eye) < size.height_m * VISIT_IN_HEIGHTS
                && film::can_see(valley.scenery(), eye, back)
        })
    }
}
