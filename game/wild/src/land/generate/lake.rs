//! The lake of a real place: on the valley's floor, and shaped by its sides.

use super::{
    runoff::{Runoff, inland},
    water::{Pool, Shore, UNDER_BANK_M},
};
use crate::land::{Grid, Land, NO_WATER_M, Terrain};
use base::{
    math::{least, smoothstep},
    random::KeyedRng,
};
use glam::{Mat2, Vec2};
use std::{f32::consts::TAU, sync::Arc};

/// Of the map's width, from the largest that a lake may be.
const RADIUS_SHARES: [f32; 4] = [0.06, 0.045, 0.033, 0.022];
/// A larger map gets no larger lake.
const WIDEST_M: f32 = 3000.0;
/// The widths to try, as multiples of the floor's.
const FLOOR_WIDTHS: [f32; 2] = [1.4, 0.8];
/// Ground within this height of the lake's middle is the valley's floor.
const FLOOR_M: f32 = 3.0;
/// The lake takes no more than this off the floor, and nothing off ground that is `UNTOUCHED_M` above it.
const DEEPEST_DIG_M: f32 = 6.0;
const UNTOUCHED_M: f32 = 30.0;
/// A deeper bed would add to the real relief.
const DEEPEST_BED_M: f32 = 2.0;
/// The water stands this far over the outlet, behind a low bank.
const SILL_M: f32 = 0.4;
/// Of the ground that animals can reach, the share that the lake may cut off.
const MOST_CUT_OFF: f32 = 0.03;
const DISC_SAMPLES: usize = 64;

pub(super) struct LakeSite {
    pub pool: Pool,
    /// From a round outline to one that lies along the valley.
    stretch: Mat2,
}

impl LakeSite {
    /// The largest that the floor holds and that leaves a way past it, times `lake_size`.
    pub fn find(rng: KeyedRng, heights_m: &Grid<f32>, runoff: &Runoff, lake_size: f32) -> Self {
        let radii_m = RADIUS_SHARES.map(|share| (share * heights_m.size_m().min(WIDEST_M)).max(14.0));
        let centre = site(rng, heights_m, runoff, radii_m[0]);
        let (along, floor_width_m) = floor_axis(heights_m, centre, 2.0 * radii_m[0]);
        let sized = |radius_m: f32, floor_widths: f32| {
            let width = (floor_widths * floor_width_m / (2.0 * radius_m)).clamp(0.4, 1.0);
            let stretch = Mat2::from_cols(along * (1.3 - 0.3 * width), along.perp() * width);
            Self { pool: Pool { centre, radius_m }, stretch }
        };
        let dry_m = heights_m.map(|_| NO_WATER_M);
        let before = mainland(heights_m.clone(), dry_m.clone());
        let leaves_a_way = |lake: &Self| {
            let mut dug_m = heights_m.clone();
            let mut water_m = dry_m.clone();
            lake.dig(rng, &mut dug_m, &mut water_m);
            let after = mainland(dug_m, water_m);
            let reached = (0..before.values().len()).filter(|&index| before.values()[index]);
            let lost = reached.clone().filter(|&index| !after.values()[index] && !lake.is_near(before.position(index)));
            lost.count() as f32 <= MOST_CUT_OFF * reached.count() as f32
        };
        // On a falling floor, a long lake would drain from its lower end.
        let holds = |lake: &Self| heights_m.sample(centre) - lake.outlet_m(heights_m) < FLOOR_M;
        let sizes = radii_m.into_iter().flat_map(|radius_m| FLOOR_WIDTHS.map(|widths| sized(radius_m, widths)));
        let mut lake = sizes.filter(holds).find(leaves_a_way).unwrap_or(sized(radii_m[3], FLOOR_WIDTHS[0]));
        lake.pool.radius_m *= lake_size;
        lake
    }

    /// Whether a pond's banks there would meet its own.
    pub fn is_near(&self, point: Vec2) -> bool {
        let offset = point - self.pool.centre;
        let radii = (self.stretch.inverse() * offset).length() / self.pool.radius_m;
        radii < 1.6 || offset.length() * (1.0 - 1.6 / radii) < 80.0
    }

    /// The lowest ground on its outline.
    fn outlet_m(&self, heights_m: &Grid<f32>) -> f32 {
        let outline = (0..48).map(|step| Vec2::from_angle(step as f32 * TAU / 48.0) * self.pool.radius_m);
        outline.map(|offset| heights_m.sample(self.pool.centre + self.stretch * offset)).fold(f32::MAX, f32::min)
    }

    pub fn dig(&self, rng: KeyedRng, heights_m: &mut Grid<f32>, water_m: &mut Grid<f32>) {
        let centre = self.pool.centre;
        // However steep or rough the site, its middle is under water.
        let middle_m = heights_m.sample(centre);
        let level_m = (self.outlet_m(heights_m) + SILL_M).clamp(middle_m - DEEPEST_DIG_M / 2.0, middle_m + FLOOR_M);
        let shore = Shore::new(rng, self.pool, level_m);
        let to_round = self.stretch.inverse();
        let mut flooded = Vec::new();
        for index in heights_m.indices_around(centre, self.pool.reach_m() * self.stretch.x_axis.length()) {
            let height_m = heights_m.values()[index];
            let (shaped_m, holds_water) =
                shore.shape(centre + to_round * (heights_m.position(index) - centre), height_m);
            let shaped_m = shaped_m.max(height_m.min(level_m - DEEPEST_BED_M));
            let dug_m = height_m - shaped_m;
            let deepest_m = DEEPEST_DIG_M * smoothstep(UNTOUCHED_M, FLOOR_M, height_m - level_m);
            let dug_m = if dug_m > 0.0 { deepest_m * libm::tanhf(dug_m / DEEPEST_DIG_M) } else { dug_m };
            heights_m.values_mut()[index] -= dug_m;
            flooded.extend((holds_water && height_m - dug_m < level_m).then_some(index));
        }
        for index in
            flooded.into_iter().flat_map(|index| heights_m.indices_around(heights_m.position(index), UNDER_BANK_M))
        {
            water_m.values_mut()[index] = level_m;
        }
    }
}

/// Low, on broad and level ground, on a main line of drainage, and by preference toward the middle.
fn site(rng: KeyedRng, heights_m: &Grid<f32>, runoff: &Runoff, radius_m: f32) -> Vec2 {
    let size_m = heights_m.size_m();
    let mut sorted_m = heights_m.values().to_vec();
    sorted_m.sort_unstable_by(f32::total_cmp);
    let cost = |&index: &usize| {
        let site = heights_m.position(index);
        let height_m = heights_m.values()[index];
        let share_lower =
            sorted_m.partition_point(|&other_m| other_m < height_m - FLOOR_M) as f32 / sorted_m.len() as f32;
        let level_share = floor_round(heights_m, site, radius_m).count() as f32 / DISC_SAMPLES as f32;
        4.0 * share_lower - level_share - 0.06 * libm::logf(runoff.catchments_m2[index])
            + 1.2 * (site / size_m - 0.5).length()
            + 0.1 * rng.index(index).unit()
    };
    let inland = || inland(heights_m, 2.2 * radius_m);
    let most_m2 = inland().map(|index| runoff.catchments_m2[index]).fold(0.0, f32::max);
    let sites = inland().filter(|&index| runoff.catchments_m2[index] >= 0.02 * most_m2);
    least(sites, cost).map_or(Vec2::splat(size_m / 2.0), |index| heights_m.position(index))
}

/// The offsets, of some spread evenly over a disc, at which the ground is about as high as at its centre.
fn floor_round(heights_m: &Grid<f32>, centre: Vec2, radius_m: f32) -> impl Iterator<Item = Vec2> {
    const GOLDEN_ANGLE_RAD: f32 = 2.399_963;
    let centre_m = heights_m.sample(centre);
    let offset = move |step: usize| {
        Vec2::from_angle(step as f32 * GOLDEN_ANGLE_RAD) * ((step as f32 + 0.5) / DISC_SAMPLES as f32).sqrt() * radius_m
    };
    (0..DISC_SAMPLES).map(offset).filter(move |&offset| (heights_m.sample(centre + offset) - centre_m).abs() < FLOOR_M)
}

/// The way that the floor runs within `reach_m` of a spot, and its width there.
fn floor_axis(heights_m: &Grid<f32>, centre: Vec2, reach_m: f32) -> (Vec2, f32) {
    // Doubling each angle makes opposite directions agree.
    let doubled: Vec2 = floor_round(heights_m, centre, reach_m).map(|offset| offset.rotate(offset)).sum();
    let along = Vec2::from_angle(doubled.to_angle() / 2.0);
    let side_m = heights_m.sample(centre) + FLOOR_M;
    let to_side_m = |way: Vec2| {
        let mut steps_m = (1..reach_m as usize).map(|step| step as f32);
        steps_m.find(|&step_m| heights_m.sample(centre + way * step_m) > side_m).unwrap_or(reach_m)
    };
    (along, to_side_m(along.perp()) + to_side_m(-along.perp()))
}

/// The largest tract that walkers can roam.
pub(super) fn mainland(heights_m: Grid<f32>, water_m: Grid<f32>) -> Grid<bool> {
    let side = heights_m.side() / 4 + 1;
    let spacing_m = heights_m.spacing_m() * 4.0;
    let land = Land::bare(heights_m, water_m);
    let terrain = Terrain::new(Arc::new(land));
    let walkability = terrain.walkability(false);
    Grid::from_fn(side, spacing_m, |point| walkability.is_mainland(point))
}
