//! A camera that is left on a stake, and films what passes it.

use crate::{
    cameras::{CameraPose, Playhead},
    recording::{
        behaviour::seen_in_frame,
        recorder::{Look, RecordedClip},
    },
};
use film::{CameraView, Lens, RecordedFrame};
use serde::{Deserialize, Serialize};
use wild::{
    TICKS_PER_SECOND, Tick,
    action::Action,
    life::{Animal, AnimalId, Valley},
    tracks::Reel,
};

const FOCAL_MM: f32 = 24.0;
const HEIGHT_M: f32 = 0.9;
/// An animal sets it off from this many times its own height.
const REACH_IN_HEIGHTS: f32 = 18.0;
const FURTHEST_M: f32 = 30.0;
/// Animals this near are in its footage.
const CAST_M: f32 = 60.0;
const CLIP_TICKS: u64 = 14 * TICKS_PER_SECOND;
const REST_TICKS: u64 = 30 * TICKS_PER_SECOND;
const LOOK_TICKS: u64 = 3;
const MOST_CLIPS: usize = 3;
/// The sine of the sun's height. It has no lamp.
const LEAST_SUN: f32 = 0.0;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CameraTrap {
    pub(crate) pose: CameraPose,
    /// The last may still be rolling.
    pub(crate) captures: Vec<Capture>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Capture {
    reel: Reel,
    first_tick: Tick,
    last_tick: Tick,
    star: AnimalId,
    focus_m: f32,
    looks: Vec<Look>,
}

impl CameraTrap {
    /// It looks the way that the operator does, along the ground.
    pub(super) fn new(operator: &super::Operator, valley: &Valley) -> Self {
        const AIMED_M: f32 = 8.0;
        let land = &valley.terrain().land;
        let [here, ahead] = [0.0, AIMED_M].map(|metres| land.surface_m(operator.spot() + operator.facing() * metres));
        let position = operator.pose.position.with_y(here + HEIGHT_M);
        Self {
            pose: CameraPose { position, pitch_rad: (ahead - here).atan2(AIMED_M), ..operator.pose },
            captures: Vec::new(),
        }
    }

    /// To be called after each tick.
    pub(super) fn watch(&mut self, valley: &Valley) {
        let tick = valley.tick();
        let is_ready = self.captures.last().is_none_or(|last| tick > last.first_tick + CLIP_TICKS + REST_TICKS);
        if is_ready && self.captures.len() < MOST_CLIPS && tick.is_multiple_of(LOOK_TICKS) {
            self.captures.extend(self.set_off(valley));
        }
        let pose = self.pose;
        let is_rolling = |last: &&mut Capture| tick <= last.first_tick + CLIP_TICKS;
        let Some(capture) = self.captures.last_mut().filter(is_rolling) else { return };
        let spot = glam::Vec2::new(pose.position.x, pose.position.z);
        let is_cast =
            |animal: &&Animal| animal.position.distance(spot) < CAST_M || capture.reel.track(animal.id).is_some();
        let cast: Vec<_> = valley.animals().iter().filter(is_cast).collect();
        capture.reel.record(valley, cast);
        capture.last_tick = tick;
        if tick.is_multiple_of(LOOK_TICKS) {
            let now = Playhead { valley, reel: &capture.reel, tick: tick.time(), speed: 1.0 };
            let seen = seen_in_frame(now, &lens(pose, capture.focus_m));
            capture.looks.push(Look { seconds: tick.time().seconds(), seen, is_upset: false });
        }
    }

    /// Each with its footage.
    pub(crate) fn into_clips(self) -> impl Iterator<Item = (RecordedClip, Reel)> {
        self.captures.into_iter().map(move |Capture { reel, first_tick, last_tick, star, focus_m, looks }| {
            let view = CameraView { lens: lens(self.pose, focus_m), take: 0, is_hand_held: false, through: None };
            let frame = |tick: Tick| RecordedFrame {
                seconds: tick.time().seconds(),
                tick: tick.time(),
                speed: 1.0,
                view,
                star: Some(star),
                line: None,
                caption: None,
            };
            (RecordedClip { frames: vec![frame(first_tick), frame(last_tick.back(1).max(first_tick))], looks }, reel)
        })
    }

    pub(super) fn is_valid(&self, valley: &Valley) -> bool {
        let species_count = valley.species().len();
        let is_whole = |capture: &Capture| {
            capture.reel.check(species_count).is_ok()
                && lens(self.pose, capture.focus_m).is_valid()
                && capture.last_tick <= valley.tick()
                && (capture.last_tick.back(CLIP_TICKS)..=capture.last_tick).contains(&capture.first_tick)
                && capture.looks.iter().flat_map(|look| &look.seen).all(|seen| seen.species < species_count)
        };
        self.pose.is_valid() && self.captures.len() <= MOST_CLIPS && self.captures.iter().all(is_whole)
    }

    /// One animal gets one clip, so that a grazer does not fill the card.
    fn set_off(&self, valley: &Valley) -> Option<Capture> {
        let terrain = valley.scenery();
        let tick = valley.tick();
        let lens = lens(self.pose, FURTHEST_M);
        let is_light = terrain.land.region.sun.toward(valley.clock().hour_at(tick.time())).y > LEAST_SUN;
        let near = valley.animals_near(glam::Vec2::new(lens.position.x, lens.position.z), FURTHEST_M);
        let is_new = |animal: &&Animal| self.captures.iter().all(|capture| capture.star != animal.id);
        near.filter(|animal| is_light && animal.speed_mps > 0.1 && animal.action != Action::Hide)
            .filter(is_new)
            .find_map(|animal| {
                let size = valley.species()[animal.species].size().scaled(animal.build.scale);
                let back = animal.placement(&terrain.land).above(size.hip_m);
                let focus_m = back.distance(lens.position).max(1.0);
                let is_plain = focus_m < size.height_m * REACH_IN_HEIGHTS
                    && lens.frames(back)
                    && film::can_see(terrain, lens.position, back);
                is_plain.then(|| Capture {
                    reel: Reel::default(),
                    first_tick: tick,
                    last_tick: tick,
                    star: animal.id,
                    focus_m,
                    looks: Vec::new(),
                })
            })
    }
}

fn lens(pose: CameraPose, focus_m: f32) -> Lens {
    let mut lens = pose.lens(FOCAL_MM);
    lens.focus_m = focus_m;
    lens
}
