//! The slow changes in a body: eating, wasting, growing, ageing and rotting.

use crate::{
    TICK_SECONDS,
    action::Action,
    flora::Food,
    life::{
        animal::{Animal, Cause, EnergyBudget, Exertion, Meal, Mode, State},
        event::EventLog,
        state::ValleyState,
    },
};
use std::sync::Arc;

/// Each animal has its turn this often, and no two neighbours in id have it together.
pub(crate) const METABOLISM_TICKS: u64 = 10;
const GROWTH_TICKS: u64 = 100;
const AGE_CHECKS_PER_YEAR: f32 = 8.0;
const ROTTING_DAYS: f32 = 1.0;
/// A carcass lighter than this is eaten whole.
const MORSEL_KG: f32 = 10.0;
const SUCKLING_REACH_M: f32 = 40.0;
/// Flapping costs as much as running at so many times a trot.
const FLAPPING_TROTS: f32 = 2.0;
/// The share of insects, seeds and pondweed that is lost under snow.
const WINTER_DEARTH: f32 = 0.3;

impl ValleyState {
    pub(crate) fn is_metabolism_due(&self, animal: &Animal) -> bool {
        (self.tick + u64::from(animal.id.0)).is_multiple_of(METABOLISM_TICKS)
    }

    /// Growth, and what its surroundings cost it, are updated at only some turns of its metabolism.
    pub(crate) fn is_growth_due(&self, animal: &Animal) -> bool {
        (self.tick + u64::from(animal.id.0)).is_multiple_of(GROWTH_TICKS)
    }

    pub(crate) fn metabolise(&mut self, index: usize, log: &mut EventLog) {
        let days = METABOLISM_TICKS as f32 / self.environment.clock.ticks_per_day() as f32;
        if !self.animals[index].is_alive() {
            return self.rot(index, days);
        }
        let milk = self.suckle(index, days);
        let food = self.eat(index, days);
        let environment = &*self.environment;
        let animal = &mut self.animals[index];
        let species = &environment.species[animal.species];
        let seconds = METABOLISM_TICKS as f32 * TICK_SECONDS;
        let walked_m = animal.walked_m - std::mem::replace(&mut animal.energy.walked_m, animal.walked_m);
        let is_asleep = matches!(animal.action, Action::Sleep | Action::Hide);
        let spent = Exertion {
            seconds,
            days,
            action: animal.action,
            speed_mps: match animal.action {
                Action::Fly => species.motion.trot_mps * FLAPPING_TROTS,
                Action::Glide | Action::Stoop => 0.0,
                _ => walked_m as f32 / seconds,
            },
            climbed_m: std::mem::take(&mut animal.energy.climbed_m),
            burden: animal.energy.burden,
            wakefulness: if is_asleep && animal.state() == State::Den { 0.1 } else { 1.0 },
            eaten: milk.unwrap_or(0.0) + food,
            has_drunk: milk.is_some() || animal.action == Action::Drink,
            has_company: animal.group_size() > 1,
        };
        animal.needs.advance(species, &spent);
        if let Some(people) =
            environment.people.as_ref().filter(|_| animal.species == environment.people_species).cloned()
        {
            self.metabolise_person(index, &people, &spent);
        }
        let animal = &self.animals[index];
        // A bird dies where it has come down.
        if animal.needs.health <= 0.0 && !animal.is_in_air() {
            let cause = animal.needs.wasting().unwrap_or(Cause::Hunger);
            self.kill(index, cause, log);
        } else if self.is_growth_due(animal) {
            self.update_energy_budget(index);
            self.nip_shoots(index);
            self.age(index, log);
        }
    }

    /// Works out what its genes, its climbing and its surroundings now cost it.
    fn update_energy_budget(&mut self, index: usize) {
        let animal = &mut self.animals[index];
        let traits = &self.environment.traits[animal.species];
        let site = self.flora.site(animal.position);
        let height_m = self.environment.world.land.ground_m(animal.position);
        let young = if self.tick < animal.family.nurses_until_tick { 0.2 } else { 0.0 };
        animal.energy = EnergyBudget {
            height_m,
            climbed_m: if traits.plan.is_earthbound() { (height_m - animal.energy.height_m).max(0.0) } else { 0.0 },
            burden: animal.genes.running_cost() * (1.0 + traits.strain(site, &animal.genes) + young),
            is_astray: !traits.is_at_home_in(site),
            ..animal.energy
        };
    }

    /// A browser that is up and at ease takes the young shoots within its reach.
    fn nip_shoots(&mut self, index: usize) {
        let animal = &self.animals[index];
        let nipping = self.environment.species[animal.species].diet.nipping;
        if nipping > 0.0 && !animal.action.is_resting() && !animal.state().is_afraid() && !animal.family.is_suckling {
            let years = (GROWTH_TICKS as f64 / self.environment.clock.ticks_per_year()) as f32;
            let reach_m = self.environment.traits[animal.species].browsing_reach_m() * animal.build.scale;
            Arc::make_mut(&mut self.flora.traces).add_browsing(animal.position, nipping * years, reach_m);
        }
    }

    /// Returns the share of a whole meal.
    fn eat(&mut self, index: usize, days: f32) -> f32 {
        let animal = &self.animals[index];
        let Some(meal) = animal.meal else { return 0.0 };
        let species = &self.environment.species[animal.species];
        let position = animal.perch().map_or(animal.position, |perch| perch.foot);
        // Appetite goes by mass to the power of about three quarters.
        let meal_kg = species.needs.meal_kg * animal.build.scale * animal.build.scale;
        let most_kg = meal_kg * days / species.needs.meal_days;
        let worth_kg = match meal {
            Meal::Plants(food) => {
                let position =
                    animal.mind.pasture.filter(|_| food == Food::Leaves).map_or(position, |tree| tree.centre);
                self.flora.take(position, food, most_kg * self.flora.plenty(position, food)) * species.diet.worth(food)
            }
            Meal::Morsels => most_kg * species.diet.morsels * (1.0 - WINTER_DEARTH * self.flora.sky.snow),
            Meal::Carcass(id) => self.animal_index.index_of(id).map_or(0.0, |carcass| {
                let taken_kg = most_kg.min(self.animals[carcass].meat_kg);
                self.animals[carcass].meat_kg -= taken_kg;
                taken_kg
            }),
        };
        worth_kg / meal_kg
    }

    /// Returns the share of a whole meal, if its mother is near. The milk of one with no fat left only quenches.
    fn suckle(&self, index: usize, days: f32) -> Option<f32> {
        let young = &self.animals[index];
        let mother = young.family.is_suckling.then_some(young.family.mother).flatten().and_then(|id| self.animal(id));
        // A mother's visits to her den are taken for granted.
        let is_near = |mother: &Animal| {
            young.is_denned()
                || young.mode() == Some(Mode::Perched)
                || mother.position.distance(young.position) < SUCKLING_REACH_M
        };
        let mother = mother.filter(|mother| mother.is_alive() && is_near(mother))?;
        Some(if mother.needs.fat > 0.0 {
            3.0 * days * self.environment.species[young.species].needs.hunger_per_day
        } else {
            0.0
        })
    }

    fn age(&mut self, index: usize, log: &mut EventLog) {
        let animal = &self.animals[index];
        let is_in_heat = self.can_conceive(animal);
        let has_mother = animal.family.is_suckling
            && animal.family.mother.and_then(|id| self.animal(id)).is_some_and(|mother| mother.is_alive());
        let environment = &*self.environment;
        let animal = &mut self.animals[index];
        let species = &environment.species[animal.species];
        let age_ticks = (self.tick.0 as i64 - animal.family.born_tick) as u64;
        let age_years = (age_ticks as f64 / environment.clock.ticks_per_year()) as f32;
        animal.grow(species, age_years);
        animal.family.is_in_heat = is_in_heat;
        animal.family.is_suckling = has_mother && age_years < species.breeding.weaning_years;

        let is_checked =
            age_ticks % environment.ticks_in_years(1.0 / AGE_CHECKS_PER_YEAR).max(GROWTH_TICKS) < GROWTH_TICKS;
        let rng = environment.rng.purpose("age").key(animal.id.0).key(self.tick);
        let is_checked = is_checked && !animal.is_in_air();
        if self.live_settings.death_by_age && is_checked && rng.chance(1.0 - species.growth.old_years / age_years) {
            self.kill(index, Cause::Age, log);
        }
    }

    fn rot(&mut self, index: usize, days: f32) {
        let carcass = &mut self.animals[index];
        let mass_kg = carcass.mass_kg(&self.environment.species[carcass.species]);
        carcass.meat_kg = (carcass.meat_kg - 0.25 * mass_kg * days / ROTTING_DAYS).max(0.0);
        let dead_ticks = self.tick.ticks_since(carcass.mind.since_tick);
        let is_eaten_whole = carcass.meat_kg == 0.0 && mass_kg < MORSEL_KG && dead_ticks > METABOLISM_TICKS;
        if is_eaten_whole || dead_ticks >= self.environment.ticks_in_days(ROTTING_DAYS) {
            self.gone.push(carcass.id);
        }
    }
}
