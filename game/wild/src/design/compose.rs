//! Lays the hand edits, the lakes and the flow of water over the base, tile by tile.

use super::{
    Design, Draft,
    brush::can_stand,
    edits::{Edits, TILE_SIDE, TileId, locate, samples, tile_at, tiles_around},
    lakes::{Basin, still_ground},
    water::Flow,
};
use crate::land::{
    Land, Plant,
    generate::{PLANT_SQUARE_M, PlantScatterer},
};
use base::random::KeyedRng;
use std::{collections::BTreeSet, sync::Arc};

/// The land of `draft`. Where it is like that of `before`, it is taken from there.
pub(super) fn land(before: &Design, draft: &Draft) -> Arc<Land> {
    let base = &draft.base.land;
    let grid = &base.heights_m;
    let basins = Basin::all(draft);
    let (start, old_edits, old_flow, old_basins) = if Arc::ptr_eq(&before.draft.base, &draft.base) {
        (&before.land, &before.draft.edits, &*before.draft.flow, Basin::all(&before.draft))
    } else {
        (base, &Edits::default(), &Flow::default(), Vec::new())
    };
    let mut tiles = draft.edits.changes(old_edits);
    tiles.extend(draft.flow.changes(old_flow));
    for (these, those) in [(&basins, &old_basins), (&old_basins, &basins)] {
        let changed = these.iter().filter(|basin| !those.iter().any(|other| basin.is_like(other)));
        tiles.extend(changed.flat_map(|basin| basin.tiles(grid)));
    }
    if tiles.is_empty() {
        return start.clone();
    }
    let mut land = Land::clone(start);
    let has_trails = draft.edits.tiles().any(|(_, tile)| !tile.trails.is_empty());
    land.trails = has_trails.then(|| land.trails.take().unwrap_or_else(|| grid.map(|_| 0)));
    for index in tiles.iter().flat_map(|&id| samples(grid, id, 0)) {
        let (id, place) = locate(grid, index);
        (land.heights_m.values_mut()[index], land.water_m.values_mut()[index]) =
            draft.flow.over((id, place), still_ground(draft, &basins, index));
        share_out(&mut land, draft, index);
        if let Some(trails) = &mut land.trails {
            trails.values_mut()[index] = draft.edits.tile(id).and_then(|it| it.trails.get(place).copied()).unwrap_or(0);
        }
    }
    replant(&mut land, draft, &tiles);
    Arc::new(land)
}

fn share_out(land: &mut Land, draft: &Draft, index: usize) {
    let (id, place) = locate(&land.heights_m, index);
    let tile = draft.edits.tile(id);
    let painted = |biome: &u64| tile.and_then(|tile| tile.paint.get(biome)).map_or(0.0, |all| f32::from(all[place]));
    let total: f32 = draft.spec.biomes.keys().map(painted).sum();
    let unpainted = (1.0 - total / 255.0).max(0.0);
    let thinning = 255.0 / total.max(255.0);
    for ((cover, base), biome) in land.biomes.iter_mut().zip(&draft.base.land.biomes).zip(draft.spec.biomes.keys()) {
        let share = f32::from(base.share.values()[index]) * unpainted + painted(biome) * thinning;
        cover.share.values_mut()[index] = share.round() as u8;
    }
}

/// A tile keeps the base's plants if its ground is the base's, and is sown again if not.
fn replant(land: &mut Land, draft: &Draft, changed: &BTreeSet<TileId>) {
    let base = &draft.base.land;
    let grid = &draft.base.land.heights_m;
    let tile_m = grid.spacing_m() * TILE_SIDE as f32;
    let middle = |(column, row): TileId| (glam::Vec2::new(column.into(), row.into()) + 0.5) * tile_m;
    // A plant looks at the ground a little way round it, which may be another tile's.
    let tiles: BTreeSet<TileId> = changed.iter().flat_map(|&id| tiles_around(grid, middle(id), tile_m)).collect();
    let painted = |index: usize| draft.edits.painted(grid, index, draft.spec.biomes.keys()).min(1.0);
    let differs = |index: usize| {
        painted(index) > 0.0
            || land.heights_m.values()[index] != grid.values()[index]
            || land.water_m.values()[index] != base.water_m.values()[index]
            || land.biomes.iter().zip(&base.biomes).any(|(a, b)| a.share.values()[index] != b.share.values()[index])
    };
    let sown: BTreeSet<TileId> = tiles.iter().copied().filter(|&id| samples(grid, id, 2).any(differs)).collect();
    let scatterer = PlantScatterer::new(&draft.spec.generator, land);
    let tile_of = |plant: &Plant| tile_at(grid, plant.position);
    let squares = |tile: u16| {
        let [first, end] = [0.0, 1.0].map(|side| ((f32::from(tile) + side) * tile_m / PLANT_SQUARE_M) as usize);
        first..end
    };
    let fresh =
        sown.iter().flat_map(|&(column, row)| squares(row).flat_map(move |z| squares(column).map(move |x| (x, z))));
    let kept = base.plants.iter().filter(|plant| tiles.contains(&tile_of(plant)) && !sown.contains(&tile_of(plant)));
    let is_spared = |plant: &Plant| {
        let (id, place) = locate(grid, grid.index_at(plant.position));
        let luck = KeyedRng::new(plant.position.x.to_bits().into()).key(plant.position.y.to_bits()).unit();
        draft.edits.tile(id).is_none_or(|tile| luck * 255.0 >= f32::from(tile.cleared[place]))
    };
    let grown = fresh
        .filter_map(|(x, z)| scatterer.in_square(x, z, |spot| painted(grid.index_at(spot))))
        .chain(kept.copied())
        .filter(|plant| is_spared(plant) && land.trail_share(plant.position) == 0.0);
    let planted = tiles.iter().filter_map(|&id| draft.edits.tile(id)).flat_map(|tile| &tile.planted);
    let plants: Vec<Plant> = grown.chain(planted.copied().filter(|plant| can_stand(land, plant.position))).collect();
    land.plants.retain(|plant| !tiles.contains(&tile_of(plant)));
    land.plants.extend(plants);
    // The generator's own order, whichever tiles came first.
    land.plants.sort_by_key(|plant| {
        let square = (plant.position / PLANT_SQUARE_M).as_uvec2();
        (square.y, square.x, plant.position.x.to_bits(), plant.position.y.to_bits(), plant.kind)
    });
}
