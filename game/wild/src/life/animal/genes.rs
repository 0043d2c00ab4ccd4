//! What an animal inherits.

use base::{random::KeyedRng, word_enum};
use glam::Vec3;
use serde::Serialize;
use std::{collections::BTreeMap, f32::consts::FRAC_1_SQRT_2, ops::Index};
use strum::VariantArray;

word_enum! {
    /// Temperature, moisture and height are preferences from 0 to 1. The rest multiply the species' own figure.
    pub enum Gene { Speed, Size, Senses, Temperature, Moisture, Height, Eating, Drinking, Breeding }
}

/// What an animal has inherited, in the order of [`Gene`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Genes([f32; Gene::VARIANTS.len()]);

impl Gene {
    /// Of an animal that has no value for it, as one that was saved before the gene existed.
    pub fn usual(self) -> f32 {
        if matches!(self, Self::Temperature | Self::Moisture | Self::Height) { 0.5 } else { 1.0 }
    }

    /// The standard deviation in a population under no selection, and the bounds.
    fn spread(self) -> (f32, f32, f32) {
        match self {
            Self::Speed => (0.08, 0.6, 1.5),
            Self::Size => (0.03, 0.75, 1.3),
            Self::Temperature | Self::Moisture | Self::Height => (0.04, 0.0, 1.0),
            Self::Senses | Self::Eating | Self::Drinking | Self::Breeding => (0.07, 0.6, 1.5),
        }
    }
}

impl Index<Gene> for Genes {
    type Output = f32;

    fn index(&self, gene: Gene) -> &f32 {
        &self.0[gene as usize]
    }
}

impl From<BTreeMap<Gene, f32>> for Genes {
    fn from(named: BTreeMap<Gene, f32>) -> Self {
        Self(std::array::from_fn(|index| {
            let gene = Gene::VARIANTS[index];
            named.get(&gene).copied().unwrap_or(gene.usual())
        }))
    }
}

impl From<Genes> for BTreeMap<Gene, f32> {
    fn from(genes: Genes) -> Self {
        Gene::VARIANTS.iter().copied().zip(genes.0).collect()
    }
}

impl Genes {
    /// Of an animal that the valley starts with, in a habitat of this temperature, moisture and height.
    pub(crate) fn founding(climate: Vec3, rng: KeyedRng) -> Self {
        let preferences = [(Gene::Temperature, climate.x), (Gene::Moisture, climate.y), (Gene::Height, climate.z)];
        Self::from(BTreeMap::from(preferences)).mutated(1.0, rng)
    }

    /// Taking the parents' mean halves the variance, and mutation makes that good.
    pub(crate) fn inherited(mother: &Self, father: &Self, rng: KeyedRng) -> Self {
        Self(std::array::from_fn(|index| mother.0[index].midpoint(father.0[index]))).mutated(FRAC_1_SQRT_2, rng)
    }

    pub(crate) fn climate(&self) -> Vec3 {
        Vec3::new(self[Gene::Temperature], self[Gene::Moisture], self[Gene::Height])
    }

    /// What its speed and its senses multiply its hunger by.
    pub(crate) fn running_cost(&self) -> f32 {
        0.6 + 0.25 * self[Gene::Speed] + 0.15 * self[Gene::Senses]
    }

    pub(crate) fn is_valid(&self) -> bool {
        Gene::VARIANTS.iter().all(|&gene| (gene.spread().1..=gene.spread().2).contains(&self[gene]))
    }

    fn mutated(self, deviations: f32, rng: KeyedRng) -> Self {
        Self(std::array::from_fn(|index| {
            let (deviation, low, high) = Gene::VARIANTS[index].spread();
            (self.0[index] + rng.index(index).bell() * deviation * deviations).clamp(low, high)
        }))
    }
}
