use crate::paddock::{self, MEADOW, catalog_with, settings};
use glam::{Vec2, vec2};
use wildreel_wild::{
    Tick,
    flora::{CELL_M, DENSE},
    land::Plant,
    life::Valley,
};

const PLANTS: &str = include_str!("../../../../data/plants.toml");

fn empty(text: &str) -> Valley {
    Valley::new(paddock::world(&[], false), &paddock::catalog(), &settings(text)).unwrap()
}

#[test]
fn the_sun_is_dark_at_night_and_rises_smoothly_to_a_new_peak_each_day_however_long_that_is() {
    for day_seconds in [60, 10_000] {
        let mut valley = empty(&format!("day_seconds = {day_seconds}\nstart_hour = 0"));
        let day_ticks = valley.clock().ticks_per_day();
        assert_eq!(day_ticks, day_seconds * 10);
        let peaks = [0, 1, 2].map(|_| {
            let mut levels: Vec<f32> = (0..day_ticks).map(|_| (valley.flora().sky().sun, valley.step()).0).collect();
            let fifth = levels.len() / 5;
            assert!(levels[..fifth].iter().chain(&levels[4 * fifth..]).all(|&sun| sun == 0.0));
            levels.dedup();
            assert!(levels.len() > 100 && levels.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.04));
            levels.into_iter().fold(0.0, f32::max)
        });
        assert!(peaks.iter().all(|peak| (0.3..=1.0).contains(peak)) && peaks[0] != peaks[1] && peaks[1] != peaks[2]);
    }
}

#[test]
fn bare_soil_sprouts_by_base_times_sun_times_water_times_neighbours() {
    const SUN: [f32; 11] = [0.0, 0.1, 0.3, 0.5, 1.1, 1.3, 1.6, 2.0, 1.0, 0.2, 0.0];
    const WATER: [f32; 11] = [0.0, 0.5, 1.0, 1.5, 1.8, 2.0, 1.8, 1.4, 1.0, 0.8, 0.0];
    let curve = |values: [f32; 11], at: f32| {
        let index = ((at * 10.0) as usize).min(9);
        values[index] + (values[index + 1] - values[index]) * (at * 10.0 - index as f32)
    };
    // A killing winter leaves the whole paddock bare.
    let catalog =
        catalog_with("plants.toml", &PLANTS.replace("winter_loss_per_year = 0.6", "winter_loss_per_year = 1000"));
    let settings = settings("day_seconds = 60\nyear_days = 120\nstart_season = \"winter\"");
    let mut valley = Valley::new(paddock::world(&[], true), &catalog, &settings).unwrap();
    let spots: Vec<Vec2> = (2..62).flat_map(|x| (2..62).map(move |z| vec2(x as f32, z as f32) * CELL_M)).collect();
    // With no grassy neighbour, and with some.
    let mut expected = [0.0f32; 2];
    let mut seen = [0.0f32; 2];
    for _ in 0..240 {
        while valley.tick() < Tick(6000)
            || valley.conditions_at(valley.tick().time()).snow_cover(&valley.world().land.region) > 0.4
            || valley.tick().0 % 30 != 29
        {
            valley.step();
        }
        let before = valley.flora().clone();
        let sun = (0..30).map(|_| (valley.step(), curve(SUN, valley.flora().sky().sun)).1).sum::<f32>() / 30.0;
        for &spot in spots.iter().filter(|&&spot| before.cell(spot).grass == 0.0) {
            let around = (-1..=1).flat_map(|x| (-1..=1).map(move |z| vec2(x as f32, z as f32)));
            let grassy: f32 =
                around.filter(|&way| before.cell(spot + way * CELL_M).grass > 0.0).map(Vec2::length).sum();
            let neighbours = 1.0 + 3.0 * grassy / (4.0 + 4.0 * 2f32.sqrt());
            let base = 365.0 / 30.0 * 30.0 / valley.clock().ticks_per_year() as f32;
            expected[usize::from(grassy > 0.0)] += base * sun * curve(WATER, before.cell(spot).water) * neighbours;
            seen[usize::from(grassy > 0.0)] += f32::from(valley.flora().cell(spot).grass > 0.0);
        }
    }
    for (expected, seen) in expected.into_iter().zip(seen) {
        assert!(seen > 150.0 && (seen / expected - 1.0).abs() < 0.15, "{seen} for {expected}");
    }
}

#[test]
fn grazing_uses_grass_up_and_shows_and_the_grass_grows_back_dense() {
    let settings = settings("[[intervention]]\nday = 1.5\nremove = \"deer\"");
    let mut valley =
        Valley::new(paddock::world(&[("deer", 12, MEADOW)], false), &paddock::catalog(), &settings).unwrap();
    let worn = |valley: &Valley| valley.wear().grazing.values().iter().filter(|&&grazed| grazed > 60).count();
    assert_eq!(worn(&valley), 0);
    paddock::run_days(&mut valley, 1.5);
    assert!(worn(&valley) > 30 && valley.flora().cell(MEADOW).grass < DENSE, "{}", worn(&valley));
    paddock::run_days(&mut valley, 17.0);
    assert!(worn(&valley) == 0 && valley.flora().cell(MEADOW).grass > DENSE);
}

#[test]
fn shrubs_and_trees_grow_and_bear_fruit_that_the_winter_takes() {
    let mut world = paddock::world(&[], false);
    let [shrub, oak] = [vec2(80.0, 80.0), vec2(400.0, 80.0)];
    std::sync::Arc::make_mut(&mut world.land).plants = vec![
        Plant { kind: "shrub".parse().unwrap(), position: shrub, height_m: 2.0 },
        Plant { kind: "oak".parse().unwrap(), position: oak, height_m: 20.0 },
    ];
    let mut valley = Valley::new(world, &paddock::catalog(), &settings("day_seconds = 60")).unwrap();
    let [summer, autumn, spring] = [0.0, 2.5, 4.5].map(|days| {
        paddock::run_days(&mut valley, days);
        (valley.flora().cell(shrub).stock, valley.flora().cell(oak).stock)
    });
    assert!(autumn.0.berries_kg > 3.0 * summer.0.berries_kg && spring.0.berries_kg < 0.1 * autumn.0.berries_kg);
    assert!(autumn.1.nuts_kg > summer.1.nuts_kg && spring.1.nuts_kg < autumn.1.nuts_kg);
    assert!(spring.1.wood_kg > summer.1.wood_kg * 1.03 && summer.1.wood_kg > 1000.0);
    assert_eq!((autumn.0.wood_kg, autumn.0.nuts_kg, autumn.1.berries_kg), (0.0, 0.0, 0.0));
}
