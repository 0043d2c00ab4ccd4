//! What a save and a checkpoint hold. Any change here, or in a type within, takes a migration.

use crate::{
    Tick, World,
    action::Action,
    animal_id::AnimalId,
    camp::CampState,
    catalog::{Build, People, PlantLife, Settings, Species},
    flora::{Patch, StoredWoods},
    land::Grid,
    life::animal::{Animal, EnergyBudget, Family, Gene, LookAhead, Meal, Membership, Mind, Needs, Pregnancy, Stimulus},
};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredValley<T> {
    pub world: World,
    pub species: Arc<[Species]>,
    pub plant_life: Arc<PlantLife>,
    pub settings: Settings,
    pub people: Option<Arc<People>>,
    pub tick: Tick,
    pub last_id: u32,
    pub path_searches: u64,
    pub animals: Vec<StoredAnimal>,
    pub patches: Arc<Grid<Patch>>,
    pub works: Arc<CampState>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub woods: Option<StoredWoods>,
    /// What the game keeps beside the valley.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<T>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredCheckpoint {
    pub tick: Tick,
    pub last_id: u32,
    pub path_searches: u64,
    pub animals: Vec<StoredAnimal>,
    pub patches: Arc<Grid<Patch>>,
    pub works: Arc<CampState>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub woods: Option<StoredWoods>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredAnimal {
    id: AnimalId,
    species: usize,
    position: Vec2,
    forward: Vec2,
    speed_mps: f32,
    course: Vec2,
    think_tick: Tick,
    walked_m: f64,
    filed_at: Vec2,
    way_ahead: LookAhead,
    sprint_mps: f32,
    action: Action,
    gaze_rad: f32,
    needs: Needs,
    ledger: EnergyBudget,
    meal: Option<Meal>,
    build: Build,
    genes: StoredGenes,
    family: StoredFamily,
    group: Option<Membership>,
    mind: Mind,
    prompt: Option<Stimulus>,
    meat_kg: f32,
    killer: Option<AnimalId>,
}

type StoredGenes = BTreeMap<Gene, f32>;

#[derive(Serialize, Deserialize)]
struct StoredFamily {
    mother: Option<AnimalId>,
    father: Option<AnimalId>,
    born_tick: i64,
    is_suckling: bool,
    is_in_heat: bool,
    pregnancy: Option<StoredPregnancy>,
    nurses_until_tick: Tick,
    next_heat_tick: Tick,
}

#[derive(Serialize, Deserialize)]
struct StoredPregnancy {
    due_tick: Tick,
    father: Option<AnimalId>,
    father_genes: StoredGenes,
}

impl From<Animal> for StoredAnimal {
    fn from(animal: Animal) -> Self {
        Self {
            id: animal.id,
            species: animal.species,
            position: animal.position,
            forward: animal.forward,
            speed_mps: animal.speed_mps,
            course: animal.course,
            think_tick: animal.think_tick,
            walked_m: animal.walked_m,
            filed_at: animal.indexed_at,
            way_ahead: animal.look_ahead,
            sprint_mps: animal.sprint_mps,
            action: animal.action,
            gaze_rad: animal.gaze_rad,
            needs: animal.needs,
            ledger: animal.energy,
            meal: animal.meal,
            build: animal.build,
            genes: animal.genes.into(),
            family: animal.family.into(),
            group: animal.group,
            mind: animal.mind,
            prompt: animal.stimulus,
            meat_kg: animal.meat_kg,
            killer: animal.killer,
        }
    }
}

impl From<StoredAnimal> for Animal {
    fn from(stored: StoredAnimal) -> Self {
        Self {
            id: stored.id,
            species: stored.species,
            position: stored.position,
            forward: stored.forward,
            speed_mps: stored.speed_mps,
            course: stored.course,
            think_tick: stored.think_tick,
            walked_m: stored.walked_m,
            indexed_at: stored.filed_at,
            look_ahead: stored.way_ahead,
            sprint_mps: stored.sprint_mps,
            action: stored.action,
            gaze_rad: stored.gaze_rad,
            needs: stored.needs,
            energy: stored.ledger,
            meal: stored.meal,
            build: stored.build,
            genes: stored.genes.into(),
            family: stored.family.into(),
            group: stored.group,
            mind: stored.mind,
            stimulus: stored.prompt,
            meat_kg: stored.meat_kg,
            killer: stored.killer,
        }
    }
}

impl From<Family> for StoredFamily {
    fn from(family: Family) -> Self {
        let store = |Pregnancy { due_tick, father, father_genes }| StoredPregnancy {
            due_tick,
            father,
            father_genes: father_genes.into(),
        };
        Self {
            mother: family.mother,
            father: family.father,
            born_tick: family.born_tick,
            is_suckling: family.is_suckling,
            is_in_heat: family.is_in_heat,
            pregnancy: family.pregnancy.map(|pregnancy| store(*pregnancy)),
            nurses_until_tick: family.nurses_until_tick,
            next_heat_tick: family.next_heat_tick,
        }
    }
}

impl From<StoredFamily> for Family {
    fn from(stored: StoredFamily) -> Self {
        let revive = |StoredPregnancy { due_tick, father, father_genes }| Pregnancy {
            due_tick,
            father,
            father_genes: father_genes.into(),
        };
        Self {
            mother: stored.mother,
            father: stored.father,
            born_tick: stored.born_tick,
            is_suckling: stored.is_suckling,
            is_in_heat: stored.is_in_heat,
            pregnancy: stored.pregnancy.map(revive).map(Box::new),
            nurses_until_tick: stored.nurses_until_tick,
            next_heat_tick: stored.next_heat_tick,
        }
    }
}

/// The last field of a [`StoredValley`], alone.
#[derive(Deserialize)]
pub(super) struct StoredPlay<T> {
    pub play: Option<T>,
}
