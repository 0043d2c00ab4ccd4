//! All that changes a valley in a tick, once its animals have decided what to do.

mod breeding;
mod contacts;
mod groups;
mod interactions;
mod interventions;
mod metabolism;
mod people_bodies;
mod people_founding;
mod people_work;
mod player_costs;
mod prefetch;
mod spawning;

pub(crate) use people_founding::people_count;
pub(crate) use spawning::{NewAnimal, check_head_count};

use crate::action::Action;
use crate::life::{
    animal::{Animal, State},
    decision::{Decision, Interaction},
    event::{Event, EventKind, EventLog},
    locomotion,
    state::{Environment, REINDEX_TICKS, ValleyState},
    steering::RESPONSE_SECONDS,
};
use glam::Vec2;

/// How many decisions ahead an animal is prefetched.
const PREFETCH_LEAD: usize = 8;

/// Decisions in order of id, each with the index of its animal.
pub(crate) type DecisionBatch = Vec<(u32, Decision)>;

impl ValleyState {
    /// The second half of a tick: every body moves, and then interactions are resolved in order of id.
    pub(crate) fn advance(&mut self, batches: Vec<DecisionBatch>) -> Vec<Event> {
        let mut log = EventLog { tick: self.tick, events: Vec::new() };
        let mut interactions = Vec::new();
        for batch in batches {
            let mut rest = batch.into_iter();
            while let Some((index, decision)) = rest.next() {
                if let Some(&(coming, _)) = rest.as_slice().get(PREFETCH_LEAD) {
                    self.prefetch_for_decision(coming);
                }
                let index = index as usize;
                interactions
                    .extend(self.apply_decision(index, decision, &mut log).map(|interaction| (index, interaction)));
            }
        }
        let is_reindexing = self.tick.is_multiple_of(REINDEX_TICKS);
        self.move_bodies(is_reindexing, &mut log);
        interactions.into_iter().for_each(|(index, interaction)| self.interact(index, interaction, &mut log));
        self.part_bodies();
        self.intervene(&mut log);
        if self.has_players {
            self.charge_players();
        }
        self.tick += 1;
        let Environment { world, clock, settings, .. } = &*self.environment;
        self.flora.advance(world.seed, clock, self.tick, settings);
        self.flora.renew_woods(world.seed, clock, self.tick, settings, &self.works);
        self.remove_gone();
        if self.needs_reindex {
            self.reindex();
        } else if is_reindexing {
            self.animal_index.sort_by_place();
        }
        log.events
    }

    /// Returns the interaction that is left to resolve.
    #[inline]
    fn apply_decision(&mut self, index: usize, decision: Decision, log: &mut EventLog) -> Option<Interaction> {
        let animal = &self.animals[index];
        let is_new_state = decision.mind.state != animal.state();
        if let Some((chase, prey)) = animal.mind.own_chase(animal.id).filter(|_| is_new_state) {
            self.report_hunt(index, chase, prey, log);
        }
        let animal = &mut self.animals[index];
        if let Some(shuffle) = decision.shuffle {
            animal.position += shuffle.step_m;
            animal.forward = shuffle.forward;
        }
        // It has turned round inside, and comes out head first.
        if animal.action == Action::Hide && decision.action != Action::Hide {
            animal.forward = -animal.forward;
        }
        let course = animal.forward * animal.speed_mps + decision.acceleration_mps2 * RESPONSE_SECONDS;
        animal.course = if course.is_finite() && course.length_squared() > 1e-4 { course } else { Vec2::ZERO };
        animal.action = decision.action;
        animal.gaze_rad = decision.gaze_rad;
        animal.meal = decision.meal;
        animal.look_ahead = decision.look_ahead;
        animal.think_tick = self.tick + u64::from(decision.hold_ticks);
        animal.mind = decision.mind;
        animal.stimulus = None;
        self.path_searches += u64::from(decision.has_searched);
        for what in entering(animal).filter(|_| is_new_state).into_iter().chain(decision.event) {
            log.record(animal, what);
        }
        decision.interaction
    }

    fn move_bodies(&mut self, is_reindexing: bool, log: &mut EventLog) {
        for index in 0..self.animals.len() {
            self.prefetch_for_motion(index);
            let animal = &mut self.animals[index];
            locomotion::of(&self.environment.traits[animal.species]).advance(animal, &self.environment);
            if !animal.is_alive() {
                // It drops, unless its carrier takes it up again in this tick.
                animal.mind.muzzle_m = None;
            }
            if is_reindexing {
                animal.indexed_at = animal.position;
                self.animal_index.set_place(index, animal.position);
            }
            if self.is_metabolism_due(&self.animals[index]) {
                self.metabolise(index, log);
            }
        }
    }

    fn remove_gone(&mut self) {
        if !self.gone.is_empty() {
            let mut gone = std::mem::take(&mut self.gone);
            gone.sort_unstable();
            self.animals.retain(|animal| gone.binary_search(&animal.id).is_err());
            self.needs_reindex = true;
        }
    }
}

/// What it means that an animal has just entered its state.
fn entering(animal: &Animal) -> Option<EventKind> {
    match animal.state() {
        State::Consuming => Some(EventKind::Eat),
        State::Drinking => Some(EventKind::Drink),
        State::Flee => Some(EventKind::Flee),
        State::Wander | State::LookForFood | State::LookForWater if animal.leader().is_none() => {
            Some(EventKind::Travel)
        }
        _ => None,
    }
}
