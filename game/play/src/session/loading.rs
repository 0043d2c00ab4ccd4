//! Making a valley to play in, by generating or loading it.

use crate::{
    background::job::{Job, JobProgress},
    files::saves::{self, SaveExtras},
    session::{DirectorOptions, PlaySession},
};
use base::{Result, data::Data};
use film::LiveDirector;
use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    sync::Arc,
};
use wild::{
    World,
    catalog::{Catalog, Settings},
    land::Heightmap,
    life::Valley,
};

/// The share of the progress bar that the land takes.
const LAND_SHARE: f32 = 0.3;

/// Where a valley's land comes from.
pub enum LandSource {
    Generated,
    Relief(Heightmap),
    /// The land stays as it is, and the seed changes only what lives on it.
    Scene(World),
    /// A valley that follows a visitors' match, which the player can only watch.
    Match(Box<Valley>),
}

/// All that valleys are made of.
pub struct ValleySpec {
    pub data: Data,
    pub catalog: Catalog,
    pub settings: Settings,
    pub land: LandSource,
}

impl ValleySpec {
    /// Refuses too many animals before the land is made, as far as that can be known.
    pub fn check_head_count(&self, settings: &Settings) -> Result<()> {
        match self.land {
            LandSource::Match(_) => Ok(()),
            LandSource::Generated => Valley::check_head_count(&self.catalog, settings, settings.valley_size_m),
            // Hardly any of such a land need be habitable.
            LandSource::Relief(_) | LandSource::Scene(_) => Valley::check_head_count(&self.catalog, settings, 0.0),
        }
    }
}

/// Readies what the window needs for a valley. It is called off the window's thread, and tells what it is at.
pub type PrepareValley = Arc<dyn Fn(&Valley, &mut dyn FnMut(&str, f32)) + Send + Sync>;

pub(crate) struct SessionLoader {
    pub(crate) spec: Arc<ValleySpec>,
    pub(crate) prepare: PrepareValley,
}

impl SessionLoader {
    pub(crate) fn generate(
        &self,
        seed: u64,
        settings: Settings,
        director_options: DirectorOptions,
    ) -> Job<PlaySession> {
        self.start(director_options, move |spec, progress| {
            spec.check_head_count(&settings)?;
            let mut tell = |stage: &'static str, share: f32| progress.tell(stage, share * LAND_SHARE);
            let world = match &spec.land {
                LandSource::Generated => World::grow(seed, None, &settings, &spec.catalog, &mut tell),
                LandSource::Relief(heights) => World::grow(seed, Some(heights), &settings, &spec.catalog, &mut tell),
                LandSource::Match(valley) => return Ok((Valley::clone(valley), None)),
                LandSource::Scene(world) => {
                    let mut world = world.clone();
                    world.seed = seed;
                    world
                }
            };
            progress.tell("Bringing in the animals", LAND_SHARE);
            Ok((Valley::new(world, &spec.catalog, &settings)?, None))
        })
    }

    pub(crate) fn load(&self, path: PathBuf, director_options: DirectorOptions) -> Job<PlaySession> {
        self.start(director_options, move |_, progress| {
            progress.tell("Reading the save", 0.2);
            saves::read(&path)
        })
    }

    fn start(
        &self,
        director_options: DirectorOptions,
        make: impl FnOnce(&ValleySpec, &mut JobProgress) -> Result<(Valley, Option<SaveExtras>)> + Send + 'static,
    ) -> Job<PlaySession> {
        let spec = self.spec.clone();
        let prepare = self.prepare.clone();
        Job::start(move |progress| {
            let (valley, extras) = make(&spec, progress)?;
            base::Progress::advance(progress, "Finding the first story", 35, 100)?;
            let session = PlaySession::open(valley, extras, LiveDirector::new(&spec.data)?, director_options);
            prepare(&session.valley, &mut |stage, share| progress.tell(stage, 0.5 + share / 2.0));
            Ok(session)
        })
    }
}

/// Short enough to write down.
pub(crate) fn random_seed() -> u64 {
    1 + RandomState::new().hash_one(std::time::SystemTime::now()) % 999_999
}
