//! Chooses the stories of an act: the climax first, and then others that lead up to it with the same animals.

use super::{
    Brief,
    scouting::Scouting,
    sequence::{self, Sequence},
    sifting::{self, Story},
};
use crate::StoryKind::{self, Birth, Drinking, Dusk, Foraging, Herd, Hunt, MakingCamp, Rut, StolenKill};
use base::{Result, math::smoothstep};
use rayon::prelude::*;
use std::ops::Range;
use wild::{
    catalog::HUMAN,
    life::{Happening, Valley},
};

/// What an act looks for, in order of importance. A long one goes round again.
const WISHES: [&[StoryKind]; 7] = [
    &[Hunt],
    &[Drinking],
    &[Birth, Rut, StolenKill, MakingCamp],
    &[Foraging],
    &[Herd, Dusk],
    &[Birth, Rut, StolenKill],
    &[Herd, Dusk],
];
/// Of a film about people: the axe, the tree, the shelter, the fire and the evening round it come first.
const CAMP_WISHES: [&[StoryKind]; 7] =
    [&[MakingCamp], &[MakingCamp], &[MakingCamp], &[MakingCamp], &[MakingCamp], &[Foraging], &[Drinking]];
/// How many stories are shot for each that is kept, up to ten minutes and beyond.
const AUDITIONS: (usize, usize) = (6, 3);
/// A story that films worse than this is worth a second round of auditions.
const GOOD_ENOUGH: f32 = 0.3;
const MOST_PICK_UPS: usize = WISHES.len();

pub(super) struct Casting<'a> {
    scouting: &'a Scouting,
    brief: &'a Brief,
    is_about_people: bool,
    /// Those not yet tried.
    stories: Vec<Story>,
    told: Vec<Story>,
}

impl<'a> Casting<'a> {
    pub fn new(scouting: &'a Scouting, valley: &Valley, brief: &'a Brief, about: Option<usize>) -> Self {
        let mut stories = sifting::sift(&scouting.events, valley, scouting.last_tick);
        stories.retain(|story| {
            brief.story.is_none_or(|kind| kind == story.kind)
                && about.is_none_or(|species| species == story.event.species || Some(species) == story.other_species)
                && !(brief.no_kills && story.has_kill())
        });
        // A match is told through its players' animals, unless they did nothing to tell of.
        let is_steered = |story: &Story| story.cast().any(|id| scouting.steered.contains(&id));
        if stories.iter().any(is_steered) {
            stories.retain(is_steered);
        }
        let is_about_people =
            brief.story == Some(MakingCamp) || about.is_some_and(|species| valley.species()[species].name == HUMAN);
        Self { scouting, brief, is_about_people, stories, told: Vec::new() }
    }

    /// Sequences from within `ticks` that last `seconds` or more, if it has the stories.
    pub fn act(
        &mut self,
        ticks: Range<u64>,
        seconds: f64,
        report: &mut dyn FnMut(f64) -> Result<()>,
    ) -> Result<Vec<Sequence>> {
        // Even a short film has a few stories, told briefly.
        let (wishes, fewest) = match self.is_about_people {
            true => (CAMP_WISHES, (seconds / 9.0).clamp(1.0, 5.0) as usize),
            false => (WISHES, (seconds / 16.0).clamp(1.0, 4.0) as usize),
        };
        let mut sequences = Vec::new();
        let mut climax_tick = None;
        let mut misses = 0;
        for kinds in wishes.into_iter().cycle() {
            report(sequence::seconds(&sequences))?;
            let is_full = sequence::seconds(&sequences) >= seconds && sequences.len() >= fewest;
            // A full act takes a pick-up only if it brings the view through an animal's eyes that the act lacks.
            let is_whole = fewest < 2
                || self.is_about_people
                || sequences.iter().any(Sequence::has_pov)
                || misses >= MOST_PICK_UPS;
            if (is_full && is_whole) || misses == 3 * WISHES.len() {
                break;
            }
            let first = self.audition(kinds, &ticks, climax_tick, is_full);
            let is_poor = first.as_ref().is_none_or(|first| first.1.quality < GOOD_ENOUGH);
            let second = is_poor.then(|| self.audition(kinds, &ticks, climax_tick, is_full)).flatten();
            let Some((story, sequence)) = best(first.into_iter().chain(second)) else {
                misses += 1;
                continue;
            };
            climax_tick = climax_tick.or((story.kind == Hunt).then_some(story.ticks.start));
            // Steps in making a camp follow each other closely, and each is told once in an act.
            let is_step = |other: &Story| story.kind == MakingCamp && other.kind == MakingCamp;
            self.stories.retain(|other| match is_step(other) {
                true => other.event.what.kind() != story.event.what.kind() || other.ticks.start >= ticks.end,
                false => !other.overlaps(&story),
            });
            self.told.push(story);
            sequences.push(sequence);
            misses = 0;
        }
        Ok(sequences)
    }

    /// Shoots the most promising few of some kinds, and returns the one that films best.
    fn audition(
        &mut self,
        kinds: &[StoryKind],
        ticks: &Range<u64>,
        climax: Option<u64>,
        needs_pov: bool,
    ) -> Option<(Story, Sequence)> {
        let open =
            self.stories.iter().filter(|story| kinds.contains(&story.kind) && ticks.contains(&story.ticks.start));
        let mut ranked: Vec<Story> =
            open.map(|story| Story { score: story.score * self.fit(story, ticks, climax), ..story.clone() }).collect();
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        let count = if self.brief.seconds <= 600.0 { AUDITIONS.0 } else { AUDITIONS.1 };
        let mut tried: Vec<Story> = Vec::new();
        for story in ranked {
            if tried.len() < count && !tried.iter().any(|other| other.overlaps(&story)) {
                tried.push(story);
            }
        }
        let shot: Vec<Option<Sequence>> =
            tried.par_iter().map(|story| Sequence::shoot(self.scouting, story, self.brief.no_kills)).collect();
        let is_spent = |story: &Story| {
            let mut failures =
                tried.iter().zip(&shot).filter(|tried| tried.1.as_ref().is_none_or(|it| it.quality < GOOD_ENOUGH));
            failures.any(|(failure, _)| {
                let is_alike = story.kind != MakingCamp || failure.event.what == story.event.what;
                failure.kind == story.kind && failure.overlaps(story) && is_alike
            })
        };
        self.stories.retain(|story| !is_spent(story));
        let shot = tried.into_iter().zip(shot).filter_map(|(story, sequence)| Some((story, sequence?)));
        best(shot.filter(|told| !needs_pov || told.1.has_pov()))
    }

    /// How well a story goes with those that are told already.
    fn fit(&self, story: &Story, ticks: &Range<u64>, climax_tick: Option<u64>) -> f32 {
        let lateness = (story.ticks.start - ticks.start) as f32 / (ticks.end - ticks.start) as f32;
        let timing = match climax_tick {
            None if story.kind == Hunt => 0.2 + smoothstep(0.25, 0.7, lateness),
            Some(tick) if story.ticks.start > tick && story.kind != Dusk => 0.15,
            // The evening round the fire comes after all the work.
            _ if story.event.what == Happening::Fireside => {
                let work =
                    self.told.iter().filter(|told| told.kind == MakingCamp && told.ticks.start > story.ticks.start);
                0.01f32.powi(work.count() as i32)
            }
            _ => 1.0,
        };
        let recent = || self.told.iter().rev().take(8);
        let is_met = |told: &Story| told.cast().any(|id| story.cast().any(|own| own == id));
        let is_followed = recent().any(|told| told.kind != story.kind && is_met(told));
        let repeats = |told: &Story| match (told.kind == story.kind, told.event.species == story.event.species) {
            (true, _) if story.kind == MakingCamp => 1.0,
            (true, _) if is_met(told) => 0.05,
            (true, true) => 0.2,
            (true, false) => 0.5,
            // Drinking is judged by its picture alone.
            (false, true) if !is_followed && story.kind != Drinking => 0.6,
            _ if told.event.position.distance(story.event.position) < 100.0 => 0.7,
            _ => 1.0,
        };
        let is_same_day = recent().any(|told| told.ticks.start.abs_diff(story.ticks.start) < 6_000);
        let spread = if is_same_day { 0.7 } else { 1.0 };
        let is_new_species = recent().all(|told| told.event.species != story.event.species);
        let novelty = if is_new_species && matches!(story.kind, Foraging | Dusk | StolenKill) { 2.5 } else { 1.0 };
        timing * spread * novelty * recent().map(repeats).product::<f32>() * if is_followed { 2.2 } else { 1.0 }
    }
}

fn best(shot: impl Iterator<Item = (Story, Sequence)>) -> Option<(Story, Sequence)> {
    base::math::least(shot, |(story, sequence)| -story.score.sqrt() * sequence.quality)
}
