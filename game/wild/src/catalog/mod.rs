//! What users describe in files: species, biomes and settings.

mod biome;
pub mod body;
mod data;
mod settings;
mod species;

pub use biome::{Biome, Planting, Stocking};
pub use data::Data;
pub use settings::Settings;
pub use species::Species;

use crate::{Error, Result};
use std::sync::Arc;

/// Every species and biome of a [`Data`] source, checked against each other.
#[derive(Clone)]
pub struct Catalog {
    /// In order of name. An animal names its species by its index here.
    pub species: Arc<[Species]>,
    pub biomes: Vec<Biome>,
}

impl Catalog {
    pub fn load(data: &Data) -> Result<Self> {
        let mut species = Vec::new();
        let mut biomes = Vec::new();
        let species_files = data.toml_files("species")?;
        let check_known = |path, name: &String| {
            let known: Vec<&str> = species_files.iter().map(|file| file.name.as_str()).collect();
            known.contains(&name.as_str()).then_some(()).ok_or_else(|| {
                Error::file(path, format!("names the species {name:?}, which is not one of {}", known.join(", ")))
            })
        };
        for file in &species_files {
            let one = Species::parse(file)?;
            one.diet.prey.iter().try_for_each(|prey| check_known(&file.path, prey))?;
            species.push(one);
        }
        let biome_files = data.toml_files("biomes")?;
        for file in &biome_files {
            let biome = Biome::parse(file)?;
            biome.animals.iter().try_for_each(|stock| check_known(&file.path, &stock.species))?;
            biomes.push(biome);
        }
        Ok(Self { species: species.into(), biomes })
    }

    /// The index of a species, by its name in any letter case.
    pub fn species_index(&self, name: &str) -> std::result::Result<usize, String> {
        self.species.iter().position(|species| species.name == name.trim().to_lowercase()).ok_or_else(|| {
            let known: Vec<&str> = self.species.iter().map(|species| species.name.as_str()).collect();
            format!("the species {name:?} is not one of {}", known.join(", "))
        })
    }
}
