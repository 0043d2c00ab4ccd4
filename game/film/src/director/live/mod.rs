//! The director in play. It tells the same stories as in a film, but can skip no time and slow none down.

mod rating;
mod recording;
mod recutting;
mod sequence;
mod trial;

pub use rating::Rating;
pub use recording::{PlayRecording, RecordedFrame};
pub use sequence::{CameraView, LiveSequence, UpcomingStory};
pub use trial::{TrialDay, TrialStory};

use crate::{
    director::{
        appeal::liveliness,
        beats::{Beat, ShotList},
        locations::flight,
        placing::Crew,
        scouting::Replay,
        sifting::{self, Story},
        watching::Watcher,
    },
    narration::Narrator,
    stories::{Stories, storyboard::Framing},
};
use base::{Result, data::Data, math::least, random::KeyedRng};
use sequence::{buffered_until, run_ahead};
use std::{collections::VecDeque, ops::Range};
use wild::{
    Tick,
    action::Action,
    life::{AnimalId, Valley},
    seconds_in,
    tracks::Track,
};

const LOOK_AHEAD_TICKS: u64 = 1800;
/// A story is taken up this long before it starts, at most.
const LONGEST_LEAD_TICKS: u64 = 250;
const SHORTEST_SEQUENCE_TICKS: u64 = 120;
/// A shorter gap between a story's beats goes to the next of them, and a longer one gets shots of this length.
const SHORTEST_FILL_TICKS: u64 = 40;
const FILL_TICKS: u64 = 70;
const AUDITIONS: usize = 3;
/// The share of a story's beats that must find a camera, or the next story is tried.
const GOOD_ENOUGH: f32 = 0.7;
const REMEMBERED_STORIES: usize = 6;
const FILLS: [&[Framing]; 4] = [
    &[Framing::Group, Framing::Tracking],
    &[Framing::AerialWide, Framing::Group],
    &[Framing::Single, Framing::Tracking],
    &[Framing::Eyes, Framing::Head, Framing::AerialChase],
];
const LAST_RESORT: &[Framing] = &[Framing::Group, Framing::Tracking, Framing::AerialChase, Framing::AerialWide];

/// Directs one sequence after another, and remembers what it has shown and said.
pub struct LiveDirector {
    stories: Stories,
    narrator: Narrator,
    /// Latest last.
    told: VecDeque<Told>,
}

struct Attempt {
    sequence: LiveSequence,
    /// The share of its beats that found a camera.
    placed: f32,
}

struct Told {
    story: String,
    species: usize,
}

impl LiveDirector {
    pub fn new(data: &Data) -> Result<Self> {
        let stories = Stories::load(data)?;
        Ok(Self { narrator: Narrator::new(data, &stories)?, stories, told: VecDeque::new() })
    }

    /// The next sequence, from the valley's present tick.
    pub fn direct(&mut self, valley: Valley, no_kills: bool) -> LiveSequence {
        if let Some(last_tick) = buffered_until(&valley) {
            return watch_visitors(valley, self.stories.default_name(), last_tick, no_kills);
        }
        let now = valley.tick();
        let mut scout = valley.clone();
        let mut watcher = Watcher::new(&self.stories);
        let incidents: Vec<_> = (0..LOOK_AHEAD_TICKS).flat_map(|_| watcher.step(&mut scout)).collect();
        let mut stories = sifting::sift(&self.stories, &incidents, &valley, scout.tick());
        let kills: Vec<Story> = stories.iter().filter(|story| no_kills && story.incident.has_kill()).cloned().collect();
        stories.retain(|story| !kills.iter().any(|kill| kill.overlaps(story)));
        let upcoming_stories = stories.iter().filter_map(upcoming).collect();

        stories.iter_mut().for_each(|story| story.score *= self.appeal(story, now));
        stories.sort_by(|a, b| b.score.total_cmp(&a.score));
        // Nothing may run on into the best story.
        let deadline = stories.first().map(|best| best.ticks.start).filter(|&tick| tick > now + LONGEST_LEAD_TICKS);
        let last_tick = deadline.map_or(Tick::NEVER, |tick| tick - 1);
        let due = stories.iter().filter(|it| it.ticks.start <= now + LONGEST_LEAD_TICKS && it.ticks.end <= last_tick);
        let mut tried: Vec<(&Story, Attempt)> = Vec::new();
        for story in due {
            if tried.len() == AUDITIONS || tried.iter().any(|(_, attempt)| attempt.placed >= GOOD_ENOUGH) {
                break;
            }
            if !tried.iter().any(|(other, _)| other.overlaps(story)) {
                let attempt = tell(&valley, story).filter(|attempt| !(no_kills && has_bite(&attempt.sequence)));
                tried.extend(attempt.map(|attempt| (story, attempt)));
            }
        }
        let best = least(tried, |(_, attempt)| -attempt.placed);
        let mut sequence = match best.filter(|(_, attempt)| attempt.placed >= GOOD_ENOUGH / 2.0) {
            Some((story, Attempt { sequence, .. })) => {
                self.told.push_back(Told { story: story.spec.name.clone(), species: story.incident.species });
                self.told.drain(..self.told.len().saturating_sub(REMEMBERED_STORIES));
                sequence
            }
            None => self.watch_liveliest(&valley, last_tick.min(now + LONGEST_LEAD_TICKS), no_kills),
        };
        self.narrator.narrate_next(&mut sequence.episode, valley.scenery());
        sequence.upcoming_stories = upcoming_stories;
        sequence
    }

    /// What is rare is worth waiting for, and what has just been shown is not.
    fn appeal(&self, story: &Story, now: Tick) -> f32 {
        let stakes = if story.trigger.headline.is_some() { 8.0 } else { 1.0 };
        let repeats = self.told.iter().map(|told| {
            match (told.story == story.spec.name, told.species == story.incident.species) {
                (true, true) => 0.35,
                (false, false) => 1.0,
                _ => 0.7,
            }
        });
        stakes * repeats.product::<f32>() / (1.0 + (story.ticks.start - now) as f32 / LONGEST_LEAD_TICKS as f32)
    }

    /// Watches the liveliest animal, for want of a story.
    fn watch_liveliest(&self, valley: &Valley, last_tick: Tick, no_kills: bool) -> LiveSequence {
        let ticks = valley.tick()..last_tick.max(valley.tick() + SHORTEST_SEQUENCE_TICKS);
        let replay = run_ahead(valley.clone(), ticks.end);
        let star = least(replay.reel.tracks(), |track| {
            let repeats = self.told.iter().filter(|told| told.species == track.species).count();
            -interest(track, &replay, &ticks, no_kills) * 0.7f32.powi(repeats as i32)
        });
        let star = star.map_or_else(AnimalId::default, |track| track.id);
        shoot(replay, self.stories.default_name(), ticks.start, &fill(ticks, star)).sequence
    }
}

/// One shot of a running match. The director turns to another player's animal every few shots, and sooner for action.
fn watch_visitors(valley: Valley, story: Option<String>, last_tick: Tick, no_kills: bool) -> LiveSequence {
    let ticks = valley.tick()..last_tick;
    let replay = run_ahead(valley, last_tick);
    let star = least(replay.reel.tracks(), |track| {
        let is_steered = replay.valley.animal(track.id).is_some_and(|animal| animal.player().is_some());
        let whim = KeyedRng::new(ticks.start.0 / 200).key(track.id.0).between(1.0, 3.0);
        -interest(track, &replay, &ticks, no_kills) * whim * if is_steered { 1000.0 } else { 1.0 }
    });
    let star = star.map_or_else(AnimalId::default, |track| track.id);
    let beat = Beat::new(FILLS[(ticks.start.0 / 50) as usize % FILLS.len()], ticks.start, seconds(ticks.clone()), star);
    shoot(replay, story, ticks.start, &[beat]).sequence
}

fn tell(valley: &Valley, story: &Story) -> Option<Attempt> {
    let replay = run_ahead(valley.clone(), story.ticks.end);
    let mut beats = Vec::<Beat>::new();
    let mut tick = valley.tick();
    for beat in ShotList::new(story, &replay.reel)?.beats {
        let end_tick = beat.end_tick().nearest_tick().min(story.ticks.end);
        if beat.tick >= tick + SHORTEST_FILL_TICKS && beat.tick < end_tick {
            // The young of a birth is not there to be watched before it.
            let known = [beat.subject].into_iter().chain(story.cast());
            let mut present = known.filter(|&id| replay.reel.track(id).is_some_and(|it| it.covers(tick.time())));
            beats.extend(fill(tick..beat.tick, present.next()?));
            tick = beat.tick;
        }
        if end_tick >= tick + SHORTEST_FILL_TICKS / 2 {
            beats.push(Beat { tick, seconds: seconds(tick..end_tick), speed: 1.0, ..beat });
            tick = end_tick;
        }
    }
    let last = beats.last_mut()?;
    if story.ticks.end < tick + SHORTEST_FILL_TICKS {
        last.seconds = seconds(last.tick..story.ticks.end);
    } else {
        let subject = last.subject;
        beats.extend(fill(tick..story.ticks.end, subject));
    }
    Some(shoot(replay, Some(story.spec.name.clone()), valley.tick(), &beats))
}

/// Plain beats on one animal that cover `ticks`.
fn fill(ticks: Range<Tick>, subject: AnimalId) -> Vec<Beat> {
    let count = ((ticks.end - ticks.start + FILL_TICKS / 2) / FILL_TICKS).max(1);
    let cut = |number: u64| ticks.start + (ticks.end - ticks.start) * number / count;
    let beat = |number: u64| {
        let framings = FILLS[(ticks.start.0 + number) as usize % FILLS.len()];
        Beat::new(framings, cut(number), seconds(cut(number)..cut(number + 1)), subject)
    };
    (0..count).map(beat).collect()
}

/// Every beat gets a picture: of its subject if at all possible, else from high above.
fn shoot(replay: Replay, story: Option<String>, first_tick: Tick, beats: &[Beat]) -> Attempt {
    let star = beats.first().map_or_else(AnimalId::default, |beat| beat.subject);
    let (take, end) = replay.into_take(story, star, first_tick);
    let hour = take.conditions.hour;
    let mut found = 0.0;
    let mut crew = Crew::new(end.scenery(), take.context(&end), hour);
    let shots = beats.iter().map(|beat| {
        let placed =
            crew.place(beat).or_else(|| crew.place(&Beat { framings: LAST_RESORT.to_vec(), with: None, ..*beat }));
        found += f32::from(placed.is_some()) / beats.len() as f32;
        placed.map_or_else(|| flight(&end.world().land, beat.tick, beat.seconds, hour), |(shot, _)| shot)
    });
    let shots = shots.collect();
    Attempt { sequence: LiveSequence::new(first_tick, shots, take, end), placed: found }
}

/// Size, company and open ground add to whatever an animal does.
fn interest(track: &Track, replay: &Replay, ticks: &Range<Tick>, no_kills: bool) -> f32 {
    let valley = &replay.valley;
    let last_tick = ticks.end.time();
    let spot = track.position(last_tick);
    let bites = || replay.reel.tracks().flat_map(|it| it.spots_of(Action::Grip));
    let is_by_kill = || {
        valley.animals_near(spot, 60.0).any(|animal| !animal.is_alive())
            || bites().any(|bite| bite.distance(spot) < 60.0)
    };
    if !track.covers(last_tick) || track.action(last_tick) == Action::Fall || (no_kills && is_by_kill()) {
        return 0.0;
    }
    let company = valley.animals_near(spot, 25.0).count().clamp(1, 9) as f32;
    let trees = valley.scenery().plants_near(spot, 15.0).filter(|plant| plant.kind.is_tree()).count() as f32;
    let height_m = valley.species()[track.species].size().height_m.min(1.0);
    let doings: f32 = Tick::each_of(ticks.clone()).step_by(20).map(|tick| liveliness(track, tick.time())).sum();
    doings * (company * height_m).sqrt() / (1.0 + trees / 4.0)
}

fn has_bite(sequence: &LiveSequence) -> bool {
    let mut tracks = sequence.episode.footage.takes.values().flat_map(|take| take.reel.tracks());
    tracks.any(|track| track.spots_of(Action::Grip).next().is_some())
}

/// None for what can be seen any day.
fn upcoming(story: &Story) -> Option<UpcomingStory> {
    let incident = story.incident;
    let mut cast = story.spec.cast.iter().zip(story.cast());
    let named = cast.find(|&(name, _)| Some(name) == story.trigger.go_to.as_ref());
    Some(UpcomingStory {
        headline: story.trigger.headline.clone()?,
        tick: incident.onset_tick()?,
        position: incident.position,
        animal: named.map_or(incident.id, |(_, id)| id),
        species: incident.species,
    })
}

fn seconds(ticks: Range<Tick>) -> f64 {
    seconds_in((ticks.end - ticks.start) as f64)
}
