//! Judges a player's clip by what the director looks for in a shot.

use crate::{
    Episode, Shot,
    camera::{
        lens::ASPECT,
        rules::{self, LEAST_HEIGHT, MOST_JITTER},
    },
    director::{
        appeal::{light, liveliness},
        placing::Crew,
    },
    look_for,
};
use base::{
    math::{least, smoothstep},
    store::value::Within,
};
use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};
use wild::{action::Action, life::Valley};

/// The liveliness of a stalk or a howl, which earns full marks.
const FULL_ACTION: f32 = 4.0;
/// The blur of a sharp animal and of a useless one, in picture widths.
const SHARP_BLUR: f32 = 0.0012;
const USELESS_BLUR: f32 = 0.006;
/// Under each of these shares of calm, a clip loses a star.
const CALM_STEPS: [f32; 2] = [0.9, 0.5];

/// Each measure runs from 0 to 1, and is a mean over the clip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rating {
    /// Whether an animal is unhidden and large enough.
    #[serde(with = "Within::<0, 1>")]
    pub subject: f32,
    #[serde(with = "Within::<0, 1>")]
    pub action: f32,
    /// How the animal is turned, and set apart from its neighbours and its background.
    #[serde(with = "Within::<0, 1>")]
    pub framing: f32,
    #[serde(with = "Within::<0, 1>")]
    pub light: f32,
    #[serde(with = "Within::<0, 1>")]
    pub steadiness: f32,
    /// Whether the animal is sharp.
    #[serde(default = "full_marks", with = "Within::<0, 1>")]
    pub focus: f32,
    /// The share of the clip in which no animal runs from the camera.
    #[serde(default = "full_marks", with = "Within::<0, 1>")]
    pub calm: f32,
}

fn full_marks() -> f32 {
    1.0
}

impl Rating {
    /// Of none, it is all zeros.
    pub fn mean(ratings: &[Self]) -> Self {
        let of = |measure: fn(&Self) -> f32| {
            (ratings.iter().map(measure).sum::<f32>() / ratings.len().max(1) as f32 * 100.0).round().abs() / 100.0
        };
        Self {
            subject: of(|it| it.subject),
            action: of(|it| it.action),
            framing: of(|it| it.framing),
            light: of(|it| it.light),
            steadiness: of(|it| it.steadiness),
            focus: of(|it| it.focus),
            calm: of(|it| it.calm),
        }
    }

    /// From 1 to 5. The land alone earns two at most.
    pub fn stars(&self) -> u8 {
        let lost = CALM_STEPS.iter().filter(|&&step| self.calm < step).count() as u8;
        1 + ((4.0 * (self.score() / 0.85).min(1.0)).round() as u8).saturating_sub(lost)
    }

    /// The one change that would have done most for it. None if it has five stars.
    pub fn advice(&self) -> Option<&'static str> {
        let gains = [
            (
                Self { subject: 1.0, ..*self },
                "Get closer or zoom in, until the animal is a quarter of the picture high.",
            ),
            (Self { action: 1.0, ..*self }, "Stay on it until it does more than stand or graze."),
            (Self { framing: 1.0, ..*self }, "Find an angle where it faces you and stands clear of the others."),
            (Self { light: 1.0, ..*self }, "Film it out of the shade, when the sun is low."),
            (Self { steadiness: 1.0, ..*self }, "Pan more gently, or hold the camera still."),
            (Self { focus: 1.0, ..*self }, "Put the focus on the animal."),
        ];
        match self.stars() {
            5 => None,
            _ if self.calm < CALM_STEPS[0] => Some("It ran from you. Keep low, keep still, and stay downwind."),
            // A small animal also scores less for its action and its framing.
            _ if self.subject < 0.6 => Some(gains[0].1),
            _ => least(gains, |(better, _)| -better.score()).map(|(_, advice)| advice),
        }
    }

    fn score(&self) -> f32 {
        let animal = (self.subject * 0.3 + self.action * 0.35 + self.framing * 0.2) * (0.3 + 0.7 * self.focus);
        (animal + self.light * 0.2) * (0.5 + 0.5 * self.steadiness)
    }
}

pub(super) fn rate(episode: &Episode, valley: &Valley) -> Rating {
    let mut sums = [0.0; 6];
    let mut count = 0.0;
    for sample in 0..(episode.seconds() * 2.0).ceil() as u32 {
        let (shot, seconds) = episode.shot_at(f64::from(sample) / 2.0);
        sums.iter_mut().zip(measure(episode, valley, shot, seconds)).for_each(|(sum, value)| *sum += value);
        count += 1.0;
    }
    let [subject, action, framing, light, steadiness, focus] =
        sums.map(|sum| (sum / count * 100.0).round().min(100.0) / 100.0);
    Rating { subject, action, framing, light, steadiness, focus, calm: 1.0 }
}

/// In the order of [`Rating`], over the half second from `seconds` into a shot.
fn measure(episode: &Episode, valley: &Valley, shot: &Shot, seconds: f64) -> [f32; 6] {
    let context = episode.footage.context(&shot.story, ASPECT);
    let moment = episode.moment_in(shot, seconds, ASPECT);
    let frames = (0..14).map(|frame| seconds + f64::from(frame) / 24.0).filter(|&at| at <= shot.seconds - 0.05);
    let jitter = rules::jitter(&frames.map(|at| shot.lens(context, at)).collect::<Vec<_>>());
    let steadiness = smoothstep(2.0 * MOST_JITTER, MOST_JITTER / 2.0, jitter);
    let seen = moment.figures.iter().filter(|figure| figure.acting.share(Action::Hide) < 0.5).filter_map(|figure| {
        let (height, is_visible) = look_for(figure, &context.species[figure.species], &moment.lens, valley.scenery())?;
        context.reel.track(figure.id).filter(|_| is_visible).map(|track| (track, height))
    });
    let tick = shot.tick_at(seconds);
    let Some((track, height)) = least(seen, |seen| -seen.1) else {
        return [0.0, 0.0, 0.0, light(valley, moment.lens.position.xz(), tick.tick()), steadiness, 1.0];
    };
    let size = smoothstep(0.0, 2.0 * LEAST_HEIGHT, height);
    let crew = Crew::new(valley.scenery(), context, moment.conditions.hour);
    let framing = crew.composition(&Shot { subject: Some(track.id), ..shot.clone() }, track, seconds);
    let lens = &moment.lens;
    let depth_m = (context.back_of(track, tick) - lens.position).dot(lens.forward()).max(0.1);
    let blur = lens.aperture_m() * (1.0 / depth_m - 1.0 / lens.focus_m).abs() / (2.0 * lens.half_width());
    let action = (liveliness(track, tick) / FULL_ACTION).min(1.0);
    [
        size,
        action * size.sqrt(),
        framing * size.sqrt(),
        light(valley, context.spot(track, tick), tick.tick()),
        steadiness,
        smoothstep(USELESS_BLUR, SHARP_BLUR, blur),
    ]
}
