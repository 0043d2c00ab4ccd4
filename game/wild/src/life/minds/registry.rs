//! The brains that a scene can choose by name.

use super::{brain::Brain, instinct::Instinct};
use base::Result;
use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock, PoisonError, RwLock},
};

/// What every species thinks with unless it is given another.
pub const INSTINCT: &str = "instinct";

/// One for the process, since a saved valley names its brains and is read with no catalog at hand.
static BRAINS: LazyLock<RwLock<BTreeMap<String, Arc<dyn Brain>>>> =
    LazyLock::new(|| RwLock::new([(INSTINCT.into(), Arc::new(Instinct) as Arc<dyn Brain>)].into()));

/// Lets scenes choose `brain` for a species. Call it as the program starts.
pub fn register_brain(name: &str, brain: impl Brain + 'static) {
    BRAINS.write().unwrap_or_else(PoisonError::into_inner).insert(name.trim().to_lowercase(), Arc::new(brain));
}

pub fn brain_names() -> Vec<String> {
    BRAINS.read().unwrap_or_else(PoisonError::into_inner).keys().cloned().collect()
}

pub(crate) fn brain_named(name: &str) -> Result<Arc<dyn Brain>, String> {
    let brain = BRAINS.read().unwrap_or_else(PoisonError::into_inner).get(&name.trim().to_lowercase()).cloned();
    brain.ok_or_else(|| format!("the mind {name:?} {}", base::store::is_not_one_of(name, brain_names())))
}
