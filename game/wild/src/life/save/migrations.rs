//! How older saves become current ones. A step never changes once released, so it names no type that may.

use crate::{catalog::Species, land::migrations::add_plants_and_region};
use base::{
    Result,
    store::packed::{Document, Failure, Migration},
};
use serde_json::json;
use std::collections::BTreeMap;

pub(crate) const ALL: &[Migration] = &[from_version_1, from_version_2];

/// Genes went by position, and people were optional.
fn from_version_1(save: &mut Document) -> Result<(), Failure> {
    const GENES: [&str; 9] =
        ["speed", "size", "senses", "temperature", "moisture", "height", "eating", "drinking", "breeding"];
    let named = |values: [f32; 9]| GENES.into_iter().zip(values).collect::<BTreeMap<_, _>>();
    for path in ["animals.*.genes", "animals.*.family.pregnancy.father_genes", "play.census.samples.*.genes.*"] {
        save.replace(path, named)?;
    }
    save.add_field("", "people", ())?;
    save.add_field("", "works", json!({ "camps": [], "things": [], "cuts": [], "last_id": 0 }))
}

fn from_version_2(save: &mut Document) -> Result<(), Failure> {
    add_plants_and_region(save, "world.land")?;
    Species::migrate_is_person(save)
}
