//! A bed for running water along a line: the level that it must have to run downhill, and the cut that holds it.

use super::sheet::Sheet;
use crate::{
    design::{River, curve},
    land::{
        Noise,
        generate::{Pool, packable},
    },
};
use base::{math::smoothstep, random::KeyedRng};
use glam::{FloatExt, Vec2};
use std::collections::BTreeMap;

const STEP_M: f32 = 3.0;
const LEAST_FALL: f32 = 0.002;
/// The water lies this far below the ground that it is cut into.
const SUNK_M: f32 = 0.4;
/// Steeper than this, it gathers its drop into a fall, for which it cuts back no deeper than the second.
const LEDGE_SLOPE: f32 = 0.4;
const DEEPEST_GORGE_M: f32 = 6.0;
const FALL_SLOPE: f32 = 3.0;
/// A fall digs the bed at its foot this much deeper.
const PLUNGE_M: f32 = 1.2;
/// A river is refused if it must cut through more than this, or end this far above its source or meet water so high.
const DEEPEST_CUT_M: f32 = 8.0;
const HIGHEST_BACKWATER_M: f32 = 1.0;
/// The bank rises at this slope for so far, and the level runs on under it.
const BANK_SLOPE: f32 = 0.13;
const BANK_M: f32 = 6.0;
/// Beyond that, the ground is its own again within these distances.
const APRON_M: [f32; 2] = [5.0, 18.0];
const DRINKS_APART_M: f32 = 120.0;

pub(super) struct Channel {
    /// About `STEP_M` apart, from the source down.
    points: Vec<Vec2>,
    pub half_width_m: f32,
    depth_m: f32,
    /// The level of the water that feeds it, if any does.
    source_m: Option<f32>,
}

/// What a channel is like at the point nearest to a sample.
#[derive(Clone, Copy)]
struct Section {
    gap_m: f32,
    level_m: f32,
    plunge: f32,
}

impl Channel {
    pub fn through(keys: &[Vec2], half_width_m: f32, depth_m: f32, source_m: Option<f32>) -> Self {
        Self { points: curve::spline(keys, false, STEP_M), half_width_m, depth_m, source_m }
    }

    pub fn of(river: &River) -> Self {
        Self::through(&river.points, river.width_m / 2.0, river.depth_m, None)
    }

    pub fn mouth(&self) -> Vec2 {
        self.points[self.points.len() - 1]
    }

    /// Circles on whose rims its drinking places are looked for.
    pub fn pools(&self) -> impl Iterator<Item = Pool> {
        let apart = (DRINKS_APART_M / STEP_M) as usize;
        let sites = self.points.iter().skip(apart.min(self.points.len()) / 2).step_by(apart);
        sites.map(|&centre| Pool::by_the_bank(centre + Vec2::Y * (self.half_width_m - 3.0)))
    }

    /// Where it would have to climb, and by how much.
    pub fn climb(&self, sheet: &Sheet) -> Option<(Vec2, f32)> {
        let mut lowest_m = f32::MAX;
        let mut worst: Option<(Vec2, f32)> = None;
        for &point in &self.points {
            let pool_m = pool_level_m(sheet, point);
            let surface_m = pool_m.unwrap_or(sheet.heights_m.sample(point));
            lowest_m = lowest_m.min(surface_m);
            let climb_m = surface_m - lowest_m;
            let most_m = if pool_m.is_some() { HIGHEST_BACKWATER_M } else { DEEPEST_CUT_M };
            if climb_m > worst.map_or(most_m, |worst| worst.1.max(most_m)) {
                worst = Some((point, climb_m));
            }
        }
        let surface_m = |point| sheet.surface_m(sheet.heights_m.index_at(point));
        let rise_m = surface_m(self.mouth()) - surface_m(self.points[0]);
        worst.or((rise_m > HIGHEST_BACKWATER_M).then_some((self.mouth(), rise_m)))
    }

    pub fn cut(&self, sheet: &mut Sheet) {
        let bays = Noise::new(KeyedRng::new(0).purpose("river"), 30.0, 2);
        let shaped = self.sections(sheet).into_iter().map(|(index, Section { gap_m, level_m, plunge })| {
            let point = sheet.heights_m.position(index);
            let half_width_m = self.half_width_m * (1.1 + 0.25 * bays.at(point) + 0.35 * plunge);
            let ashore_m = gap_m - half_width_m;
            let bed_m = (self.depth_m + PLUNGE_M * plunge) * (1.0 - (gap_m / half_width_m).powi(3)).max(0.0);
            let over_m = ashore_m.clamp(0.0, BANK_M) * BANK_SLOPE - bed_m;
            let ground_m = sheet.ground_m(index);
            if is_by_pool(sheet, index) {
                // A pool's level holds on its shore, and the channel only notches the bank.
                let notch_m = sheet.level_m(index) + over_m + (ashore_m - 2.0).max(0.0);
                return (index, ground_m.min(notch_m), sheet.level_m(index));
            }
            let apron_m = (APRON_M[0] + (ground_m - level_m).abs()).min(APRON_M[1]);
            let cut_m = ground_m.lerp(level_m + over_m, smoothstep(BANK_M + apron_m, BANK_M, ashore_m));
            match (sheet.has_level(index), ashore_m) {
                // A stream that joins it keeps its way in.
                (true, 0.0..) if sheet.is_wet(index) => {
                    let drop_m = (sheet.level_m(index) - level_m.max(cut_m - SUNK_M)).max(0.0);
                    (index, ground_m - drop_m, sheet.level_m(index) - drop_m)
                }
                (_, ..BANK_M) => (index, cut_m, level_m),
                (true, _) => (index, cut_m, sheet.level_m(index) + (cut_m - ground_m).min(0.0)),
                (false, _) => (index, cut_m, sheet.level_m(index)),
            }
        });
        for (index, ground_m, level_m) in shaped.collect::<Vec<_>>() {
            sheet.heights_m.values_mut()[index] = packable(ground_m);
            sheet.water_m.values_mut()[index] = level_m;
        }
    }

    fn sections(&self, sheet: &Sheet) -> BTreeMap<usize, Section> {
        let levels_m = self.levels_m(sheet);
        // The foot of a fall is level itself, just below a drop.
        let plunge = |place: usize| {
            let drop_m = |from: usize, to: usize| levels_m[from] - levels_m[to.min(levels_m.len() - 1)];
            smoothstep(2.0, 5.0, drop_m(place.saturating_sub(4), place))
                * smoothstep(1.5, 0.3, drop_m(place, place + 1))
        };
        let reach_m = self.half_width_m * 1.7 + BANK_M + APRON_M[1];
        let mut sections = BTreeMap::<usize, Section>::new();
        for (place, pair) in self.points.windows(2).enumerate() {
            for index in sheet.heights_m.indices_around(pair[0], reach_m + STEP_M) {
                let point = sheet.heights_m.position(index);
                let along = curve::share_along(pair[0], pair[1], point);
                let gap_m = pair[0].lerp(pair[1], along).distance(point);
                if gap_m < sections.get(&index).map_or(reach_m, |section| section.gap_m) {
                    let level_m = levels_m[place].lerp(levels_m[place + 1], along);
                    sections.insert(index, Section { gap_m, level_m, plunge: plunge(place) });
                }
            }
        }
        sections
    }

    /// At each point. None is higher than the one before, but where a pool stands in the way.
    fn levels_m(&self, sheet: &Sheet) -> Vec<f32> {
        let pools_m: Vec<Option<f32>> = self.points.iter().map(|&point| pool_level_m(sheet, point)).collect();
        let mut level_m = pools_m[0].or(self.source_m).unwrap_or(f32::MAX);
        let mut levels_m = Vec::new();
        for (&point, pool_m) in self.points.iter().zip(&pools_m) {
            let index = sheet.heights_m.index_at(point);
            let own_m = if sheet.is_wet(index) { sheet.level_m(index) } else { sheet.heights_m.sample(point) - SUNK_M };
            level_m = pool_m.unwrap_or(own_m.min(level_m - LEAST_FALL * STEP_M));
            levels_m.push(level_m);
        }
        // No channel is lower than the pool that it runs into.
        for place in (1..levels_m.len()).rev() {
            let backwater_m = levels_m[place] - levels_m[place - 1];
            if pools_m[place - 1].is_none() && (0.0..2.0 * HIGHEST_BACKWATER_M).contains(&backwater_m) {
                levels_m[place - 1] = levels_m[place] + LEAST_FALL;
            }
        }
        gather_falls(&mut levels_m);
        levels_m
    }
}

fn pool_level_m(sheet: &Sheet, point: Vec2) -> Option<f32> {
    let index = sheet.heights_m.index_at(point);
    is_by_pool(sheet, index).then(|| sheet.level_m(index))
}

/// In one or on its shore, and not on a hill that has buried it.
fn is_by_pool(sheet: &Sheet, index: usize) -> bool {
    const HIGHEST_SHORE_M: f32 = 1.5;
    sheet.ground_m(index) < sheet.level_m(index) + HIGHEST_SHORE_M && sheet.is_still(index)
}

/// Makes each steep stretch drop at its top, and lie level below.
fn gather_falls(levels_m: &mut [f32]) {
    let mut lip = 0;
    while lip + 1 < levels_m.len() {
        let steep = levels_m[lip..].windows(2).take_while(|pair| pair[0] - pair[1] > LEDGE_SLOPE * STEP_M).count();
        let foot_m = levels_m[lip + steep];
        for place in lip + 1..lip + steep {
            let level_with_foot_m = foot_m + (lip + steep - place) as f32 * LEAST_FALL * STEP_M;
            let deepest_m = (levels_m[place] - DEEPEST_GORGE_M).max(level_with_foot_m);
            levels_m[place] = (levels_m[place - 1] - FALL_SLOPE * STEP_M).max(deepest_m).min(levels_m[place]);
        }
        lip += steep.max(1);
    }
}
