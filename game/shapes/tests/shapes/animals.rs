use glam::{Vec2, Vec3};
use proptest::prelude::*;
use wild::{
    catalog::{Catalog, Data, Species, body::Bone},
    land::{Grid, Land},
    life::Action,
    tracks::{Acting, Figure},
};
use wildreel_shapes::animal::{BONE_COUNT, DETAIL_TRIANGLES, Model, pose};

fn species() -> Vec<Species> {
    Catalog::load(&Data::default()).unwrap().species.to_vec()
}

fn hillside(slope: f32) -> Land {
    Land {
        heights_m: Grid::from_fn(33, 4.0, |point| point.x * slope),
        water_m: Grid::from_fn(33, 4.0, |_| -100.0),
        biomes: vec![],
        plants: vec![],
    }
}

/// The left hind, left fore, right hind and right fore fetlocks at 200 steps through one stride to the east.
fn stride(species: &Species, land: &Land, speed_mps: f32) -> Vec<[Vec3; 4]> {
    let feet = [(Bone::HindFoot, -1.0), (Bone::ForeFoot, -1.0), (Bone::HindFoot, 1.0), (Bone::ForeFoot, 1.0)];
    let at = |step: i32| {
        let stride_phase = step as f32 / 200.0;
        let position = Vec2::new(60.0 + stride_phase * species.stride_m(speed_mps), 60.0);
        let figure = Figure {
            scale: 1.0,
            position,
            speed_mps,
            stride_phase,
            acting: Acting::wholly(Action::Stand),
            ..Figure::default()
        };
        let skeleton = pose(species, &figure, land, 0.0);
        feet.map(|(bone, side)| {
            let leg = if bone == Bone::HindFoot { &species.body.hind_leg } else { &species.body.fore_leg };
            let fetlock = skeleton.carry(bone, leg.fetlock * Vec3::new(1.0, 1.0, side));
            fetlock.with_y(fetlock.y - land.ground_m([fetlock.x, fetlock.z].into()) - leg.fetlock.y)
        })
    };
    (0..200).map(at).collect()
}

#[test]
fn each_body_is_skinned_to_all_its_bones_at_every_level_of_detail() {
    for species in species() {
        for (body, wanted) in Model::new(&species).bodies.iter().zip(DETAIL_TRIANGLES) {
            assert!(
                (wanted / 2..wanted * 2).contains(&body.triangles.len()),
                "{} has {}",
                species.name,
                body.triangles.len()
            );
            assert!(body.vertices.iter().all(|vertex| (vertex.weights.iter().sum::<f32>() - 1.0).abs() < 1e-3));
            for bone in 0..BONE_COUNT {
                assert!(
                    body.vertices.iter().any(|vertex| vertex.bones[0] == bone as f32),
                    "{} has nothing on bone {bone}",
                    species.name
                );
            }
        }
    }
}

#[test]
fn walk_trot_and_gallop_each_have_their_footfalls() {
    for species in species() {
        let touchdowns = |speed_mps| {
            let steps = stride(&species, &hillside(0.0), speed_mps);
            let is_down = |step: usize, foot: usize| steps[step % 200][foot].y < 1e-4;
            let flies = (0..200).any(|step| (0..4).all(|foot| !is_down(step, foot)));
            (
                [0, 1, 2, 3]
                    .map(|foot| (0..200).find(|&step| is_down(step, foot) && !is_down(step + 199, foot)).unwrap()),
                flies,
            )
        };
        let (walk, flies) = touchdowns(species.motion.walk_mps);
        assert!(walk.is_sorted() && !flies, "{walk:?}");
        let ([left_hind, left_fore, right_hind, right_fore], _) = touchdowns(species.motion.trot_mps);
        assert!(left_fore.abs_diff(right_hind) < 12 && right_fore.abs_diff(left_hind + 200) < 12);
        let ([left_hind, left_fore, right_hind, right_fore], flies) = touchdowns(species.motion.sprint_mps);
        assert!([left_hind, right_hind, right_fore, left_fore].is_sorted() && flies);
    }
}

#[test]
fn a_drinking_animal_has_its_muzzle_at_the_surface() {
    for species in species() {
        let figure = Figure {
            scale: 1.0,
            position: Vec2::splat(60.0),
            acting: Acting::wholly(Action::Drink),
            ..Figure::default()
        };
        let nose = pose(&species, &figure, &hillside(0.0), 0.0).carry(Bone::Head, species.body.spine.nose);
        assert!(nose.y.abs() < 0.08, "{}: {nose}", species.name);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn on_a_straight_course_a_planted_foot_stays_put_and_none_sinks(which in 0..2usize, speed_mps in 0.8f32..12.0, slope in -0.4f32..0.4) {
        let steps = stride(&species()[which], &hillside(slope), speed_mps);
        for foot in 0..4 {
            prop_assert!(steps.iter().all(|feet| feet[foot].y > -1e-3) && steps.iter().any(|feet| feet[foot].y > 0.03));
            for planted in steps.chunk_by(|a, b| a[foot].y < 1e-4 && b[foot].y < 1e-4) {
                prop_assert!(planted[0][foot].distance(planted[planted.len() - 1][foot]) < 0.02);
            }
        }
    }
}
