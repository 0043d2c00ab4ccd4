//! What the director makes of the hides, camera paths and meshes of a scene.

use crate::plan;
use base::math::lift;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;
use wild::{
    World,
    catalog::{Catalog, Settings},
    land::{CameraPath, Prop, SceneObjects, Terrain},
    life::Valley,
};
use wildreel_film::{Brief, Episode, ShotKind, can_see, is_clear};

fn world(furnish: impl FnOnce(&mut SceneObjects)) -> World {
    let mut world = crate::valley(2, 768.0, 1.0).world().clone();
    furnish(&mut Arc::make_mut(&mut world.land).fixtures);
    world
}

fn episode(world: World) -> Episode {
    let valley = Valley::new(world, &Catalog::load(&built_in::data()).unwrap(), &Settings::default()).unwrap();
    // A small animal is filmed from nearer than any of these hides.
    let mut brief = Brief::from(60.0);
    brief.about = Some("deer".into());
    plan(valley, brief).unwrap()
}

#[test]
fn bush_shots_are_taken_from_hides_and_the_film_opens_and_closes_on_camera_paths() {
    let hides: Vec<Vec2> =
        (0..625).map(|index| Vec2::new((index % 25) as f32, (index / 25) as f32) * 30.0 + 20.0).collect();
    let path = |y: f32| CameraPath {
        keys: [200.0, 260.0, 300.0].map(|x| (Vec3::new(x, y, 400.0), Vec3::X)).into(),
        focal_mm: 20.0,
    };
    let mut episode = episode(world(|fixtures| {
        fixtures.hides = hides.clone();
        fixtures.camera_paths = vec![path(200.0), path(250.0)];
    }));
    episode.narrate(&built_in::data(), &Default::default()).unwrap();
    let bush = episode.shots().iter().filter(|shot| shot.kind == ShotKind::Bush);
    let (hidden, open): (Vec<_>, Vec<_>) = bush.partition(|shot| hides.contains(&shot.from.unwrap().as_vec3().xz()));
    assert!(hidden.len() > open.len(), "{} from hides and {} not", hidden.len(), open.len());
    let [first, later, last] = [0.0, 4.0, 59.9].map(|seconds| episode.moment(seconds, 0.0).lens);
    assert!(first.position.distance(Vec3::new(200.0, 200.0, 400.0)) < 0.01 && first.forward().x > 0.999);
    assert!((230.0..280.0).contains(&later.position.x) && (last.position.y - 250.0).abs() < 0.01);
}

#[test]
fn a_mesh_blocks_a_lens_and_its_view() {
    let corners = [(-5.0, 300.0), (5.0, 300.0), (0.0, 310.0)]
        .map(|(z, y)| (lift(Vec2::new(400.0, 400.0 + z), y), Vec3::X, Vec2::ZERO));
    let terrain =
        Terrain::new(world(|fixtures| fixtures.props = [Prop::new(corners.into(), vec![[0, 1, 2]])].into()).land);
    let sees = |z: f32| can_see(&terrain, Vec3::new(300.0, 305.0, z), Vec3::new(500.0, 305.0, z));
    assert_eq!([sees(400.0), sees(408.0)], [false, true]);
    assert_eq!([400.2, 402.0].map(|x| is_clear(&terrain, Vec3::new(x, 305.0, 400.0), 0.4)), [false, true]);
}
