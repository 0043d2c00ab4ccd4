//! The film of an experiment: one place through the years under each treatment, the animals, and what was measured.

use super::{Brief, Director};
use crate::{
    Chart, Episode, Footage, Lens, Role, Shot, ShotKind, View,
    camera::{daylight::clock_hour_f32, rules::DISSOLVE_SECONDS},
    episode::footage::Take,
    narration::{capitalised, speaking_seconds},
    views_of_change,
};
use base::Progress;
use glam::Vec3;
use std::{collections::BTreeMap, sync::Arc};
use wild::{
    Tick, TickTime,
    life::Valley,
    tracks::{Reel, Wear},
    weather::{Conditions, Weather},
};

/// Of the standard day. Every view of the land has the same clear light, so that only the land differs.
const HOUR: f32 = 15.5;
const VIEW_SECONDS: f64 = 4.0;
const LAPSE_SECONDS: f64 = 8.0;
const LONGEST_YEAR_SECONDS: f64 = 1.2;
const LAPSE_SPEED: f64 = 12.0;
const CHART_SECONDS: f64 = 9.0;
const ANIMAL_SECONDS: f64 = 12.0;
/// The director plans a film this long about a species, and the first of its shots are kept.
const PLANNED_SECONDS: f64 = 50.0;
const LINE_DELAY_SECONDS: f64 = 0.7;

/// What an experiment has to show. All its treatments have one land and the same species.
pub struct Comparison<'a> {
    /// How it was run, and then what it does not show.
    pub opening_line: String,
    pub closing_line: String,
    pub outcomes: Vec<Outcome<'a>>,
    pub findings: Vec<Finding>,
}

/// One treatment, on the seed that is shown.
pub struct Outcome<'a> {
    pub name: String,
    /// The land after so many years, from the start to the end.
    pub looks: &'a [(f64, Arc<Wear>)],
    pub end: Valley,
}

pub struct Finding {
    pub line: String,
    /// How sure it is, which is said over its chart.
    pub chart: Option<(Chart, String)>,
    /// A species to film, and the treatment to film it under.
    pub animals: Option<(String, usize)>,
}

/// The shots so far, with their takes.
struct Cut<'a> {
    valley: &'a Valley,
    shots: Vec<Shot>,
    takes: BTreeMap<String, Take>,
}

impl Director {
    pub fn compare(&self, comparison: &Comparison, progress: &mut dyn Progress) -> Episode {
        let Comparison { outcomes, findings, .. } = comparison;
        let control = &outcomes[0];
        let terrain = control.end.terrain();
        let mut cut = Cut { valley: &control.end, shots: Vec::new(), takes: BTreeMap::new() };
        let woods: Vec<_> = outcomes.iter().map(|outcome| &*outcome.last().1.woods).collect();
        let places = views_of_change(terrain, &woods, cut.hour(), 2);
        let [aerial, lake, vista] = [View::Aerial, View::Lake, View::Vista].map(|view| crate::view(terrain, view));

        let opening = cut.flight(aerial, &control.looks[0], &comparison.opening_line);
        opening.role = Some(Role::Opening);
        let (place, line) = match places.first() {
            Some(&place) => (place, "This is the place where the woods came to differ most, as it was at the start."),
            None => (lake, "This is one place, as it was at the start."),
        };
        cut.view(place, &control.looks[0], "At the start").say(line);
        outcomes.iter().for_each(|outcome| cut.lapse(place, outcome));
        for &lens in places.iter().chain([&lake]).take(2) {
            for outcome in outcomes {
                cut.view(lens, outcome.last(), &outcome.caption(outcome.last().0));
            }
        }
        for Finding { line, chart, animals } in findings {
            let is_filmed = animals.as_ref().is_some_and(|(species, treatment)| {
                let outcome = &outcomes[*treatment];
                let brief = Brief { about: Some(species.clone()), no_kills: true, ..PLANNED_SECONDS.into() };
                let planned = self.plan(outcome.end.clone(), brief, &mut ());
                let is_filmed = planned.is_ok_and(|episode| cut.animals(&episode, species, outcome, line));
                if !is_filmed {
                    progress.say(&format!("No {species} could be filmed under {}.", outcome.name));
                }
                is_filmed
            });
            if let Some((chart, verdict)) = chart {
                let words = if is_filmed { verdict.clone() } else { format!("{line} {verdict}") };
                cut.chart(vista, control.last(), chart).say(&words);
            }
        }
        let closing = cut.flight(vista, control.last(), &comparison.closing_line);
        closing.role = Some(Role::Closing);

        let Cut { shots, takes, .. } = cut;
        let footage = Footage { land: terrain.land.clone(), species: control.end.species().clone(), takes };
        let mut episode = Episode::untitled(shots, footage);
        episode.title = Some("What If?".into());
        episode
    }
}

impl Outcome<'_> {
    fn last(&self) -> &(f64, Arc<Wear>) {
        &self.looks[self.looks.len() - 1]
    }

    fn caption(&self, years: f64) -> String {
        let name: String = self.name.chars().take(100).collect();
        format!("{}, year {}", capitalised(&name), (years * 10.0).round() / 10.0)
    }
}

impl Shot {
    /// It lasts at least as long as its words.
    fn say(&mut self, line: &str) {
        self.seconds = self.seconds.max(seconds_for(line));
        self.line = Some(line.into());
        self.line_delay_seconds = Some(LINE_DELAY_SECONDS);
    }
}

fn seconds_for(line: &str) -> f64 {
    (speaking_seconds(line) + 2.0 * LINE_DELAY_SECONDS).ceil()
}

impl Cut<'_> {
    fn hour(&self) -> f32 {
        clock_hour_f32(&self.valley.world().land, HOUR)
    }

    fn land(&mut self, lens: Lens, (years, wear): &(f64, Arc<Wear>), chart: Option<Chart>) -> &mut Shot {
        let clock = self.valley.clock();
        let year = clock.year_at(TickTime(years * clock.ticks_per_year()));
        let conditions = Conditions::new(self.hour(), year, Weather::Clear);
        let story = format!("land-{}", self.takes.len() + 1);
        let take = Take {
            story: None,
            conditions,
            reel: Reel::default(),
            events: Vec::new(),
            wear: wear.clone(),
            flights: Vec::new(),
            chart,
        };
        let point = |point: Vec3| Some((point.as_dvec3() * 100.0).round() / 100.0);
        let shot = Shot {
            // Wind and clouds run on from shot to shot.
            start_seconds: self.shots.last().map_or(0.0, |last| last.tick_at(last.seconds).seconds()),
            from: point(lens.position),
            aim: point(lens.position + lens.forward() * lens.focus_m),
            // An animal's footage may end with its shot.
            dissolve_seconds: self.shots.last().filter(|last| last.subject.is_none()).map(|_| DISSOLVE_SECONDS),
            role: Some(Role::Place),
            tension: Some(0.1),
            ..Shot::blank(ShotKind::Landscape, &story, Tick::START, VIEW_SECONDS, self.hour(), lens.focal_mm)
        };
        self.takes.insert(story, take);
        let index = self.shots.len();
        self.shots.push(shot);
        &mut self.shots[index]
    }

    fn view(&mut self, lens: Lens, look: &(f64, Arc<Wear>), caption: &str) -> &mut Shot {
        let shot = self.land(lens, look, None);
        shot.caption = Some(caption.into());
        shot
    }

    fn flight(&mut self, lens: Lens, look: &(f64, Arc<Wear>), line: &str) -> &mut Shot {
        const FLOWN_M: f32 = 45.0;
        let shot = self.land(lens, look, None);
        let ahead = lens.forward().with_y(0.05) * FLOWN_M;
        shot.kind = ShotKind::Helicopter;
        shot.to = shot.from.map(|from| from + ahead.as_dvec3().round());
        shot.aim = Some((lens.position + lens.forward() * 600.0).as_dvec3().round());
        shot.say(line);
        shot
    }

    fn chart(&mut self, lens: Lens, look: &(f64, Arc<Wear>), chart: &Chart) -> &mut Shot {
        let shot = self.land(lens, look, Some(chart.clone()));
        shot.seconds = CHART_SECONDS;
        shot
    }

    /// A short shot of each year, from one tripod.
    fn lapse(&mut self, lens: Lens, outcome: &Outcome) {
        let seconds =
            ((LAPSE_SECONDS / outcome.looks.len() as f64 * 4.0).round() / 4.0).clamp(0.5, LONGEST_YEAR_SECONDS);
        let first = self.shots.len();
        for look in outcome.looks {
            let shot = self.view(lens, look, &outcome.caption(look.0));
            shot.kind = ShotKind::TimeLapse;
            shot.seconds = seconds;
            shot.speed = Some(LAPSE_SPEED);
            shot.dissolve_seconds = None;
        }
        let land = &self.valley.world().land;
        let young_trees = outcome.last().1.woods.count(land).young_trees;
        let line = format!("Under “{}”, this valley ended with {young_trees} young trees.", outcome.name);
        let lacking_seconds = seconds_for(&line) - seconds * outcome.looks.len() as f64;
        self.shots[first].line = Some(line);
        self.shots.last_mut().into_iter().for_each(|last| last.seconds += lacking_seconds.max(0.0));
    }

    /// Takes the shots of a species from an episode about it. False if there are too few for the line.
    fn animals(&mut self, episode: &Episode, species: &str, outcome: &Outcome, line: &str) -> bool {
        let is_of_it =
            |shot: &&Shot| episode.species_of(shot).is_some_and(|it| episode.footage.species[it].name == species);
        let wanted_seconds = seconds_for(line).max(ANIMAL_SECONDS);
        let mut seconds = 0.0;
        let mut chosen: Vec<&Shot> = Vec::new();
        for shot in episode.shots.iter().filter(is_of_it) {
            if seconds < wanted_seconds {
                seconds += shot.seconds;
                chosen.push(shot);
            }
        }
        if seconds < seconds_for(line) {
            return false;
        }
        let first = self.shots.len();
        for shot in chosen {
            let story = format!("{}-{first}", shot.story);
            self.takes.entry(story.clone()).or_insert_with(|| episode.footage.takes[&shot.story].clone());
            self.shots.push(Shot {
                story,
                caption: None,
                line: None,
                line_delay_seconds: None,
                dissolve_seconds: None,
                ..shot.clone()
            });
        }
        let lead = &mut self.shots[first];
        lead.caption = Some(outcome.caption(outcome.last().0));
        lead.line = Some(line.into());
        lead.line_delay_seconds = Some(LINE_DELAY_SECONDS);
        true
    }
}
