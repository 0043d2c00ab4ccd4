//! The files that grow line by line during a run.

use super::{TRACKS_FILE, statistics::DailyCensus};
use crate::{
    Tick,
    flora::WoodsCount,
    life::{AnimalId, Event, EventKind, Gene, Valley},
};
use base::{Result, store::Output};
use serde::Serialize;
use std::io::{self, BufWriter, Write};
use strum::VariantArray;

#[derive(Serialize)]
struct EventLine<'a> {
    tick: Tick,
    #[serde(flatten)]
    what: EventKind,
    species: &'a str,
    id: AnimalId,
    x: f32,
    z: f32,
}

pub(super) struct Logs {
    population: LogFile,
    food: LogFile,
    woods: LogFile,
    genes: LogFile,
    events: LogFile,
    tracks: Option<LogFile>,
}

struct LogFile(BufWriter<Output>);

impl LogFile {
    fn append(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write(&mut self.0).map_err(|cause| self.0.get_ref().failure(cause))
    }

    fn add_rows(&mut self, rows: impl IntoIterator<Item = impl Serialize>) -> Result<()> {
        self.append(|file| {
            let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(file);
            rows.into_iter().try_for_each(|row| table.serialize(row))?;
            table.flush()
        })
    }

    fn close(mut self) -> Result<Output> {
        self.append(|file| file.flush())?;
        Ok(self.0.into_parts().0)
    }
}

impl Logs {
    pub fn create(create: impl Fn(&str) -> Result<Output>, with_tracks: bool) -> Result<Self> {
        let log = |name, heading: &str| Ok(LogFile(BufWriter::new(create(name)?.filled(heading.as_bytes())?)));
        Ok(Self {
            population: log("population.csv", "day,species,count\n")?,
            food: log("food.csv", "day,grass_kg,berries_kg,nuts_kg,wood_kg,meat_kg\n")?,
            woods: log("woods.csv", &format!("day,{}\n", WoodsCount::NAMES.join(",")))?,
            genes: log("genes.csv", "day,species,gene,mean,p10,p50,p90\n")?,
            events: log("events.jsonl", "")?,
            tracks: with_tracks.then(|| log(TRACKS_FILE, "tick,id,species,state,x,y,z\n")).transpose()?,
        })
    }

    pub fn add_census(&mut self, census: &DailyCensus, valley: &Valley) -> Result<()> {
        let day = census.day;
        let stock = census.stock;
        let named = || census.species.iter().enumerate().map(|(index, own)| (name_cell(valley, index), own));
        self.population.add_rows(named().map(|(name, own)| (day, name, own.count)))?;
        let food_kg = [stock.grass_kg, stock.berries_kg, stock.nuts_kg, stock.wood_kg, census.meat_kg];
        self.food.add_rows([(day, food_kg.map(|kg| format!("{kg:.0}")))])?;
        self.woods.add_rows([(day, census.woods.to_array())])?;
        self.genes.add_rows(named().flat_map(|(name, own)| {
            Gene::VARIANTS.iter().zip(&own.genes).map(move |(gene, spread)| {
                (
                    day,
                    name.clone(),
                    gene,
                    [spread.mean, spread.low, spread.median, spread.high].map(|value| format!("{value:.4}")),
                )
            })
        }))
    }

    pub fn add_tracks(&mut self, valley: &Valley) -> Result<()> {
        let Some(tracks) = self.tracks.as_mut().filter(|_| valley.has_positions()) else { return Ok(()) };
        tracks.add_rows(valley.animals().iter().filter(|animal| animal.is_alive()).map(|animal| {
            let place = animal.placement(&valley.terrain().land).position.to_array();
            let name = name_cell(valley, animal.species);
            (valley.tick(), animal.id, name, animal.state(), place.map(|metres| format!("{metres:.2}")))
        }))
    }

    pub fn add_events(&mut self, events: &[Event], valley: &Valley) -> Result<()> {
        self.events.append(|file| {
            events.iter().try_for_each(|&Event { tick, id, species, position, what, .. }| {
                let line = EventLine {
                    tick,
                    what,
                    species: &valley.species()[species].name,
                    id,
                    x: position.x,
                    z: position.y,
                };
                serde_json::to_writer(&mut *file, &line)?;
                file.write_all(b"\n")
            })
        })
    }

    pub fn close(self) -> Result<Vec<Output>> {
        [self.population, self.food, self.woods, self.genes, self.events]
            .into_iter()
            .chain(self.tracks)
            .map(LogFile::close)
            .collect()
    }
}

fn name_cell(valley: &Valley, species: usize) -> String {
    text_cell(&valley.species()[species].name)
}

/// A user's name for something, as a CSV cell that no spreadsheet takes for a formula.
pub fn text_cell(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{name}") } else { name.into() }
}
