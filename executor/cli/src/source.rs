use crate::{arguments::WorldArgs, background::in_background};
use base::{Error, Progress, Result, data::Data, store::inputs};
use film::Episode;
use play::{Folders, GameOptions, LandSource, OwnProgram, ValleySpec};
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
pub struct WorldInputs {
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
fn read_spec(arguments: &WorldArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<ValleySpec> {
    inputs::noting(|| read_files(arguments, built_in, progress))
}

fn read_files(arguments: &WorldArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<ValleySpec> {
    let data = built_in.overridden_by_any(arguments.data.as_deref())?;
    let (catalog, scene) = catalog_and_scene(&data, arguments.region.as_deref(), arguments.world.as_deref(), progress)?;
    let mut settings =
        arguments.settings.as_deref().map_or_else(|| Ok(Settings::default()), |path| Settings::read(path, &catalog))?;
    settings.people = arguments.people.or(settings.people);
    let land_source = match (scene, &arguments.relief.heightmap) {
        (Some(world), _) => LandSource::Scene(world),
        (_, Some(path)) => {
            let heightmap = Heightmap::read(path, &arguments.relief.fitting())?;
            heightmap.report(path, settings.valley_size_m, progress);
            LandSource::Relief(heightmap)
        }
        _ => LandSource::Generated,
    };
    Ok(ValleySpec { data, catalog, settings, land: land_source })
}

/// The catalog is that of the region that is named, or else of the scene's.
pub fn catalog_and_scene(
    data: &Data,
    region: Option<&str>,
    scene: Option<&Path>,
    progress: &mut dyn Progress,
) -> Result<(Catalog, Option<World>)> {
    let catalog = Catalog::load_inspected(data, &shapes::animal::inspect)?;
    let scene = scene.map(|scene| game::scene::load(scene, progress)).transpose()?;
    let catalog = match (region, &scene) {
        (Some(name), _) => catalog.in_region(name)?,
        (_, Some(world)) => catalog.of_region(&world.land.region),
        _ => catalog,
    };
    Ok((catalog, scene))
}

/// How the game begins: in the valley if the arguments name one, and else at the menu.
pub fn start(arguments: &WorldArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<GameOptions> {
    let spec = read_spec(arguments, built_in, progress)?;
    let seed = match &spec.land {
        LandSource::Scene(world) => Some(world.seed),
        LandSource::Relief(_) => arguments.seed.or(Some(DEFAULT_SEED)),
        LandSource::Generated | LandSource::Match(_) => arguments.seed,
    };
    let program = OwnProgram { path: own_program()?, data_folder: arguments.data.clone() };
    let has_own_settings = arguments.settings.is_some();
    let skips_menu = seed.is_some();
    Ok(GameOptions { spec, seed, has_own_settings, skips_menu, folders: Folders::of_user()?, program })
}

/// The design that the `WORLD` arguments grow; none if they name a scene.
pub fn design(arguments: &WorldArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<Option<Design>> {
    let ValleySpec { catalog, settings, land: land_source, .. } = read_spec(arguments, built_in, progress)?;
    let generator = generator(arguments, &settings);
    match land_source {
        LandSource::Scene(_) | LandSource::Match(_) => Ok(None),
        LandSource::Relief(heightmap) => grow(generator, Some(heightmap), catalog, progress).map(Some),
        LandSource::Generated => grow(generator, None, catalog, progress).map(Some),
    }
}

fn generator(arguments: &WorldArgs, settings: &Settings) -> Generator {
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

impl WorldInputs {
    pub fn read(arguments: &WorldArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<Self> {
        Self::made(read_spec(arguments, built_in, progress)?, arguments, progress)
    }

    /// As [`Self::read`], with the animals that live there.
    pub fn read_with_valley(
        arguments: &WorldArgs,
        built_in: &Data,
        progress: &mut dyn Progress,
    ) -> Result<(Self, Valley)> {
        let spec = read_spec(arguments, built_in, progress)?;
        spec.check_head_count(&spec.settings)?;
        let source = Self::made(spec, arguments, progress)?;
        in_background("Bringing in the animals", progress, |_| {
            Valley::new(source.world.clone(), &source.catalog, &source.settings).map(|valley| (source, valley))
        })?
    }

    fn made(spec: ValleySpec, arguments: &WorldArgs, progress: &mut dyn Progress) -> Result<Self> {
        let ValleySpec { data, catalog, settings, land: land_source } = spec;
        let generator = generator(arguments, &settings);
        let world = match land_source {
            LandSource::Scene(world) => world,
            LandSource::Match(valley) => valley.world().clone(),
            LandSource::Relief(heightmap) => grow(generator, Some(heightmap), catalog.clone(), progress)?.world(),
            LandSource::Generated => grow(generator, None, catalog.clone(), progress)?.world(),
        };
        Ok(Self { data, catalog, settings, world })
    }

    /// Changes with anything that would change the valley.
    pub fn key(&self) -> String {
        let World { seed, land, places, spawn_areas, minds } = &self.world;
        let land = land.fingerprint();
        let catalog = self.catalog.fingerprint();
        format!("{seed} {land} {places:?} {spawn_areas:?} {minds:?} {catalog} {:?}", self.settings)
    }
}
