//! Steps for the species that saves and footage hold. A step never changes once released.

use super::Species;
use base::store::packed::{Document, Failure};
use std::{cell::RefCell, collections::VecDeque};

impl Species {
    /// Gives `is_person` to each of a document's `species`. Before it, people were known by their name.
    pub fn migrate_is_person(document: &mut Document) -> Result<(), Failure> {
        let are_people = RefCell::new(VecDeque::new());
        document.replace("species.*.name", |name: String| {
            are_people.borrow_mut().push_back(name == "human");
            name
        })?;
        document.add_field("species.*", "is_person", false)?;
        document.replace("species.*.is_person", |_: bool| are_people.borrow_mut().pop_front().unwrap_or(false))
    }
}
