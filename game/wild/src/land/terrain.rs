use super::{Buckets, Land, Plant, routes::Routes};
use crate::math::least;
use glam::Vec2;
use std::{f32::consts::TAU, sync::Arc};

const STEEPEST_WALK: f32 = 0.8;
const DEEPEST_WADE_M: f32 = 0.45;
/// Paths keep to this share of each limit, so that straying from one is not getting stuck.
const PLANNING_CARE: f32 = 0.8;
/// The radius of the widest boulder or log.
const WIDEST_OBSTACLE_M: f32 = 2.5;
const EDGE_MARGIN_M: f32 = 12.0;

/// The land with the indexes that answer questions about it quickly.
#[derive(Debug)]
pub struct Terrain {
    pub land: Arc<Land>,
    plants: Buckets,
    routes: Routes,
}

/// A spot on the waterline.
#[derive(Clone, Copy, Debug)]
pub struct Bank {
    pub position: Vec2,
    pub toward_water: Vec2,
}

impl Terrain {
    pub fn new(land: Arc<Land>) -> Self {
        Self {
            plants: Buckets::new(land.size_m(), 8.0, land.plants.iter().map(|plant| plant.position)),
            routes: Routes::new(land.size_m(), |point| is_walkable(&land, point, PLANNING_CARE)),
            land,
        }
    }

    /// The plants that stand within `reach_m` of a point.
    pub fn plants_near(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = &Plant> {
        let plants = self.plants.near(centre, reach_m).map(|index| &self.land.plants[index]);
        plants.filter(move |plant| plant.position.distance_squared(centre) <= reach_m * reach_m)
    }

    /// The trunks, boulders and bushes within `reach_m` of a point, as centre and radius.
    pub(crate) fn obstacles_near(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = (Vec2, f32)> {
        let circles =
            self.plants_near(centre, reach_m + WIDEST_OBSTACLE_M).map(|plant| (plant.position, plant.trunk_radius_m()));
        circles.filter(|circle| circle.1 > 0.0)
    }

    pub fn is_walkable(&self, point: Vec2) -> bool {
        is_walkable(&self.land, point, 1.0)
    }

    pub(crate) fn is_reachable(&self, from: Vec2, to: Vec2) -> bool {
        self.routes.joins(from, to)
    }

    /// Whether a spot belongs to the largest tract of walkable ground.
    pub(crate) fn is_mainland(&self, point: Vec2) -> bool {
        self.routes.is_mainland(point)
    }

    /// Waypoints to `to`, which is the last of them: straight if the way is clear, else by A*.
    pub(crate) fn path(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        if self.is_clear_walk(from, to) {
            return Some(vec![to]);
        }
        let mut corners = self.routes.search(from, to)?;
        corners.push(to);
        let (mut path, mut anchor) = (Vec::new(), from);
        for pair in corners.windows(2) {
            if !self.is_clear_walk(anchor, pair[1]) {
                anchor = pair[0];
                path.push(anchor);
            }
        }
        path.push(to);
        Some(path)
    }

    fn is_clear_walk(&self, from: Vec2, to: Vec2) -> bool {
        let steps = (from.distance(to) / 2.0).ceil() as usize;
        (1..=steps).all(|step| is_walkable(&self.land, from.lerp(to, step as f32 / steps as f32), PLANNING_CARE))
    }

    /// The nearest point of any waterline within `reach_m`, from either side of it.
    pub fn nearest_bank(&self, from: Vec2, reach_m: f32) -> Option<Bank> {
        const RAYS: usize = 16;
        let is_wet = |point| self.land.water_depth_m(point) > 0.0;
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

fn is_walkable(land: &Land, point: Vec2, care: f32) -> bool {
    land.contains(point, EDGE_MARGIN_M / care)
        && land.water_depth_m(point) < DEEPEST_WADE_M * care
        && land.slope(point) < STEEPEST_WALK * care
}
