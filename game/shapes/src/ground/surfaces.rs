//! What each kind of ground is made of, seen from above. A square is 2.5 m wide, so that a texel is 5 mm.
//! Pebbles, rock, snow and clumps are also drawn several times as large.

use super::relief::{Fractal, Relief, SIDE, Stamp, Texel};
use crate::Texture;
use base::{math::smoothstep, random::KeyedRng};
use glam::{IVec2, Vec2};
use rayon::prelude::*;
use std::{f32::consts::TAU, sync::OnceLock};
use strum::VariantArray;

/// In the order that `surfaces.glsl` numbers them.
#[derive(Clone, Copy, strum_macros::VariantArray)]
pub enum Surface {
    Turf,
    Needles,
    Leaves,
    Earth,
    Pebbles,
    Rock,
    Snow,
    Clumps,
}

/// The surfaces, one above another.
pub fn surface_atlas() -> &'static Texture {
    static ATLAS: OnceLock<Texture> = OnceLock::new();
    ATLAS.get_or_init(|| {
        let paint = |&surface: &Surface| {
            let rng = KeyedRng::new(surface as u64).purpose("surface");
            match surface {
                Surface::Turf => turf(rng).texels(0.6),
                Surface::Needles => needles(rng).texels(0.9),
                Surface::Leaves => leaves(rng).texels(1.3),
                Surface::Earth => earth(rng).texels(0.9),
                Surface::Pebbles => pebbles(rng).texels(0.8),
                Surface::Rock => rock(rng).texels(0.6),
                Surface::Snow => snow(rng).texels(0.25),
                Surface::Clumps => clumps(rng).texels(0.9),
            }
        };
        let squares: Vec<_> = Surface::VARIANTS.par_iter().map(paint).collect();
        Texture { width: SIDE, height: SIDE * squares.len(), texels: squares.concat() }
    })
}

/// Lumpy and dark, for other things to lie on.
fn soil(rng: KeyedRng, shade: f32) -> Relief {
    let lumps = Fractal::new(rng, 32, 3, 0.7);
    Relief::from_fn(|at| {
        let lump = lumps.at(at);
        Texel { height: lump * 2.5, shade: shade * (1.0 + 0.5 * lump), hue: 0.5 }
    })
}

fn anywhere(rng: KeyedRng, radius: f32, across: f32) -> Stamp {
    let along = Vec2::from_angle(rng.purpose("turn").unit() * TAU) * radius;
    Stamp { centre: rng.purpose("place").in_square() * SIDE as f32, along, across }
}

/// From `low` to `high`, with the small far commoner.
fn mostly_small(rng: KeyedRng, low: f32, high: f32) -> f32 {
    (rng.purpose("size").between(high.powi(-2), low.powi(-2))).powf(-0.5)
}

/// A blade, a needle or a twig.
fn lay_strand(relief: &mut Relief, stamp: &Stamp, top: Texel) {
    relief.lay(stamp, |at| Some(Texel { height: top.height + at.x * 0.6 - at.y * at.y * stamp.across, ..top }));
}

/// With a few flat faces.
fn lay_stone(relief: &mut Relief, rng: KeyedRng, radius: f32, base: f32) {
    let stamp = anywhere(rng, radius, radius * rng.between(0.55, 0.9));
    let faces = [0, 1, 2, 3, 4].map(|face| {
        let own = rng.index(face);
        Vec2::from_angle((face as f32 + own.between(-0.35, 0.35)) * TAU / 5.0) * own.index(1).between(1.1, 1.5)
    });
    let lean = rng.purpose("lean").in_disc() * 0.45;
    let shade = rng.purpose("shade").between(0.7, 1.35);
    let hue = rng.purpose("hue").unit();
    relief.lay(&stamp, |at| {
        let inside = 1.0 - faces.iter().fold(at.length(), |most, face| most.max(face.dot(at)));
        let height = base + radius * ((inside * 1.8).min(0.45 + inside * 0.2) + lean.dot(at));
        (inside > 0.0).then_some(Texel { height, shade, hue })
    });
}

/// The hue is how dead a blade is.
fn turf(rng: KeyedRng) -> Relief {
    let mut relief = soil(rng, 0.6);
    let thatch = Fractal::new(rng.index(1), 8, 2, 0.6);
    for tuft in (0..2600).map(|index| rng.purpose("tuft").index(index)) {
        let root = tuft.in_square() * SIDE as f32;
        let deadness = smoothstep(-0.1, 0.5, thatch.at(root / SIDE as f32));
        let shade = tuft.purpose("shade").between(0.75, 1.25);
        for blade in (0..10).map(|index| tuft.index(index)) {
            let along = blade.in_disc() * 7.0 + 0.5;
            let is_dead = blade.purpose("dead").chance(0.08 + 0.45 * deadness);
            let top = Texel {
                height: blade.index(3).between(1.0, 4.0),
                shade: shade * blade.index(4).between(0.8, 1.2),
                hue: if is_dead { 0.8 } else { 0.43 },
            };
            lay_strand(&mut relief, &Stamp { centre: root + along, along, across: 0.7 }, top);
        }
    }
    relief
}

/// The hue is how freshly a thing has fallen.
fn needles(rng: KeyedRng) -> Relief {
    let mut relief = soil(rng, 0.5);
    for own in (0..26_000).map(|index| rng.purpose("needle").index(index)) {
        let top =
            Texel { height: own.between(0.5, 2.5), shade: own.index(1).between(0.6, 1.4), hue: own.index(2).unit() };
        lay_strand(&mut relief, &anywhere(own, own.index(3).between(2.5, 5.0), 0.6), top);
    }
    for own in (0..420).map(|index| rng.purpose("twig").index(index)) {
        let radius = mostly_small(own, 9.0, 50.0);
        let top = Texel { height: own.between(3.0, 5.0), shade: own.index(1).between(0.5, 2.0), hue: 0.1 };
        lay_strand(&mut relief, &anywhere(own, radius, 0.6 + radius / 30.0), top);
    }
    for own in (0..500).map(|index| rng.purpose("flake").index(index)) {
        lay_stone(&mut relief, own, mostly_small(own, 2.5, 7.0), 2.0);
    }
    relief
}

/// The hue is how freshly a leaf has fallen.
fn leaves(rng: KeyedRng) -> Relief {
    const LEAVES: usize = 4200;
    let mut relief = soil(rng, 0.35);
    for index in 0..LEAVES {
        let own = rng.purpose("leaf").index(index);
        let freshness = index as f32 / LEAVES as f32;
        let radius = own.between(6.0, 11.0);
        let lean = own.purpose("lean").in_disc() * 3.0;
        let shade = own.purpose("shade").between(0.5, 1.0 + 0.7 * freshness);
        let hue = own.purpose("hue").unit() * (0.5 + 0.5 * freshness);
        relief.lay(&anywhere(own, radius, radius * 0.6), |at| {
            let height = 1.0 + freshness * 7.0 + lean.dot(at) + at.y.abs() * 1.5;
            (at.y.abs() < (1.0 - at.x * at.x) * (1.0 - 0.25 * at.x)).then_some(Texel { height, shade, hue })
        });
    }
    relief
}

/// With grit in it.
fn earth(rng: KeyedRng) -> Relief {
    let lumps = Fractal::new(rng, 16, 5, 0.55);
    let mut relief = Relief::from_fn(|at| {
        let lump = lumps.at(at);
        Texel { height: lump * 7.0, shade: 1.0 + 0.45 * lump, hue: 0.5 + 0.5 * lump }
    });
    for own in (0..1500).map(|index| rng.purpose("grit").index(index)) {
        lay_stone(&mut relief, own, mostly_small(own, 1.8, 11.0), 0.5);
    }
    relief
}

/// The hue is that of each stone.
fn pebbles(rng: KeyedRng) -> Relief {
    let mut relief = soil(rng, 0.85);
    for own in (0..9000).map(|index| rng.purpose("pebble").index(index)) {
        lay_stone(&mut relief, own, mostly_small(own, 2.8, 40.0), own.purpose("base").between(0.0, 3.0));
    }
    relief
}

/// Beds that are split into tilted blocks. Up the square is up the cliff, and the hue is lichen.
fn rock(rng: KeyedRng) -> Relief {
    let warp = Fractal::new(rng, 4, 4, 0.5);
    let grain = Fractal::new(rng.index(1), 16, 5, 0.7);
    let lichen = Fractal::new(rng.index(2), 16, 4, 0.75);
    let stains = Fractal::new(rng.index(3), 2, 3, 0.7);
    let breaks = [(IVec2::new(3, 3), 42.0), (IVec2::new(5, 13), 8.0), (IVec2::new(19, 27), 1.3)];
    let blocks = Vec::from_iter((0..).zip(breaks).map(|(key, (cells, _))| Blocks::new(rng.index(10 + key), cells)));
    Relief::from_fn(|at| {
        let bend = warp.at(at);
        let rough = grain.at(at);
        let warped = at + Vec2::new(rough * 0.006, bend * 0.035);
        let mut texel = Texel {
            height: rough * 2.2,
            shade: 1.0 + 0.35 * rough + 0.4 * stains.at(at * Vec2::new(7.0, 1.0)),
            hue: 0.5 + 0.7 * lichen.at(at),
        };
        for (blocks, (_, depth)) in blocks.iter().zip(breaks) {
            let (block, from_crack) = blocks.at(warped);
            // Cracks open and close along their length.
            let crack = smoothstep(0.045, 0.0, from_crack) * smoothstep(-0.05, 0.3, bend + block.shade * 0.3);
            texel.height += depth * (block.height - crack * 0.2);
            texel.shade *= (1.0 + 0.09 * block.shade) * (1.0 - crack * (depth / 42.0).sqrt() * 0.8);
        }
        texel
    })
}

/// A Voronoi pattern that repeats after 1, of which each cell is a tilted plane.
struct Blocks {
    cells: IVec2,
    /// In rows.
    seeds: Vec<BlockSeed>,
}

struct BlockSeed {
    within: Vec2,
    lean: Vec2,
    height: f32,
    shade: f32,
}

impl Blocks {
    fn new(rng: KeyedRng, cells: IVec2) -> Self {
        let seed = |own: KeyedRng| BlockSeed {
            within: own.in_square() * Vec2::new(1.0, 0.6),
            lean: own.purpose("lean").in_disc() * Vec2::new(1.6, 0.7),
            height: own.purpose("height").between(-0.5, 0.5),
            shade: own.purpose("shade").between(-1.0, 1.0),
        };
        Self { cells, seeds: (0..cells.element_product() as usize).map(|index| seed(rng.index(index))).collect() }
    }

    /// The block's surface at a point, and how far that is from its edge, in cells.
    fn at(&self, point: Vec2) -> (Texel, f32) {
        let place = point * self.cells.as_vec2();
        let mut nearest = [f32::MAX; 2];
        let mut texel = Texel { height: 0.0, shade: 0.0, hue: 0.0 };
        for step in (0..9).map(|index| IVec2::new(index % 3, index / 3) - 1) {
            let cell = place.floor().as_ivec2() + step;
            let wrapped = cell.rem_euclid(self.cells);
            let seed = &self.seeds[(wrapped.y * self.cells.x + wrapped.x) as usize];
            let offset = place - cell.as_vec2() - seed.within;
            // Between a circle and a square, so that blocks have corners.
            let distance = offset.abs().max_element() + 0.4 * offset.abs().min_element();
            if distance < nearest[0] {
                texel = Texel { height: seed.height + seed.lean.dot(offset), shade: seed.shade, hue: 0.0 };
            }
            nearest = [nearest[0].min(distance), nearest[1].min(distance.max(nearest[0]))];
        }
        (texel, nearest[1] - nearest[0])
    }
}

/// Drifts, and ripples across a wind that blows along x. The hue is the height.
fn snow(rng: KeyedRng) -> Relief {
    let drifts = Fractal::new(rng, 4, 3, 0.5);
    let wander = Fractal::new(rng.index(1), 8, 3, 0.45);
    let crust = Fractal::new(rng.index(2), 64, 3, 0.8);
    Relief::from_fn(|at| {
        let drift = drifts.at(at);
        let wave = (at.x * 26.0 + wander.at(at) * 1.7 + drift * 3.0).rem_euclid(1.0);
        // It rises gently with the wind, and drops steeply in the lee.
        let ripple = smoothstep(0.0, 0.75, wave) - smoothstep(0.75, 1.0, wave);
        let scoured = smoothstep(-0.1, 0.4, wander.at(at + 0.43) - drift * 0.6);
        let grain = crust.at(at);
        Texel {
            height: drift * 16.0 + ripple * scoured * 0.8 + grain * 0.55,
            shade: 1.0 + 0.05 * grain,
            hue: 0.5 + 0.75 * drift,
        }
    })
}

/// Hummocks of turf or moss, from further off. The hue is that of each.
fn clumps(rng: KeyedRng) -> Relief {
    let mut relief = soil(rng, 0.8);
    let stands = Fractal::new(rng.index(1), 8, 2, 0.7);
    for own in (0..7000).map(|index| rng.purpose("clump").index(index)) {
        let radius = mostly_small(own, 3.5, 16.0);
        let stamp = anywhere(own, radius, radius * 0.8);
        let stand = stands.at(stamp.centre / SIDE as f32);
        let shade = own.purpose("shade").between(0.8, 1.2);
        let hue = 0.5 + stand * 0.6 + own.purpose("hue").between(-0.25, 0.25);
        relief.lay(&stamp, |at| {
            let dome = 1.0 - at.length_squared();
            (dome > 0.0).then_some(Texel { height: radius * dome * 0.45 + stand * 2.0, shade, hue })
        });
    }
    relief
}
