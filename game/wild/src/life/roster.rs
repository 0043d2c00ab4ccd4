//! The valley's animals, with a note of which of them a tick has to look at. Most stand still between their thoughts,
//! and in a large valley merely reading them all would be a good part of a tick.

use super::{Animal, AnimalId, Membership, upkeep::UPKEEP_TICKS};
use glam::Vec2;
use std::{
    ops::{Deref, Index, IndexMut},
    slice::SliceIndex,
};

const PAGE: usize = u64::BITS as usize;
/// An animal that holds a decision for longer than this is looked at early, to no harm.
const DIARY_TICKS: u64 = 32;

/// Each word has a bit for each of 64 animals. A bit too many costs only time.
#[derive(Clone, Default)]
struct Page {
    /// Lent out for changing since they were last noted.
    touched: u64,
    /// Moving, or away from where they are filed.
    astir: u64,
    /// By the tick's remainder.
    upkeep: [u64; UPKEEP_TICKS as usize],
    thinking: [u64; DIARY_TICKS as usize],
}

/// In order of id.
#[derive(Clone, Default)]
pub(super) struct Roster {
    animals: Vec<Animal>,
    /// Of each animal's group; for a loner the default id, which no animal has.
    leaders: Vec<AnimalId>,
    pages: Vec<Page>,
}

impl From<Vec<Animal>> for Roster {
    fn from(animals: Vec<Animal>) -> Self {
        let mut roster = Self { animals, ..Self::default() };
        (0..roster.len()).for_each(|index| roster.enter(index));
        roster
    }
}

impl From<Roster> for Vec<Animal> {
    fn from(roster: Roster) -> Self {
        roster.animals
    }
}

impl Roster {
    pub fn push(&mut self, animal: Animal) {
        self.animals.push(animal);
        self.enter(self.len() - 1);
    }

    fn enter(&mut self, index: usize) {
        let animal = &self.animals[index];
        self.leaders.push(animal.group.map(|group| group.leader).unwrap_or_default());
        self.pages.resize_with(index / PAGE + 1, Page::default);
        let page = &mut self.pages[index / PAGE];
        let bit = 1 << (index % PAGE);
        page.touched |= bit;
        page.upkeep[((UPKEEP_TICKS - u64::from(animal.id.0) % UPKEEP_TICKS) % UPKEEP_TICKS) as usize] |= bit;
    }

    pub fn retain(&mut self, is_kept: impl FnMut(&Animal) -> bool) {
        self.animals.retain(is_kept);
        *self = std::mem::take(&mut self.animals).into();
    }

    /// The only way in which an animal's group may change. Returns the old one.
    pub fn replace_group(&mut self, index: usize, group: Option<Membership>) -> Option<Membership> {
        self.leaders[index] = group.map(|group| group.leader).unwrap_or_default();
        std::mem::replace(&mut self.animals[index].group, group)
    }

    /// The indices of the group that `leader` leads or led.
    pub fn members(&self, leader: AnimalId) -> Vec<usize> {
        (0..).zip(&self.leaders).filter(|(_, its)| **its == leader).map(|(index, _)| index).collect()
    }

    /// The indices of all that think at `tick`, and of a few that do not.
    pub fn maybe_thinking(&self, tick: u64) -> Vec<u32> {
        self.listed(|page| page.touched | page.thinking[(tick % DIARY_TICKS) as usize])
    }

    /// The indices of all that may move or have their upkeep at `tick`. Each must then be given to [`Self::note`].
    pub fn take_busy(&mut self, tick: u64) -> Vec<u32> {
        let turn = (tick % UPKEEP_TICKS) as usize;
        let slot = (tick % DIARY_TICKS) as usize;
        let busy = self.listed(|page| page.touched | page.astir | page.upkeep[turn] | page.thinking[slot]);
        self.pages.iter_mut().for_each(|page| (page.astir, page.thinking[slot]) = (0, 0));
        busy
    }

    /// Takes note of when an animal is next needed, at the end of its part in `tick`.
    #[inline]
    pub fn note(&mut self, index: usize, tick: u64, is_always_astir: bool) {
        let animal = &self.animals[index];
        let page = &mut self.pages[index / PAGE];
        let place = index % PAGE;
        let is_astir = is_always_astir
            | (animal.speed_mps > 0.0)
            | (animal.course != Vec2::ZERO)
            | (animal.filed_at != animal.position);
        page.touched &= !(1 << place);
        page.astir |= u64::from(is_astir) << place;
        page.thinking[(animal.think_tick.max(tick + 1) % DIARY_TICKS) as usize] |= 1 << place;
    }

    fn listed(&self, bits_of: impl Fn(&Page) -> u64) -> Vec<u32> {
        let mut indices = Vec::with_capacity(self.len());
        for (first, page) in (0..).step_by(PAGE).zip(&self.pages) {
            let mut bits = bits_of(page);
            indices.extend((0..bits.count_ones()).map(|_| {
                let index = first + bits.trailing_zeros();
                bits &= bits - 1;
                index
            }));
        }
        indices
    }
}

impl Deref for Roster {
    type Target = [Animal];

    fn deref(&self) -> &[Animal] {
        &self.animals
    }
}

impl<I: SliceIndex<[Animal]>> Index<I> for Roster {
    type Output = I::Output;

    fn index(&self, index: I) -> &I::Output {
        &self.animals[index]
    }
}

impl IndexMut<usize> for Roster {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Animal {
        self.pages[index / PAGE].touched |= 1 << (index % PAGE);
        &mut self.animals[index]
    }
}
