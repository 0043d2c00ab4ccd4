//! Conceiving, bearing and weaning.

use super::spawning::NewAnimal;
use crate::action::Action;
use crate::life::{
    animal::{Animal, Family, Gene, Genes, Mode, Pregnancy},
    event::{EventKind, EventLog},
    state::ValleyState,
};
use glam::Vec2;

/// A female with the usual breeding gene conceives only with this much fat.
const FAT_TO_BREED: f32 = 0.55;
/// Females bear crowding by these multiples of their species' figure, so births fall off gradually.
const TOLERANCE: [f32; 2] = [0.7, 1.3];
/// A runner's build has its price, or prey would grow ever faster, and outrun hunters that are too few to keep up.
const SPEED_PRICE_POWER: i32 = 3;

impl ValleyState {
    pub(crate) fn can_conceive(&self, animal: &Animal) -> bool {
        let species = &self.environment.species[animal.species];
        let is_ready = !animal.build.male
            && animal.build.age_years >= species.breeding.first_years
            && !animal.family.is_pregnant()
            && self.tick >= animal.family.next_heat_tick
            && animal.needs.fat * animal.genes[Gene::Breeding] > FAT_TO_BREED
            && species.breeding.is_in_season(self.flora.sky.year);
        is_ready && !self.is_territory_taken(animal) && !self.is_too_crowded(animal, animal.needs.fat)
    }

    /// Her breeding gene is no help here, or it would rise for ever, and her species' numbers with it.
    pub(crate) fn is_too_crowded(&self, female: &Animal, fat: f32) -> bool {
        let environment = &self.environment;
        let breeding = &environment.species[female.species].breeding;
        breeding.crowding > 0.0 && {
            let reach_m = breeding.crowding_m();
            let room = self.room_round(female, reach_m);
            let year = (self.tick.0 as f64 / environment.clock.ticks_per_year()) as u64;
            let tolerance =
                environment.rng.purpose("crowding").key(female.id.0).key(year).between(TOLERANCE[0], TOLERANCE[1]);
            let is_prey = environment.traits[female.species].has_predators;
            let price = if is_prey { female.genes[Gene::Speed].max(1.0).powi(SPEED_PRICE_POWER) } else { 1.0 };
            let crowd = price * self.kin_near(female.species, female.position, reach_m).count() as f32 / room;
            fat < FAT_TO_BREED * (1.0 + crowd / (breeding.crowding * tolerance))
        }
    }

    /// The share of the ground within reach that it can use. What lies off the map is no room, and feared ground is less.
    fn room_round(&self, animal: &Animal, reach_m: f32) -> f32 {
        const SAMPLES_ACROSS: u8 = 7;
        let size_m = Vec2::splat(self.world().land.size_m());
        let [low, high] = [-reach_m, reach_m].map(|step_m| (animal.position + step_m).clamp(Vec2::ZERO, size_m));
        let on_map = ((high - low) / (2.0 * reach_m)).element_product();
        let shyness = self.environment.species[animal.species].senses.shuns_kills;
        if shyness == 0.0 {
            return on_map;
        }
        let samples = (0..SAMPLES_ACROSS.pow(2)).map(|index| {
            let square = Vec2::new((index % SAMPLES_ACROSS).into(), (index / SAMPLES_ACROSS).into());
            let spot = low + (high - low) * (square + 0.5) / f32::from(SAMPLES_ACROSS);
            1.0 / (1.0 + shyness * self.flora.traces.dread(spot))
        });
        on_map * samples.sum::<f32>() / f32::from(SAMPLES_ACROSS.pow(2))
    }

    pub(crate) fn is_territory_taken(&self, female: &Animal) -> bool {
        let (Some(range), Some(home)) = (&self.environment.species[female.species].home, female.home()) else {
            return false;
        };
        self.kin_near(female.species, home, range.territory_m + range.range_m).any(|other| {
            other.id != female.id
                && (other.family.is_breeding(self.tick) || self.tick < other.family.next_heat_tick)
                && other.home().is_some_and(|theirs| theirs.distance(home) < range.territory_m)
        })
    }

    pub(crate) fn mate(&mut self, male: usize, female: usize, log: &mut EventLog) {
        let conceives = self.animals[female].is_alive() && self.can_conceive(&self.animals[female]);
        let father = self.animals[male].id;
        let father_genes = self.animals[male].genes;
        let mother = &mut self.animals[female];
        mother.family.is_in_heat = false;
        if conceives {
            let breeding = &self.environment.species[mother.species].breeding;
            let due_tick = self.tick + self.environment.ticks_in_years(breeding.gestation_years);
            mother.family.pregnancy = Some(Box::new(Pregnancy { due_tick, father: Some(father), father_genes }));
            mother.family.next_heat_tick =
                self.tick + self.environment.ticks_in_years(breeding.interval_years / mother.genes[Gene::Breeding]);
            log.record(mother, EventKind::Mating { father });
            if mother.perch().is_some() {
                log.record(mother, EventKind::TreeMating);
            }
        }
    }

    pub(crate) fn give_birth(&mut self, index: usize, log: &mut EventLog) {
        let Some(pregnancy) = self.animals[index].family.pregnancy.take() else { return };
        let breeding = &self.environment.species[self.animals[index].species].breeding;
        self.animals[index].family.nurses_until_tick =
            self.tick + self.environment.ticks_in_years(breeding.weaning_years);
        let mother = self.animals[index].clone();
        let rng = self.environment.rng.purpose("litter").key(mother.id.0).key(self.tick);
        // A thin mother has fewer.
        let litter = 1.0 + (breeding.litter - 1.0) * mother.needs.fat * rng.index(0).between(0.6, 1.4) + rng.unit();
        for number in 1..=litter as usize {
            let own = rng.index(number);
            let origin = NewAnimal {
                species: mother.species,
                male: own.purpose("sex").chance(0.5),
                born_tick: self.tick.0 as i64,
                genes: Genes::inherited(&mother.genes, &pregnancy.father_genes, own),
                position: mother.position,
            };
            let mut young = self.new_animal(origin);
            young.family =
                Family { mother: Some(mother.id), father: pregnancy.father, is_suckling: true, ..young.family };
            young.mind = mother.mind.of_newborn(self.tick);
            young.action = mother.action;
            young.forward = mother.forward;
            self.lay_beside(&mut young, &mother, number);
            log.record(&young, EventKind::Birth { mother: mother.id });
            self.animals.push(young);
        }
    }

    /// In the open, a litter lies side by side along her flank. `number` counts from 1.
    fn lay_beside(&self, young: &mut Animal, mother: &Animal, number: usize) {
        let traits = &self.environment.traits[mother.species];
        let walkability = self.environment.walkability(mother.species);
        if let Some(free) = &mother.mind.free {
            let spread_m =
                traits.size.reach_m * if free.mode == Mode::Perched { 1.4 } else { 1.0 + 0.2 * number as f32 };
            young.position += Vec2::from_angle(0.6 + number as f32 * 1.2).rotate(mother.forward) * spread_m;
            let mut own = free.clone();
            own.pose.pivot_m *= young.build.scale / mother.build.scale;
            young.mind.free = Some(own);
        } else if mother.action == Action::Hide {
            young.mind.perch = mother.perch();
            let home = mother.mind.home.filter(|_| mother.perch().is_none());
            if let Some(mouth) = home.map(|home| home.mouth(young.id, traits, walkability, &self.world().land)) {
                let doorstep = mouth.doorstep(traits.size.reach_m * young.build.scale);
                young.position = if walkability.is_walkable(doorstep) { doorstep } else { mother.position };
                young.forward = mouth.inward;
            }
        } else {
            let [hers, own] = [mother, young].map(|animal| traits.outline.scaled(animal.build.scale));
            let aside_m = hers.half_width_m + own.half_width_m * (2.3 * number as f32 - 0.5);
            let beside = mother.position + mother.forward.rotate(Vec2::new(hers.rump_m * 0.4, aside_m));
            young.position = if walkability.is_walkable(beside) { beside } else { mother.position };
        }
        young.indexed_at = young.position;
    }
}
