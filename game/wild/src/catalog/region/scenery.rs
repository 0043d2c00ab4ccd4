//! The shape and the colours of a region's ground.

use base::math::weighted_choice;
use base::store::{
    Fault, Name,
    value::{Albedo, Positive, Rgb, Within},
};
use glam::Vec3;
use serde::Deserialize;

const MOST_FAR_TREES: usize = 16;

/// A trough between two ranges.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landform {
    /// Of the northern range before erosion, as a share of the map's width.
    #[serde(with = "Within::<0, 1>")]
    pub peak_height: f32,
    /// Its height, as a share of the northern range's.
    #[serde(with = "Within::<0, 1>")]
    pub southern_range: f32,
    /// As a share of the map's width.
    #[serde(with = "Within::<0, 1>")]
    pub floor_width: f32,
    #[serde(with = "Within::<0, 50>")]
    pub floor_hills_m: f32,
    /// What the hills gain away from the middle.
    #[serde(with = "Within::<0, 50>")]
    pub outer_hills_m: f32,
    #[serde(with = "Within::<0, 50>")]
    pub crags_m: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rock {
    /// Its strata alternate between these.
    pub beds: [Albedo; 2],
    /// How steeply the strata lie, with 0 for level.
    #[serde(with = "Within::<{ -4 }, 4>")]
    pub dip: f32,
    /// Multiplies faces that water has stained.
    #[serde(with = "Rgb::<4>")]
    pub stained_tint: Vec3,
    /// Multiplies faces that have lately broken off.
    #[serde(with = "Rgb::<4>")]
    pub fresh_tint: Vec3,
    pub scree: Albedo,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoilColours {
    pub bare: Albedo,
    /// Under trees.
    pub litter: Albedo,
    pub shingle: Albedo,
    pub mud: Albedo,
    /// The mean of the whole land, which lights undersides.
    pub bounce: Albedo,
}

/// A biome gives the colours of its living turf.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GrassColours {
    pub dry: Albedo,
    /// Multiplies the brightness of turf that has turned.
    #[serde(with = "Rgb::<4>")]
    pub straw_tint: Vec3,
    pub flowers: [Albedo; 3],
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaterColours {
    pub shallow: Albedo,
    pub deep: Albedo,
}

/// The land beyond the map's edge.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Backdrop {
    /// Multiplies the height of its ranges, which follows that of the valley.
    #[serde(with = "Within::<0, 4>")]
    pub ranges: f32,
    pub woods: Albedo,
    pub lowland: Albedo,
    pub upland: Albedo,
    /// From 0 for open country to 1 for closed woods.
    #[serde(with = "Within::<0, 1>")]
    pub tree_density: f32,
    pub trees: Vec<FarTree>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FarTree {
    pub kind: Name,
    #[serde(with = "Positive::<1000>")]
    weight: f32,
    #[serde(with = "Positive::<50>")]
    pub from_m: f32,
    #[serde(with = "Positive::<50>")]
    pub to_m: f32,
}

impl Backdrop {
    /// The tree that a `roll` from 0 to 1 draws.
    pub fn tree(&self, roll: f32) -> Option<&FarTree> {
        weighted_choice(self.trees.iter().map(|tree| (tree, tree.weight)), roll)
    }

    pub(super) fn check(&self) -> Result<(), Fault> {
        if self.trees.len() > MOST_FAR_TREES {
            return Err(Fault::new("backdrop.trees", format!("may list {MOST_FAR_TREES} at most")));
        }
        Ok(())
    }
}
