//! A valley as its maker works on it: a generated base, and hand edits in a layer of their own.

mod brush;
mod check;
mod compose;
pub mod curve;
mod edits;
mod growing;
mod lakes;
mod overlay;
mod sculpting;
mod spec;
mod stored;
mod traces;
mod water;

pub use brush::{Brush, Tool};
pub use check::{Problem, ProblemSource, check};
pub use overlay::{Overlay, Tint, nth_tint};
pub use spec::{Lake, LandSpec, MOST_POINTS, River};
pub use traces::Traces;

use crate::{
    Place, SpawnArea, World,
    catalog::{Biome, Catalog, PlantKind, Settings, Stocking},
    land::{
        Generator, Grid, Heightmap, Land,
        generate::{BareGround, Pool},
    },
};
use base::data::Embedded;
use edits::Edits;
use glam::Vec2;
use lakes::Basin;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};
use water::{Climb, Flow};

/// What the generator made.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct GeneratedLand {
    land: Arc<Land>,
    pools: Vec<Pool>,
    /// The relief of a heightmap, before any water was dug into it.
    imported: Option<Arc<Grid<f32>>>,
}

/// All that decides a land. It shares its bulk with other drafts, so a history of them is cheap.
#[derive(Clone)]
pub struct Draft {
    spec: LandSpec,
    base: Arc<GeneratedLand>,
    edits: Edits,
    /// While a stroke is under way, this is that of the land before it.
    flow: Arc<Flow>,
    /// What the generator last proposed. The scene's nodes say what there is.
    places: Vec<Place>,
    spawn_areas: Vec<SpawnArea>,
}

/// A draft with its land.
#[derive(Clone)]
pub struct Design {
    draft: Draft,
    land: Arc<Land>,
}

impl Design {
    /// `begin` hears of each stage, with the share of the work that is done.
    pub fn grow(
        generator: Generator,
        heightmap: Option<&Heightmap>,
        catalog: &Catalog,
        begin: &mut dyn FnMut(&'static str, f32),
    ) -> Self {
        begin("Raising the mountains", 0.0);
        let imported = heightmap.map(|heightmap| Arc::new(generator.fit(heightmap)));
        let relief = generator.relief(&catalog.region, imported.as_deref());
        begin("Filling the lakes", 0.35);
        let ground = generator.water(&catalog.region, relief, imported.is_some());
        begin("Planting the forest", 0.55);
        let biomes: Vec<Biome> = catalog.biomes.iter().map(|biome| with_every_species(biome, catalog)).collect();
        let (land, pools) = generator.cover(ground, &biomes, &catalog.plant_kinds, &catalog.region);
        begin("Finding the meadows", 0.85);
        Self::of_base(generator, GeneratedLand { land: Arc::new(land), pools, imported }).restocked(catalog)
    }

    /// Takes a world's land as the generator's own.
    pub fn of_world(world: &World) -> Self {
        let generator = Generator { size_m: world.land.size_m(), ..Generator::new(world.seed, &Settings::default()) };
        let mut design =
            Self::of_base(generator, GeneratedLand { land: world.land.clone(), pools: Vec::new(), imported: None });
        design.draft.places = world.places.clone();
        design.draft.spawn_areas = world.spawn_areas.clone();
        design
    }

    fn of_base(generator: Generator, base: GeneratedLand) -> Self {
        let biomes = (1..).zip(base.land.biomes.iter().map(|cover| cover.biome.clone())).collect();
        let land = base.land.clone();
        let spec = LandSpec { generator, biomes, lakes: Vec::new(), rivers: Vec::new() };
        let (edits, flow, places, spawn_areas) = Default::default();
        Self { draft: Draft { spec, base: Arc::new(base), edits, flow, places, spawn_areas }, land }
    }

    pub fn land(&self) -> &Arc<Land> {
        &self.land
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn spec(&self) -> &LandSpec {
        &self.draft.spec
    }

    /// With the points of interest and the spawn areas that the generator proposes.
    pub fn world(&self) -> World {
        let Draft { spec, places, spawn_areas, .. } = self.draft.clone();
        World { seed: spec.generator.seed, land: self.land.clone(), places, spawn_areas, minds: BTreeMap::new() }
    }

    /// Grows again only what `spec` changes, and keeps the hand edits. A lake or a river that is new or has moved must
    /// lie on the map, and such a river must run downhill. The error is a cause.
    pub fn revised(&self, spec: LandSpec) -> Result<Self, String> {
        spec.check()?;
        let Draft { spec: before, base, .. } = &self.draft;
        let generator = &spec.generator;
        let base = if *generator == before.generator && spec.biomes == before.biomes {
            base.clone()
        } else if spec.grows_like(before) {
            let mut resounded = GeneratedLand::clone(base);
            for (cover, biome) in Arc::make_mut(&mut resounded.land).biomes.iter_mut().zip(spec.biomes.values()) {
                cover.biome = biome.clone();
            }
            Arc::new(resounded)
        } else {
            let ground = if generator.shapes_like(&before.generator) {
                let Land { heights_m, water_m, .. } = &*base.land;
                BareGround { heights_m: heights_m.clone(), water_m: water_m.clone(), pools: base.pools.clone() }
            } else {
                let region = &base.land.region;
                generator.water(region, generator.relief(region, base.imported.as_deref()), base.imported.is_some())
            };
            let biomes = Vec::from_iter(spec.biomes.values().cloned());
            let (land, pools) = generator.cover(ground, &biomes, &base.land.plant_kinds, &base.land.region);
            Arc::new(GeneratedLand { land: Arc::new(land), pools, imported: base.imported.clone() })
        };
        let draft = Draft { spec, base, ..self.draft.clone() };
        let lakes = draft.spec.lakes.iter().filter(|lake| !before.lakes.contains(lake));
        let rivers = draft.spec.rivers.iter().filter(|river| !before.rivers.contains(river));
        let shores = lakes.flat_map(|lake| lake.outline.iter().chain([&lake.centre])).map(|spot| ("lake", spot));
        let spots: Vec<_> = shores.chain(rivers.flat_map(|river| &river.points).map(|spot| ("river", spot))).collect();
        if let Some((water, spot)) = spots.iter().find(|(_, spot)| !draft.base.land.contains(**spot, 0.0)) {
            let size_m = draft.base.land.size_m();
            return Err(format!(
                "the {water} at {:.0}, {:.0} is off the map, which runs from 0 to {size_m}",
                spot.x, spot.y
            ));
        }
        let (flow, climbs) = Flow::of(&draft);
        if let Some(climb) =
            climbs.iter().find(|climb| before.rivers.iter().all(|old| old.points != climb.river.points))
        {
            return Err(format!("the river {climb}. Lead it from its source down to its mouth, and round high ground"));
        }
        Ok(self.following(Draft { flow: Arc::new(flow), ..draft }))
    }

    /// Each river that the land no longer lets run downhill, by its place in the spec, with the complaint.
    pub fn uphill_rivers(&self) -> Vec<(usize, String)> {
        let place = |climb: &Climb| self.spec().rivers.iter().position(|river| river == climb.river).unwrap_or(0);
        Flow::of(&self.draft).1.iter().map(|climb| (place(climb), climb.to_string())).collect()
    }

    /// Adds those of the catalog's kinds of plant that the land lacks. The kinds that it has stay as they are.
    pub fn add_plant_kinds(&mut self, catalog: &Catalog) -> Result<(), String> {
        let catalog = catalog.of_region(&self.land.region);
        let is_new = |kind: &&Embedded<PlantKind>| self.land.plant_kind(kind.name()).is_none();
        let added: Vec<_> = catalog.plant_kinds.iter().filter(is_new).cloned().collect();
        if !added.is_empty() {
            let GeneratedLand { mut land, pools, imported } = GeneratedLand::clone(&self.draft.base);
            Arc::make_mut(&mut land).plant_kinds.extend(added.clone());
            Arc::make_mut(&mut self.land).plant_kinds.extend(added);
            self.draft.base = Arc::new(GeneratedLand { land, pools, imported });
            self.land.check().map_err(|cause| format!("with the plants of the data folder, {cause}"))?;
        }
        Ok(())
    }

    /// After a dab of `brush` at each point of a stroke, and with the water where that has led it.
    pub fn brushed(&self, brush: &Brush, stroke: &[Vec2]) -> Self {
        self.dabbed(brush, stroke, 0).with_water_settled()
    }

    /// After the dabs of a stroke that is under way, of which it has the first `done`. The water waits for the end.
    pub fn dabbed(&self, brush: &Brush, stroke: &[Vec2], done: usize) -> Self {
        self.following(Draft { edits: brush.apply(self, stroke, done), ..self.draft.clone() })
    }

    pub fn with_water_settled(&self) -> Self {
        self.following(Draft { flow: Arc::new(Flow::of(&self.draft).0), ..self.draft.clone() })
    }

    /// With the generator's proposals for the land as it is now.
    pub fn restocked(mut self, catalog: &Catalog) -> Self {
        let Draft { spec, base, flow, .. } = &self.draft;
        let lakes = Basin::all(&self.draft).into_iter().flat_map(|basin| basin.pools());
        let pools: Vec<Pool> = base.pools.iter().copied().chain(lakes).chain(flow.pools.iter().copied()).collect();
        (self.draft.places, self.draft.spawn_areas) =
            spec.generator.stock(&self.land, &pools, &catalog.of_region(&self.land.region));
        self
    }

    /// The design of another draft. Only the tiles in which the two differ are made again.
    pub fn following(&self, draft: Draft) -> Self {
        Self { land: compose::land(self, &draft), draft }
    }
}

/// So that the Inspector shows every density, wherever it came from.
fn with_every_species(biome: &Biome, catalog: &Catalog) -> Biome {
    let each = catalog.species.iter().map(|one| Stocking { species: one.name.clone(), per_km2: one.density_in(biome) });
    let mut stocked = biome.clone();
    stocked.animals = each.collect();
    stocked
}
