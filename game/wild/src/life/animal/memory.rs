//! Where an animal last met danger, water and food.

use crate::{TICKS_PER_SECOND, Tick};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// How long a threat is remembered after it was last noticed.
pub(crate) const THREAT_TICKS: u64 = 9 * TICKS_PER_SECOND;
/// Threats nearer each other than this are remembered as one.
const MERGE_M: f32 = 15.0;
/// How long water and food are remembered.
pub(crate) const RECALL_DAYS: f32 = 2.0;

/// Where something was, and when.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub(crate) position: Vec2,
    pub(crate) tick: Tick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub threats: [Option<Sighting>; 3],
    pub water: Option<Sighting>,
    pub food: Option<Sighting>,
    /// Where it last was in one of its own biomes.
    pub country: Option<Vec2>,
}

impl Memory {
    /// It takes the place of a threat close by, or else of the oldest.
    pub fn note_threat(&mut self, new: Sighting) {
        let claim = |slot: &&mut Option<Sighting>| match slot {
            Some(old) if old.position.distance(new.position) < MERGE_M => 0,
            Some(old) => 2 + old.tick.0,
            None => 1,
        };
        if let Some(slot) = self.threats.iter_mut().min_by_key(claim) {
            *slot = slot.filter(|old| old.tick > new.tick).or(Some(new));
        }
    }

    pub fn threats(&self, now: Tick) -> impl Iterator<Item = Sighting> + Clone + use<> {
        self.threats.into_iter().flatten().filter(move |threat| now.ticks_since(threat.tick) < THREAT_TICKS)
    }

    pub fn latest_threat(&self, now: Tick) -> Option<Sighting> {
        self.threats(now).max_by_key(|threat| threat.tick)
    }
}
