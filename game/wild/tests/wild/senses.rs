use crate::paddock::{self, settings};
use glam::{Vec2, vec2};
use std::sync::Arc;
use wildreel_wild::{
    land::{Grid, Land, Plant},
    life::{EventKind, Sense, Valley},
};

const DEER_AT: Vec2 = vec2(360.0, 360.0);

/// How each of 60 deer, which face every way, notices a wolf; with how directly it faces it, from -1 to 1.
fn noticing(offset: Vec2, hour: f32, shape: impl FnOnce(&mut Land)) -> Vec<(Option<Sense>, f32)> {
    let mut world = paddock::world(&[("deer", 60, DEER_AT), ("wolf", 1, DEER_AT + offset)], false);
    world.spawn_areas.iter_mut().for_each(|area| area.radius_m = 0.01);
    shape(Arc::make_mut(&mut world.land));
    let valley = Valley::new(world, &paddock::catalog(), &settings(&format!("start_hour = {hour}"))).unwrap();
    let (wolf, deer) = valley.animals().split_last().unwrap();
    deer.iter().map(|deer| (valley.senses(deer).notices(wolf), deer.forward.dot(offset.normalize()))).collect()
}

fn count(noticed: &[(Option<Sense>, f32)], sense: Sense) -> usize {
    noticed.iter().filter(|one| one.0 == Some(sense)).count()
}

#[test]
fn sight_has_a_blind_side_and_a_range_that_the_night_shortens() {
    let by_day = noticing(Vec2::X * 100.0, 12.0, |_| {});
    assert!(
        by_day.iter().all(|&(sense, facing)| (sense == Some(Sense::Sight)) == (facing > 150f32.to_radians().cos()))
    );
    assert!((40..60).contains(&count(&by_day, Sense::Sight)));
    assert_eq!(count(&noticing(Vec2::X * 100.0, 0.0, |_| {}), Sense::Sight), 0);
    assert_eq!(count(&noticing(Vec2::NEG_Y * 190.0, 12.0, |_| {}), Sense::Sight), 0);
}

#[test]
fn a_ridge_or_a_thicket_hides_what_is_behind_it() {
    let ridge = |land: &mut Land| {
        land.heights_m = Grid::from_fn(129, 4.0, |at| 1.0 + (4.0 - (at.x - 400.0).abs() * 0.3).max(0.0))
    };
    let shrub = |x| Plant { kind: "shrub".parse().unwrap(), position: vec2(x, 360.0), height_m: 2.5 };
    assert!(count(&noticing(Vec2::X * 80.0, 12.0, |land| land.plants = vec![shrub(400.0)]), Sense::Sight) > 40);
    assert_eq!(count(&noticing(Vec2::X * 80.0, 12.0, ridge), Sense::Sight), 0);
    let thicket = |land: &mut Land| land.plants = [384.0, 392.0, 400.0, 408.0].map(shrub).into();
    assert_eq!(count(&noticing(Vec2::X * 80.0, 12.0, thicket), Sense::Sight), 0);
}

#[test]
fn hearing_is_all_round_and_scent_goes_only_down_the_wind() {
    assert_eq!(count(&noticing(Vec2::Y * 4.0, 12.0, |_| {}), Sense::Hearing), 60);
    let wind = paddock::valley(paddock::world(&[], false)).flora().sky().wind;
    assert_eq!(count(&noticing(-wind * 45.0, 12.0, |_| {}), Sense::Scent), 60);
    for offset in [wind, wind.perp()] {
        assert_eq!(count(&noticing(offset * 45.0, 12.0, |_| {}), Sense::Scent), 0);
    }
}

#[test]
fn a_pack_is_remembered_as_one_threat_for_some_seconds() {
    let mut world = paddock::world(&[("deer", 1, DEER_AT), ("wolf", 4, DEER_AT - Vec2::X * 14.0)], false);
    world.spawn_areas.iter_mut().for_each(|area| area.radius_m = 3.0);
    let settings = settings("[[intervention]]\nday = 0.0005\nremove = \"wolf\"");
    let mut valley = Valley::new(world, &paddock::catalog(), &settings).unwrap();
    assert!(valley.step().iter().any(|event| event.what == EventKind::Flee));
    let threats = [0, 60, 60].map(|ticks| {
        (0..ticks).for_each(|_| drop(valley.step()));
        valley.animals()[0].mind.threats(valley.tick()).count()
    });
    assert_eq!(threats, [1, 1, 0]);
}
