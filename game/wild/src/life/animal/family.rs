//! Parents, pregnancy and nursing.

use super::genes::Genes;
use crate::{Tick, animal_id::AnimalId};
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Family {
    pub mother: Option<AnimalId>,
    pub father: Option<AnimalId>,
    /// Before 0 for an animal that the valley starts with.
    pub born_tick: i64,
    /// Whether it still lives on its mother's milk.
    pub is_suckling: bool,
    pub(crate) is_in_heat: bool,
    pub(crate) pregnancy: Option<Box<Pregnancy>>,
    pub(crate) nurses_until_tick: Tick,
    pub(crate) next_heat_tick: Tick,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Pregnancy {
    pub due_tick: Tick,
    pub father: Option<AnimalId>,
    pub father_genes: Genes,
}

impl Family {
    pub fn is_pregnant(&self) -> bool {
        self.pregnancy.is_some()
    }

    pub(crate) fn is_due(&self, tick: Tick) -> bool {
        self.pregnancy.as_ref().is_some_and(|pregnancy| pregnancy.due_tick <= tick)
    }

    /// Pregnant or nursing.
    pub(crate) fn is_breeding(&self, tick: Tick) -> bool {
        self.is_pregnant() || tick < self.nurses_until_tick
    }
}
