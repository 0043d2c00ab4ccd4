//! Shots of the land alone, in the valley's own weather: an opening, a dusk, and scenery for want of stories.

use super::{
    candidates::rounded,
    sequence::{RankedShot, Sequence},
};
use crate::camera::daylight::{clock_hour, clock_hour_f32};
use crate::{
    Lens, Role, Shot, ShotKind, View,
    camera::{
        context::ShotContext,
        flight::{Flight, Keyframe},
        lens::ASPECT,
        rules::{self, DISSOLVE_SECONDS},
    },
    episode::footage::Take,
    stories::storyboard::ESSENTIAL,
    view,
};
use base::{
    math::{least, lift},
    random::KeyedRng,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::{f32::consts::TAU, ops::Range};
use wild::{
    Tick,
    land::{CameraPath, Land},
    life::Valley,
    tracks::Reel,
};

pub(super) const DUSK_SECONDS: f64 = 8.0;
const DAWN_HOUR: f32 = 6.7;
const DUSK_FROM_HOUR: f32 = 16.9;
const DUSK_TO_HOUR: f64 = 18.75;
/// Clouds race by this much faster in a time-lapse.
const LAPSE_SPEED: f64 = 30.0;
const PATH_KEYS: usize = 270;

/// The first shot, and from two minutes on a second.
fn opening_lengths(film_seconds: f64) -> [f64; 2] {
    [(film_seconds * 0.3).min(8.0), if film_seconds >= 120.0 { 6.0 } else { 0.0 }]
}

pub(super) fn opening_seconds(film_seconds: f64) -> f64 {
    opening_lengths(film_seconds).iter().sum()
}

pub(super) struct SceneryCrew<'a> {
    valley: &'a Valley,
    rng: KeyedRng,
}

impl<'a> SceneryCrew<'a> {
    pub fn new(valley: &'a Valley) -> Self {
        Self { valley, rng: KeyedRng::new(valley.world().seed).purpose("land shots") }
    }

    /// At the fairest dawn of the days just before `tick`.
    pub fn opening(&self, tick: Tick, film_seconds: f64) -> Sequence {
        let tick = self.fairest(DAWN_HOUR, tick, -2..0);
        let [first, second] = opening_lengths(film_seconds);
        let high = [View::Aerial, View::Vista, View::Mountain][self.rng.bits() as usize % 3];
        let (shot, flight) = self.along_path(0, tick, first).unzip();
        let shot = shot.unwrap_or_else(|| self.of_view(high, ShotKind::Helicopter, tick, first));
        let mut shots = vec![RankedShot { shot, worth: ESSENTIAL }];
        shots.extend(
            (second > 0.0).then(|| RankedShot {
                shot: self.of_view(View::Lake, ShotKind::Landscape, tick + 80, second),
                worth: 3,
            }),
        );
        self.sequence(tick, Role::Opening, shots, flight)
    }

    /// The sun going down, at the fairest dusk of the days just after `tick`.
    pub fn dusk(&self, tick: Tick, act: u64, role: Role) -> Sequence {
        let tick = self.fairest(DUSK_FROM_HOUR, tick, 0..2);
        let place = [View::Vista, View::Lake, View::Plains, View::Mountain][act as usize % 4];
        let (flown, flight) = self.along_path(1 + act as usize, tick, DUSK_SECONDS).unzip();
        let lapse =
            || Shot { speed: Some(LAPSE_SPEED), ..self.of_view(place, ShotKind::TimeLapse, tick, DUSK_SECONDS) };
        let shot =
            Shot { to_hour: Some(clock_hour(&self.valley.world().land, DUSK_TO_HOUR)), ..flown.unwrap_or_else(lapse) };
        let worth = if role == Role::Closing { ESSENTIAL } else { 3 };
        self.sequence(tick, role, vec![RankedShot { shot, worth }], flight)
    }

    /// A shot that flies the whole of one of the scene's camera paths, if it has so many.
    fn along_path(&self, number: usize, tick: Tick, seconds: f64) -> Option<(Shot, Flight)> {
        let land = &self.valley.world().land;
        let path: &CameraPath = land.fixtures.camera_paths.get(number)?;
        let conditions = self.valley.conditions_at(tick.time());
        // It flies on through the dissolve that follows.
        let flown_seconds = seconds + DISSOLVE_SECONDS;
        let keys = (0..=PATH_KEYS).map(|key| {
            let share = key as f32 / PATH_KEYS as f32;
            let (position, facing) = path.at(share);
            let above_m = position.y - land.surface_m(position.xz());
            let lens = Lens::looking_at(position, position + facing * (above_m * 2.0).max(35.0), path.focal_mm);
            Keyframe { seconds: flown_seconds * f64::from(share), lens, conditions }
        });
        let flight =
            Flight { first_tick: tick.time(), speed: 1.0, is_hand_held: false, through: None, keys: keys.collect() };
        let shot = Shot::blank(ShotKind::Flown, "", tick, seconds, conditions.hour, path.focal_mm);
        Some((Shot { flight: Some(0), ..shot }, flight))
    }

    /// Each `number` gives another place, or another day and hour.
    pub fn scenery(&self, ticks: Range<Tick>, number: usize) -> Sequence {
        let rng = self.rng.index(number);
        let views = [View::Plains, View::Forest, View::Mountain, View::Lake];
        let around = ticks.start + ((ticks.end - ticks.start) as f32 * rng.unit()) as u64;
        let tick = self.fairest([7.0, 8.5, 15.5, 17.0][rng.index(1).bits() as usize % 4], around, 0..1);
        let shot = match number % 2 {
            0 => self.of_view(views[number / 2 % 4], ShotKind::Landscape, tick, 7.0),
            _ => flight(&self.valley.world().land, tick + number as u64, 8.0, self.valley.clock().hour_at(tick.time())),
        };
        self.sequence(tick, Role::Place, vec![RankedShot { shot, worth: 2 }], None)
    }

    /// The tick with the clearest sky at a standard `hour`, on some days counted from its first coming after `tick`.
    fn fairest(&self, hour: f32, tick: Tick, days: Range<i64>) -> Tick {
        let hour = clock_hour_f32(&self.valley.world().land, hour);
        let clock = self.valley.clock();
        let day_ticks = self.valley.clock().ticks_per_day();
        let next = tick + ((hour - clock.hour_at(tick.time())).rem_euclid(24.0) / 24.0 * day_ticks as f32) as u64;
        let murk = |&tick: &Tick| {
            let sky = self.valley.conditions_at(tick.time());
            sky.overcast + sky.fog
        };
        least(days.rev().filter_map(|day| next.0.checked_add_signed(day * day_ticks as i64).map(Tick)), murk)
            .unwrap_or(next)
    }

    /// One of the set views with a slow push, or a flight if that would hit something.
    fn of_view(&self, place: View, kind: ShotKind, tick: Tick, seconds: f64) -> Shot {
        let terrain = self.valley.terrain();
        let reel = Reel::default();
        let lens = view(terrain, place);
        let hour = self.valley.clock().hour_at(tick.time());
        let pace_mps = match kind {
            ShotKind::Helicopter => 13.0,
            ShotKind::Landscape => 0.35,
            _ => 0.0,
        };
        let course = (lens.forward().with_y(0.0) + lens.rotation * Vec3::X * 0.5).normalize_or_zero();
        let shot = Shot {
            from: Some(rounded(lens.position)),
            to: (pace_mps > 0.0).then(|| rounded(lens.position + course * pace_mps * seconds as f32)),
            aim: Some(rounded(lens.position + lens.forward() * 700.0)),
            ..Shot::blank(kind, "", tick, seconds, hour, lens.focal_mm)
        };
        let context = ShotContext { land: &terrain.land, species: &[], reel: &reel, flights: &[], aspect: ASPECT };
        let margin_m = if kind == ShotKind::Helicopter { 6.0 } else { 0.3 };
        let poses = rules::poses(&shot, context, DISSOLVE_SECONDS);
        if poses.iter().all(|pose| rules::has_room(terrain, context, &shot, pose, margin_m)) {
            return shot;
        }
        Shot {
            kind: if kind == ShotKind::TimeLapse { kind } else { ShotKind::Helicopter },
            ..flight(&terrain.land, tick, seconds, hour)
        }
    }

    fn sequence(&self, tick: Tick, role: Role, mut shots: Vec<RankedShot>, flight: Option<Flight>) -> Sequence {
        for RankedShot { shot, .. } in &mut shots {
            shot.role = Some(role);
            shot.tension = Some(0.1);
        }
        let conditions = self.valley.conditions_at(tick.time());
        let wear = Default::default();
        let take = Take {
            story: None,
            conditions,
            reel: Reel::default(),
            events: Vec::new(),
            wear,
            flights: Vec::from_iter(flight),
        };
        Sequence { take, shots, quality: 1.0 }
    }
}

/// A flight high above the land, which needs no animal and cannot fail.
pub(super) fn flight(land: &Land, tick: Tick, seconds: f64, hour: f32) -> Shot {
    let rng = KeyedRng::new(tick.0);
    let middle = land.size_m() * (0.5 + rng.in_disc() * 0.15);
    let along = Vec2::from_angle(rng.purpose("bearing").unit() * TAU);
    let [from, to] = [0.0, 18.0 * seconds as f32].map(|flown_m| middle + along * (flown_m - land.size_m() * 0.2));
    let highest_m = (0..=24).map(|step| land.surface_m(from.lerp(to, step as f32 / 20.0))).fold(f32::MIN, f32::max);
    Shot {
        from: Some(rounded(lift(from, highest_m + 110.0))),
        to: Some(rounded(lift(to, highest_m + 110.0))),
        aim: Some(rounded(lift(to + along * 600.0, highest_m + 20.0))),
        ..Shot::blank(ShotKind::Helicopter, "", tick, seconds, hour, 24.0)
    }
}
