//! A square of ground that repeats, on which things are laid over one another.

use crate::texture::{Lattice, quantise};
use base::random::KeyedRng;
use glam::{IVec2, Vec2, Vec4};

/// In texels. As in `surfaces.glsl`.
pub(super) const SIDE: usize = 512;

#[derive(Clone, Copy)]
pub(super) struct Texel {
    /// In texels.
    pub height: f32,
    /// Multiplies the surface's colour.
    pub shade: f32,
    /// From 0 to 1. Each surface gives it a meaning.
    pub hue: f32,
}

pub(super) struct Relief(Vec<Texel>);

/// An ellipse, in texels.
pub(super) struct Stamp {
    pub centre: Vec2,
    /// One radius, as a direction too.
    pub along: Vec2,
    pub across: f32,
}

/// Octaves of noise that repeat after 1.
pub(super) struct Fractal(Vec<(Lattice, f32)>);

impl Fractal {
    /// Each octave has twice the cells of the last, and `falloff` times its weight.
    pub fn new(rng: KeyedRng, first_cells: u32, octaves: u32, falloff: f32) -> Self {
        Self(Vec::from_iter(
            (0..octaves).map(|it| (Lattice::new(rng.key(it), first_cells << it), falloff.powi(it as i32))),
        ))
    }

    pub fn at(&self, point: Vec2) -> f32 {
        self.0.iter().map(|(lattice, weight)| lattice.noise(point) * weight).sum()
    }
}

impl Relief {
    /// `texel` is given points from 0 to 1.
    pub fn from_fn(texel: impl Fn(Vec2) -> Texel) -> Self {
        let point = |index: usize| Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32;
        Self((0..SIDE * SIDE).map(|index| texel(point(index))).collect())
    }

    fn index(place: IVec2) -> usize {
        let wrapped = place.rem_euclid(IVec2::splat(SIDE as i32)).as_usizevec2();
        wrapped.y * SIDE + wrapped.x
    }

    /// Lays a thing wherever it is the highest. `texel` is given points from -1 to 1 along and across the stamp.
    pub fn lay(&mut self, stamp: &Stamp, texel: impl Fn(Vec2) -> Option<Texel>) {
        let aside = stamp.along.normalize_or(Vec2::X).perp();
        let reach = stamp.along.abs() + aside.abs() * stamp.across;
        let low = (stamp.centre - reach).floor().as_ivec2();
        let high = (stamp.centre + reach).ceil().as_ivec2();
        for place in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let offset = place.as_vec2() - stamp.centre;
            let within =
                Vec2::new(offset.dot(stamp.along) / stamp.along.length_squared(), offset.dot(aside) / stamp.across);
            if within.abs().max_element() < 1.0 {
                let own = &mut self.0[Self::index(place)];
                *own = texel(within).filter(|laid| laid.height > own.height).unwrap_or(*own);
            }
        }
    }

    /// Red is shade with what lies low darkened by `occlusion`, green and blue are the normal's tilt, and alpha is the
    /// hue. The first three lie about 0.5, so that the surface keeps its colour as it fades with distance.
    pub fn texels(&self, occlusion: f32) -> Vec<[u8; 4]> {
        const AROUND: [[i32; 2]; 8] = [[2, 0], [-2, 0], [0, 2], [0, -2], [4, 4], [-4, 4], [4, -4], [-4, -4]];
        let place = |index: usize| IVec2::new((index % SIDE) as i32, (index / SIDE) as i32);
        let height = |place: IVec2| self.0[Self::index(place)].height;
        let shade = |(index, texel): (usize, &Texel)| {
            let rise = |step: [i32; 2]| {
                (height(place(index) + IVec2::from(step)) - texel.height) / step[0].abs().max(2) as f32
            };
            let hidden: f32 = AROUND.map(|step| rise(step).clamp(0.0, 1.0)).iter().sum();
            texel.shade * (1.0 - occlusion * hidden / AROUND.len() as f32).max(0.08)
        };
        let shades: Vec<f32> = self.0.iter().enumerate().map(shade).collect();
        let mean = shades.iter().sum::<f32>() / shades.len() as f32;
        let texel = |(index, shade): (usize, &f32)| {
            let fall = |step: IVec2| (height(place(index) - step) - height(place(index) + step)) / 2.0;
            let slope = Vec2::new(fall(IVec2::X), fall(IVec2::Y));
            let tilt = slope / (1.0 + slope.length_squared()).sqrt() * 0.5 + 0.5;
            quantise(Vec4::new(shade / mean / 2.0, tilt.x, tilt.y, self.0[index].hue))
        };
        shades.iter().enumerate().map(texel).collect()
    }
}
