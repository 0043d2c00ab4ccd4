//! The figures and maps that describe a valley.

pub(crate) mod food_totals;
pub(crate) mod maps;
pub(crate) mod population;
