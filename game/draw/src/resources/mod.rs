//! What several layers or passes share, and its caching from frame to frame. A cache only saves work, and never
//! shows in a recording. What one layer alone needs belongs to that layer.

mod animals;
mod crown_cover;
mod exposure;
mod firelight;
mod heightfield;
mod impostors;
mod landscape;
mod light;
mod plant_chunks;
mod plant_grid;
mod plant_models;
mod region;
mod steps;
mod water_tiles;

pub use animals::{Guise, VisibleAnimal, cache_bodies};
pub use exposure::exposure_gain;
pub use firelight::lit_fires;
pub use heightfield::{GroundPatch, PATCH_CELLS};
pub use impostors::OUTLINE_BANDS;
pub use landscape::{Landscape, PreparedLandscape, Zone};
pub use plant_chunks::PlantInstance;
pub use plant_grid::{Caster, PlantLists, PlantView};
pub use steps::Step;

use super::{
    frustum::ClipRange,
    gpu::{Gpu, Program, ShaderCompiler, TextureSlot, uniforms::FrameUniforms},
    quality::Budget,
    viewing::Viewing,
};
use animals::{AnimalCache, FrameAnimals};
use base::{Result, data::Data};
use film::Moment;
use plant_models::PlantModels;
use shapes::sky::{RunningSky, Sky};
use std::sync::Arc;
use steps::Steps;
use wild::{
    catalog::{Looks, Species},
    land::Land,
    tracks::Wear,
    weather::Conditions,
};

/// In play, the light moves this far before the mountains' soft shadows are cast again.
const LIVE_SHADOW_STEP_RAD: f32 = 0.005;
/// The shaders' clock starts again after ten hours, which still have milliseconds in an `f32`.
const CLOCK_SECONDS: f64 = 36_000.0;

/// What stays the same from one moment to the next.
#[derive(Clone)]
pub struct Setting {
    pub land: Arc<Land>,
    pub species: Arc<[Species]>,
}

/// What is to be drawn.
pub struct FrameRequest<'a> {
    pub setting: &'a Setting,
    pub moment: &'a Moment,
    pub clip: ClipRange,
    /// Given in the editor, where a picture that has not changed is not drawn again.
    pub viewing: Option<&'a Viewing>,
}

impl<'a> FrameRequest<'a> {
    pub fn new(setting: &'a Setting, moment: &'a Moment) -> Self {
        Self { setting, moment, clip: ClipRange::of(&moment.lens), viewing: None }
    }
}

/// Everything that the layers of one frame may read.
pub struct FrameData<'a> {
    pub gpu: &'a Gpu,
    pub budget: &'a Budget,
    pub land: &'a Land,
    pub looks: &'a Looks,
    pub species: &'a Arc<[Species]>,
    pub moment: &'a Moment,
    pub viewing: Option<&'a Viewing>,
    pub landscape: &'a Landscape,
    pub plant_models: &'a PlantModels,
    pub animals: FrameAnimals<'a>,
    pub steps: &'a [Step],
    /// The uniforms that are the same in every pass.
    pub light: FrameUniforms,
    /// Changes whenever something that stands still does: the land, its trees or their leaves.
    pub static_revision: u64,
}

pub struct SharedResources {
    /// For the next land, if someone has done it ahead.
    pub prepared: Option<PreparedLandscape>,
    looks: Looks,
    landscape: Option<Landscape>,
    plant_models: Option<PlantModels>,
    bake_impostors: Program,
    animals: Option<AnimalCache>,
    steps: Steps,
    sky: RunningSky,
    daylight: Option<Daylight>,
    /// That which the grazing texture shows.
    wear: Option<Arc<Wear>>,
    static_revision: u64,
}

struct Daylight {
    conditions: Conditions,
    uniforms: FrameUniforms,
}

impl SharedResources {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler, data: &Data) -> Result<Self> {
        let noise = gpu.mipmapped_texture(&shapes::noise_texture())?;
        gpu.bind(TextureSlot::Noise, &noise);
        gpu.bind(TextureSlot::GroundNoise, &noise);
        gpu.bind(TextureSlot::Surfaces, &gpu.mipmapped_texture(shapes::ground::surface_atlas())?);
        Ok(Self {
            prepared: None,
            looks: Looks::load(data)?,
            landscape: None,
            plant_models: None,
            bake_impostors: shaders.program(&["foliage", "impostor_bake"])?,
            animals: None,
            steps: Steps::default(),
            sky: RunningSky::default(),
            daylight: None,
            wear: None,
            static_revision: 0,
        })
    }

    /// Makes again whatever does not suit `request`, and binds the textures that every pass reads.
    pub fn prepare<'a>(
        &'a mut self,
        gpu: &'a Gpu,
        budget: &'a Budget,
        request: &FrameRequest<'a>,
    ) -> Result<FrameData<'a>> {
        let FrameRequest { setting: Setting { land, species }, moment, viewing, .. } = *request;
        let conditions = moment.conditions;
        let landscape = self.take_landscape(gpu, request)?;
        let landscape = self.landscape.insert(landscape);
        landscape.update_water(gpu, conditions.year)?;
        let has_other_plants = landscape.update_plants(&moment.wear.woods, &moment.works);

        let light_again = || {
            let sky = if budget.is_live {
                self.sky.at(&land.region, &conditions)
            } else {
                Sky::new(&land.region, &conditions)
            };
            Ok(Daylight { conditions, uniforms: light::daylight(gpu, &sky, &conditions, landscape)? })
        };
        let mut light = cached(&mut self.daylight, |kept| kept.conditions == conditions, light_again)?.uniforms;
        light.forward.w = (moment.seconds % CLOCK_SECONDS) as f32;
        light.fire = firelight::firelight(land, moment);
        let slack_rad = if budget.is_live { LIVE_SHADOW_STEP_RAD } else { 0.0 };
        landscape.update_shadows(gpu, light.to_light.truncate(), slack_rad)?;
        landscape.heightfield(Zone::Valley).bind(gpu);

        let kinds = &land.plant_kinds;
        let plant_models = cached(&mut self.plant_models, |kept| kept.are_of(kinds), || PlantModels::new(gpu, kinds))?;
        let has_new_leaves =
            plant_models.update(gpu, &self.bake_impostors, &land.region, &self.looks, conditions.year)?;
        self.static_revision += u64::from(has_other_plants || has_new_leaves);

        cached(&mut self.wear, |kept| Arc::ptr_eq(kept, &moment.wear), || bind_grazing(gpu, &moment.wear))?;
        let has_species = |kept: &AnimalCache| Arc::ptr_eq(&kept.species, species);
        let animals = cached(&mut self.animals, has_species, || Ok(AnimalCache::new(species.clone())))?;
        let landscape = &*landscape;
        let land = &landscape.in_season;
        Ok(FrameData {
            gpu,
            budget,
            land,
            looks: &self.looks,
            species,
            moment,
            viewing,
            landscape,
            plant_models,
            animals: animals.frame(gpu, land, moment, budget.is_live),
            steps: self.steps.update(moment, species, land, budget.is_live),
            light,
            static_revision: self.static_revision,
        })
    }

    /// The one that is kept, an edit of it, or a new one.
    fn take_landscape(&mut self, gpu: &Gpu, request: &FrameRequest) -> Result<Landscape> {
        let land = &request.setting.land;
        if let Some(kept) = self.landscape.take_if(|kept| Arc::ptr_eq(&kept.land, land)) {
            return Ok(kept);
        }
        self.daylight = None;
        self.static_revision += 1;
        self.landscape = None;
        gpu.set(&region::uniforms(&land.region));
        let offered = self.prepared.take().filter(|offered| offered.is_for(land));
        Landscape::new(gpu, offered.unwrap_or_else(|| PreparedLandscape::new(land.clone())))
    }
}

/// What is kept if it still suits, else a new one.
pub fn cached<T>(
    kept: &mut Option<T>,
    suits: impl FnOnce(&T) -> bool,
    make: impl FnOnce() -> Result<T>,
) -> Result<&mut T> {
    let value = kept.take().filter(suits).map_or_else(make, Ok)?;
    Ok(kept.insert(value))
}

/// Returns what it has bound, to be kept until there is another.
fn bind_grazing(gpu: &Gpu, wear: &Arc<Wear>) -> Result<Arc<Wear>> {
    let shares = wear.grazing.map(|&grazed| f32::from(grazed) / f32::from(u8::MAX));
    gpu.bind(TextureSlot::Grazing, &gpu.float_texture(shares.side(), shares.values())?);
    Ok(wear.clone())
}
