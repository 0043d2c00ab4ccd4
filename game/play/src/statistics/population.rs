//! The counts behind the statistics. A save holds them as they are here, so a change takes a migration of saves.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::VariantArray;
use wild::{
    Tick,
    life::{Cause, Event, EventKind, Gene, Valley},
};

/// When there are this many samples, every other one goes, so that memory stays flat.
const MOST_SAMPLES: usize = 240;
const FIRST_INTERVAL_TICKS: u64 = 50;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PopulationHistory {
    /// By species.
    pub(crate) tallies: Vec<BirthsAndDeaths>,
    pub(crate) samples: Vec<CensusSample>,
    interval_ticks: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct BirthsAndDeaths {
    pub(crate) born: u32,
    pub(crate) deaths: BTreeMap<Cause, u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CensusSample {
    pub(crate) tick: Tick,
    /// By species.
    pub(crate) counts: Vec<u32>,
    /// By species, the mean of each gene.
    genes: Vec<BTreeMap<Gene, f32>>,
}

impl BirthsAndDeaths {
    pub(crate) fn dead(&self) -> u64 {
        self.deaths.values().copied().map(u64::from).sum()
    }
}

impl CensusSample {
    pub(crate) fn of(valley: &Valley) -> Self {
        let mut counts = vec![0; valley.species().len()];
        let mut genes = vec![BTreeMap::new(); counts.len()];
        for animal in valley.animals().iter().filter(|animal| animal.is_alive()) {
            counts[animal.species] += 1;
            for &gene in Gene::VARIANTS {
                let mean = genes[animal.species].entry(gene).or_insert(0.0);
                *mean += (animal.genes[gene] - *mean) / counts[animal.species] as f32;
            }
        }
        Self { tick: valley.tick(), counts, genes }
    }

    pub(crate) fn mean(&self, species: usize, gene: Gene) -> f32 {
        self.genes[species].get(&gene).copied().unwrap_or(gene.usual())
    }
}

impl PopulationHistory {
    pub(crate) fn new(valley: &Valley) -> Self {
        let tallies = vec![BirthsAndDeaths::default(); valley.species().len()];
        Self { tallies, samples: vec![CensusSample::of(valley)], interval_ticks: FIRST_INTERVAL_TICKS }
    }

    /// Takes in the tick that `valley` has just run.
    pub(crate) fn count(&mut self, valley: &Valley, events: &[Event]) {
        for event in events {
            let tally = &mut self.tallies[event.species];
            let count = match event.what {
                EventKind::Birth { .. } => &mut tally.born,
                EventKind::Death { cause } => tally.deaths.entry(cause).or_default(),
                _ => continue,
            };
            *count = count.saturating_add(1);
        }
        if valley.tick().is_multiple_of(self.interval_ticks) {
            self.samples.push(CensusSample::of(valley));
        }
        if self.samples.len() >= MOST_SAMPLES {
            self.interval_ticks = self.interval_ticks.saturating_mul(2);
            let first_tick = self.samples[0].tick;
            self.samples.retain(|it| it.tick == first_tick || it.tick.is_multiple_of(self.interval_ticks));
        }
    }

    /// Whether a history from a file can be that of `valley`.
    pub(crate) fn fits(&self, valley: &Valley) -> bool {
        let species = valley.species().len();
        let is_valid = |sample: &CensusSample| {
            sample.tick <= valley.tick()
                && (sample.counts.len(), sample.genes.len()) == (species, species)
                && sample.genes.iter().flat_map(BTreeMap::values).all(|mean| mean.is_finite())
        };
        self.tallies.len() == species
            && self.interval_ticks > 0
            && (1..=MOST_SAMPLES).contains(&self.samples.len())
            && self.samples.iter().all(is_valid)
    }
}
