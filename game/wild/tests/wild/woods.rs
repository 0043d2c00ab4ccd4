//! Trees and shrubs that seed, grow, are browsed and die.

use crate::paddock::{self, MEADOW, POND, run_days, settings};
use glam::{Vec2, vec2};
use std::sync::Arc;
use wildreel_wild::{
    flora::{Form, Specimen, WoodsCount},
    land::Plant,
    life::{Cause, EventKind, State, Valley},
};

const YEAR_DAYS: f32 = 8.0;

fn plant(kind: &str, position: Vec2, height_m: f32) -> Plant {
    Plant { kind: kind.parse().unwrap(), position, height_m }
}

fn planted(plants: impl Iterator<Item = Plant>, herds: &[(&str, u32, Vec2)], more: &str) -> Valley {
    let mut world = paddock::world(herds, false);
    Arc::make_mut(&mut world.land).plants = plants.collect();
    Valley::new(world, &paddock::catalog(), &settings(more)).unwrap()
}

/// A ring of birches round the pond, and some shrubs on the meadow.
fn parkland(herds: &[(&str, u32, Vec2)], more: &str) -> Valley {
    let round = |count: u8, radius_m: f32| (0..count).map(move |it| Vec2::from_angle(f32::from(it) * 2.4) * radius_m);
    let birches = round(40, 70.0).map(|offset| plant("birch", POND + offset, 15.0));
    planted(birches.chain(round(12, 15.0).map(|offset| plant("shrub", MEADOW + offset, 2.0))), herds, more)
}

fn specimens(valley: &Valley) -> Vec<Specimen> {
    valley.flora().woods().specimens(&valley.world().land).collect()
}

fn count(valley: &Valley) -> WoodsCount {
    valley.flora().woods().count(&valley.world().land)
}

#[test]
fn trees_come_up_on_dry_ground_and_deer_keep_them_down_until_they_are_taken_away() {
    let mut alone = parkland(&[], "");
    let scene = alone.world().land.fingerprint();
    let mut browsed = parkland(&[("deer", 24, MEADOW)], "[[intervention]]\nyear = 6\nremove = 'deer'");
    assert_eq!(count(&alone), WoodsCount { shrubs: 12, ..Default::default() });
    run_days(&mut alone, 6.0 * YEAR_DAYS);
    run_days(&mut browsed, 6.0 * YEAR_DAYS - 0.1);
    let [free, kept_down] = [&alone, &browsed].map(|valley| count(valley).young_trees);
    assert!(free > 60 && kept_down * 2 < free, "{free} and {kept_down}");
    let land = &alone.world().land;
    assert!(specimens(&alone).iter().all(|it| it.stripped == 0.0 && land.water_depth_m(it.plant.position) < 0.0));
    assert!(specimens(&browsed).iter().any(|it| it.stripped > 0.3));
    assert_eq!(land.fingerprint(), scene);

    run_days(&mut browsed, 7.0 * YEAR_DAYS);
    assert!(count(&browsed).young_trees > free, "{:?}", count(&browsed));
    assert!(specimens(&browsed).iter().all(|it| it.stripped == 0.0));
}

#[test]
fn nothing_that_needs_light_comes_up_under_a_closed_canopy() {
    let middle = vec2(380.0, 380.0);
    let stand = (0..144u8).map(|it| middle + (vec2(f32::from(it % 12), f32::from(it / 12)) - 5.5) * 8.0);
    let mut valley = planted(stand.map(|spot| plant("oak", spot, 20.0)), &[], "day_seconds = 60");
    run_days(&mut valley, 4.0 * YEAR_DAYS);
    let new: Vec<f32> =
        specimens(&valley).iter().filter(|it| it.is_new).map(|it| it.plant.position.distance(middle)).collect();
    assert!(new.len() > 100 && new.iter().all(|&distance_m| distance_m > 35.0), "{new:?}");
}

#[test]
fn a_dead_tree_stands_for_some_years_then_falls_and_rots_away_and_cameras_see_past_it() {
    let spots = (0..200u8).map(|it| vec2(300.0 + 10.0 * f32::from(it % 10), 20.0 + 20.0 * f32::from(it / 10)));
    let mut valley = planted(spots.map(|spot| plant("birch", spot, 15.0)), &[], "day_seconds = 60");
    run_days(&mut valley, 2.0 * YEAR_DAYS);
    let dead = specimens(&valley).into_iter().find(|it| it.form == Form::Snag).unwrap().plant;
    let mut forms = Vec::new();
    for _ in 0..21 {
        let form = specimens(&valley).into_iter().find(|it| it.plant == dead).map(|it| it.form);
        assert_eq!(valley.scenery().plants_near(dead.position, 0.01).count() == 1, form == Some(Form::Snag));
        forms.push(form);
        run_days(&mut valley, YEAR_DAYS);
    }
    forms.dedup();
    assert_eq!(forms, [Some(Form::Snag), Some(Form::Fallen), None]);
}

#[test]
fn a_save_holds_the_woods_and_has_the_same_future() {
    let mut valley = parkland(&[("deer", 8, MEADOW)], "[[drought]]\nyear = 2.2\nyears = 1\nstrength = 0.6");
    run_days(&mut valley, 2.3 * YEAR_DAYS);
    let mut opened = Valley::unpack(&valley.pack()).unwrap();
    assert!(count(&opened).saplings > 20 && specimens(&opened) == specimens(&valley));
    run_days(&mut valley, 3.0);
    run_days(&mut opened, 3.0);
    assert_eq!(opened.checksum(), valley.checksum());
}

#[test]
fn a_drought_stops_the_rain_withers_the_grass_and_kills_saplings_and_the_land_then_recovers() {
    let drought = "[[drought]]\nyear = 3\nyears = 2\nstrength = 1";
    let [usual, dry] = ["", drought].map(|more| {
        let mut valley = parkland(&[], &format!("day_seconds = 60\n{more}"));
        let ticks = |years: f64| valley.clock().ticks_per_year() * years;
        let times = (320..500).map(|hundredths| wildreel_wild::TickTime(ticks(f64::from(hundredths) / 100.0)));
        let rain: f32 = times.map(|tick| valley.conditions_at(tick).rain).sum();
        run_days(&mut valley, 5.0 * YEAR_DAYS);
        let stems = count(&valley).saplings + count(&valley).young_trees;
        let grass_kg = valley.flora().stock().grass_kg;
        run_days(&mut valley, 4.0 * YEAR_DAYS);
        (rain, stems, grass_kg, valley.flora().stock().grass_kg)
    });
    assert!(usual.0 > 1.0 && dry.0 == 0.0, "{usual:?} {dry:?}");
    assert!(dry.1 < usual.1 && dry.2 < 0.4 * usual.2 && dry.3 > 0.8 * usual.3, "{usual:?} {dry:?}");
    assert!(paddock::try_settings("[[drought]]\nyears = 2\nstrength = 3").unwrap_err().contains("line 3"));
}

#[test]
fn deer_feed_less_where_wolves_have_killed_one_of_them() {
    let deer = built_in::data().text("species/deer.toml").unwrap().1;
    let fearless = paddock::catalog_with("species/deer.toml", &deer.replace("shuns_kills", "# shuns_kills"));
    let settings = settings("[[intervention]]\nday = 2\nremove = 'wolf'");
    let [wary, heedless] = [paddock::catalog(), fearless].map(|catalog| {
        let mut feeding = [0u32; 2];
        for seed in 1..=4 {
            let mut world = paddock::world(&[("deer", 20, MEADOW), ("wolf", 4, paddock::GROVE)], false);
            world.seed = seed;
            let mut valley = Valley::new(world, &catalog, &settings).unwrap();
            let events = run_days(&mut valley, 2.0);
            let kills = events.iter().filter(|it| it.what == EventKind::Death { cause: Cause::Predator });
            let kills: Vec<Vec2> = kills.map(|it| it.position).collect();
            for _ in 0..200 {
                run_days(&mut valley, 0.02);
                for animal in valley.animals().iter().filter(|it| it.state() == State::Consuming) {
                    feeding[usize::from(kills.iter().any(|kill| kill.distance(animal.position) < 70.0))] += 1;
                }
            }
        }
        f64::from(feeding[1]) / f64::from(feeding[0] + feeding[1])
    });
    assert!(wary < heedless * 0.75, "{wary} and {heedless}");
}

#[test]
fn a_valley_that_is_too_small_names_the_species_that_it_cannot_keep() {
    let warning = |herds: &[(&str, u32, Vec2)]| paddock::valley(paddock::world(herds, false)).too_small_for();
    assert_eq!(warning(&[("deer", 20, MEADOW), ("rabbit", 20, MEADOW)]), None);
    let said = warning(&[("deer", 20, MEADOW), ("wolf", 5, MEADOW), ("ibex", 2, MEADOW)]).unwrap();
    assert!(said.contains("512 m") && said.contains("wolf (it needs 1500 m)") && said.contains("ibex"), "{said}");
    assert!(!said.contains("deer"), "{said}");
}
