//! Water follows the land that a maker shapes.

use crate::{
    design::{dabbed, wished},
    paddock::{self, catalog},
};
use base::math::smoothstep;
use glam::{Vec2, vec2};
use std::{collections::BTreeSet, sync::Arc};
use wildreel_wild::{
    PlaceKind,
    design::{Brush, Design, Lake, River, Tool, curve},
    land::{Generator, Grid, Land, NO_WATER_M},
};

/// Dry, 512 m square, and falling gently to the east but for a ledge of 12 m at x = 250, which ends in the south.
fn terrace() -> Design {
    let mut world = paddock::world(&[], true);
    let land = Arc::make_mut(&mut world.land);
    land.heights_m = Grid::from_fn(129, 4.0, |point| {
        40.0 - point.x * 0.02 - 12.0 * smoothstep(242.0, 258.0, point.x) * smoothstep(480.0, 400.0, point.y)
    });
    land.water_m = Grid::filled(129, 4.0, NO_WATER_M);
    Design::of_world(&world)
}

fn river(points: &[[f32; 2]]) -> River {
    River { points: points.iter().copied().map(Vec2::from).collect(), width_m: 9.0, depth_m: 0.35 }
}

fn is_wet(land: &Land, index: usize) -> bool {
    land.water_m.values()[index] > land.heights_m.values()[index]
}

/// The wet samples that water joins to a spot.
fn joined(land: &Land, from: Vec2) -> BTreeSet<usize> {
    let grid = &land.heights_m;
    let mut found = BTreeSet::new();
    let mut pending = vec![grid.index_at(from)];
    while let Some(index) = pending.pop() {
        pending
            .extend(grid.indices_around(grid.position(index), 4.0).filter(|&it| is_wet(land, it) && found.insert(it)));
    }
    found
}

/// The wet samples whose water stands more than half a metre above dry ground beside them.
fn walls_of_water(land: &Land) -> Vec<Vec2> {
    let grid = &land.heights_m;
    let is_open = |index: usize, next: usize| {
        land.water_m.values()[next] <= NO_WATER_M && grid.values()[next] < land.water_m.values()[index] - 0.5
    };
    let wet = (0..grid.values().len()).filter(|&index| is_wet(land, index));
    let open = wet.filter(|&index| grid.indices_around(grid.position(index), 4.0).any(|next| is_open(index, next)));
    open.map(|index| grid.position(index)).collect()
}

/// The middles of gentle streams, far from pools, from the edge and from each other. A steep one cuts through a low hill.
fn stream_spots(land: &Land) -> Vec<Vec2> {
    let grid = &land.heights_m;
    let depth_m = |index: usize| land.water_m.values()[index] - grid.values()[index];
    let mut spots: Vec<Vec2> = Vec::new();
    for spot in (0..grid.values().len()).filter(|&index| depth_m(index) > 0.2).map(|index| grid.position(index)) {
        let levels_m =
            || grid.indices_around(spot, 24.0).filter(|&it| depth_m(it) > 0.0).map(|it| land.water_m.values()[it]);
        let fall_m = levels_m().fold(f32::MIN, f32::max) - levels_m().fold(f32::MAX, f32::min);
        let is_apart = land.contains(spot, 110.0) && spots.iter().all(|other| other.distance(spot) > 60.0);
        if is_apart && (0.3..3.0).contains(&fall_m) && grid.indices_around(spot, 60.0).all(|index| depth_m(index) < 0.5)
        {
            spots.push(spot);
        }
    }
    spots
}

#[test]
fn a_river_runs_unbroken_and_downhill_drops_over_a_ledge_and_is_drunk_from() {
    let drawn = river(&[[60.0, 200.0], [150.0, 260.0], [250.0, 250.0], [350.0, 220.0], [450.0, 280.0]]);
    let design = wished(&terrace(), |spec| spec.rivers.push(drawn.clone())).restocked(&catalog());
    let land = design.land();
    let course = curve::spline(&drawn.points, false, 4.0);
    let water = joined(land, course[0]);
    assert!(course.iter().all(|&spot| water.contains(&land.heights_m.index_at(spot))));
    let drops_m: Vec<f32> =
        course.windows(2).map(|it| land.water_m.sample(it[0]) - land.water_m.sample(it[1])).collect();
    assert!(drops_m.iter().all(|&drop_m| drop_m > -0.01) && drops_m.iter().any(|&drop_m| drop_m > 4.5), "{drops_m:?}");
    assert!(land.ground_m(course[20]) < terrace().land().ground_m(course[20]) - 0.5);
    assert_eq!(walls_of_water(land), []);
    assert!(design.world().places.iter().any(|place| place.kind == PlaceKind::DrinkingPlace));
}

#[test]
fn a_river_that_would_run_uphill_or_leave_the_map_is_refused_and_one_that_is_dammed_later_is_named() {
    let refusal = |points: &[[f32; 2]]| {
        let mut spec = terrace().spec().clone();
        spec.rivers.push(river(points));
        terrace().revised(spec).err().unwrap()
    };
    assert!(refusal(&[[400.0, 200.0], [100.0, 200.0]]).contains("would run uphill, by 18 m at 100, 200"));
    assert!(refusal(&[[200.0, 200.0], [100.0, 200.0]]).contains("would run uphill, by 2 m"));
    assert!(
        refusal(&[[100.0, 200.0], [600.0, 200.0]])
            .contains("river at 600, 200 is off the map, which runs from 0 to 512")
    );
    let design = wished(&terrace(), |spec| spec.rivers.push(river(&[[60.0, 200.0], [220.0, 200.0]])));
    assert_eq!(design.uphill_rivers(), []);
    let ridge = Brush { tool: Tool::Raise, radius_m: 40.0, strength: 1.0, softness: 0.8 };
    let blocked = design.brushed(&ridge, &[vec2(150.0, 200.0); 12]);
    assert!(blocked.uphill_rivers()[0].1.contains("uphill") && blocked.land().water_depth_m(vec2(150.0, 200.0)) > 0.2);
}

#[test]
fn a_hollow_fills_level_and_a_dent_stays_dry() {
    let spot = vec2(120.0, 250.0);
    let lower = Brush { tool: Tool::Lower, radius_m: 40.0, strength: 1.0, softness: 0.8 };
    assert!(terrace().brushed(&lower, &[spot]).land().water_depth_m(spot) < 0.0);
    let pond = terrace().brushed(&lower, &[spot; 4]).restocked(&catalog());
    let land = pond.land();
    assert!(land.water_depth_m(spot) > 3.0 && land.water_m.sample(spot) == land.water_m.sample(spot + 10.0));
    assert_eq!(walls_of_water(land), []);
    assert!(
        pond.world().places.iter().any(|it| it.kind == PlaceKind::DrinkingPlace && it.centre.distance(spot) < 50.0)
    );
    let outlet = Brush { tool: Tool::Ramp, radius_m: 14.0, ..lower };
    assert!(pond.brushed(&outlet, &[spot, vec2(300.0, 250.0)]).land().water_depth_m(spot) < 0.0);
}

#[test]
fn a_lake_takes_its_outline_and_holds_an_island_and_a_bay() {
    let corners = [[300.0, 100.0], [460.0, 100.0], [460.0, 150.0], [360.0, 160.0], [350.0, 330.0], [300.0, 330.0]];
    let lake = Lake { outline: corners.map(Vec2::from).into(), ..Lake::round(vec2(370.0, 200.0), 40.0) };
    let design = wished(&terrace(), |spec| spec.lakes.push(lake));
    let arms = [vec2(440.0, 125.0), vec2(325.0, 300.0)];
    let land = design.land();
    assert!(arms.iter().all(|&arm| land.water_depth_m(arm) > 0.5) && land.water_depth_m(vec2(420.0, 250.0)) < 0.0);
    assert_eq!(land.water_m.sample(arms[0]), land.water_m.sample(arms[1]));

    let isle = vec2(335.0, 130.0);
    let island =
        design.brushed(&Brush { tool: Tool::Raise, radius_m: 20.0, strength: 1.0, softness: 0.7 }, &[isle; 10]);
    assert!(island.land().water_depth_m(isle) < -1.0);
    assert!((0..12).all(|step| island.land().water_depth_m(isle + Vec2::from_angle(step as f32 * 0.52) * 22.0) > 0.0));

    let dig = Brush { tool: Tool::Lower, radius_m: 18.0, strength: 1.0, softness: 0.5 };
    let bay = design.brushed(&dig, &curve::evenly(&[vec2(350.0, 250.0), vec2(410.0, 250.0)], 40));
    assert_eq!(bay.land().water_m.sample(vec2(395.0, 250.0)), land.water_m.sample(arms[0]));
    assert_eq!(walls_of_water(bay.land()), []);
}

#[test]
fn a_stream_goes_round_a_hill_that_is_raised_in_its_bed() {
    let grown =
        Design::grow(Generator::new(4, &paddock::settings("valley_size_m = 1536")), None, &catalog(), &mut |_, _| {});
    let before = grown.land();
    let spots = stream_spots(before);
    assert!(spots.len() >= 5, "{spots:?}");
    let hill = Brush { tool: Tool::Raise, radius_m: 22.0, strength: 1.0, softness: 0.7 };
    for spot in spots {
        let design = grown.brushed(&hill, &[spot; 6]);
        let land = design.land();
        let level_m = |index: &usize| before.water_m.values()[*index];
        let near =
            || joined(before, spot).into_iter().filter(|&it| before.heights_m.position(it).distance(spot) < 36.0);
        let above = base::math::least(near(), |index| -level_m(index)).unwrap();
        if before.heights_m.position(above).distance(spot) < 24.0 {
            // It is a spring that has been buried.
            continue;
        }
        let water = joined(land, land.heights_m.position(above));
        let is_below = |&index: &usize| land.water_m.values()[index] < before.water_m.sample(spot) - 0.1;
        assert!(land.water_depth_m(spot) < 0.0 && water.iter().any(is_below), "at {spot}");
        assert!(water.iter().filter(|&&index| !is_wet(before, index)).count() > 10, "at {spot}");
        assert!(walls_of_water(land).len() <= walls_of_water(before).len(), "at {spot}: {:?}", walls_of_water(land));
    }
}

#[test]
fn the_hollows_of_an_old_scene_stay_dry_until_their_place_is_changed() {
    let spot = vec2(120.0, 250.0);
    let dug = dabbed(&dabbed(&terrace(), Tool::Lower, spot, 30.0), Tool::Lower, spot, 30.0);
    assert!(dug.land().water_depth_m(spot) > 1.0);
    // As an earlier version stored it.
    let as_before = base::store::packed::Format {
        migrations: [Design::FORMAT.migrations, &[|it| it.replace("draft.edits.*.lets_water_flow", |_: bool| false)]]
            .concat()
            .leak(),
        ..Design::FORMAT
    };
    let old = Design::unpack(&Design::FORMAT.pack(&as_before.unpack::<rmpv::Value>(&dug.pack()).unwrap())).unwrap();
    let old = old.with_water_settled();
    let far = vec2(400.0, 100.0);
    assert!(dabbed(&old, Tool::Raise, far, 20.0).land().water_depth_m(spot) < 0.0);
    assert!(dabbed(&old, Tool::Smooth, spot, 10.0).land().water_depth_m(spot) > 1.0);
}
