//! What animals do to each other. Deeds are settled in order of id, after every body has moved.

use super::{
    AnimalId, Cause, Happening, Outcome, State, Valley,
    event::Journal,
    groups::{self, GroupChange},
    mind::{Chase, Sighting},
    people::Step,
};
use crate::action::Action;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The share of a body's mass that can be eaten.
const EDIBLE_SHARE: f32 = 0.5;
/// The share of its health that prey of just the size a hunter can overpower loses to one bite.
const BITE: f32 = 0.5;
/// The odds of a lunge go by the ratio of top speeds to this power: 4% faster halves them.
const DODGING_POWER: i32 = 16;
const MISS_STAMINA: f32 = 0.45;
/// A neighbour that bolts within this distance passes its alarm on.
const ALARM_M: f32 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Deed {
    Lunge(AnimalId),
    RaiseAlarm(Sighting),
    Woo(AnimalId),
    Mate(AnimalId),
    Challenge(AnimalId),
    DriveOff(AnimalId),
    GiveBirth,
    ChangeGroup(GroupChange),
    Work(Step),
    Strike(AnimalId),
}

/// A deed as its object knows of it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Prompt {
    Alarm(Sighting),
    Wooed(AnimalId),
    Challenged(AnimalId),
    DrivenOff(Vec2),
}

impl Valley {
    pub(super) fn settle(&mut self, index: usize, deed: Deed, journal: &mut Journal) {
        let doer = &self.animals[index];
        let id = doer.id;
        let species = doer.species;
        let position = doer.position;
        if !doer.is_alive() {
            return;
        }
        match deed {
            Deed::Lunge(prey) => self.lunge(index, prey, journal),
            Deed::RaiseAlarm(sighting) => {
                let calm = self.kin_near(species, position, ALARM_M).filter(|other| !other.state().is_afraid());
                for other in calm.map(|other| other.id).collect::<Vec<_>>() {
                    // Each takes a moment of its own, so the alarm runs through a herd as a wave.
                    self.prompt(other, Prompt::Alarm(sighting), 2 + u64::from(other.0 % 4));
                }
            }
            Deed::Woo(female) => self.prompt(female, Prompt::Wooed(id), 1),
            Deed::Challenge(rival) => self.prompt(rival, Prompt::Challenged(id), 1),
            Deed::DriveOff(other) => self.prompt(other, Prompt::DrivenOff(position), 1),
            Deed::Mate(female) => {
                if let Some(female) = self.crowd.index_of(female) {
                    self.mate(index, female, journal);
                }
            }
            Deed::Work(step) => self.work(index, step, journal),
            Deed::Strike(target) => self.strike(index, target, journal),
            Deed::GiveBirth => self.give_birth(index, journal),
            Deed::ChangeGroup(change) => {
                groups::change(&mut self.animals, index, change, &self.stage.species[species], journal);
            }
        }
    }

    pub(super) fn prompt(&mut self, id: AnimalId, prompt: Prompt, within_ticks: u64) {
        if let Some(animal) = self.crowd.index_of(id).map(|index| &mut self.animals[index]).filter(|one| one.is_alive())
        {
            animal.prompt = Some(prompt);
            animal.think_tick = animal.think_tick.min(self.tick + within_ticks);
        }
    }

    /// Running prey dodges, and the faster it is the oftener. A hunter that misses loses ground and wind.
    fn lunge(&mut self, index: usize, prey: AnimalId, journal: &mut Journal) {
        let hunter = &self.animals[index];
        let leader =
            hunter.mind.chase.and_then(|chase| self.animal(chase.leader)).filter(|one| one.mind.other == Some(prey));
        let (Some(leader), Some(victim)) = (leader.map(|leader| leader.id), self.crowd.index_of(prey)) else { return };
        let prey = &self.animals[victim];
        let species = &self.stage.species[hunter.species];
        if !prey.is_alive() || prey.is_out_of_reach() {
            return;
        }
        let practice = 0.3 + 0.7 * species.growth.maturity(hunter.build.age_years);
        let hold = species.diet.grip * practice * (hunter.top_speed_mps() / prey.top_speed_mps()).powi(DODGING_POWER);
        let chance = hold / (hold + 1.0 - species.diet.grip);
        if !self.stage.dice.purpose("lunge").key(hunter.id.0).key(self.tick).chance(chance) {
            let hunter = &mut self.animals[index];
            hunter.speed_mps = hunter.speed_mps * 0.5;
            hunter.needs.stamina = (hunter.needs.stamina - MISS_STAMINA).max(0.0);
            return;
        }
        let strength =
            species.diet.overpowers_kg * hunter.build.scale.powi(3) / prey.mass_kg(&self.stage.species[prey.species]);
        let prey = &mut self.animals[victim];
        prey.needs.health = (prey.needs.health - strength * BITE).max(0.0);
        prey.think_tick = self.tick + 1;
        if prey.needs.health == 0.0 {
            prey.killer = Some(leader);
            self.kill(victim, Cause::Predator, journal);
        }
    }

    pub(super) fn kill(&mut self, index: usize, cause: Cause, journal: &mut Journal) {
        if let Some((chase, prey)) = self.animals[index].mind.own_chase(self.animals[index].id) {
            self.report_hunt(index, chase, prey, journal);
        }
        self.bequeath(index);
        let animal = &mut self.animals[index];
        journal.record(animal, Happening::Death { cause });
        if animal.action == Action::Hide || cause == Cause::Removed {
            self.gone.push(animal.id);
        } else {
            animal.meat_kg = animal.mass_kg(&self.stage.species[animal.species]) * EDIBLE_SHARE;
        }
        animal.mind = super::Mind::entering(State::Die, self.tick);
        animal.action = Action::Fall;
        animal.gaze_rad = 0.0;
        animal.course = Vec2::ZERO;
        animal.think_tick = u64::MAX;
        animal.meal = None;
        animal.family.pregnancy = None;
        animal.family.is_in_heat = false;
        self.needs_filing = true;
        if let Some(group) = animal.group {
            groups::close_ranks(&mut self.animals, group.leader);
        }
    }

    /// A pack's attempt is one hunt, which lasts as long as its leader's part in it.
    pub(super) fn report_hunt(&self, leader: usize, chase: Chase, prey: AnimalId, journal: &mut Journal) {
        let leader = &self.animals[leader];
        let is_kill = self.animal(prey).is_some_and(|prey| prey.killer == Some(leader.id));
        let outcome = if is_kill { Outcome::Kill } else { Outcome::Escape };
        journal.record(
            leader,
            Happening::Hunt { prey, outcome, started_tick: chase.started_tick, rush_tick: chase.rush_tick },
        );
    }
}
