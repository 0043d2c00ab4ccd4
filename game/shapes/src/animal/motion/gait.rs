//! What each gait asks of the feet and the trunk.

use glam::Vec4;
use wild::catalog::{Gait, Species};

/// One gait, or a blend of two.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// When the left hind, left fore, right hind and right fore land, as shares of a stride.
    pub landings: Vec4,
    /// The share of a stride that a foot is down.
    pub duty: f32,
    /// How high a foot is lifted, as a share of the leg.
    pub lift: f32,
    /// How far the wrist folds as a foreleg swings.
    pub wrist_rad: f32,
    /// How far the body springs twice a stride, from 0 to 1.
    pub bounce: f32,
    /// How far it leaps, rocks and arches once a stride, from 0 to 1.
    pub leap: f32,
}

impl Style {
    fn of(gait: Gait) -> Self {
        let (landings, duty, lift, wrist_rad, bounce, leap) = match gait {
            Gait::Walk => ([0.0, 0.25, 0.5, 0.75], 0.65, 0.07, 0.95, 0.0, 0.0),
            Gait::Amble => ([0.0, 0.22, 0.5, 0.72], 0.5, 0.11, 1.2, 0.3, 0.0),
            Gait::Trot => ([0.0, 0.5, 0.5, 1.0], 0.42, 0.14, 1.5, 1.0, 0.0),
            Gait::TransverseGallop => ([0.0, 0.5, 0.1, 0.6], 0.3, 0.24, 1.8, 0.0, 1.0),
            Gait::RotaryGallop => ([0.0, 0.6, 0.1, 0.5], 0.28, 0.27, 1.9, 0.0, 1.0),
            Gait::Hop => ([0.0, 0.42, 0.0, 0.58], 0.6, 0.13, 0.9, 0.0, 0.55),
            Gait::HalfBound => ([0.0, 0.45, 0.0, 0.6], 0.3, 0.26, 1.2, 0.0, 1.0),
            Gait::Bound => ([0.0, 0.5, 0.0, 0.5], 0.3, 0.26, 1.2, 0.0, 1.0),
        };
        Self { landings: Vec4::from(landings), duty, lift, wrist_rad, bounce, leap }
    }

    /// `gait` runs from 0 to 2 through the species' three gaits.
    pub fn blended(species: &Species, gait: f32) -> Self {
        let index = usize::from(gait > 1.0);
        let slower = Self::of(species.motion.gaits[index]);
        let faster = Self::of(species.motion.gaits[index + 1]);
        let between = |slower: f32, faster: f32| slower + (faster - slower) * (gait - index as f32);
        Self {
            landings: slower.landings.lerp(faster.landings, gait - index as f32),
            duty: between(slower.duty, faster.duty),
            lift: between(slower.lift, faster.lift),
            wrist_rad: between(slower.wrist_rad, faster.wrist_rad),
            bounce: between(slower.bounce, faster.bounce),
            leap: between(slower.leap, faster.leap),
        }
    }
}
