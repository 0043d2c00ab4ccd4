//! A world straight from the generator, with no hand edits.

use super::Design;
use crate::{
    World,
    catalog::{Catalog, Settings},
    land::{Generator, Heightmap},
};

impl World {
    pub fn generate(seed: u64, settings: &Settings, catalog: &Catalog) -> Self {
        Self::grow(seed, None, settings, catalog, &mut |_, _| {})
    }

    /// As [`Self::generate`], on the relief of a real place.
    pub fn from_heightmap(heightmap: &Heightmap, seed: u64, settings: &Settings, catalog: &Catalog) -> Self {
        Self::grow(seed, Some(heightmap), settings, catalog, &mut |_, _| {})
    }

    /// Either of those. `begin` hears of each stage, with the share of the work that is done.
    pub fn grow(
        seed: u64,
        heightmap: Option<&Heightmap>,
        settings: &Settings,
        catalog: &Catalog,
        begin: &mut dyn FnMut(&'static str, f32),
    ) -> Self {
        Design::grow(Generator::new(seed, settings), heightmap, catalog, begin).world()
    }
}
