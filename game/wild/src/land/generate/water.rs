use super::{Generator, Noise, scatter};
use crate::{
    catalog::region::Waterholes,
    land::{Grid, NO_WATER_M},
};
use base::{
    math::{least, smoothstep},
    random::KeyedRng,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// How far the water level runs on under the bank.
pub(super) const UNDER_BANK_M: f32 = 9.0;

/// A waterhole's shelf falls this gently, to this depth. A pan goes no deeper than the last.
const SHELF_SLOPE: f32 = 0.022;
const SHELF_DEPTH_M: f32 = 0.3;
const PAN_DEPTH_M: f32 = 0.2;
/// The largest waterhole, and the others that last.
const WATERHOLE_RADII_M: [f32; 2] = [46.0, 27.0];

#[derive(Clone, Copy, PartialEq)]
enum Bed {
    Bowl,
    Shelved,
    Pan,
}

/// A lake or a pond, roughly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pool {
    pub centre: Vec2,
    pub radius_m: f32,
}

/// Digs a lake, and ponds on the gentler ground, where `is_free` of a site and a radius. Returns the water levels.
pub(super) fn dig(
    generator: &Generator,
    waterholes: Option<&Waterholes>,
    is_free: &dyn Fn(Vec2, f32) -> bool,
    heights_m: &mut Grid<f32>,
) -> (Grid<f32>, Vec<Pool>) {
    let rng = generator.rng("water");
    let size_m = heights_m.size_m();
    let largest_m = waterholes.map_or(0.068 * size_m.min(3000.0), |_| WATERHOLE_RADII_M[0]) * generator.lake_size;
    let mut lake = lake(rng.purpose("lake"), heights_m, &|site| is_free(site, largest_m * 1.6));
    lake.radius_m = waterholes.map_or(lake.radius_m * generator.lake_size, |_| largest_m);
    let mut pools = vec![(lake, waterholes.map_or(Bed::Bowl, |_| Bed::Shelved))];
    for (near, rng) in scatter(rng.purpose("ponds"), size_m, generator.pond_spacing_m, 0.3) {
        let steepness = |&site: &Vec2| steepness(heights_m, site);
        let sites = (0..24).map(|site| near + rng.index(site).in_disc() * 70.0);
        let clear =
            sites.filter(|&site| site.distance(lake.centre) > lake.radius_m * 1.6 + 80.0 && is_free(site, 50.0));
        if let Some(centre) = least(clear, steepness).filter(|site| steepness(site) < 0.2) {
            let pond = Pool { centre, radius_m: rng.between(11.0, 21.0) };
            pools.push(match waterholes {
                Some(it) if rng.purpose("lasting").chance(it.lasting) => {
                    (Pool { radius_m: WATERHOLE_RADII_M[1], ..pond }, Bed::Shelved)
                }
                Some(_) => (pond, Bed::Pan),
                None => (pond, Bed::Bowl),
            });
        }
    }
    let mut water_m = heights_m.map(|_| NO_WATER_M);
    for (index, &(pool, bed)) in pools.iter().enumerate() {
        let shore = Shore::new(rng.index(index), pool, pool.level_m(|point| heights_m.sample(point)));
        Shore { bed, ..shore }.dig(heights_m, &mut water_m);
    }
    (water_m, pools.into_iter().map(|pool| pool.0).collect())
}

/// The mean slope of the ground that a pond would cover.
pub(super) fn steepness(heights_m: &Grid<f32>, site: Vec2) -> f32 {
    let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    around.iter().map(|&side| heights_m.gradient(site + side * 20.0).length()).sum::<f32>() / 5.0
}

/// On low, level ground toward the middle of the map, and no larger than that ground allows.
fn lake(rng: KeyedRng, heights_m: &Grid<f32>, is_free: &dyn Fn(Vec2) -> bool) -> Pool {
    let size_m = heights_m.size_m();
    let unevenness_m = |centre: Vec2, radius_m: f32| {
        let rim = (0..8).map(|step| heights_m.sample(centre + Vec2::from_angle(step as f32 * 0.785) * radius_m));
        rim.map(|height_m| (height_m - heights_m.sample(centre)).abs()).sum::<f32>() / 8.0
    };
    let sites = (0..400).map(|site| size_m * (0.5 + rng.index(site).in_disc() * 0.34));
    let cost = |&site: &Vec2| {
        unevenness_m(site, size_m.min(3000.0) * 0.068) * 1.5
            + 0.15 * heights_m.sample(site)
            + 16.0 * (site / size_m - 0.5).length()
            + if is_free(site) { 0.0 } else { 1e3 }
    };
    let centre = least(sites, cost).unwrap_or(Vec2::splat(size_m / 2.0));
    let radius_m = [0.068, 0.05, 0.035]
        .into_iter()
        .map(|share| share * size_m.min(3000.0))
        .find(|&radius_m| unevenness_m(centre, radius_m) < 9.0);
    Pool { centre, radius_m: radius_m.unwrap_or(22.0) }
}

pub(super) fn dig_pool(rng: KeyedRng, pool: &Pool, heights_m: &mut Grid<f32>, water_m: &mut Grid<f32>) {
    Shore::new(rng, *pool, pool.level_m(|point| heights_m.sample(point))).dig(heights_m, water_m);
}

impl Pool {
    /// No higher than most of its rim, so that it lies in the land and not on it.
    pub fn level_m(&self, ground_m: impl Fn(Vec2) -> f32) -> f32 {
        let rim = (0..12).map(|step| self.centre + Vec2::from_angle(step as f32 * 0.524) * self.radius_m * 1.2);
        Self::level_within(rim.map(ground_m).collect())
    }

    /// The same, for the heights all round any shore.
    pub fn level_within(mut rim_m: Vec<f32>) -> f32 {
        rim_m.sort_by(f32::total_cmp);
        rim_m[rim_m.len() / 6] - 0.7
    }

    /// Stands for a stretch of any shore, which then gets one drinking place.
    pub fn by_the_bank(centre: Vec2) -> Self {
        Self { centre, radius_m: 16.0 }
    }

    /// Checks one that came from a file.
    pub fn is_valid(&self) -> bool {
        (0.0..=1000.0).contains(&self.radius_m)
    }

    /// How far from its middle it can shape the ground.
    pub fn reach_m(&self) -> f32 {
        (self.radius_m * 1.7 + self.bank_m()) * 1.25
    }

    pub fn bank_m(&self) -> f32 {
        28.0 + self.radius_m * 0.35
    }
}

/// The bed and the banks of a pool.
pub(crate) struct Shore {
    pub pool: Pool,
    pub level_m: f32,
    bays: Noise,
    bed: Bed,
}

impl Shore {
    pub fn new(rng: KeyedRng, pool: Pool, level_m: f32) -> Self {
        Self { pool, level_m, bays: Noise::new(rng, pool.radius_m.max(30.0) * 1.2, 4), bed: Bed::Bowl }
    }

    fn dig(&self, heights_m: &mut Grid<f32>, water_m: &mut Grid<f32>) {
        for index in heights_m.indices_around(self.pool.centre, self.pool.reach_m()) {
            let (height_m, holds_water) = self.shape(heights_m.position(index), heights_m.values()[index]);
            heights_m.values_mut()[index] = height_m;
            if holds_water {
                water_m.values_mut()[index] = self.level_m;
            }
        }
    }

    /// What becomes of the ground at a spot, and whether the pool's level holds there.
    pub fn shape(&self, point: Vec2, height_m: f32) -> (f32, bool) {
        self.shape_ashore(self.ashore_m(point), height_m)
    }

    /// How far a spot lies from the waterline, which is negative in the water.
    pub fn ashore_m(&self, point: Vec2) -> f32 {
        let Pool { centre, radius_m } = self.pool;
        ((point - centre) * Vec2::new(0.8, 1.15)).length() - radius_m * (1.0 + 0.55 * self.bay(point))
    }

    /// From about -1 on a headland to 1 in a bay.
    pub fn bay(&self, point: Vec2) -> f32 {
        self.bays.at(point)
    }

    /// As [`Self::shape`], for a spot so far from the waterline.
    pub fn shape_ashore(&self, ashore_m: f32, height_m: f32) -> (f32, bool) {
        let shelf_m = ashore_m * if ashore_m > 0.0 { 2.0 * SHELF_SLOPE } else { SHELF_SLOPE };
        let bed_m = self.level_m
            + match self.bed {
                Bed::Bowl => (ashore_m * 0.085).max(-7.0),
                Bed::Shelved => (shelf_m + 3.0 * (shelf_m + SHELF_DEPTH_M).min(0.0)).max(-2.0),
                Bed::Pan => shelf_m.max(-PAN_DEPTH_M),
            };
        (bed_m + (height_m - bed_m) * smoothstep(UNDER_BANK_M, self.pool.bank_m(), ashore_m), ashore_m < UNDER_BANK_M)
    }
}
