use super::{
    Animal, AnimalId, Brain, INSTINCT, Script, Senses, brain_named, crowd::Crowd, mind::Reason, people::head_count,
    roster::Roster, rules::Rules, stage::Stage, visitors::Playback,
};
use crate::{
    Clock, World,
    camp::Works,
    catalog::{Catalog, HUMAN, Settings, Skill, Species},
    flora::Flora,
    land::Terrain,
    wear::{Hollow, Wear},
    weather::Conditions,
};
use base::{Error, Result, store};
use glam::Vec2;
use std::sync::Arc;

/// A world with its plants and animals at one tick. A clone is a checkpoint that has the same future.
#[derive(Clone)]
pub struct Valley {
    pub(super) stage: Arc<Stage>,
    pub(super) brains: Vec<Arc<dyn Brain>>,
    pub(super) rules: Rules,
    pub(super) tick: u64,
    pub(super) flora: Flora,
    pub(super) works: Arc<Works>,
    pub(super) animals: Roster,
    pub(super) last_id: u32,
    pub(super) path_searches: u64,
    pub(super) crowd: Crowd,
    pub(super) script: Option<Arc<Script>>,
    pub(super) playback: Option<Playback>,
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
        let (stage, flora) = Stage::new(world, species.into(), lore, settings.clone())?;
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
            animals: Roster::default(),
            last_id: 0,
            path_searches: 0,
            script: None,
            playback: None,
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
        Conditions::of_valley(self.stage.world.seed, &self.stage.world.land.region, &self.stage.clock, tick)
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
        self.crowd.living.entries().len()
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
            let species = &self.stage.species[animal.species];
            let reach_m = self.stage.kinds[animal.species].size.reach_m;
            let home = animal.mind.home.filter(|home| home.is_dug)?;
            let is_burrow = species.has(Skill::Burrow);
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
        let state = (self.tick, self.animals(), &self.flora.patches);
        let bytes =
            if self.works.is_empty() { rmp_serde::to_vec(&state) } else { rmp_serde::to_vec(&(state, &self.works)) };
        store::fingerprint(&bytes.expect("plain data can be written to memory"))
    }

    /// What an animal can know now.
    pub fn senses<'a>(&'a self, animal: &'a Animal) -> Senses<'a> {
        Senses::new(animal, self)
    }
}
