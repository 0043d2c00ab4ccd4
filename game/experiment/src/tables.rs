//! The CSV files, each with one measurement to a row.

use crate::{Experiment, Results, findings::Findings, measure::Measure, run::FOODS};
use base::{Result, store::Output};
use serde::Serialize;
use strum::VariantArray;
use wild::{flora::WoodsCount, life::Gene, simulate::text_cell};

pub(crate) const FILES: [&str; 6] =
    ["population.csv", "food.csv", "genes.csv", "runs.csv", "differences.csv", "woods.csv"];

pub(crate) fn write(
    experiment: &Experiment,
    results: &Results,
    findings: &Findings,
    create: impl Fn(&str) -> Result<Output>,
) -> Result<Vec<Output>> {
    let names: Vec<String> = experiment.treatments.iter().map(|treatment| text_cell(&treatment.name)).collect();
    let runs = || {
        names
            .iter()
            .zip(&results.0)
            .flat_map(|(name, runs)| (1u64..).zip(runs).map(move |(seed, run)| (name, seed, run)))
    };
    let days = || {
        runs().flat_map(|(name, seed, run)| {
            (0u64..).zip(&run.days).map(move |(number, day)| ((name, seed, number), run, day))
        })
    };
    let population = days().flat_map(|(key, run, day)| {
        run.species.iter().zip(&day.counts).map(move |(species, count)| (key, text_cell(species), count))
    });
    let food = days()
        .flat_map(|(key, _, day)| FOODS.iter().zip(day.food_kg).map(move |(food, kg)| (key, food, format!("{kg:.0}"))));
    let woods = days().flat_map(|(key, _, day)| WoodsCount::NAMES.iter().zip(day.woods).map(move |row| (key, row)));
    let genes = days().flat_map(|(key, run, day)| {
        run.species.iter().zip(&day.gene_means).flat_map(move |(species, means)| {
            Gene::VARIANTS
                .iter()
                .zip(means)
                .map(move |(gene, mean)| (key, text_cell(species), gene, format!("{mean:.4}")))
        })
    });
    let differences = findings.0.iter().map(|it| {
        let (species, measure, to_unit) = match it.measure {
            Measure::Count(species) => (species, "count".into(), 1.0),
            Measure::Food(food) => ("", format!("{}_kg", FOODS[food]), 1e3),
            Measure::Woods(kind) => ("", WoodsCount::NAMES[kind].into(), 1.0),
            Measure::Gene(species, gene) => (species, gene.to_string(), 1.0),
        };
        let means = it.means.map(|mean| format!("{:.4}", mean * to_unit));
        (
            &names[it.treatment],
            &names[0],
            text_cell(species),
            measure,
            means,
            it.seeds,
            it.agreeing,
            it.p.map(|p| format!("{p:.4}")),
        )
    });
    Ok(vec![
        table(create(FILES[0])?, "settings,seed,day,species,count", population)?,
        table(create(FILES[1])?, "settings,seed,day,food,kg", food)?,
        table(create(FILES[2])?, "settings,seed,day,species,gene,mean", genes)?,
        table(
            create(FILES[3])?,
            "settings,seed,checksum",
            runs().map(|(name, seed, run)| (name, seed, &run.checksum)),
        )?,
        table(create(FILES[4])?, "settings,control,species,measure,control_mean,mean,seeds,agreeing,p", differences)?,
        table(create(FILES[5])?, "settings,seed,day,plants,count", woods)?,
    ])
}

fn table(output: Output, heading: &str, mut rows: impl Iterator<Item = impl Serialize>) -> Result<Output> {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    let written = table.write_record(heading.split(',')).and_then(|()| rows.try_for_each(|row| table.serialize(row)));
    written.map_err(|cause| output.failure(cause))?;
    let bytes = table.into_inner().map_err(|cause| output.failure(cause))?;
    // Excel takes a file for UTF-8 only by this mark, which other readers may take for a part of the first heading.
    let mark = if bytes.is_ascii() { "" } else { "\u{feff}" };
    output.filled(mark.as_bytes())?.filled(&bytes)
}
