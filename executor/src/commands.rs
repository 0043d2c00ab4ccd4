use crate::{
    arguments::{Command, Out, Photo, Span, WorldSource},
    console::print_result,
    doctor, filming, review, serving,
    source::{self, Source},
    species,
};
use film::{Moment, View};
use game::Studio;
use std::path::Path;
use wild::{
    Clock, Error, Progress, Result, SimulateOptions, TICKS_PER_SECOND,
    land::{Terrain, export},
    life::Valley,
    store::{self, Output},
};

pub fn run(command: Command, progress: &mut dyn Progress) -> Result<()> {
    match command {
        Command::Play(play) => serving::play(&play, progress),
        Command::Serve(serve) => serving::serve(&serve, progress),
        Command::Film { plan, movie } => filming::film(&plan, &movie, progress),
        Command::Plan(plan) => filming::plan(&plan, progress),
        Command::Render { episode, data, frames, movie, out } => {
            filming::render(&episode, data.as_deref(), frames, &movie, &out, progress)
        }
        Command::Review(request) => review::run(&request, progress),
        Command::Still { view, photo } => still(view, &photo, progress),
        Command::Doctor { fix } => doctor::run(fix, progress),
        Command::Species(command) => species::run(command, progress),
        Command::World { world, out } => save_world(&world, &out, progress),
        Command::Simulate { world, span, threads, tracks, save, resume, out } => {
            let (valley, match_ticks) = match (&span.log, resume) {
                (Some(log), _) => visit::replay(log, progress).map(|(start, ending)| (start, ending.tick))?,
                (_, Some(path)) => (Valley::read(&path)?, 0),
                _ => (Source::read(&world, progress)?.valley()?, 0),
            };
            let mut options = SimulateOptions::default();
            (options.ticks, options.threads) = (match_ticks + ticks(&span, valley.clock()), threads.map(usize::from));
            (options.tracks, options.save, options.replace) = (tracks, save, out.replace());
            wild::simulate(valley, &options, &out.path, progress).map(print_result)
        }
    }
}

/// Returns the extension, in lower case.
pub fn require_extension(path: &Path, allowed: &[&str]) -> Result<String> {
    let extension = Some(store::extension(path)).filter(|extension| allowed.contains(&extension.as_str()));
    extension.ok_or_else(|| Error::WrongCall(format!("{} must end in .{}", path.display(), allowed.join(" or ."))))
}

fn still(view: View, photo: &Photo, progress: &mut dyn Progress) -> Result<()> {
    require_extension(&photo.out.path, &["png"])?;
    game::check_display()?;
    let output = Output::create(&photo.out.path, photo.out.replace())?;
    let Source { data, world, .. } = Source::read(&photo.world, progress)?;
    let lens = film::view(&Terrain::new(world.land.clone()), view);
    let moment = Moment::of_land(lens, photo.conditions());
    output.finish_as_png(
        &Studio::open(world.land, [].into(), &data, photo.look.picture(), progress)?.photograph(moment)?,
    )?;
    print_result(photo.out.path.display());
    Ok(())
}

fn save_world(world: &WorldSource, out: &Out, progress: &mut dyn Progress) -> Result<()> {
    let extension = require_extension(&out.path, &["rgs", "png", "asc"])?;
    let output = Output::create(&out.path, out.replace())?;
    match extension.as_str() {
        "rgs" => match (source::design(world, progress)?, &world.world) {
            (Some(design), _) => game::scene::save(&design, output)?,
            // It has been checked, and a copy loses none of its nodes and layers.
            (None, scene) => {
                output.filled(&store::read_bytes(&scene.clone().unwrap_or_default(), u32::MAX.into())?)?.finish()?
            }
        },
        "png" => output.finish_as_png(&export::map(&Source::read(world, progress)?.world))?,
        _ => output.filled(export::heights_asc(&Source::read(world, progress)?.world.land).as_bytes())?.finish()?,
    }
    print_result(out.path.display());
    Ok(())
}

fn ticks(span: &Span, clock: Clock) -> u64 {
    let units = [
        (span.seconds, TICKS_PER_SECOND as f64),
        (span.days, clock.ticks_per_day() as f64),
        (span.years, clock.ticks_per_year()),
    ];
    units.iter().filter_map(|(count, ticks)| count.map(|count| (count * ticks).round() as u64)).sum()
}
