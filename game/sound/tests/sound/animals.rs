use super::fixture::{RATE, TestScene, band_db, between, level_db, powers_at, sides_db};
use glam::Vec2;
use wild::{
    action::Action,
    catalog::{Appearance, Pose},
};
use wildreel_sound::{BLOCK_SAMPLES, LiveSound};

/// The times at which a foot that was drawn in the air is drawn on the ground, to a millisecond.
fn drawn_landings(scene: &TestScene, from_seconds: f64, to_seconds: f64) -> Vec<f64> {
    let episode = scene.episode();
    let planted = |millisecond: u32| {
        let moment = episode.moment(f64::from(millisecond) / 1000.0, 0.0);
        let figure = &moment.figures[0];
        let species = &scene.species[moment.figures[0].species];
        let Appearance::Generated(body) = species.appearance() else { unreachable!() };
        let feet = shapes::animal::pose(species, body, figure, &scene.land, moment.seconds).feet;
        (f64::from(millisecond) / 1000.0, feet.iter().map(|foot| foot.is_planted).collect::<Vec<_>>())
    };
    let feet: Vec<_> = ((from_seconds * 1000.0) as u32..(to_seconds * 1000.0) as u32).map(planted).collect();
    let lands = |pair: &&[(f64, Vec<bool>)]| pair[0].1.iter().zip(&pair[1].1).any(|(was, is)| !was && *is);
    feet.windows(2).filter(lands).map(|pair| pair[1].0).collect()
}

/// The time near `seconds` at which the level rises most steeply, and by how many dB.
fn onset_near(sound: &[Vec2], seconds: f64) -> (f64, f32) {
    let rise = |at: f64| (at, level_db(between(sound, at, at + 0.015)) - level_db(between(sound, at - 0.03, at)));
    (-90..90).map(|step| rise(seconds + f64::from(step) / 1000.0)).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

#[test]
fn each_footfall_sounds_within_a_sixtieth_of_a_second_of_the_drawn_foot_also_after_a_cut_and_in_slow_motion() {
    for (name, pose, keys) in [("deer", Pose::Walk, ""), ("wolf", Pose::Trot, ""), ("deer", Pose::Trot, "speed = 0.4")]
    {
        let scene = TestScene::silent().with_animal(name, [-4.0, 40.0], &[(pose, 90)]);
        let scene = scene.with_shot(0.517, 12.0, 60.0, "").with_shot(6.0, 12.0, 60.0, keys);
        let sound = scene.ambience();
        let landings = drawn_landings(&scene, 1.0, 4.5);
        assert!(landings.len() >= 4, "{name}: {landings:?}");
        for drawn in landings {
            let (heard, rise_db) = onset_near(&sound, drawn);
            assert!((heard - drawn).abs() < 1.0 / 60.0 && rise_db > 8.0, "{name} {keys}: {drawn}, {heard}, {rise_db}");
        }
    }
}

#[test]
fn an_animal_is_heard_on_the_side_of_the_frame_that_it_is_on() {
    for (east_m, pose) in [
        (-3.5, Pose::Acting(Action::Howl)),
        (3.5, Pose::Acting(Action::Howl)),
        (-3.5, Pose::Acting(Action::Drink)),
        (3.5, Pose::Acting(Action::Spar)),
    ] {
        let scene =
            TestScene::silent().with_animal("deer", [east_m, 40.0], &[(pose, 40)]).with_shot(3.0, 12.0, 100.0, "");
        let sides = sides_db(&scene.ambience());
        assert!((sides.y - sides.x) * east_m.signum() > 4.0, "{pose} at {east_m}: {sides}");
    }
}

#[test]
fn a_long_lens_brings_near_what_it_frames_and_nothing_else() {
    let rise_db = |east_m| {
        let scene = TestScene::silent().with_animal("deer", [east_m, 40.0], &[(Pose::Acting(Action::Drink), 50)]);
        let sound = scene
            .with_shot(4.0, 12.0, 24.0, "")
            .with_shot(4.0, 12.0, 300.0, "")
            .with_shot(2.0, 12.0, 24.0, "")
            .ambience();
        level_db(between(&sound, 5.0, 8.0)) - level_db(between(&sound, 1.0, 4.0))
    };
    assert!(rise_db(0.0) > 10.0 && rise_db(18.0) < 0.0, "{} {}", rise_db(0.0), rise_db(18.0));
}

#[test]
fn an_animal_that_stands_still_or_is_in_a_time_lapse_is_silent() {
    for (pose, keys) in [(Pose::STAND, ""), (Pose::Walk, "speed = 8.0"), (Pose::Acting(Action::Howl), "to_hour = 18.0")]
    {
        let scene =
            TestScene::silent().with_animal("wolf", [0.0, 20.0], &[(pose, 200)]).with_shot(2.0, 12.0, 100.0, keys);
        assert!(level_db(&scene.ambience()) < -120.0, "{pose}");
    }
}

#[test]
fn a_howl_is_a_held_note_at_the_pitch_of_the_species_file_and_ends_as_the_head_comes_down() {
    for held_hz in [None, Some(900.0)] {
        let poses = [(Pose::STAND, 10), (Pose::Acting(Action::Howl), 25), (Pose::STAND, 60)];
        let mut scene = TestScene::silent().with_animal("wolf", [0.0, 40.0], &poses).with_shot(8.0, 12.0, 200.0, "");
        let call = scene.species.iter_mut().find(|one| one.name == "wolf").unwrap().voice.call.as_mut().unwrap();
        call.pitch_hz.iter_mut().for_each(|hz| hz.0 = held_hz.unwrap_or(hz.0));
        let written_hz = call.pitch_hz[1].0;
        let sound = scene.ambience();
        let held = between(&sound, 2.3, 3.3);
        let power = |hz: &u16| powers_at(held, f32::from(*hz)).iter().sum::<f32>();
        let hz = (100..2000).step_by(10).max_by(|a, b| power(a).total_cmp(&power(b))).unwrap();
        assert!((0.75..1.3).contains(&(f32::from(hz) / written_hz)), "{hz} for {written_hz}");
        assert!(band_db(held, hz - 20, hz + 21) > band_db(held, hz * 14 / 10, hz * 16 / 10) + 25.0);
        assert!(level_db(between(&sound, 0.0, 1.0)) < -120.0);
        assert!(level_db(between(&sound, 5.0, 5.5)) < level_db(held) - 25.0);
    }
}

#[test]
fn a_herd_animal_gives_its_alarm_as_it_bolts() {
    let poses = [(Pose::STAND, 10), (Pose::Gallop, 40)];
    let mut scene = TestScene::silent().with_animal("ibex", [-15.0, 80.0], &poses).with_shot(4.0, 12.0, 35.0, "");
    let whistle_db = |scene: &TestScene| band_db(&scene.ambience(), 2200, 3600);
    let with_voice_db = whistle_db(&scene);
    scene.species.iter_mut().for_each(|species| species.voice.alarm = None);
    assert!(with_voice_db > whistle_db(&scene) + 6.0);
}

#[test]
fn live_sound_keeps_every_footfall_and_its_side_at_a_few_frames_a_second() {
    let scene =
        TestScene::silent().with_animal("deer", [-9.0, 20.0], &[(Pose::Walk, 60)]).with_shot(5.0, 12.0, 24.0, "");
    let episode = scene.episode();
    let play = |has_animal: bool| {
        let mut live = LiveSound::new(scene.land.clone().into(), scene.species.clone().into(), 1);
        let frame = |frame: u32| {
            let mut moment = episode.moment(f64::from(frame) / 5.0, 0.0);
            moment.figures.retain(|_| has_animal);
            live.follow(&moment, &wildreel_sound::ListenerState { speed: 1.0, volumes: [1.0; 3], line: None });
            [(); 6].map(|()| live.next_block()).concat()
        };
        (0..25).flat_map(frame).collect::<Vec<Vec2>>()
    };
    let steps: Vec<Vec2> = play(true).iter().zip(play(false)).map(|(with, without)| *with - without).collect();
    // A frame's steps are played over the next frame, and the limiter holds one block.
    let late_seconds = 0.2 + BLOCK_SAMPLES as f64 / RATE;
    let landings = drawn_landings(&scene, 1.0, 4.0);
    let is_heard = |drawn: &f64| (onset_near(&steps, drawn + late_seconds).0 - drawn - late_seconds).abs() < 1.0 / 60.0;
    assert!(landings.len() > 5 && landings.iter().all(is_heard));
    assert!(sides_db(&steps).x > sides_db(&steps).y + 4.0);
}
