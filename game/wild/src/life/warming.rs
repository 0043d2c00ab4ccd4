//! Asks the processor for what a tick is about to read, since a large valley does not fit in its cache. Nothing here
//! changes any result.
//!
//! The land is asked for a batch of animals at a time, in short loops. A request for a far-off page stalls the
//! processor, and only requests that come close together wait together.

use super::{Animal, AnimalId, Valley};
use prefetch_index::prefetch_index;
use std::{mem::offset_of, ops::Range};

const LINE_BYTES: usize = 64;
/// Fewer animals than this stay in the cache by themselves.
const WARM_FROM_ANIMALS: usize = 1200;
const THINKERS_AT_ONCE: usize = 32;
const BODIES_AT_ONCE: usize = 64;
/// About how far a walker feels for obstacles.
const FEELER_M: f32 = 2.0;

// The bytes of an animal that each part of a tick reads.
const THOUGHT: Range<usize> = 0..offset_of!(Animal, _spacer);
const MOTION: Range<usize> = 0..offset_of!(Animal, ledger);
const UPKEEP: Range<usize> = offset_of!(Animal, meal)..offset_of!(Animal, mind);
const ADOPTION: Range<usize> = 0..offset_of!(Animal, build);
const STATE: Range<usize> = offset_of!(Animal, mind)..offset_of!(Animal, mind) + LINE_BYTES;

#[inline(always)]
fn warm(animal: &Animal, bytes: Range<usize>) {
    for line in bytes.start / LINE_BYTES..bytes.end.div_ceil(LINE_BYTES) {
        prefetch_index(std::slice::from_ref(&animal.id), line * LINE_BYTES / size_of::<AnimalId>());
    }
}

/// Some of a list of at most 64 animals.
#[derive(Clone)]
struct Batch<'a> {
    animals: &'a [Animal],
    indices: &'a [u32],
    /// One for each of `indices` that is still in it.
    bits: u64,
}

impl<'a> Batch<'a> {
    /// A filter without the branch, which the processor could not foresee.
    #[inline]
    fn those(&self, is_kept: impl Fn(&Animal) -> bool) -> Self {
        let mut rest = self.clone();
        let mut bits = 0;
        while let (place, Some(animal)) = (rest.bits.trailing_zeros(), rest.next()) {
            bits |= u64::from(is_kept(animal)) << place;
        }
        Self { bits, ..rest }
    }
}

impl<'a> Iterator for Batch<'a> {
    type Item = &'a Animal;

    #[inline]
    fn next(&mut self) -> Option<&'a Animal> {
        let index = *self.indices.get(self.bits.trailing_zeros() as usize)?;
        self.bits &= self.bits - 1;
        Some(&self.animals[index as usize])
    }
}

impl Valley {
    fn is_large(&self) -> bool {
        self.animals.len() >= WARM_FROM_ANIMALS
    }

    fn batch<'a>(&'a self, indices: &'a [u32], first: usize, count: usize) -> Batch<'a> {
        let indices = &indices[first.min(indices.len())..indices.len().min(first + count)];
        Batch { animals: &self.animals, indices, bits: u64::MAX }
    }

    /// Before each of `due` thinks.
    #[inline]
    pub(super) fn warm_for_thought(&self, due: &[u32], number: usize) {
        if !self.is_large() {
            return;
        }
        if number == 0 {
            self.batch(due, 0, THINKERS_AT_ONCE).for_each(|animal| warm(animal, THOUGHT));
        }
        if number.is_multiple_of(THINKERS_AT_ONCE) {
            self.warm_round_thinkers(self.batch(due, number, THINKERS_AT_ONCE));
        }
        if let Some(&index) = due.get(number + THINKERS_AT_ONCE) {
            warm(&self.animals[index as usize], THOUGHT);
        }
    }

    /// Later steps read what earlier ones fetch, so others come between them.
    fn warm_round_thinkers(&self, all: Batch) {
        let ways = |animal: &Animal| self.stage.ways(animal.species);
        let obstacles = self.stage.terrain.obstacles();
        let moving = all.those(|animal| animal.speed_mps > 0.0);
        moving.clone().for_each(|animal| ways(animal).warm(animal.position));
        all.those(|animal| animal.mind.has_route()).for_each(|animal| animal.mind.warm_route());
        all.those(|animal| animal.meal.is_some()).for_each(|animal| self.flora.patches.warm(animal.position));
        let hemmed_in = moving.those(|animal| !ways(animal).is_clear_round(animal.position, FEELER_M));
        hemmed_in.clone().for_each(|animal| obstacles.warm_index(animal.position));
        let looking_round = all.those(|animal| animal.mind.is_due_to_look_round(self.tick));
        looking_round.for_each(|animal| self.flora.soil.sites.warm(animal.position));
        let guide = |animal: &Animal| if animal.family.is_suckling { animal.family.mother } else { animal.leader() };
        let guided = all.those(|animal| guide(animal).is_some() & animal.meal.is_none());
        for guide in guided.filter_map(guide).filter_map(|id| self.likely_animal(id)) {
            warm(guide, MOTION);
            warm(guide, STATE);
        }
        let on_rough_ground = moving.those(|animal| !ways(animal).is_plain(animal.position));
        on_rough_ground.for_each(|animal| ways(animal).warm_closely(animal.position));
        hemmed_in.for_each(|animal| obstacles.warm_entries(animal.position));
    }

    #[inline]
    pub(super) fn warm_for_adoption(&self, index: u32) {
        if self.is_large() {
            warm(&self.animals[index as usize], ADOPTION);
        }
    }

    /// Before each of `busy` moves. Moving is quick, so this works a whole batch further ahead.
    #[inline]
    pub(super) fn warm_for_motion(&self, busy: &[u32], number: usize) {
        if !self.is_large() {
            return;
        }
        if number.is_multiple_of(BODIES_AT_ONCE) {
            self.warm_round_bodies(self.batch(busy, number + BODIES_AT_ONCE, BODIES_AT_ONCE));
        }
        if let Some(&index) = busy.get(number + 2 * BODIES_AT_ONCE) {
            warm(&self.animals[index as usize], MOTION);
        }
    }

    fn warm_round_bodies(&self, all: Batch) {
        let kept_up = all.those(|animal| self.has_upkeep(animal));
        kept_up.clone().for_each(|animal| warm(animal, UPKEEP));
        let wary = all.those(|animal| (animal.speed_mps > 0.0) & !animal.way_ahead.is_open);
        wary.for_each(|animal| self.stage.ways(animal.species).warm(animal.position));
        for animal in kept_up.those(|animal| self.has_survey(animal)) {
            self.flora.soil.sites.warm(animal.position);
            self.stage.world.land.heights_m.warm_round(animal.position);
        }
        kept_up.those(|animal| animal.meal.is_some()).for_each(|animal| self.flora.warm(animal.position));
        let mothers = kept_up.those(|animal| animal.family.is_suckling).filter_map(|animal| animal.family.mother);
        mothers.filter_map(|id| self.likely_animal(id)).for_each(|mother| warm(mother, MOTION));
    }

    fn likely_animal(&self, id: AnimalId) -> Option<&Animal> {
        self.animals.get(self.crowd.guess_index_of(id))
    }
}
