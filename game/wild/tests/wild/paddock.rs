//! A small, flat, grassy world in which a test decides what there is.

use glam::{Vec2, vec2};
use std::sync::{Arc, LazyLock};
use wildreel_wild::{
    Place, PlaceKind, SpawnArea, World,
    catalog::{Catalog, Settings, Species},
    land::{BiomeCover, Grid, Land},
    life::{Animal, Brain, Decision, Event, Mind, Senses, State, Valley},
};

pub const POND: Vec2 = vec2(200.0, 200.0);
pub const MEADOW: Vec2 = vec2(290.0, 260.0);
pub const GROVE: Vec2 = vec2(200.0, 320.0);

pub fn catalog() -> Catalog {
    Catalog::load(&built_in::data()).unwrap()
}

/// The place of a built-in species in a valley's list. People come after them all.
pub fn index_of(name: &str) -> usize {
    static CATALOG: LazyLock<Catalog> = LazyLock::new(|| catalog().with_people());
    CATALOG.species_index(name).unwrap()
}

/// With one file of `data/` replaced.
pub fn catalog_with(path: &str, text: &str) -> Catalog {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("species")).unwrap();
    std::fs::write(folder.path().join(path), text).unwrap();
    Catalog::load(&built_in::data().overridden_by(folder.path()).unwrap()).unwrap()
}

pub fn try_settings(text: &str) -> Result<Settings, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.toml"), format!("{text}\n# The end.")).unwrap();
    Settings::read(&folder.path().join("settings.toml"), &catalog()).map_err(|error| error.to_string())
}

pub fn settings(text: &str) -> Settings {
    try_settings(text).unwrap()
}

pub fn run_days(valley: &mut Valley, days: f32) -> Vec<Event> {
    (0..(days * valley.clock().ticks_per_day() as f32) as u64).flat_map(|_| valley.step()).collect()
}

/// A brain that does nothing but hold one velocity.
pub fn going(velocity: Vec2) -> Arc<dyn Brain> {
    struct Going(Vec2);
    impl Brain for Going {
        fn think(&self, _: &Species, mind: &Mind, senses: &Senses) -> Decision {
            let mut decision = Decision::new(mind.clone());
            decision.acceleration_mps2 = (self.0 - senses.me.forward * senses.me.speed_mps) * 2.0;
            decision
        }
    }
    Arc::new(Going(velocity))
}

/// 512 m square, with a pond 20 m in radius unless `is_dry`.
pub fn world(herds: &[(&str, u32, Vec2)], is_dry: bool) -> World {
    let catalog = catalog();
    let plains = catalog.biomes.into_iter().find(|biome| biome.name == "plains").unwrap();
    let land = Land {
        fixtures: Default::default(),
        trails: None,
        heights_m: Grid::from_fn(129, 4.0, |point| ((point.distance(POND) - 20.0) * 0.1).min(1.0)),
        water_m: Grid::from_fn(129, 4.0, |_| if is_dry { -100.0 } else { 0.0 }),
        biomes: vec![BiomeCover { biome: plains, share: Grid::from_fn(129, 4.0, |_| 255) }],
        plants: Vec::new(),
        plant_kinds: catalog.plant_kinds,
        region: catalog.region,
    };
    let places = vec![
        Place { kind: PlaceKind::DrinkingPlace, centre: POND + Vec2::X * 22.0, radius_m: 9.0 },
        Place { kind: PlaceKind::Meadow, centre: MEADOW, radius_m: 20.0 },
        Place { kind: PlaceKind::Grove, centre: GROVE, radius_m: 14.0 },
    ];
    let areas = herds.iter().map(|&(species, count, centre)| SpawnArea {
        species: species.into(),
        count,
        centre,
        radius_m: 10.0,
    });
    World { seed: 1, land: Arc::new(land), places, spawn_areas: areas.collect(), minds: Default::default() }
}

pub fn valley(world: World) -> Valley {
    Valley::new(world, &catalog(), &Settings::default()).unwrap()
}

/// A change of state, with the animal and all the others as they were when it was decided.
pub struct Change {
    pub animal: Animal,
    pub to: State,
    pub all: Arc<[Animal]>,
}

#[derive(Default)]
pub struct History {
    pub changes: Vec<Change>,
    pub events: Vec<Event>,
}

impl History {
    /// Runs the valley, showing it to `watch` after each tick.
    pub fn of(mut valley: Valley, seconds: u64, mut watch: impl FnMut(&Valley)) -> Self {
        let mut history = Self::default();
        for _ in 0..seconds * 10 {
            let before: Arc<[Animal]> = valley.animals().into();
            history.events.extend(valley.step());
            for animal in before.iter() {
                if let Some(after) = valley.animal(animal.id).filter(|after| after.state() != animal.state()) {
                    history.changes.push(Change { animal: animal.clone(), to: after.state(), all: before.clone() });
                }
            }
            watch(&valley);
        }
        history
    }

    /// Every change from one state to another. There must be at least one.
    pub fn changes(&self, from: State, to: State) -> Vec<&Change> {
        let found: Vec<_> =
            self.changes.iter().filter(|change| change.animal.state() == from && change.to == to).collect();
        assert!(!found.is_empty(), "no animal went from {from} to {to}");
        found
    }
}
