//! How each treatment differs from the first, in figures and in plain sentences.

use crate::{
    Experiment, Results, chance,
    measure::{Measure, mean},
};

/// A difference that chance would give less often than this counts as real.
const LEVEL: f64 = 0.05;
/// With fewer, the spread between seeds is too little known to judge by.
const FEWEST_SEEDS: usize = 3;

pub(crate) struct Findings<'a>(pub Vec<Difference<'a>>);

pub(crate) struct Difference<'a> {
    pub treatment: usize,
    pub measure: Measure<'a>,
    /// The means over the seeds, of the first treatment and of this one.
    pub means: [f64; 2],
    /// The seeds that have the measure under both, and those on which it went the way of the mean.
    pub seeds: usize,
    pub agreeing: usize,
    /// The seeds on which it ended at 0 under the first treatment, and under this one.
    emptied: [usize; 2],
    /// Adjusted for the other measures of its kind. None with too few seeds.
    pub p: Option<f64>,
}

impl Difference<'_> {
    pub fn is_real(&self) -> bool {
        self.p.is_some_and(|p| p < LEVEL)
    }

    fn sentence(&self, names: [&str; 2]) -> String {
        let [before, after] = self.means.map(|mean| self.measure.written(mean));
        let way = if self.means[1] > self.means[0] { "higher" } else { "lower" };
        let what = match self.measure {
            Measure::Count(species) => format!("The {species} count"),
            Measure::Woods(_) => format!("The number of {}", self.measure.name()),
            Measure::Food(food) => format!("The mass of {}, in tonnes,", crate::run::FOODS[food]),
            Measure::Gene(species, gene) => format!("The {species}'s {gene} gene"),
        };
        let Self { agreeing, seeds, .. } = self;
        format!(
            "{what} was {after} under {}, against {before} under {}. It was {way} on {agreeing} of {seeds} seeds.",
            names[1], names[0]
        )
    }
}

impl<'a> Findings<'a> {
    pub fn of(experiment: &Experiment, results: &'a Results) -> Self {
        let genes = results.species().into_iter().flat_map(Measure::genes_of).collect();
        let kinds = [Measure::counts(results), Measure::woods(), Measure::foods(), genes];
        let mut all = Vec::new();
        for treatment in 1..experiment.treatments.len() {
            for kind in &kinds {
                let mut differences: Vec<_> =
                    kind.iter().filter_map(|&it| difference(results, treatment, it)).collect();
                chance::adjust_together(differences.iter_mut().filter_map(|difference| difference.p.as_mut()));
                all.extend(differences);
            }
        }
        Self(all)
    }

    /// Of one treatment after the first.
    pub fn sentences_of(&self, experiment: &Experiment, treatment: usize) -> Vec<String> {
        let names = [0, treatment].map(|index| experiment.treatments[index].name.as_str());
        let [control, name] = names;
        let seeds = experiment.seeds;
        let own = || self.0.iter().filter(move |difference| difference.treatment == treatment);
        let mut sentences: Vec<String> = own().filter(|it| it.is_real()).map(|it| it.sentence(names)).collect();
        for Difference { measure, emptied: [before, after], .. } in own().filter(|it| it.emptied[0] != it.emptied[1]) {
            if let Measure::Count(species) = measure {
                sentences.push(format!(
                    "No {species} was left on {after} of {seeds} seeds under {name}, and on {before} under {control}."
                ));
            }
        }
        if (seeds as usize) < FEWEST_SEEDS {
            sentences.push(format!("It takes {FEWEST_SEEDS} seeds or more to tell whether {name} differs from {control} by more than chance."));
            return sentences;
        }
        let unsure = own().filter(|it| !it.is_real()).filter_map(|it| match it.measure {
            Measure::Count(_) | Measure::Woods(_) => Some(it.measure.name()),
            Measure::Food(food) => Some(crate::run::FOODS[food].into()),
            Measure::Gene(..) => None,
        });
        let has_genes = own().any(|it| it.is_real() && matches!(it.measure, Measure::Gene(..)));
        let unsure: Vec<String> =
            unsure.chain([if has_genes { "the other genes" } else { "all genes" }.into()]).collect();
        sentences.push(format!(
            "With {seeds} seeds, any difference under {name} in these is within chance: {}.",
            unsure.join(", ")
        ));
        sentences
    }

    pub fn sentences(&self, experiment: &Experiment) -> Vec<String> {
        (1..experiment.treatments.len()).flat_map(|treatment| self.sentences_of(experiment, treatment)).collect()
    }
}

/// Seed by seed, since each seed has a land of its own.
fn difference<'a>(results: &Results, treatment: usize, measure: Measure<'a>) -> Option<Difference<'a>> {
    let runs = || results.0[0].iter().zip(&results.0[treatment]).map(|(control, own)| [control, own]);
    let pairs: Vec<[f64; 2]> =
        runs().filter_map(|[a, b]| Some([measure.in_last_year(a)?, measure.in_last_year(b)?])).collect();
    let changes: Vec<f64> = pairs.iter().map(|[before, after]| after - before).collect();
    let change = mean(&changes)?;
    let side = |side: usize| pairs.iter().map(|pair| pair[side]).sum::<f64>() / pairs.len() as f64;
    let is_emptied = |run: &crate::RunRecord| run.days.last().and_then(|day| measure.on(run, day)) == Some(0.0);
    Some(Difference {
        treatment,
        measure,
        means: [side(0), side(1)],
        seeds: pairs.len(),
        agreeing: changes.iter().filter(|&&own| own * change > 0.0).count(),
        emptied: [0, 1].map(|side| runs().filter(|pair| is_emptied(pair[side])).count()),
        p: chance::paired_p(&changes).filter(|_| pairs.len() >= FEWEST_SEEDS),
    })
}
