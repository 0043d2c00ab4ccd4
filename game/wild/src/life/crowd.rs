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
    /// By the low bits of an id, where in `ids` it most likely is. Its length is a power of two.
    guesses: Vec<u32>,
    pub living: Buckets<Entry>,
    /// The few that are looked for from far off have coarse grids of their own.
    pub hunters: Buckets<Entry>,
    pub carcasses: Buckets<Entry>,
}

impl Crowd {
    pub fn new(size_m: f32) -> Self {
        let empty = |square_m| Buckets::new(size_m, square_m, std::iter::empty());
        Self { ids: Vec::new(), guesses: vec![0], living: empty(48.0), hunters: empty(128.0), carcasses: empty(256.0) }
    }

    pub fn refill(&mut self, animals: &[Animal], kinds: &[Kind]) {
        self.ids.clear();
        self.guesses.resize((animals.len() * 2).next_power_of_two().max(self.guesses.len()), 0);
        let low_bits = self.guesses.len() - 1;
        let (mut living, mut hunters, mut carcasses) = (Vec::with_capacity(animals.len()), Vec::new(), Vec::new());
        for (index, animal) in (0..).zip(animals) {
            let entry = (animal.filed_at, Entry { index, species: animal.species as u32 });
            self.ids.push(animal.id);
            self.guesses[animal.id.0 as usize & low_bits] = index;
            if !animal.is_alive() {
                carcasses.push(entry);
                continue;
            }
            living.push(entry);
            if kinds[animal.species].is_hunter() || kinds[animal.species].is_person {
                hunters.push(entry);
            }
        }
        self.living.refill(living.iter().copied());
        self.hunters.refill(hunters.iter().copied());
        self.carcasses.refill(carcasses.iter().copied());
    }

    pub fn index_of(&self, id: AnimalId) -> Option<usize> {
        let guess = self.guesses[id.0 as usize & (self.guesses.len() - 1)] as usize;
        if self.ids.get(guess) == Some(&id) { Some(guess) } else { self.ids.binary_search(&id).ok() }
    }
}
