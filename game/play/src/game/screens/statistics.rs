//! The valley in figures.

use super::inspector::{gene_name, weight};
use crate::{
    controls::bindings::Control,
    game::Game,
    session::PlaySession,
    statistics::population::{BirthsAndDeaths, CensusSample},
    ui::{
        commands::UiCommand,
        element::{Align, Element, Rgba, VectorShape},
        theme::{
            DIVIDER, FAINT, FOREGROUND, INSET_FILL, arrow_button, clickable, close_button, column, dot, drawing,
            faint_text, filled, grid, heading, layer, pager, panel, row, shortened, small, space_between,
            species_colour, subheading,
        },
    },
};
use film::narration::{Nouns, capitalised};
use glam::Vec2;
use strum::VariantArray;
use wild::{
    Tick,
    life::{Cause, Gene},
};

const WIDTH: f32 = 368.0;
const SPECIES_ON_A_PAGE: usize = 8;
const CAUSES: [Cause; 4] = [Cause::Predator, Cause::Hunger, Cause::Thirst, Cause::Age];
/// A plot's scale is written in a strip this wide at its left.
const SCALE_WIDTH: f32 = 32.0;

pub(super) fn view(game: &Game, session: &PlaySession) -> Element {
    let valley = &session.valley;
    let now = CensusSample::of(&session.valley);
    let pages = valley.species().len().div_ceil(SPECIES_ON_A_PAGE);
    let page = game.ui.page.min(pages.saturating_sub(1));
    let head = row(8.0, pager(page, pages).into_iter().chain([close_button(UiCommand::Control(Control::Statistics))]));
    let food = game.ui.food_totals;
    let figures = [
        ("Food sources", food.sources.to_string()),
        ("Path searches", valley.path_searches().to_string()),
        ("Food energy", format!("{:.0} GJ", food.energy_mj / 1e3)),
        ("Frames a second", format!("{:.1}", game.frames_per_second())),
        ("Food per animal", weight(food.food_kg / valley.living_count().max(1) as f64)),
        ("Seed", valley.world().seed.to_string()),
    ];
    let figure = |(name, value)| space_between(faint_text(name), small(value)).sized(Vec2::new(172.0, 16.0));
    let samples: Vec<_> = session.population.samples.iter().chain([&now]).collect();
    let parts = [
        space_between(heading("Statistics"), head),
        table(game, session, &now, page),
        grid(2, Vec2::new(24.0, 0.0), figures.map(figure)),
        populations(session, &samples),
    ];
    panel(column(8.0, parts.into_iter().chain(genes(game, session, &samples))).wide(WIDTH))
}

fn table(game: &Game, session: &PlaySession, now: &CensusSample, page: usize) -> Element {
    let line = |name: Element, cells: Vec<Element>| {
        let cell = |cell: Element| layer([cell.aligned(Align::End, Align::Centre)]).wide(41.0);
        row(0.0, [layer([name]).wide(WIDTH - 7.0 * 41.0 - 8.0)].into_iter().chain(cells.into_iter().map(cell)))
            .inset(4.0, 0.0)
    };
    let counts = |alive: u32, tally: &BirthsAndDeaths| {
        let deaths = CAUSES.map(|cause| u64::from(tally.deaths.get(&cause).copied().unwrap_or(0)));
        [alive.into(), tally.born.into(), tally.dead()].into_iter().chain(deaths).collect::<Vec<u64>>()
    };
    let cells = |counts: &[u64]| {
        let cell = |&count: &u64| match count {
            ..100_000 => small(count.to_string()).coloured(if count == 0 { FAINT } else { FOREGROUND }),
            _ => small(format!("{}k", count / 1000)),
        };
        counts.iter().map(cell).collect()
    };
    let all: Vec<_> =
        now.counts.iter().zip(&session.population.tallies).map(|(&alive, tally)| counts(alive, tally)).collect();
    let species = session.valley.species().iter().enumerate().skip(page * SPECIES_ON_A_PAGE).take(SPECIES_ON_A_PAGE);
    let lines = species.map(|(it, kind)| {
        let name = row(5.0, [dot(species_colour(it)), small(shortened(&capitalised(&Nouns(kind).short()), 9))]);
        clickable(line(name, cells(&all[it])), UiCommand::PlotSpecies(it), it == game.ui.plotted_species).tall(17.0)
    });
    let totals: Vec<u64> = (0..7).map(|place| all.iter().map(|counts| counts[place]).sum()).collect();
    let names =
        ["Alive", "Born", "Dead", "Killed", "Hunger", "Thirst", "Age"].map(|name| faint_text(name).font_size(10.0));
    let names = line(layer([]), names.into());
    let totals = line(small("All").bold(), cells(&totals));
    column(0.0, [layer([names]).tall(17.0)].into_iter().chain(lines).chain([layer([totals]).tall(17.0)]))
}

fn populations(session: &PlaySession, samples: &[&CensusSample]) -> Element {
    let most = samples.iter().flat_map(|sample| &sample.counts).copied().max().unwrap_or(0).max(10) as f32;
    // On a scale of logarithms, so that three bears and three hundred rabbits both show.
    let height = |count: f32| count.ln_1p() / (most * 1.3).ln_1p();
    let marks =
        [1.0, 10.0, 100.0, 1e3, 1e4].into_iter().filter(|&it| it <= most).map(|it| (height(it), it.to_string()));
    let curves = (0..session.valley.species().len()).map(|species| {
        (species_colour(species), samples.iter().map(|it| (it.tick, height(it.counts[species] as f32))).collect())
    });
    let span_ticks = session.valley.tick() - samples[0].tick;
    let span = match span_ticks as f64 / session.valley.clock().ticks_per_day() as f64 {
        days if days < 2.0 => format!("over {:.1} hours", days * 24.0),
        days => format!("over {days:.0} days"),
    };
    column(4.0, [space_between(subheading("Populations"), faint_text(span)), plot(88.0, samples, marks, curves)])
}

fn genes(game: &Game, session: &PlaySession, samples: &[&CensusSample]) -> Option<Element> {
    let species = game.ui.plotted_species;
    let gene = game.ui.plotted_gene;
    let name = Nouns(session.valley.species().get(species)?).short();
    let alive = samples.iter().filter(|it| it.counts[species] > 0);
    let means: Vec<_> = alive.map(|it| (it.tick, it.mean(species, gene))).collect();
    let (low, high) = means.iter().fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it.1), high.max(it.1)));
    let middle = low.midpoint(high);
    let reach = (high - low).max(0.04);
    let height = |mean: f32| 0.5 + (mean - middle) / reach * 0.7;
    let marks = [-0.5, 0.5].map(|side| middle + side * reach).map(|mean| (height(mean), format!("{mean:.2}")));
    let curve = (species_colour(species), means.iter().map(|&(tick, mean)| (tick, height(mean))).collect());
    let other = |by: usize| UiCommand::PlotGene(Gene::VARIANTS[(gene as usize + by) % Gene::VARIANTS.len()]);
    let chosen = layer([small(gene_name(gene)).centred()]).wide(64.0);
    let choice = row(0.0, [arrow_button(-1.0, other(Gene::VARIANTS.len() - 1)), chosen, arrow_button(1.0, other(1))]);
    let title = space_between(subheading(&format!("Mean genes: {}", shortened(&name, 16))), choice);
    let marks = marks.into_iter().filter(|_| !means.is_empty());
    Some(column(2.0, [title, plot(64.0, samples, marks, [curve].into_iter())]))
}

/// Marks and curves give heights from 0 to 1.
fn plot(
    height: f32,
    samples: &[&CensusSample],
    marks: impl Iterator<Item = (f32, String)>,
    curves: impl Iterator<Item = (Rgba, Vec<(Tick, f32)>)>,
) -> Element {
    let first_tick = samples[0].tick;
    let last_tick = samples[samples.len() - 1].tick;
    let across = |tick: Tick| tick.ticks_since(first_tick) as f32 / (last_tick - first_tick).max(1) as f32;
    let place = |across: f32, up: f32| {
        Vec2::new(SCALE_WIDTH + across * (WIDTH - SCALE_WIDTH - 6.0), (height - 2.0) * (1.0 - up))
    };
    let mut shapes = Vec::new();
    let mut labels = Vec::new();
    for (up, words) in marks {
        shapes.push(VectorShape::line([place(0.0, up), place(1.0, up)], 0.7, DIVIDER));
        labels.push(faint_text(words).font_size(10.0).at(Vec2::new(5.0, (place(0.0, up).y - 6.0).max(0.0))));
    }
    let line = |(colour, points): (Rgba, Vec<(Tick, f32)>)| {
        VectorShape::line(points.into_iter().map(|(tick, up)| place(across(tick), up)), 1.5, colour)
    };
    shapes.extend(curves.map(line));
    filled(INSET_FILL, 5.0, [drawing(shapes)].into_iter().chain(labels)).tall(height)
}
