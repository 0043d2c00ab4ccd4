//! What the film of an experiment says and charts, which is only what was measured.

use crate::{
    Experiment, Results,
    findings::{Difference, Findings},
    measure::Measure,
    report,
};
use base::{Error, Result};
use film::{
    Chart, ChartLine, ChartPoint, Comparison, Finding, Outcome,
    narration::{Nouns, capitalised},
};
use wild::flora::WoodsCount;

const MOST_CHARTS: usize = 2;
/// So that a line with several names in it still fits in an episode.
const MOST_NAME_LETTERS: usize = 40;

impl Experiment {
    /// Refuses treatments that one film cannot hold.
    pub fn check_filmable(&self) -> Result<()> {
        let control = &self.treatments[0];
        let names = |treatment: &crate::Treatment| {
            treatment.first_valley.species().iter().map(|species| species.name.clone()).collect::<Vec<_>>()
        };
        self.treatments.iter().try_for_each(|other| {
            let cause = if other.first_valley.world().land != control.first_valley.world().land {
                "have different lands"
            } else if names(other) != names(control) {
                "differ in having people"
            } else {
                return Ok(());
            };
            Err(Error::WrongCall(format!("--film shows one valley, and {} and {} {cause}", control.name, other.name)))
        })
    }

    pub fn comparison<'a>(&self, results: &'a Results) -> Result<Comparison<'a>> {
        let outcome = |(index, treatment): (usize, &crate::Treatment)| {
            let shown = results.shown(index);
            let mut end = treatment.first_valley.clone();
            end.restore_checkpoint(shown.last_tick, &shown.checkpoint).map_err(|cause| {
                Error::Failed(format!("the run of {} on seed 1 is damaged: {cause}", treatment.name))
            })?;
            Ok(Outcome { name: self.spoken_name(index), looks: &shown.looks, end })
        };
        let findings = Findings::of(self, results);
        let Self { seeds, years, .. } = self;
        let times = match (seeds, self.scene.is_some()) {
            (1, _) => "once".into(),
            (_, true) => format!("{seeds} times"),
            (_, false) => format!("on {seeds} lands like this one"),
        };
        let span = if *years == 1.0 { "one year".into() } else { format!("{years} years") };
        let real = findings.0.iter().filter(|it| it.is_real()).count();
        let verdict = match real {
            _ if findings.0.iter().all(|it| it.p.is_none()) => "There were too few runs to rule out chance.".into(),
            0 => "No difference was beyond chance.".into(),
            _ => format!("Of {} comparisons, {real} showed a difference beyond chance.", findings.0.len()),
        };
        Ok(Comparison {
            opening_line: format!(
                "One valley, and {} futures. Each was run for {span}, {times}.",
                self.treatments.len()
            ),
            closing_line: format!("{verdict} This is a model, and no forecast of a real valley."),
            outcomes: self.treatments.iter().enumerate().map(outcome).collect::<Result<_>>()?,
            findings: self.told(results, &findings),
        })
    }

    fn spoken_name(&self, treatment: usize) -> String {
        self.treatments[treatment].name.replace(['-', '_'], " ").chars().take(MOST_NAME_LETTERS).collect()
    }

    /// A species that only some treatments have, and then the surest difference of each kind.
    fn told(&self, results: &Results, findings: &Findings) -> Vec<Finding> {
        let is_count = |it: &Difference| matches!(it.measure, Measure::Count(_));
        let is_absent = |it: &Difference| is_count(it) && it.means.contains(&0.0);
        let surest = |is_wanted: &dyn Fn(&Difference) -> bool| {
            let wanted = findings.0.iter().filter(|it| is_wanted(it) && it.means[0] != it.means[1]);
            wanted.min_by(|a, b| a.p.unwrap_or(1.0).total_cmp(&b.p.unwrap_or(1.0)))
        };
        let real =
            |is_wanted: fn(Measure) -> bool| surest(&|it| it.is_real() && !is_absent(it) && is_wanted(it.measure));
        let is_young_trees =
            |it: Measure| matches!(it, Measure::Woods(kind) if WoodsCount::NAMES[kind] == "young_trees");
        let kinds = [
            real(|it| matches!(it, Measure::Count(_))),
            real(is_young_trees),
            real(|it| matches!(it, Measure::Gene(..))),
            real(|it| matches!(it, Measure::Woods(_) | Measure::Food(_))),
        ];
        let mut charted: Vec<&Difference> = kinds.into_iter().flatten().take(MOST_CHARTS).collect();
        charted.dedup_by(|a, b| a.measure == b.measure);
        if charted.is_empty() {
            charted.extend(surest(&|it| is_young_trees(it.measure)).or_else(|| surest(&|it| !is_absent(it))));
        }
        let absent = surest(&is_absent).map(|it| self.finding(it, findings, None));
        let charted = charted.into_iter().map(|it| self.finding(it, findings, Some(self.chart(it.measure, results))));
        absent.into_iter().chain(charted).collect()
    }

    /// Its words, for a chart's title or in a sentence.
    fn noun(&self, measure: Measure) -> String {
        let plural = |name: &str| {
            let all = self.treatments[0].first_valley.species();
            all.iter().find(|species| species.name == name).map_or(name.into(), |species| Nouns(species).plural())
        };
        match measure {
            Measure::Count(species) => plural(species),
            Measure::Woods(_) => measure.name(),
            Measure::Food(food) => format!("tonnes of {}", crate::run::FOODS[food]),
            Measure::Gene(species, gene) => format!("the {gene} gene of {}", plural(species)),
        }
    }

    fn finding(&self, difference: &Difference, findings: &Findings, chart: Option<Chart>) -> Finding {
        let Difference { measure, treatment, means, agreeing, seeds, .. } = *difference;
        let others = findings.0.iter().filter(|it| it.measure == measure).map(|it| (it.treatment, it.means[1]));
        let under = |(treatment, mean): (usize, f64)| {
            let amount = if mean == 0.0 { "none".into() } else { measure.written(mean) };
            format!("{amount} under “{}”", self.spoken_name(treatment))
        };
        let mut amounts: Vec<String> = [(0, means[0])].into_iter().chain(others).map(under).collect();
        let last = amounts.pop().unwrap_or_default();
        let line = format!("In the last year, {} averaged {}, and {last}.", self.noun(measure), amounts.join(", "));
        let way = if means[1] > means[0] { "higher" } else { "lower" };
        let chance = if difference.is_real() { "That is beyond chance." } else { "That could be chance." };
        let verdict = format!(
            "The figure was {way} under “{}” in {agreeing} of {seeds} runs. {chance}",
            self.spoken_name(treatment)
        );
        let animals = match measure {
            Measure::Count(species) => Some((species.into(), if means[1] > means[0] { treatment } else { 0 })),
            _ => None,
        };
        Finding { line, chart: chart.map(|chart| (chart, verdict)), animals }
    }

    fn chart(&self, measure: Measure, results: &Results) -> Chart {
        let line = |(treatment, runs): (usize, &Vec<_>)| {
            let points = report::line(measure, runs).into_iter().map(|it| ChartPoint {
                years: it.years as f32,
                mean: it.value as f32,
                low: it.band.0 as f32,
                high: it.band.1 as f32,
            });
            ChartLine { name: capitalised(&self.spoken_name(treatment)), points: points.collect() }
        };
        Chart {
            title: capitalised(&self.noun(measure)),
            starts_at_zero: !matches!(measure, Measure::Gene(..)),
            lines: results.0.iter().enumerate().map(line).collect(),
        }
    }
}
