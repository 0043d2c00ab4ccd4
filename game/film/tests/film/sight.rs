use glam::{Vec2, Vec3, vec3};
use proptest::prelude::*;
use std::sync::Arc;
use wild::land::{Grid, Land, Plant, Terrain};
use wildreel_film::{Lens, can_see, is_clear};

/// Flat, with a pine at (40, 40), a bank 5 m high along z = 80, and water 1 m deep south of z = 110.
fn terrain() -> Terrain {
    let catalog = wild::catalog::Catalog::load(&built_in::data()).unwrap();
    Terrain::new(Arc::new(Land {
        fixtures: Default::default(),
        trails: None,
        heights_m: Grid::from_fn(33, 4.0, |point| if point.y == 80.0 { 5.0 } else { 0.0 }),
        water_m: Grid::from_fn(33, 4.0, |point| if point.y > 110.0 { 1.0 } else { -100.0 }),
        biomes: vec![],
        plant_kinds: catalog.plant_kinds,
        region: catalog.region,
        plants: vec![Plant { kind: "pine".parse().unwrap(), position: Vec2::splat(40.0), height_m: 20.0 }],
    }))
}

#[test]
fn a_lens_is_not_clear_in_ground_water_trunk_or_crown() {
    let terrain = terrain();
    let points = [
        vec3(20.0, 3.0, 80.0),
        vec3(20.0, 0.9, 120.0),
        vec3(40.2, 1.5, 40.0),
        vec3(42.0, 14.0, 40.0),
        vec3(42.0, 1.5, 40.0),
        vec3(40.0, 22.0, 40.0),
    ];
    assert_eq!(points.map(|point| is_clear(&terrain, point, 0.5)), [false, false, false, false, true, true]);
}

#[test]
fn banks_trunks_and_crowns_hide_what_is_behind_them() {
    let terrain = terrain();
    let sees = |from: Vec3, to: Vec3| can_see(&terrain, from, to);
    assert!(
        !sees(vec3(20.0, 1.5, 60.0), vec3(20.0, 1.0, 100.0)) && sees(vec3(20.0, 15.0, 60.0), vec3(20.0, 1.0, 100.0))
    );
    assert!(!sees(vec3(10.0, 1.5, 40.0), vec3(70.0, 1.0, 40.1)) && sees(vec3(10.0, 1.5, 42.0), vec3(70.0, 1.0, 42.0)));
    assert!(!sees(vec3(41.0, 90.0, 40.0), vec3(42.0, 1.0, 40.0)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_lens_looks_at_its_target_with_a_level_horizon_even_straight_down(x in -2..3, y in -2..3, z in -2..3) {
        let target = vec3(x as f32, y as f32, z as f32);
        let lens = Lens::looking_at(Vec3::ZERO, target, 50.0);
        prop_assert!(lens.rotation.is_normalized() && (lens.rotation * Vec3::X).y.abs() < 1e-5);
        prop_assert!(target == Vec3::ZERO || lens.frames(target));
    }
}
