//! A shot is a pure function of time: smoothing is a filter over known tracks, never state.

use crate::{
    Hide, Lens, Moment,
    lens::{ASPECT, level_rotation},
};
use glam::{DVec3, Quat, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use wild::{
    TICKS_PER_SECOND,
    catalog::Species,
    land::Land,
    life::{Action, AnimalId},
    math::{lift, smoothstep},
    tracks::Wear,
    tracks::{Reel, Track},
    weather::Conditions,
    word_enum,
};

/// No lens is ever nearer than this to the ground or the water.
const LOWEST_LENS_M: f32 = 0.35;
/// An operator in a hide follows a moment late.
const OPERATOR_LAG_TICKS: f64 = 0.6;

word_enum! {
    pub enum ShotKind { Bush, Helicopter, Pov, Tracking, CloseUp, Landscape, TimeLapse }
}

word_enum! {
    /// What a shot does in its sequence.
    pub enum Role { Opening, Place, Animal, Detail, Threat, Climax, Aftermath, Closing }
}

/// One `[[shot]]` of an episode; `docs/formats.md` describes its keys.
/// Numbers are `f64` so that the file shows them as they were written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Shot {
    pub kind: ShotKind,
    pub seconds: f64,
    pub story: String,
    /// The valley's time at the first frame.
    pub start_seconds: f64,
    pub hour: f64,
    pub focal_mm: f64,
    pub f_number: Option<f64>,
    /// The animal that is followed, or whose eyes are looked through.
    pub subject: Option<AnimalId>,
    /// A second animal, to keep in the frame.
    pub with: Option<AnimalId>,
    pub from: Option<DVec3>,
    pub to: Option<DVec3>,
    /// What is looked at when there is no subject.
    pub aim: Option<DVec3>,
    /// The valley's seconds in one of the film's: under 1 is slow motion.
    pub speed: Option<f64>,
    /// The hour at the last frame of a time-lapse.
    pub to_hour: Option<f64>,
    /// The shot before runs on for this long, and fades out over this one.
    pub dissolve_seconds: Option<f64>,
    pub role: Option<Role>,
    /// From 0 to 1. The score follows it.
    pub tension: Option<f64>,
    /// Written on the picture.
    pub caption: Option<String>,
    /// What the narrator begins to say in this shot.
    pub line: Option<String>,
    /// How far into the shot the line begins.
    pub line_delay_seconds: Option<f64>,
}

/// What a shot is taken of.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub land: &'a Land,
    pub species: &'a [Species],
    pub reel: &'a Reel,
    /// The picture's width over its height.
    pub aspect: f32,
}

impl Setting<'_> {
    pub fn height_m(&self, track: &Track) -> f32 {
        self.species[track.species].size().height_m * track.build.scale
    }

    /// The middle of an animal's back, which is what must be seen for it to count as visible.
    pub fn back_of(&self, track: &Track, tick: f64) -> Vec3 {
        let position = track.position(tick);
        lift(position, self.land.ground_m(position) + self.species[track.species].size().hip_m * track.build.scale)
    }

    /// The middle of a body, with its jolts and the ground's filtered out.
    pub fn steady_centre(&self, track: &Track, tick: f64, reach_ticks: f64) -> Vec3 {
        let grounds = [-0.5, 0.0, 0.5]
            .map(|share| self.land.ground_m(track.smooth_position(tick + share * reach_ticks, reach_ticks)));
        lift(track.smooth_position(tick, reach_ticks), grounds.iter().sum::<f32>() / 3.0 + self.height_m(track) * 0.58)
    }
}

impl Shot {
    pub fn tick_at(&self, seconds: f64) -> f64 {
        (self.start_seconds + seconds * self.speed.unwrap_or(1.0)) * TICKS_PER_SECOND as f64
    }

    /// The lens, `seconds` into the shot.
    pub(crate) fn lens(&self, setting: Setting, seconds: f64) -> Lens {
        let mut lens = match (self.kind, self.subject.and_then(|id| setting.reel.track(id))) {
            (ShotKind::Pov, Some(subject)) => self.through_eyes(setting, subject, seconds),
            (ShotKind::Bush, Some(subject)) => self.out_of_hide(setting, subject, seconds),
            (_, subject) => self.in_flight(setting, subject, seconds),
        };
        lens.position.y = lens.position.y.max(setting.land.surface_m(lens.position.xz()) + LOWEST_LENS_M);
        lens.f_number = self.f_number.map_or(lens.f_number, |stop| stop as f32);
        lens
    }

    /// The frame `seconds` into the shot, with the animals as `shown` has them.
    pub(crate) fn moment(
        &self,
        setting: Setting,
        shown: &Reel,
        (conditions, wear): (Conditions, &Arc<Wear>),
        seconds: f64,
    ) -> Moment {
        let mut figures = shown.figures(self.tick_at(seconds));
        figures.retain(|figure| self.kind != ShotKind::Pov || Some(figure.id) != self.subject);
        Moment {
            lens: self.lens(setting, seconds),
            figures,
            conditions,
            wear: wear.clone(),
            seconds: self.tick_at(seconds) / TICKS_PER_SECOND as f64,
        }
    }

    fn position(&self, seconds: f64) -> Vec3 {
        let from = self.from.unwrap_or_default();
        from.lerp(self.to.unwrap_or(from), seconds / self.seconds).as_vec3()
    }

    fn out_of_hide(&self, setting: Setting, subject: &Track, seconds: f64) -> Lens {
        let (position, focal_mm) = (self.position(seconds), self.focal_mm as f32);
        let aim = |seconds: f64| {
            let tick = self.tick_at(seconds);
            let centre = setting.steady_centre(subject, tick - OPERATOR_LAG_TICKS, 9.0);
            let lens = Lens::looking_at(position, centre, focal_mm);
            // Lead room: more of the frame lies ahead of the animal than behind it.
            let right = lens.rotation * Vec3::X;
            let facing = subject.smooth_forward(tick, 25.0).dot(right.xz());
            Lens::looking_at(position, centre + right * facing * lens.focus_m * lens.half_width() * 0.24, focal_mm)
        };
        let middle = aim(self.seconds / 2.0);
        let hide = Hide { facing: middle.rotation, opening: middle.half_width(), seed: self.tick_at(0.0) as u32 };
        Lens { f_number: 5.6, field_m: 14.0, hide: Some(hide), ..aim(seconds) }
    }

    fn in_flight(&self, setting: Setting, subject: Option<&Track>, seconds: f64) -> Lens {
        let target = |seconds: f64| {
            let centre = |track| setting.steady_centre(track, self.tick_at(seconds), 20.0);
            let other = self.with.and_then(|id| setting.reel.track(id)).or(subject);
            subject
                .zip(other)
                .map_or(self.aim.unwrap_or_default().as_vec3(), |(one, other)| centre(one).midpoint(centre(other)))
        };
        let lens_at = |seconds| Lens::looking_at(self.position(seconds), target(seconds), self.focal_mm as f32);
        let (first, lens) = (lens_at(0.0), lens_at(seconds));
        // The aircraft banks toward the side that it slides to.
        let sideways_mps = (self.position(self.seconds.min(1.0)) - first.position).dot(lens.rotation * Vec3::X);
        let bank = Quat::from_rotation_z((sideways_mps * -0.002).clamp(-0.03, 0.03));
        let field_m = (first.focus_m * first.half_width() * 2.2).clamp(20.0, 160.0);
        // A wide lens puts its animals on the lower third, under the land that they live in.
        let is_wide = if subject.is_some() { smoothstep(0.25, 0.5, lens.half_width()) } else { 0.0 };
        let tilt = Quat::from_rotation_x((is_wide * lens.half_width() / ASPECT * 0.42).atan());
        Lens { rotation: lens.rotation * tilt * bank, field_m, ..lens }
    }

    fn through_eyes(&self, setting: Setting, subject: &Track, seconds: f64) -> Lens {
        let tick = self.tick_at(seconds);
        let (figure, forward) = (subject.figure(tick), subject.smooth_forward(tick, 12.0));
        let eye_m = setting.species[subject.species].size().eye_m * subject.build.scale;
        let ground = setting.steady_centre(subject, tick, 5.0) - Vec3::Y * setting.height_m(subject) * 0.58;
        let crouch = 1.0 - 0.12 * figure.acting.share(Action::Stalk);
        let bob_m = (figure.ago(0.0).strides * 2.0 * std::f32::consts::TAU).sin() * 0.006 * figure.speed_mps.min(2.0);
        let eye = ground + lift(forward * eye_m.x, eye_m.y * crouch) + Vec3::Y * bob_m;
        let ahead = || {
            let spot: Vec2 = ground.xz() + forward.normalize_or(Vec2::X) * 25.0;
            lift(spot, setting.land.surface_m(spot) + eye_m.y)
        };
        let target = self
            .with
            .and_then(|id| setting.reel.track(id))
            .map_or_else(ahead, |other| setting.steady_centre(other, tick, 12.0));
        let lens = Lens::looking_at(eye, target, self.focal_mm as f32);
        // The horizon sits a little above the middle.
        let dip = Vec3::Y * lens.half_width() / ASPECT * 0.1;
        Lens { rotation: level_rotation(lens.forward() - dip), field_m: 24.0, ..lens }
    }

    /// Checks a shot that came from a file against the reel of its story.
    pub(crate) fn check(&self, reel: &Reel) -> Result<(), String> {
        let ranges = [
            ("seconds", self.seconds, 0.01, 3600.0),
            ("start_seconds", self.start_seconds, 0.0, 1e7),
            ("hour", self.hour, 0.0, 24.0),
            ("focal_mm", self.focal_mm, 6.0, 2000.0),
            ("f_number", self.f_number.unwrap_or(8.0), 1.0, 64.0),
        ];
        if let Some((key, value, low, high)) =
            ranges.iter().find(|(_, value, low, high)| !(low..=high).contains(&value))
        {
            return Err(format!("{key} must be from {low} to {high}, not {value}"));
        }
        if [self.from, self.to, self.aim].iter().flatten().any(|point| !point.is_finite() || point.length() > 5e4) {
            return Err("from, to and aim must be points within 50 km".into());
        }
        let needed = match self.kind {
            ShotKind::Pov => self.subject.is_none().then_some("subject"),
            _ if self.from.is_none() => Some("from"),
            ShotKind::Bush => self.subject.is_none().then_some("subject"),
            _ => (self.subject.is_none() && self.aim.is_none()).then_some("subject or aim"),
        };
        if let Some(key) = needed {
            return Err(format!("a {} shot needs {key}", self.kind));
        }
        for id in [self.subject, self.with].into_iter().flatten() {
            let track =
                reel.track(id).ok_or_else(|| format!("animal {} is not in the footage of {:?}", id.0, self.story))?;
            if !track.covers(self.tick_at(0.0)) || !track.covers(self.tick_at(self.seconds)) {
                let [first, last] = <[f64; 2]>::from(track.span()).map(|tick| tick / TICKS_PER_SECOND as f64);
                return Err(format!(
                    "the footage of animal {} runs from {first} to {last} s, and the shot goes outside that",
                    id.0
                ));
            }
        }
        Ok(())
    }
}
