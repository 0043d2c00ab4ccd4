mod asking;
mod birds_and_fish;
mod director;
mod episode;
mod forms;
mod narration;
mod off_ground;
mod scene_objects;
mod series;
mod sight;
mod stories;
mod trial;

use base::{Result, data::Data};
use glam::{Vec2, Vec3Swizzles};
use std::fs;
use tempfile::TempDir;
use wild::{
    World,
    catalog::{Catalog, Settings},
    life::Valley,
};
use wildreel_film::{ASPECT, Brief, Director, Episode, Moment, Shot};

fn valley(seed: u64, size_m: f32, animal_density: f32) -> Valley {
    let catalog = Catalog::load(&built_in::data()).unwrap();
    let mut settings = Settings::default();
    settings.valley_size_m = size_m;
    settings.animal_density = animal_density;
    Valley::new(World::generate(seed, &settings, &catalog), &catalog, &settings).unwrap()
}

fn plan(valley: Valley, brief: impl Into<Brief>) -> Result<Episode> {
    Director::load(&built_in::data())?.plan(valley, brief, &mut ())
}

/// The built-in data under a folder of these files, as `--data` gives it.
fn data_with(files: &[(&str, &str)]) -> (TempDir, Data) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let data = built_in::data().overridden_by(folder.path()).unwrap();
    (folder, data)
}

/// In the small valley of a seed, with the brief that `ask` makes.
fn asked(seed: u64, seconds: f64, ask: impl FnOnce(&mut Brief)) -> Result<Episode> {
    let mut brief = Brief::from(seconds);
    ask(&mut brief);
    plan(valley(seed, 768.0, 2.0), brief)
}

fn middle(episode: &Episode, shot: &Shot) -> Moment {
    episode.moment_in(shot, shot.seconds / 2.0, ASPECT)
}

/// Where a shot's subject is, or else its lens.
fn spot_of(episode: &Episode, shot: &Shot) -> Vec2 {
    let moment = middle(episode, shot);
    let subject = moment.figures.iter().find(|figure| Some(figure.id) == shot.subject);
    subject.map_or(moment.lens.position.xz(), |figure| figure.position)
}

fn kind_of(shot: &Shot) -> &str {
    shot.story.split('-').next().unwrap()
}

/// `text` with one mistake must be refused as `file`, at the line of the mistake and with `advice`.
fn assert_refused(file: &str, text: &str, right: &str, wrong: &str, advice: &str) {
    let line = text[..text.find(right).unwrap()].split('\n').count();
    let (_folder, data) = data_with(&[(file, &text.replacen(right, wrong, 1))]);
    let error = Director::load(&data).err().unwrap_or_else(|| panic!("{wrong} was taken")).to_string();
    assert!([file, &format!("line {line}"), advice].iter().all(|part| error.contains(part)), "{wrong}: {error}");
}
