//! Runs a valley with no picture and writes down what happened.

use crate::{
    Error, Progress, Result, TICKS_PER_SECOND,
    life::{AnimalId, Event, Happening, Valley},
    store::{Output, Replace, make_folder},
};
use serde::Serialize;
use std::{
    io::{self, BufWriter, Write},
    path::Path,
    time::Instant,
};

const MOST_TICKS: u64 = 100_000_000;

pub struct SimulateOptions {
    pub ticks: u64,
    /// One for each core if none.
    pub threads: Option<usize>,
    pub tracks: bool,
    pub replace: Replace,
}

#[derive(Serialize)]
struct EventLine<'a> {
    tick: u64,
    #[serde(flatten)]
    what: Happening,
    species: &'a str,
    id: AnimalId,
    x: f32,
    z: f32,
}

#[derive(Serialize)]
struct Summary {
    checksum: String,
    ticks: u64,
    animal_ticks: u64,
    seconds_elapsed: f64,
}

/// Writes `population.csv`, `events.jsonl`, `summary.json` and perhaps `tracks.csv` into `folder`.
/// Returns the summary's text.
pub fn simulate(
    mut valley: Valley,
    options: &SimulateOptions,
    folder: &Path,
    progress: &mut dyn Progress,
) -> Result<String> {
    if options.ticks > MOST_TICKS {
        return Err(Error::WrongCall(format!("a run may last {} seconds at most", MOST_TICKS / TICKS_PER_SECOND)));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).build();
    let pool = pool.map_err(|cause| Error::Failed(format!("cannot start threads: {cause}")))?;
    make_folder(folder)?;
    let create = |name| Output::create(&folder.join(name), options.replace);
    let summary_file = create("summary.json")?;
    let mut population = Log::new(create("population.csv")?, "day,species,count\n")?;
    let mut events = Log::new(create("events.jsonl")?, "")?;
    let mut tracks =
        options.tracks.then(|| Log::new(create("tracks.csv")?, "tick,id,species,state,x,y,z\n")).transpose()?;

    let (started, ticks_per_day, mut animal_ticks) = (Instant::now(), valley.clock().ticks_per_day(), 0);
    for tick in 0..=options.ticks {
        if tick % ticks_per_day == 0 {
            population.append(|file| write_census(file, &valley, tick / ticks_per_day))?;
        }
        if tick % TICKS_PER_SECOND == 0 {
            progress.advance("Simulating", tick, options.ticks)?;
            tracks.iter_mut().try_for_each(|log| log.append(|file| write_tracks(file, &valley)))?;
        }
        if tick < options.ticks {
            animal_ticks += valley.animals().iter().filter(|animal| animal.is_alive()).count() as u64;
            let happened = pool.install(|| valley.step());
            events.append(|file| write_events(file, &valley, &happened))?;
        }
    }

    let summary = Summary {
        checksum: valley.checksum(),
        ticks: options.ticks,
        animal_ticks,
        seconds_elapsed: started.elapsed().as_secs_f64(),
    };
    let summary = serde_json::to_string(&summary).map_err(|cause| summary_file.failure(cause))?;
    // All are written before any is named, so a full disk leaves no mixture of two runs.
    let mut outputs = [population, events].into_iter().chain(tracks).map(Log::close).collect::<Result<Vec<_>>>()?;
    outputs.push(summary_file.filled(format!("{summary}\n").as_bytes())?);
    outputs.into_iter().try_for_each(Output::finish)?;
    Ok(summary)
}

/// An output that grows line by line.
struct Log(BufWriter<Output>);

impl Log {
    fn new(output: Output, heading: &str) -> Result<Self> {
        Ok(Self(BufWriter::new(output.filled(heading.as_bytes())?)))
    }

    fn append(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write(&mut self.0).map_err(|cause| self.0.get_ref().failure(cause))
    }

    fn close(mut self) -> Result<Output> {
        self.append(|file| file.flush())?;
        Ok(self.0.into_parts().0)
    }
}

/// A species' name as a CSV cell that no spreadsheet takes for a formula.
fn name_cell(valley: &Valley, species: usize) -> String {
    let name = &valley.species()[species].name;
    if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.clone() }
}

fn write_census(file: &mut dyn Write, valley: &Valley, day: u64) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(file);
    for species in 0..valley.species().len() {
        let count = valley.animals().iter().filter(|animal| animal.species == species && animal.is_alive()).count();
        table.serialize((day, name_cell(valley, species), count))?;
    }
    table.flush()
}

fn write_tracks(file: &mut dyn Write, valley: &Valley) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(file);
    for animal in valley.animals().iter().filter(|animal| animal.is_alive()) {
        let place = [animal.position.x, valley.terrain().land.ground_m(animal.position), animal.position.y];
        table.serialize((
            valley.tick(),
            animal.id,
            name_cell(valley, animal.species),
            animal.state(),
            place.map(|metres| format!("{metres:.2}")),
        ))?;
    }
    table.flush()
}

fn write_events(file: &mut dyn Write, valley: &Valley, events: &[Event]) -> io::Result<()> {
    for event in events {
        let [x, z] = event.position.to_array();
        let line = EventLine {
            tick: event.tick,
            what: event.what,
            species: &valley.species()[event.species].name,
            id: event.id,
            x,
            z,
        };
        serde_json::to_writer(&mut *file, &line)?;
        file.write_all(b"\n")?;
    }
    Ok(())
}
