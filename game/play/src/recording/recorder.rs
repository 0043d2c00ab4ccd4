//! Remembers what the camera has lately seen, so that it can be kept as a clip.

use crate::{
    cameras::{NarratedSequence, Playhead},
    recording::behaviour::{JournalSighting, sightings_in_frame},
};
use film::{CameraView, RecordedFrame};
use std::collections::{BTreeMap, VecDeque};
use wild::TickTime;

pub(crate) const KEPT_SECONDS: f64 = 30.0;
pub(crate) const LONGEST_CLIP_SECONDS: f64 = 300.0;
/// Ticks times animals: a crowded valley at speed is remembered for less long.
const MOST_SAMPLES: f64 = 4e6;
const RUSH_SECONDS: f64 = 1.0 / 31.0;
const LOOK_SECONDS: f64 = 0.25;
/// A glimpse is not footage: a behaviour must be in this many looks.
const FEWEST_LOOKS: usize = 3;

#[derive(Default)]
pub(crate) struct Recorder {
    frames: VecDeque<RecordedFrame>,
    /// Each with its second.
    sightings: VecDeque<(f64, JournalSighting)>,
    /// The player's clock.
    seconds: f64,
    last_look_seconds: Option<f64>,
    /// When the clip being recorded began.
    since_seconds: Option<f64>,
    last_line: Option<String>,
}

/// The camera's part of a clip.
pub(crate) struct RecordedClip {
    pub(crate) frames: Vec<RecordedFrame>,
    /// Most seen first.
    pub(crate) sightings: Vec<JournalSighting>,
}

impl RecordedClip {
    pub(crate) fn seconds(&self) -> f64 {
        self.frames.first().zip(self.frames.last()).map_or(0.0, |(first, last)| last.seconds - first.seconds)
    }
}

impl Recorder {
    /// Notes that `view` is shown for the next `seconds`.
    pub(crate) fn note(&mut self, view: CameraView, narrated: Option<&NarratedSequence>, now: Playhead, seconds: f64) {
        let last = self.frames.back();
        let is_covered = |last: &RecordedFrame| {
            (last.view.take, last.speed) == (view.take, now.speed) && self.seconds - last.seconds < RUSH_SECONDS
        };
        if !last.is_some_and(is_covered) {
            let mut star = last.filter(|last| last.view.take == view.take).and_then(|last| last.star);
            if self.last_look_seconds.is_none_or(|last| self.seconds - last >= LOOK_SECONDS) {
                let (biggest, mut sightings) = sightings_in_frame(now, &view.lens);
                sightings.sort();
                sightings.dedup();
                self.sightings.extend(sightings.into_iter().map(|sighting| (self.seconds, sighting)));
                star = biggest;
                self.last_look_seconds = Some(self.seconds);
            }
            let said = narrated.filter(|_| now.speed == 1.0).and_then(|narrated| narrated.line_at(now.tick));
            let said = said.map(|(line, _)| line.text.clone());
            let line = said.clone().filter(|_| said != self.last_line);
            self.last_line = said.or(self.last_line.take());
            let caption = narrated.and_then(|narrated| narrated.sequence.shot_at(now.tick)?.0.caption.clone());
            let seconds = self.seconds;
            let tick = now.tick;
            let speed = now.speed;
            self.frames.push_back(RecordedFrame { seconds, tick, speed, view, star, line, caption });
        }
        self.seconds += seconds;
        self.forget(now);
    }

    fn forget(&mut self, now: Playhead) {
        let is_stale = |frame: &RecordedFrame| {
            self.since_seconds.is_none_or(|since| frame.seconds < since)
                && (frame.seconds < self.seconds - KEPT_SECONDS || is_too_much(frame, now))
        };
        let stale = self.frames.iter().take_while(|frame| is_stale(frame)).count();
        self.frames.drain(..stale);
        let first_seconds = self.frames.front().map_or(self.seconds, |frame| frame.seconds);
        self.sightings.drain(..self.sightings.partition_point(|sighting| sighting.0 < first_seconds));
    }

    /// The earliest tick that a clip could still need.
    pub(crate) fn first_tick(&self) -> Option<TickTime> {
        self.frames.front().map(|frame| frame.tick)
    }

    pub(crate) fn start(&mut self) {
        self.since_seconds = Some(self.seconds);
    }

    /// How long the clip being recorded is so far.
    pub(crate) fn rolling_seconds(&self) -> Option<f64> {
        self.since_seconds.map(|since| self.seconds - since)
    }

    pub(crate) fn is_full(&self, now: Playhead) -> bool {
        let first = self.since_seconds.and_then(|since| self.frames.iter().find(|frame| frame.seconds >= since));
        first.is_some_and(|first| self.seconds - first.seconds >= LONGEST_CLIP_SECONDS || is_too_much(first, now))
    }

    /// None if no clip was being recorded.
    pub(crate) fn stop(&mut self, view: CameraView, tick: TickTime) -> Option<RecordedClip> {
        let since_seconds = self.since_seconds.take()?;
        Some(self.cut(since_seconds, view, tick))
    }

    pub(crate) fn keep_last(&self, view: CameraView, tick: TickTime) -> RecordedClip {
        self.cut(self.seconds - KEPT_SECONDS, view, tick)
    }

    /// What a clip of the last `seconds` would bring to the journal.
    pub(crate) fn seen_in_last(&self, seconds: f64) -> Vec<JournalSighting> {
        let mut looks = BTreeMap::<JournalSighting, usize>::new();
        for (_, sighting) in self.sightings.iter().filter(|sighting| sighting.0 >= self.seconds - seconds) {
            *looks.entry(*sighting).or_default() += 1;
        }
        let mut seen: Vec<_> = looks.into_iter().filter(|&(_, count)| count >= FEWEST_LOOKS).collect();
        seen.sort_by_key(|&(sighting, count)| std::cmp::Reverse((count, sighting)));
        seen.into_iter().map(|(sighting, _)| sighting).collect()
    }

    fn cut(&self, since_seconds: f64, view: CameraView, tick: TickTime) -> RecordedClip {
        let end =
            RecordedFrame { seconds: self.seconds, tick, speed: 1.0, view, star: None, line: None, caption: None };
        let frames = self.frames.iter().filter(|frame| frame.seconds >= since_seconds).cloned().chain([end]).collect();
        RecordedClip { frames, sightings: self.seen_in_last(self.seconds - since_seconds) }
    }
}

fn is_too_much(since: &RecordedFrame, now: Playhead) -> bool {
    (now.tick - since.tick) * now.valley.animals().len() as f64 > MOST_SAMPLES
}
