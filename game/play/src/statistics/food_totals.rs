//! How much there is to eat.

use wild::{flora::Stock, life::Valley};

/// Rough metabolisable energy, in MJ/kg, of dry grass, fresh berries, acorns and raw venison.
/// It is for the statistics alone: animals count their food in kilograms.
const MJ_PER_KG: [f64; 4] = [10.0, 2.4, 16.0, 5.0];
/// Less than this in a cell is not worth an animal's visit.
const MOUTHFUL_KG: f64 = 0.05;

#[derive(Clone, Copy, Default)]
pub(crate) struct FoodTotals {
    /// Cells of the flora that hold food, and carcasses.
    pub(crate) sources: usize,
    pub(crate) food_kg: f64,
    pub(crate) energy_mj: f64,
}

impl FoodTotals {
    pub(crate) fn of(valley: &Valley) -> Self {
        let plants = valley
            .flora()
            .stocks()
            .map(|(_, Stock { grass_kg, berries_kg, nuts_kg, .. })| [grass_kg, berries_kg, nuts_kg, 0.0]);
        let carcasses = valley.animals().iter().filter(|animal| !animal.is_alive());
        let sources = plants.chain(carcasses.map(|carcass| [0.0, 0.0, 0.0, carcass.meat_kg.into()]));
        sources.fold(Self::default(), |sum, kinds_kg| {
            let food_kg: f64 = kinds_kg.iter().sum();
            Self {
                sources: sum.sources + usize::from(food_kg >= MOUTHFUL_KG),
                food_kg: sum.food_kg + food_kg,
                energy_mj: sum.energy_mj + kinds_kg.iter().zip(MJ_PER_KG).map(|(kg, mj)| kg * mj).sum::<f64>(),
            }
        })
    }
}
