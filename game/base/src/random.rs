//! Random numbers that depend only on what they are for, never on who drew first.

use glam::Vec2;
use std::f32::consts::TAU;

/// A stateless source, narrowed by keys such as an id, a tick and a purpose.
#[derive(Clone, Copy, Debug)]
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(0).key(seed)
    }

    /// An unrelated source for each `key`, by the SplitMix64 finaliser.
    pub fn key(self, key: impl Into<u64>) -> Self {
        let mut bits = (self.0 ^ key.into()).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    pub fn index(self, index: usize) -> Self {
        self.key(index as u64)
    }

    #[inline]
    pub fn purpose(self, purpose: &str) -> Self {
        self.key(purpose.bytes().fold(0u64, |sum, byte| sum.wrapping_mul(131).wrapping_add(byte.into())))
    }

    pub fn bits(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// From 0 up to, and not including, 1.
    pub fn unit(self) -> f32 {
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// About normal, with mean 0 and standard deviation 1.
    pub fn bell(self) -> f32 {
        2.0 * (self.unit() + self.index(1).unit() + self.index(2).unit()) - 3.0
    }

    pub fn chance(self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A point spread evenly over the unit disc.
    pub fn in_disc(self) -> Vec2 {
        Vec2::from_angle(self.unit() * TAU) * self.index(1).unit().sqrt()
    }

    /// A point spread evenly over the unit square.
    pub fn in_square(self) -> Vec2 {
        Vec2::new(self.unit(), self.index(1).unit())
    }
}
