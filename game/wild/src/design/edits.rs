//! The layer of hand edits. It is sparse, and a copy shares the tiles that it has not changed.

use crate::land::{Grid, Plant};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// Samples along a side of a tile.
pub(super) const TILE_SIDE: usize = 16;
pub(super) const TILE_SAMPLES: usize = TILE_SIDE * TILE_SIDE;
pub(super) const MOST_RAISED_M: f32 = 2000.0;

/// A column and a row of tiles. They count from the origin, so edits stay put when the land changes size.
pub(super) type TileId = (u16, u16);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Edits(BTreeMap<TileId, Arc<Tile>>);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tile {
    pub raised_m: Vec<f32>,
    /// The share, out of 255, of the generator's plants that are gone.
    pub cleared: Vec<u8>,
    /// The share, out of 255, that each biome has taken from the generator's.
    pub paint: BTreeMap<u64, Vec<u8>>,
    pub planted: Vec<Plant>,
    /// What was sculpted on a lake's bed or banks, such as an island. It is empty or whole, as `trails` is.
    pub over_lake_m: Vec<f32>,
    /// The share, out of 255, that is worn bare.
    pub trails: Vec<u8>,
    /// Sculpting sets this. Until then, the water of the tile stays where it is.
    pub lets_water_flow: bool,
}

impl Tile {
    pub fn over_lake_at(&self, place: usize) -> f32 {
        self.over_lake_m.get(place).copied().unwrap_or(0.0)
    }
}

/// The tile that holds a sample, and the sample's place in it.
pub(super) fn locate<T>(grid: &Grid<T>, index: usize) -> (TileId, usize) {
    let column = index % grid.side();
    let row = index / grid.side();
    (((column / TILE_SIDE) as u16, (row / TILE_SIDE) as u16), row % TILE_SIDE * TILE_SIDE + column % TILE_SIDE)
}

pub(super) fn tile_at<T>(grid: &Grid<T>, point: Vec2) -> TileId {
    (point / (grid.spacing_m() * TILE_SIDE as f32)).as_u16vec2().into()
}

/// The tiles of a grid that the square reaching `reach_m` from `centre` touches.
pub(super) fn tiles_around<T>(grid: &Grid<T>, centre: Vec2, reach_m: f32) -> impl Iterator<Item = TileId> + use<T> {
    let [low, high] = [-reach_m, reach_m].map(|way_m| tile_at(grid, (centre + way_m).min(Vec2::splat(grid.size_m()))));
    (low.0..=high.0).flat_map(move |column| (low.1..=high.1).map(move |row| (column, row)))
}

/// The indices of a tile's samples, and of so many more to each side.
pub(super) fn samples<T>(grid: &Grid<T>, (column, row): TileId, margin: usize) -> impl Iterator<Item = usize> + use<T> {
    let side = grid.side();
    let lines = move |tile: u16| {
        let first = usize::from(tile) * TILE_SIDE;
        first.saturating_sub(margin)..(first + TILE_SIDE + margin).min(side)
    };
    lines(row).flat_map(move |row| lines(column).map(move |column| row * side + column))
}

impl Edits {
    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        self.0.get(&id).map(|tile| &**tile)
    }

    pub fn tiles(&self) -> impl Iterator<Item = (TileId, &Tile)> {
        self.0.iter().map(|(&id, tile)| (id, &**tile))
    }

    pub fn tile_mut(&mut self, id: TileId) -> &mut Tile {
        let blank = || Tile {
            raised_m: vec![0.0; TILE_SAMPLES],
            cleared: vec![0; TILE_SAMPLES],
            paint: BTreeMap::new(),
            planted: Vec::new(),
            over_lake_m: Vec::new(),
            trails: Vec::new(),
            lets_water_flow: false,
        };
        Arc::make_mut(self.0.entry(id).or_insert_with(|| Arc::new(blank())))
    }

    /// All that a sample has been raised by, before the lakes and after them.
    pub fn sculpted_m<T>(&self, grid: &Grid<T>, index: usize) -> f32 {
        let (id, place) = locate(grid, index);
        self.tile(id).map_or(0.0, |tile| tile.raised_m[place] + tile.over_lake_at(place))
    }

    /// The height of a sample as it was sculpted, before any lake is dug.
    pub fn height_m(&self, base_m: &Grid<f32>, index: usize) -> f32 {
        let (id, place) = locate(base_m, index);
        base_m.values()[index] + self.tile(id).map_or(0.0, |tile| tile.raised_m[place])
    }

    /// The share of a sample that has been painted with any of `biomes`.
    pub fn painted<'a, T>(&self, grid: &Grid<T>, index: usize, biomes: impl Iterator<Item = &'a u64>) -> f32 {
        let (id, place) = locate(grid, index);
        self.tile(id).map_or(0.0, |tile| {
            biomes.filter_map(|biome| tile.paint.get(biome)).map(|all| f32::from(all[place]) / 255.0).sum()
        })
    }

    pub fn planted_count(&self) -> usize {
        self.0.values().map(|tile| tile.planted.len()).sum()
    }

    /// The tiles in which the two may differ.
    pub fn changes(&self, other: &Self) -> BTreeSet<TileId> {
        let is_shared = |id: &TileId| self.0.get(id).zip(other.0.get(id)).is_some_and(|(a, b)| Arc::ptr_eq(a, b));
        self.0.keys().chain(other.0.keys()).copied().filter(|id| !is_shared(id)).collect()
    }

    /// Checks edits that came from a file.
    pub fn is_valid(&self) -> bool {
        self.0.values().all(|tile| {
            tile.raised_m.len() == TILE_SAMPLES
                && [tile.over_lake_m.len(), tile.trails.len()].iter().all(|count| [0, TILE_SAMPLES].contains(count))
                && tile.raised_m.iter().chain(&tile.over_lake_m).all(|raised_m| raised_m.abs() <= MOST_RAISED_M)
                && tile.paint.values().chain([&tile.cleared]).all(|shares| shares.len() == TILE_SAMPLES)
                && tile.planted.iter().all(|plant| (0.0..=50.0).contains(&plant.height_m))
        })
    }
}
