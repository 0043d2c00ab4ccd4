//! One treatment on one seed, and what is kept of it.

use base::Result;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use wild::{Tick, flora::WoodsCount, land::Grid, life::Valley, simulate::DailyCensus, tracks::Wear};

/// Along each side of a map of where animals went.
const MAP_SQUARES: usize = 64;
/// Animals are looked for, and progress is told, this often.
const LOOK_TICKS: u64 = 200;
/// A longer run keeps the look of its land only every so many years.
const MOST_LOOKS: f64 = 20.0;
/// The kinds of food, as `food.csv` names them.
pub const FOODS: [&str; 5] = ["grass", "berries", "nuts", "wood", "meat"];

#[derive(Serialize, Deserialize)]
pub struct RunRecord {
    /// Only a run on seed 1 is shown.
    pub(crate) shown: Option<Shown>,
    /// Of the valley as it ends, as `simulate` gives it.
    pub(crate) checksum: String,
    pub(crate) species: Vec<String>,
    pub(crate) days: Vec<Day>,
    /// For each species, how often one was seen in each square.
    pub(crate) sightings: Vec<Grid<u32>>,
    /// The thickness of each cell's grass as the run ends, out of 255.
    pub(crate) grass: Grid<u8>,
    /// How many young trees stand in each square as the run ends.
    pub(crate) young_trees: Grid<u32>,
}

/// What pictures and a film are made from.
#[derive(Serialize, Deserialize)]
pub(crate) struct Shown {
    /// The land after so many years, from the start to the end.
    pub looks: Vec<(f64, Arc<Wear>)>,
    pub last_tick: Tick,
    #[serde(with = "serde_bytes")]
    pub checkpoint: Vec<u8>,
}

/// The valley at the start of one day.
#[derive(Serialize, Deserialize)]
pub(crate) struct Day {
    pub years: f64,
    /// By species.
    pub counts: Vec<usize>,
    /// By species, and then by gene. One that has died out has none.
    pub gene_means: Vec<Vec<f32>>,
    pub food_kg: [f64; FOODS.len()],
    pub woods: [u32; WoodsCount::NAMES.len()],
}

impl RunRecord {
    /// `tell` hears how many more ticks are done, and an error from it stops the run.
    pub(crate) fn of(mut valley: Valley, ticks: u64, is_shown: bool, tell: &dyn Fn(u64) -> Result<()>) -> Result<Self> {
        let size_m = valley.world().land.size_m();
        let blank_map = Grid::filled(MAP_SQUARES + 1, size_m / MAP_SQUARES as f32, 0);
        let mut sightings = vec![blank_map.clone(); valley.species().len()];
        let mut days = vec![Day::of(&valley)];
        let year_ticks = valley.clock().ticks_per_year();
        let look_ticks = ((ticks as f64 / year_ticks / MOST_LOOKS).ceil().max(1.0) * year_ticks) as u64;
        let look = |valley: &Valley| (valley.tick().0 as f64 / year_ticks, Arc::new(valley.wear()));
        let mut looks = Vec::new();
        while valley.tick().0 < ticks {
            looks.extend((is_shown && valley.tick().is_multiple_of(look_ticks)).then(|| look(&valley)));
            valley.step();
            if valley.tick().is_multiple_of(valley.clock().ticks_per_day()) {
                days.push(Day::of(&valley));
            }
            if valley.tick().is_multiple_of(LOOK_TICKS) {
                tell(LOOK_TICKS)?;
                for animal in valley.animals().iter().filter(|animal| animal.is_alive()) {
                    let map = &mut sightings[animal.species];
                    let square = map.index_at(animal.position);
                    map.values_mut()[square] += 1;
                }
            }
        }
        let flora = valley.flora();
        let wear = valley.wear();
        looks.push(look(&valley));
        let land = &valley.world().land;
        let mut young_trees = blank_map;
        for specimen in wear.woods.specimens(land) {
            let square = young_trees.index_at(specimen.plant.position);
            let kind = land.plant_kind(specimen.plant.kind);
            young_trees.values_mut()[square] += u32::from(kind.is_some_and(|kind| specimen.is_young_tree(kind)));
        }
        Ok(Self {
            checksum: valley.checksum(),
            species: valley.species().iter().map(|species| species.name.clone()).collect(),
            grass: Grid::from_fn(wear.grazing.side(), wear.grazing.spacing_m(), |spot| {
                (flora.cell(spot).grass * 255.0) as u8
            }),
            young_trees,
            shown: is_shown.then(|| Shown { looks, last_tick: valley.tick(), checkpoint: valley.pack_checkpoint() }),
            days,
            sightings,
        })
    }

    /// Checks one that came from a file.
    pub(crate) fn is_valid(&self) -> bool {
        let count = self.species.len();
        let has_looks = |it: &Shown| !it.looks.is_empty() && it.looks.iter().all(|look| look.1.check().is_ok());
        self.shown.as_ref().is_none_or(has_looks)
            && self.young_trees.is_whole()
            && self.grass.is_whole()
            && self.sightings.len() == count
            && self.sightings.iter().all(Grid::is_whole)
            && !self.days.is_empty()
            && self.days.iter().all(|day| day.counts.len() == count && day.gene_means.len() == count)
    }

    pub(crate) fn species_index(&self, name: &str) -> Option<usize> {
        self.species.iter().position(|species| species == name)
    }
}

impl Day {
    fn of(valley: &Valley) -> Self {
        let DailyCensus { species, stock, meat_kg, woods, .. } = DailyCensus::of(valley);
        Self {
            years: valley.tick().0 as f64 / valley.clock().ticks_per_year(),
            counts: species.iter().map(|own| own.count).collect(),
            gene_means: species.iter().map(|own| own.genes.iter().map(|spread| spread.mean).collect()).collect(),
            food_kg: [stock.grass_kg, stock.berries_kg, stock.nuts_kg, stock.wood_kg, meat_kg],
            woods: woods.to_array(),
        }
    }
}
