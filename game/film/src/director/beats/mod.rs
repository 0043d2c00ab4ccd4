//! The shots that would tell a story, timed against its known tracks.

mod camp;

use super::{scouting::Replay, sifting::Story};
use crate::{Role, StoryKind};
use Framing::{AerialChase, AerialWide, Eyes, Group, Head, Pair, Scenery, Single, Tracking};
use Role::{Aftermath, Animal, Climax, Detail, Place, Threat};
use base::math::least;
use wild::{
    action::Action,
    life::{AnimalId, Happening, Outcome},
    tracks::Track,
};

const SLOW_MOTION: f64 = 0.45;
/// No cut leaves a beat shorter than this.
const BRIEFEST_SECONDS: f64 = 2.2;
/// A cut moves by up to this much to fall just as its subject changes what it does.
const SNAP_TICKS: i64 = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Framing {
    /// From the air, with the land around.
    AerialWide,
    AerialChase,
    /// The land from the ground, with the subject small in it.
    Scenery,
    /// From a hide, with the subject's neighbours.
    Group,
    /// From a hide, with one other animal.
    Pair,
    /// From a hide, filling the frame.
    Single,
    Head,
    Tracking,
    Eyes,
}

/// A shot that is wanted, before a camera has been found for it.
#[derive(Clone, Copy)]
pub(super) struct Beat {
    /// In order of preference.
    pub framings: &'static [Framing],
    pub role: Role,
    pub tick: u64,
    /// Of the film.
    pub seconds: f64,
    pub speed: f64,
    pub subject: AnimalId,
    pub with: Option<AnimalId>,
    pub tension: f64,
    /// From 1 for a shot that can be spared to [`Beat::ESSENTIAL`].
    pub worth: u8,
}

impl Beat {
    pub const ESSENTIAL: u8 = 5;

    pub fn new(framings: &'static [Framing], tick: u64, seconds: f64, subject: AnimalId) -> Self {
        Self { framings, role: Animal, tick, seconds, speed: 1.0, subject, with: None, tension: 0.2, worth: 2 }
    }

    pub fn end_tick(&self) -> f64 {
        self.tick as f64 + self.seconds * self.speed * 10.0
    }

    fn with(&mut self, other: &Track) -> &mut Self {
        self.with = Some(other.id);
        self
    }

    fn weighs(&mut self, worth: u8, tension: f64) -> &mut Self {
        self.worth = worth;
        self.tension = tension;
        self
    }
}

/// The beats of one story. Times are seconds from its event.
struct Board<'a> {
    story: &'a Story,
    replay: &'a Replay,
    beats: Vec<Beat>,
}

/// The beats in order of time, and how well what happened bears the story out, from 0 to 1.
pub(super) fn storyboard(story: &Story, replay: &Replay) -> Option<(Vec<Beat>, f32)> {
    let mut board = Board { story, replay, beats: Vec::new() };
    let lead = replay.reel.track(story.event.id)?;
    let other = story.other.and_then(|id| replay.reel.track(id));
    let truth = match (story.kind, story.event.what) {
        (_, Happening::Hunt { outcome, rush_tick, .. }) => board.hunt(lead, other?, rush_tick?, outcome),
        (StoryKind::Drinking, _) => board.drinking(lead),
        (StoryKind::Herd, _) => board.herd(lead, other),
        (StoryKind::Birth, _) => board.birth(lead, other?),
        (StoryKind::Rut, _) => board.rut(lead, other?),
        (StoryKind::StolenKill, _) => board.theft(lead, other?),
        (StoryKind::MakingCamp, what) => board.making_camp(lead, what),
        (_, Happening::Howl) => board.howling(lead),
        _ => board.foraging(lead),
    };
    Some((board.finish(), truth))
}

impl<'a> Board<'a> {
    fn tick(&self, at: f64) -> f64 {
        self.story.event.tick as f64 + at * 10.0
    }

    fn add(&mut self, role: Role, framings: &'static [Framing], subject: &Track, at: f64, seconds: f64) -> &mut Beat {
        self.beats.push(Beat { role, ..Beat::new(framings, self.tick(at).round() as u64, seconds, subject.id) });
        self.beats.last_mut().expect("one was just added")
    }

    /// Sequences take turns at opening from the air and from the ground.
    fn place(&mut self, subject: &Track, at: f64) {
        let framings: &[_] =
            if self.story.event.tick.is_multiple_of(2) { &[AerialWide, Scenery] } else { &[Scenery, AerialWide] };
        self.add(Place, framings, subject, at, 6.5).weighs(3, 0.1);
    }

    /// The first time between two others at which something holds of a tick.
    fn first(&self, from: f64, to: f64, holds: impl Fn(f64) -> bool) -> Option<f64> {
        (0..((to - from) * 10.0) as i64).map(|step| from + step as f64 / 10.0).find(|&at| holds(self.tick(at)))
    }

    /// The share of a stretch for which something holds of a tick.
    fn share(&self, from: i32, to: i32, holds: impl Fn(f64) -> bool) -> f32 {
        (from..to).filter(|&at| holds(self.tick(at.into()))).count() as f32 / (to - from) as f32
    }

    /// The nearest of its kind that is doing `action`, or anything.
    fn neighbour(&self, of: &Track, at: f64, action: Option<Action>) -> Option<&'a Track> {
        let tick = self.tick(at);
        let gap_m = |other: &&Track| other.position(tick).distance(of.position(tick));
        let kin = self.replay.reel.tracks().filter(|other| other.species == of.species && other.id != of.id);
        let doing = kin.filter(|other| action.is_none_or(|action| other.action(tick) == action) && other.covers(tick));
        least(doing, gap_m).filter(|other| gap_m(other) < 25.0)
    }

    fn hunt(&mut self, hunter: &Track, prey: &Track, rush_tick: u64, outcome: Outcome) -> f32 {
        let rush = (rush_tick as f64 - self.tick(0.0)) / 10.0;
        self.place(prey, rush - 33.0);
        self.add(Animal, &[Single, Group], prey, rush - 26.0, 5.5).weighs(4, 0.2);
        self.add(Threat, &[Tracking, Group], hunter, rush - 19.0, 5.5).weighs(4, 0.45);
        self.add(Detail, &[Head, Single], prey, rush - 13.0, 4.0).weighs(1, 0.5);
        self.add(Threat, &[Single, Tracking], hunter, rush - 9.0, 4.5).weighs(2, 0.6);
        self.add(Threat, &[Eyes], hunter, rush - 4.5, 3.5).with(prey).weighs(3, 0.7);
        self.add(Threat, &[Group, Tracking], prey, rush - 1.0, 3.5).weighs(3, 0.8);

        // The peak is the prey's fall, or the moment of its narrowest escape.
        let gap_m = |at: &f64| hunter.position(self.tick(*at)).distance(prey.position(self.tick(*at)));
        let running = (0..=(-rush * 2.0) as i32).map(|half| rush + f64::from(half) / 2.0);
        let fall = self.first(rush, 2.0, |tick| prey.action(tick) == Action::Fall);
        let peak = fall.or_else(|| least(running.filter(|&at| at > rush + 4.0), gap_m)).unwrap_or(0.0);
        let closeness = 1.0 / (1.0 + (gap_m(&peak) / 12.0).powi(2));
        let mut before = peak - 1.5;
        let mut after = peak + 0.7;
        let slow =
            self.add(Climax, &[Pair, Tracking, Group], prey, before, 4.8).with(hunter).weighs(Beat::ESSENTIAL, 1.0);
        slow.speed = SLOW_MOTION;
        // Hunter and hunted are cross-cut through as much of the chase as there is.
        let chase: [(&[_], _, _, _); 3] = [
            (&[AerialChase], [prey, hunter], 5.0, Beat::ESSENTIAL),
            (&[Tracking, Group], [hunter, prey], 3.0, 3),
            (&[Tracking, Group], [prey, hunter], 3.0, 2),
        ];
        for (framings, [subject, other], seconds, worth) in chase {
            let at = if before - seconds >= rush + 1.5 {
                before -= seconds;
                before
            } else if fall.is_none() && after + seconds <= 1.0 {
                after += seconds;
                after - seconds
            } else {
                continue;
            };
            let beat = self.add(Climax, framings, subject, at, seconds).weighs(worth, 0.9);
            beat.with = (framings == [AerialChase]).then_some(other.id);
        }
        if outcome == Outcome::Kill {
            self.add(Aftermath, &[Group, Single], hunter, 6.0, 6.0).weighs(Beat::ESSENTIAL, 0.3);
            self.add(Aftermath, &[AerialWide], hunter, 13.0, 6.0).weighs(1, 0.1);
        } else {
            self.add(Aftermath, &[Single, Group], hunter, 3.0, 5.0).weighs(Beat::ESSENTIAL, 0.35);
            self.add(Aftermath, &[Group, Tracking], prey, 13.0, 6.0).weighs(3, 0.1);
        }
        let has_aerial = self.beats.iter().any(|beat| beat.framings == [AerialChase]);
        (0.25 + 0.75 * closeness) * if has_aerial { 1.0 } else { 0.6 }
    }

    fn drinking(&mut self, drinker: &Track) -> f32 {
        let is_drinking = |tick| drinker.action(tick) == Action::Drink;
        let down = self.first(-2.0, 8.0, is_drinking).unwrap_or(0.0);
        let ahead = self.neighbour(drinker, -10.0, Some(Action::Drink));
        self.place(drinker, -24.0);
        self.add(Animal, &[Tracking, Single], drinker, -16.5, 5.5).weighs(2, 0.2);
        self.add(Animal, &[Eyes], drinker, -10.5, 4.0).weighs(3, 0.25).with = ahead.map(|other| other.id);
        self.add(Animal, &[Group, Single], drinker, down - 2.5, 7.0).weighs(Beat::ESSENTIAL, 0.25);
        self.add(Detail, &[Head, Single], drinker, down + 4.5, 4.5).weighs(3, 0.2);
        if let Some(up) = self.first(down + 10.5, 27.0, |tick| !is_drinking(tick)) {
            self.add(Aftermath, &[Single, Group], drinker, up - 1.5, 5.5).weighs(2, 0.15);
        }
        0.3 + 0.7 * self.share(0, 8, is_drinking)
    }

    fn herd(&mut self, lead: &Track, joined: Option<&Track>) -> f32 {
        if let Some(leader) = joined {
            self.add(Animal, &[Tracking, Single], lead, -11.0, 6.0).weighs(4, 0.25);
            self.add(Animal, &[Pair, Group], leader, -1.0, 6.0).with(lead).weighs(3, 0.2);
            self.add(Aftermath, &[AerialWide, Scenery], lead, 10.0, 7.0).weighs(3, 0.15);
            return 0.2 + 0.8 * self.share(-11, -5, |tick| lead.speed_mps(tick) > 0.4);
        }
        let start = if self.story.event.what == Happening::File { 1.0 } else { 14.0 };
        let follower = self.neighbour(lead, start + 14.0, None).unwrap_or(lead);
        self.add(Place, &[AerialWide, Scenery], lead, start, 7.5).weighs(4, 0.25);
        self.add(Animal, &[Tracking, Single], lead, start + 8.0, 6.0).weighs(4, 0.3);
        self.add(Detail, &[Eyes], follower, start + 14.0, 4.0).weighs(2, 0.3).with =
            Some(lead.id).filter(|&id| id != follower.id);
        self.add(Animal, &[Group, Tracking], follower, start + 19.0, 6.0).weighs(2, 0.25);
        let is_under_way =
            |tick| lead.speed_mps(tick) > 0.4 && follower.speed_mps(tick) > 0.4 && follower.id != lead.id;
        0.1 + 0.9 * self.share(start as i32, start as i32 + 24, is_under_way)
    }

    fn birth(&mut self, young: &Track, mother: &Track) -> f32 {
        self.place(mother, -11.5);
        self.add(Animal, &[Single, Group], mother, -5.0, 4.5).weighs(3, 0.35);
        self.add(Detail, &[Pair, Single], young, 3.5, 6.0).with(mother).weighs(4, 0.4);
        let up = self.first(5.0, 20.0, |tick| young.action(tick) != Action::Lie).unwrap_or(12.0);
        self.add(Climax, &[Single, Pair], young, up - 1.5, 5.0).with(mother).weighs(Beat::ESSENTIAL, 0.55);
        self.add(Detail, &[Head], young, up + 4.0, 4.0).weighs(2, 0.3);
        let steps = self.first(up + 8.5, 44.0, |tick| young.speed_mps(tick) > 0.3);
        if let Some(steps) = steps {
            self.add(Aftermath, &[Pair, Tracking, Group], young, steps - 0.5, 6.5).with(mother).weighs(4, 0.2);
        }
        if steps.is_some() { 1.0 } else { 0.6 }
    }

    fn rut(&mut self, one: &Track, rival: &Track) -> f32 {
        let roar = [one, rival]
            .into_iter()
            .find_map(|male| Some((male, self.first(-28.0, -13.0, |tick| male.action(tick) == Action::Howl)?)));
        let (first, at) = roar.unwrap_or((one, -15.0));
        let parted = self.first(6.0, 16.0, |tick| one.action(tick) != Action::Spar);
        let second = if first.id == one.id { rival } else { one };
        self.place(first, at - 7.5);
        self.add(Animal, &[Single, Group], first, at - 0.5, 5.0).weighs(4, 0.35);
        self.add(Threat, &[Tracking, Single], second, -8.0, 5.5).weighs(3, 0.6);
        self.add(Climax, &[Pair], one, -1.8, 5.5).with(rival).weighs(Beat::ESSENTIAL, 0.95).speed = 0.6;
        self.add(Climax, &[Head, Single], rival, 3.0, 4.0).weighs(2, 0.85);
        let parted = parted.unwrap_or(10.0);
        let is_running = |male: &&Track| -male.speed_mps(self.tick(parted + 2.5));
        let (loser, winner) = if is_running(&one) < is_running(&rival) { (one, rival) } else { (rival, one) };
        self.add(Aftermath, &[Group, Tracking], loser, parted - 1.0, 4.5).weighs(4, 0.5);
        self.add(Aftermath, &[Single, Head], winner, parted + 3.5, 4.5).weighs(2, 0.2);
        1.0
    }

    fn theft(&mut self, thief: &Track, owner: &Track) -> f32 {
        self.place(owner, -25.0);
        self.add(Animal, &[Group, Single], owner, -18.0, 5.5).weighs(4, 0.25);
        self.add(Threat, &[Tracking, Single], thief, -12.5, 5.5).weighs(4, 0.6);
        self.add(Threat, &[Eyes], thief, -6.5, 4.0).with(owner).weighs(2, 0.7);
        self.add(Climax, &[Pair, AerialChase], thief, -2.0, 6.0).with(owner).weighs(Beat::ESSENTIAL, 0.9);
        self.add(Aftermath, &[Single, Group], thief, 10.0, 6.0).weighs(3, 0.25);
        0.4 + 0.6 * self.share(-18, -8, |tick| owner.action(tick) == Action::Feed)
    }

    fn howling(&mut self, lead: &Track) -> f32 {
        self.place(lead, -8.0);
        self.add(Animal, &[Single, Group], lead, -1.0, 5.5).weighs(Beat::ESSENTIAL, 0.4);
        let answering = self.neighbour(lead, 6.0, Some(Action::Howl)).unwrap_or(lead);
        self.add(Detail, &[Head, Group], answering, 4.5, 4.5).weighs(2, 0.35);
        1.0
    }

    fn foraging(&mut self, lead: &Track) -> f32 {
        self.place(lead, 1.0);
        self.add(Animal, &[Single, Group], lead, 9.0, 6.5).weighs(Beat::ESSENTIAL, 0.15);
        self.add(Detail, &[Head], lead, 15.5, 4.5).weighs(3, 0.1);
        let beside = self.neighbour(lead, 23.0, Some(Action::Alert)).or(self.neighbour(lead, 23.0, None));
        self.add(Aftermath, &[Group, Tracking], beside.unwrap_or(lead), 21.0, 6.0).weighs(1, 0.1);
        let is_feeding = |tick| matches!(lead.action(tick), Action::Graze | Action::Feed);
        0.15 + 0.85 * self.share(9, 20, is_feeding)
    }

    /// Puts the beats in order, cuts on action, and lets no two show the same moment.
    fn finish(mut self) -> Vec<Beat> {
        self.beats.sort_by_key(|beat| beat.tick);
        let mut kept: Vec<Beat> = Vec::new();
        for mut beat in self.beats {
            let track = self.replay.reel.track(beat.subject).filter(|_| beat.worth < Beat::ESSENTIAL);
            let is_change = |&shift: &i64| {
                let tick = (beat.tick as i64 + shift + 3) as f64;
                track.is_some_and(|track| track.action(tick) != track.action(tick - 1.0))
            };
            let shift = least((-SNAP_TICKS..=SNAP_TICKS).filter(is_change), |shift| shift.abs() as f32).unwrap_or(0);
            beat.tick = beat.tick.saturating_add_signed(shift).max(self.story.ticks.start);
            if let Some(last) = kept.last_mut().filter(|last| last.end_tick() > beat.tick as f64 + 0.5) {
                let room_seconds = (beat.tick as f64 - last.tick as f64) / 10.0 / last.speed;
                if last.worth == Beat::ESSENTIAL || (room_seconds < BRIEFEST_SECONDS && last.worth >= beat.worth) {
                    beat.tick = last.end_tick().round() as u64;
                } else if room_seconds < BRIEFEST_SECONDS {
                    kept.pop();
                } else {
                    last.seconds = (room_seconds * 100.0).round() / 100.0;
                }
            }
            kept.push(beat);
        }
        kept
    }
}
