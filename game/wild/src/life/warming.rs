//! Asks the processor for what a tick is about to read. A large valley does not fit in its cache, and would
//! otherwise run a fifth slower. Nothing here changes any result.

use super::{Animal, AnimalId, Valley};
use prefetch_index::prefetch_index;

const LINE_BYTES: usize = 64;
/// Fewer animals than this stay in the cache by themselves.
pub(super) const WARM_FROM_ANIMALS: usize = 1200;

/// The first `bytes` of an animal.
pub(super) fn warm(animal: &Animal, bytes: usize) {
    for line in 0..bytes / LINE_BYTES {
        prefetch_index(std::slice::from_ref(&animal.id), line * LINE_BYTES / size_of::<AnimalId>());
    }
}

impl Valley {
    /// Each step needs what the one before has fetched, so they run different distances ahead of the thinker.
    pub(super) fn warm_for_thought(&self, coming: &[&Animal]) {
        if let Some(animal) = coming.get(6) {
            warm(animal, size_of::<Animal>());
        }
        if let Some(animal) = coming.get(3) {
            animal.mind.warm_route();
            let guide = animal.leader().or(animal.family.mother.filter(|_| animal.family.is_suckling));
            if let Some(guide) = guide.filter(|_| animal.meal.is_none()).and_then(|id| self.animal(id)) {
                warm(guide, size_of::<Animal>());
            }
            if animal.meal.is_some() {
                self.flora.patches.warm(animal.position);
            }
            if animal.speed_mps > 0.0 {
                self.stage.ways(animal.species).warm(animal.position);
                self.stage.terrain.obstacles().warm_index(animal.position);
            }
        }
        if let Some(animal) = coming.get(1).filter(|animal| animal.speed_mps > 0.0) {
            self.stage.terrain.obstacles().warm_entries(animal.position);
        }
    }

    pub(super) fn warm_for_motion(&self, index: usize) {
        if let Some(animal) = self.animals.get(index + 48) {
            warm(animal, 3 * LINE_BYTES);
        }
        if let Some(animal) = self.animals.get(index + 24) {
            if self.has_upkeep(animal) && animal.meal.is_some() {
                self.flora.warm(animal.position);
            }
            if animal.speed_mps > 0.0 && !animal.way_ahead.is_open {
                self.stage.ways(animal.species).warm(animal.position);
            }
        }
    }
}
