//! The ways in which a film opens and closes. Each is tried in turn, since the brief may rule one out.

use super::{
    beats::Beat,
    form::{EpisodeForm, Span},
    locations::Outlook,
    scenery::{DUSK_SECONDS, LandShot, Lapse, SceneryCrew},
    sequence::{Sequence, Unit},
    sifting::Story,
};
use crate::{
    Role, ShotKind,
    stories::storyboard::{ESSENTIAL, Framing},
};
use base::{math::least, word_enum};
use std::ops::Range;
use wild::{Tick, ticks_in};

const DAWN_HOUR: f32 = 6.9;
const MORNING_HOUR: f32 = 7.6;
const EVENING_HOUR: f32 = 17.2;
/// A film this long opens with two shots.
const TWO_SHOTS_FROM_SECONDS: f64 = 100.0;
const FIRST_SHOT_SECONDS: f64 = 7.5;
/// How long a camera path takes that opens a film of 25 s or more. It flies on through the dissolve that follows.
pub const OPENING_FLIGHT_SECONDS: f64 = FIRST_SHOT_SECONDS + crate::camera::rules::DISSOLVE_SECONDS;
const SECOND_SHOT_SECONDS: f64 = 6.5;
const FACE_SECONDS: f64 = 5.5;
const PEAK_SECONDS: f64 = 3.5;
/// Each half of the take that joins a loop's end to its start.
const LOOP_SECONDS: f64 = 12.0;

word_enum! {
    pub enum Opening { Flight, Sunrise, Water, Detail, Face, Peak }
}

word_enum! {
    pub enum Closing { Dusk, Retreat, Water, Animal }
}

impl Opening {
    fn kind(self) -> ShotKind {
        match self {
            Self::Flight => ShotKind::Helicopter,
            Self::Sunrise => ShotKind::TimeLapse,
            Self::Water | Self::Detail => ShotKind::Landscape,
            Self::Face => ShotKind::CloseUp,
            Self::Peak => ShotKind::Tracking,
        }
    }
}

impl Closing {
    fn kind(self) -> ShotKind {
        match self {
            Self::Dusk => ShotKind::TimeLapse,
            Self::Retreat => ShotKind::Helicopter,
            Self::Water => ShotKind::Landscape,
            Self::Animal => ShotKind::Bush,
        }
    }
}

/// What the opening and the closing of a film take.
pub(super) fn seconds(form: &EpisodeForm, film_seconds: f64) -> [f64; 2] {
    if form.loops {
        return [loop_seconds(film_seconds); 2];
    }
    let is_cold = form.openings.iter().all(|&opening| opening == Opening::Peak);
    let opening =
        if is_cold { PEAK_SECONDS.min(film_seconds * 0.3) } else { opening_lengths(film_seconds).iter().sum() };
    let reaches = |from: Option<f64>| from.is_some_and(|from| film_seconds >= from);
    [(form.opening_from_seconds, opening), (form.closing_from_seconds, DUSK_SECONDS)]
        .map(|(from, seconds)| if reaches(from) { seconds } else { 0.0 })
}

fn opening_lengths(film_seconds: f64) -> [f64; 2] {
    [
        (film_seconds * 0.3).min(FIRST_SHOT_SECONDS),
        if film_seconds >= TWO_SHOTS_FROM_SECONDS { SECOND_SHOT_SECONDS } else { 0.0 },
    ]
}

fn loop_seconds(film_seconds: f64) -> f64 {
    (LOOP_SECONDS.min(film_seconds / 5.0) * 10.0).floor() / 10.0
}

pub(super) struct Bookends<'a> {
    pub land: &'a SceneryCrew<'a>,
    pub form: &'a EpisodeForm,
    pub film_seconds: f64,
    /// From 0. The scene's next camera path ends each act.
    pub act: usize,
}

impl Bookends<'_> {
    /// `stories` and `told` are those of the first act, in order of time.
    pub fn opening(&self, unit: &mut Unit, act: &Range<Tick>, stories: &[Story], told: &[Sequence]) -> Vec<Sequence> {
        let [first, second] = opening_lengths(self.film_seconds);
        let day_ticks = unit.assignment.valley.clock().ticks_per_day();
        let until = stories.first().map_or(act.start + day_ticks, Story::middle_tick);
        let before = until.back(2 * day_ticks).max(act.start)..until + 1;
        let with_dawn = before.start..before.end.max(before.start + day_ticks);
        let view = |outlook, hour, seconds| LandShot { outlook, hour, seconds, role: Role::Opening };
        let film = |unit: &Unit, opening: Opening| match opening {
            Opening::Flight => self.land.shoot(view(Outlook::Air, DAWN_HOUR, first), &before, &unit.seen),
            Opening::Sunrise => self.land.lapse(Lapse::SUNRISE, first, Role::Opening, &with_dawn, &unit.seen),
            Opening::Water => self.land.shoot(view(Outlook::Water, DAWN_HOUR, first), &before, &unit.seen),
            Opening::Detail => self.land.shoot(view(Outlook::Detail, MORNING_HOUR, first), &before, &unit.seen),
            Opening::Face => face(unit, stories, first.min(FACE_SECONDS)),
            Opening::Peak => peak(unit, stories, told, PEAK_SECONDS.min(self.film_seconds * 0.3)),
        };
        let path = self.path(unit, 0, view(Outlook::Air, DAWN_HOUR, first), &before);
        let path = path.filter(|_| self.form.openings.contains(&Opening::Flight));
        let mut openings = self.in_order(unit, &self.form.openings, |it| it.kind(), 0);
        // Nothing else in this film would be seen from the air.
        if second == 0.0 && told.iter().flat_map(|it| &it.shots).all(|it| it.shot.kind != ShotKind::Helicopter) {
            openings.sort_by_key(|&opening| opening != Opening::Flight);
        }
        let opening = path.or_else(|| openings.into_iter().find_map(|opening| film(unit, opening)));
        let opening =
            opening.unwrap_or_else(|| self.land.any(view(Outlook::Ground, DAWN_HOUR, first), &before, &unit.seen));
        unit.remember(&opening);
        let is_aloft =
            matches!(opening.shots[0].shot.kind, ShotKind::Helicopter | ShotKind::Flown | ShotKind::TimeLapse);
        let is_cold = self.form.openings.iter().all(|&opening| opening == Opening::Peak);
        let next = (second > 0.0 && !is_cold).then(|| {
            let after = opening.first_tick().min(until)..before.end;
            let outlook = if is_aloft { Outlook::Water } else { Outlook::Air };
            self.land.any(view(outlook, MORNING_HOUR, second), &after, &unit.seen)
        });
        next.iter().for_each(|next| unit.remember(next));
        [opening].into_iter().chain(next).collect()
    }

    /// `stories` are those of the last act, in order of time.
    pub fn closing(&self, unit: &mut Unit, act: &Range<Tick>, stories: &[Story]) -> Sequence {
        let day_ticks = unit.assignment.valley.clock().ticks_per_day();
        let from = stories.last().map_or(act.end.back(day_ticks), Story::middle_tick);
        let until = if self.form.span == Span::Year { act.end } else { Tick::NEVER };
        let after = from..(from + 2 * day_ticks).min(until);
        let view = |outlook| LandShot { outlook, hour: EVENING_HOUR, seconds: DUSK_SECONDS, role: Role::Closing };
        let film = |closing: Closing| match closing {
            Closing::Dusk => self.land.lapse(Lapse::SUNSET, DUSK_SECONDS, Role::Closing, &after, &unit.seen),
            Closing::Retreat => self.land.shoot(view(Outlook::Retreat), &after, &unit.seen),
            Closing::Water => self.land.shoot(view(Outlook::Water), &after, &unit.seen),
            Closing::Animal => farewell(unit, stories),
        };
        let path = self.path(unit, 1 + self.act, view(Outlook::Air), &after);
        let closings = self.in_order(unit, &self.form.closings, |it| it.kind(), 1);
        let closing = path.or_else(|| closings.into_iter().find_map(film));
        closing.unwrap_or_else(|| self.land.any(view(Outlook::Ground), &after, &unit.seen))
    }

    /// Between two acts.
    pub fn dusk(&self, unit: &mut Unit, from: Tick) -> Sequence {
        let after = from..from + 2 * unit.assignment.valley.clock().ticks_per_day();
        let view = LandShot { outlook: Outlook::Ground, hour: EVENING_HOUR, seconds: DUSK_SECONDS, role: Role::Place };
        let lapse = || self.land.lapse(Lapse::SUNSET, DUSK_SECONDS, Role::Place, &after, &unit.seen);
        let dusk = self
            .path(unit, 1 + self.act, view, &after)
            .or_else(lapse)
            .unwrap_or_else(|| self.land.any(view, &after, &unit.seen));
        unit.remember(&dusk);
        dusk
    }

    /// One take from a lens that stands still. Its second half begins the film, and its first half ends it.
    pub fn looped(&self, unit: &mut Unit, act: &Range<Tick>) -> [Sequence; 2] {
        let seconds = loop_seconds(self.film_seconds);
        let outlook = match self.in_order(unit, &self.form.openings, |it| it.kind(), 0)[0] {
            Opening::Water => Outlook::Water,
            Opening::Detail => Outlook::Detail,
            _ => Outlook::Ground,
        };
        let view = LandShot { outlook, hour: MORNING_HOUR, seconds, role: Role::Closing };
        let mut tail = self.land.any(view, act, &unit.seen);
        tail.shots[0].shot.to = None;
        let mut head = tail.clone();
        head.shots[0].shot.start_seconds += seconds;
        head.shots[0].shot.role = Some(Role::Opening);
        unit.remember(&head);
        [head, tail]
    }

    /// One of the scene's camera paths, unless an earlier episode flew it.
    fn path(&self, unit: &Unit, number: usize, wanted: LandShot, within: &Range<Tick>) -> Option<Sequence> {
        let earlier = unit.assignment.brief.unlike.on(&unit.assignment.valley.world().land);
        self.land.along_path(number, wanted, within, &earlier.views().collect::<Vec<_>>())
    }

    /// Those that earlier episodes used least come first, and chance settles the rest. `end` is 0 for the opening.
    fn in_order<T: Copy>(&self, unit: &Unit, ways: &[T], kind: impl Fn(T) -> ShotKind, end: usize) -> Vec<T> {
        let earlier = || unit.assignment.brief.unlike.iter().zip(10u32..);
        let mut ranked: Vec<(u32, f32, T)> = (0..)
            .zip(ways)
            .map(|(index, &way)| {
                let staleness = earlier().filter(|it| it.0.ends[end] == kind(way)).map(|it| it.1).sum();
                (staleness, self.land.rng.purpose("bookends").index(end).index(index).unit(), way)
            })
            .collect();
        ranked.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        ranked.into_iter().map(|way| way.2).collect()
    }
}

fn beat(framings: &[Framing], tick: Tick, seconds: f64, subject: wild::life::AnimalId, role: Role) -> Beat {
    Beat { role, tension: 0.15, worth: ESSENTIAL, ..Beat::new(framings, tick, seconds, subject) }
}

/// A close-up of the animal of the most dramatic story that has one, just outside that story.
fn face(unit: &Unit, stories: &[Story], seconds: f64) -> Option<Sequence> {
    let mut stories = Vec::from_iter(stories);
    stories.sort_by_key(|story| story.spec.category);
    let mut tries = stories.into_iter().take(6).map(|story| {
        let cast = story.cast().filter(|&id| unit.assignment.star.is_none_or(|star| star == id));
        let before = |lead_seconds: f64| story.ticks.start.back(ticks_in(seconds + lead_seconds) as u64);
        // What follows a kill would give it away.
        let ticks = [before(1.0), if story.incident.has_kill() { before(20.0) } else { story.ticks.end }];
        let beats = cast.flat_map(|id| ticks.map(|tick| beat(&[Framing::Head], tick, seconds, id, Role::Opening)));
        beats.filter_map(|beat| unit.shoot_one(story, beat)).collect::<Vec<_>>()
    });
    tries.find_map(|faces| least(faces, |sequence| -sequence.quality))
}

/// The start of the tensest shot, from another side, so that the end is not given away.
fn peak(unit: &Unit, stories: &[Story], told: &[Sequence], seconds: f64) -> Option<Sequence> {
    let mut shots: Vec<_> =
        told.iter().flat_map(|sequence| &sequence.shots).filter(|it| it.shot.subject.is_some()).collect();
    let height = |it: &super::sequence::RankedShot| it.shot.tension.unwrap_or(0.0) + f64::from(it.worth) / 10.0;
    shots.sort_by(|a, b| height(b).total_cmp(&height(a)));
    shots.into_iter().take(4).find_map(|it| {
        let tick = it.shot.tick_at(0.0).tick();
        let story = stories.iter().find(|story| story.ticks.contains(&tick))?;
        let framings = [Framing::Tracking, Framing::Single, Framing::Group];
        let beat = beat(&framings, tick, seconds, it.shot.subject?, Role::Opening);
        let speed = it.shot.speed.map_or(1.0, |speed| speed.min(0.4));
        unit.shoot_one(story, Beat { speed, tension: it.shot.tension?, ..beat })
    })
}

/// The last story's animal, when the story is over.
fn farewell(unit: &Unit, stories: &[Story]) -> Option<Sequence> {
    let story = stories.last().filter(|story| !story.incident.has_kill())?;
    let is_about_other = unit.assignment.about.is_some_and(|species| species != story.incident.species);
    let subject =
        unit.assignment.star.or(story.incident.other().filter(|_| is_about_other)).unwrap_or(story.incident.id);
    let tries = [20, 120, 240].map(|later_ticks| {
        let tick = story.ticks.end + later_ticks;
        unit.shoot_one(story, beat(&[Framing::Group], tick, DUSK_SECONDS, subject, Role::Closing))
    });
    least(tries.into_iter().flatten(), |sequence| -sequence.quality)
}
