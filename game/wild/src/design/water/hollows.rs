//! Still water finds the ground that has been dug for it.

use super::sheet::{Flood, Sheet};
use crate::land::generate::{Pool, packable};
use glam::Vec2;
use std::collections::BTreeSet;

/// A hollow fills once it is this much deeper than the land's own was.
const LEAST_DEPTH_M: f32 = 1.0;
/// A pond stands this far below the lowest point of its rim.
const FREEBOARD_M: f32 = 0.35;
/// Ground this far below the highest that a flood has met lies beyond the rim.
const SAG_M: f32 = 0.25;
/// The most samples of untouched ground that a pond may cover, or a pit in a wide basin would drown all of it.
const MOST_DROWNED_BY_RAIN: usize = 100;
const MOST_DROWNED_BY_A_STREAM: usize = 2500;

/// Lets water into what has been dug beside it. Gives the samples of its rim at which it would run away instead.
pub(super) fn flood_banks(sheet: &mut Sheet, sculpted: &BTreeSet<usize>) -> Vec<usize> {
    let is_open = |sheet: &Sheet, index: usize| {
        sheet.is_wet(index) && sheet.heights_m.neighbours(index).any(|next| !sheet.has_level(next))
    };
    let mut rim: Vec<usize> = sculpted.iter().copied().filter(|&index| is_open(sheet, index)).collect();
    rim.sort_by(|&a, &b| sheet.level_m(a).total_cmp(&sheet.level_m(b)));
    let mut leaks = Vec::new();
    let mut drained = BTreeSet::new();
    for index in rim {
        if !is_open(sheet, index) {
            continue;
        }
        let level_m = sheet.level_m(index);
        let mut drowned = 0;
        let mut flooded = Vec::new();
        let runs_away = sheet.spread(index, |it| !sheet.has_level(it) && sheet.ground_m(it) < level_m).any(|next| {
            flooded.push(next);
            drowned += usize::from(!sculpted.contains(&next));
            drowned > MOST_DROWNED_BY_RAIN || sheet.is_edge(next) || drained.contains(&next)
        });
        if runs_away {
            drained.extend(flooded);
            leaks.push(index);
        } else {
            sheet.submerge(&flooded, level_m);
        }
    }
    leaks
}

/// Fills the pits among `candidates` that the sculpting has made. `untouched` is the land without it.
pub(super) fn fill_pits(
    sheet: &mut Sheet,
    untouched: &Sheet,
    sculpted: &BTreeSet<usize>,
    candidates: impl Iterator<Item = usize>,
) -> Vec<Pool> {
    let is_pit =
        |&index: &usize| sheet.heights_m.neighbours(index).all(|it| sheet.surface_m(it) >= sheet.ground_m(index));
    let mut pits: Vec<usize> = candidates.filter(is_pit).collect();
    pits.sort_by(|&a, &b| sheet.ground_m(a).total_cmp(&sheet.ground_m(b)));
    let mut too_shallow = BTreeSet::new();
    let mut ponds = Vec::new();
    for pit in pits {
        if sheet.is_wet(pit) || too_shallow.contains(&pit) {
            continue;
        }
        let (brim_m, reached) = brim(sheet, pit, sculpted, MOST_DROWNED_BY_RAIN);
        let natural_m = || brim(untouched, pit, sculpted, MOST_DROWNED_BY_RAIN).0 - untouched.surface_m(pit);
        let depth_m = brim_m - sheet.ground_m(pit);
        if depth_m > LEAST_DEPTH_M && depth_m - natural_m() > LEAST_DEPTH_M {
            ponds.push(fill(sheet, pit, brim_m));
        } else {
            too_shallow.extend(reached);
        }
    }
    ponds
}

/// Backs a stream up behind whatever blocks it, if that is high enough to hold a pond.
pub(super) fn fill_behind_dam(sheet: &mut Sheet, sculpted: &BTreeSet<usize>, last_wet: usize) -> Option<Pool> {
    let brim_m = brim(sheet, last_wet, sculpted, MOST_DROWNED_BY_A_STREAM).0;
    (brim_m - sheet.surface_m(last_wet) > LEAST_DEPTH_M).then(|| fill(sheet, last_wet, brim_m))
}

/// The height at which water that gathers at `pit` spills over, and the samples that it has reached by then.
fn brim(sheet: &Sheet, pit: usize, sculpted: &BTreeSet<usize>, most_drowned: usize) -> (f32, Vec<usize>) {
    let mut brim_m = sheet.surface_m(pit);
    let mut reached = Vec::new();
    let mut drowned = 0;
    for index in Flood::new(sheet, pit) {
        let is_untouched = !sculpted.contains(&index);
        brim_m = brim_m.max(sheet.surface_m(index));
        drowned += usize::from(is_untouched);
        let is_beyond = is_untouched && sheet.surface_m(index) < brim_m - SAG_M;
        if is_beyond || drowned > most_drowned || sheet.is_edge(index) || sheet.is_wet(index) && sheet.is_still(index) {
            break;
        }
        reached.push(index);
    }
    (brim_m, reached)
}

fn fill(sheet: &mut Sheet, pit: usize, brim_m: f32) -> Pool {
    let level_m = packable(brim_m - FREEBOARD_M);
    let flooded: Vec<usize> = sheet.spread(pit, |index| sheet.surface_m(index) < level_m).collect();
    sheet.submerge(&flooded, level_m);
    let count = flooded.len() as f32;
    let centre = flooded.iter().map(|&index| sheet.heights_m.position(index)).sum::<Vec2>() / count;
    Pool { centre, radius_m: ((count / std::f32::consts::PI).sqrt() * sheet.heights_m.spacing_m()).clamp(8.0, 400.0) }
}
