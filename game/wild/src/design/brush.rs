//! What a dab of each brush does to the hand edits.

use super::{
    Design,
    edits::{Edits, MOST_RAISED_M, TILE_SAMPLES, Tile, locate, tile_at, tiles_around},
    lakes::Basin,
    sculpting::Dab,
};
use crate::land::{Grid, Land, Plant, SpatialGrid, generate::packable};
use base::{math::smoothstep, random::KeyedRng, store::Name};
use glam::Vec2;

/// Sculpting fades out this near the edge, so that the land still meets the far ranges.
const EDGE_M: f32 = 40.0;
/// A dab at full strength tries to plant one in every so many square metres.
const PLANT_M2: f32 = 250.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Tool {
    /// A biome, by its number in the [`super::LandSpec`].
    Paint(u64),
    Raise,
    Lower,
    Smooth,
    /// To the height at which the stroke began.
    Flatten,
    /// One even slope between the ends of the stroke, whatever the strength.
    Ramp,
    /// Raises the ground to the left of the stroke, as the map shows it, and leaves a face along it.
    Cliff,
    Erode,
    /// Smooths a way, and wears it bare.
    Trail,
    Plant(Name),
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    pub tool: Tool,
    pub radius_m: f32,
    /// From 0 to 1.
    pub strength: f32,
    /// The share of its radius over which it fades out, from 0 to 1.
    pub softness: f32,
}

impl Brush {
    /// The edits of `design` after the dabs of a stroke, of which it already has the first `done`.
    pub(super) fn apply(&self, design: &Design, stroke: &[Vec2], done: usize) -> Edits {
        let basins = Basin::all(&design.draft);
        let mut edits = design.draft.edits.clone();
        let first = if self.tool == Tool::Ramp { done.max(stroke.len().saturating_sub(1)) } else { done };
        for last in first..stroke.len() {
            self.sculpt(design, &basins, &stroke[..=last], &mut edits);
            self.cover(stroke[last], &mut edits, &design.land);
        }
        edits
    }

    fn sculpt(&self, design: &Design, basins: &[Basin], stroke: &[Vec2], edits: &mut Edits) {
        let grid = &design.land.heights_m;
        let height_m =
            |index| grid.values()[index] + edits.sculpted_m(grid, index) - design.draft.edits.sculpted_m(grid, index);
        for (index, rise_m) in (Dab { brush: self, stroke, grid, height_m: &height_m }).rises_m() {
            let point = grid.position(index);
            let inland = smoothstep(0.0, EDGE_M, point.min(grid.size_m() - point).min_element());
            let (id, place) = locate(grid, index);
            let tile = edits.tile_mut(id);
            tile.lets_water_flow = true;
            // A lake shapes its own bed, so what is to show there must come after it.
            let is_over_lake = basins.iter().any(|basin| basin.shapes(point));
            let layer_m = if is_over_lake { &mut tile.over_lake_m } else { &mut tile.raised_m };
            layer_m.resize(TILE_SAMPLES, 0.0);
            layer_m[place] = packable(layer_m[place] + rise_m * inland).clamp(-MOST_RAISED_M, MOST_RAISED_M);
        }
    }

    fn cover(&self, centre: Vec2, edits: &mut Edits, land: &Land) {
        let grid = &land.heights_m;
        for (index, weight) in self.weights(grid, centre) {
            let (id, place) = locate(grid, index);
            match self.tool {
                Tool::Paint(biome) => paint(edits.tile_mut(id), place, biome, weight),
                Tool::Clear => {
                    let cleared = &mut edits.tile_mut(id).cleared[place];
                    *cleared = toward_full(*cleared, weight);
                }
                Tool::Trail => {
                    let trails = &mut edits.tile_mut(id).trails;
                    trails.resize(TILE_SAMPLES, 0);
                    // The greatest and not the sum, so that the edge can lie between two samples.
                    let across = grid.position(index).distance(centre) / self.radius_m;
                    trails[place] = trails[place].max((255.0 * smoothstep(1.0, 0.1, across)) as u8);
                }
                _ => break,
            }
        }
        // The count makes a second dab on one spot differ from the first.
        let rng = KeyedRng::new(centre.x.to_bits().into()).key(centre.y.to_bits()).index(edits.planted_count());
        match self.tool {
            Tool::Plant(kind) => self.plant(kind, centre, rng, edits, land),
            Tool::Clear | Tool::Trail => {
                let is_spared = |plant: &Plant| {
                    !rng.key(plant.position.x.to_bits())
                        .chance(self.strength * self.falloff(plant.position.distance(centre)))
                };
                for id in tiles_around(grid, centre, self.radius_m) {
                    if edits.tile(id).is_some() {
                        edits.tile_mut(id).planted.retain(is_spared);
                    }
                }
            }
            _ => {}
        }
    }

    /// 1 over its middle, and 0 at its rim.
    pub(super) fn falloff(&self, from_centre_m: f32) -> f32 {
        smoothstep(self.radius_m, self.radius_m * (1.0 - self.softness.max(0.01)), from_centre_m)
    }

    /// The samples that a dab touches, each with how strongly.
    pub(super) fn weights(&self, grid: &Grid<f32>, centre: Vec2) -> impl Iterator<Item = (usize, f32)> {
        let weigh = move |index| (index, self.strength * self.falloff(grid.position(index).distance(centre)));
        grid.indices_around(centre, self.radius_m).map(weigh).filter(|sample| sample.1 > 0.0)
    }

    fn plant(&self, name: Name, centre: Vec2, rng: KeyedRng, edits: &mut Edits, land: &Land) {
        let Some(kind) = land.plant_kind(name) else { return };
        let gap_m = if kind.is_tree() { 5.0 } else { 2.5 };
        let rivals = land.plants().filter(|plant| {
            plant.kind.is_tree() == kind.is_tree() && plant.position.distance(centre) < self.radius_m + gap_m
        });
        let rivals: Vec<_> = rivals.map(|plant| (plant.position, ())).collect();
        let rivals = SpatialGrid::new(land.size_m(), 32.0, rivals.into_iter());
        let tries = (self.strength * std::f32::consts::PI * self.radius_m.powi(2) / PLANT_M2).ceil() as usize;
        for rng in (0..tries).map(|attempt| rng.index(attempt)) {
            let position = ((centre + rng.in_disc() * self.radius_m) * 16.0).round() / 16.0;
            let id = tile_at(&land.heights_m, position);
            let is_crowded = |tile: &Tile| tile.planted.iter().any(|plant| plant.position.distance(position) < gap_m);
            if land.contains(position, 1.0)
                && can_stand(land, position)
                && rivals.near(position, gap_m).next().is_none()
                && !edits.tile(id).is_some_and(is_crowded)
            {
                let height_m = (kind.height_m * rng.purpose("age").between(0.6, 1.0) * 16.0).ceil() / 16.0;
                edits.tile_mut(id).planted.push(Plant { kind: name, position, height_m });
            }
        }
    }
}

/// Whether a plant that was set by hand has ground to stand on.
pub(super) fn can_stand(land: &Land, position: Vec2) -> bool {
    land.contains(position, 0.0) && land.water_depth_m(position) < 0.25
}

/// A biome takes `weight` of what it does not have yet, and brings back what was cleared or worn away.
fn paint(tile: &mut Tile, place: usize, biome: u64, weight: f32) {
    let fade = |share: &mut u8| *share = (f32::from(*share) * (1.0 - weight)) as u8;
    tile.paint.iter_mut().filter(|(other, _)| **other != biome).for_each(|(_, shares)| fade(&mut shares[place]));
    fade(&mut tile.cleared[place]);
    tile.trails.get_mut(place).into_iter().for_each(fade);
    let own = &mut tile.paint.entry(biome).or_insert_with(|| vec![0; TILE_SAMPLES])[place];
    *own = toward_full(*own, weight);
}

fn toward_full(share: u8, weight: f32) -> u8 {
    share + (f32::from(u8::MAX - share) * weight.min(1.0)).ceil() as u8
}
