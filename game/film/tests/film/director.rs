use crate::{kind_of, plan, valley};
use base::math::lift;
use glam::{Vec3, Vec3Swizzles};
use std::{collections::BTreeSet, sync::LazyLock};
use wild::{TickTime, action::Action, land::Terrain};
use wildreel_film::{Brief, Episode, LiveDirector, Moment, Obstruction, Role, Shot, ShotKind, can_see};

static THREE_MINUTES: LazyLock<Episode> = LazyLock::new(|| plan(valley(7, 1536.0, 1.0), 180.0).unwrap());

/// By the plain geometry, and not by the director's own margins.
fn assert_lens_is_outside_everything(terrain: &Terrain, moment: &Moment) {
    let eye = moment.lens.position;
    let land = &terrain.land;
    // A lens for birds and fish floats on the water, or goes under it.
    let room_m = if land.water_depth_m(eye.xz()) > 0.0 { 0.1 } else { 0.25 };
    assert!(eye.y > land.ground_m(eye.xz()) + room_m, "in the ground at {eye}");
    for plant in
        terrain.plants_near(eye.xz(), 5.0).filter(|plant| eye.y < land.ground_m(plant.position) + plant.height_m)
    {
        assert!(plant.position.distance(eye.xz()) > plant.trunk_radius_m() + 0.25, "in {plant:?}");
    }
}

fn is_of_mammal(episode: &Episode, shot: &Shot) -> bool {
    let figures = episode.moment_in(shot, 0.0, 16.0 / 9.0).figures;
    let subject = figures.iter().find(|figure| Some(figure.id) == shot.subject);
    subject.is_some_and(|figure| episode.footage().species[figure.species].plan().is_earthbound())
}

/// The subject's hips and the reach of its nose, if it is in the picture.
fn subject_in(episode: &Episode, shot: &Shot, moment: &Moment) -> Option<(Vec3, Vec3)> {
    let figure = moment.figures.iter().find(|figure| Some(figure.id) == shot.subject)?;
    let size = episode.footage().species[figure.species].size().scaled(figure.build.scale);
    let back = figure.placement(&episode.footage().land).above(size.hip_m * 0.8);
    Some((back, lift(glam::Vec2::from_angle(figure.heading_rad), 0.0) * size.reach_m))
}

#[test]
fn episodes_have_three_points_of_view_a_clear_lens_and_subjects_in_view() {
    for seed in 1..=3 {
        let valley = valley(seed, 1536.0, 1.0);
        let terrain = valley.terrain().clone();
        let episode = plan(valley, 40.0).unwrap();
        assert!((episode.seconds() - 40.0).abs() < 1e-4);
        for kind in [ShotKind::Bush, ShotKind::Helicopter, ShotKind::Pov] {
            assert!(episode.shots().iter().any(|shot| shot.kind == kind), "seed {seed} has no {kind} shot");
        }
        for frame in 0..960 {
            assert_lens_is_outside_everything(&terrain, &episode.moment(f64::from(frame) / 24.0, 0.0));
        }
        for (start, shot) in episode.timeline() {
            assert!(shot.seconds >= 1.5);
            let moment = episode.moment(start, 0.0);
            let lens = moment.lens;
            let subject = subject_in(&episode, shot, &moment);
            assert_eq!(subject.is_none(), shot.subject.is_none() || shot.kind == ShotKind::Pov);
            if is_of_mammal(&episode, shot) {
                assert_eq!(lens.hide.is_some(), shot.kind == ShotKind::Bush);
            }
            if let Some((back, _)) = subject.filter(|_| shot.kind != ShotKind::CloseUp) {
                assert!(lens.frames(back) && can_see(&terrain, lens.position, back), "seed {seed}: {shot:?}");
            }
        }
    }
}

#[test]
fn small_things_make_room_for_the_subject_and_the_same_room_all_through_a_shot() {
    let land = &THREE_MINUTES.footage().land;
    let mut checked = 0;
    for (start, shot) in
        THREE_MINUTES.timeline().filter(|(_, shot)| shot.kind == ShotKind::Bush && is_of_mammal(&THREE_MINUTES, shot))
    {
        let first = THREE_MINUTES.moment(start, 0.0);
        for share in [0.13, 0.5, 0.97] {
            let moment = THREE_MINUTES.moment(start, shot.seconds * share);
            assert_eq!(moment.clearing, first.clearing);
            let Some((back, _)) = subject_in(&THREE_MINUTES, shot, &moment) else { continue };
            let has_room = |point: Vec3, height_m: f32| {
                let root = point.with_y(land.ground_m(point.xz()));
                moment.clearing.headroom_m(&Obstruction { root, radius_m: 0.4, is_hard: true }) > height_m
            };
            let between = moment.lens.position.lerp(back, 0.6);
            let behind_lens = moment.lens.position + (moment.lens.position - back).normalize() * 60.0;
            assert!(!has_room(between, between.y - land.ground_m(between.xz()) + 0.3), "{shot:?}");
            assert!(!has_room(back, 0.5) && has_room(back, 0.004) && has_room(behind_lens, 2.0), "{shot:?}");
            checked += 1;
        }
    }
    assert!(checked > 15);
}

#[test]
fn an_episode_opens_tells_stories_in_order_of_time_and_closes() {
    let shots = THREE_MINUTES.shots();
    let first = &shots[0];
    let last = &shots[shots.len() - 1];
    assert_eq!([first.role, last.role], [Some(Role::Opening), Some(Role::Closing)]);
    let told: Vec<&Shot> = shots[1..shots.len() - 1].iter().filter(|shot| kind_of(shot) != "land").collect();
    assert!(told.iter().map(|shot| kind_of(shot)).collect::<BTreeSet<_>>().len() >= 4);
    let sequences: Vec<_> = told.chunk_by(|a, b| a.story == b.story).collect();
    assert!(sequences.is_sorted_by(|a, b| a[0].start_seconds <= b[0].start_seconds));
    assert!(sequences.iter().all(|shots| shots.is_sorted_by(|a, b| a.tick_at(a.seconds) <= b.tick_at(0.1))));
    assert!(shots.windows(2).all(|two| two[1].dissolve_seconds.is_some() == (two[0].story != two[1].story)));
    assert!((4.0..8.0).contains(&(180.0 / shots.len() as f64)) && shots.iter().all(|shot| shot.seconds >= 1.5));
    let is_slow_climax = |shot: &Shot| shot.role == Some(Role::Climax) && shot.speed.is_some_and(|speed| speed < 1.0);
    assert!(shots.iter().any(|shot| ["hunt", "fishing"].contains(&kind_of(shot)) && is_slow_climax(shot)));
}

#[test]
fn most_lenses_on_the_ground_are_no_higher_than_their_animal() {
    let heights = THREE_MINUTES.shots().iter().filter(|shot| shot.kind == ShotKind::Bush).filter_map(|shot| {
        let moment = crate::middle(&THREE_MINUTES, shot);
        let (back, _) = subject_in(&THREE_MINUTES, shot, &moment).unwrap();
        // No lens can lie as low as a rabbit.
        let is_tall = back.y - THREE_MINUTES.footage().land.ground_m(back.xz()) > 0.4;
        is_tall.then(|| (moment.lens.position - back).normalize().y < 0.03)
    });
    assert!(heights.clone().filter(|&is_low| is_low).count() * 2 > heights.count());
}

#[test]
fn lenses_move_smoothly_and_keep_their_subject_in_focus() {
    for (_, shot) in THREE_MINUTES.timeline() {
        let at = |frame: u32| THREE_MINUTES.moment_in(shot, f64::from(frame) / 24.0, 16.0 / 9.0);
        let moments: Vec<_> = (0..(shot.seconds * 24.0) as u32).map(at).collect();
        for three in moments.windows(3) {
            let [before, lens, after] = [0, 1, 2].map(|index| three[index].lens);
            let jerk = (before.forward() - 2.0 * lens.forward() + after.forward()).length() / (2.0 * lens.half_width());
            assert!(jerk < 0.01, "{shot:?} jerks by {jerk} of its width");
            if let Some((back, nose)) =
                subject_in(&THREE_MINUTES, shot, &three[1]).filter(|_| shot.kind != ShotKind::Helicopter)
            {
                assert!((lens.position.distance(back) - lens.focus_m).abs() < nose.length() + 1.5, "{shot:?}");
            }
        }
    }
}

#[test]
fn a_tall_picture_closes_in_and_still_holds_the_whole_animal() {
    let mut closer = 0;
    for shot in THREE_MINUTES.shots().iter().filter(|shot| matches!(shot.kind, ShotKind::Bush | ShotKind::Tracking)) {
        let [wide, tall] =
            [16.0 / 9.0, 9.0 / 16.0].map(|aspect| THREE_MINUTES.moment_in(shot, shot.seconds / 2.0, aspect));
        let (back, nose) = subject_in(&THREE_MINUTES, shot, &tall).unwrap();
        for end in [back + nose * 0.8, back - nose * 0.6] {
            let local = tall.lens.rotation.inverse() * (end - tall.lens.position);
            assert!(local.x.abs() < -local.z * tall.lens.half_width(), "{shot:?}");
        }
        closer += usize::from(tall.lens.focal_mm > wide.lens.focal_mm * 1.3);
    }
    assert!(closer >= 5, "{closer}");
}

#[test]
fn a_brief_steers_the_species_the_story_and_the_kills() {
    let planned = |steer: &dyn Fn(&mut Brief)| {
        let mut brief = Brief::from(70.0);
        steer(&mut brief);
        plan(valley(2, 1024.0, 2.0), brief)
    };
    let told = |episode: &Episode| -> Vec<Moment> {
        let shots = episode.shots().iter().filter(|shot| kind_of(shot) != "land" && shot.role != Some(Role::Opening));
        // An animal is not in the view through its own eyes.
        shots
            .filter(|shot| shot.kind != ShotKind::Pov)
            .map(|shot| episode.moment_in(shot, shot.seconds, 16.0 / 9.0))
            .collect()
    };
    let foxes = planned(&|brief| brief.about = Some("Fox".into())).unwrap();
    let has_fox = |moment: &Moment| moment.figures.iter().any(|it| foxes.footage().species[it.species].name == "fox");
    assert!(told(&foxes).len() > 5 && told(&foxes).iter().all(has_fox));

    let hunts = planned(&|brief| {
        brief.only_story = Some("hunt".into());
        brief.no_kills = true;
    })
    .unwrap();
    assert_eq!(hunts.shots().iter().map(kind_of).collect::<BTreeSet<_>>(), ["hunt", "land"].into());
    assert!(told(&hunts).iter().flat_map(|moment| &moment.figures).all(|it| it.acting.share(Action::Fall) == 0.0));

    let error = planned(&|brief| brief.about = Some("dragon".into())).unwrap_err().to_string();
    assert!(error.contains("\"dragon\" is not one of") && error.contains("wolf"), "{error}");
}

#[test]
fn any_length_is_met_exactly_even_with_no_animals() {
    for (seconds, density) in [(1.0, 2.0), (7.3, 2.0), (10.0, 2.0), (340.04, 2.0), (21.5, 0.0)] {
        let valley = valley(2, 768.0, density);
        let terrain = valley.terrain().clone();
        let episode = plan(valley, seconds).unwrap();
        assert!((episode.seconds() - seconds).abs() < 1e-4, "{} for {seconds}", episode.seconds());
        assert!(seconds < 1.5 || episode.shots().iter().all(|shot| shot.seconds >= 1.5), "{seconds}");
        (0..100).for_each(|step| {
            assert_lens_is_outside_everything(&terrain, &episode.moment(seconds * f64::from(step) / 100.0, 0.0))
        });
    }
}

#[test]
fn the_live_director_foresees_the_real_valley_and_does_not_change_it() {
    let mut real = valley(4, 1024.0, 1.0);
    let mut director = LiveDirector::new(&built_in::data()).unwrap();
    for _ in 0..4 {
        let sequence = director.direct(real.clone(), false);
        while real.tick() < sequence.end().tick() {
            let lens = sequence.view(real.tick().time()).unwrap().lens;
            let conditions = real.conditions_at(TickTime(0.0));
            let moment = Moment::of_land(lens, conditions);
            assert_lens_is_outside_everything(real.terrain(), &moment);
            real.step();
        }
        assert_eq!(real.checksum(), sequence.end().checksum());
    }
}

#[test]
fn only_a_shot_of_a_fish_is_under_water() {
    let land = &THREE_MINUTES.footage().land;
    for shot in THREE_MINUTES.shots().iter().filter(|shot| kind_of(shot) != "shoal" && kind_of(shot) != "fishing") {
        let eye = THREE_MINUTES.moment_in(shot, shot.seconds / 2.0, 16.0 / 9.0).lens.position;
        assert!(eye.y > land.surface_m(eye.xz()) + 0.1, "{shot:?}");
    }
}
