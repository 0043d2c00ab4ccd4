//! What a dab of each brush does to the hand edits.

use super::edits::{Edits, MOST_RAISED_M, TILE_SAMPLES, Tile, locate, tile_at, tiles_around};
use crate::land::{Grid, Land, Plant, SpatialGrid, generate::packable};
use base::store::Name;
use base::{math::smoothstep, random::KeyedRng};
use glam::Vec2;

/// Sculpting fades out this near the edge, so that the land still meets the far ranges.
const EDGE_M: f32 = 40.0;
/// What a dab at full strength raises its middle by, as a share of its radius.
const RISE: f32 = 0.04;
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
    Plant(Name),
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    pub tool: Tool,
    pub radius_m: f32,
    /// From 0 to 1.
    pub strength: f32,
}

impl Brush {
    pub(super) fn dab(&self, centre: Vec2, edits: &mut Edits, base: &Land, land: &Land) {
        let heights_m = &base.heights_m;
        let within = heights_m.indices_around(centre, self.radius_m);
        let within: Vec<usize> = within.filter(|&index| self.weight(centre, heights_m.position(index)) > 0.0).collect();
        let before = edits.clone();
        for index in within {
            let point = heights_m.position(index);
            let (id, place) = locate(heights_m, index);
            let weight = self.weight(centre, point);
            let mound_m = RISE * self.radius_m * self.strength * smoothstep(self.radius_m, 0.0, point.distance(centre));
            let rise_m = match self.tool {
                Tool::Raise => mound_m,
                Tool::Lower => -mound_m,
                Tool::Smooth => weight * self.hollowness_m(&before, heights_m, index),
                Tool::Paint(biome) => {
                    paint(edits.tile_mut(id), place, biome, weight);
                    continue;
                }
                Tool::Clear => {
                    let cleared = &mut edits.tile_mut(id).cleared[place];
                    *cleared = toward_full(*cleared, weight);
                    continue;
                }
                Tool::Plant(_) => break,
            };
            let inland = smoothstep(0.0, EDGE_M, point.min(heights_m.size_m() - point).min_element());
            let raised_m = &mut edits.tile_mut(id).raised_m[place];
            *raised_m = packable(*raised_m + rise_m * inland).clamp(-MOST_RAISED_M, MOST_RAISED_M);
        }
        // The count makes a second dab on one spot differ from the first.
        let rng = KeyedRng::new(centre.x.to_bits().into()).key(centre.y.to_bits()).index(edits.planted_count());
        match self.tool {
            Tool::Plant(kind) => self.plant(kind, centre, rng, edits, land),
            Tool::Clear => {
                for id in tiles_around(heights_m, centre, self.radius_m).filter(|&id| before.tile(id).is_some()) {
                    let is_spared = |plant: &Plant| {
                        !rng.key(plant.position.x.to_bits()).chance(self.weight(centre, plant.position))
                    };
                    edits.tile_mut(id).planted.retain(is_spared);
                }
            }
            _ => {}
        }
    }

    /// Even over most of the brush, and fading at its rim.
    fn weight(&self, centre: Vec2, point: Vec2) -> f32 {
        self.strength * smoothstep(self.radius_m, self.radius_m * 0.7, point.distance(centre))
    }

    /// How far a sample lies below the ground round it. A larger brush looks further.
    fn hollowness_m(&self, edits: &Edits, base_m: &Grid<f32>, index: usize) -> f32 {
        let point = base_m.position(index);
        let reach_m = (self.radius_m * 0.15).max(base_m.spacing_m());
        let offsets = (0..16).map(|step| Vec2::from_angle(step as f32 * 2.4) * reach_m * (0.3 + step as f32 / 16.0));
        let both_sides = offsets.flat_map(|offset| [point + offset, point - offset]);
        let around_m: f32 = both_sides.map(|spot| edits.height_m(base_m, base_m.index_at(spot))).sum();
        around_m / 32.0 - edits.height_m(base_m, index)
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

/// A biome takes `weight` of what it does not have yet, and brings back the plants that were cleared.
fn paint(tile: &mut Tile, place: usize, biome: u64, weight: f32) {
    let fade = |share: &mut u8| *share = (f32::from(*share) * (1.0 - weight)) as u8;
    tile.paint.iter_mut().filter(|(other, _)| **other != biome).for_each(|(_, shares)| fade(&mut shares[place]));
    fade(&mut tile.cleared[place]);
    let own = &mut tile.paint.entry(biome).or_insert_with(|| vec![0; TILE_SAMPLES])[place];
    *own = toward_full(*own, weight);
}

fn toward_full(share: u8, weight: f32) -> u8 {
    share + (f32::from(u8::MAX - share) * weight.min(1.0)).ceil() as u8
}
