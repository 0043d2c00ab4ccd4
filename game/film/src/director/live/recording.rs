//! Turns what a player's camera saw into an episode.

use super::{CameraView, Rating, rating::rate};
use crate::{
    Episode, Footage, Shot, ShotKind,
    camera::flight::{Flight, Keyframe},
    episode::footage::Take,
    stories::{Stories, incident::Incident},
};
use base::{Error, Result, data::Data};
use std::{collections::BTreeMap, sync::Arc};
use wild::{
    Tick, TickTime,
    life::{AnimalId, Event, Valley},
    tracks::{Reel, Wear},
};

const STORY: &str = "clip";
/// A player's wide view may hold far more animals than the director's.
const MOST_EXTRAS: usize = 200;
const BRIEFEST_SHOT_SECONDS: f64 = 0.02;

/// One instant of play.
#[derive(Clone, Debug)]
pub struct RecordedFrame {
    /// By the player's clock.
    pub seconds: f64,
    pub tick: TickTime,
    /// The valley's seconds in one of the player's, from here to the next rush.
    pub speed: f64,
    pub view: CameraView,
    /// The animal that stands out most.
    pub star: Option<AnimalId>,
    /// What the narrator begins to say.
    pub line: Option<String>,
    pub caption: Option<String>,
}

/// A stretch of play.
pub struct PlayRecording {
    /// In order of time. The last only marks the end.
    pub frames: Vec<RecordedFrame>,
    /// Of every animal, over those ticks.
    pub reel: Reel,
    pub events: Vec<Event>,
    pub wear: Arc<Wear>,
    /// At any tick of the same history.
    pub valley: Valley,
}

impl PlayRecording {
    /// One flown shot for each run of a camera at one speed.
    pub fn into_episode(self, data: &Data) -> Result<(Episode, Rating)> {
        let Self { frames, reel, events, wear, valley } = self;
        let empty = || Error::Failed("it holds no picture".into());
        let mut shots = Vec::new();
        let mut flights = Vec::new();
        let mut first = 0;
        for run in
            frames.split_last().ok_or_else(empty)?.1.chunk_by(|a, b| (a.view.take, a.speed) == (b.view.take, b.speed))
        {
            first += run.len();
            let next = &frames[first];
            if next.seconds - run[0].seconds >= BRIEFEST_SHOT_SECONDS {
                shots.push(Shot { flight: Some(flights.len()), ..shot_of(run, next, &reel, &valley) });
                flights.push(flight_of(run, next, &valley));
            }
        }
        let conditions = valley.conditions_at(shots.first().ok_or_else(empty)?.tick_at(0.0));
        let events: Vec<_> = events.into_iter().filter(|event| reel.track(event.id).is_some()).collect();
        let story = story_of(&shots, &events, &Stories::load(data)?, &valley);
        let mut take = Take { story, conditions, reel, events, wear, flights, chart: None };
        take.trim(&valley, shots.iter(), MOST_EXTRAS);
        let land = valley.world().land.clone();
        let species = valley.species().clone();
        let footage = Footage { land, species, takes: [(STORY.into(), take)].into() };
        let episode = Episode::untitled(shots, footage);
        let rating = rate(&episode, &valley);
        Ok((episode, rating))
    }
}

/// The story with a plot, such as a hunt, that one of the shots' animals is in while they run.
fn story_of(shots: &[Shot], events: &[Event], stories: &Stories, valley: &Valley) -> Option<String> {
    let is_shown = |incident: &Incident| {
        shots.iter().any(|shot| {
            let has_it = shot.subject.is_some_and(|id| id == incident.id || Some(id) == incident.other());
            has_it && (shot.tick_at(0.0)..=shot.tick_at(shot.seconds)).contains(&incident.tick.time())
        })
    };
    events.iter().copied().map(Incident::from).filter(is_shown).find_map(|incident| {
        let mut plotted = stories.iter().filter(|story| !story.plots.is_empty());
        let story = plotted.find(|story| story.triggers.iter().any(|it| it.is_set_off_by(&incident, valley)))?;
        Some(story.name.clone())
    })
}

fn flight_of(run: &[RecordedFrame], next: &RecordedFrame, valley: &Valley) -> Flight {
    let RecordedFrame { seconds, tick, speed, view, .. } = run[0];
    let key = |frame: &RecordedFrame| Keyframe {
        seconds: frame.seconds - seconds,
        lens: frame.view.lens,
        conditions: valley.conditions_at(frame.tick),
    };
    let keys = run.iter().chain((next.view.take == view.take).then_some(next)).map(key).collect();
    Flight { first_tick: tick, speed, is_hand_held: view.is_hand_held, through: view.through, keys }
}

fn shot_of(run: &[RecordedFrame], next: &RecordedFrame, reel: &Reel, valley: &Valley) -> Shot {
    let start = &run[0];
    let round = |value: f64, parts: f64| (value * parts).round() / parts;
    let hour = |frame: &RecordedFrame| round(valley.clock().hour_at(frame.tick).into(), 1e4);
    let lines: Vec<_> = run.iter().filter_map(|frame| Some((frame.seconds, frame.line.as_deref()?))).collect();
    let mut shot = Shot {
        seconds: round(next.seconds - start.seconds, 1e3),
        start_seconds: round(start.tick.seconds(), 1e3),
        hour: hour(start),
        to_hour: Some(hour(next)),
        focal_mm: round(start.view.lens.focal_mm.into(), 1e2),
        speed: (start.speed != 1.0).then_some(start.speed),
        caption: run.iter().find_map(|frame| frame.caption.clone()),
        line: (!lines.is_empty()).then(|| lines.iter().map(|line| line.1).collect::<Vec<_>>().join(" ")),
        line_delay_seconds: lines.first().map(|line| round(line.0 - start.seconds, 10.0)),
        ..Shot::blank(ShotKind::Flown, STORY, Tick::START, 0.0, 0.0, 0.0)
    };
    let mut appearances = BTreeMap::<AnimalId, usize>::new();
    run.iter().filter_map(|frame| frame.star).for_each(|star| *appearances.entry(star).or_default() += 1);
    let ends = [0.0, shot.seconds].map(|seconds| shot.tick_at(seconds));
    appearances.retain(|&id, _| reel.track(id).is_some_and(|track| ends.iter().all(|&tick| track.covers(tick))));
    shot.subject = appearances.into_iter().max_by_key(|&(_, count)| count).map(|(id, _)| id);
    shot
}
