//! A path that an animal is following.

use crate::Tick;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Route {
    pub waypoints: Arc<[Vec2]>,
    pub next: usize,
    /// Where it was when its progress was last checked, and when.
    pub(crate) checked: (Vec2, Tick),
    pub(crate) setbacks: u8,
}

impl Route {
    pub fn end(&self) -> Option<Vec2> {
        self.waypoints.last().copied()
    }

    /// Whether it has been followed at `tick` or since.
    pub fn is_from(&self, tick: Tick) -> bool {
        self.checked.1 >= tick
    }
}
