use super::{
    Action, Animal, AnimalId, Brain, Decision, Event, Happening, INSTINCT, Script, Senses, State, brain_named,
    crowd::{Crowd, FILING_TICKS},
    event::Journal,
    mind::{Obedience, Reason},
    motion,
    people::head_count,
    rules::Rules,
    stage::Stage,
    steering::RESPONSE_SECONDS,
    upkeep::Meal,
    warming::{WARM_FROM_ANIMALS, warm},
};
use crate::{
    Clock, Error, Result, World,
    camp::Works,
    catalog::{Catalog, HUMAN, Settings, Skill, Species},
    flora::{Flora, Food},
    land::Terrain,
    store,
    wear::{Hollow, Wear},
    weather::Conditions,
};
use glam::Vec2;
use rayon::prelude::*;
use std::{collections::BTreeSet, sync::Arc};

/// Fewer thoughts than this are done sooner than another thread wakes.
const LEAST_BATCH: usize = 96;

/// A world with its plants and animals at one tick. A clone is a checkpoint that has the same future.
#[derive(Clone)]
pub struct Valley {
    pub(super) stage: Arc<Stage>,
    brains: Vec<Arc<dyn Brain>>,
    pub(super) rules: Rules,
    pub(super) tick: u64,
    pub(super) flora: Flora,
    pub(super) works: Arc<Works>,
    /// In order of id.
    pub(super) animals: Vec<Animal>,
    pub(super) last_id: u32,
    pub(super) path_searches: u64,
    pub(super) crowd: Crowd,
    pub(super) script: Option<Arc<Script>>,
    /// False spares each tick a look for players' animals.
    pub(super) has_visitors: bool,
    /// Both are used within a tick, and are clear at its end.
    pub(super) gone: Vec<AnimalId>,
    pub(super) needs_filing: bool,
}

impl Valley {
    pub fn new(world: World, catalog: &Catalog, settings: &Settings) -> Result<Self> {
        let has_people = head_count(&world, settings)? > 0;
        let mut species = catalog.with_people().species.to_vec();
        species.retain(|one| has_people || one.name != HUMAN);
        let lore = (catalog.plant_life.clone(), has_people.then(|| catalog.people.clone()));
        let (stage, flora) = Stage::new(world, species.into(), lore, settings.clone(), 0);
        let mut valley = Self::empty(stage, flora).map_err(Error::Failed)?;
        valley.populate(catalog)?;
        valley.settle_people()?;
        Ok(valley)
    }

    pub(super) fn empty(stage: Stage, flora: Flora) -> std::result::Result<Self, String> {
        let minds = &stage.world.minds;
        if let Some(name) =
            minds.keys().find(|name| *name != HUMAN && !stage.species.iter().any(|species| species.name == **name))
        {
            return Err(format!("a mind is chosen for {name:?}, and there is no such species"));
        }
        let brain_of = |species: &Species| match minds.get(&species.name).map_or(INSTINCT, String::as_str) {
            INSTINCT if species.name == HUMAN => Ok(Arc::new(Reason) as Arc<dyn Brain>),
            name => brain_named(name),
        };
        Ok(Self {
            brains: stage.species.iter().map(brain_of).collect::<std::result::Result<_, _>>()?,
            crowd: Crowd::new(stage.world.land.size_m()),
            rules: (&stage.settings).into(),
            stage: Arc::new(stage),
            tick: 0,
            flora,
            works: Arc::default(),
            animals: Vec::new(),
            last_id: 0,
            path_searches: 0,
            script: None,
            has_visitors: false,
            gone: Vec::new(),
            needs_filing: false,
        })
    }

    /// Makes a species, by its index, think with `brain`.
    pub fn set_brain(&mut self, species: usize, brain: Arc<dyn Brain>) {
        self.brains[species] = brain;
    }

    pub fn world(&self) -> &World {
        &self.stage.world
    }

    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.stage.terrain
    }

    pub fn species(&self) -> &Arc<[Species]> {
        &self.stage.species
    }

    pub fn clock(&self) -> Clock {
        self.stage.clock
    }

    pub fn flora(&self) -> &Flora {
        &self.flora
    }

    /// What people have made and felled. It is a new one whenever anything in it changes.
    pub fn works(&self) -> &Arc<Works> {
        &self.works
    }

    /// The hour, season and weather at any tick, past or to come.
    pub fn conditions_at(&self, tick: f64) -> Conditions {
        Conditions::of_valley(self.stage.world.seed, &self.stage.clock, tick)
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How often A* has run.
    pub fn path_searches(&self) -> u64 {
        self.path_searches
    }

    /// The living and the carcasses, in order of id.
    pub fn animals(&self) -> &[Animal] {
        &self.animals
    }

    pub fn living_count(&self) -> usize {
        self.crowd.living.len()
    }

    pub fn animal(&self, id: AnimalId) -> Option<&Animal> {
        self.crowd.index_of(id).map(|index| &self.animals[index])
    }

    /// The living and the carcasses, by where they were up to half a second ago.
    pub fn animals_near(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = &Animal> + Clone {
        let entries = self.crowd.living.near(centre, reach_m).chain(self.crowd.carcasses.near(centre, reach_m));
        entries.map(|entry| &self.animals[entry.1.index as usize])
    }

    pub(super) fn kin_near(&self, species: usize, centre: Vec2, reach_m: f32) -> impl Iterator<Item = &Animal> + Clone {
        let entries = self.crowd.living.near(centre, reach_m).filter(move |entry| entry.1.species as usize == species);
        entries.map(|entry| &self.animals[entry.1.index as usize])
    }

    /// Whether the biome that has most of an animal's cell is one that its species lives in.
    pub fn is_in_own_biome(&self, animal: &Animal) -> bool {
        self.stage.kinds[animal.species].is_at_home_in(self.flora.site(animal.position))
    }

    /// What animals have done to the ground, for the picture.
    pub fn wear(&self) -> Wear {
        let hollow = |animal: &Animal| {
            let (species, reach_m) =
                (&self.stage.species[animal.species], self.stage.kinds[animal.species].size.reach_m);
            let (home, is_burrow) = (animal.mind.home.filter(|home| home.is_dug)?, species.has(Skill::Burrow));
            let centre =
                if is_burrow { home.entrance(animal.id, self.stage.ways(animal.species)) } else { home.centre };
            (is_burrow || species.has(Skill::Hibernate)).then_some(Hollow {
                centre,
                radius_m: reach_m * 1.2,
                is_burrow,
            })
        };
        Wear::new(self.flora.grazing(), self.animals.iter().filter_map(hollow).collect())
    }

    /// Equal for two valleys whose plants and animals are alike in every bit.
    pub fn checksum(&self) -> String {
        let state = (self.tick, &self.animals, &self.flora.patches);
        let bytes =
            if self.works.is_empty() { rmp_serde::to_vec(&state) } else { rmp_serde::to_vec(&(state, &self.works)) };
        store::fingerprint(&bytes.expect("plain data can be written to memory"))
    }

    /// The first half of a tick, for one animal: sense and think. None while it keeps to its last decision.
    pub fn decide(&self, animal: &Animal) -> Option<Decision> {
        (animal.think_tick <= self.tick).then(|| self.think(animal))
    }

    /// What an animal can know now.
    pub fn senses<'a>(&'a self, animal: &'a Animal) -> Senses<'a> {
        Senses::new(animal, self)
    }

    fn think(&self, animal: &Animal) -> Decision {
        let senses = self.senses(animal);
        let brain = if animal.order().is_some() { &Obedience } else { &*self.brains[animal.species] };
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
        let due: Vec<&Animal> = self.animals.iter().filter(|animal| animal.think_tick <= self.tick).collect();
        let think = |number: usize| {
            if self.animals.len() >= WARM_FROM_ANIMALS {
                self.warm_for_thought(&due[number..]);
            }
            self.think(due[number])
        };
        let decisions = if due.len() < 2 * LEAST_BATCH || rayon::current_num_threads() == 1 {
            (0..due.len()).map(think).collect()
        } else {
            (0..due.len()).into_par_iter().with_min_len(LEAST_BATCH).map(think).collect()
        };
        self.carry_out(decisions)
    }

    /// The second half of a tick: move, then settle conflicts in order of id. `decisions` may be in any order.
    pub fn carry_out(&mut self, mut decisions: Vec<Decision>) -> Vec<Event> {
        if !decisions.is_sorted_by_key(|decision| decision.id) {
            decisions.sort_by_key(|decision| decision.id);
        }
        let (mut journal, mut deeds) = (Journal { tick: self.tick, events: Vec::new() }, Vec::new());
        let is_large = self.animals.len() >= WARM_FROM_ANIMALS;
        let indices: Vec<_> = decisions.iter().map(|decision| self.crowd.index_of(decision.id)).collect();
        for (number, decision) in decisions.into_iter().enumerate() {
            if let Some(&Some(coming)) = indices.get(number + 5).filter(|_| is_large) {
                warm(&self.animals[coming], size_of::<Animal>());
            }
            if let Some(index) = indices[number].filter(|&index| self.animals[index].is_alive()) {
                deeds.extend(decision.deed.map(|deed| (index, deed)));
                self.adopt_decision(index, decision, &mut journal);
            }
        }
        let is_filing = self.tick.is_multiple_of(FILING_TICKS);
        for index in 0..self.animals.len() {
            if is_large {
                self.warm_for_motion(index);
            }
            let animal = &mut self.animals[index];
            if animal.species == self.stage.human {
                motion::step_upright(animal, &self.stage);
            } else if animal.speed_mps > 0.0 || animal.course != Vec2::ZERO {
                motion::step(animal, &self.stage);
            }
            if is_filing {
                animal.filed_at = animal.position;
            }
            if self.has_upkeep(&self.animals[index]) {
                self.keep_up(index, &mut journal);
            }
        }
        deeds.into_iter().for_each(|(index, deed)| self.settle(index, deed, &mut journal));
        self.intervene(&mut journal);
        if self.has_visitors {
            self.charge_visitors();
        }
        self.tick += 1;
        self.flora.advance(self.stage.world.seed, &self.stage.clock, self.tick);
        if !self.gone.is_empty() {
            let gone: BTreeSet<AnimalId> = self.gone.drain(..).collect();
            self.animals.retain(|animal| !gone.contains(&animal.id));
            self.needs_filing = true;
        }
        if is_filing || self.needs_filing {
            self.file();
        }
        journal.events.extend(self.obey_script());
        journal.events
    }

    pub(super) fn file(&mut self) {
        self.crowd.refill(&self.animals, &self.stage.kinds);
        self.needs_filing = false;
    }

    fn adopt_decision(&mut self, index: usize, decision: Decision, journal: &mut Journal) {
        let (id, before) = (self.animals[index].id, self.animals[index].state());
        if let Some((chase, prey)) = self.animals[index].mind.own_chase(id).filter(|_| decision.mind.state != before) {
            self.report_hunt(index, chase, prey, journal);
        }
        let animal = &mut self.animals[index];
        let course = animal.forward * animal.speed_mps + decision.acceleration_mps2 * RESPONSE_SECONDS;
        animal.course = if course.is_finite() && course.length_squared() > 1e-4 { course } else { Vec2::ZERO };
        (animal.mind, animal.action, animal.gaze_rad) = (decision.mind, decision.action, decision.gaze_rad);
        (animal.meal, animal.way_ahead, animal.prompt) = (decision.meal, decision.way_ahead, None);
        animal.think_tick = self.tick + u64::from(decision.hold_ticks);
        self.path_searches += u64::from(decision.has_searched);
        for what in entering(animal).filter(|_| animal.state() != before).into_iter().chain(decision.news) {
            journal.record(animal, what);
        }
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
