//! Where a real place gets its water, and how the ground is carried on past its edge.

use super::{case, read, world};
use base::math::least;
use glam::{Vec2, vec2};
use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;
use std::f32::consts::TAU;
use wildreel_wild::{
    PlaceKind, World,
    land::{Fitting, Heightmap, Land, Terrain},
};

/// With cells of 16 m, so that 65 columns make a valley of 1,024 m at its own size.
fn surveyed(columns: u32, rows: u32, height_m: impl Fn(Vec2) -> f32) -> Heightmap {
    let points = (0..columns * rows).map(|index| vec2((index % columns) as f32, (index / columns) as f32) * 16.0);
    let heights: String = points.map(|point| format!(" {:.3}", height_m(point))).collect();
    let text = format!("ncols {columns} nrows {rows} cellsize 16{heights}");
    read("a.asc", text.as_bytes(), &Fitting::default()).unwrap()
}

/// Where the water is deeper than any stream.
fn still_water(land: &Land) -> Vec<Vec2> {
    let points = (0..land.heights_m.values().len()).map(|index| land.heights_m.position(index));
    points.filter(|&point| land.water_depth_m(point) > 0.8).collect()
}

/// The middle of the largest sheet of it.
fn lake(land: &Land) -> Vec2 {
    let water = still_water(land);
    let around = |point: &Vec2| water.iter().filter(|other| other.distance(*point) < 50.0).count();
    least(water.iter().copied(), |point| -(around(point) as f32)).unwrap()
}

fn assert_every_herd_can_drink(world: &World) {
    let terrain = Terrain::new(world.land.clone());
    let drinks = world.places.iter().filter(|place| place.kind == PlaceKind::DrinkingPlace);
    let drinks: Vec<Vec2> =
        drinks.map(|place| place.centre).filter(|&at| terrain.nearest_bank(at, 20.0).is_some()).collect();
    let herds: Vec<Vec2> = world.spawn_areas.iter().filter(|area| area.species == "deer").map(|it| it.centre).collect();
    assert!(!herds.is_empty());
    for herd in herds {
        assert!(drinks.iter().any(|drink| drink.distance(herd) < 400.0), "no water near {herd}");
    }
}

#[test]
fn a_narrow_valley_in_a_plateau_gets_the_lake() {
    for (seed, size_m) in [(1, 1024.0), (2, 1024.0), (3, 2048.0)] {
        let world = world(&case("narrow-valley.tif"), seed, size_m);
        let highest_m = world.land.heights_m.values().iter().copied().fold(0.0, f32::max);
        let level_m = world.land.surface_m(lake(&world.land));
        assert!(level_m < 0.1 * highest_m, "seed {seed}: the lake is at {level_m} of {highest_m} m");
        assert_every_herd_can_drink(&world);
    }
}

proptest! {
    #![proptest_config(crate::seeded(6))]

    #[test]
    fn the_lake_lies_in_a_trough_wherever_that_runs(seed: u64, bearing_rad in 0.0..TAU, aside_m in 0f32..300.0) {
        let across = Vec2::from_angle(bearing_rad);
        let from_floor_m = |point: Vec2| (point - 512.0).dot(across) - aside_m;
        let trough = |point: Vec2| {
            70.0 * (1.0 - (-(from_floor_m(point) / 110.0).powi(2)).exp()) + 0.01 * point.dot(across.perp())
        };
        let world = world(&surveyed(65, 65, trough), seed, 1024.0);
        prop_assert!(from_floor_m(lake(&world.land)).abs() < 25.0);
        assert_every_herd_can_drink(&world);
    }

    #[test]
    fn ponds_lie_in_the_furrows_of_a_slope_and_not_on_its_ribs(seed: u64, phase_rad in 0.0..TAU) {
        let rib = |point: Vec2| (point.x / 340.0 * TAU + phase_rad).cos();
        let world = world(&surveyed(65, 65, |point| 5.0 * rib(point) + 0.03 * point.y), seed, 1024.0);
        let lake = lake(&world.land);
        let ponds: Vec<Vec2> = still_water(&world.land).into_iter().filter(|at| at.distance(lake) > 150.0).collect();
        let in_furrows = ponds.iter().filter(|&&point| rib(point) < -0.7).count();
        prop_assert!(ponds.len() > 60 && in_furrows * 10 >= ponds.len() * 8, "{in_furrows} of {}", ponds.len());
    }
}

#[test]
fn the_lake_does_not_cut_a_gorge_in_two() {
    for seed in 1..=4 {
        let gorge = |point: Vec2| ((point.y - 512.0).abs() - 40.0).clamp(0.0, 150.0) * 1.1 + 0.01 * point.x;
        let land = world(&surveyed(65, 65, gorge), seed, 1024.0).land;
        assert!((lake(&land).y - 512.0).abs() < 30.0);
        let terrain = Terrain::new(land.clone());
        let grid = &land.heights_m;
        let steps = |&index: &usize| {
            grid.indices_around(grid.position(index), 4.0).filter(|&next| terrain.is_walkable(grid.position(next)))
        };
        let mut reached = bfs_reach(grid.index_at(vec2(20.0, 485.0)), steps);
        assert!(reached.any(|index| grid.position(index).x > 1000.0), "seed {seed}");
    }
}

#[test]
fn a_slope_that_a_cliff_cuts_off_from_the_lake_gets_water_of_its_own() {
    // Too steep for the usual ponds, and far wider than the floor at the cliff's foot.
    let shelf = |point: Vec2| (point.x - 110.0).clamp(0.0, 50.0) * 1.6 + (point.x - 160.0).max(0.0) * 0.33;
    let world = world(&surveyed(33, 33, shelf), 1, 512.0);
    assert!(world.places.iter().any(|place| place.kind == PlaceKind::DrinkingPlace && place.centre.x > 160.0));
}

#[test]
fn a_plain_a_dome_and_a_slope_all_have_water_for_their_herds() {
    let shapes: [fn(Vec2) -> f32; 3] =
        [|_| 7.0, |at| -at.distance_squared(Vec2::splat(512.0)) / 6000.0, |at| at.x * 0.15];
    for shape in shapes {
        assert_every_herd_can_drink(&world(&surveyed(65, 65, shape), 1, 1024.0));
    }
}

#[test]
fn the_margins_of_an_oblong_map_have_no_creases() {
    // It is still rising steeply where it ends, about 256 m from the valley's north and south edges.
    let land = world(&surveyed(65, 33, |point| 0.45 * point.y + 6.0 * (point.x / 45.0).sin()), 1, 1024.0).land;
    for z in (232..280).chain(744..792).step_by(4).map(|z| z as f32) {
        let slope = |x: f32, z: f32| (land.ground_m(vec2(x, z + 4.0)) - land.ground_m(vec2(x, z))) / 4.0;
        let mut bends: Vec<f32> =
            (0..256).map(|x| (slope(x as f32 * 4.0, z) - slope(x as f32 * 4.0, z - 4.0)).abs()).collect();
        bends.sort_by(f32::total_cmp);
        // The median passes over the banks of ponds and streams.
        assert!(bends[128] < 0.15, "at z {z} the slope changes by {} from one sample to the next", bends[128]);
    }
}
