//! Random numbers that depend only on what they are for, never on who drew first.

use glam::Vec2;
use rand::{
    Rng, RngCore,
    distributions::{Distribution, Standard},
};
use std::f32::consts::TAU;

/// A counter-based generator, narrowed by keys such as an id, a tick and a purpose.
///
/// The methods here take it by value, so asking twice gives the same answer. As a [`rand::Rng`] it is a stream, for
/// any of rand's distributions: the first number is that of its key, and the nth after it that of `index(n)`.
#[derive(Clone, Copy, Debug)]
pub struct KeyedRng {
    key: u64,
    drawn: u64,
}

impl RngCore for KeyedRng {
    #[inline]
    fn next_u32(&mut self) -> u32 {
        (self.next_u64() >> 32) as u32
    }

    #[inline]
    fn next_u64(&mut self) -> u64 {
        let bits = if self.drawn == 0 { self.key } else { self.key(self.drawn).key };
        self.drawn += 1;
        bits
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        for chunk in bytes.chunks_mut(size_of::<u64>()) {
            chunk.copy_from_slice(&self.next_u64().to_le_bytes()[..chunk.len()]);
        }
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand::Error> {
        self.fill_bytes(bytes);
        Ok(())
    }
}

// rand's `gen_range`, `gen_bool` and `choose` use the bits differently from `between`, `chance` and `pick`, and would
// give every seed another history.
impl KeyedRng {
    pub fn new(seed: u64) -> Self {
        Self { key: 0, drawn: 0 }.key(seed)
    }

    /// An unrelated generator for each `key`, by the SplitMix64 finaliser.
    pub fn key(self, key: impl Into<u64>) -> Self {
        let mut bits = (self.key ^ key.into()).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self { key: bits ^ (bits >> 31), drawn: 0 }
    }

    pub fn index(self, index: usize) -> Self {
        self.key(index as u64)
    }

    #[inline]
    pub fn purpose(self, purpose: &str) -> Self {
        self.key(purpose.bytes().fold(0u64, |sum, byte| sum.wrapping_mul(131).wrapping_add(byte.into())))
    }

    fn standard<T>(mut self) -> T
    where
        Standard: Distribution<T>,
    {
        self.sample(Standard)
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.standard()
    }

    /// From 0 up to, and not including, 1.
    #[inline]
    pub fn unit(self) -> f32 {
        self.standard()
    }

    #[inline]
    pub fn between(self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// About normal, with mean 0 and standard deviation 1.
    pub fn bell(self) -> f32 {
        let [first, second, third]: [f32; 3] = self.standard();
        2.0 * (first + second + third) - 3.0
    }

    #[inline]
    pub fn chance(self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// None if there are no choices.
    pub fn pick<T>(self, choices: &[T]) -> Option<&T> {
        choices.get((self.bits() as usize).checked_rem(choices.len())?)
    }

    /// A point spread evenly over the unit disc.
    #[inline]
    pub fn in_disc(self) -> Vec2 {
        let [turns, area]: [f32; 2] = self.standard();
        Vec2::from_angle(turns * TAU) * area.sqrt()
    }

    /// A point spread evenly over the unit square.
    #[inline]
    pub fn in_square(self) -> Vec2 {
        Vec2::from_array(self.standard())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Histories rest on these numbers, so an upgrade of rand must not change them.
    #[test]
    fn rands_standard_distribution_takes_the_top_bits_of_each_key_in_turn() {
        let top_24_bits = |rng: KeyedRng| (rng.key >> 40) as f32 / (1 << 24) as f32;
        assert_eq!(KeyedRng::new(0).next_u64(), 0xe220_a839_7b1d_cdaf);
        for mut rng in (0..1000).map(KeyedRng::new) {
            let expected = [rng, rng.index(1), rng.index(2)].map(top_24_bits);
            assert_eq!(rng.in_square(), Vec2::new(expected[0], expected[1]));
            assert_eq!([(); 3].map(|()| rng.sample::<f32, _>(Standard)), expected);
        }
    }
}
