use crate::{arguments::WorldSource, background::in_background};
use base::{Error, Progress, Result, data::Data, store::inputs};
use film::{Brief, Episode};
use play::{Folders, Ground, Maker, Program, Start};
use std::path::{Path, PathBuf};
use wild::{
    World,
    catalog::{Catalog, Settings},
    design::Design,
    land::{Generator, Heightmap},
    life::Valley,
};

const DEFAULT_SEED: u64 = 1;

/// All that the `WORLD` arguments name, read and checked.
pub struct Source {
    pub data: Data,
    pub catalog: Catalog,
    pub settings: Settings,
    pub world: World,
}

pub fn episode(path: &Path) -> Result<Episode> {
    inputs::noting(|| Episode::read(path))
}

pub fn own_program() -> Result<PathBuf> {
    std::env::current_exe().map_err(|cause| Error::Failed(format!("Wildreel cannot find its own program: {cause}")))
}

/// Reads the files that the `WORLD` arguments name, but grows nothing yet.
fn maker(arguments: &WorldSource, built_in: &Data, progress: &mut dyn Progress) -> Result<Maker> {
    inputs::noting(|| read_files(arguments, built_in, progress))
}

fn read_files(arguments: &WorldSource, built_in: &Data, progress: &mut dyn Progress) -> Result<Maker> {
    let data = built_in.overridden_by_any(arguments.data.as_deref())?;
    let catalog = Catalog::load_inspected(&data, &shapes::animal::inspect)?;
    let catalog = match &arguments.region {
        Some(name) => catalog.in_region(name)?,
        None => catalog,
    };
    let mut settings =
        arguments.settings.as_deref().map_or_else(|| Ok(Settings::default()), |path| Settings::read(path, &catalog))?;
    settings.people = arguments.people.or(settings.people);
    let ground = match (&arguments.world, &arguments.relief.heightmap) {
        (Some(scene), _) => Ground::Scene(game::scene::load(scene, progress)?),
        (_, Some(path)) => {
            let heightmap = Heightmap::read(path, &arguments.relief.fitting())?;
            heightmap.report(path, settings.valley_size_m, progress);
            Ground::Relief(heightmap)
        }
        _ => Ground::Generated,
    };
    Ok(Maker { data, catalog, settings, ground })
}

/// How the game begins: in the valley if the arguments name one, and else at the menu.
pub fn start(arguments: &WorldSource, built_in: &Data, progress: &mut dyn Progress) -> Result<Start> {
    let maker = maker(arguments, built_in, progress)?;
    let seed = match &maker.ground {
        Ground::Scene(world) => Some(world.seed),
        Ground::Relief(_) => arguments.seed.or(Some(DEFAULT_SEED)),
        Ground::Generated | Ground::Match(_) => arguments.seed,
    };
    let program = Program { path: own_program()?, data_folder: arguments.data.clone() };
    let has_own_settings = arguments.settings.is_some();
    let skips_menu = seed.is_some();
    Ok(Start { maker, seed, has_own_settings, skips_menu, folders: Folders::of_user()?, program })
}

/// The design that the `WORLD` arguments grow; none if they name a scene.
pub fn design(arguments: &WorldSource, built_in: &Data, progress: &mut dyn Progress) -> Result<Option<Design>> {
    let Maker { catalog, settings, ground, .. } = maker(arguments, built_in, progress)?;
    let generator = generator(arguments, &settings);
    match ground {
        Ground::Scene(_) | Ground::Match(_) => Ok(None),
        Ground::Relief(heightmap) => grow(generator, Some(heightmap), catalog, progress).map(Some),
        Ground::Generated => grow(generator, None, catalog, progress).map(Some),
    }
}

fn generator(arguments: &WorldSource, settings: &Settings) -> Generator {
    Generator::new(arguments.seed.unwrap_or(DEFAULT_SEED), settings)
}

fn grow(
    generator: Generator,
    heightmap: Option<Heightmap>,
    catalog: Catalog,
    progress: &mut dyn Progress,
) -> Result<Design> {
    in_background("Growing the land", progress, move |tell| {
        Design::grow(generator, heightmap.as_ref(), &catalog, &mut |_, share| tell(share))
    })
}

impl Source {
    pub fn read(arguments: &WorldSource, built_in: &Data, progress: &mut dyn Progress) -> Result<Self> {
        Self::made(maker(arguments, built_in, progress)?, arguments, progress)
    }

    /// As [`Self::read`], with the animals that live there.
    pub fn read_with_valley(
        arguments: &WorldSource,
        built_in: &Data,
        progress: &mut dyn Progress,
    ) -> Result<(Self, Valley)> {
        let maker = maker(arguments, built_in, progress)?;
        maker.check_head_count(&maker.settings)?;
        let source = Self::made(maker, arguments, progress)?;
        in_background("Bringing in the animals", progress, |_| {
            Valley::new(source.world.clone(), &source.catalog, &source.settings).map(|valley| (source, valley))
        })?
    }

    fn made(maker: Maker, arguments: &WorldSource, progress: &mut dyn Progress) -> Result<Self> {
        let Maker { data, catalog, settings, ground } = maker;
        let generator = generator(arguments, &settings);
        let world = match ground {
            Ground::Scene(world) => world,
            Ground::Match(valley) => valley.world().clone(),
            Ground::Relief(heightmap) => grow(generator, Some(heightmap), catalog.clone(), progress)?.world(),
            Ground::Generated => grow(generator, None, catalog.clone(), progress)?.world(),
        };
        Ok(Self { data, catalog, settings, world })
    }

    /// Changes with anything that would change a plan.
    pub fn plan_request(&self, brief: &Brief) -> Result<String> {
        let World { seed, land, places, spawn_areas, minds } = &self.world;
        let land = land.fingerprint();
        let catalog = self.catalog.fingerprint();
        let grammar = film::narration::grammar_fingerprint(&self.data)?;
        Ok(format!(
            "{seed} {land} {places:?} {spawn_areas:?} {minds:?} {catalog} {grammar} {:?} {brief:?}",
            self.settings
        ))
    }
}
