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

/// Each measure runs from 0 to 1, and is a mean over the clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
}

impl Rating {
    /// From 1 to 5. The land alone earns two at most.
    pub fn stars(&self) -> u8 {
        let animal = self.subject * 0.3 + self.action * 0.35 + self.framing * 0.2;
        let score = (animal + self.light * 0.2) * (0.5 + 0.5 * self.steadiness);
        1 + (4.0 * (score / 0.85).min(1.0)).round() as u8
    }
}

pub(super) fn rate(episode: &Episode, valley: &Valley) -> Rating {
    let mut sums = [0.0; 5];
    let mut count = 0.0;
    for sample in 0..(episode.seconds() * 2.0).ceil() as u32 {
        let (shot, seconds) = episode.shot_at(f64::from(sample) / 2.0);
        sums.iter_mut().zip(measure(episode, valley, shot, seconds)).for_each(|(sum, value)| *sum += value);
        count += 1.0;
    }
    let [subject, action, framing, light, steadiness] =
        sums.map(|sum| (sum / count * 100.0).round().min(100.0) / 100.0);
    Rating { subject, action, framing, light, steadiness }
}

/// In the order of [`Rating`], over the half second from `seconds` into a shot.
fn measure(episode: &Episode, valley: &Valley, shot: &Shot, seconds: f64) -> [f32; 5] {
    let context = episode.footage.context(&shot.story, ASPECT);
    let moment = episode.moment_in(shot, seconds, ASPECT);
    let frames = (0..14).map(|frame| seconds + f64::from(frame) / 24.0).filter(|&at| at <= shot.seconds - 0.05);
    let jitter = rules::jitter(&frames.map(|at| shot.lens(context, at)).collect::<Vec<_>>());
    let steadiness = smoothstep(2.0 * MOST_JITTER, MOST_JITTER / 2.0, jitter);
    let seen = moment.figures.iter().filter(|figure| figure.acting.share(Action::Hide) < 0.5).filter_map(|figure| {
        let (height, is_visible) = look_for(figure, &context.species[figure.species], &moment.lens, valley.terrain())?;
        context.reel.track(figure.id).filter(|_| is_visible).map(|track| (track, height))
    });
    let tick = shot.tick_at(seconds);
    let Some((track, height)) = least(seen, |seen| -seen.1) else {
        return [0.0, 0.0, 0.0, light(valley, moment.lens.position.xz(), tick.tick()), steadiness];
    };
    let size = smoothstep(0.0, 2.0 * LEAST_HEIGHT, height);
    let crew = Crew::new(valley.terrain(), context, moment.conditions.hour);
    let framing = crew.composition(&Shot { subject: Some(track.id), ..shot.clone() }, track, seconds);
    let action = (liveliness(track, tick) / FULL_ACTION).min(1.0);
    [
        size,
        action * size.sqrt(),
        framing * size.sqrt(),
        light(valley, context.spot(track, tick), tick.tick()),
        steadiness,
    ]
}
