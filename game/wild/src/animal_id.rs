use serde::{Deserialize, Serialize};

/// Names one animal for the whole life of a valley.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AnimalId(pub u32);
