//! How much daylight reaches a plant past the crowns round it.

use crate::{
    flora::CELL_M,
    land::{Grid, PlantRef},
};
use base::math::smoothstep;
use glam::Vec2;
use std::f32::consts::PI;

/// Beer's law, for each layer of crowns.
const EXTINCTION: f32 = 1.3;

#[derive(Clone, Copy, Default)]
struct Crowns {
    /// Their area over the cell's.
    cover: f32,
    /// The same, with each crown's weighted by its height.
    cover_m: f32,
}

pub(super) struct Canopy(Grid<Crowns>);

impl Canopy {
    /// For a plant grid of that many cells along a side.
    pub fn new(side: usize) -> Self {
        Self(Grid::filled(side, CELL_M, Crowns::default()))
    }

    /// A crown's shadow sweeps round it in a day, so it is shared among the cells beside it.
    pub fn add(&mut self, plant: PlantRef) {
        let radius_m = plant.crown_radius_m();
        let cells = || self.0.indices_around(plant.position, radius_m + 0.1 * plant.height_m);
        let cover = PI * (radius_m / CELL_M).powi(2) / cells().count() as f32;
        for index in cells() {
            let crowns = &mut self.0.values_mut()[index];
            crowns.cover += cover;
            crowns.cover_m += cover * plant.height_m;
        }
    }

    /// From 0 to 1, at the top of a plant. Only crowns well above its own take from it.
    pub fn light(&self, spot: Vec2, height_m: f32) -> f32 {
        let Crowns { cover, cover_m } = *self.0.nearest(spot);
        let overtopping = smoothstep(1.0, 2.0, cover_m / (cover * height_m).max(1e-6));
        libm::expf(-EXTINCTION * cover * overtopping)
    }
}
