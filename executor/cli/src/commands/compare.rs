//! `compare`.

use super::{
    farm::absolute,
    film::{prepare, render_episode},
};
use crate::{
    arguments::{CompareArgs, MovieArgs},
    console::{print_json, print_result},
    source,
};
use base::{
    Error, Progress, Result,
    data::Data,
    store::{Replace, inputs},
};
use experiment::{Experiment, LandView, Results};
use film::{Director, Episode, EpisodeFiles, Lens, Moment, View, views_of_change};
use game::{OffscreenCamera, PictureOptions, Quality};
use output::{FrameSize, farm::Batch};
use std::{ffi::OsString, sync::Arc};
use wild::weather::{Conditions, Weather};

const VIEWS: [View; 2] = [View::Plains, View::Lake];
const VIEW_SIZE: FrameSize = FrameSize::new(640, 360);
const VIEW_HOUR: f32 = 15.5;
const FILM_FILE: &str = "film.mp4";
const EPISODE_FILE: &str = "film.toml";

pub fn run(request: &CompareArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let folder = &request.out.path;
    if request.slurm {
        output::farm::check_slurm()?;
    }
    let (data, experiment) = inputs::noting(|| {
        let data = built_in.overridden_by_any(request.data.as_deref())?;
        let (catalog, scene) =
            source::catalog_and_scene(&data, request.region.as_deref(), request.world.as_deref(), progress)?;
        Experiment::new(&request.files, catalog, scene, request.seeds, request.years)
            .map(|experiment| (data, experiment))
    })?;
    if request.array_task {
        let run = std::env::var("SLURM_ARRAY_TASK_ID").ok().and_then(|number| number.parse().ok());
        let run = run.ok_or_else(|| Error::WrongCall("--array-task needs a number in SLURM_ARRAY_TASK_ID".into()))?;
        return experiment.run(&[run], folder, 1, progress);
    }
    Experiment::check_folder(folder, request.out.replace())?;
    let director = request.film.then(|| check_film(request, &experiment, &data)).transpose()?;
    if request.slurm {
        let batch = Batch {
            command: own_command(request)?,
            one_piece_flag: "--array-task",
            folder: &absolute(folder)?,
            sbatch_options: &request.sbatch_options,
        };
        return print_json(&batch.submit(|| experiment.lacking(folder))?);
    }
    experiment.treatments.iter().for_each(|it| {
        it.first_valley.too_small_for().inspect(|warning| progress.say(&format!("{}: {warning}", it.name)));
    });
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let results = experiment.complete(folder, request.jobs.map_or_else(cores, usize::from), progress)?;
    let views = match draw::Device::chosen() {
        Ok(_) => views(&experiment, &results, &data, progress)?,
        Err(error) => {
            progress.say(&format!("The page has no views of the land, since {error}"));
            Vec::new()
        }
    };
    experiment.write(&results, &views, folder, request.out.replace())?.into_iter().for_each(print_result);
    let Some(director) = director else { return Ok(()) };
    progress.say("Planning the film.");
    let episode = director.compare(&experiment.comparison(&results)?, progress);
    let episode_path = folder.join(EPISODE_FILE);
    EpisodeFiles::create(&episode_path, request.out.replace())?.write(&episode, "compare")?;
    let movie = MovieArgs::usual(request.preview);
    render_episode(&episode, &data, &movie, &movie.render_request(&request.out.join(FILM_FILE)), progress)
}

/// Refuses at once what would otherwise fail after the runs.
fn check_film(request: &CompareArgs, experiment: &Experiment, data: &Data) -> Result<Director> {
    experiment.check_filmable()?;
    let [film, episode] = [FILM_FILE, EPISODE_FILE].map(|name| request.out.join(name));
    if Episode::is_edited(&episode.path) {
        let cause = "is not as Wildreel planned it, so it is kept. Render it with `wildreel render`, or rename it";
        return Err(Error::file(episode.path, cause));
    }
    for path in [&film.path, &episode.path, &episode.path.with_extension("footage")] {
        request.out.replace().check(path)?;
    }
    let movie = MovieArgs::usual(request.preview);
    prepare(&movie, &movie.render_request(&film))?;
    Director::load(data)
}

/// This call, for a node.
fn own_command(request: &CompareArgs) -> Result<Vec<OsString>> {
    let mut command = vec![source::own_program()?.into(), "compare".into()];
    for file in &request.files {
        command.push(absolute(file)?.into());
    }
    command.extend([format!("--seeds={}", request.seeds), format!("--years={}", request.years)].map(OsString::from));
    command.extend(request.region.iter().map(|name| format!("--region={name}").into()));
    for (option, path) in
        [("--world", request.world.as_ref()), ("--data", request.data.as_ref()), ("-o", Some(&request.out.path))]
    {
        if let Some(path) = path {
            command.extend([option.into(), absolute(path)?.into()]);
        }
    }
    command.extend((request.out.replace() == Replace::Allowed).then(|| "--force".into()));
    Ok(command)
}

/// Each place as seed 1 leaves it, under one sky.
fn views(
    experiment: &Experiment,
    results: &Results,
    data: &Data,
    progress: &mut dyn Progress,
) -> Result<Vec<LandView>> {
    let terrain = experiment.treatments[0].first_valley.terrain();
    let has_one_land = experiment.treatments.iter().all(|it| it.first_valley.world().land == terrain.land);
    let woods: Vec<_> = (0..experiment.treatments.len()).map(|index| &*results.last_wear(index).woods).collect();
    let changes: Vec<Lens> = if has_one_land { views_of_change(terrain, &woods, VIEW_HOUR, 1) } else { Vec::new() };
    let names = changes.iter().map(|_| "where the woods differ most".into()).chain(VIEWS.map(|view| view.to_string()));
    let mut views: Vec<_> = names.map(|name| LandView { name, pictures: Vec::new() }).collect();
    let picture = PictureOptions { size: Some(VIEW_SIZE), quality: Some(Quality::Draft), ..Default::default() };
    let mut kept: Option<(Arc<wild::land::Land>, OffscreenCamera)> = None;
    for (index, treatment) in experiment.treatments.iter().enumerate() {
        progress.advance("Drawing the land", index as u64, experiment.treatments.len() as u64)?;
        let valley = &treatment.first_valley;
        let land = &valley.world().land;
        let open =
            || OffscreenCamera::open(land.clone(), [].into(), data, picture, &mut ()).map(|it| (land.clone(), it));
        let suited = kept.take().filter(|kept| kept.0 == *land).map_or_else(open, Ok)?;
        let (_, camera) = kept.insert(suited);
        let conditions = Conditions::new(VIEW_HOUR, land.region.default_season().middle(), Weather::Clear);
        let wear = results.last_wear(index);
        let lenses = changes.iter().copied().chain(VIEWS.map(|view| film::view(valley.terrain(), view)));
        for (lens, shown) in lenses.zip(&mut views) {
            shown.pictures.push(camera.photograph(Moment { wear: wear.clone(), ..Moment::of_land(lens, conditions) })?);
        }
    }
    Ok(views)
}
