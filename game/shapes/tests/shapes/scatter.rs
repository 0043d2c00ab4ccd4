//! The small things on the ground of a generated valley.

use crate::stage::CATALOG;
use glam::{Vec2, Vec3Swizzles};
use proptest::prelude::*;
use std::sync::{Arc, LazyLock};
use wild::{
    World,
    catalog::{Settings, region::ScatterShape},
    land::{Land, SpatialGrid},
};
use wildreel_shapes::{
    ground::{self, Area, GroundMaps},
    scatter::{Scatterer, Thing, meshes},
};

const SIZE_M: f32 = 768.0;
const SUMMER: f32 = 0.33;
const ANY_SCALE: std::ops::Range<f32> = 1.0..1000.0;

struct Ground {
    land: Arc<Land>,
    maps: GroundMaps,
    plants: SpatialGrid<u32>,
}

static GROUND: LazyLock<Ground> = LazyLock::new(|| {
    let mut settings = Settings::default();
    settings.valley_size_m = SIZE_M;
    let land = World::generate(2, &settings, &CATALOG).land;
    let plants = SpatialGrid::new(SIZE_M, 8.0, land.plants.iter().map(|plant| plant.position).zip(0..));
    Ground { maps: ground::valley(&land), plants, land }
});

fn scatterer(year: f32) -> Scatterer<'static> {
    let Ground { land, maps, plants } = &*GROUND;
    Scatterer { land, maps, plants, kinds: land.region.scatter.as_deref().unwrap(), year, snowed_above_m: f32::MAX }
}

fn square(low: Vec2, size_m: f32) -> Area {
    Area { low, high: low + size_m }
}

/// From small squares all over the valley.
fn samples(year: f32) -> Vec<Thing<'static>> {
    let corners = (0..48 * 48).map(|index| Vec2::new((index % 48) as f32, (index / 48) as f32) * 16.0);
    corners.flat_map(|corner| scatterer(year).things(square(corner, 3.0), ANY_SCALE)).collect()
}

#[test]
fn each_thing_lies_where_nature_would_put_it() {
    let land = &GROUND.land;
    let things = samples(SUMMER);
    let spots_of = |shape| {
        let spots = Vec::from_iter(things.iter().filter(|it| it.kind.shape == shape).map(|it| it.root.xz()));
        assert!(spots.len() > 30, "only {} of {shape}", spots.len());
        spots
    };
    let is_under = |spot: Vec2, kinds: &[&str]| {
        let mut near = GROUND.plants.near(spot, 9.0).map(|&(_, index)| land.plants[index as usize].kind);
        near.any(|kind| kinds.contains(&kind.as_str()))
    };
    assert!(spots_of(ScatterShape::Cone).into_iter().all(|spot| is_under(spot, &["spruce", "pine"])));
    let oak_leaves = Vec::from_iter(things.iter().filter(|it| it.kind.under.iter().any(|host| *host == "oak")));
    assert!(!oak_leaves.is_empty() && oak_leaves.iter().all(|it| is_under(it.root.xz(), &["oak"])));
    let ledges = spots_of(ScatterShape::Ledge);
    assert!(ledges.iter().filter(|&&spot| land.slope(spot) > 0.7).count() > ledges.len() * 9 / 10);
    assert!(spots_of(ScatterShape::Pebble).into_iter().all(|spot| land.water_depth_m(spot) > -0.4));
    assert!(spots_of(ScatterShape::Flowers).into_iter().all(|spot| land.water_depth_m(spot) < 0.0));
}

#[test]
fn flowers_and_mushrooms_keep_their_seasons() {
    let has = |year: f32| {
        let things = samples(year);
        [ScatterShape::Flowers, ScatterShape::Mushroom, ScatterShape::Stalks]
            .map(|shape| things.iter().any(|thing| thing.kind.shape == shape))
    };
    assert_eq!([0.25, 0.62, 0.9].map(has), [[true, false, true], [false, true, true], [false, false, true]]);
}

proptest! {
    #![proptest_config(crate::stage::seeded(24))]

    /// The renderer asks for squares of several sizes, each for a range of scales.
    #[test]
    fn a_square_has_the_same_pieces_however_it_is_divided(x in 0..190_u8, z in 0..190_u8, split in 5.0..300.0_f32) {
        let low = Vec2::new(x.into(), z.into()) * 4.0;
        let pieces = |area: Area, scales: std::ops::Range<f32>| {
            let meshes = meshes(scatterer(SUMMER).things(area, scales.clone()).iter(), scales);
            let soft = meshes.soft.vertices.iter().map(|it| it.root + it.offset);
            let points = soft.chain(meshes.solid.vertices.iter().map(|it| it.root + it.offset));
            Vec::from_iter(points.inspect(|point| assert!(point.is_finite())).map(|it| it.to_array().map(f32::to_bits)))
        };
        let mut whole = pieces(square(low, 4.0), ANY_SCALE);
        let mut parts = pieces(square(low, 4.0), ANY_SCALE.start..split);
        for quarter in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            parts.extend(pieces(square(low + quarter * 2.0, 2.0), split..ANY_SCALE.end));
        }
        whole.sort();
        parts.sort();
        prop_assert!(whole == parts, "{} points beside {}", whole.len(), parts.len());
    }
}
