//! Who an animal is, who is with it, and what it does.

use super::{Actor, Circumstance, Cue, Detail, Part, SECOND_TICKS, Stretch, Trait, holding, rounded};
use base::math::least;
use wild::{action::Action, catalog::Pose, flora::Food, life::Happening, tracks::Track};

const COMPANY_M: f32 = 25.0;
const ALONE_M: f32 = 40.0;
/// The shares of the frame's height from which an animal can be counted, told from another, and studied.
const HEIGHTS: (f32, f32, f32) = (0.035, 0.07, 0.25);
/// More than this cannot be counted at a glance.
const MOST_COUNTED: usize = 9;
/// An event is news for this long.
const NEWS_TICKS: f64 = 10.0 * SECOND_TICKS;

pub(super) fn cast_subject<'a>(cue: &mut Cue<'a>, stretch: Stretch<'a, '_>) {
    let subject = cue.shot.subject.and_then(|id| stretch.take.reel.track(id));
    cue.cast.extend(subject.map(|track| (Part::Subject, actor(stretch, track))));
    cue.note([(Circumstance::Carcass, stretch.sightings.iter().any(|seen| seen.is_dead && seen.is_plain()))]);
}

/// The plainest animal of another species that shares the frame with the subject.
pub(super) fn cast_other<'a>(cue: &mut Cue<'a>, stretch: Stretch<'a, '_>) {
    let Some(subject) = cue.shot.subject.and_then(|id| stretch.take.reel.track(id)) else { return };
    let others =
        stretch.sightings.iter().filter(|seen| seen.species != subject.species && seen.is_plain() && !seen.is_dead);
    let other = least(others.filter(|seen| seen.height > 0.025 || Some(seen.id) == cue.shot.with), |seen| -seen.height);
    let Some(other) = other.and_then(|seen| stretch.take.reel.track(seen.id)) else { return };
    let ours = &stretch.species[subject.species];
    let theirs = &stretch.species[other.species];
    cue.note([(Circumstance::Danger, theirs.preys_on(ours)), (Circumstance::Opportunity, ours.preys_on(theirs))]);
    cue.cast.insert(Part::Other, actor(stretch, other));
    note_gap(cue, stretch, subject, other);
}

/// The distance between two animals, if it is steady enough to be given.
pub(super) fn note_gap(cue: &mut Cue, stretch: Stretch, one: &Track, other: &Track) {
    let ticks = [stretch.ticks.0, stretch.middle_tick(), stretch.ticks.1];
    if ticks.iter().all(|&tick| one.covers(tick) && other.covers(tick)) {
        let [first_m, middle_m, last_m] = ticks.map(|tick| one.position(tick).distance(other.position(tick)));
        let is_steady = [first_m, last_m].iter().all(|gap_m| (gap_m - middle_m).abs() < 0.2 * middle_m);
        cue.details.extend(rounded(middle_m, "metres").filter(|_| is_steady).map(|gap| (Detail::Gap, gap)));
        cue.note([(Circumstance::Closing, last_m < first_m - 1.0)]);
    }
}

pub(super) fn share_doing(track: &Track, action: Action, (from, to): (f64, f64)) -> f32 {
    let ticks = (0..=8).map(|step| from + (to - from) * f64::from(step) / 8.0);
    ticks.map(|tick| track.figure(tick).acting.share(action)).sum::<f32>() / 9.0
}

pub(super) fn actor<'a>(stretch: Stretch<'a, '_>, track: &Track) -> Actor<'a> {
    let species = &stretch.species[track.species];
    let build = track.build;
    let growth = &species.growth;
    let is_young = build.age_years < species.growth.young_years;
    let is_old = growth.greying(build.age_years) > 0.6;
    let kin = || stretch.sightings.iter().filter(|seen| seen.species == track.species && !seen.is_dead);
    let plain = kin().filter(|seen| seen.is_plain()).count();
    let own = stretch.sightings.iter().find(|seen| seen.id == track.id && seen.is_plain());
    let neighbours = stretch.take.reel.tracks().filter(|other| {
        let tick = stretch.middle_tick();
        other.species == track.species
            && other.id != track.id
            && other.covers(tick)
            && other.figure(tick).acting.share(Action::Fall) == 0.0
    });
    let gap_m = |other: &Track| other.position(stretch.middle_tick()).distance(track.position(stretch.middle_tick()));
    let nearest_m = neighbours.map(gap_m).fold(f32::MAX, f32::min);
    // Footage leaves out those that are far from every frame.
    let has_group = stretch.take.events.iter().any(|event| event.id == track.id && event.group_size > 1);
    let nature = [
        (Trait::Male, build.male),
        (Trait::Female, !build.male),
        (Trait::Young, is_young),
        (Trait::Growing, !is_young && build.age_years < growth.adult_years * 0.75),
        (Trait::Prime, build.age_years >= growth.adult_years && growth.greying(build.age_years) < 0.3),
        (Trait::Old, is_old),
        (Trait::Social, species.is_social()),
        (Trait::Predator, species.suits(Pose::Stalk)),
        (Trait::Quarry, stretch.species.iter().any(|other| other.preys_on(species)) && !species.suits(Pose::Stalk)),
        (Trait::Grazer, species.diet.is_grass_alone()),
        (Trait::Small, species.mass_kg < 4.0),
        (Trait::Large, species.mass_kg > 60.0),
        (Trait::Seen, own.is_some_and(|seen| seen.height > HEIGHTS.1)),
        (Trait::Near, own.is_some_and(|seen| seen.height > HEIGHTS.2)),
        (Trait::Alone, nearest_m > ALONE_M && kin().count() <= 1 && !has_group),
        (Trait::Company, nearest_m < COMPANY_M),
        (Trait::Several, plain >= 2),
        (Trait::Many, plain >= 5),
        (Trait::WithYoung, !is_young && kin().any(|seen| seen.is_young && seen.is_plain())),
    ];
    let mut traits: std::collections::BTreeSet<Trait> = holding(nature).collect();
    if track.covers(stretch.ticks.0) && track.covers(stretch.ticks.1) {
        traits.extend(doings(stretch, track).chain(news(stretch, track)));
    }
    let is_countable =
        (2..=MOST_COUNTED).contains(&plain) && kin().all(|seen| seen.visibility > 0.99 && seen.height > HEIGHTS.0);
    Actor { id: track.id, species, build, traits, count: is_countable.then_some(plain) }
}

fn doings(stretch: Stretch, track: &Track) -> impl Iterator<Item = Trait> {
    let (from, to) = stretch.ticks;
    let motion = &stretch.species[track.species].motion;
    let does = |action| share_doing(track, action, stretch.ticks) > 0.6;
    let speeds_mps = [0.15, 0.5, 0.85].map(|share| track.figure(from + (to - from) * share).speed_mps);
    let goes =
        |slowest_mps: f32, fastest_mps| speeds_mps.iter().all(|speed| (slowest_mps..fastest_mps).contains(speed));
    let start = track.position(from);
    let end = track.position(to);
    let is_aloft = [from, to].iter().all(|&tick| {
        let figure = track.figure(tick);
        figure.perch.is_some_and(|perch| perch.climbed_m(figure.position) > 0.3)
    });
    let rise = (stretch.land.ground_m(end) - stretch.land.ground_m(start)) / start.distance(end).max(3.0);
    let drinks = |(from, to): (f64, f64)| to > from && share_doing(track, Action::Drink, (from, to)) > 0.15;
    let is_dead = share_doing(track, Action::Fall, stretch.ticks) > 0.0;
    let is_on_foot = does(Action::Stand);
    // It must stay calm for as long as a line can run on.
    let at_ease = [Action::Graze, Action::Drink, Action::Lie, Action::Sleep]
        .map(|action| share_doing(track, action, (from, to + 2.0 * SECOND_TICKS)));
    let is_dry = share_doing(track, Action::Drink, stretch.ticks) < 0.1;
    holding([
        (Trait::Drinking, share_doing(track, Action::Drink, stretch.ticks) > 0.45),
        (Trait::Eating, does(Action::Graze)),
        (Trait::Feeding, does(Action::Feed)),
        (Trait::Alert, does(Action::Alert)),
        (Trait::Stalking, does(Action::Stalk)),
        (Trait::Lying, does(Action::Lie) || does(Action::Sleep)),
        (Trait::Sleeping, does(Action::Sleep)),
        (Trait::Calling, share_doing(track, Action::Howl, stretch.ticks) > 0.35),
        (Trait::Sparring, does(Action::Spar)),
        (Trait::Hidden, does(Action::Hide)),
        (Trait::Aloft, is_aloft),
        (Trait::Dead, is_dead),
        (Trait::Still, !is_dead && goes(0.0, 0.1)),
        (Trait::Walking, is_on_foot && goes(motion.walk_mps * 0.5, motion.walk_mps.midpoint(motion.trot_mps))),
        (Trait::Trotting, is_on_foot && goes(motion.walk_mps.midpoint(motion.trot_mps), motion.trot_mps * 1.5)),
        (Trait::Running, goes(motion.trot_mps * 1.5, f32::MAX)),
        (Trait::Calm, at_ease.iter().sum::<f32>() > 0.9),
        (Trait::Uphill, rise > 0.15 && !is_aloft),
        (Trait::Downhill, rise < -0.15 && !is_aloft),
        (Trait::WillDrink, is_dry && drinks((to, stretch.sequence_ticks.1))),
        (Trait::HasDrunk, is_dry && drinks((stretch.sequence_ticks.0, from))),
    ])
}

/// What its latest events say of it, where the picture agrees.
fn news(stretch: Stretch, track: &Track) -> impl Iterator<Item = Trait> {
    let from = stretch.ticks.0;
    let motion = &stretch.species[track.species].motion;
    let does = move |action| share_doing(track, action, stretch.ticks) > 0.6;
    let speed_mps = track.figure(stretch.middle_tick()).speed_mps;
    let own = stretch
        .take
        .events
        .iter()
        .filter(move |event| event.id == track.id && event.tick as f64 <= from + SECOND_TICKS);
    own.filter_map(move |event| {
        let is_fresh = from - (event.tick as f64) < NEWS_TICKS;
        let (fact, holds) = match event.what {
            Happening::Travel => (Trait::Leading, event.group_size > 2 && speed_mps > motion.walk_mps * 0.5),
            Happening::Forage { food: Food::Berries } => (Trait::Berries, does(Action::Graze)),
            Happening::Forage { food: Food::Nuts } | Happening::TreeForage => (Trait::Nuts, does(Action::Graze)),
            Happening::LookOut => (Trait::LookOut, is_fresh && does(Action::Alert)),
            Happening::Alarm => (Trait::Alarmed, is_fresh && speed_mps > motion.trot_mps),
            Happening::Flee => (Trait::Fleeing, is_fresh && speed_mps > motion.trot_mps),
            Happening::JoinGroup { .. } => (Trait::Joined, is_fresh),
            Happening::File => (Trait::InFile, is_fresh && speed_mps > motion.walk_mps * 0.5),
            Happening::Bolt => (Trait::Bolted, is_fresh),
            Happening::Scavenge => (Trait::Scavenging, does(Action::Feed)),
            Happening::RestFed => (Trait::Fed, does(Action::Lie) || does(Action::Sleep)),
            Happening::Crag => (Trait::OnCrag, speed_mps < 0.2),
            Happening::Den => (Trait::Denning, speed_mps < 0.2),
            Happening::DefendPatch { .. } => (Trait::Defending, is_fresh),
            _ => return None,
        };
        holds.then_some(fact)
    })
}
