use crate::arguments::WorldSource;
use film::Brief;
use std::path::Path;
use wild::{
    Progress, Result, World,
    catalog::{Catalog, Data, Settings},
    land::Heightmap,
    life::Valley,
    store,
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

impl Source {
    pub fn read(arguments: &WorldSource, progress: &mut dyn Progress) -> Result<Self> {
        let data = data(arguments.data.as_deref())?;
        let catalog = Catalog::load_inspected(&data, &shapes::animal::inspect)?;
        let settings = arguments
            .settings
            .as_deref()
            .map_or_else(|| Ok(Settings::default()), |path| Settings::read(path, &catalog))?;
        let seed = arguments.seed.unwrap_or(DEFAULT_SEED);
        let world = match (&arguments.world, &arguments.relief.heightmap) {
            (Some(scene), _) => game::scene::load(scene)?,
            (_, Some(path)) => {
                let heightmap = Heightmap::read(path, &arguments.relief.fitting())?;
                if !heightmap.is_to_scale() {
                    progress.say(&format!("{} has no scale, so its relief is assumed. --cell-size, with --height-range for a PNG, gives one.", path.display()));
                }
                World::from_heightmap(&heightmap, seed, &settings, &catalog)
            }
            _ => World::generate(seed, &settings, &catalog),
        };
        Ok(Self { data, catalog, settings, world })
    }

    pub fn valley(&self) -> Result<Valley> {
        Valley::new(self.world.clone(), &self.catalog, &self.settings)
    }

    /// Changes with anything that would change a plan.
    pub fn plan_request(&self, brief: &Brief) -> Result<String> {
        let World { seed, land, places, spawn_areas } = &self.world;
        let land = store::fingerprint(&land.pack());
        let (catalog, grammar) = (self.catalog.fingerprint(), film::narration::grammar_fingerprint(&self.data)?);
        Ok(format!("{seed} {land} {places:?} {spawn_areas:?} {catalog} {grammar} {:?} {brief:?}", self.settings))
    }
}
