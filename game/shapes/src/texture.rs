use base::random::KeyedRng;
use glam::{USizeVec2, Vec2, Vec4};
use rayon::prelude::*;

/// Four linear channels of 8 bits, in rows.
#[derive(Clone)]
pub struct Texture {
    pub width: usize,
    pub height: usize,
    pub texels: Vec<[u8; 4]>,
}

/// What lies past a texture's edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

impl Texture {
    pub(crate) fn from_fn(width: usize, height: usize, texel: impl Fn(usize, usize) -> Vec4 + Sync) -> Self {
        let texels = (0..width * height)
            .into_par_iter()
            .with_min_len(width)
            .map(|index| quantise(texel(index % width, index / width)))
            .collect();
        Self { width, height, texels }
    }

    /// Bilinear, at a place in texels.
    pub(crate) fn sample(&self, at: Vec2) -> Vec4 {
        let last = USizeVec2::new(self.width, self.height) - 1;
        let cell = at.as_usizevec2().min(last - 1);
        let within = (at - cell.as_vec2()).clamp(Vec2::ZERO, Vec2::ONE);
        let texel = |x: usize, y: usize| Vec4::from(self.texels[(cell.y + y) * self.width + cell.x + x].map(f32::from));
        let row = |y| texel(0, y).lerp(texel(1, y), within.x);
        row(0).lerp(row(1), within.y) / 255.0
    }

    /// Paints the texels from one corner up to the other, which may lie outside.
    pub(crate) fn fill(&mut self, [low, high]: [USizeVec2; 2], texel: impl Fn(usize, usize) -> Vec4 + Sync) {
        let rows = self.texels.par_chunks_mut(self.width).enumerate().take(high.y).skip(low.y);
        rows.for_each(|(y, row)| {
            row.iter_mut().enumerate().take(high.x).skip(low.x).for_each(|(x, own)| *own = quantise(texel(x, y)));
        });
    }
}

pub(crate) fn quantise(channels: Vec4) -> [u8; 4] {
    channels.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
}

/// Tiling noise about 0.5. Red and green are broad, blue is fine, and alpha has the creases of rock.
pub fn noise_texture() -> Texture {
    const SIDE: usize = 256;
    const OCTAVES: u32 = 8;
    let lattices = [0, 1, 2, 3].map(|channel| {
        Vec::from_iter((0..OCTAVES).map(|octave| Lattice::new(KeyedRng::new(channel).key(octave), 1 << octave)))
    });
    Texture::from_fn(SIDE, SIDE, |x, y| {
        let at = Vec2::new(x as f32, y as f32) / SIDE as f32;
        let octaves = |channel: usize, first: usize, falloff: f32| {
            let finer = lattices[channel][first..].iter().zip(0..);
            finer.map(move |(lattice, step)| (lattice.noise(at), falloff.powi(step)))
        };
        let rolling = |channel, first, falloff| {
            0.5 + 0.5 * octaves(channel, first, falloff).map(|(value, weight)| value * weight).sum::<f32>()
        };
        let creased = 0.12 + octaves(3, 2, 0.62).map(|(value, weight)| value.abs() * weight).sum::<f32>() * 0.8;
        Vec4::new(rolling(0, 2, 0.55), rolling(1, 2, 0.68), rolling(2, 4, 0.85), creased)
    })
}

/// Gradient noise that repeats after `period` cells, which the `noise` crate's two-dimensional kinds do not.
pub(crate) struct Lattice {
    period: u32,
    /// In rows.
    slopes: Vec<Vec2>,
}

impl Lattice {
    pub fn new(rng: KeyedRng, period: u32) -> Self {
        let slope =
            |index: u32| Vec2::from_angle(rng.key(index % period).key(index / period).unit() * std::f32::consts::TAU);
        Self { period, slopes: (0..period * period).map(slope).collect() }
    }

    /// From about -0.6 to 0.6. It repeats after 1.
    pub fn noise(&self, at: Vec2) -> f32 {
        let cells = (at - at.floor()) * self.period as f32 + 0.31;
        let cell = cells.as_uvec2();
        let within = cells - cell.as_vec2();
        let corner = |x: u32, y: u32| {
            let index = (cell.y + y) % self.period * self.period + (cell.x + x) % self.period;
            self.slopes[index as usize].dot(within - Vec2::new(x as f32, y as f32))
        };
        let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * ease.x;
        row(0) + (row(1) - row(0)) * ease.y
    }
}
