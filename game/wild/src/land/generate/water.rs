use super::{Noise, scatter};
use crate::{
    land::{Grid, NO_WATER_M},
    math::{least, smoothstep},
    random::Dice,
};
use glam::Vec2;

/// A walking deer covers little ground in a valley's day, so water must be near everywhere.
const POND_SPACING_M: f32 = 290.0;
/// How far the water level runs on under the bank.
const UNDER_BANK_M: f32 = 9.0;

/// A lake or a pond, roughly.
pub(super) struct Pool {
    pub centre: Vec2,
    pub radius_m: f32,
}

/// Digs a lake in the middle of the valley and ponds on its gentler ground. Returns the water levels.
pub(super) fn dig(dice: Dice, heights_m: &mut Grid<f32>) -> (Grid<f32>, Vec<Pool>) {
    let size_m = heights_m.size_m();
    let lake_centre = size_m * (0.5 + dice.purpose("lake").in_disc() * Vec2::new(0.08, 0.02));
    let mut pools = vec![Pool { centre: lake_centre, radius_m: size_m * 0.068 }];
    for (near, dice) in scatter(dice.purpose("ponds"), size_m, POND_SPACING_M, 0.3) {
        let steepness = |&point: &Vec2| {
            let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
            around.iter().map(|&side| heights_m.gradient(point + side * 20.0).length()).sum::<f32>() / 5.0
        };
        let sites = (0..24).map(|site| near + dice.index(site).in_disc() * 70.0);
        let clear_of_lake = sites.filter(|site| site.distance(lake_centre) > pools[0].radius_m * 1.6 + 80.0);
        if let Some(centre) = least(clear_of_lake, steepness).filter(|site| steepness(site) < 0.2) {
            pools.push(Pool { centre, radius_m: dice.between(11.0, 21.0) });
        }
    }
    let mut water_m = heights_m.map(|_| NO_WATER_M);
    for (index, pool) in pools.iter().enumerate() {
        dig_pool(dice.index(index), pool, heights_m, &mut water_m);
    }
    (water_m, pools)
}

fn dig_pool(dice: Dice, pool: &Pool, heights_m: &mut Grid<f32>, water_m: &mut Grid<f32>) {
    let level_m = heights_m.sample(pool.centre) - 0.8;
    let bays = Noise::new(dice, pool.radius_m * 1.3, 4);
    let bank_m = 28.0 + pool.radius_m * 0.35;
    for index in heights_m.indices_around(pool.centre, pool.radius_m * 2.0 + bank_m) {
        let point = heights_m.position(index);
        let ashore_m =
            ((point - pool.centre) * Vec2::new(0.8, 1.15)).length() - pool.radius_m * (1.0 + 0.33 * bays.at(point));
        let bed_m = level_m + (ashore_m * 0.085).max(-7.0);
        let height_m = &mut heights_m.values_mut()[index];
        *height_m = bed_m + (*height_m - bed_m) * smoothstep(UNDER_BANK_M, bank_m, ashore_m);
        if ashore_m < UNDER_BANK_M {
            water_m.values_mut()[index] = level_m;
        }
    }
}
