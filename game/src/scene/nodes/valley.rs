//! The node that holds the land.

use super::{MindName, SpeciesName, scene_node};
use fyrox::{
    core::{
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::{BinaryBlob, error::VisitError, prelude::*},
    },
    scene::{base::Base, node::Node},
};
use std::fmt;
use wild::{catalog::Settings, design::Design, land::Generator};

/// The land: heights, water, biomes and plants. It always lies at the origin, whatever its transform.
#[derive(Clone, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "5d1c2f0e-7b43-4a6a-9a57-3f0c8e21b6d4")]
#[reflect(derived_type = "Node")]
pub struct ValleyNode {
    /// First, since its version is the scene's.
    #[reflect(hidden)]
    land: StoredLand,
    /// Shapes the land. Changing a setting keeps what you have painted, sculpted, planted and placed.
    pub generator: GeneratorFields,
    /// Decides the animals' random choices and the weather. It leaves the land as it is.
    #[reflect(display_name = "Seed of life")]
    pub seed: u64,
    /// The species that do not live by instinct alone.
    pub minds: Vec<MindRow>,
    pub base: Base,
}

scene_node!(ValleyNode);

#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "f1b8d3c6-47a2-4d90-8e15-c62e09a7b453")]
pub struct GeneratorFields {
    /// Each number gives another land.
    pub seed: u64,
    /// Along each side: 512 to 8,192 m.
    #[reflect(display_name = "Size (m)", min_value = 512.0, max_value = 8192.0, step = 64.0, precision = 0)]
    pub size_m: f32,
    /// Times the usual, or times the heightmap's own: 0 to 2.
    #[reflect(display_name = "Mountains (×)", min_value = 0.0, max_value = 2.0, step = 0.1, precision = 2)]
    pub mountain_height: f32,
    /// How deep water has cut the slopes, times the usual: 0 to 3. A heightmap is not eroded.
    #[reflect(display_name = "Erosion (×)", min_value = 0.0, max_value = 3.0, step = 0.1, precision = 2)]
    pub erosion: f32,
    /// The width of the generator's own lake, times the usual: 0.1 to 2.
    #[reflect(display_name = "Lake (×)", min_value = 0.1, max_value = 2.0, step = 0.1, precision = 2)]
    pub lake_size: f32,
    /// About how far apart ponds lie: 100 to 10,000 m. Beyond 400 m, animals spend their days walking to water.
    #[reflect(display_name = "Pond spacing (m)", min_value = 100.0, max_value = 10000.0, step = 10.0, precision = 0)]
    pub pond_spacing_m: f32,
    /// Whether streams run down to the pools.
    #[reflect(display_name = "Streams")]
    pub has_streams: bool,
    /// Times the usual: 0 to 2. More favours the moist biomes, such as forest.
    #[reflect(display_name = "Rainfall (×)", min_value = 0.0, max_value = 2.0, step = 0.1, precision = 2)]
    pub rainfall: f32,
    /// Boulders and fallen logs, times the biomes' own: 0 to 20.
    #[reflect(display_name = "Obstacles (×)", min_value = 0.0, max_value = 20.0, step = 0.5, precision = 1)]
    pub obstacle_density: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "49c2e7f0-a35b-4186-bd07-3e8f5a1c92d4")]
pub struct MindRow {
    pub species: SpeciesName,
    /// One of those in game/minds.
    pub mind: MindName,
}

impl ValleyNode {
    pub(crate) fn new(base: Base, design: Design, seed: u64) -> Self {
        let Generator {
            seed: land_seed,
            size_m,
            mountain_height,
            erosion,
            lake_size,
            pond_spacing_m,
            has_streams,
            rainfall,
            obstacle_density,
            ..
        } = design.spec().generator;
        let generator = GeneratorFields {
            seed: land_seed,
            size_m,
            mountain_height,
            erosion,
            lake_size,
            pond_spacing_m,
            has_streams,
            rainfall,
            obstacle_density,
        };
        Self { base, seed, generator, land: StoredLand(Some(design)), ..Self::default() }
    }

    pub fn design(&self) -> Option<&Design> {
        self.land.0.as_ref()
    }

    pub fn design_mut(&mut self) -> Option<&mut Design> {
        self.land.0.as_mut()
    }
}

impl From<&GeneratorFields> for Generator {
    fn from(fields: &GeneratorFields) -> Self {
        let mut own = Self::new(fields.seed, &Settings::default());
        own.size_m = fields.size_m;
        own.mountain_height = fields.mountain_height;
        own.erosion = fields.erosion;
        own.lake_size = fields.lake_size;
        own.pond_spacing_m = fields.pond_spacing_m;
        own.has_streams = fields.has_streams;
        own.rainfall = fields.rainfall;
        own.obstacle_density = fields.obstacle_density;
        own
    }
}

/// The engine's own would print every sample.
impl fmt::Debug for ValleyNode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "valley of {:?}", self.generator)
    }
}

/// Saved as one compressed blob, since the editor writes scenes as text.
#[derive(Clone, Default)]
struct StoredLand(Option<Design>);

impl Visit for StoredLand {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut bytes = self.0.as_ref().filter(|_| !visitor.is_reading()).map(Design::pack).unwrap_or_default();
        BinaryBlob { vec: &mut bytes }.visit(name, visitor)?;
        if visitor.is_reading() {
            self.0 = Some(Design::unpack(&bytes).map_err(VisitError::User)?);
        }
        Ok(())
    }
}
