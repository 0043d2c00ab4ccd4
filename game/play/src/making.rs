//! Making a valley to play in, by generating or loading it.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use base::{Result, data::Data};
use film::LiveDirector;
use wild::{
    World,
    catalog::{Catalog, Settings},
    land::Heightmap,
    life::Valley,
};

use crate::files::saves::{self, Extras};
use crate::job::{Job, Report};
use crate::session::{Manners, Session};

/// The share of the progress bar that the land takes.
const LAND_SHARE: f32 = 0.3;

/// Where a valley's land comes from.
pub enum Ground {
    Generated,
    Relief(Heightmap),
    /// The land stays as it is, and the seed changes only what lives on it.
    Scene(World),
    /// A valley that follows a visitors' match, which the player can only watch.
    Match(Box<Valley>),
}

/// All that valleys are made of.
pub struct Maker {
    pub data: Data,
    pub catalog: Catalog,
    pub settings: Settings,
    pub ground: Ground,
}

impl Maker {
    /// Refuses too many animals before the land is made, as far as that can be known.
    pub fn check_head_count(&self, settings: &Settings) -> Result<()> {
        match self.ground {
            Ground::Match(_) => Ok(()),
            Ground::Generated => Valley::check_head_count(&self.catalog, settings, settings.valley_size_m),
            // Hardly any of such a land need be habitable.
            Ground::Relief(_) | Ground::Scene(_) => Valley::check_head_count(&self.catalog, settings, 0.0),
        }
    }
}

/// Readies what the window needs for a valley. It is called off the window's thread, and tells what it is at.
pub type Prepare = Arc<dyn Fn(&Valley, &mut dyn FnMut(&str, f32)) + Send + Sync>;

pub(crate) struct Workshop {
    pub(crate) maker: Arc<Maker>,
    pub(crate) prepare: Prepare,
}

impl Workshop {
    pub(crate) fn generate(&self, seed: u64, settings: Settings, manners: Manners) -> Job<Session> {
        self.start(manners, move |maker, report| {
            maker.check_head_count(&settings)?;
            let mut tell = |stage: &'static str, share: f32| report.tell(stage, share * LAND_SHARE);
            let world = match &maker.ground {
                Ground::Generated => World::grow(seed, None, &settings, &maker.catalog, &mut tell),
                Ground::Relief(heights) => World::grow(seed, Some(heights), &settings, &maker.catalog, &mut tell),
                Ground::Match(valley) => return Ok((Valley::clone(valley), None)),
                Ground::Scene(world) => {
                    let mut world = world.clone();
                    world.seed = seed;
                    world
                }
            };
            report.tell("Bringing in the animals", LAND_SHARE);
            Ok((Valley::new(world, &maker.catalog, &settings)?, None))
        })
    }

    pub(crate) fn load(&self, path: PathBuf, manners: Manners) -> Job<Session> {
        self.start(manners, move |_, report| {
            report.tell("Reading the save", 0.2);
            saves::read(&path)
        })
    }

    fn start(
        &self,
        manners: Manners,
        make: impl FnOnce(&Maker, &mut Report) -> Result<(Valley, Option<Extras>)> + Send + 'static,
    ) -> Job<Session> {
        let maker = self.maker.clone();
        let prepare = self.prepare.clone();
        Job::start(move |report| {
            let (valley, extras) = make(&maker, report)?;
            base::Progress::advance(report, "Finding the first story", 35, 100)?;
            let session = Session::open(valley, extras, LiveDirector::new(&maker.data)?, manners);
            prepare(&session.valley, &mut |stage, share| report.tell(stage, 0.5 + share / 2.0));
            Ok(session)
        })
    }
}

/// Short enough to write down.
pub(crate) fn random_seed() -> u64 {
    1 + RandomState::new().hash_one(std::time::SystemTime::now()) % 999_999
}
