//! `plan`, `render` and `film`, with their rules about what may be replaced.

use crate::{
    arguments::{MovieArgs, PlanArgs, RenderArgs},
    console::print_result,
    source::{self, WorldInputs},
    values::{is_video, require_extension},
};
use base::{
    Error, Progress, Result,
    data::Data,
    store::{Output, inputs},
};
use draw::{Device, Setting};
use film::{Brief, Director, Episode, EpisodeFiles};
use game::OffscreenCamera;
use output::{Camera, FrameCounts, RenderRequest};
use wild::life::Valley;

pub fn plan(request: &PlanArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    require_extension(&request.out.path, &["toml"])?;
    // The files are checked before any work, and again once the inputs are known.
    let create_output = || EpisodeFiles::create(&request.out.path, request.out.replace());
    create_output()?;
    PlanInputs::read(request, built_in, progress)?.plan_into(create_output()?, &request.brief(), progress)?;
    print_result(request.out.path.display());
    Ok(())
}

/// What is to be filmed.
struct PlanInputs {
    valley: Valley,
    data: Data,
    director: Director,
    /// Changes with anything that would change the plan.
    request: String,
}

impl PlanInputs {
    fn read(plan: &PlanArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<Self> {
        inputs::noting(|| Self::read_files(plan, built_in, progress))
    }

    fn read_files(plan: &PlanArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<Self> {
        let data = built_in.overridden_by_any(plan.world.data.as_deref())?;
        let director = Director::load(&data)?;
        let brief = plan.brief();
        // Before the land is grown, which takes a while.
        director.check(&brief)?;
        let (valley, valley_key) = match &plan.log {
            Some(log) => visit::replay(log, progress).map(|(valley, ending)| (valley, format!("{ending:?}")))?,
            None => {
                let (inputs, valley) = WorldInputs::read_with_valley(&plan.world, built_in, progress)?;
                (valley, inputs.key())
            }
        };
        let request = format!("{valley_key} {} {brief:?}", director.fingerprint());
        Ok(Self { valley, data, director, request })
    }

    fn plan_into(&self, files: EpisodeFiles, brief: &Brief, progress: &mut dyn Progress) -> Result<Episode> {
        let mut episode = self.director.plan(self.valley.clone(), brief.clone(), progress)?;
        episode.narrate(&self.data)?;
        files.write(&episode, &self.request)?;
        Ok(episode)
    }
}

pub fn film(request: &PlanArgs, movie: &MovieArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let out = &request.out;
    let episode_path = request.out.path.with_extension("toml");
    require_extension(&out.path, &["mp4", "mov"])?;
    let render_request = movie.render_request(out);
    prepare(movie, &render_request)?;
    if Episode::is_edited(&episode_path) {
        let cause =
            "is not as Wildreel planned it, so it is kept. Render it with `wildreel render`, or choose another name";
        return Err(Error::file(episode_path, cause));
    }
    Output::create(&out.path, out.replace())?;
    let plan_inputs = PlanInputs::read(request, built_in, progress)?;
    let episode = match Episode::read_if_planned_for(&episode_path, &plan_inputs.request) {
        Some(episode) => {
            progress.say(&format!("Reusing {}.", episode_path.display()));
            episode
        }
        None => {
            plan_inputs.plan_into(EpisodeFiles::create(&episode_path, out.replace())?, &request.brief(), progress)?
        }
    };
    render_episode(&episode, &plan_inputs.data, movie, &render_request, progress)
}

pub fn render(request: &RenderArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let RenderArgs { movie, out, .. } = request;
    is_video(&out.path)?;
    let render_request = RenderRequest {
        frames: request.frames.clone(),
        source_frames: request.from.as_deref(),
        ..movie.render_request(out)
    };
    prepare(movie, &render_request)?;
    let episode = source::episode(&request.episode)?;
    let data = built_in.overridden_by_any(request.data.as_deref())?;
    render_request.frames_of(&episode)?;
    render_episode(&episode, &data, movie, &render_request, progress)
}

/// Refuses at once what would otherwise fail after the planning.
fn prepare(movie: &MovieArgs, render_request: &RenderRequest) -> Result<()> {
    movie.sound.as_deref().map(|path| require_extension(path, &["wav"])).transpose()?;
    render_request.prepare(movie.picture().size)?;
    if render_request.source_frames.is_some() { Ok(()) } else { Device::chosen().map(drop) }
}

fn render_episode(
    episode: &Episode,
    data: &Data,
    movie: &MovieArgs,
    render_request: &RenderRequest,
    progress: &mut dyn Progress,
) -> Result<()> {
    let footage = episode.footage();
    let picture = movie.picture().settle(data, progress)?;
    let camera: Box<dyn Camera> = if render_request.source_frames.is_some() {
        Box::new(picture)
    } else {
        let setting = Setting { land: footage.land.clone(), species: footage.species.clone() };
        Box::new(OffscreenCamera::with_lanes(setting, data, picture, movie.jobs.map(usize::from))?)
    };
    let FrameCounts { drawn, reused } =
        output::render(episode, &*camera, game::title_font(), render_request, progress)?;
    progress.say(&format!("Frames: {drawn} drawn, {reused} reused."));
    print_result(render_request.out.display());
    Ok(())
}
