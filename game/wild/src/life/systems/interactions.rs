//! What animals do to each other. It is resolved in order of id, after every body has moved.

use super::groups;
use crate::{
    Tick,
    action::Action,
    animal_id::AnimalId,
    catalog::Skill,
    life::{
        animal::{Animal, Cause, Chase, EDIBLE_SHARE, Mind, State, Stimulus},
        decision::Interaction,
        event::{EventKind, EventLog, Outcome},
        state::ValleyState,
    },
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

/// The share of its health that prey of just the size a hunter can overpower loses to one bite.
const BITE: f32 = 0.5;
/// The odds of a lunge go by the ratio of top speeds to this power: 4% faster halves them.
const DODGING_POWER: i32 = 16;
/// The share of its health that an animal loses to a blow from one of its own weight.
const BLOW: f32 = 0.12;
const MISS_STAMINA: f32 = 0.45;
/// A neighbour that bolts within this distance passes its alarm on.
const ALARM_M: f32 = 25.0;

impl ValleyState {
    pub(crate) fn interact(&mut self, index: usize, interaction: Interaction, log: &mut EventLog) {
        let actor = &self.animals[index];
        let id = actor.id;
        let species = actor.species;
        let position = actor.position;
        if !actor.is_alive() {
            return;
        }
        match interaction {
            Interaction::Lunge(prey) => self.lunge(index, prey, log),
            Interaction::Carry(carcass) => self.carry(index, carcass),
            Interaction::Swallow(carcass) => self.swallow(index, carcass),
            Interaction::RaiseAlarm(sighting) => {
                let calm = self.kin_near(species, position, ALARM_M).filter(|other| !other.state().is_afraid());
                for other in calm.map(|other| other.id).collect::<Vec<_>>() {
                    // Each takes a moment of its own, so the alarm runs through a herd as a wave.
                    self.notify(other, Stimulus::Alarm(sighting), 2 + u64::from(other.0 % 4));
                }
            }
            Interaction::Woo(female) => self.notify(female, Stimulus::Wooed(id), 1),
            Interaction::Challenge(rival) => self.notify(rival, Stimulus::Challenged(id), 1),
            Interaction::DriveOff(other) => self.notify(other, Stimulus::DrivenOff(position), 1),
            Interaction::Mate(female) => {
                if let Some(female) = self.animal_index.index_of(female) {
                    self.mate(index, female, log);
                }
            }
            Interaction::Work(step) => self.work(index, step, log),
            Interaction::Strike(target) => self.strike(index, target, log),
            Interaction::GiveBirth => self.give_birth(index, log),
            Interaction::ChangeGroup(change) => {
                groups::change(&mut self.animals, index, change, &self.environment.species[species], log);
            }
        }
    }

    pub(crate) fn notify(&mut self, id: AnimalId, stimulus: Stimulus, within_ticks: u64) {
        if let Some(animal) =
            self.animal_index.index_of(id).map(|index| &mut self.animals[index]).filter(|one| one.is_alive())
        {
            animal.stimulus = Some(stimulus);
            animal.think_tick = animal.think_tick.min(self.tick + within_ticks);
        }
    }

    /// Running prey dodges, and the faster it is the oftener. A hunter that misses loses ground and wind.
    fn lunge(&mut self, index: usize, prey: AnimalId, log: &mut EventLog) {
        let hunter = &self.animals[index];
        let leader =
            hunter.mind.chase.and_then(|chase| self.animal(chase.leader)).filter(|one| one.mind.other == Some(prey));
        let (Some(leader), Some(victim)) = (leader.map(|leader| leader.id), self.animal_index.index_of(prey)) else {
            return;
        };
        let prey = &self.animals[victim];
        let species = &self.environment.species[hunter.species];
        if !prey.is_alive() || prey.is_out_of_reach() {
            return;
        }
        let practice = 0.3 + 0.7 * species.growth.maturity(hunter.build.age_years);
        // A blow from the air, or into the water, is no race.
        let is_race = [hunter, prey].iter().all(|it| self.environment.traits[it.species].plan.is_earthbound());
        // A courser has already run its prey down, so only wounds tell. Otherwise deer would evolve beyond the few wolves.
        let pace = |it: &Animal| it.top_speed_mps() / if species.has(Skill::Course) { it.sprint_mps } else { 1.0 };
        let lead = if is_race { (pace(hunter) / pace(prey)).powi(DODGING_POWER) } else { 1.0 };
        let hold = species.diet.grip * practice * lead;
        let chance = hold / (hold + 1.0 - species.diet.grip);
        if !self.environment.rng.purpose("lunge").key(hunter.id.0).key(self.tick).chance(chance) {
            let hunter = &mut self.animals[index];
            hunter.speed_mps *= 0.5;
            hunter.mind.grip_tick = None;
            hunter.needs.stamina = (hunter.needs.stamina - MISS_STAMINA).max(0.0);
            return;
        }
        let strength = species.diet.overpowers_kg * hunter.build.scale.powi(3)
            / prey.mass_kg(&self.environment.species[prey.species]);
        self.animals[index].mind.grip_tick = Some(self.tick);
        let prey = &mut self.animals[victim];
        prey.needs.health = (prey.needs.health - strength * BITE).max(0.0);
        prey.think_tick = self.tick + 1;
        if prey.needs.health == 0.0 {
            prey.killer = Some(leader);
            self.kill(victim, Cause::Predator, log);
        }
    }

    /// A carcass hangs across the carrier's jaws.
    fn carry(&mut self, index: usize, carcass: AnimalId) {
        let carrier = &self.animals[index];
        let Some((jaws, carcass)) = carrier.mind.muzzle_m.zip(self.animal_index.index_of(carcass)) else { return };
        let position = carrier.position + carrier.forward * jaws.xz().length();
        let is_open = self.environment.walkability(carrier.species).is_walkable(position);
        let position = if is_open { position } else { carrier.position };
        let across = carrier.forward.perp();
        let carcass = &mut self.animals[carcass];
        let half_width_m = self.environment.traits[carcass.species].outline.half_width_m * carcass.build.scale;
        carcass.position = position;
        carcass.forward = carcass.forward.rotate_towards(across, 0.3).normalize();
        carcass.speed_mps = 0.0;
        carcass.mind.muzzle_m = Some(Vec3::Y * (jaws.y - half_width_m * 1.5).max(0.0));
    }

    /// Bones and all.
    fn swallow(&mut self, index: usize, id: AnimalId) {
        let Some(carcass) = self.animal_index.index_of(id) else { return };
        let whole_kg = std::mem::take(&mut self.animals[carcass].meat_kg) / EDIBLE_SHARE;
        let eater = &mut self.animals[index];
        eater.needs.hunger =
            (eater.needs.hunger - whole_kg / self.environment.species[eater.species].needs.meal_kg).max(0.0);
        self.gone.push(id);
    }

    /// A blow goes by weight, and a hunter's by the weight that it can overpower.
    fn strike(&mut self, index: usize, target: AnimalId, log: &mut EventLog) {
        let Some(victim) = self.animal_index.index_of(target) else { return };
        let me = &self.animals[index];
        let other = &self.animals[victim];
        let species = &self.environment.species;
        if !other.is_alive() || other.is_out_of_reach() {
            return;
        }
        let force_kg = me.mass_kg(&species[me.species]).max(2.0 * species[me.species].diet.overpowers_kg);
        let harm = BLOW * force_kg / other.mass_kg(&species[other.species]);
        let id = me.id;
        let from = me.position;
        log.record(me, EventKind::Attack { target });
        self.notify(target, Stimulus::DrivenOff(from), 1);
        let other = &mut self.animals[victim];
        other.needs.health = (other.needs.health - harm).max(0.0);
        if other.needs.health == 0.0 {
            other.killer = Some(id);
            self.kill(victim, Cause::Predator, log);
        }
    }

    pub(crate) fn kill(&mut self, index: usize, cause: Cause, log: &mut EventLog) {
        if let Some((chase, prey)) = self.animals[index].mind.own_chase(self.animals[index].id) {
            self.report_hunt(index, chase, prey, log);
        }
        self.drop_belongings(index);
        let animal = &mut self.animals[index];
        log.record(animal, EventKind::Death { cause });
        if cause == Cause::Predator && self.environment.species[animal.species].senses.shuns_kills > 0.0 {
            Arc::make_mut(&mut self.flora.traces).add_kill(animal.position);
        }
        if animal.action == Action::Hide || cause == Cause::Removed {
            self.gone.push(animal.id);
        } else {
            animal.meat_kg = animal.mass_kg(&self.environment.species[animal.species]) * EDIBLE_SHARE;
        }
        if let Some(perch) = animal.perch() {
            animal.position = perch.foot - perch.inward * 0.5;
        }
        animal.mind = Mind::entering(State::Die, self.tick);
        animal.action = Action::Fall;
        animal.gaze_rad = 0.0;
        animal.course = Vec2::ZERO;
        animal.think_tick = Tick::NEVER;
        animal.meal = None;
        animal.family.pregnancy = None;
        animal.family.is_in_heat = false;
        self.needs_reindex = true;
        if let Some(group) = animal.group {
            let species = &self.environment.species[animal.species];
            groups::renumber_members(&mut self.animals, group.leader, species);
        }
    }

    /// A pack's attempt is one hunt, which lasts as long as its leader's part in it.
    pub(crate) fn report_hunt(&self, leader: usize, chase: Chase, prey: AnimalId, log: &mut EventLog) {
        let leader = &self.animals[leader];
        let is_kill = self.animal(prey).is_some_and(|prey| prey.killer == Some(leader.id));
        let outcome = if is_kill { Outcome::Kill } else { Outcome::Escape };
        log.record(
            leader,
            EventKind::Hunt { prey, outcome, started_tick: chase.started_tick, rush_tick: chase.rush_tick },
        );
    }
}
