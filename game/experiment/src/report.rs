//! `report.html`, which sets the treatments side by side.

use crate::{
    Experiment, Results, RunRecord,
    findings::Findings,
    measure::{Measure, mean},
};
use image::{RgbImage, RgbaImage, imageops};
use wild::{
    land::{Grid, export},
    simulate::{
        page::{self, data_url, escaped, figures},
        plot::{INKS, PlotPoint, line_chart},
    },
};

/// A longer run's charts show only every so many days.
const MOST_POINTS: usize = 160;
const MAP_PX: u32 = 384;

/// One place, with a picture of it under each treatment.
pub struct LandView {
    pub name: String,
    pub pictures: Vec<RgbImage>,
}

type Html = Result<String, String>;

/// The error is a cause.
pub(crate) fn page(experiment: &Experiment, results: &Results, findings: &Findings, views: &[LandView]) -> Html {
    let page = Page { experiment, results };
    let names: Vec<String> = page.names().collect();
    let key = |(name, [red, green, blue]): (&String, [u8; 3])| {
        format!("<span class=\"key\" style=\"color: rgb({red} {green} {blue})\">━ {name}</span> ")
    };
    let key = format!("<p>{}</p>", names.iter().zip(INKS).map(key).collect::<String>());
    let told = (1..names.len()).map(|treatment| {
        let sentences = findings.sentences_of(experiment, treatment);
        let items: String = sentences.iter().map(|sentence| format!("<li>{}\n", escaped(sentence))).collect();
        format!("<h3>{} beside {}</h3>\n<ul>\n{items}</ul>\n", names[treatment], names[0])
    });
    let genes = results.species().into_iter().map(|species| {
        let is_moved =
            findings.0.iter().any(|it| it.is_real() && matches!(it.measure, Measure::Gene(own, _) if own == species));
        Ok(folded(species, is_moved, &page.charts(Measure::genes_of(species))?))
    });
    let title = names.join(", ");
    let Experiment { seeds, years, .. } = experiment;
    let body = format!(
        "<h1>{title}</h1>\n<p>Each ran for {years} years on the same {seeds} seeds. This is a film's ecology and no forecast.</p>\n\
         <h2>What differed</h2>\n<p>Each figure is the mean of the last year, over all seeds.</p>\n{told}\
         <h2>The land</h2>\n<p>On seed 1, as each run ends.</p>\n{views}\n\
         <h2>Populations</h2>\n<p>Charts run in years. A line is the mean of the seeds, and its band runs from the lowest seed to the highest.</p>\n\
         {key}\n{populations}\n<h2>Trees and shrubs</h2>\n{key}\n{woods}\n\
         <h2>Food</h2>\n{key}\n{food}\n<h2>Genes</h2>\n{key}\n{genes}\n\
         <h2>Maps</h2>\n<p>On seed 1, with north up. The maps of one row share a scale.</p>\n{maps}\n",
        told = told.collect::<String>(),
        views = page.views(views)?,
        populations = page.charts(Measure::counts(results).into_iter())?,
        woods = page.charts(Measure::woods().into_iter())?,
        food = page.charts(Measure::foods().into_iter())?,
        genes = genes.collect::<Html>()?,
        maps = page.maps(findings)?,
    );
    Ok(page::page(&title, &body))
}

struct Page<'a> {
    experiment: &'a Experiment,
    results: &'a Results,
}

impl Page<'_> {
    /// Safe in a page.
    fn names(&self) -> impl Iterator<Item = String> {
        self.experiment.treatments.iter().map(|treatment| escaped(&treatment.name))
    }

    fn charts<'m>(&self, measures: impl Iterator<Item = Measure<'m>>) -> Html {
        figures(measures.map(|measure| {
            let lines: Vec<_> = self.results.0.iter().map(|runs| line(measure, runs)).collect();
            let from_zero = !matches!(measure, Measure::Gene(..));
            Ok((escaped(&measure.name()), line_chart(&lines, 0.0..self.experiment.years.max(0.01), from_zero)?))
        }))
    }

    fn views(&self, views: &[LandView]) -> Html {
        if views.is_empty() {
            return Ok(
                "<p>This machine has nothing to draw with. <code>wildreel doctor</code> says what it needs.</p>".into(),
            );
        }
        let row = |view: &LandView| {
            figures(self.names().zip(&view.pictures).map(|(name, picture)| {
                let caption = format!("{}: {name}", escaped(&view.name));
                Ok((caption.clone(), format!("<img alt=\"{caption}\" src=\"{}\">", data_url(picture.clone())?)))
            }))
        };
        views.iter().map(row).collect()
    }

    fn maps(&self, findings: &Findings) -> Html {
        let backgrounds = self.experiment.treatments.iter().enumerate().map(|(index, treatment)| {
            let land = imageops::thumbnail(&export::map(&treatment.first_valley.world().land, &[]), MAP_PX, MAP_PX);
            Ok(format!(
                ".land-{index} {{ background: url({}) 0 0 / 100% 100%; }}\n",
                data_url(imageops::grayscale(&land))?
            ))
        });
        let mut html = format!("<style>\n{}</style>\n", backgrounds.collect::<Html>()?);
        let firsts = || self.results.0.iter().map(|runs| &runs[0]);
        let grass =
            firsts().map(|run| Some(shading(&run.grass, [20, 140, 20], |&thickness| f32::from(thickness) / 255.0)));
        html += &folded("Where the grass is thick at the end", true, &self.map_row(grass)?);
        let most = firsts().flat_map(|run| run.young_trees.values()).fold(1, |most, &count| count.max(most)) as f32;
        let trees =
            firsts().map(|run| Some(shading(&run.young_trees, [0, 110, 60], |&count| (count as f32 / most).sqrt())));
        html += &folded("Where young trees stand at the end", true, &self.map_row(trees)?);
        for species in self.results.species() {
            let sightings = || firsts().map(|run| run.species_index(species).map(|index| &run.sightings[index]));
            // The very busiest squares, such as a den, would leave all others too faint to see.
            let mut counts: Vec<u32> =
                sightings().flatten().flat_map(Grid::values).copied().filter(|&it| it > 0).collect();
            counts.sort_unstable();
            let busy = counts.get(counts.len() * 19 / 20).copied().unwrap_or(1) as f32;
            let maps =
                sightings().map(|map| map.map(|map| shading(map, [215, 25, 0], |&count| (count as f32 / busy).sqrt())));
            let is_moved = findings.0.iter().any(|it| it.is_real() && it.measure == Measure::Count(species));
            html += &folded(&format!("Where they went: {species}"), is_moved, &self.map_row(maps)?);
        }
        Ok(html)
    }

    fn map_row(&self, maps: impl Iterator<Item = Option<RgbaImage>>) -> Html {
        figures(self.names().zip(maps).enumerate().map(|(index, (name, map))| {
            let url = data_url(map.unwrap_or_else(|| RgbaImage::new(1, 1)))?;
            Ok((name, format!("<img class=\"land-{index}\" alt=\"A map\" src=\"{url}\">")))
        }))
    }
}

/// The runs of one treatment have the same days.
pub(crate) fn line(measure: Measure, runs: &[RunRecord]) -> Vec<PlotPoint> {
    let days = &runs[0].days;
    let point = |index: usize| {
        let values: Vec<f64> = runs.iter().filter_map(|run| measure.on(run, run.days.get(index)?)).collect();
        let [low, high] = [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick));
        Some(PlotPoint { years: days[index].years, value: mean(&values)?, band: low.zip(high)? })
    };
    (0..days.len()).step_by(days.len().div_ceil(MOST_POINTS)).filter_map(point).collect()
}

fn shading<T>(grid: &Grid<T>, [red, green, blue]: [u8; 3], share: impl Fn(&T) -> f32) -> RgbaImage {
    let side = grid.side() as u32;
    let alpha = |x: u32, y: u32| (share(&grid.values()[(y * side + x) as usize]).min(1.0) * 220.0) as u8;
    RgbaImage::from_fn(side, side, |x, y| [red, green, blue, alpha(x, y)].into())
}

fn folded(summary: &str, is_open: bool, html: &str) -> String {
    format!(
        "<details{}><summary>{}</summary>\n{html}</details>\n",
        if is_open { " open" } else { "" },
        escaped(summary)
    )
}
