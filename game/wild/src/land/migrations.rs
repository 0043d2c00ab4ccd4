//! Steps that every format which holds a land shares.

use crate::catalog::Region;
use base::{
    data::Embedded,
    store::packed::{Document, Failure},
};
use std::sync::LazyLock;

static VERSION_1: LazyLock<toml::Table> =
    LazyLock::new(|| include_str!("version_1.toml").parse().expect("the frozen file is TOML"));

/// Gives the land at `path` the plants and the region of the first release, which stored neither.
pub fn add_plants_and_region(document: &mut Document, path: &str) -> Result<(), Failure> {
    ["plant_kinds", "region"].into_iter().try_for_each(|field| document.add_field(path, field, &VERSION_1[field]))
}

pub(super) fn first_region() -> Embedded<Region> {
    VERSION_1["region"].clone().try_into().expect("the frozen region is valid")
}
