//! The heights and water of a whole land, while water is led over it.

use crate::land::{Grid, NO_WATER_M};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

#[derive(Clone)]
pub(super) struct Sheet {
    pub heights_m: Grid<f32>,
    pub water_m: Grid<f32>,
}

impl Sheet {
    pub fn ground_m(&self, index: usize) -> f32 {
        self.heights_m.values()[index]
    }

    pub fn level_m(&self, index: usize) -> f32 {
        self.water_m.values()[index]
    }

    pub fn surface_m(&self, index: usize) -> f32 {
        self.ground_m(index).max(self.level_m(index))
    }

    /// Under water or under its bank.
    pub fn has_level(&self, index: usize) -> bool {
        self.level_m(index) > NO_WATER_M
    }

    pub fn is_wet(&self, index: usize) -> bool {
        self.level_m(index) > self.ground_m(index)
    }

    /// Whether its level is that of a lake or a pond. A stream's differs from each sample to the next.
    pub fn is_still(&self, index: usize) -> bool {
        let count = |test: &dyn Fn(usize) -> bool| self.water_m.neighbours(index).filter(|&it| test(it)).count();
        let alike = || count(&|other| self.level_m(other) == self.level_m(index));
        self.has_level(index) && alike() >= count(&|other| self.has_level(other)).clamp(2, 5)
    }

    pub fn is_stream(&self, index: usize) -> bool {
        self.is_wet(index) && !self.is_still(index)
    }

    pub fn is_edge(&self, index: usize) -> bool {
        self.heights_m.neighbours(index).count() < 8
    }

    pub fn gap_m(&self, one: usize, other: usize) -> f32 {
        self.heights_m.position(one).distance(self.heights_m.position(other))
    }

    pub fn within(&self, index: usize, reach_m: f32) -> impl Iterator<Item = usize> {
        let square = self.heights_m.indices_around(self.heights_m.position(index), reach_m);
        square.filter(move |&other| self.gap_m(index, other) <= reach_m)
    }

    /// `start`, and then the samples that can be reached from it over those that `joins`, nearest first.
    pub fn spread(&self, start: usize, joins: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        let mut seen = BTreeSet::from([start]);
        let mut pending = std::collections::VecDeque::from([start]);
        std::iter::from_fn(move || {
            let index = pending.pop_front()?;
            pending.extend(self.heights_m.neighbours(index).filter(|&next| joins(next) && seen.insert(next)));
            Some(index)
        })
    }

    /// Puts water at a level over some samples, and under the banks round them.
    pub fn submerge(&mut self, samples: &[usize], level_m: f32) {
        const UNDER_BANK_M: f32 = 8.0;
        samples.iter().for_each(|&index| self.water_m.values_mut()[index] = level_m);
        for &index in samples {
            for bank in self.heights_m.indices_around(self.heights_m.position(index), UNDER_BANK_M) {
                if !self.is_wet(bank) && self.ground_m(bank) >= level_m && self.level_m(bank) < level_m {
                    self.water_m.values_mut()[bank] = level_m;
                }
            }
        }
    }
}

/// The samples in the order in which water from a source reaches them: always the lowest on its shore.
pub(super) struct Flood<'a> {
    sheet: &'a Sheet,
    shore: BinaryHeap<Reverse<(i32, usize)>>,
    came_from: BTreeMap<usize, usize>,
}

impl<'a> Flood<'a> {
    pub fn new(sheet: &'a Sheet, source: usize) -> Self {
        Self { sheet, shore: [Reverse((0, source))].into(), came_from: [(source, source)].into() }
    }

    /// From the source to a sample that has been reached.
    pub fn path_to(&self, end: usize) -> Vec<usize> {
        let back = |index: &usize| self.came_from.get(index).copied().filter(|before| before != index);
        let mut path: Vec<usize> = std::iter::successors(Some(end), back).collect();
        path.reverse();
        path
    }
}

impl Iterator for Flood<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let Reverse((_, index)) = self.shore.pop()?;
        for next in self.sheet.heights_m.neighbours(index) {
            self.came_from.entry(next).or_insert_with(|| {
                self.shore.push(Reverse(((self.sheet.surface_m(next) * 1024.0) as i32, next)));
                index
            });
        }
        Some(index)
    }
}
