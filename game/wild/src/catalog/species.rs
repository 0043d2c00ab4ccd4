use super::{
    body::{Body, Coat},
    data::DataFile,
};
use crate::{
    Error, Result,
    store::{
        self,
        value::{names, positive, within},
    },
};
use serde::{Deserialize, Serialize};
use std::path::Path;

const VERSION: u32 = 1;
const GRAVITY_MPS2: f32 = 9.81;

/// One file of `data/species/`; `docs/species.md` describes its keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Species {
    version: u32,
    /// The file's name.
    #[serde(default)]
    pub name: String,
    #[serde(deserialize_with = "positive::<_, 10000>")]
    pub mass_kg: f32,
    pub motion: Motion,
    pub diet: Diet,
    pub(crate) needs: Appetites,
    pub senses: Perception,
    pub(crate) group: GroupLife,
    pub body: Body,
    pub coat: Coat,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Motion {
    #[serde(deserialize_with = "positive::<_, 10>")]
    pub walk_mps: f32,
    #[serde(deserialize_with = "positive::<_, 20>")]
    pub trot_mps: f32,
    #[serde(deserialize_with = "positive::<_, 35>")]
    pub sprint_mps: f32,
    #[serde(deserialize_with = "positive::<_, 30>")]
    pub(crate) acceleration_mps2: f32,
    /// How long full stamina lasts at a sprint.
    #[serde(deserialize_with = "positive::<_, 600>")]
    pub(crate) sprint_seconds: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Diet {
    pub grass: bool,
    /// Species that it hunts, and eats when it finds them dead.
    #[serde(deserialize_with = "names")]
    pub(crate) prey: Vec<String>,
    /// The mass of healthy prey that one hunter can bring down; a pack adds its members' up.
    #[serde(deserialize_with = "within::<_, 0, 10000>")]
    pub(crate) overpowers_kg: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Appetites {
    #[serde(deserialize_with = "within::<_, 0, 50>")]
    pub hunger_per_day: f32,
    #[serde(deserialize_with = "within::<_, 0, 50>")]
    pub thirst_per_day: f32,
    /// The share of a day that it takes to go from starving to full.
    #[serde(deserialize_with = "positive::<_, 1>")]
    pub meal_days: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Perception {
    #[serde(deserialize_with = "positive::<_, 1000>")]
    pub(crate) sight_m: f32,
    /// It runs from a running predator that is nearer than this.
    #[serde(deserialize_with = "within::<_, 0, 500>")]
    pub(crate) flight_m: f32,
    /// The width of the picture in a shot through its eyes.
    #[serde(deserialize_with = "within::<_, 20, 120>")]
    pub view_degrees: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroupLife {
    /// 1 for a solitary species.
    #[serde(deserialize_with = "within::<_, 1, 200>")]
    pub most_members: f32,
    #[serde(deserialize_with = "positive::<_, 50>")]
    pub spacing_m: f32,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub loneliness_per_day: f32,
    /// How often a follower strikes out alone.
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub departures_per_day: f32,
}

impl Species {
    /// Reads and checks one species file.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&DataFile::read(path)?)
    }

    pub(super) fn parse(file: &DataFile) -> Result<Self> {
        let species: Self = store::parse_toml(&file.path, &file.text, VERSION)?;
        species.check().map_err(|cause| Error::file(&file.path, cause))?;
        Ok(Self { name: file.name.clone(), ..species })
    }

    /// Checks what no single value can show.
    pub fn check(&self) -> std::result::Result<(), String> {
        let Motion { walk_mps, trot_mps, sprint_mps, .. } = self.motion;
        if walk_mps > trot_mps || trot_mps > sprint_mps {
            return Err("[motion] walk_mps, trot_mps and sprint_mps must rise in that order".into());
        }
        if !self.diet.grass && self.diet.prey.is_empty() {
            return Err("[diet] needs grass = true or some prey".into());
        }
        self.body.check(&self.coat)
    }

    /// Speed made independent of size: animals of one Froude number use one gait.
    pub fn froude(&self, speed_mps: f32) -> f32 {
        speed_mps * speed_mps / (GRAVITY_MPS2 * self.body.hind_leg.root.y)
    }

    /// The ground covered by one full cycle of the legs, after Alexander and Jayes (1983).
    pub fn stride_m(&self, speed_mps: f32) -> f32 {
        2.3 * self.body.hind_leg.root.y * libm::powf(self.froude(speed_mps), 0.3)
    }
}
