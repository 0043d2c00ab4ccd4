//! Putting animals into a valley: at the start, by an intervention, or at birth.

use crate::{
    SpawnArea, Tick, World,
    action::Action,
    animal_id::AnimalId,
    catalog::{Biome, BodyPlan, Build, Catalog, InterventionKind, Settings, Species},
    life::{
        animal::{Animal, EnergyBudget, Family, FreeMotion, Genes, Home, Mind, Mode, Needs, Pregnancy, State},
        locomotion::LEAST_FISH_DEPTH_M,
        state::ValleyState,
    },
};
use base::{Error, Result, random::KeyedRng};
use glam::Vec2;
use std::f32::consts::TAU;

const MOST_ANIMALS: f32 = 50_000.0;
/// Of a generated land, which cliffs and water take the rest of.
const LEAST_HABITABLE_SHARE: f32 = 0.6;

pub(crate) struct NewAnimal {
    pub species: usize,
    pub male: bool,
    pub born_tick: i64,
    pub genes: Genes,
    pub position: Vec2,
}

/// Refuses settings that are sure to give too many animals on a land of `size_m` that is yet to be generated.
pub(crate) fn check_head_count(catalog: &Catalog, settings: &Settings, size_m: f32) -> Result<()> {
    let habitable_km2 = LEAST_HABITABLE_SHARE * (size_m / 1000.0).powi(2);
    let total_if_all = |biome: &Biome| {
        let total_of = |species: &Species| {
            let heads = species.density_in(biome) * habitable_km2;
            head_count(settings, &species.name, heads) + released(settings, &species.name)
        };
        catalog.species.iter().map(total_of).sum::<f32>()
    };
    match catalog.biomes.iter().filter(|biome| !biome.painted_only).map(total_if_all).reduce(f32::min) {
        Some(least) if least > MOST_ANIMALS => Err(Error::Failed(format!(
            "the settings ask for at least {least:.0} animals, and the limit is {MOST_ANIMALS}"
        ))),
        _ => Ok(()),
    }
}

impl ValleyState {
    /// Places the animals of every spawn area but those of `people`, who have camps instead.
    pub(crate) fn populate(&mut self, catalog: &Catalog, people: Option<&Species>) -> Result<()> {
        let environment = self.environment.clone();
        let settings = &environment.settings;
        let areas = &environment.world.spawn_areas;
        let mut heads = vec![None; environment.species.len()];
        for area in areas.iter().filter(|area| !people.is_some_and(|people| is_for(area, people))) {
            let fault = |cause: String| {
                Error::Failed(format!("the spawn area at x {:.0}, z {:.0}: {cause}", area.centre.x, area.centre.y))
            };
            let species = catalog.species_index(&area.species).map_err(fault)?;
            let is_fish = environment.traits[species].plan == BodyPlan::Fish;
            let lack = if is_fish { "it has no water deep enough for fish" } else { "it has no walkable ground" };
            self.spot_in(area, species, KeyedRng::new(0)).ok_or_else(|| fault(lack.into()))?;
            *heads[species].get_or_insert(0.0) += area.count as f32;
        }
        let mut counts = Vec::new();
        let mut total = 0.0;
        for (species, heads) in environment.species.iter().zip(heads) {
            let count = head_count(settings, &species.name, heads.unwrap_or(0.0)).round();
            let released = released(settings, &species.name);
            if heads.is_none() && count + released > 0.0 {
                let name = &species.name;
                return Err(Error::Failed(format!(
                    "the settings ask for {name}, and this valley has no spawn area for it"
                )));
            }
            total += count + released;
            counts.push(count as u32);
        }
        if total > MOST_ANIMALS {
            return Err(Error::Failed(format!(
                "the spawn areas hold {total:.0} animals, and the limit is {MOST_ANIMALS}"
            )));
        }
        for (species, count) in counts.into_iter().enumerate() {
            self.stock(species, count, environment.rng.purpose("spawn").purpose(&environment.species[species].name));
        }
        self.reindex();
        self.resume_pregnancies();
        Ok(())
    }

    /// Shares `count` animals among the spawn areas of their species, by the areas' own counts.
    pub(crate) fn stock(&mut self, species: usize, count: u32, rng: KeyedRng) {
        let environment = self.environment.clone();
        let areas: Vec<&SpawnArea> = areas_of(&environment.world, &environment.species[species]).collect();
        let weight = |area: &SpawnArea| f64::from(area.count) + 1e-6;
        let whole = areas.iter().map(|area| weight(area)).sum::<f64>();
        let mut so_far = 0.0;
        let mut placed = 0;
        for (number, area) in areas.into_iter().enumerate() {
            so_far += weight(area);
            let first = self.animals.len();
            let shared = rng.index(number);
            while placed < (f64::from(count) * so_far / whole).round() as u32 {
                let member = self.animals.len() - first;
                // The sexes alternate at first, so that neither a pack nor a rare species starts with only one.
                let elder = (member < 2).then_some(placed % 2 == 1);
                let mut animal = self.founder(area, species, elder, shared.index(member));
                // Animals that have been together want much the same.
                let need =
                    |purpose| shared.purpose(purpose).between(0.0, 0.55) + shared.index(member).between(0.0, 0.1);
                animal.needs =
                    Needs { hunger: need("hunger"), thirst: need("thirst"), loneliness: 0.8, ..animal.needs };
                self.adopt(&mut animal, first);
                self.animals.push(animal);
                placed += 1;
            }
        }
    }

    /// `elder` is whether it is male, for one that must be grown.
    pub(crate) fn founder(&mut self, area: &SpawnArea, species: usize, elder: Option<bool>, rng: KeyedRng) -> Animal {
        let environment = &self.environment;
        let age = rng.purpose("age").unit();
        let file = &environment.species[species];
        let age_years = match elder {
            Some(_) => {
                file.breeding.first_years + (file.growth.old_years * 0.75 - file.breeding.first_years).max(0.0) * age
            }
            None => file.growth.old_years * age * age,
        };
        let position = self.spot_in(area, species, rng).unwrap_or(area.centre);
        let home = file.home.as_ref().and(self.spot_in(area, species, KeyedRng::new(0)));
        let origin = NewAnimal {
            species,
            male: elder.unwrap_or(rng.purpose("sex").chance(0.35)),
            born_tick: self.tick.0 as i64 - environment.ticks_in_years(age_years) as i64,
            genes: Genes::founding(environment.traits[species].climate, rng.purpose("genes")),
            position,
        };
        let mut animal = self.new_animal(origin);
        animal.mind.home =
            home.map(|centre| Home { centre, is_dug: self.environment.traits[species].plan.is_earthbound() });
        animal
    }

    /// Gives an animal that is too young to fend for itself a mother, among the animals from `first` on.
    fn adopt(&mut self, young: &mut Animal, first: usize) {
        let breeding = &self.environment.species[young.species].breeding;
        let left_years = breeding.weaning_years - young.build.age_years;
        let is_mother = |one: &Animal| !one.build.male && one.build.age_years >= breeding.first_years;
        let mothers = (first..self.animals.len()).filter(|&index| is_mother(&self.animals[index]));
        let least_busy = mothers.min_by_key(|&index| self.animals[index].family.nurses_until_tick);
        if let Some(index) = least_busy.filter(|_| left_years > 0.0) {
            let mother = &mut self.animals[index];
            mother.family.nurses_until_tick = self.tick + self.environment.ticks_in_years(left_years);
            young.family.mother = Some(mother.id);
            young.family.is_suckling = true;
        }
    }

    /// A valley does not start from nothing: females that would have mated last season are in young.
    fn resume_pregnancies(&mut self) {
        for index in 0..self.animals.len() {
            let environment = &self.environment;
            let animal = &self.animals[index];
            let breeding = &environment.species[animal.species].breeding;
            let rng = environment.rng.purpose("carrying").key(animal.id.0);
            let mut since = (0..3).map(|attempt| rng.index(attempt).unit().sqrt() * breeding.gestation_years);
            let since_years = since.find(|years| breeding.is_in_season((self.flora.sky.year - years).rem_euclid(1.0)));
            let is_free = !animal.build.male
                && !animal.family.is_breeding(Tick::START)
                && animal.build.age_years > breeding.first_years;
            if let Some(years) =
                since_years.filter(|_| is_free && !self.is_territory_taken(animal) && !self.is_too_crowded(animal, 1.0))
            {
                let father_genes = Genes::founding(environment.traits[animal.species].climate, rng);
                let due_tick = Tick::START + environment.ticks_in_years(breeding.gestation_years - years);
                let family = &mut self.animals[index].family;
                family.next_heat_tick = Tick::START + environment.ticks_in_years(breeding.interval_years - years);
                family.pregnancy = Some(Box::new(Pregnancy { due_tick, father: None, father_genes }));
            }
        }
    }

    fn spot_in(&self, area: &SpawnArea, species: usize, rng: KeyedRng) -> Option<Vec2> {
        let environment = &self.environment;
        area.spots(rng).find(|&spot| match environment.traits[species].plan {
            BodyPlan::Fish => environment.world.land.water_depth_m(spot) > LEAST_FISH_DEPTH_M,
            _ => environment.walkability(species).is_walkable(spot),
        })
    }

    /// Takes the next id. The caller adds the animal to the valley.
    pub(crate) fn new_animal(&mut self, origin: NewAnimal) -> Animal {
        let NewAnimal { species, male, born_tick, genes, position } = origin;
        self.last_id += 1;
        self.needs_reindex = true;
        let environment = &self.environment;
        let mut animal = Animal {
            id: AnimalId(self.last_id),
            speed_mps: 0.0,
            position,
            forward: Vec2::from_angle(environment.rng.purpose("heading").key(self.last_id).unit() * TAU),
            think_tick: self.tick,
            course: Vec2::ZERO,
            walked_m: 0.0,
            species,
            indexed_at: position,
            look_ahead: Default::default(),
            sprint_mps: 0.0,
            action: Action::Stand,
            gaze_rad: 0.0,
            needs: Needs { health: 1.0, hunger: 0.2, thirst: 0.2, stamina: 1.0, loneliness: 0.0, fat: 0.8 },
            mind: Mind::entering(State::Wander, self.tick),
            build: Build { male, age_years: 0.0, scale: 1.0 },
            genes,
            family: Family { born_tick, ..Family::default() },
            group: None,
            meal: None,
            stimulus: None,
            energy: EnergyBudget::new(environment.world.land.ground_m(position)),
            meat_kg: 0.0,
            killer: None,
        };
        animal.grow(
            &environment.species[species],
            ((self.tick.0 as i64 - born_tick) as f64 / environment.clock.ticks_per_year()) as f32,
        );
        let traits = &environment.traits[species];
        if traits.plan == BodyPlan::Fish {
            let level_m = environment.world.land.ground_m(position);
            let mode = Mode::Submerged { depth_m: 0.01 };
            animal.mind.free =
                Some(Box::new(FreeMotion::new(mode, level_m, 0.001, traits.size.height_m * animal.build.scale / 2.0)));
        }
        animal
    }
}

/// How many of a species there are at the start, if its spawn areas hold `heads`.
fn head_count(settings: &Settings, species: &str, heads: f32) -> f32 {
    let density = settings.animal_density * settings.densities.get(species).map_or(1.0, |own| own.0);
    settings.numbers.get(species).map_or(heads * density, |own| own.0)
}

/// How many of a species interventions let in.
fn released(settings: &Settings, species: &str) -> f32 {
    let its = settings.interventions.iter().filter(|one| one.species == species);
    its.map(|one| if let InterventionKind::Release(count) = one.measure { count as f32 } else { 0.0 }).sum()
}

fn is_for(area: &SpawnArea, species: &Species) -> bool {
    area.species.trim().to_lowercase() == species.name
}

pub(super) fn areas_of<'a>(world: &'a World, species: &Species) -> impl Iterator<Item = &'a SpawnArea> {
    world.spawn_areas.iter().filter(|area| is_for(area, species))
}
