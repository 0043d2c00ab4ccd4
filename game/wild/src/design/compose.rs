//! Lays the hand edits and the lakes over the base, tile by tile.

use super::{
    Design, Draft,
    brush::can_stand,
    edits::{Edits, TILE_SIDE, TileId, locate, samples, tile_at, tiles_around},
};
use crate::land::{
    Land, NO_WATER_M, Plant,
    generate::{PLANT_SQUARE_M, PlantScatterer, Pool, Shore, packable},
};
use base::{math::least, random::KeyedRng};
use std::{collections::BTreeSet, sync::Arc};

/// No stream is this deep.
const POOL_DEPTH_M: f32 = 0.5;

/// The land of `draft`. Where it is like that of `before`, it is taken from there.
pub(super) fn land(before: &Design, draft: &Draft) -> Arc<Land> {
    let base = &draft.base.land;
    let shores = shores(draft);
    let (start, mut tiles, old_shores) = if Arc::ptr_eq(&before.draft.base, &draft.base) {
        (&before.land, draft.edits.changes(&before.draft.edits), self::shores(&before.draft))
    } else {
        (base, draft.edits.changes(&Edits::default()), Vec::new())
    };
    let is_alike = |a: &Shore, b: &Shore| (a.pool, a.level_m) == (b.pool, b.level_m);
    for (these, those) in [(&shores, &old_shores), (&old_shores, &shores)] {
        for shore in these.iter().filter(|shore| !those.iter().any(|other| is_alike(shore, other))) {
            tiles.extend(tiles_around(&base.heights_m, shore.pool.centre, shore.pool.reach_m()));
        }
    }
    if tiles.is_empty() {
        return start.clone();
    }
    let mut land = Land::clone(start);
    for index in tiles.iter().flat_map(|&id| samples(&base.heights_m, id, 0)) {
        (land.heights_m.values_mut()[index], land.water_m.values_mut()[index]) = ground(draft, &shores, index);
        share_out(&mut land, draft, index);
    }
    replant(&mut land, draft, &tiles);
    Arc::new(land)
}

/// A lake lies level with any pool that it meets, and lakes that meet take the lowest of their levels.
fn shores(draft: &Draft) -> Vec<Shore> {
    let Land { heights_m, water_m, .. } = &*draft.base.land;
    let mut pools: Vec<Pool> = draft.spec.lakes.iter().map(super::Lake::pool).collect();
    // Lakes are dug in an order that no other lake's coming or going changes.
    pools.sort_by_key(|pool| [pool.centre.x, pool.centre.y, pool.radius_m].map(f32::to_bits));
    let own_level_m = |pool: &Pool| {
        let gap_m = |&index: &usize| heights_m.position(index).distance(pool.centre);
        let met = heights_m.indices_around(pool.centre, pool.reach_m()).filter(|index| {
            water_m.values()[*index] - heights_m.values()[*index] > POOL_DEPTH_M
                && gap_m(index) < pool.radius_m * 1.6 + 40.0
        });
        let in_the_land = || pool.level_m(|point| draft.edits.height_m(heights_m, heights_m.index_at(point)));
        least(met, gap_m).map_or_else(in_the_land, |index| water_m.values()[index])
    };
    let mut levels_m: Vec<f32> = pools.iter().map(own_level_m).collect();
    let meet = |a: Pool, b: Pool| a.centre.distance(b.centre) < (a.radius_m + b.radius_m) * 1.5 + 30.0;
    let pairs = || (0..pools.len()).flat_map(|one| (0..pools.len()).map(move |other| (one, other)));
    while let Some((one, other)) = pairs().find(|&(a, b)| levels_m[b] < levels_m[a] && meet(pools[a], pools[b])) {
        levels_m[one] = levels_m[other];
    }
    pools.into_iter().zip(levels_m).map(|(pool, level_m)| Shore::new(KeyedRng::new(0), pool, level_m)).collect()
}

/// The height and the water level of one sample.
fn ground(draft: &Draft, shores: &[Shore], index: usize) -> (f32, f32) {
    let Land { heights_m, water_m, .. } = &*draft.base.land;
    let point = heights_m.position(index);
    let mut level_m = water_m.values()[index];
    let mut height_m = draft.edits.height_m(heights_m, index);
    // Water does not flow, so the rim that holds it cannot be dug away.
    if level_m > NO_WATER_M && water_m.neighbours(index).any(|other| water_m.values()[other] <= NO_WATER_M) {
        height_m = height_m.max(heights_m.values()[index].min(level_m + 0.25));
    }
    for shore in shores.iter().filter(|shore| (point - shore.pool.centre).abs().max_element() < shore.pool.reach_m()) {
        let (dug_m, holds_water) = shore.shape(point, height_m);
        let dug_m = packable(dug_m);
        if level_m == shore.level_m {
            height_m = height_m.min(dug_m);
        } else if holds_water {
            height_m = dug_m;
            level_m = shore.level_m;
        } else {
            // A stream keeps its depth down the new bank.
            level_m += if level_m > NO_WATER_M { dug_m - height_m } else { 0.0 };
            height_m = dug_m;
        }
    }
    (height_m, level_m)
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
        .filter(is_spared);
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
