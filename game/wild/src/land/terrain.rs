use super::{
    Bough, Grid, Land, Plant, PlantRef, SpatialGrid,
    haunts::Haunts,
    nav_grid::NavGrid,
    open_ground::OpenGround,
    slope_limit::{SlopeLimit, steepest_slopes},
    walkability::Walkability,
};
use base::math::least;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::{
    f32::consts::TAU,
    sync::{Arc, OnceLock},
};

/// Any slope beyond this is a crag, which only scramblers can stand on.
pub(crate) const STEEPEST_WALK: f32 = 0.8;
const STEEPEST_SCRAMBLE: f32 = 1.5;
/// The radius of the widest boulder or log.
const WIDEST_OBSTACLE_M: f32 = 2.5;
const WIDEST_CROWN_M: f32 = 12.0;

/// The land with the indexes that answer questions about it quickly.
#[derive(Debug)]
pub struct Terrain {
    pub land: Arc<Land>,
    /// Those that take the place of the land's own.
    later_plants: Option<Vec<Plant>>,
    plants: SpatialGrid<u32>,
    /// With their radii.
    obstacles: SpatialGrid<f32>,
    steepest_slopes: Grid<u8>,
    /// For walkers and for scramblers. A picture needs neither.
    nav_grid: [OnceLock<(NavGrid, OpenGround)>; 2],
    haunts: OnceLock<Haunts>,
}

/// A spot on the waterline.
#[derive(Clone, Copy, Debug)]
pub struct Bank {
    pub position: Vec2,
    pub toward_water: Vec2,
}

impl Terrain {
    pub fn new(land: Arc<Land>) -> Self {
        let steepest_slopes = steepest_slopes(&land);
        Self::planted(land, None, steepest_slopes)
    }

    /// The same ground, with other plants.
    pub(crate) fn with_plants(&self, plants: Vec<Plant>) -> Self {
        Self::planted(self.land.clone(), Some(plants), self.steepest_slopes.clone())
    }

    fn planted(land: Arc<Land>, later_plants: Option<Vec<Plant>>, steepest_slopes: Grid<u8>) -> Self {
        let plants = later_plants.as_ref().unwrap_or(&land.plants);
        let circles =
            plants.iter().filter_map(|it| land.look_up(it)).map(|plant| (plant.position, plant.trunk_radius_m()));
        Self {
            plants: SpatialGrid::new(land.size_m(), 8.0, plants.iter().map(|plant| plant.position).zip(0..)),
            obstacles: SpatialGrid::new(land.size_m(), 8.0, circles.filter(|circle| circle.1 > 0.0)),
            later_plants,
            steepest_slopes,
            nav_grid: Default::default(),
            haunts: OnceLock::new(),
            land,
        }
    }

    /// The plants that stand within `reach_m` of a point.
    pub fn plants_near(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = PlantRef<'_>> {
        let plants = self.later_plants.as_ref().unwrap_or(&self.land.plants);
        self.plants.near(centre, reach_m).filter_map(move |entry| self.land.look_up(&plants[entry.1 as usize]))
    }

    pub(crate) fn haunts(&self) -> &Haunts {
        self.haunts.get_or_init(|| Haunts::new(self))
    }

    /// Where a bird can stand on an open bough.
    pub fn perches(&self) -> impl Iterator<Item = Vec3> {
        self.haunts().perches.entries().iter().map(|&(spot, (level_m, _))| base::math::lift(spot, level_m))
    }

    /// Whether a point is above the ground and the water, and `margin_m` from every plant and mesh.
    pub fn is_clear_air(&self, point: Vec3, margin_m: f32) -> bool {
        let land = &self.land;
        land.contains(point.xz(), 4.0)
            && point.y > land.surface_m(point.xz())
            && !self.plants_near(point.xz(), WIDEST_CROWN_M + margin_m).any(|it| it.touches(land, point, margin_m))
            && !land.fixtures.props.iter().any(|prop| prop.touches(point, margin_m))
    }

    /// The tree that is climbed, if one stands at just that point.
    pub fn tree_at(&self, point: Vec2) -> Option<PlantRef<'_>> {
        self.plants_near(point, 0.01).find(PlantRef::can_be_climbed)
    }

    pub fn bough_of<'a>(&'a self, tree: PlantRef<'a>) -> Option<Bough> {
        Bough::of(&self.land, tree, |centre, reach_m| self.plants_near(centre, reach_m))
    }

    /// The trunks, boulders and bushes within `reach_m` of a point, as centre and radius.
    pub(crate) fn obstacles_near(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = (Vec2, f32)> {
        self.obstacles.near(centre, reach_m + WIDEST_OBSTACLE_M).copied()
    }

    pub(crate) fn obstacles(&self) -> &SpatialGrid<f32> {
        &self.obstacles
    }

    /// For all but scramblers.
    pub fn is_walkable(&self, point: Vec2) -> bool {
        self.slope_limit(false).is_walkable(point)
    }

    /// The first call for each kind of foot works in parallel, so it must not come from a parallel batch.
    #[inline]
    pub(crate) fn walkability(&self, scrambles: bool) -> Walkability<'_> {
        let slope_limit = self.slope_limit(scrambles);
        let (nav_grid, open_ground) = self.nav_grid[usize::from(scrambles)].get_or_init(|| {
            let nav_grid = slope_limit.nav_grid();
            // No search finds more of an obstacle than this, and a giant one would take long to mark.
            let circles =
                self.obstacles.entries().iter().map(|&(centre, radius_m)| (centre, radius_m.min(WIDEST_OBSTACLE_M)));
            let open_ground = OpenGround::new(slope_limit, &nav_grid, circles);
            (nav_grid, open_ground)
        });
        Walkability { slope_limit, nav_grid, open_ground }
    }

    fn slope_limit(&self, scrambles: bool) -> SlopeLimit<'_> {
        let steepest = if scrambles { STEEPEST_SCRAMBLE } else { STEEPEST_WALK };
        SlopeLimit { land: &self.land, worst: &self.steepest_slopes, steepest }
    }

    /// The nearest point of any waterline within `reach_m`, from either side of it.
    pub fn nearest_bank(&self, from: Vec2, reach_m: f32) -> Option<Bank> {
        self.nearest_low_bank(from, reach_m, 0.0)
    }

    /// The same, when all water has fallen by `drawdown_m`.
    pub(crate) fn nearest_low_bank(&self, from: Vec2, reach_m: f32, drawdown_m: f32) -> Option<Bank> {
        const RAYS: usize = 16;
        let is_wet = |point| self.land.water_depth_m(point) > drawdown_m;
        let starts_wet = is_wet(from);
        let crossings = (0..RAYS).filter_map(|ray| {
            let along = Vec2::from_angle(ray as f32 * TAU / RAYS as f32);
            let crosses = |metres: f32| is_wet(from + along * metres) != starts_wet;
            let beyond_m =
                (1..=(reach_m / 2.0) as usize).map(|step| step as f32 * 2.0).find(|&metres| crosses(metres))?;
            let metres = (0..20).rev().map(|back| beyond_m - back as f32 * 0.1).find(|&metres| crosses(metres))?;
            Some(from + along * metres)
        });
        let position = least(crossings.filter(|&point| self.is_walkable(point)), |point| point.distance(from))?;
        let toward_water = (-self.land.heights_m.gradient(position)).normalize_or(Vec2::X);
        Some(Bank { position, toward_water })
    }
}
