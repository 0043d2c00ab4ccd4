//! Fills the slots of an act with stories: the climax first, and then others that lead up to it with the same animals.

use super::{
    StoryId,
    brief::Wanted,
    form::{EpisodeForm, Slot, Span},
    precedent::Precedents,
    sequence::{self, Sequence, Unit},
    sifting::{self, Story},
};
use base::{
    Result,
    math::{least, smoothstep},
};
use rayon::prelude::*;
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};
use wild::Tick;

/// A shorter film has room for little more than one long story.
const ONE_STORY_SECONDS: f64 = 60.0;
/// How many stories are shot for each that is kept.
const AUDITIONS: usize = 6;
const LONG_FILM_AUDITIONS: usize = 3;
const LONG_FILM_SECONDS: f64 = 600.0;
/// A story that films worse than this is worth a second round of auditions.
const GOOD_ENOUGH: f32 = 0.3;
/// An act gives up after going round its slots this often with nothing found.
const MOST_EMPTY_ROUNDS: usize = 3;
/// A season grows stale past this share of a film, and by a factor of e with each further step.
const SEASON_SHARE: f64 = 0.14;
const SEASON_STEP: f64 = 0.015;
/// The opening is counted to the season in which the search begins.
const OPENING_SHARE: f64 = 0.08;

pub(super) struct Casting<'a> {
    pub unit: Unit<'a>,
    form: &'a EpisodeForm,
    untried: Vec<Story<'a>>,
    pub told: Vec<Story<'a>>,
    /// Of each story that is told.
    told_seconds: Vec<f64>,
    /// The kinds of story and the species that earlier episodes had together.
    stale: BTreeSet<(String, String)>,
    /// How the stories of this act's auditions filmed, since a runner-up is soon tried again.
    filmed: BTreeMap<StoryId, Option<Sequence>>,
}

/// A story, and how it filmed.
struct Audition<'a> {
    story: Story<'a>,
    sequence: Sequence,
}

/// What one slot of an act is looking for.
struct Vacancy<'a> {
    slot: &'a Slot,
    act_ticks: &'a Range<Tick>,
    /// When the act's climax begins, once it has one.
    climax_tick: Option<Tick>,
    needs_pov: bool,
}

impl<'a> Casting<'a> {
    /// `untried` are the stories that the assignment admits, and `same_land` the earlier episodes of this valley.
    pub fn new(unit: Unit<'a>, form: &'a EpisodeForm, mut untried: Vec<Story<'a>>, same_land: &Precedents) -> Self {
        // A match is told through its players' animals, unless they did nothing to tell of.
        let is_steered = |story: &Story| story.cast().any(|id| unit.scouting.steered.contains(&id));
        if untried.iter().any(is_steered) {
            untried.retain(is_steered);
        }
        untried.retain(|story| {
            let ticks = story.ticks.start.time()..story.ticks.end.time();
            let mut meanwhile =
                same_land.showings().filter(|it| it.ticks.start < ticks.end && ticks.start < it.ticks.end);
            !meanwhile.any(|it| it.story == story.spec.name || story.cast().any(|id| id == it.subject))
        });
        let stale = unit.assignment.brief.unlike.showings().map(|it| (it.story.clone(), it.species.clone())).collect();
        Self { unit, form, untried, told: Vec::new(), told_seconds: Vec::new(), stale, filmed: BTreeMap::new() }
    }

    /// None if it cannot be filmed.
    pub fn chosen(&mut self, story: &Story<'a>) -> Option<Sequence> {
        // A repeated view is better than a refusal.
        let sequence = self.unit.shoot(story).or_else(|| Unit { seen: Vec::new(), ..self.unit }.shoot(story))?;
        self.tell(story.clone(), &sequence);
        Some(sequence)
    }

    fn tell(&mut self, story: Story<'a>, sequence: &Sequence) {
        self.unit.remember(sequence);
        self.told.push(story);
        self.told_seconds.push(sequence.seconds());
    }

    /// Sequences from within `ticks` that last `seconds` or more, if it has the stories.
    pub fn act(
        &mut self,
        ticks: Range<Tick>,
        seconds: f64,
        report: &mut dyn FnMut(f64) -> Result<()>,
    ) -> Result<Vec<Sequence>> {
        let form = self.form;
        // Even a short film has a few stories, told briefly.
        let fewest = (seconds / form.seconds_per_story).clamp(1.0, form.least_stories.into()) as usize;
        let mut sequences = Vec::new();
        let mut climax_tick = None;
        let mut misses = 0;
        self.filmed.clear();
        for slot in form.slots.iter().cycle() {
            report(sequence::seconds(&sequences))?;
            let is_full = sequence::seconds(&sequences) >= seconds && sequences.len() >= fewest;
            let seeks_pov =
                form.wants_pov && fewest >= 2 && !sequences.iter().any(Sequence::has_pov) && misses < form.slots.len();
            if (is_full && !seeks_pov) || misses == MOST_EMPTY_ROUNDS * form.slots.len() {
                break;
            }
            let vacancy = Vacancy { slot, act_ticks: &ticks, climax_tick, needs_pov: is_full };
            let first = self.audition(&vacancy);
            let is_poor = first.as_ref().is_none_or(|first| first.sequence.quality < GOOD_ENOUGH);
            let second = is_poor.then(|| self.audition(&vacancy)).flatten();
            let Some(Audition { story, sequence }) = best(first.into_iter().chain(second)) else {
                misses += 1;
                continue;
            };
            climax_tick = climax_tick.or(slot.is_climax.then_some(story.ticks.start));
            // Steps follow each other closely, and each is told once in an act.
            self.untried.retain(|other| match story.spec.choosing.is_in_steps && other.is_same_kind(&story) {
                true => other.incident.kind() != story.incident.kind() || other.ticks.start >= ticks.end,
                false => !other.overlaps(&story),
            });
            self.tell(story, &sequence);
            sequences.push(sequence);
            misses = 0;
        }
        Ok(sequences)
    }

    /// Shoots the most promising few, and returns the one that films best.
    fn audition(&mut self, vacancy: &Vacancy) -> Option<Audition<'a>> {
        let assignment = self.unit.assignment;
        let in_act = self.untried.iter().filter(|story| vacancy.act_ticks.contains(&story.middle_tick()));
        // One hunter's story would be the whole of a short film about its prey.
        let is_own = |story: &Story| Some(story.incident.species) == assignment.about;
        let is_short = assignment.brief.seconds < ONE_STORY_SECONDS && matches!(assignment.wanted, Wanted::Any);
        let keeps_to_own = is_short && in_act.clone().any(is_own);
        let open =
            in_act.filter(|story| (!keeps_to_own || is_own(story)) && vacancy.slot.takes(story, assignment.valley));
        let mut ranked: Vec<Story> =
            open.map(|story| Story { score: story.score * self.fit(story, vacancy), ..story.clone() }).collect();
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        let count = if assignment.brief.seconds <= LONG_FILM_SECONDS { AUDITIONS } else { LONG_FILM_AUDITIONS };
        let tried: Vec<Story> = sifting::distinct(ranked.iter(), count).into_iter().cloned().collect();
        self.filmed.retain(|_, sequence| sequence.as_ref().is_none_or(|sequence| self.unit.is_fresh(sequence)));
        let shoot =
            |story: &Story| self.filmed.get(&StoryId::of(story)).cloned().unwrap_or_else(|| self.unit.shoot(story));
        let sequences: Vec<Option<Sequence>> = tried.par_iter().map(shoot).collect();
        self.filmed.extend(tried.iter().map(StoryId::of).zip(sequences.iter().cloned()));
        for (failure, sequence) in tried.iter().zip(&sequences) {
            if sequence.as_ref().is_none_or(|sequence| sequence.quality < GOOD_ENOUGH) {
                self.untried.retain(|story| {
                    let is_alike = !story.spec.choosing.is_in_steps || failure.incident.what == story.incident.what;
                    !(failure.is_same_kind(story) && failure.overlaps(story) && is_alike)
                });
            }
        }
        let auditions = tried
            .into_iter()
            .zip(sequences)
            .filter_map(|(story, sequence)| Some(Audition { story, sequence: sequence? }));
        best(auditions.filter(|audition| !vacancy.needs_pov || audition.sequence.has_pov()))
    }

    /// How well a story goes with those that are told already.
    fn fit(&self, story: &Story<'a>, vacancy: &Vacancy) -> f32 {
        let choosing = &story.spec.choosing;
        let ticks = vacancy.act_ticks;
        let lateness = (story.middle_tick() - ticks.start) as f32 / (ticks.end - ticks.start) as f32;
        let timing = match vacancy.climax_tick {
            None if vacancy.slot.is_climax => 0.2 + smoothstep(0.25, 0.7, lateness),
            Some(tick) if story.ticks.start > tick && !choosing.may_follow_climax => 0.2,
            _ if story.trigger.comes_last => {
                let later =
                    self.told.iter().filter(|told| told.is_same_kind(story) && told.ticks.start > story.ticks.start);
                0.01f32.powi(later.count() as i32)
            }
            _ => 1.0,
        };
        let recent = || self.told.iter().rev().take(8);
        let is_met = |told: &Story| told.cast().any(|id| story.cast().any(|own| own == id));
        let is_followed = recent().any(|told| !told.is_same_kind(story) && is_met(told));
        let is_same_species = |told: &Story| told.incident.species == story.incident.species;
        let repeats = |told: &Story<'a>| match (told.is_same_kind(story), is_same_species(told)) {
            (true, _) if choosing.is_in_steps => 1.0,
            (true, _) if is_met(told) => 0.05,
            (true, true) => 0.2,
            (true, false) => 0.5,
            (false, true) if !is_followed && !choosing.may_repeat_species => 0.6,
            _ if told.incident.position.distance(story.incident.position) < 100.0 => 0.7,
            _ => 1.0,
        };
        let is_same_day = recent().any(|told| told.ticks.start.0.abs_diff(story.ticks.start.0) < 6_000);
        let spread = if is_same_day { 0.7 } else { 1.0 };
        let novelty = match recent().any(is_same_species) {
            true => 1.0,
            // A place is told by all who come to it.
            false if self.form.span == Span::Place => 4.0,
            false => choosing.new_species_bonus,
        };
        let variety = novelty * recent().map(repeats).product::<f32>() * self.freshness(story);
        timing * spread * variety * if is_followed { 2.2 } else { 1.0 }
    }

    /// Low for a season that has had its share, and for what earlier episodes showed.
    fn freshness(&self, story: &Story) -> f32 {
        let valley = self.unit.assignment.valley;
        let season = |tick: Tick| &valley.world().land.region.season_at(valley.clock().year_at(tick.time())).name;
        let own = season(story.middle_tick());
        let alike = self.told.iter().zip(&self.told_seconds).filter(|(told, _)| season(told.middle_tick()) == own);
        let share = alike.map(|(_, seconds)| seconds).sum::<f64>() / self.unit.assignment.brief.seconds
            + if own == season(self.unit.assignment.scope.first_tick) { OPENING_SHARE } else { 0.0 };
        let is_free = story.spec.choosing.is_in_steps || matches!(self.form.span, Span::Year | Span::Day);
        let excess = if is_free { 0.0 } else { (share - SEASON_SHARE).clamp(0.0, 0.3) };
        let sort = (story.spec.name.clone(), valley.species()[story.incident.species].name.clone());
        (-excess / SEASON_STEP).exp() as f32 * if self.stale.contains(&sort) { 0.25 } else { 1.0 }
    }
}

fn best<'a>(auditions: impl Iterator<Item = Audition<'a>>) -> Option<Audition<'a>> {
    least(auditions, |audition| -audition.story.score.sqrt() * audition.sequence.quality)
}
