//! `plan`, `render` and `film`, with their rules about what may be replaced.

use crate::{
    arguments::{Look, Movie, Out, Plan},
    commands::require_extension,
    console::print_result,
    source::{self, Source},
};
use film::{
    Brief, Episode, EpisodeFiles,
    output::{FrameFolder, FrameSink, Video, check_ffmpeg, is_film_of},
};
use game::Studio;
use std::{ops::Range, path::Path};
use wild::{
    Error, Progress, Result,
    catalog::Data,
    store::{self, Output, Replace},
};

pub fn plan(request: &Plan, progress: &mut dyn Progress) -> Result<()> {
    require_extension(&request.out.path, &["toml"])?;
    let files = EpisodeFiles::create(&request.out.path, request.out.replace())?;
    plan_into(files, &Source::read(&request.world, progress)?, &request.brief(), progress)?;
    print_result(request.out.path.display());
    Ok(())
}

fn plan_into(files: EpisodeFiles, source: &Source, brief: &Brief, progress: &mut dyn Progress) -> Result<Episode> {
    let episode = film::plan(source.valley()?, brief.clone(), progress)?;
    files.write(&episode, &source.plan_request(brief))?;
    Ok(episode)
}

pub fn film(request: &Plan, movie: &Movie, progress: &mut dyn Progress) -> Result<()> {
    let (out, episode_path) = (&request.out, request.out.path.with_extension("toml"));
    require_extension(&out.path, &["mp4"])?;
    check_video(&movie.look)?;
    if Episode::is_edited(&episode_path) {
        let cause =
            "is not as Wildreel planned it, so it is kept. Render it with `wildreel render`, or choose another name";
        return Err(Error::file(episode_path, cause));
    }
    Output::create(&out.path, out.replace())?;
    let source = Source::read(&request.world, progress)?;
    let episode = match Episode::read_if_planned_for(&episode_path, &source.plan_request(&request.brief())) {
        Some(episode) => {
            progress.say(&format!("Reusing {}.", episode_path.display()));
            episode
        }
        None => plan_into(EpisodeFiles::create(&episode_path, out.replace())?, &source, &request.brief(), progress)?,
    };
    let job = Job { episode: &episode, data: &source.data, movie, frames: 0..episode.frame_count(movie.fps) };
    job.run(&out.path, out.replace(), progress)
}

pub fn render(
    path: &Path,
    data: Option<&Path>,
    frames: Option<Range<u64>>,
    movie: &Movie,
    out: &Out,
    progress: &mut dyn Progress,
) -> Result<()> {
    if is_video(&out.path) {
        check_video(&movie.look)?;
    } else if !out.path.is_dir()
        && store::extension(&out.path).starts_with(char::is_alphabetic)
        && !out.path.to_string_lossy().ends_with(std::path::is_separator)
    {
        return Err(Error::WrongCall(format!(
            "{} must be an .mp4, or a folder for PNGs; end a folder's name with / if it has a dot",
            out.path.display()
        )));
    } else {
        game::check_display()?;
    }
    let (episode, data) = (Episode::read(path)?, source::data(data)?);
    let count = episode.frame_count(movie.fps);
    let frames = frames.unwrap_or(0..count);
    if frames.end > count {
        return Err(Error::WrongCall(format!(
            "--frames ends at {}, and {} has {count} frames at {} fps",
            frames.end,
            path.display(),
            movie.fps
        )));
    }
    let is_own_film =
        is_video(&out.path) && out.path.is_file() && is_film_of(&out.path, &episode.footage_fingerprint());
    Job { episode: &episode, data: &data, movie, frames }.run(
        &out.path,
        if is_own_film { Replace::Allowed } else { out.replace() },
        progress,
    )
}

fn is_video(path: &Path) -> bool {
    store::extension(path) == "mp4"
}

/// Refuses at once what would otherwise fail after the planning.
pub fn check_video(look: &Look) -> Result<()> {
    if let Some((width, height)) = look.picture().size.filter(|(width, height)| width % 2 + height % 2 > 0) {
        return Err(Error::WrongCall(format!("an MP4 needs an even width and height, not {width}x{height}")));
    }
    check_ffmpeg()?;
    game::check_display()
}

struct Job<'a> {
    episode: &'a Episode,
    data: &'a Data,
    movie: &'a Movie,
    frames: Range<u64>,
}

impl Job<'_> {
    fn run(self, out: &Path, replace: Replace, progress: &mut dyn Progress) -> Result<()> {
        let (footage, fingerprint, fps) = (self.episode.footage(), self.episode.footage_fingerprint(), self.movie.fps);
        let mut studio = Studio::open(
            footage.land.clone(),
            footage.species.clone(),
            self.data,
            self.movie.look.picture(),
            progress,
        )?;
        let sink: Box<dyn FrameSink> = if is_video(out) {
            Box::new(Video::create(out, studio.size(), fps, &fingerprint, replace)?)
        } else {
            let film = format!(
                "{fingerprint} {} {:?} {} {fps}",
                self.episode.cut_fingerprint(),
                studio.size(),
                studio.quality()
            );
            Box::new(FrameFolder::open(out, &film, replace)?)
        };
        studio.record(&|seconds, later| self.episode.moment(seconds, later), fps, self.frames, sink, progress)?;
        print_result(out.display());
        Ok(())
    }
}
