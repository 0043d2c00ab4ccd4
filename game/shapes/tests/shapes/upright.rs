use crate::stage::{CATALOG, Stage, body};
use std::sync::LazyLock;
use strum::VariantArray;
use wild::action::Action;
use wild::catalog::{BodyForm, Pose, Species};

static HUMAN: LazyLock<Species> =
    LazyLock::new(|| CATALOG.with_people().species.iter().find(|species| species.is_person()).unwrap().clone());

#[test]
fn a_biped_outside_the_people_folder_has_hands_but_is_no_person() {
    let (_, text) = built_in::data().text("people/human.toml").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ape.toml");
    std::fs::write(&path, &text).unwrap();
    let ape = Species::read(&path).unwrap();
    assert!(!ape.is_person() && ape.plan().is_upright() && ape.performs(Action::Carry));
    std::fs::write(&path, format!("is_person = true\n{text}")).unwrap();
    let error = Species::read(&path).unwrap_err().to_string();
    assert!(error.contains("ape.toml") && error.contains("people/human.toml"), "{error}");
}

#[test]
fn a_planted_foot_stays_put_in_a_walk_and_a_run_and_the_two_take_turns() {
    for pose in [Pose::Walk, Pose::Acting(Action::Carry), Pose::Trot, Pose::Gallop] {
        let frames = Stage::holding(&HUMAN, pose, -9.0).during(8.0..12.0, 60.0);
        for foot in 0..2 {
            let planted: Vec<_> =
                frames.windows(2).filter(|it| it.iter().all(|one| one.feet[foot].is_planted)).collect();
            assert!((30..180).contains(&planted.len()), "{pose}: {}", planted.len());
            assert!(planted.iter().all(|it| it[0].feet[foot].toe.distance(it[1].feet[foot].toe) < 0.003), "{pose}");
        }
        let is_flying = frames.iter().any(|it| it.feet.iter().all(|foot| !foot.is_planted));
        assert_eq!(is_flying, matches!(pose, Pose::Trot | Pose::Gallop), "{pose}");
    }
}

#[test]
fn in_every_pose_the_body_stays_above_ground_and_is_as_tall_as_it_should_be() {
    for &pose in Pose::VARIANTS.iter().filter(|&&pose| HUMAN.suits(pose)) {
        let stage = Stage::holding(&HUMAN, pose, -9.0);
        for skeleton in stage.during(6.0..9.0, 10.0) {
            let balls = skeleton.outline(body(&HUMAN), BodyForm::Male, false);
            let lowest_m = balls.iter().map(|ball| stage.above_ground_m(ball.0)).fold(f32::MAX, f32::min);
            let head_m = match pose {
                Pose::Acting(Action::Sleep) | Pose::Acting(Action::Fall) => 0.03..0.35,
                Pose::Acting(Action::Lie)
                | Pose::Acting(Action::Crouch)
                | Pose::Acting(Action::Graze)
                | Pose::Acting(Action::Drink) => 0.4..1.0,
                _ => 1.3..1.75,
            };
            assert!(
                (-0.02..0.45).contains(&lowest_m) && head_m.contains(&stage.above_ground_m(skeleton.nose)),
                "{pose}: {lowest_m} {}",
                skeleton.nose
            );
        }
    }
}
