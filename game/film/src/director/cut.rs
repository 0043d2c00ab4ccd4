//! Brings an episode down to its length. Shots lose only their ends, so whatever was checked of them still holds.

use super::{
    brief::Assignment,
    sequence::{self, RankedShot, Sequence},
};
use crate::{
    Role, Shot, ShotKind,
    camera::rules::{SHORTEST_SHOT_SECONDS, violation_at_cut},
    stories::storyboard::ESSENTIAL,
};
use base::math::least;

/// Shots are dropped sooner than all trimmed to less than this share of their length.
const TIGHTEST_TRIM: f64 = 0.94;
/// More views through an animal's eyes than this are the first to go from an act.
const MOST_POV: usize = 2;
/// The three points of view that every episode tries to keep one of.
const SIGNATURE_KINDS: [ShotKind; 3] = [ShotKind::Bush, ShotKind::Helicopter, ShotKind::Pov];

/// `sequences` last at least `seconds`.
pub(super) fn to_length(sequences: &mut Vec<Sequence>, assignment: Assignment, seconds: f64) {
    while sequence::seconds(sequences) * TIGHTEST_TRIM > seconds {
        let Some((sequence, shot)) = most_spare(sequences, assignment, seconds) else { break };
        sequences[sequence].shots.remove(shot);
        sequences.retain(|sequence| !sequence.shots.is_empty());
    }
    let mut shots: Vec<&mut Shot> = sequences.iter_mut().flat_map(|it| &mut it.shots).map(|it| &mut it.shot).collect();
    trim(&mut shots, seconds);
}

/// The sequence and the shot that would be missed least.
fn most_spare(sequences: &[Sequence], assignment: Assignment, seconds: f64) -> Option<(usize, usize)> {
    let valley = assignment.valley;
    let excess_seconds = sequence::seconds(sequences) - seconds;
    let all = || sequences.iter().flat_map(|sequence| &sequence.shots).map(|it| &it.shot);
    // What cannot be spared is trimmed hard, as long as that leaves it a shot.
    let is_crowded = seconds / (all().count() as f64) < 2.0 * SHORTEST_SHOT_SECONDS;
    let losses = sequences.iter().enumerate().flat_map(|(number, sequence)| {
        let shots = &sequence.shots;
        (0..shots.len()).filter(move |&index| shots[index].shot.seconds <= excess_seconds).filter_map(move |index| {
            let RankedShot { shot, worth } = &shots[index];
            let is_unique =
                SIGNATURE_KINDS.contains(&shot.kind) && all().filter(|it| it.kind == shot.kind).count() == 1;
            let neighbours = index.checked_sub(1).map(|before| &shots[before]).zip(shots.get(index + 1));
            let jars = neighbours
                .and_then(|(a, b)| violation_at_cut(&a.shot, &b.shot, sequence.take.context(valley)))
                .is_some();
            let opens = number + index == 0 && shot.role == Some(Role::Opening);
            let builds_up = shot.role == Some(Role::Threat);
            let sets_up = builds_up && shots.iter().filter(|it| it.shot.role == shot.role).count() == 1;
            let has_star = shot.subject.is_some() && shot.subject == assignment.star && shot.kind != ShotKind::Pov;
            let shows_its_species = |sequence: &Sequence, shot: &Shot| {
                let track = shot.subject.and_then(|id| sequence.take.reel.track(id));
                shot.kind != ShotKind::Pov && track.is_some_and(|track| Some(track.species) == assignment.about)
            };
            let showings =
                sequences.iter().flat_map(|it| it.shots.iter().filter(|own| shows_its_species(it, &own.shot)));
            let is_unique = is_unique || (shows_its_species(sequence, shot) && showings.count() == 1);
            let is_asked_for = !assignment.brief.takes.is_empty() && sequence.take.story.is_some() && shots.len() == 1;
            let is_outcome = shot.role == Some(Role::Aftermath) && *worth == ESSENTIAL;
            let is_gimmick = shot.kind == ShotKind::Pov && all().filter(|it| it.kind == shot.kind).count() > MOST_POV;
            let loss = 3.0 * f32::from(is_outcome) - 2.5 * f32::from(is_gimmick)
                + 1.5 * f32::from(builds_up)
                + 2.0 * f32::from(sets_up)
                + 1.5 * f32::from(has_star)
                + f32::from(*worth)
                + 4.0 * f32::from(jars)
                + 7.0 * f32::from(is_unique)
                + 9.0 * f32::from(opens);
            (!is_asked_for && (!jars || is_crowded) && (loss < 5.0 || is_crowded || excess_seconds > seconds * 0.2))
                .then_some((loss - 0.08 * shots.len() as f32, (number, index)))
        })
    });
    least(losses, |loss| loss.0).map(|loss| loss.1)
}

fn trim(shots: &mut [&mut Shot], seconds: f64) {
    let total: f64 = shots.iter().map(|shot| shot.seconds).sum();
    // A climax keeps its end if it can, and every shot its least length.
    let floors: [&dyn Fn(&Shot) -> f64; 3] = [
        &|shot| if shot.role == Some(Role::Climax) { shot.seconds } else { (shot.seconds * 0.6).max(2.0) },
        &|_| SHORTEST_SHOT_SECONDS + 0.02,
        &|_| 0.0,
    ];
    let slacks = floors.map(|floor| shots.iter().map(|shot| (shot.seconds - floor(shot)).max(0.0)).collect::<Vec<_>>());
    let slacks = slacks.iter().find(|slacks| slacks.iter().sum::<f64>() > total - seconds).unwrap_or(&slacks[2]);
    let share = (total - seconds) / slacks.iter().sum::<f64>();
    let mut planned_seconds = 0.0;
    let mut cut_seconds = 0.0;
    let last = shots.len() - 1;
    for (index, (shot, slack)) in shots.iter_mut().zip(slacks).enumerate() {
        planned_seconds += shot.seconds - slack * share;
        let end_seconds = if index == last { seconds } else { (planned_seconds * 100.0).round() / 100.0 };
        let trimmed = ((end_seconds - cut_seconds) * 1e6).round() / 1e6;
        // A moving lens keeps its speed, and so its checked path.
        let stop = |(from, to): (glam::DVec3, _)| (from.lerp(to, trimmed / shot.seconds) * 100.0).round() / 100.0;
        shot.to = shot.from.zip(shot.to).map(stop);
        shot.seconds = trimmed;
        cut_seconds = end_seconds;
    }
}
