use crate::land::{Land, Place, SpawnArea};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// What a scene stores: the valley before any time has passed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// Keys the animals' random numbers. The land does not depend on it once it is generated.
    pub seed: u64,
    pub land: Arc<Land>,
    pub places: Vec<Place>,
    pub spawn_areas: Vec<SpawnArea>,
    /// The species that think with a [registered brain](crate::life::register_brain), and its name.
    #[serde(default)]
    pub minds: BTreeMap<String, String>,
}
