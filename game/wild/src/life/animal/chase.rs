//! A hunt that an animal is taking part in.

use crate::{Tick, animal_id::AnimalId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chase {
    /// The others take their prey and their phase from this one.
    pub leader: AnimalId,
    pub started_tick: Tick,
    /// When the running began.
    pub rush_tick: Option<Tick>,
    pub(crate) phase: HuntPhase,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HuntPhase {
    Approach,
    Test,
    Rush,
}

impl Chase {
    /// One that is run from the start.
    pub(crate) fn rushing(leader: AnimalId, tick: Tick) -> Self {
        Self { leader, started_tick: tick, rush_tick: Some(tick), phase: HuntPhase::Rush }
    }
}
