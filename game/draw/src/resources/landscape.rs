//! All that is built once for a land, and built again in part when the land is edited.

use super::{heightfield::Heightfield, plant_chunks::PlantChunks, plant_grid::PlantGrid, water_tiles::WaterTiles};
use crate::gpu::Gpu;
use base::Result;
use glam::{Vec2, Vec3};
use shapes::ground::{self, Area, GroundMaps, WaterBody, height_range_m, shadow_depths, water_bodies, water_reach};
use std::sync::Arc;
use wild::{
    camp::CampState,
    catalog::Species,
    flora::{Form, Specimen, Woods},
    land::{Grid, Land, Plant, PlantRef, SpatialGrid},
};

/// The two parts of the landscape, each with ground and plants of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Zone {
    Valley,
    /// The far ranges, which are derived from the valley's edge.
    Backdrop,
}

pub struct Landscape {
    pub land: Arc<Land>,
    /// By zone.
    heightfields: [Heightfield; 2],
    plant_grids: [PlantGrid; 2],
    /// Indices of the land's plants.
    pub plants: SpatialGrid<u32>,
    pub water: WaterTiles,
    /// The land with its water at the level of those tiles, and the steps by which that has fallen.
    pub in_season: Arc<Land>,
    drawdown_step: Option<usize>,
    /// The lowest and highest ground of the valley.
    pub floor_m: f32,
    pub summit_m: f32,
    /// The direction of the light that the mountains' shadows were cast for.
    shaded_for: Option<Vec3>,
    /// The land's trees that the plant grid leaves out.
    felled: Vec<Plant>,
    /// Those that the plant grid shows.
    woods: Arc<Woods>,
    /// How closed the canopy is.
    pub(super) canopy: Grid<f32>,
    /// How far above the ground the mountains' shadow reaches.
    pub(super) shadow_depths_m: Grid<f32>,
}

/// The slow part of making a landscape, which needs no graphics context and so can be done on any thread.
/// A clone shares its bulk.
#[derive(Clone)]
pub struct PreparedLandscape {
    land: Arc<Land>,
    /// By zone.
    ground_maps: [Arc<GroundMaps>; 2],
    plants: [PlantChunks; 2],
    water: Arc<[WaterBody]>,
}

impl PreparedLandscape {
    pub fn new(land: Arc<Land>) -> Self {
        let valley = || {
            let maps = ground::valley(&land);
            (PlantChunks::new(land.plants.iter().map(Specimen::untouched), &land, &maps), maps)
        };
        let backdrop = || {
            let (maps, far_trees) = ground::backdrop(&land);
            let plants = PlantChunks::new(far_trees.iter().map(Specimen::untouched), &land, &maps);
            (plants, maps, water_bodies(&land, Area::of(&land)))
        };
        let ((near_plants, valley), (far_plants, backdrop, water)) = rayon::join(valley, backdrop);
        Self {
            ground_maps: [valley, backdrop].map(Arc::new),
            plants: [near_plants, far_plants],
            water: water.into(),
            land,
        }
    }

    /// Also fills the cache of bodies, since one takes too long to make when its animal comes into view.
    pub fn for_play(land: &Arc<Land>, all: &[Species], tell: &mut dyn FnMut(&str, f32)) -> Self {
        for (done, species) in all.iter().enumerate() {
            tell("Shaping the animals", 0.8 * done as f32 / all.len() as f32);
            super::animals::cache_bodies(species);
        }
        tell("Setting the scene", 0.8);
        Self::new(land.clone())
    }

    /// For an edit of its land. If it can, it makes again only the part that differs.
    pub fn edited(mut self, land: Arc<Land>) -> Self {
        if !self.can_become(&land) {
            return Self::new(land);
        }
        let Some(changed) = Area::between(&self.land, &land) else { return Self { land, ..self } };
        let valley = Zone::Valley as usize;
        ground::repaint(Arc::make_mut(&mut self.ground_maps[valley]), &land, changed);
        self.plants[valley].rebuild(
            land.plants.iter().map(Specimen::untouched),
            &land,
            &self.ground_maps[valley],
            changed,
        );
        let wet = water_reach(&land, changed);
        let kept = self.water.iter().filter(|body| !wet.contains(body.corner)).cloned();
        Self { water: kept.chain(water_bodies(&land, wet)).collect(), land, ..self }
    }

    /// Whether `land` has the same region, kinds of plant and backdrop.
    fn can_become(&self, land: &Land) -> bool {
        let own = &self.land.heights_m;
        let new = &land.heights_m;
        let mut edge = (0..own.side()).flat_map(|along| [along, along * own.side()]);
        self.land.region == land.region
            && self.land.plant_kinds == land.plant_kinds
            && own.side() == new.side()
            && own.spacing_m() == new.spacing_m()
            && edge.all(|index| own.values()[index] == new.values()[index])
    }

    pub fn land(&self) -> &Arc<Land> {
        &self.land
    }

    pub fn is_for(&self, land: &Arc<Land>) -> bool {
        Arc::ptr_eq(&self.land, land)
    }
}

impl Landscape {
    pub fn new(gpu: &Gpu, prepared: PreparedLandscape) -> Result<Self> {
        let PreparedLandscape { land, ground_maps: [valley, backdrop], plants, water } = prepared;
        let (floor_m, summit_m) = height_range_m(&land.heights_m);
        Ok(Self {
            heightfields: [Heightfield::new(gpu, valley)?, Heightfield::new(gpu, backdrop)?],
            plant_grids: plants.map(PlantGrid::new),
            plants: plant_index(&land),
            water: WaterTiles::new(gpu, &water)?,
            in_season: land.clone(),
            drawdown_step: Some(0),
            floor_m,
            summit_m,
            shaded_for: None,
            felled: Vec::new(),
            woods: Arc::default(),
            canopy: canopy(&land),
            shadow_depths_m: land.heights_m.map(|_| 0.0),
            land,
        })
    }

    pub fn heightfield(&self, zone: Zone) -> &Heightfield {
        &self.heightfields[zone as usize]
    }

    pub fn plant_grid(&self, zone: Zone) -> &PlantGrid {
        &self.plant_grids[zone as usize]
    }

    /// Those of the scene that still stand.
    pub fn plants_near(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = PlantRef<'_>> {
        let stands = |plant: &PlantRef| self.woods.form_of(*plant).is_some_and(|form| form != Form::Fallen);
        self.standing_or_felled_near(centre, reach_m).filter(|plant| !self.felled.contains(plant)).filter(stands)
    }

    pub fn standing_or_felled_near(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = PlantRef<'_>> {
        let plants = self.plants.near(centre, reach_m).map(|&(_, index)| &self.land.plants[index as usize]);
        plants.filter_map(|plant| self.land.look_up(plant))
    }

    /// Runs `draw` with the ground of `zone` bound. At all other times the valley's is.
    pub fn with_ground_bound(&self, gpu: &Gpu, zone: Zone, draw: impl FnOnce()) {
        if zone == Zone::Valley {
            return draw();
        }
        self.heightfield(zone).bind(gpu);
        draw();
        self.heightfield(Zone::Valley).bind(gpu);
    }

    /// Lowers or raises the water to where a drought has it at that time of year.
    pub fn update_water(&mut self, gpu: &Gpu, year: f32) -> Result<()> {
        let step = self.land.region.drawdown_step(year);
        if self.drawdown_step.replace(step) != Some(step) {
            self.in_season = self.land.in_season(year);
            self.water = WaterTiles::new(gpu, &water_bodies(&self.in_season, Area::of(&self.land)))?;
        }
        Ok(())
    }

    /// Shows the plants of another time, less the trees that are felled by then. True if any differ.
    pub fn update_plants(&mut self, woods: &Arc<Woods>, works: &CampState) -> bool {
        let felled = works.cuts.iter().filter(|cut| cut.felled_tick.is_some()).map(|cut| cut.tree).collect();
        let before = std::mem::replace(&mut self.felled, felled);
        let changed = before.iter().chain(&self.felled).filter(|it| before.contains(it) != self.felled.contains(it));
        let spots = changed.map(|tree| Area { low: tree.position, high: tree.position });
        let earlier = std::mem::replace(&mut self.woods, woods.clone());
        let whole = (!Arc::ptr_eq(&earlier, woods) && earlier != *woods).then(|| Area::of(&self.land));
        let Some(area) = spots.chain(whole).reduce(|a, b| Area { low: a.low.min(b.low), high: a.high.max(b.high) })
        else {
            return false;
        };
        let standing = woods.specimens(&self.land).filter(|it| !self.felled.contains(&it.plant));
        let valley = Zone::Valley as usize;
        self.plant_grids[valley].rebuild(standing, &self.land, &self.heightfields[valley].maps, area);
        true
    }

    /// Casts the mountains' shadows, unless the light is within `slack_rad` of where it was.
    pub fn update_shadows(&mut self, gpu: &Gpu, toward_light: Vec3, slack_rad: f32) -> Result<()> {
        if self.shaded_for.is_some_and(|last| last.distance(toward_light) <= slack_rad) {
            return Ok(());
        }
        self.shaded_for = Some(toward_light);
        let [valley, backdrop] = &mut self.heightfields;
        let far_depths_m = shadow_depths(&backdrop.maps, toward_light, |_| -1e4);
        let far_top_m = |point| {
            let on_map = point - backdrop.maps.origin;
            backdrop.maps.heights_m.sample(on_map) + far_depths_m.sample(on_map) - 6.0
        };
        self.shadow_depths_m = shadow_depths(&valley.maps, toward_light, far_top_m);
        valley.set_shadow_depths(gpu, &self.shadow_depths_m)?;
        backdrop.set_shadow_depths(gpu, &far_depths_m)
    }
}

fn plant_index(land: &Land) -> SpatialGrid<u32> {
    SpatialGrid::new(land.size_m(), 8.0, land.plants.iter().map(|plant| plant.position).zip(0..))
}

fn canopy(land: &Land) -> Grid<f32> {
    const SQUARE_M: f32 = 16.0;
    let mut cover = Grid::from_fn((land.size_m() / SQUARE_M) as usize + 1, SQUARE_M, |_| 0.0);
    for tree in land.plants().filter(|plant| plant.kind.is_tree()) {
        let square = cover.index_at(tree.position);
        cover.values_mut()[square] += std::f32::consts::PI * (tree.crown_radius_m() / SQUARE_M).powi(2);
    }
    cover
}
