//! One tick: all that are due think, and then all move.

use super::{
    Animal, Brain, Decision, Event, Happening, State, Valley,
    crowd::FILING_TICKS,
    deeds::Deed,
    event::Journal,
    mind::{Jotting, Obedience},
    motion::{self, WayAhead},
    steering::RESPONSE_SECONDS,
    upkeep::Meal,
};
use crate::{action::Action, flora::Food};
use glam::Vec2;
use rayon::prelude::*;

/// Fewer thoughts than this are done sooner than another thread wakes.
const LEAST_BATCH: usize = 96;
/// How many resolves ahead an animal is fetched.
const ADOPTION_LEAD: usize = 8;

/// A decision without what its animal already has. A tick's worth of whole decisions would fill the cache.
struct Resolve {
    index: u32,
    hold_ticks: u32,
    course: Vec2,
    action: Action,
    gaze_rad: f32,
    meal: Option<Meal>,
    way_ahead: WayAhead,
    remainder: Remainder,
}

/// What else a decision changes.
enum Remainder {
    Nothing,
    Jotting(Jotting),
    All(Box<Decision>),
}

impl Resolve {
    #[inline]
    fn new(index: u32, animal: &Animal, decision: Decision) -> Self {
        let course = animal.forward * animal.speed_mps + decision.acceleration_mps2 * RESPONSE_SECONDS;
        let is_routine = decision.deed.is_none()
            && decision.news.is_none()
            && !decision.has_searched
            && animal.prompt.is_none()
            && decision.mind.is_otherwise_like(&animal.mind);
        Self {
            index,
            hold_ticks: decision.hold_ticks,
            course: if course.is_finite() && course.length_squared() > 1e-4 { course } else { Vec2::ZERO },
            action: decision.action,
            gaze_rad: decision.gaze_rad,
            meal: decision.meal,
            way_ahead: decision.way_ahead,
            remainder: match decision.mind.jotting() {
                _ if !is_routine => Remainder::All(Box::new(decision)),
                jotting if jotting != animal.mind.jotting() => Remainder::Jotting(jotting),
                _ => Remainder::Nothing,
            },
        }
    }
}

impl Valley {
    /// The first half of a tick, for one animal: sense and think. None while it keeps to its last decision.
    pub fn decide(&self, animal: &Animal) -> Option<Decision> {
        (animal.think_tick <= self.tick).then(|| self.think(animal))
    }

    fn think(&self, animal: &Animal) -> Decision {
        let senses = self.senses(animal);
        let brain: &dyn Brain = if animal.order().is_some() { &Obedience } else { &*self.brains[animal.species] };
        let mut decision = brain.think(senses.species, &animal.mind, &senses);
        decision.id = animal.id;
        decision.meal = decision.meal.or((decision.action == Action::Graze).then_some(Meal::Plants(Food::Grass)));
        if animal.speed_mps > 0.0 || decision.acceleration_mps2 != Vec2::ZERO {
            decision.way_ahead = motion::look_ahead(animal, &decision, &self.stage);
        }
        decision
    }

    /// A whole tick, with the animals thinking in parallel.
    pub fn step(&mut self) -> Vec<Event> {
        if let Some(events) = self.step_as_recorded() {
            return events;
        }
        let due = self.animals.maybe_thinking(self.tick);
        let batches = if due.len() < 2 * LEAST_BATCH || rayon::current_num_threads() == 1 {
            vec![self.resolve(&due)]
        } else {
            due.par_chunks(LEAST_BATCH).map(|batch| self.resolve(batch)).collect()
        };
        self.act(batches)
    }

    fn resolve(&self, indices: &[u32]) -> Vec<Resolve> {
        let mut resolves = Vec::with_capacity(indices.len());
        for (number, &index) in indices.iter().enumerate() {
            self.warm_for_thought(indices, number);
            let animal = &self.animals[index as usize];
            if animal.think_tick <= self.tick {
                resolves.push(Resolve::new(index, animal, self.think(animal)));
            }
        }
        resolves
    }

    /// The second half of a tick: move, then settle conflicts in order of id. `decisions` may be in any order.
    pub fn carry_out(&mut self, mut decisions: Vec<Decision>) -> Vec<Event> {
        if !decisions.is_sorted_by_key(|decision| decision.id) {
            decisions.sort_by_key(|decision| decision.id);
        }
        let resolve = |decision: Decision| {
            let index = self.crowd.index_of(decision.id).filter(|&index| self.animals[index].is_alive())?;
            Some(Resolve::new(index as u32, &self.animals[index], decision))
        };
        self.act(vec![decisions.into_iter().filter_map(resolve).collect()])
    }

    fn act(&mut self, batches: Vec<Vec<Resolve>>) -> Vec<Event> {
        let mut journal = Journal { tick: self.tick, events: Vec::new() };
        let mut deeds = Vec::new();
        for mut batch in batches {
            for number in 0..batch.len() {
                if let Some(coming) = batch.get(number + ADOPTION_LEAD) {
                    self.warm_for_adoption(coming.index);
                }
                let resolve = &mut batch[number];
                deeds.extend(self.adopt_resolve(resolve, &mut journal).map(|deed| (resolve.index as usize, deed)));
            }
        }
        let is_filing = self.tick.is_multiple_of(FILING_TICKS);
        self.move_bodies(is_filing, &mut journal);
        deeds.into_iter().for_each(|(index, deed)| self.settle(index, deed, &mut journal));
        self.intervene(&mut journal);
        if self.has_visitors {
            self.charge_visitors();
        }
        self.tick += 1;
        self.flora.advance(self.stage.world.seed, &self.stage.clock, self.tick);
        if !self.gone.is_empty() {
            let mut gone = std::mem::take(&mut self.gone);
            gone.sort_unstable();
            self.animals.retain(|animal| gone.binary_search(&animal.id).is_err());
            self.needs_filing = true;
        }
        if self.needs_filing {
            self.file();
        } else if is_filing {
            self.crowd.sort_by_place();
        }
        journal.events.extend(self.obey_script());
        journal.events
    }

    fn move_bodies(&mut self, is_filing: bool, journal: &mut Journal) {
        let busy = self.animals.take_busy(self.tick);
        for (number, index) in busy.iter().map(|&index| index as usize).enumerate() {
            self.warm_for_motion(&busy, number);
            let animal = &mut self.animals[index];
            let is_upright = animal.species == self.stage.human;
            if is_upright {
                motion::step_upright(animal, &self.stage);
            } else if animal.speed_mps > 0.0 || animal.course != Vec2::ZERO {
                motion::step(animal, &self.stage);
            }
            if is_filing {
                animal.filed_at = animal.position;
                self.crowd.set_place(index, animal.position);
            }
            if self.has_upkeep(&self.animals[index]) {
                self.keep_up(index, journal);
            }
            self.animals.note(index, self.tick, is_upright);
        }
    }

    pub(super) fn file(&mut self) {
        self.crowd.refill(&self.animals, &self.stage.kinds);
        self.needs_filing = false;
    }

    /// Returns the deed that is left to settle.
    fn adopt_resolve(&mut self, resolve: &mut Resolve, journal: &mut Journal) -> Option<Deed> {
        let animal = &mut self.animals[resolve.index as usize];
        animal.course = resolve.course;
        animal.action = resolve.action;
        animal.gaze_rad = resolve.gaze_rad;
        animal.meal = resolve.meal;
        animal.way_ahead = resolve.way_ahead;
        animal.think_tick = self.tick + u64::from(resolve.hold_ticks);
        match std::mem::replace(&mut resolve.remainder, Remainder::Nothing) {
            Remainder::Nothing => {}
            Remainder::Jotting(jotting) => animal.mind.jot(jotting),
            Remainder::All(decision) => return self.change_mind(resolve.index as usize, *decision, journal),
        }
        None
    }

    fn change_mind(&mut self, index: usize, decision: Decision, journal: &mut Journal) -> Option<Deed> {
        let animal = &self.animals[index];
        let is_new_state = decision.mind.state != animal.state();
        if let Some((chase, prey)) = animal.mind.own_chase(animal.id).filter(|_| is_new_state) {
            self.report_hunt(index, chase, prey, journal);
        }
        let animal = &mut self.animals[index];
        animal.mind = decision.mind;
        animal.prompt = None;
        self.path_searches += u64::from(decision.has_searched);
        for what in entering(animal).filter(|_| is_new_state).into_iter().chain(decision.news) {
            journal.record(animal, what);
        }
        decision.deed
    }
}

/// What it means that an animal has just entered its state.
fn entering(animal: &Animal) -> Option<Happening> {
    match animal.state() {
        State::Consuming => Some(Happening::Eat),
        State::Drinking => Some(Happening::Drink),
        State::Flee => Some(Happening::Flee),
        State::Wander | State::LookForFood | State::LookForWater if animal.leader().is_none() => {
            Some(Happening::Travel)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        World,
        catalog::{Catalog, Settings},
    };

    /// With days so short that animals are born, die and rot in a few thousand ticks.
    fn hurried() -> Valley {
        let catalog = Catalog::load(&built_in::data()).unwrap();
        let mut settings = Settings::default();
        settings.valley_size_m = 768.0;
        settings.animal_density = 4.0;
        settings.day_seconds = 60.0;
        Valley::new(World::generate(4, &settings, &catalog), &catalog, &settings).unwrap()
    }

    /// Has every animal looked at, and every decision adopted whole.
    fn step_with_no_short_cuts(valley: &mut Valley) -> Vec<Event> {
        valley.animals = valley.animals.to_vec().into();
        valley.file();
        let resolve = |(index, animal)| {
            let decision = valley.decide(animal)?;
            let remainder = Remainder::All(Box::new(decision.clone()));
            Some(Resolve { remainder, ..Resolve::new(index, animal, decision) })
        };
        valley.act(vec![(0..).zip(valley.animals()).filter_map(resolve).collect()])
    }

    #[test]
    fn the_short_cuts_of_a_tick_change_no_result() {
        let mut quick = hurried();
        let mut thorough = quick.clone();
        let first_id = quick.last_id;
        for tick in 0..6000 {
            assert_eq!(quick.step(), step_with_no_short_cuts(&mut thorough), "at tick {tick}");
            // A place that is filed late is soon put right, and would leave no trace at the end.
            let mut pairs = quick.animals().iter().zip(thorough.animals());
            assert!(pairs.all(|(one, other)| one.filed_at == other.filed_at), "at tick {tick}");
        }
        assert_eq!(quick.checksum(), thorough.checksum());
        assert!(quick.last_id > first_id && quick.animals.len() < quick.last_id as usize, "none came or went");
    }
}
