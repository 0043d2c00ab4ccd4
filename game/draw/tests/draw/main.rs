//! The renderer, on whatever device this machine has.

use base::math::lift;
use film::{Lens, Moment};
use glam::{UVec2, Vec2};
use image::RgbImage;
use std::sync::LazyLock;
use wild::{
    World,
    catalog::{Catalog, Settings},
    weather::{Conditions, Weather},
};
use wildreel_draw::{Lanes, Quality, Setting};

static SETTING: LazyLock<Setting> = LazyLock::new(|| {
    let catalog = Catalog::load(&built_in::data()).unwrap();
    let mut settings = Settings::default();
    settings.valley_size_m = 512.0;
    Setting { land: World::generate(2, &settings, &catalog).land, species: catalog.species }
});

fn lanes(count: usize) -> Lanes {
    Lanes::open(SETTING.clone(), &built_in::data(), UVec2::new(128, 72), Quality::Draft, count).unwrap()
}

/// From eye height in the middle of the valley, focused 12 m off.
fn moment(heading_rad: f32, focal_mm: f32, hour: f32) -> Moment {
    let at_eye_height = |point: Vec2| lift(point, SETTING.land.surface_m(point) + 1.7);
    let middle = Vec2::splat(256.0);
    let lens =
        Lens::looking_at(at_eye_height(middle), at_eye_height(middle + Vec2::from_angle(heading_rad) * 12.0), focal_mm);
    Moment::of_land(lens, Conditions::new(hour, 0.375, Weather::Clear))
}

fn mean(picture: &RgbImage, of_level: impl Fn(f64) -> f64) -> f64 {
    picture.iter().map(|&level| of_level(level.into())).sum::<f64>() / picture.len() as f64
}

#[test]
fn instants_are_averaged_as_light_before_the_grade() {
    let lanes = lanes(1);
    let day = moment(0.0, 24.0, 10.0);
    let alone = lanes.photograph(vec![day.clone()]).unwrap();
    let repeated = lanes.photograph(vec![day.clone(); 6]).unwrap();
    // Rounding can tip the smoothing of an edge.
    let differing = alone.iter().zip(repeated.iter()).filter(|(a, b)| a.abs_diff(**b) > 2).count();
    assert!(differing < alone.len() / 100, "{differing}");
    assert!((mean(&alone, |level| level) - mean(&repeated, |level| level)).abs() < 0.3);

    // The tone curve flattens what is bright, so the sky keeps more than half of its light through half a night.
    let night = moment(0.0, 24.0, 0.0);
    let brightest = (0..alone.len()).max_by_key(|&index| alone.as_raw()[index]).unwrap();
    let shown = |picture: &RgbImage| f64::from(picture.as_raw()[brightest]).powf(2.2);
    let after_the_grade = shown(&alone).midpoint(shown(&lanes.photograph(vec![night.clone()]).unwrap()));
    let both = shown(&lanes.photograph(vec![day, night]).unwrap());
    assert!(both > 1.1 * after_the_grade && both < shown(&alone), "{both} beside {after_the_grade}");
}

#[test]
fn a_picture_does_not_depend_on_its_lane_or_on_what_was_drawn_before() {
    let moments = [(0.0, 24.0, 9.0), (2.0, 400.0, 9.0), (4.0, 85.0, 16.0), (2.0, 400.0, 9.0), (1.0, 600.0, 7.0)]
        .map(|(heading_rad, focal_mm, hour)| moment(heading_rad, focal_mm, hour));
    let one = lanes(1);
    let mut in_turn: Vec<_> =
        moments.iter().rev().map(|moment| one.photograph(vec![moment.clone()]).unwrap()).collect();
    in_turn.reverse();
    let two = &lanes(2);
    let at_once = std::thread::scope(|scope| {
        moments.map(|moment| scope.spawn(move || two.photograph(vec![moment]).unwrap())).map(|it| it.join().unwrap())
    });
    assert!(in_turn == at_once);
    assert!(in_turn[1] == in_turn[3] && in_turn[1] != in_turn[4]);
}
