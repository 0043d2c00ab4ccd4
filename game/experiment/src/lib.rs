//! Runs several settings files on the same seeds, and sets what came of them side by side.

mod chance;
mod documentary;
mod findings;
mod measure;
mod report;
mod run;
mod runner;
mod tables;

pub use report::LandView;
use run::RunRecord;

use base::{
    Error, Result,
    store::{self, Output, Replace},
};
use rayon::prelude::*;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use wild::{
    World,
    catalog::{Catalog, Settings},
    life::{RULES_VERSION, Valley},
    simulate::{MOST_TICKS, plot::INKS},
    tracks::Wear,
};

/// Each has a colour of its own in the charts.
pub const MOST_TREATMENTS: usize = INKS.len();
pub const MOST_SEEDS: u64 = 100;
const PAGE_FILE: &str = "report.html";

pub struct Experiment {
    /// The others are measured against the first.
    pub treatments: Vec<Treatment>,
    /// They count from 1.
    pub seeds: u64,
    pub years: f64,
    catalog: Catalog,
    /// If the land is a scene's, a seed changes only what lives on it.
    scene: Option<World>,
}

/// One settings file.
pub struct Treatment {
    /// The file's stem.
    pub name: String,
    /// As seed 1 begins.
    pub first_valley: Valley,
    settings: Settings,
    /// Changes with anything that its runs depend on, but for the seed.
    key: String,
}

/// The records of every run, by treatment and then by seed.
pub struct Results(Vec<Vec<RunRecord>>);

impl Results {
    /// The land as a treatment leaves it on seed 1, which the maps and the views show.
    pub fn last_wear(&self, treatment: usize) -> &Arc<Wear> {
        let looks = &self.shown(treatment).looks;
        &looks[looks.len() - 1].1
    }

    fn shown(&self, treatment: usize) -> &run::Shown {
        self.0[treatment][0].shown.as_ref().expect("a run on seed 1 is checked when it is read")
    }
}

impl Experiment {
    /// Starts a valley of each file, so that a bad one is refused before any run.
    pub fn new(files: &[PathBuf], catalog: Catalog, scene: Option<World>, seeds: u64, years: f64) -> Result<Self> {
        let mut read: Vec<(&PathBuf, String, Settings)> = Vec::new();
        for path in files {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if let Some((other, ..)) = read.iter().find(|other| other.1.to_lowercase() == name.to_lowercase()) {
                let [other, path] = [other, path].map(|path| path.display());
                return Err(Error::WrongCall(format!("{other} and {path} would both be called {name:?}; rename one")));
            }
            read.push((path, name, Settings::read(path, &catalog)?));
        }
        let shared_key = format!("{RULES_VERSION} {} {} {years}", catalog.fingerprint(), scene.is_some());
        let mut experiment = Self { treatments: Vec::new(), seeds, years, catalog, scene };
        let start = |(path, name, settings): (&PathBuf, String, Settings)| {
            let first_valley = experiment.valley(&settings, 1).map_err(|cause| Error::file(path, cause))?;
            if experiment.ticks_of(&first_valley) > MOST_TICKS {
                let most = (MOST_TICKS as f64 / first_valley.clock().ticks_per_year()).floor();
                return Err(Error::file(path, format!("has years so long that a run may last {most} at most")));
            }
            // A land holds its region, biomes and kinds of plant, so that of seed 1 stands for the others.
            let World { land, places, spawn_areas, minds, .. } = first_valley.world();
            let key = format!("{shared_key} {} {places:?} {spawn_areas:?} {minds:?} {settings:?}", land.fingerprint());
            Ok(Treatment { name, first_valley, settings, key })
        };
        let started: Vec<Result<Treatment>> = read.into_par_iter().map(start).collect();
        experiment.treatments = started.into_iter().collect::<Result<_>>()?;
        Ok(experiment)
    }

    /// As `wildreel simulate` starts it.
    fn valley(&self, settings: &Settings, seed: u64) -> Result<Valley> {
        // Hardly any of a scene's land need be habitable.
        let sure_size_m = if self.scene.is_some() { 0.0 } else { settings.valley_size_m };
        Valley::check_head_count(&self.catalog, settings, sure_size_m)?;
        let world = match &self.scene {
            Some(scene) => World { seed, ..scene.clone() },
            None => World::generate(seed, settings, &self.catalog),
        };
        Valley::new(world, &self.catalog, settings)
    }

    fn ticks_of(&self, valley: &Valley) -> u64 {
        (self.years * valley.clock().ticks_per_year()).round() as u64
    }

    /// Refuses a folder whose page or tables may not be replaced.
    pub fn check_folder(folder: &Path, replace: Replace) -> Result<()> {
        tables::FILES.iter().chain([&PAGE_FILE]).try_for_each(|name| replace.check(&folder.join(name)))
    }

    /// Writes the page and the tables, and gives the page's sentences.
    pub fn write(&self, results: &Results, views: &[LandView], folder: &Path, replace: Replace) -> Result<Vec<String>> {
        store::make_folder(folder)?;
        let create = |name: &str| Output::create(&folder.join(name), replace);
        let findings = findings::Findings::of(self, results);
        let sentences = findings.sentences(self);
        let mut outputs = tables::write(self, results, &findings, create)?;
        let page_file = create(PAGE_FILE)?;
        let page = report::page(self, results, &findings, views).map_err(|cause| page_file.failure(cause))?;
        outputs.push(page_file.filled(page.as_bytes())?);
        Output::finish_together(outputs).map(|()| sentences)
    }
}
