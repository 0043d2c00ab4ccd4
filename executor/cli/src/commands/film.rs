//! `scout`, `plan`, `script`, `render` and `film`, with their rules about what may be replaced.

use crate::{
    arguments::{BriefArgs, MovieArgs, PlanArgs, RenderArgs},
    console::{print_json, print_result},
    source::{self, WorldInputs},
    values::{is_video, require_extension},
};
use base::{
    Error, Progress, Result,
    data::Data,
    store::{self, Output, inputs},
};
use draw::{Device, Setting};
use film::{Brief, Director, Episode, EpisodeFiles, Shape, narration};
use game::OffscreenCamera;
use output::{Camera, FrameCounts, RenderRequest};
use std::path::Path;
use wild::life::Valley;

pub fn plan(request: &PlanArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    require_extension(&request.out.path, &["toml"])?;
    // The files are checked before any work, and again once the inputs are known.
    let create_output = || EpisodeFiles::create(&request.out.path, request.out.replace());
    create_output()?;
    PlanInputs::read(&request.brief, request.baseline, built_in, progress)?.plan_into(create_output()?, progress)?;
    print_result(request.out.path.display());
    Ok(())
}

pub fn scout(request: &BriefArgs, is_json: bool, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let PlanInputs { valley, director, brief, .. } = PlanInputs::read(request, false, built_in, progress)?;
    let listing = director.scout(&valley, &brief, progress)?;
    if is_json {
        return print_json(&listing);
    }
    print_result(listing);
    Ok(())
}

pub fn script(path: &Path) -> Result<()> {
    let episode = source::episode(path)?;
    print_result(narration::reading_script(&narration::perform_unspoken(&episode), episode.seconds()));
    Ok(())
}

/// What is to be filmed.
struct PlanInputs {
    valley: Valley,
    data: Data,
    director: Director,
    brief: Brief,
    /// Changes with anything that would change the plan.
    request: String,
}

impl PlanInputs {
    fn read(plan: &BriefArgs, is_baseline: bool, built_in: &Data, progress: &mut dyn Progress) -> Result<Self> {
        inputs::noting(|| Self::read_files(plan, is_baseline, built_in, progress))
    }

    fn read_files(plan: &BriefArgs, is_baseline: bool, built_in: &Data, progress: &mut dyn Progress) -> Result<Self> {
        let data = built_in.overridden_by_any(plan.world.data.as_deref())?;
        let director = Director::load(&data)?;
        let mut brief = plan.read()?;
        brief.is_baseline = is_baseline;
        // Before the land is grown, which takes a while.
        director.check(&brief)?;
        let (valley, valley_key) = match (&plan.log, &plan.resume) {
            (Some(log), _) => visit::replay(log, progress).map(|(valley, ending)| (valley, format!("{ending:?}")))?,
            (_, Some(save)) => (Valley::read(save)?, store::fingerprint(&store::read_bytes(save, u32::MAX.into())?)),
            _ => {
                let (inputs, valley) = WorldInputs::read_with_valley(&plan.world, built_in, progress)?;
                (valley, inputs.key())
            }
        };
        let request = format!("{valley_key} {} {brief:?}", director.fingerprint());
        Ok(Self { valley, data, director, brief, request })
    }

    fn plan_into(&self, files: EpisodeFiles, progress: &mut dyn Progress) -> Result<Episode> {
        let episode = self.director.plan(self.valley.clone(), self.brief.clone(), progress)?;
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
    let plan_inputs = PlanInputs::read(&request.brief, request.baseline, built_in, progress)?;
    let episode = match Episode::read_if_planned_for(&episode_path, &plan_inputs.request) {
        Some(episode) => {
            progress.say(&format!("Reusing {}.", episode_path.display()));
            episode
        }
        None => plan_inputs.plan_into(EpisodeFiles::create(&episode_path, out.replace())?, progress)?,
    };
    render_episode(&episode, &plan_inputs.data, movie, &render_request, progress)
}

pub fn render(request: &RenderArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let RenderArgs { movie, out, .. } = request;
    if request.at.is_some() {
        require_extension(&out.path, &["png"]).map(drop)
    } else {
        is_video(&out.path).map(drop)
    }?;
    let mut render_request = RenderRequest {
        frames: request.frames.clone(),
        source_frames: request.from.as_deref(),
        ..movie.render_request(out)
    };
    prepare(movie, &render_request)?;
    let episode = source::episode(&request.episode)?;
    let data = built_in.overridden_by_any(request.data.as_deref())?;
    if let Some(seconds) = request.at {
        let frame = render_request.frame_at(&episode, seconds)?;
        render_request.frames = Some(frame..frame + 1);
        Output::create(&out.path, out.replace())?;
        let footage = episode.footage();
        let picture = movie.picture(episode.shape);
        let camera = OffscreenCamera::open(footage.land.clone(), footage.species.clone(), &data, picture, progress)?;
        output::render_frame(&episode, &camera, game::title_font(), &render_request, progress)?;
        print_result(out.path.display());
        return Ok(());
    }
    render_request.frames_of(&episode)?;
    render_episode(&episode, &data, movie, &render_request, progress)
}

/// Refuses at once what would otherwise fail after the planning.
pub(super) fn prepare(movie: &MovieArgs, render_request: &RenderRequest) -> Result<()> {
    movie.sound.as_deref().map(|path| require_extension(path, &["wav"])).transpose()?;
    render_request.prepare(movie.picture(Shape::Wide).size)?;
    if render_request.source_frames.is_some() { Ok(()) } else { Device::chosen().map(drop) }
}

pub(super) fn render_episode(
    episode: &Episode,
    data: &Data,
    movie: &MovieArgs,
    render_request: &RenderRequest,
    progress: &mut dyn Progress,
) -> Result<()> {
    let footage = episode.footage();
    let picture = movie.picture(episode.shape).settle(data, progress)?;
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
