use crate::arguments::WorldSource;
use film::Brief;
use play::{Folders, Ground, Maker, Program, Start};
use std::path::{Path, PathBuf};
use wild::{
    Error, Progress, Result, World,
    catalog::{Catalog, Data, Settings},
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

pub fn data(folder: Option<&Path>) -> Result<Data> {
    folder.map_or_else(|| Ok(Data::default()), Data::overridden_by)
}

pub fn own_program() -> Result<PathBuf> {
    std::env::current_exe().map_err(|cause| Error::Failed(format!("Wildreel cannot find its own program: {cause}")))
}

/// Reads the files that the `WORLD` arguments name, but grows nothing yet.
pub fn maker(arguments: &WorldSource, progress: &mut dyn Progress) -> Result<Maker> {
    let data = data(arguments.data.as_deref())?;
    let catalog = Catalog::load_inspected(&data, &shapes::animal::inspect)?;
    let mut settings =
        arguments.settings.as_deref().map_or_else(|| Ok(Settings::default()), |path| Settings::read(path, &catalog))?;
    settings.people = arguments.people.or(settings.people);
    let ground = match (&arguments.world, &arguments.relief.heightmap) {
        (Some(scene), _) => Ground::Scene(game::scene::load(scene)?),
        (_, Some(path)) => {
            let heightmap = Heightmap::read(path, &arguments.relief.fitting())?;
            if !heightmap.is_to_scale() {
                progress.say(&format!(
                    "{} has no scale, so its relief is assumed. --cell-size, with --height-range for a PNG, gives one.",
                    path.display()
                ));
            }
            Ground::Relief(heightmap)
        }
        _ => Ground::Generated,
    };
    Ok(Maker { data, catalog, settings, ground })
}

/// How the game begins: in the valley if the arguments name one, and else at the menu.
pub fn start(arguments: &WorldSource, progress: &mut dyn Progress) -> Result<Start> {
    let maker = maker(arguments, progress)?;
    let seed = match &maker.ground {
        Ground::Scene(world) => Some(world.seed),
        Ground::Relief(_) => arguments.seed.or(Some(DEFAULT_SEED)),
        Ground::Generated | Ground::Match(_) => arguments.seed,
    };
    let program = Program { path: own_program()?, data_folder: arguments.data.clone() };
    let (has_own_settings, skips_menu) = (arguments.settings.is_some(), seed.is_some());
    Ok(Start { maker, seed, has_own_settings, skips_menu, folders: Folders::of_user()?, program })
}

/// The design that the `WORLD` arguments grow; none if they name a scene.
pub fn design(arguments: &WorldSource, progress: &mut dyn Progress) -> Result<Option<Design>> {
    let Maker { catalog, settings, ground, .. } = maker(arguments, progress)?;
    let generator = Generator::new(arguments.seed.unwrap_or(DEFAULT_SEED), &settings);
    let grow = |heightmap| Some(Design::grow(generator, heightmap, &catalog, &mut |_, _| {}));
    Ok(match &ground {
        Ground::Scene(_) | Ground::Match(_) => None,
        Ground::Relief(heightmap) => grow(Some(heightmap)),
        Ground::Generated => grow(None),
    })
}

impl Source {
    pub fn read(arguments: &WorldSource, progress: &mut dyn Progress) -> Result<Self> {
        let Maker { data, catalog, settings, ground } = maker(arguments, progress)?;
        let seed = arguments.seed.unwrap_or(DEFAULT_SEED);
        let world = match ground {
            Ground::Scene(world) => world,
            Ground::Match(valley) => valley.world().clone(),
            Ground::Relief(heightmap) => World::from_heightmap(&heightmap, seed, &settings, &catalog),
            Ground::Generated => World::generate(seed, &settings, &catalog),
        };
        Ok(Self { data, catalog, settings, world })
    }

    pub fn valley(&self) -> Result<Valley> {
        Valley::new(self.world.clone(), &self.catalog, &self.settings)
    }

    /// Changes with anything that would change a plan.
    pub fn plan_request(&self, brief: &Brief) -> Result<String> {
        let World { seed, land, places, spawn_areas, minds } = &self.world;
        let land = land.fingerprint();
        let (catalog, grammar) = (self.catalog.fingerprint(), film::narration::grammar_fingerprint(&self.data)?);
        Ok(format!(
            "{seed} {land} {places:?} {spawn_areas:?} {minds:?} {catalog} {grammar} {:?} {brief:?}",
            self.settings
        ))
    }
}
