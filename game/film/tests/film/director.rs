use crate::valley;
use glam::Vec3Swizzles;
use wild::{land::Terrain, math::lift, tracks::Reel};
use wildreel_film::{Episode, LiveSequence, Moment, ShotKind, can_see, plan};

/// By the plain geometry, and not by the director's own margins.
fn assert_lens_is_outside_everything(terrain: &Terrain, moment: &Moment) {
    let (eye, land) = (moment.lens.position, &terrain.land);
    assert!(eye.y > land.surface_m(eye.xz()) + 0.25, "in the ground or water at {eye}");
    for plant in
        terrain.plants_near(eye.xz(), 5.0).filter(|plant| eye.y < land.ground_m(plant.position) + plant.height_m)
    {
        assert!(plant.position.distance(eye.xz()) > plant.trunk_radius_m() + 0.25, "in {plant:?}");
    }
}

fn starts(episode: &Episode) -> impl Iterator<Item = f64> {
    episode.shots().iter().scan(0.0, |seconds, shot| Some(std::mem::replace(seconds, *seconds + shot.seconds)))
}

#[test]
fn episodes_have_every_kind_of_shot_a_clear_lens_and_subjects_in_view() {
    for seed in 1..=5 {
        let valley = valley(seed, 1536.0, 1.0);
        let (terrain, episode) = (valley.terrain().clone(), plan(valley, 40.0, &mut ()).unwrap());
        assert_eq!(episode.frame_count(24), 960);
        for kind in [ShotKind::Bush, ShotKind::Helicopter, ShotKind::Pov] {
            assert!(episode.shots().iter().any(|shot| shot.kind == kind), "seed {seed} has no {kind} shot");
        }
        for frame in 0..960 {
            assert_lens_is_outside_everything(&terrain, &episode.moment(f64::from(frame) / 24.0, 0.0));
        }
        for (shot, start) in episode.shots().iter().zip(starts(&episode)) {
            assert!(shot.seconds >= 1.5);
            let Moment { lens, figures, .. } = episode.moment(start, 0.0);
            let subject = figures.iter().find(|figure| Some(figure.id) == shot.subject);
            assert_eq!(subject.is_none(), shot.kind == ShotKind::Pov, "only its own eyes do not see an animal");
            assert_eq!(lens.hide.is_some(), shot.kind == ShotKind::Bush);
            if let Some(subject) = subject {
                let hip_m = episode.footage().species[subject.species].size().hip_m * subject.build.scale;
                let back = lift(subject.position, terrain.land.ground_m(subject.position) + hip_m);
                assert!(lens.frames(back) && can_see(&terrain, lens.position, back), "seed {seed}: {shot:?}");
            }
        }
    }
}

#[test]
fn lenses_move_smoothly_within_a_shot() {
    let episode = plan(valley(7, 1536.0, 1.0), 40.0, &mut ()).unwrap();
    for (shot, start) in episode.shots().iter().zip(starts(&episode)) {
        let lenses: Vec<_> = (0..(shot.seconds * 24.0) as u32)
            .map(|frame| episode.moment(start, f64::from(frame) / 24.0).lens)
            .collect();
        for three in lenses.windows(3) {
            let jerk = (three[0].forward() - 2.0 * three[1].forward() + three[2].forward()).length()
                / (2.0 * three[1].half_width());
            assert!(jerk < 0.01, "{shot:?} jerks by {jerk} of its width");
        }
    }
}

#[test]
fn any_length_is_met_exactly_even_with_no_animals() {
    for (seconds, density) in [(1.0, 2.0), (7.3, 2.0), (150.0, 2.0), (21.5, 0.0)] {
        let valley = valley(2, 768.0, density);
        let (terrain, episode) = (valley.terrain().clone(), plan(valley, seconds, &mut ()).unwrap());
        assert!((episode.seconds() - seconds).abs() < 1e-4, "{} for {seconds}", episode.seconds());
        (0..100).for_each(|step| {
            assert_lens_is_outside_everything(&terrain, &episode.moment(seconds * f64::from(step) / 100.0, 0.0))
        });
    }
}

#[test]
fn the_live_director_foresees_the_real_valley_and_does_not_change_it() {
    let (mut real, mut present) = (valley(4, 1024.0, 1.0), Reel::default());
    for _ in 0..4 {
        let sequence = LiveSequence::direct(real.clone());
        while real.tick() < sequence.end().tick() {
            present.record(real.tick(), real.species(), real.animals());
            present.forget_before(real.tick());
            let moment = sequence.moment(&present, &Default::default(), real.tick() as f64);
            assert!(moment.figures.len() >= real.animals().len() - 1);
            assert_lens_is_outside_everything(real.terrain(), &moment);
            real.step();
        }
        assert_eq!(real.checksum(), sequence.end().checksum());
    }
}
