//! `simulate`.

use crate::{
    arguments::{DurationArgs, SimulateArgs},
    console::print_result,
    source::WorldInputs,
};
use base::{Progress, Result, data::Data, store::inputs};
use wild::{
    Clock, TICKS_PER_SECOND,
    life::Valley,
    simulate::{SimulateOptions, simulate},
};

pub fn run(request: SimulateArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let SimulateArgs { world, span, threads, tracks, save, resume, out } = request;
    let (valley, match_ticks) = match (&span.log, resume) {
        (Some(log), _) => {
            inputs::noting(|| visit::replay(log, progress)).map(|(start, ending)| (start, ending.tick.0))?
        }
        (_, Some(path)) => (inputs::noting(|| Valley::read(&path))?, 0),
        _ => (WorldInputs::read_with_valley(&world, built_in, progress)?.1, 0),
    };
    let mut options = SimulateOptions::default();
    options.ticks = match_ticks + ticks(&span, valley.clock());
    options.threads = threads.map(usize::from);
    options.tracks = tracks;
    options.save = save;
    options.replace = out.replace();
    simulate(valley, &options, &out.path, progress).map(print_result)
}

fn ticks(span: &DurationArgs, clock: Clock) -> u64 {
    let units = [
        (span.seconds, TICKS_PER_SECOND as f64),
        (span.days, clock.ticks_per_day() as f64),
        (span.years, clock.ticks_per_year()),
    ];
    units.iter().filter_map(|(count, ticks)| count.map(|count| (count * ticks).round() as u64)).sum()
}
