//! The quantities that treatments are compared by.

use crate::{
    Results, RunRecord,
    run::{Day, FOODS},
};
use strum::VariantArray;
use wild::{flora::WoodsCount, life::Gene};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure<'a> {
    Count(&'a str),
    /// By its place in [`FOODS`].
    Food(usize),
    /// By its place in [`WoodsCount::NAMES`].
    Woods(usize),
    Gene(&'a str, Gene),
}

impl Results {
    /// Those that any run has, in the order in which they first come.
    pub(crate) fn species(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for name in self.0.iter().flatten().flat_map(|run| &run.species) {
            names.extend(Some(name.as_str()).filter(|name| !names.contains(name)));
        }
        names
    }
}

impl<'a> Measure<'a> {
    pub fn counts(results: &'a Results) -> Vec<Self> {
        results.species().into_iter().map(Self::Count).collect()
    }

    pub fn foods() -> Vec<Self> {
        (0..FOODS.len()).map(Self::Food).collect()
    }

    pub fn woods() -> Vec<Self> {
        (0..WoodsCount::NAMES.len()).map(Self::Woods).collect()
    }

    pub fn genes_of(species: &'a str) -> impl Iterator<Item = Self> {
        Gene::VARIANTS.iter().map(move |&gene| Self::Gene(species, gene))
    }

    /// None for the genes of a species that has died out.
    pub fn on(self, run: &RunRecord, day: &Day) -> Option<f64> {
        match self {
            Self::Count(species) => Some(run.species_index(species).map_or(0.0, |index| day.counts[index] as f64)),
            Self::Woods(kind) => Some(day.woods[kind].into()),
            Self::Food(food) => Some(day.food_kg[food] / 1e3),
            Self::Gene(species, gene) => {
                day.gene_means[run.species_index(species)?].get(gene as usize).map(|&it| it.into())
            }
        }
    }

    /// Its mean over a run's last year, so that the season in which the run ends does not count.
    pub fn in_last_year(self, run: &RunRecord) -> Option<f64> {
        let end_years = run.days.last()?.years;
        let days = run.days.iter().filter(|day| end_years - day.years < 1.0 - 1e-9);
        mean(&days.filter_map(|day| self.on(run, day)).collect::<Vec<_>>())
    }

    /// As a chart is headed.
    pub fn name(self) -> String {
        match self {
            Self::Count(species) => species.into(),
            Self::Woods(kind) => WoodsCount::NAMES[kind].replace('_', " "),
            Self::Food(food) => format!("{}, tonnes", FOODS[food]),
            Self::Gene(species, gene) => format!("{species} {gene}"),
        }
    }

    /// With no more digits than a reader needs.
    pub fn written(self, value: f64) -> String {
        match self {
            Self::Gene(..) => format!("{value:.3}"),
            Self::Food(_) if value < 10.0 => format!("{value:.2}"),
            _ if value < 10.0 => format!("{value:.1}"),
            _ => format!("{value:.0}"),
        }
    }
}

pub(crate) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}
