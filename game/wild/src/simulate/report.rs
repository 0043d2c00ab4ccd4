//! `report.html`.

use super::{
    page::{self, data_url, escaped, figures},
    plot::{PlotPoint, line_chart},
    statistics::{DailyCensus, EventMap, RunStatistics, SpeciesSummary},
};
use crate::{
    flora::WoodsCount,
    land::{Grid, export},
    life::{Cause, Gene, Valley},
};
use image::imageops;
use strum::VariantArray;

/// The error is a cause.
pub(super) fn report(statistics: &RunStatistics, valley: &Valley) -> Result<String, String> {
    let page = ReportPage { statistics, valley };
    let seed = valley.world().seed;
    let size_m = valley.world().land.size_m();
    let days = valley.tick().0 as f64 / valley.clock().ticks_per_day() as f64;
    let years = valley.tick().0 as f64 / valley.clock().ticks_per_year();
    let body = format!(
        "<h1>Valley {seed}</h1>\n\
         <p>{size_m} m across, after {days:.1} days or {years:.1} years. Charts run in years. \
         This is a film's ecology and no forecast.</p>\n\
         <h2>Populations</h2>\n{populations}\n<h2>Births and deaths</h2>\n{lives}\n<h2>Food</h2>\n{food}\n\
         <h2>Trees and shrubs</h2>\n{woods}\n\
         <h2>Genes</h2>\n<p>The line is the median, and the band holds the middle 80% of the animals.</p>\n{genes}\n\
         <h2>Where things happened</h2>\n<p>North is up. A spot's area grows with its count.</p>\n{maps}\n",
        populations = page.populations()?,
        lives = page.lives(),
        food = page.food()?,
        woods = page.woods()?,
        genes = page.genes()?,
        maps = page.maps()?,
    );
    Ok(page::page(&format!("valley {seed}"), &body))
}

struct ReportPage<'a> {
    statistics: &'a RunStatistics,
    valley: &'a Valley,
}

impl ReportPage<'_> {
    /// With names that are safe in a page.
    fn species(&self) -> impl Iterator<Item = (usize, String)> {
        self.valley.species().iter().map(|species| escaped(&species.name)).enumerate()
    }

    /// `measure` gives a value and its band.
    fn over_time(&self, from_zero: bool, measure: impl Fn(&DailyCensus) -> Option<[f64; 3]>) -> Result<String, String> {
        let clock = self.valley.clock();
        let censuses = &self.statistics.censuses;
        let years = |census: &DailyCensus| (census.day * clock.ticks_per_day()) as f64 / clock.ticks_per_year();
        let point = |census| {
            measure(census).map(|[value, low, high]| PlotPoint { years: years(census), value, band: (low, high) })
        };
        let first = censuses.first().map_or(0.0, years);
        let last = censuses.last().map_or(0.0, years);
        line_chart(&[censuses.iter().filter_map(point).collect()], first..last.max(first + 0.01), from_zero)
    }

    fn populations(&self) -> Result<String, String> {
        let count = |index: usize| self.over_time(true, |census| Some([census.species[index].count as f64; 3]));
        figures(self.species().map(|(index, name)| Ok((name, count(index)?))))
    }

    fn lives(&self) -> String {
        let row = |(index, name): (usize, String)| {
            let record: &SpeciesSummary = &self.statistics.records[index];
            let deaths = Cause::VARIANTS.iter().map(|cause| record.deaths.get(cause).copied().unwrap_or(0));
            let before = [record.first_count as u64, record.count_of("birth"), record.count_of("release")];
            let after = [record.last_count as u64, record.count_of("hunt"), record.kills];
            let cells: String =
                before.into_iter().chain(deaths).chain(after).map(|count| format!("<td>{count}")).collect();
            let share = record.own_biome_share.map_or("–".into(), |share| format!("{:.0}%", share * 100.0));
            format!("<tr><th>{name}{cells}<td>{share}\n")
        };
        let causes: String = Cause::VARIANTS.iter().map(|cause| format!("<th>Died: {cause}")).collect();
        let rows: String = self.species().map(row).collect();
        format!(
            "<table>\n<tr><th>Species<th>At the start<th>Born<th>Released{causes}<th>At the end<th>Hunts<th>Kills<th>Time in own biomes\n{rows}</table>"
        )
    }

    fn food(&self) -> Result<String, String> {
        let captions = ["grass, tonnes", "berries, tonnes", "nuts and cones, tonnes", "wood, tonnes", "carrion, kg"];
        let amounts = |DailyCensus { stock, meat_kg, .. }: &DailyCensus| {
            [stock.grass_kg / 1e3, stock.berries_kg / 1e3, stock.nuts_kg / 1e3, stock.wood_kg / 1e3, *meat_kg]
        };
        let amount = |index: usize| self.over_time(true, |census| Some([amounts(census)[index]; 3]));
        figures(captions.into_iter().enumerate().map(|(index, caption)| Ok((caption.into(), amount(index)?))))
    }

    fn woods(&self) -> Result<String, String> {
        let count = |index: usize| self.over_time(true, |census| Some([census.woods.to_array()[index].into(); 3]));
        figures(WoodsCount::NAMES.iter().enumerate().map(|(index, name)| Ok((name.replace('_', " "), count(index)?))))
    }

    fn genes(&self) -> Result<String, String> {
        let of_species = |(index, name): (usize, String)| {
            let spread = |census: &DailyCensus, gene: Gene| {
                census.species[index]
                    .genes
                    .get(gene as usize)
                    .map(|spread| [spread.median, spread.low, spread.high].map(f64::from))
            };
            let one = |&gene: &Gene| Ok((gene.to_string(), self.over_time(false, |census| spread(census, gene))?));
            let open = if index == 0 { " open" } else { "" };
            Ok(format!(
                "<details{open}><summary>{name}</summary>\n{}</details>\n",
                figures(Gene::VARIANTS.iter().map(one))?
            ))
        };
        self.species().map(of_species).collect()
    }

    fn maps(&self) -> Result<String, String> {
        let world = self.valley.world();
        let land = imageops::thumbnail(&export::map(&world.land, &world.places), 512, 512);
        let one = |(layer, counts): (&EventMap, &Grid<u32>)| {
            let total: u64 = counts.values().iter().map(|&count| u64::from(count)).sum();
            Ok((format!("{}: {total}", layer.to_string().replace('_', " ")), spots(counts)))
        };
        let maps = figures(EventMap::VARIANTS.iter().zip(&self.statistics.maps).map(one))?;
        let picture = data_url(land)?;
        Ok(format!("<style>.map {{ background: url({picture}) 0 0 / 100% 100%; }}</style>\n{maps}"))
    }
}

fn spots(counts: &Grid<u32>) -> String {
    let side = counts.side();
    let most = counts.values().iter().copied().fold(4, u32::max);
    let spot = |(index, &count): (usize, &u32)| {
        let radius = (0.65 * (count as f32 / most as f32).sqrt()).max(0.12);
        format!("<circle cx=\"{}\" cy=\"{}\" r=\"{radius:.2}\"/>", index % side, index / side)
    };
    let circles: String = counts.values().iter().enumerate().filter(|(_, count)| **count > 0).map(spot).collect();
    format!("<svg class=\"map spots\" viewBox=\"0 0 {0} {0}\">{circles}</svg>", side - 1)
}
