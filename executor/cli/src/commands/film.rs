//! `plan`, `render` and `film`, with their rules about what may be replaced.

use crate::{
    arguments::{Movie, Plan, Render},
    console::print_result,
    source::{self, Source},
    values::{is_video, require_extension},
};
use base::{
    Error, Progress, Result,
    data::Data,
    store::{Output, inputs},
};
use film::{Brief, Episode, EpisodeFiles};
use game::{StandIn, Studio};
use output::{Camera, Order, Tally};
use wild::life::Valley;

pub fn plan(request: &Plan, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    require_extension(&request.out.path, &["toml"])?;
    // They are claimed before any work, and again once the inputs are known.
    let claim = || EpisodeFiles::create(&request.out.path, request.out.replace());
    claim()?;
    Subject::read(request, built_in, progress)?.plan_into(claim()?, &request.brief(), progress)?;
    print_result(request.out.path.display());
    Ok(())
}

/// What is to be filmed.
struct Subject {
    valley: Valley,
    data: Data,
    /// Changes with anything that would change the plan.
    request: String,
}

impl Subject {
    fn read(plan: &Plan, built_in: &Data, progress: &mut dyn Progress) -> Result<Self> {
        inputs::noting(|| Self::read_files(plan, built_in, progress))
    }

    fn read_files(plan: &Plan, built_in: &Data, progress: &mut dyn Progress) -> Result<Self> {
        let Some(log) = &plan.log else {
            let (source, valley) = Source::read_with_valley(&plan.world, built_in, progress)?;
            return Ok(Self { valley, request: source.plan_request(&plan.brief())?, data: source.data });
        };
        let data = built_in.overridden_by_any(plan.world.data.as_deref())?;
        let (valley, ending) = visit::replay(log, progress)?;
        let request = format!("{ending:?} {} {:?}", film::narration::grammar_fingerprint(&data)?, plan.brief());
        Ok(Self { valley, data, request })
    }

    fn plan_into(&self, files: EpisodeFiles, brief: &Brief, progress: &mut dyn Progress) -> Result<Episode> {
        let mut episode = film::plan(self.valley.clone(), brief.clone(), progress)?;
        episode.narrate(&self.data)?;
        files.write(&episode, &self.request)?;
        Ok(episode)
    }
}

pub fn film(request: &Plan, movie: &Movie, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let out = &request.out;
    let episode_path = request.out.path.with_extension("toml");
    require_extension(&out.path, &["mp4", "mov"])?;
    let order = movie.order(out);
    prepare(movie, &order)?;
    if Episode::is_edited(&episode_path) {
        let cause =
            "is not as Wildreel planned it, so it is kept. Render it with `wildreel render`, or choose another name";
        return Err(Error::file(episode_path, cause));
    }
    Output::create(&out.path, out.replace())?;
    let subject = Subject::read(request, built_in, progress)?;
    let episode = match Episode::read_if_planned_for(&episode_path, &subject.request) {
        Some(episode) => {
            progress.say(&format!("Reusing {}.", episode_path.display()));
            episode
        }
        None => subject.plan_into(EpisodeFiles::create(&episode_path, out.replace())?, &request.brief(), progress)?,
    };
    shoot(&episode, &subject.data, movie, &order, progress)
}

pub fn render(request: &Render, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let Render { movie, out, .. } = request;
    is_video(&out.path)?;
    let order = Order { frames: request.frames.clone(), prints: request.from.as_deref(), ..movie.order(out) };
    prepare(movie, &order)?;
    let episode = source::episode(&request.episode)?;
    let data = built_in.overridden_by_any(request.data.as_deref())?;
    order.frames_of(&episode)?;
    shoot(&episode, &data, movie, &order, progress)
}

/// Refuses at once what would otherwise fail after the planning.
fn prepare(movie: &Movie, order: &Order) -> Result<()> {
    movie.sound.as_deref().map(|path| require_extension(path, &["wav"])).transpose()?;
    order.prepare(movie.look.picture().size)?;
    if order.prints.is_some() { Ok(()) } else { game::check_display() }
}

fn shoot(episode: &Episode, data: &Data, movie: &Movie, order: &Order, progress: &mut dyn Progress) -> Result<()> {
    let footage = episode.footage();
    let picture = movie.look.picture();
    let mut camera: Box<dyn Camera> = match (order.prints, picture.size, picture.quality) {
        (Some(_), Some(size), Some(quality)) => Box::new(StandIn::new(size, quality, data)?),
        _ => Box::new(Studio::open(footage.land.clone(), footage.species.clone(), data, picture, progress)?),
    };
    let Tally { drawn, reused } = output::render(episode, &mut *camera, game::title_font(), order, progress)?;
    progress.say(&format!("Frames: {drawn} drawn, {reused} reused."));
    print_result(order.out.display());
    Ok(())
}
