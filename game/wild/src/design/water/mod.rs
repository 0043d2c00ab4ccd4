//! Leads water over a sculpted land: into hollows, round dams, and down the rivers that a maker has drawn.
//!
//! It starts only from tiles that let water flow, so a scene's other water stays as it is.

mod channel;
mod hollows;
mod sheet;
mod streams;

use super::{
    Draft, River,
    edits::{MOST_RAISED_M, TileId, locate, samples},
    lakes::{Basin, RIM_M, still_ground},
};
use crate::land::generate::{Pool, packable};
use channel::Channel;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use sheet::Sheet;
use std::collections::{BTreeMap, BTreeSet};
use streams::Diversion;

/// Less sculpting than this leaves a sample untouched.
const LEAST_SCULPTED_M: f32 = 0.05;

/// What flowing water has changed, sample by sample. It is stored, so that no later change to the code can move it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Flow {
    /// In order of place.
    tiles: BTreeMap<TileId, Vec<Change>>,
    /// Where its drinking places are looked for.
    pub pools: Vec<Pool>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Change {
    place: usize,
    raised_m: f32,
    level_m: f32,
}

/// A river that would have to run uphill.
pub(super) struct Climb<'a> {
    pub river: &'a River,
    pub spot: Vec2,
    pub height_m: f32,
}

impl Flow {
    /// With the rivers that do not run downhill. They are cut all the same, through whatever stands in their way.
    pub fn of(draft: &Draft) -> (Self, Vec<Climb<'_>>) {
        let base = &draft.base.land;
        let grid = &base.heights_m;
        let flowing =
            || draft.edits.tiles().filter(|(_, tile)| tile.lets_water_flow).flat_map(|it| samples(grid, it.0, 0));
        if draft.spec.rivers.is_empty() && flowing().next().is_none() {
            return Default::default();
        }
        let basins = Basin::all(draft);
        let untouched = Sheet { heights_m: grid.clone(), water_m: base.water_m.clone() };
        let mut still = untouched.clone();
        let tiles = draft.edits.tiles().map(|it| it.0).chain(basins.iter().flat_map(|basin| basin.tiles(grid)));
        for index in BTreeSet::from_iter(tiles).into_iter().flat_map(|id| samples(grid, id, 0)) {
            (still.heights_m.values_mut()[index], still.water_m.values_mut()[index]) =
                still_ground(draft, &basins, index);
        }
        let sculpted =
            flowing().filter(|&index| draft.edits.sculpted_m(grid, index).abs() > LEAST_SCULPTED_M).collect();

        let mut sheet = still.clone();
        let leaks = hollows::flood_banks(&mut sheet, &sculpted);
        let breaches = streams::dams(&sheet, &untouched, &sculpted).into_iter().chain(streams::spills(&sheet, &leaks));
        let diversions: Vec<_> = breaches.map(|breach| Diversion::trace(&sheet, &untouched, breach)).collect();
        for leak in leaks {
            sheet.heights_m.values_mut()[leak] = packable(sheet.level_m(leak) + RIM_M);
        }
        let mut pools = Vec::new();
        for diversion in &diversions {
            diversion.dry_old_bed(&mut sheet);
        }
        for Diversion { breach, channel } in &diversions {
            if breach.is_dam {
                pools.extend(hollows::fill_behind_dam(&mut sheet, &sculpted, breach.last_wet));
            }
            channel.cut(&mut sheet);
        }
        pools.extend(hollows::fill_pits(&mut sheet, &untouched, &sculpted, flowing()));
        let mut climbs = Vec::new();
        for river in &draft.spec.rivers {
            let channel = Channel::of(river);
            climbs.extend(channel.climb(&sheet).map(|(spot, height_m)| Climb { river, spot, height_m }));
            channel.cut(&mut sheet);
            pools.extend(channel.pools());
        }
        (Self { pools, ..Self::between(&still, &sheet) }, climbs)
    }

    fn between(before: &Sheet, after: &Sheet) -> Self {
        let mut flow = Self::default();
        for index in 0..before.heights_m.values().len() {
            let raised_m = after.ground_m(index) - before.ground_m(index);
            if raised_m != 0.0 || after.level_m(index) != before.level_m(index) {
                let (id, place) = locate(&before.heights_m, index);
                flow.tiles.entry(id).or_default().push(Change { place, raised_m, level_m: after.level_m(index) });
            }
        }
        flow
    }

    /// The height and the water level of a sample, from those that it has before any water flows.
    pub fn over(&self, (id, place): (TileId, usize), (height_m, level_m): (f32, f32)) -> (f32, f32) {
        let changes = self.tiles.get(&id).map_or(&[][..], Vec::as_slice);
        match changes.binary_search_by_key(&place, |change| change.place) {
            Ok(found) => (height_m + changes[found].raised_m, changes[found].level_m),
            Err(_) => (height_m, level_m),
        }
    }

    /// The tiles in which the two differ.
    pub fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = TileId> {
        let ids = self.tiles.keys().chain(other.tiles.keys());
        ids.filter(|id| self.tiles.get(id) != other.tiles.get(id)).copied()
    }

    /// Checks one that came from a file.
    pub fn is_valid(&self) -> bool {
        let is_bounded =
            |it: &Change| it.raised_m.abs() <= 4.0 * MOST_RAISED_M && it.level_m.abs() <= 10.0 * MOST_RAISED_M;
        self.tiles.values().flatten().all(is_bounded) && self.pools.iter().all(Pool::is_valid)
    }
}

impl std::fmt::Display for Climb<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "would run uphill, by {:.0} m at {:.0}, {:.0}", self.height_m, self.spot.x, self.spot.y)
    }
}
