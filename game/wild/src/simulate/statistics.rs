//! What a run adds up to.

use crate::{
    flora::{Stock, WoodsCount},
    land::Grid,
    life::{Animal, Cause, Event, EventKind, Gene, Outcome, Valley},
};
use base::word_enum;
use serde::Serialize;
use std::collections::BTreeMap;
use strum::VariantArray;

const MAP_SQUARES: usize = 48;
/// A longer run keeps only every so many days for its report.
const MOST_CENSUSES: u64 = 400;

/// The valley at the start of one day of the run.
pub struct DailyCensus {
    pub day: u64,
    pub species: Vec<Headcount>,
    pub stock: Stock,
    pub meat_kg: f64,
    pub woods: WoodsCount,
}

pub struct Headcount {
    pub count: usize,
    /// One for each gene, or none if the species has died out.
    pub genes: Vec<Spread>,
}

/// `low` and `high` are the 10th and the 90th percentile.
pub struct Spread {
    pub mean: f32,
    pub low: f32,
    pub median: f32,
    pub high: f32,
}

/// One species over the whole run, as in `summary.json`.
#[derive(Default, Serialize)]
pub(super) struct SpeciesSummary {
    pub first_count: usize,
    pub last_count: usize,
    pub deaths: BTreeMap<Cause, u64>,
    pub kills: u64,
    /// None if it never lived.
    pub own_biome_share: Option<f64>,
    /// By kind.
    pub events: BTreeMap<&'static str, u64>,
    /// How often one was looked at, and how often it was then in one of its own biomes.
    #[serde(skip)]
    samples: u64,
    #[serde(skip)]
    own_biome_samples: u64,
}

word_enum! {
    /// What the report maps.
    pub(super) enum EventMap { Births, Kills, OtherDeaths, Meals, Drinks, Courtships }
}

pub(super) struct RunStatistics {
    pub records: Vec<SpeciesSummary>,
    pub censuses: Vec<DailyCensus>,
    /// One for each layer.
    pub maps: Vec<Grid<u32>>,
    census_days: u64,
}

impl DailyCensus {
    pub fn of(valley: &Valley) -> Self {
        let headcount = |species| {
            let members: Vec<&Animal> = living(valley, species).collect();
            let spread = |&gene: &Gene| {
                let mut values: Vec<f32> = members.iter().map(|animal| animal.genes[gene]).collect();
                values.sort_by(f32::total_cmp);
                let at = |percent: usize| values.get(values.len() * percent / 100).copied();
                let mean = values.iter().sum::<f32>() / values.len() as f32;
                Some(Spread { mean, low: at(10)?, median: at(50)?, high: at(90)? })
            };
            Headcount { count: members.len(), genes: Gene::VARIANTS.iter().filter_map(spread).collect() }
        };
        Self {
            day: valley.tick().0 / valley.clock().ticks_per_day(),
            species: (0..valley.species().len()).map(headcount).collect(),
            stock: valley.flora().stock(),
            woods: valley.flora().woods().count(&valley.world().land),
            meat_kg: valley.animals().iter().fold(0.0, |sum, animal| sum + f64::from(animal.meat_kg)),
        }
    }
}

impl SpeciesSummary {
    pub fn count_of(&self, kind: &str) -> u64 {
        self.events.get(kind).copied().unwrap_or(0)
    }
}

impl RunStatistics {
    pub fn new(valley: &Valley, ticks: u64) -> Self {
        let record =
            |species| SpeciesSummary { first_count: living(valley, species).count(), ..SpeciesSummary::default() };
        let map = Grid::filled(MAP_SQUARES + 1, valley.world().land.size_m() / MAP_SQUARES as f32, 0);
        Self {
            records: (0..valley.species().len()).map(record).collect(),
            censuses: Vec::new(),
            maps: vec![map; EventMap::VARIANTS.len()],
            census_days: ticks / valley.clock().ticks_per_day() / MOST_CENSUSES + 1,
        }
    }

    pub fn add_census(&mut self, census: DailyCensus) {
        if self.censuses.last().is_none_or(|last| census.day >= last.day + self.census_days) {
            self.censuses.push(census);
        }
    }

    pub fn sample_biomes(&mut self, valley: &Valley) {
        for animal in valley.animals().iter().filter(|animal| animal.is_alive()) {
            let record = &mut self.records[animal.species];
            record.samples += 1;
            record.own_biome_samples += u64::from(valley.is_in_own_biome(animal));
        }
    }

    pub fn add_event(&mut self, event: &Event) {
        let record = &mut self.records[event.species];
        *record.events.entry(event.what.kind()).or_default() += 1;
        match event.what {
            EventKind::Death { cause } => *record.deaths.entry(cause).or_default() += 1,
            EventKind::Hunt { outcome: Outcome::Kill, .. } => record.kills += 1,
            _ => {}
        }
        let layer = match event.what {
            EventKind::Birth { .. } => EventMap::Births,
            EventKind::Death { cause: Cause::Predator } => EventMap::Kills,
            EventKind::Death { .. } => EventMap::OtherDeaths,
            EventKind::Eat => EventMap::Meals,
            EventKind::Drink => EventMap::Drinks,
            EventKind::Courtship { .. } => EventMap::Courtships,
            _ => return,
        };
        let map = &mut self.maps[layer as usize];
        let square = map.index_at(event.position);
        map.values_mut()[square] += 1;
    }

    pub fn close(&mut self, valley: &Valley) {
        for (species, record) in self.records.iter_mut().enumerate() {
            record.last_count = living(valley, species).count();
            record.own_biome_share =
                (record.samples > 0).then(|| record.own_biome_samples as f64 / record.samples as f64);
        }
    }
}

fn living(valley: &Valley, species: usize) -> impl Iterator<Item = &Animal> {
    valley.animals().iter().filter(move |animal| animal.species == species && animal.is_alive())
}
