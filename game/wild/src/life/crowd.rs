//! Finds animals by id and by place.

use super::{Animal, AnimalId, kind::Kind};
use crate::land::Buckets;

/// Animals are filed anew this often, so a search goes by where they were up to half a second ago.
pub(super) const FILING_TICKS: u64 = 5;

/// An index into the valley's animals, with enough to pass most of them over unread.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub index: u32,
    pub species: u32,
}

#[derive(Clone)]
pub(super) struct Crowd {
    ids: Vec<AnimalId>,
    pub living: Buckets<Entry>,
    /// The few that are looked for from far off have coarse grids of their own.
    pub hunters: Buckets<Entry>,
    pub carcasses: Buckets<Entry>,
}

impl Crowd {
    pub fn new(size_m: f32) -> Self {
        let empty = |square_m| Buckets::new(size_m, square_m, std::iter::empty());
        Self { ids: Vec::new(), living: empty(48.0), hunters: empty(128.0), carcasses: empty(256.0) }
    }

    pub fn refill(&mut self, animals: &[Animal], kinds: &[Kind]) {
        self.ids.clear();
        let (mut living, mut hunters, mut carcasses) = (Vec::with_capacity(animals.len()), Vec::new(), Vec::new());
        for (index, animal) in (0..).zip(animals) {
            let entry = (animal.filed_at, Entry { index, species: animal.species as u32 });
            self.ids.push(animal.id);
            if !animal.is_alive() {
                carcasses.push(entry);
                continue;
            }
            living.push(entry);
            if kinds[animal.species].is_hunter() {
                hunters.push(entry);
            }
        }
        self.living.refill(living.iter().copied());
        self.hunters.refill(hunters.iter().copied());
        self.carcasses.refill(carcasses.iter().copied());
    }

    /// For ids in rising order, where each is or would be.
    pub fn indices_of(&self, ids: impl Iterator<Item = AnimalId>) -> Vec<usize> {
        let mut index = 0;
        let find = |id| {
            index += self.ids[index..].iter().take_while(|&&other| other < id).count();
            index
        };
        ids.map(find).collect()
    }

    pub fn index_of(&self, id: AnimalId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }
}
