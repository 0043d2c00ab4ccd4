//! A lens track that was recorded in play.

use crate::Lens;
use glam::{Quat, Vec3, Vec4};
use serde::{Deserialize, Serialize};
use std::f64::consts::PI;
use wild::{TickTime, life::AnimalId, seconds_in, weather::Conditions};

/// A hand's track is averaged over this long to each side, which hides the steps of a slow machine.
const STEADYING_SECONDS: f64 = 0.45;
const TAPS_EACH_WAY: i32 = 14;

/// One camera's unbroken run, at one speed of the valley.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flight {
    pub first_tick: TickTime,
    /// The valley's seconds in one of the flight's; 0 if it was paused.
    pub speed: f64,
    pub is_hand_held: bool,
    /// The animal whose eyes were looked through.
    pub through: Option<AnimalId>,
    /// In order of time from 0, and never none.
    pub keys: Vec<Keyframe>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Keyframe {
    pub seconds: f64,
    pub lens: Lens,
    pub conditions: Conditions,
}

impl Flight {
    /// Its own time at a tick of the valley, which is `seconds` into a shot of it.
    pub fn seconds_at(&self, tick: TickTime, seconds: f64) -> f64 {
        if self.speed > 0.0 { seconds_in(tick - self.first_tick) / self.speed } else { seconds }
    }

    pub fn conditions(&self, seconds: f64) -> Conditions {
        self.around(seconds).0.conditions
    }

    pub fn lens(&self, seconds: f64) -> Lens {
        let last_seconds = self.keys[self.keys.len() - 1].seconds;
        let seconds = seconds.clamp(0.0, last_seconds);
        let own = self.as_flown(seconds);
        if !self.is_hand_held {
            return own;
        }
        // Offsets are summed, since sums of map coordinates lose the millimetres that a long lens shows.
        let offsets = |seconds: f64| {
            let lens = self.as_flown(seconds);
            let rotation = Vec4::from(lens.rotation) * lens.rotation.dot(own.rotation).signum();
            (lens.position - own.position, rotation)
        };
        let mut offset = Vec3::ZERO;
        let mut rotation = Vec4::ZERO;
        for tap in -TAPS_EACH_WAY..=TAPS_EACH_WAY {
            let share = f64::from(tap) / f64::from(TAPS_EACH_WAY);
            let at = seconds + share * STEADYING_SECONDS;
            let weight = (1.0 + (share * PI).cos()) as f32 / (2 * TAPS_EACH_WAY) as f32;
            // Mirrored through its ends, the track keeps its place and its speed there.
            let edge_seconds = at.clamp(0.0, last_seconds);
            let edge = offsets(edge_seconds);
            let inside = offsets(2.0 * edge_seconds - at);
            offset += (2.0 * edge.0 - inside.0) * weight;
            rotation += (2.0 * edge.1 - inside.1) * weight;
        }
        let rotation = Quat::from_vec4(rotation.normalize_or(own.rotation.into()));
        Lens { position: own.position + offset, rotation, ..own }
    }

    fn as_flown(&self, seconds: f64) -> Lens {
        let (before, after, share) = self.around(seconds);
        let from = before.lens;
        let to = after.lens;
        let between = |from: f32, to: f32| from + (to - from) * share;
        Lens {
            position: from.position + (to.position - from.position) * share,
            rotation: from.rotation.lerp(to.rotation, share),
            focal_mm: between(from.focal_mm, to.focal_mm),
            f_number: between(from.f_number, to.f_number),
            focus_m: between(from.focus_m, to.focus_m),
            ..from
        }
    }

    fn around(&self, seconds: f64) -> (&Keyframe, &Keyframe, f32) {
        let next = self.keys.partition_point(|key| key.seconds <= seconds).min(self.keys.len() - 1);
        let before = &self.keys[next.saturating_sub(1)];
        let after = &self.keys[next];
        let share = (seconds - before.seconds) / (after.seconds - before.seconds).max(1e-9);
        (before, after, share.clamp(0.0, 1.0) as f32)
    }

    /// Checks one that came from a file.
    pub fn check(&self) -> Result<(), String> {
        let is_whole = self.keys.first().is_some_and(|key| key.seconds == 0.0)
            && self.keys.is_sorted_by_key(|key| key.seconds)
            && self.keys.iter().all(|key| key.seconds < 1e5 && key.lens.is_valid())
            && (0.0..1e15).contains(&self.first_tick.0)
            && (0.0..=200.0).contains(&self.speed);
        is_whole.then_some(()).ok_or_else(|| "one of its flights is damaged".into())
    }
}
