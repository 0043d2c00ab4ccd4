//! The shots of one story, and the footage that they need.

use super::{
    beats::{Beat, ShotList},
    brief::Assignment,
    placing::Crew,
    scouting::{HANDLE_TICKS, Replay, Scouting},
    sifting::Story,
};
use crate::camera::rules::DISSOLVE_SECONDS;
use crate::{
    Episode, Footage, Shot, ShotKind,
    camera::{
        context::{HeadCache, ShotContext},
        lens::ASPECT,
        viewpoint::Viewpoint,
    },
    episode::{footage::Take, past::Past},
    stories::storyboard::{ESSENTIAL, Framing},
};
use glam::Vec3Swizzles;
use std::collections::{BTreeMap, BTreeSet};
use wild::{
    Tick,
    action::Action,
    life::{AnimalId, Valley},
    ticks_in,
    tracks::Track,
};

/// Footage keeps the animals that are largest in a sequence's pictures, or nearest its lenses.
const MOST_EXTRAS: usize = 60;
/// Beyond those, it keeps walkers that fill this share of a picture's width, so that a great herd stays one.
const LEAST_IN_HERD: f32 = 0.012;
const MOST_IN_HERDS: usize = 400;
/// With `--no-kills`, no carcass lies this near a story.
const KILL_FREE_M: f32 = 150.0;

#[derive(Clone)]
pub(super) struct Sequence {
    pub take: Take,
    /// Never none.
    pub shots: Vec<RankedShot>,
    /// From 0 to about 1.
    pub quality: f32,
    /// Of the animals that its shots follow.
    pub pasts: BTreeMap<AnimalId, Past>,
}

/// A film crew: it shoots any story of a search, and repeats no view that it knows of.
pub(super) struct Unit<'a> {
    pub scouting: &'a Scouting,
    pub assignment: Assignment<'a>,
    /// If each story is one long take.
    pub take_seconds: Option<f64>,
    pub seen: Vec<Viewpoint>,
}

#[derive(Clone)]
pub(super) struct RankedShot {
    pub shot: Shot,
    /// From 1 for a shot that can be spared to [`ESSENTIAL`].
    pub worth: u8,
}

pub(super) fn seconds(sequences: &[Sequence]) -> f64 {
    sequences.iter().map(Sequence::seconds).sum()
}

impl Unit<'_> {
    /// None if too little of the story can be seen.
    pub fn shoot(&self, story: &Story) -> Option<Sequence> {
        if let Some(seconds) = self.take_seconds {
            let tick = story.incident.tick;
            let mut framings = vec![Framing::Group, Framing::Single];
            framings.rotate_left(usize::from(tick.is_multiple_of(3)));
            return self
                .shoot_one(story, Beat { tension: 0.1, ..Beat::new(&framings, tick, seconds, story.incident.id) });
        }
        let (take, valley) = self.replay(story)?;
        let mut list = ShotList::new(story, &take.reel)?;
        self.assignment.star.inspect(|&star| list.favour(star, &take.reel));
        let (shots, gained) = self.place(&list.beats, &take, &valley);
        let quality = list.evidence * list.completeness(shots.iter().map(|it| &it.shot)) * gained;
        (shots.len() >= 2 && quality > 0.0).then(|| self.finish(Sequence::new(take, shots, quality), &valley))
    }

    /// One shot of a story's animals, which may be before the story or after it.
    pub fn shoot_one(&self, story: &Story, beat: Beat) -> Option<Sequence> {
        let ticks = beat.tick..beat.tick + ticks_in(beat.seconds * beat.speed + DISSOLVE_SECONDS) as u64;
        let story = Story { ticks, ..story.clone() };
        let is_known = story.ticks.start > self.assignment.valley.tick() + HANDLE_TICKS
            && story.ticks.end < self.scouting.last_tick;
        let (take, valley) =
            (is_known && self.assignment.scope.has_tick(story.middle_tick())).then(|| self.replay(&story))??;
        let (shots, quality) = self.place(&[beat], &take, &valley);
        (!shots.is_empty()).then(|| self.finish(Sequence::new(take, shots, quality), &valley))
    }

    pub fn remember(&mut self, sequence: &Sequence) {
        let context = sequence.take.context(self.assignment.valley);
        self.seen.extend(sequence.shots.iter().map(|it| Viewpoint::of(&it.shot, context)));
    }

    /// Whether none of its shots repeats a view that has been seen.
    pub fn is_fresh(&self, sequence: &Sequence) -> bool {
        let context = sequence.take.context(self.assignment.valley);
        let mut views = sequence.shots.iter().map(|it| Viewpoint::of(&it.shot, context));
        !views.any(|view| self.seen.iter().any(|earlier| view.repeats(earlier)))
    }

    /// With the valley as it ends.
    fn replay(&self, story: &Story) -> Option<(Take, Valley)> {
        let conditions = self.assignment.valley.conditions_at(story.middle_tick().time());
        if self.assignment.is_too_dark(story) {
            return None;
        }
        let mut replay = self.scouting.replay(story);
        // Long takes are for calm films.
        if self.assignment.brief.no_kills || (self.take_seconds.is_some() && self.assignment.brief.takes.is_empty()) {
            hide_kills(&mut replay, story)?;
        }
        let Replay { valley, reel, events } = replay;
        let wear = valley.wear().into();
        Some((
            Take {
                story: Some(story.spec.name.clone()),
                conditions,
                reel,
                events,
                wear,
                flights: Vec::new(),
                chart: None,
            },
            valley,
        ))
    }

    /// The shots that cameras were found for, and how much of the beats' worth they bring home.
    fn place(&self, beats: &[Beat], take: &Take, valley: &Valley) -> (Vec<RankedShot>, f32) {
        let heads = HeadCache::default();
        let context = ShotContext { heads: Some(&heads), ..take.context(valley) };
        let crew = Crew::new(valley.scenery(), context, take.conditions.hour);
        let mut crew = crew.on_set(take).avoiding(&self.seen);
        let is_in_area = |beat: &Beat| {
            let middle = beat.tick.time().midpoint(beat.end_tick());
            take.reel.track(beat.subject).is_some_and(|track| self.assignment.scope.has_spot(track.position(middle)))
        };
        let mut shots = Vec::new();
        let mut gained = 0.0;
        let mut wholeness = 1.0;
        for beat in beats {
            match is_in_area(beat).then(|| crew.place(beat)).flatten() {
                Some((shot, quality)) => {
                    gained += f32::from(beat.worth) * (0.3 + quality);
                    shots.push(RankedShot { shot, worth: beat.worth });
                }
                None if beat.worth == ESSENTIAL => wholeness *= 0.25,
                None => {}
            }
        }
        (shots, wholeness * gained / beats.iter().map(|beat| f32::from(beat.worth)).sum::<f32>())
    }

    fn finish(&self, mut sequence: Sequence, valley: &Valley) -> Sequence {
        sequence.trim_footage(valley);
        let tick = sequence.first_tick();
        let subjects: BTreeSet<AnimalId> = sequence.shots.iter().filter_map(|it| it.shot.subject).collect();
        let animals = subjects.into_iter().filter_map(|id| valley.animal(id));
        sequence.pasts = animals.map(|it| (it.id, Past::of(it, &self.scouting.incidents, tick))).collect();
        sequence
    }
}

impl Sequence {
    pub fn new(take: Take, shots: Vec<RankedShot>, quality: f32) -> Self {
        Self { take, shots, quality, pasts: BTreeMap::new() }
    }

    pub fn seconds(&self) -> f64 {
        self.shots.iter().map(|it| it.shot.seconds).sum()
    }

    pub fn has_pov(&self) -> bool {
        self.shots.iter().any(|it| it.shot.kind == ShotKind::Pov)
    }

    pub fn first_tick(&self) -> Tick {
        self.shots[0].shot.tick_at(0.0).tick()
    }

    pub fn trim_footage(&mut self, valley: &Valley) {
        self.take.trim(valley, self.shots.iter().map(|it| &it.shot), MOST_EXTRAS);
    }
}

impl Take {
    /// Keeps what `shots` need, which are in order of time, and so many other animals.
    pub(super) fn trim<'a>(&mut self, valley: &Valley, shots: impl Iterator<Item = &'a Shot> + Clone, extras: usize) {
        let context = self.context(valley);
        let shots = || shots.clone();
        let instants = |shot: &Shot| {
            let seconds = (0..=(shot.seconds + DISSOLVE_SECONDS).ceil() as u32).map(f64::from);
            seconds.map(|seconds| (shot.tick_at(seconds), shot.lens(context, seconds))).collect::<Vec<_>>()
        };
        let poses: Vec<_> = shots().flat_map(instants).collect();
        let prominence = |track: &Track| {
            let each = poses.iter().map(|&(tick, mut lens)| {
                let back = context.back_of(track, tick);
                let half_width = lens.half_width();
                let distance_m = back.distance(lens.position);
                // A frame twice as wide holds all that a tall picture shows.
                lens.focal_mm /= 2.0;
                let in_frame = if lens.frames(back) { context.height_m(track) / distance_m / half_width } else { 0.0 };
                in_frame + 0.2 / back.xz().distance(lens.position.xz()).max(5.0)
            });
            each.fold(0.0, f32::max)
        };
        let mut ranked: Vec<(f32, &Track)> = context.reel.tracks().map(|track| (prominence(track), track)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let is_in_herd =
            |extra: &&(f32, &Track)| extra.0 > LEAST_IN_HERD && context.species[extra.1.species].plan().is_earthbound();
        let herds = ranked.iter().skip(extras).filter(is_in_herd).take(MOST_IN_HERDS);
        let extras = ranked.iter().take(extras).filter(|extra| extra.0 > 0.004).chain(herds).map(|extra| extra.1.id);
        let flocks =
            shots().filter(|shot| shot.kind == ShotKind::Flock).filter_map(|shot| context.reel.track(shot.subject?));
        let flocks: Vec<usize> = flocks.map(|bird| bird.species).collect();
        let flocks = context.reel.tracks().filter(|track| flocks.contains(&track.species)).map(|track| track.id);
        let cast: BTreeSet<AnimalId> =
            shots().flat_map(|shot| [shot.subject, shot.with]).flatten().chain(extras).chain(flocks).collect();
        let last_tick = shots().map(|shot| shot.tick_at(shot.seconds).tick()).max().unwrap_or_default();
        let first_tick = shots().next().map_or(Tick::START, |shot| shot.tick_at(0.0).tick());
        let ticks = first_tick.back(HANDLE_TICKS)..last_tick + HANDLE_TICKS;
        self.reel.trim(ticks, |id| cast.contains(&id));
        self.events.retain(|event| cast.contains(&event.id));
    }

    pub(super) fn context<'a>(&'a self, valley: &'a Valley) -> ShotContext<'a> {
        let Self { reel, flights, .. } = self;
        ShotContext {
            land: &valley.world().land,
            species: valley.species(),
            reel,
            flights,
            aspect: ASPECT,
            heads: None,
        }
    }
}

/// Leaves out of the footage far carcasses, and far hunters that have their jaws in prey. None if there is one near.
fn hide_kills(replay: &mut Replay, story: &Story) -> Option<()> {
    let mut left_out = Vec::new();
    for track in replay.reel.tracks() {
        let spots: Vec<_> = track.spots_of(Action::Fall).chain(track.spots_of(Action::Grip)).collect();
        if spots.iter().any(|spot| spot.distance(story.incident.position) < KILL_FREE_M) {
            return None;
        }
        left_out.extend((!spots.is_empty()).then_some(track.id));
    }
    replay.reel.trim(Tick::START..Tick::NEVER, |id| !left_out.contains(&id));
    Some(())
}

/// Names each sequence, and dissolves into it, since time has passed.
pub(super) fn join(sequences: Vec<Sequence>, valley: &Valley) -> Episode {
    let mut shots = Vec::<Shot>::new();
    let mut takes = BTreeMap::new();
    let mut pasts = BTreeMap::new();
    for (number, mut sequence) in (1..).zip(sequences) {
        if sequence.take.story.is_some() {
            sequence.trim_footage(valley);
        }
        let story = format!("{}-{number}", sequence.take.story_name());
        let first = shots.len();
        shots.extend(sequence.shots.into_iter().map(|it| Shot { story: story.clone(), ..it.shot }));
        shots[first].dissolve_seconds = (first > 0 && shots[first].seconds > 2.5).then_some(DISSOLVE_SECONDS);
        pasts.insert(story.clone(), sequence.pasts);
        takes.insert(story, sequence.take);
    }
    let footage = Footage { land: valley.world().land.clone(), species: valley.species().clone(), takes };
    let mut episode = Episode::untitled(shots, footage);
    episode.pasts = pasts;
    episode
}
