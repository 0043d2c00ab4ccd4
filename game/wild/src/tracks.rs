//! Where animals went and what they did, tick by tick, and how they stood between ticks.

use crate::{
    TICK_SECONDS,
    life::{Action, Animal, AnimalId},
    math::turn_between,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::VariantArray;

/// A change of posture or gaze takes this long.
const EASE_TICKS: f64 = 12.0;

/// The tracks of some animals over one stretch of time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reel {
    tracks: BTreeMap<AnimalId, Track>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    pub id: AnimalId,
    pub species: usize,
    male: bool,
    pub scale: f32,
    first_tick: u64,
    /// One for each tick, and never none.
    samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Sample {
    position: Vec2,
    heading_rad: f32,
    speed_mps: f32,
    stride_phase: f32,
    gaze_rad: f32,
    action: Action,
}

/// An animal at one instant: all that is needed to pose it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    pub id: AnimalId,
    pub species: usize,
    pub male: bool,
    pub scale: f32,
    pub position: Vec2,
    pub heading_rad: f32,
    pub turn_rad_per_s: f32,
    pub speed_mps: f32,
    pub stride_phase: f32,
    pub gaze_rad: f32,
    pub acting: Acting,
}

/// How far a body has gone over to each action. The shares add up to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Acting([f32; Action::VARIANTS.len()]);

impl Acting {
    pub fn wholly(action: Action) -> Self {
        let mut acting = Self::default();
        acting.0[action as usize] = 1.0;
        acting
    }

    pub fn share(&self, action: Action) -> f32 {
        self.0[action as usize]
    }
}

impl Reel {
    /// Adds one tick. An animal must be given at every tick from its first to its last.
    pub fn record<'a>(&mut self, tick: u64, animals: impl IntoIterator<Item = &'a Animal>) {
        for &Animal {
            id,
            species,
            male,
            scale,
            position,
            heading_rad,
            speed_mps,
            stride_phase,
            gaze_rad,
            action,
            ..
        } in animals
        {
            let track = self.tracks.entry(id).or_insert_with(|| Track {
                id,
                species,
                male,
                scale,
                first_tick: tick,
                samples: Vec::new(),
            });
            track.samples.push(Sample { position, heading_rad, speed_mps, stride_phase, gaze_rad, action });
        }
    }

    /// Drops what is no longer needed to pose animals from `tick` on.
    pub fn forget_before(&mut self, tick: u64) {
        self.tracks.retain(|_, track| {
            let stale = tick.saturating_sub(EASE_TICKS as u64 + 2).saturating_sub(track.first_tick);
            track.samples.drain(..track.samples.len().min(stale as usize));
            track.first_tick += stale;
            !track.samples.is_empty()
        });
    }

    pub fn track(&self, id: AnimalId) -> Option<&Track> {
        self.tracks.get(&id)
    }

    pub fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.tracks.values()
    }

    /// Every animal that is there at `tick`.
    pub fn figures(&self, tick: f64) -> Vec<Figure> {
        self.tracks().filter(|track| track.covers(tick)).map(|track| track.figure(tick)).collect()
    }

    /// Checks a reel that came from a file with `species_count` species.
    pub fn check(&self, species_count: usize) -> Result<(), String> {
        let is_sound = |sample: &Sample| {
            [sample.position.length(), sample.heading_rad, sample.speed_mps, sample.stride_phase, sample.gaze_rad]
                .iter()
                .all(|value| value.abs() < 1e5)
        };
        let is_whole = |track: &Track| {
            track.species < species_count
                && (0.01..100.0).contains(&track.scale)
                && !track.samples.is_empty()
                && track.samples.iter().all(is_sound)
        };
        self.tracks()
            .find(|track| !is_whole(track))
            .map_or(Ok(()), |track| Err(format!("the track of animal {} is damaged", track.id.0)))
    }
}

impl Track {
    /// Its first and last ticks.
    pub fn span(&self) -> (f64, f64) {
        (self.first_tick as f64, self.first_tick as f64 + (self.samples.len() - 1) as f64)
    }

    pub fn covers(&self, tick: f64) -> bool {
        (self.span().0..=self.span().1).contains(&tick)
    }

    /// Beyond its ends a track stands still.
    pub fn position(&self, tick: f64) -> Vec2 {
        let (before, after, share) = self.around(tick);
        before.position.lerp(after.position, share)
    }

    /// The mean position over `reach_ticks` to either side, weighted toward the middle.
    pub fn smooth_position(&self, tick: f64, reach_ticks: f64) -> Vec2 {
        // Offsets are summed, since sums of map coordinates lose the millimetres that a long lens shows.
        let centre = self.position(tick);
        centre
            + self.window(tick, reach_ticks).map(|(sample, weight)| (sample.position - centre) * weight).sum::<Vec2>()
    }

    /// The mean heading, as [`Self::smooth_position`]. It is shorter than 1 while the animal turns.
    pub fn smooth_forward(&self, tick: f64, reach_ticks: f64) -> Vec2 {
        self.window(tick, reach_ticks).map(|(sample, weight)| Vec2::from_angle(sample.heading_rad) * weight).sum()
    }

    /// Looks only into the past, so that play, which has no future yet, poses animals as a film does.
    pub fn figure(&self, tick: f64) -> Figure {
        let (before, after, share) = self.around(tick);
        let mut figure = Figure {
            id: self.id,
            species: self.species,
            male: self.male,
            scale: self.scale,
            position: before.position.lerp(after.position, share),
            heading_rad: before.heading_rad + turn_between(before.heading_rad, after.heading_rad) * share,
            speed_mps: before.speed_mps + (after.speed_mps - before.speed_mps) * share,
            stride_phase: (before.stride_phase + (after.stride_phase - before.stride_phase).rem_euclid(1.0) * share)
                .fract(),
            ..Figure::default()
        };
        for (sample, weight) in self.window(tick - EASE_TICKS / 2.0, EASE_TICKS / 2.0) {
            figure.acting.0[sample.action as usize] += weight;
            figure.gaze_rad += sample.gaze_rad.clamp(-1.3, 1.3) * weight;
            figure.turn_rad_per_s += turn_between(sample.heading_rad, figure.heading_rad) * weight
                / (EASE_TICKS as f32 / 2.0 * TICK_SECONDS);
        }
        figure
    }

    fn sample(&self, tick: f64) -> &Sample {
        &self.samples[((tick - self.first_tick as f64) as usize).min(self.samples.len() - 1)]
    }

    fn around(&self, tick: f64) -> (&Sample, &Sample, f32) {
        (self.sample(tick.floor()), self.sample(tick.floor() + 1.0), (tick - tick.floor()) as f32)
    }

    /// The samples under a raised cosine, with weights that add up to 1 and vary smoothly with `tick`.
    fn window(&self, tick: f64, reach_ticks: f64) -> impl Iterator<Item = (&Sample, f32)> {
        let reach = reach_ticks.round().max(1.0);
        (1 - reach as i32..=reach as i32).map(move |step| {
            let at = tick.floor() + f64::from(step);
            let weight = (1.0 + libm::cos((at - tick) / reach * std::f64::consts::PI)) / (2.0 * reach);
            (self.sample(at), weight as f32)
        })
    }
}
