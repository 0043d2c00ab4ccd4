//! Runs a valley with no picture and writes down what happened.

mod logs;
pub mod page;
pub mod plot;
mod report;
mod statistics;

pub use logs::text_cell;
pub use statistics::DailyCensus;

use crate::{TICKS_PER_SECOND, life::Valley};
use base::{
    Error, Progress, Result,
    store::{self, Output, Replace, make_folder},
};
use logs::Logs;
use serde::Serialize;
use statistics::{RunStatistics, SpeciesSummary};
use std::{collections::BTreeMap, path::Path, time::Instant};

const TRACKS_FILE: &str = "tracks.csv";
const SAVE_FILE: &str = "valley.save";
pub const MOST_TICKS: u64 = 100_000_000;
/// Handing work to the threads costs about as much as a tick, so they are given this many at a time.
const BATCH_TICKS: u64 = 100;

#[derive(Default)]
#[non_exhaustive]
pub struct SimulateOptions {
    pub ticks: u64,
    /// One for each core if none.
    pub threads: Option<usize>,
    pub tracks: bool,
    /// Whether to write the valley as it ends to `valley.save`.
    pub save: bool,
    pub replace: Replace,
}

#[derive(Serialize)]
struct RunSummary<'a> {
    checksum: String,
    ticks: u64,
    animal_ticks: u64,
    seconds_elapsed: f64,
    path_searches: u64,
    /// In the file alone.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    species: BTreeMap<&'a str, &'a SpeciesSummary>,
}

/// Writes the files that `docs/formats.md` lists into `folder`. Returns the headline figures, as JSON.
pub fn simulate(
    mut valley: Valley,
    options: &SimulateOptions,
    folder: &Path,
    progress: &mut dyn Progress,
) -> Result<String> {
    if options.ticks > MOST_TICKS {
        return Err(Error::WrongCall(format!("a run may last {} seconds at most", MOST_TICKS / TICKS_PER_SECOND)));
    }
    make_folder(folder)?;
    // An earlier run's would pass for this one's.
    let unwanted = [(TRACKS_FILE, options.tracks), (SAVE_FILE, options.save)].into_iter().filter(|file| !file.1);
    let leftovers: Vec<_> = unwanted.map(|(name, _)| folder.join(name)).filter(|path| path.is_file()).collect();
    leftovers.iter().try_for_each(|path| options.replace.check(path))?;
    let create = |name: &str| Output::create(&folder.join(name), options.replace);
    let summary_file = create("summary.json")?;
    let report_file = create("report.html")?;
    let save_file = options.save.then(|| create(SAVE_FILE)).transpose()?;
    valley.too_small_for().inspect(|warning| progress.say(warning));
    let mut logs = Logs::create(create, options.tracks)?;
    let mut statistics = RunStatistics::new(&valley, options.ticks);

    let started = Instant::now();
    let animal_ticks = run(&mut valley, options, &mut logs, &mut statistics, progress)?;
    let mut summary = RunSummary {
        seconds_elapsed: started.elapsed().as_secs_f64(),
        checksum: valley.checksum(),
        ticks: options.ticks,
        animal_ticks,
        path_searches: valley.path_searches(),
        species: BTreeMap::new(),
    };
    let headline = serde_json::to_string(&summary).map_err(|cause| summary_file.failure(cause))?;
    summary.species = valley.species().iter().map(|species| species.name.as_str()).zip(&statistics.records).collect();
    let summary = serde_json::to_string_pretty(&summary).map_err(|cause| summary_file.failure(cause))?;
    let report = report::report(&statistics, &valley).map_err(|cause| report_file.failure(cause))?;

    let mut outputs = logs.close()?;
    outputs.extend(save_file.map(|file| file.filled_packed(&valley.pack(), Valley::SAVE_LIMIT_MIB)).transpose()?);
    outputs.push(report_file.filled(report.as_bytes())?);
    outputs.push(summary_file.filled(format!("{summary}\n").as_bytes())?);
    Output::finish_together(outputs)?;
    leftovers.iter().try_for_each(|path| store::remove(path))?;
    Ok(headline)
}

/// Returns the animal-ticks.
fn run(
    valley: &mut Valley,
    options: &SimulateOptions,
    logs: &mut Logs,
    statistics: &mut RunStatistics,
    progress: &mut dyn Progress,
) -> Result<u64> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).build();
    let pool = pool.map_err(|cause| Error::Failed(format!("cannot start threads: {cause}")))?;
    let first_tick = valley.tick();
    let day_ticks = valley.clock().ticks_per_day();
    let last_tick = first_tick + options.ticks;
    let mut animal_ticks = 0;
    let observe = |valley: &Valley, logs: &mut Logs, statistics: &mut RunStatistics| {
        if valley.tick().is_multiple_of(day_ticks) {
            let census = DailyCensus::of(valley);
            logs.add_census(&census, valley)?;
            statistics.add_census(census);
        }
        if valley.tick().is_multiple_of(TICKS_PER_SECOND) { logs.add_tracks(valley) } else { Ok(()) }
    };
    observe(valley, logs, statistics)?;
    loop {
        progress.advance("Simulating", valley.tick() - first_tick, options.ticks)?;
        statistics.sample_biomes(valley);
        if valley.tick() == last_tick {
            statistics.close(valley);
            return Ok(animal_ticks);
        }
        pool.install(|| {
            (0..BATCH_TICKS.min(last_tick - valley.tick())).try_for_each(|_| {
                animal_ticks += valley.living_count() as u64;
                let events = valley.step();
                events.iter().for_each(|event| statistics.add_event(event));
                logs.add_events(&events, valley)?;
                observe(valley, logs, statistics)
            })
        })?;
    }
}
