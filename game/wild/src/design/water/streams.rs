//! The land's own streams, led another way where sculpting has blocked them or opened their banks.

use super::{
    channel::Channel,
    sheet::{Flood, Sheet},
};
use crate::{design::curve, land::NO_WATER_M};
use base::math::least;
use glam::Vec2;
use std::collections::BTreeSet;

/// Shallow enough to wade anywhere, as the generator's streams are.
const DEPTH_M: f32 = 0.33;
const LEAST_HALF_WIDTH_M: f32 = 3.5;
/// A stream's width is taken over this much of it to either side.
const GAUGE_M: f32 = 24.0;
/// Its level runs on this far under its banks.
const UNDER_BANK_M: f32 = 10.0;
/// A stream that has found no other water after so many samples sinks into the ground.
const MOST_SEARCHED: usize = 40_000;

/// Where a stream leaves its bed.
pub(super) struct Breach {
    pub last_wet: usize,
    /// Where its old bed goes on.
    abandoned: usize,
    pub is_dam: bool,
}

/// A stream's new way.
pub(super) struct Diversion {
    pub breach: Breach,
    pub channel: Channel,
}

/// The places where the ground now stands across the whole of a stream.
pub(super) fn dams(sheet: &Sheet, untouched: &Sheet, sculpted: &BTreeSet<usize>) -> Vec<Breach> {
    let is_buried = |index: usize| sculpted.contains(&index) && untouched.is_stream(index) && !sheet.is_wet(index);
    let mut seen = BTreeSet::new();
    let mut dams = Vec::new();
    for start in sculpted.iter().copied().filter(|&index| is_buried(index)) {
        if seen.contains(&start) {
            continue;
        }
        let buried: Vec<usize> = sheet.spread(start, is_buried).collect();
        let beside = || buried.iter().flat_map(|&it| sheet.heights_m.neighbours(it)).filter(|&it| sheet.is_wet(it));
        let ends = least(beside(), |&it| -sheet.level_m(it)).zip(least(beside(), |&it| sheet.level_m(it)));
        if let Some((above, below)) = ends {
            let reach_m = 2.0 * sheet.gap_m(above, below) + GAUGE_M;
            let mut water = sheet.spread(above, |it| sheet.is_wet(it) && sheet.gap_m(it, above) < reach_m);
            if !water.any(|index| index == below) {
                dams.push(Breach { last_wet: above, abandoned: below, is_dam: true });
            }
        }
        seen.extend(buried);
    }
    dams
}

/// One for each stretch of a stream's bank that no longer holds it.
pub(super) fn spills(sheet: &Sheet, leaks: &[usize]) -> Vec<Breach> {
    let mut leaks: Vec<usize> = leaks.iter().copied().filter(|&index| !sheet.is_still(index)).collect();
    leaks.sort_by(|&a, &b| sheet.ground_m(a).total_cmp(&sheet.ground_m(b)));
    let mut spills: Vec<Breach> = Vec::new();
    for leak in leaks {
        let stream =
            sheet.within(leak, 2.0 * GAUGE_M).filter(|&it| sheet.gap_m(it, leak) > GAUGE_M && sheet.is_stream(it));
        let below = least(stream.filter(|&it| sheet.level_m(it) < sheet.level_m(leak)), |&it| sheet.gap_m(it, leak));
        if spills.iter().all(|other| sheet.gap_m(other.last_wet, leak) > 4.0 * GAUGE_M) {
            spills.extend(below.map(|abandoned| Breach { last_wet: leak, abandoned, is_dam: false }));
        }
    }
    spills
}

impl Diversion {
    /// By the lowest way to lower water, or to the map's edge.
    pub fn trace(sheet: &Sheet, untouched: &Sheet, breach: Breach) -> Self {
        let source = breach.last_wet;
        let wet_m2 = untouched.within(breach.abandoned, GAUGE_M).filter(|&it| untouched.is_stream(it)).count() as f32
            * sheet.heights_m.spacing_m().powi(2);
        let half_width_m = (wet_m2 / (4.0 * GAUGE_M)).max(LEAST_HALF_WIDTH_M);
        let is_end = |index: usize| {
            let is_lower = sheet.is_wet(index) && sheet.level_m(index) < sheet.level_m(source);
            sheet.is_edge(index) || is_lower && sheet.gap_m(index, source) > 2.0 * half_width_m + UNDER_BANK_M
        };
        let mut flood = Flood::new(sheet, source);
        let mut reached = Vec::new();
        let end = flood.by_ref().take(MOST_SEARCHED).inspect(|&index| reached.push(index)).find(|&index| is_end(index));
        let end = end.or_else(|| least(reached, |&index| sheet.surface_m(index))).unwrap_or(source);
        let path: Vec<Vec2> = flood.path_to(end).into_iter().map(|index| sheet.heights_m.position(index)).collect();
        // Keys a few samples apart lose the grid's zigzag.
        let keys = curve::evenly(&path, path.len() / 3 + 2);
        Self { channel: Channel::through(&keys, half_width_m, DEPTH_M, Some(sheet.level_m(source))), breach }
    }

    /// Takes the water out of the old bed, as far as the new way, a pool or another stream joins it.
    pub fn dry_old_bed(&self, sheet: &mut Sheet) {
        let reach_m = self.channel.half_width_m + UNDER_BANK_M;
        let mouth = sheet.heights_m.index_at(self.channel.mouth());
        let mut bed = vec![self.breach.abandoned];
        while let Some(&here) = bed.last() {
            let is_apart = |other: usize| bed.iter().all(|&dry| sheet.gap_m(dry, other) > reach_m);
            let is_tributary =
                |other: usize| sheet.is_stream(other) && sheet.level_m(other) > sheet.level_m(here) && is_apart(other);
            let is_past_the_breach = sheet.gap_m(here, self.breach.abandoned) > 2.0 * reach_m;
            let is_fed = sheet.gap_m(here, mouth) < UNDER_BANK_M
                || is_past_the_breach && sheet.within(here, reach_m + UNDER_BANK_M / 2.0).any(is_tributary);
            let lower = sheet
                .within(here, UNDER_BANK_M)
                .filter(|&it| sheet.is_wet(it) && sheet.level_m(it) < sheet.level_m(here));
            match least(lower, |&it| sheet.level_m(it)).filter(|&next| !is_fed && !sheet.is_still(next)) {
                Some(next) => bed.push(next),
                None => break,
            }
        }
        let lowest_m = sheet.level_m(bed[bed.len() - 1]);
        let highest_m = sheet.level_m(self.breach.last_wet);
        let around = bed.iter().flat_map(|&index| sheet.within(index, reach_m));
        let is_left =
            |&it: &usize| sheet.level_m(it) > lowest_m && sheet.level_m(it) < highest_m && !sheet.is_still(it);
        for index in around.filter(is_left).collect::<Vec<_>>() {
            sheet.water_m.values_mut()[index] = NO_WATER_M;
        }
    }
}
