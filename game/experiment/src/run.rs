//! One treatment on one seed, and what is kept of it.

use base::Result;
use serde::{Deserialize, Serialize};
use wild::{land::Grid, life::Valley, simulate::DailyCensus, tracks::Wear};

/// Along each side of a map of where animals went.
const MAP_SQUARES: usize = 64;
/// Animals are looked for, and progress is told, this often.
const LOOK_TICKS: u64 = 200;
/// The kinds of food, as `food.csv` names them.
pub const FOODS: [&str; 5] = ["grass", "berries", "nuts", "wood", "meat"];

#[derive(Serialize, Deserialize)]
pub struct RunRecord {
    /// The ground as the run ends.
    pub wear: Wear,
    /// Of the valley as it ends, as `simulate` gives it.
    pub(crate) checksum: String,
    pub(crate) species: Vec<String>,
    pub(crate) days: Vec<Day>,
    /// For each species, how often one was seen in each square.
    pub(crate) sightings: Vec<Grid<u32>>,
    /// The thickness of each cell's grass as the run ends, out of 255.
    pub(crate) grass: Grid<u8>,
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
}

impl RunRecord {
    /// `tell` hears how many more ticks are done, and an error from it stops the run.
    pub(crate) fn of(mut valley: Valley, ticks: u64, tell: &dyn Fn(u64) -> Result<()>) -> Result<Self> {
        let size_m = valley.world().land.size_m();
        let mut sightings = vec![Grid::filled(MAP_SQUARES + 1, size_m / MAP_SQUARES as f32, 0); valley.species().len()];
        let mut days = vec![Day::of(&valley)];
        while valley.tick().0 < ticks {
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
        Ok(Self {
            checksum: valley.checksum(),
            species: valley.species().iter().map(|species| species.name.clone()).collect(),
            grass: Grid::from_fn(wear.grazing.side(), wear.grazing.spacing_m(), |spot| {
                (flora.cell(spot).grass * 255.0) as u8
            }),
            wear,
            days,
            sightings,
        })
    }

    /// Checks one that came from a file.
    pub(crate) fn is_valid(&self) -> bool {
        let count = self.species.len();
        self.wear.check().is_ok()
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
        let DailyCensus { species, stock, meat_kg, .. } = DailyCensus::of(valley);
        Self {
            years: valley.tick().0 as f64 / valley.clock().ticks_per_year(),
            counts: species.iter().map(|own| own.count).collect(),
            gene_means: species.iter().map(|own| own.genes.iter().map(|spread| spread.mean).collect()).collect(),
            food_kg: [stock.grass_kg, stock.berries_kg, stock.nuts_kg, stock.wood_kg, meat_kg],
        }
    }
}
