//! One file of `data/plants/`. `docs/plants.md` describes its keys.

use super::{Biome, Food, Planting};
use base::{
    Result,
    data::{DataFile, Embedded, FromFile},
    store::{
        Fault, TomlFormat,
        value::{Albedo, Colour, Positive, Whole, Within, by_name},
    },
    word_enum,
};
use serde::Deserialize;
use std::collections::BTreeMap;

const FORMAT: TomlFormat = TomlFormat { migrations: &[] };
/// With the built-in ones. The picture's atlases are sized for so many.
pub const MOST_PLANT_KINDS: usize = base::data::MOST_OF_A_KIND;

/// Whatever stands on the ground and stays there, boulders and logs included.
///
/// Its radii and the base of its crown are shares of a plant's height. Meshes, steering and the director keep to them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlantKind {
    #[serde(rename = "version")]
    _version: u32,
    pub plural: String,
    pub layer: Stratum,
    pub habit: Habit,
    /// Keys its shapes, and where its stands lie.
    #[serde(with = "Whole::<0, 255>")]
    pub seed: usize,
    /// Of a full-grown one, unless a biome says otherwise.
    #[serde(with = "Positive::<50>")]
    pub height_m: f32,
    #[serde(with = "Within::<0, 4>")]
    pub trunk_radius: f32,
    #[serde(default, with = "Within::<0, 1>")]
    pub crown_base: f32,
    #[serde(with = "Positive::<4>")]
    pub crown_radius: f32,
    /// How far its top leans in the wind, as a share of its height.
    #[serde(default, with = "Within::<0, 1>")]
    pub sway: f32,
    /// Whether its trunk is straight and bare.
    #[serde(default)]
    pub climbable: bool,
    pub crop: Option<CropShare>,
    /// How many stand on a hectare of each biome whose own file does not list the kind.
    #[serde(default, deserialize_with = "by_name")]
    pub(super) habitat: BTreeMap<String, PerHectare>,
    /// Whether those stand at the waterline, and not on dry ground.
    #[serde(default)]
    on_shore: bool,
    /// Whether it stands only on ground that rises above all round it.
    #[serde(default)]
    pub on_knolls: bool,
    /// Of a block: from 0 for sharp edges to 1 for a worn dome.
    #[serde(default, with = "Within::<0, 1>")]
    pub roundness: f32,
    life: Option<Life>,
    pub bark: Bark,
    pub leaves: Option<Leaves>,
    pub branching: Option<Branching>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct PerHectare(#[serde(with = "Within::<0, 500>")] f32);

word_enum! {
    /// Its part in the valley's life: what it hides, shades and stands in the way of.
    pub enum Stratum { Tree, Shrub, Herb, Rock, Deadwood }
}

word_enum! {
    /// How its mesh is grown.
    pub enum Habit { Conical, Branching, Rosettes, Stems, Block, Fallen, Spreading, Spire }
}

/// How a tree or a shrub seeds, grows and dies.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Life {
    /// While it is young, in full light and moist soil.
    #[serde(with = "Within::<0, 5>")]
    pub growth_m_per_year: f32,
    /// How long a grown one lives, on average, if nothing harms it.
    #[serde(with = "Within::<1, 10000>")]
    pub mean_years: f32,
    /// How many thickets a grown one would start in a year, if all ground were free and lit.
    #[serde(with = "Within::<0, 20>")]
    pub seedlings_per_year: f32,
    /// The mean distance that its seed goes.
    #[serde(with = "Positive::<1000>")]
    pub seed_m: f32,
    /// The share of daylight that its seedlings need.
    #[serde(with = "Positive::<1>")]
    pub least_light: f32,
    /// How readily it is browsed. The usual is 1.
    #[serde(with = "Within::<0, 10>")]
    pub palatability: f32,
}

impl Life {
    const BROADLEAF: Self = Self {
        growth_m_per_year: 0.8,
        mean_years: 150.0,
        seedlings_per_year: 1.0,
        seed_m: 80.0,
        least_light: 0.6,
        palatability: 1.0,
    };
    const CONIFER: Self = Self {
        growth_m_per_year: 0.4,
        mean_years: 250.0,
        seedlings_per_year: 0.1,
        seed_m: 30.0,
        least_light: 0.3,
        palatability: 0.6,
    };
    const SHRUB: Self = Self {
        growth_m_per_year: 0.5,
        mean_years: 40.0,
        seedlings_per_year: 0.3,
        seed_m: 50.0,
        least_light: 0.45,
        palatability: 1.0,
    };
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CropShare {
    pub food: Food,
    /// Times the crop that `plants.toml` gives for one plant.
    #[serde(with = "Within::<0, 100>")]
    pub factor: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bark {
    pub texture: BarkTexture,
    pub colour: Albedo,
    crown_colour: Option<Albedo>,
    /// No moss grows on it.
    #[serde(default)]
    pub is_dry: bool,
}

word_enum! {
    pub enum BarkTexture { Furrowed, Papery, Stony }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leaves {
    pub shape: LeafShape,
    pub deciduous: bool,
    pub spray: Option<Spray>,
    /// In each season, plants vary between two colours.
    pub fresh: [Colour; 2],
    pub mature: [Colour; 2],
    pub turned: [Colour; 2],
}

word_enum! {
    /// What is painted on one card of foliage.
    pub enum LeafShape { Bough, Needles, Broad, Frond, Blades }
}

/// The leaves along the shoots of a forked twig.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spray {
    #[serde(with = "Whole::<1, 12>")]
    pub per_shoot: usize,
    /// As a share of the card.
    #[serde(with = "Positive::<1>")]
    pub length: f32,
    /// Half a broad leaf's width, as a share of its length.
    #[serde(default, with = "Within::<0, 1>")]
    pub breadth: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branching {
    /// How far up the plant the trunk runs before it is all limbs.
    #[serde(with = "Positive::<1>")]
    pub leader: f32,
    #[serde(with = "Within::<0, 1>")]
    pub crookedness: f32,
    #[serde(with = "Whole::<1, 40>")]
    pub limbs: usize,
    #[serde(with = "Whole::<1, 6>")]
    pub branches_per_limb: usize,
    #[serde(with = "Whole::<1, 8>")]
    pub cards_per_branch: usize,
    #[serde(with = "Positive::<1>")]
    pub card_size: f32,
    /// Leaves hang when it is negative and reach up when it is positive.
    #[serde(with = "Within::<{ -1 }, 1>")]
    pub leaf_lift: f32,
}

impl FromFile for PlantKind {
    fn parse(file: &DataFile) -> Result<Self> {
        let kind: Self = FORMAT.parse(&file.path, &file.text)?;
        kind.check().map_err(|fault| file.blame(fault))?;
        Ok(kind)
    }
}

impl PlantKind {
    pub fn is_tree(&self) -> bool {
        self.layer == Stratum::Tree
    }

    /// None for all but trees and shrubs, which alone seed and die.
    pub(crate) fn life(&self) -> Option<Life> {
        let usual = match self.layer {
            Stratum::Tree if self.is_conical() => Life::CONIFER,
            Stratum::Tree => Life::BROADLEAF,
            Stratum::Shrub => Life::SHRUB,
            _ => return None,
        };
        self.leaves.as_ref().map(|_| self.life.unwrap_or(usual))
    }

    pub fn is_woody(&self) -> bool {
        self.life().is_some()
    }

    /// Whether the setting `obstacle_density` multiplies it.
    pub fn is_obstacle(&self) -> bool {
        matches!(self.layer, Stratum::Rock | Stratum::Deadwood)
    }

    /// Whether its boughs reach low and its crown tapers to a point.
    pub fn is_conical(&self) -> bool {
        self.habit == Habit::Conical
    }

    pub fn is_deciduous(&self) -> bool {
        self.leaves.as_ref().is_some_and(|leaves| leaves.deciduous)
    }

    pub fn bears(&self, food: Food) -> bool {
        self.crop.as_ref().is_some_and(|crop| crop.food == food)
    }

    fn check(&self) -> Result<(), Fault> {
        let habit = self.habit;
        let has_leaves = !matches!(habit, Habit::Block | Habit::Fallen | Habit::Spire);
        needed_if(has_leaves, &self.leaves, "leaves", format!("the habit is {habit}"))?;
        needed_if(
            matches!(habit, Habit::Branching | Habit::Spreading),
            &self.branching,
            "branching",
            format!("the habit is {habit}"),
        )?;
        if let Some(Leaves { shape, spray, .. }) = &self.leaves {
            let has_spray = matches!(shape, LeafShape::Needles | LeafShape::Broad);
            needed_if(has_spray, spray, "leaves.spray", format!("the shape is {shape}"))?;
            if *shape == LeafShape::Broad && spray.is_some_and(|spray| spray.breadth == 0.0) {
                return Err(Fault::new("leaves.spray.breadth", "must be above 0 when the shape is broad"));
            }
        }
        if !(1..=40).contains(&self.plural.trim().chars().count()) || self.plural.contains(char::is_control) {
            Err(Fault::new("plural", "must be 1 to 40 letters on one line"))
        } else if self.crown_base > 0.9 || (habit == Habit::Conical && self.crown_base > 0.5) {
            Err(Fault::new("crown_base", "must be at most 0.9, or 0.5 when the habit is conical"))
        } else if self.life.is_some() && !self.is_woody() {
            Err(Fault::new("life", "is only for a tree or a shrub with leaves"))
        } else if self.bears(Food::Grass) {
            Err(Fault::new("crop.food", "must be berries, nuts or leaves"))
        } else if self.climbable && habit == Habit::Spreading {
            Err(Fault::new("climbable", "does not go with a spreading habit"))
        } else if self.climbable && (!self.is_tree() || self.trunk_radius > 0.03) {
            Err(Fault::new("climbable", "is only for a tree whose trunk_radius is at most 0.03"))
        } else if self.is_tree() && self.trunk_radius == 0.0 {
            Err(Fault::new("trunk_radius", "must be above 0 for a tree"))
        } else {
            Ok(())
        }
    }
}

/// Plants in a biome the kinds that name it as their habitat.
pub(super) fn add_to_biome(kinds: &[Embedded<PlantKind>], biome: &mut Biome) {
    for kind in kinds {
        let is_listed = biome.plants.iter().any(|planting| planting.kind == kind.name());
        if let Some(&PerHectare(per_hectare)) = kind.habitat.get(&biome.name).filter(|_| !is_listed) {
            biome.plants.push(Planting {
                kind: kind.name(),
                per_hectare,
                height_m: kind.height_m,
                on_shore: kind.on_shore,
            });
        }
    }
}

fn needed_if<T>(is_needed: bool, table: &Option<T>, key: &str, reason: String) -> Result<(), Fault> {
    match (is_needed, table.is_some()) {
        (true, false) => Err(Fault::new(key, format!("is needed when {reason}; add it"))),
        (false, true) => Err(Fault::new(key, format!("does nothing when {reason}; remove it"))),
        _ => Ok(()),
    }
}

impl Bark {
    /// High on the trunk, and on the limbs.
    pub fn crown_colour(&self) -> Albedo {
        self.crown_colour.unwrap_or(self.colour)
    }
}
