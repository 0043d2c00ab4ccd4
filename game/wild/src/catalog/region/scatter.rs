//! The small things that lie or grow on a region's ground. They are only drawn: no animal knows of them.

use super::seasons::Ramp;
use base::{
    store::{
        Fault, Name,
        value::{Albedo, Positive, Whole, Within, by_name},
    },
    word_enum,
};
use serde::Deserialize;
use std::collections::BTreeMap;

const MOST_KINDS: usize = 64;
/// Of all kinds together. More would take seconds a frame.
const MOST_PIECES_PER_M2: f32 = 5000.0;

/// One `[[scatter]]` table. `docs/scatter.md` describes its keys.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    pub shape: ScatterShape,
    #[serde(with = "Positive::<6>")]
    pub from_m: f32,
    #[serde(with = "Positive::<6>")]
    pub to_m: f32,
    /// The blades, leaves or stems of one.
    #[serde(default = "one_piece", with = "Whole::<1, 400>")]
    pub pieces: usize,
    #[serde(with = "Positive::<50>")]
    pub per_m2: f32,
    pub on: Grounds,
    /// It lies on top of the snow there, and goes with it.
    #[serde(default)]
    pub on_snow: bool,
    #[serde(default, deserialize_with = "by_name")]
    pub(in crate::catalog) biomes: BTreeMap<String, Share>,
    /// If there are any, it lies only under or beside plants of these kinds.
    #[serde(default)]
    pub under: Vec<Name>,
    pub patches: Option<Patches>,
    /// When it is there. With none, it always is.
    pub time: Option<Ramp>,
    pub colours: [Albedo; 2],
    /// What those become when the foliage has turned.
    pub turned: Option<Albedo>,
    /// Of a flower, a seed head, a cap, a berry, or the moss on a stone.
    pub accent: Option<Albedo>,
}

word_enum! {
    pub enum ScatterShape {
        Stone, Pebble, Clod, Ledge, Stick, Stump, Cone, Mushroom, Cushion,
        Leaves, Strands, Tussock, Stalks, Flowers, Herb, Bush, Sapling,
    }
}

/// A share for each kind of ground.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grounds {
    #[serde(with = "Within::<0, 1>")]
    pub meadow: f32,
    #[serde(with = "Within::<0, 1>")]
    pub woods: f32,
    #[serde(with = "Within::<0, 1>")]
    pub rock: f32,
    #[serde(with = "Within::<0, 1>")]
    pub scree: f32,
    #[serde(with = "Within::<0, 1>")]
    pub shore: f32,
    #[serde(with = "Within::<0, 1>")]
    pub shallows: f32,
    #[serde(with = "Within::<0, 1>")]
    pub stream: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patches {
    #[serde(with = "Positive::<1000>")]
    pub width_m: f32,
    /// The share of the ground that they take.
    #[serde(with = "Within::<0, 1>")]
    pub cover: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(in crate::catalog) struct Share(#[serde(with = "Within::<0, 1>")] f32);

fn one_piece() -> usize {
    1
}

impl Scatter {
    /// The share of its number that a biome has.
    pub fn share_in(&self, biome: &str) -> f32 {
        self.biomes.get(biome).map_or(1.0, |share| share.0)
    }
}

impl Grounds {
    pub fn dot(&self, other: &Self) -> f32 {
        let shares = |it: &Self| [it.meadow, it.woods, it.rock, it.scree, it.shore, it.shallows, it.stream];
        shares(self).into_iter().zip(shares(other)).map(|(own, its)| own * its).sum()
    }
}

pub(super) fn check(kinds: &[Scatter]) -> Result<(), Fault> {
    if kinds.len() > MOST_KINDS {
        return Err(Fault::new("scatter", format!("may be given {MOST_KINDS} times at most")));
    }
    let mut pieces_per_m2 = 0.0;
    for (number, kind) in (1..).zip(kinds) {
        let key = |key: &str| format!("scatter.{number}.{key}");
        pieces_per_m2 += kind.per_m2 * kind.pieces as f32;
        if kind.to_m < kind.from_m {
            return Err(Fault::new(key("to_m"), "must be at least from_m"));
        } else if kind.on.dot(&kind.on) == 0.0 {
            return Err(Fault::new(key("on"), "must give some ground a share above 0, as in { meadow = 1 }"));
        } else if pieces_per_m2 > MOST_PIECES_PER_M2 {
            let cause = format!("brings the pieces of all kinds to more than {MOST_PIECES_PER_M2} on a square metre");
            return Err(Fault::new(key("per_m2"), cause));
        }
        kind.time.iter().try_for_each(|time| time.check(&key("time")))?;
    }
    Ok(())
}
