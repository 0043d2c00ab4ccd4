//! Paints the sprays of leaves and the barks that plants are covered with.

use super::{
    atlas::{AtlasTile, Layout},
    bark,
};
use crate::{Texture, texture::quantise};
use base::{data::Embedded, math::smoothstep, random::KeyedRng};
use glam::{Vec2, Vec4};
use strum::VariantArray;
use wild::catalog::{
    Food, PlantKind,
    plant_kind::{BarkTexture, LeafShape, Leaves},
};

const TILE_SIDE: usize = 512;

/// Red is shade, green is the cover of wood, blue is that of fruit, and alpha is all cover. Red is multiplied by alpha.
pub fn leaf_atlas(kinds: &[Embedded<PlantKind>]) -> Texture {
    let layout = Layout::new(kinds);
    let side = TILE_SIDE * layout.tiles_across;
    let mut atlas = Texture { width: side, height: side, texels: vec![[0; 4]; side * side] };
    for (index, kind) in kinds.iter().enumerate() {
        let Some(leaves) = &kind.leaves else { continue };
        let mut canvas = Canvas { atlas: &mut atlas, tile: layout.leaves(index) };
        let rng = KeyedRng::new(kind.seed as u64);
        canvas.foliage(leaves, rng);
        kind.crop.iter().for_each(|crop| canvas.fruit(crop.food, rng.purpose("fruit")));
    }
    for &texture in BarkTexture::VARIANTS {
        let corner = (layout.bark(texture).corner * TILE_SIDE as f32).as_usizevec2();
        atlas.fill([corner, corner + TILE_SIDE], |x, y| {
            let at = Vec2::new((x - corner.x) as f32, (y - corner.y) as f32) / TILE_SIDE as f32;
            Vec4::new(bark::shade(texture, at), 1.0, 0.0, 1.0)
        });
    }
    atlas
}

struct Canvas<'a> {
    atlas: &'a mut Texture,
    tile: AtlasTile,
}

impl Canvas<'_> {
    fn foliage(&mut self, leaves: &Leaves, rng: KeyedRng) {
        match (leaves.shape, leaves.spray) {
            (LeafShape::Bough, _) => self.bough(rng),
            (LeafShape::Frond, _) => self.frond(rng),
            (LeafShape::Blades, _) => self.blades(rng),
            (LeafShape::Needles, Some(spray)) => self
                .spray(rng, spray.per_shoot, |canvas, at, along, rng| canvas.needles(at, along, spray.length, 9, rng)),
            (LeafShape::Broad, Some(spray)) => self.spray(rng, spray.per_shoot, |canvas, at, along, rng| {
                canvas.leaf(at, along * spray.length, spray.breadth, rng)
            }),
            (LeafShape::Needles | LeafShape::Broad, None) => unreachable!("a plant's file is checked when it is read"),
        }
    }

    fn texel(&mut self, x: usize, y: usize) -> &mut [u8; 4] {
        let corner = (self.tile.corner * TILE_SIDE as f32).as_usizevec2();
        &mut self.atlas.texels[(corner.y + y) * self.atlas.width + corner.x + x]
    }

    /// Marks clusters on the foliage that is there, which `plant.glsl` colours when they are ripe.
    fn fruit(&mut self, food: Food, rng: KeyedRng) {
        let (clusters, each, radius_px) = if food == Food::Berries { (34, 5, 4) } else { (16, 2, 5) };
        for own in (0..clusters).map(|cluster| rng.index(cluster)) {
            for fruit in (0..each).map(|fruit| own.index(fruit + 1)) {
                let centre = ((0.5 + own.in_disc() * 0.4 + fruit.in_disc() * 0.022) * TILE_SIDE as f32).as_usizevec2();
                let lines = |middle: usize| middle - radius_px..=middle + radius_px;
                for (x, y) in lines(centre.y).flat_map(|y| lines(centre.x).map(move |x| (x, y))) {
                    let texel = self.texel(x, y);
                    if x.abs_diff(centre.x).pow(2) + y.abs_diff(centre.y).pow(2) <= radius_px * radius_px {
                        texel[2] = texel[3];
                    }
                }
            }
        }
    }

    /// Paints along `reach` with a half-width that `width` gives for each share of the way.
    fn stroke(&mut self, from: Vec2, reach: Vec2, width: impl Fn(f32) -> f32, shade: f32, is_wood: bool) {
        let margin = width(0.0).max(width(0.45)) + 0.01;
        let pixel = |at: Vec2| (at * TILE_SIDE as f32).as_usizevec2().clamp([3; 2].into(), [TILE_SIDE - 4; 2].into());
        let low = pixel(from.min(from + reach) - margin);
        let high = pixel(from.max(from + reach) + margin);
        for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
            let offset = (Vec2::new(x as f32, y as f32) + 0.5) / TILE_SIDE as f32 - from;
            let share = offset.dot(reach) / reach.length_squared();
            let aside = offset.perp_dot(reach) / reach.length();
            if (0.0..=1.0).contains(&share) && aside.abs() < width(share) {
                let texel = self.texel(x, y);
                // One half of a leaf is a little darker, as if folded, and so is its rim.
                let rim = 1.0 - 0.2 * (aside / width(share)).powi(4);
                let shade = shade * rim * if aside > 0.0 { 1.04 } else { 0.88 };
                *texel = quantise(Vec4::new(shade, if is_wood { 1.0 } else { f32::from(texel[1]) / 255.0 }, 0.0, 1.0));
            }
        }
    }

    fn twig(&mut self, from: Vec2, reach: Vec2, width: f32) {
        self.stroke(from, reach, |share| width * (1.0 - 0.5 * share), 0.7, true);
    }

    fn leaf(&mut self, from: Vec2, reach: Vec2, breadth: f32, rng: KeyedRng) {
        let width = |share: f32| reach.length() * breadth * (share.powf(0.8) * std::f32::consts::PI).sin();
        self.stroke(from, reach, width, rng.purpose("shade").between(0.5, 1.0), false);
    }

    fn needles(&mut self, from: Vec2, along: Vec2, length: f32, count: usize, rng: KeyedRng) {
        let shade = rng.purpose("shade").between(0.5, 0.9);
        for needle in 0..count {
            let rng = rng.index(needle);
            self.stroke(
                from,
                Vec2::from_angle(rng.between(-1.1, 1.1)).rotate(along) * length,
                |_| 0.0035,
                shade + rng.index(1).unit() * 0.1,
                false,
            );
        }
    }

    /// A stem that forks twice, with `per_shoot` leaves along each last shoot.
    fn spray(&mut self, rng: KeyedRng, per_shoot: usize, mut leaf: impl FnMut(&mut Self, Vec2, Vec2, KeyedRng)) {
        let root = Vec2::new(0.5, 0.0);
        self.twig(root, Vec2::Y * 0.7, 0.007);
        for fork in 0..9 {
            let rng = rng.index(fork);
            let share = fork as f32 / 8.0;
            let side = if fork % 2 == 0 { 1.0 } else { -1.0 };
            let from = root + Vec2::Y * (0.1 + 0.6 * share);
            let reach = Vec2::from_angle(side * (1.0 - share * share) * rng.between(0.8, 1.15)).rotate(Vec2::Y)
                * (0.33 - 0.17 * share * share);
            self.twig(from, reach, 0.004);
            for shoot in 0..4 {
                let rng = rng.index(shoot);
                let start = from + reach * (0.3 + 0.23 * shoot as f32);
                let along =
                    Vec2::from_angle([0.9, -0.9, 0.7, -0.2][shoot] * rng.between(0.7, 1.2)).rotate(reach.normalize());
                self.twig(start, along * 0.1, 0.003);
                for index in 0..per_shoot {
                    let turn =
                        Vec2::from_angle(rng.index(index).between(0.3, 1.3) * if index % 2 == 0 { 1.0 } else { -1.0 });
                    leaf(
                        self,
                        start + along * 0.1 * (index + 1) as f32 / per_shoot as f32,
                        turn.rotate(along),
                        rng.index(index),
                    );
                }
            }
        }
    }

    /// A flat bough with needled shoots down both sides.
    fn bough(&mut self, rng: KeyedRng) {
        self.twig(Vec2::new(0.5, 0.0), Vec2::Y * 0.9, 0.01);
        for shoot in 0..44 {
            let rng = rng.index(shoot);
            let share = shoot as f32 / 43.0;
            let from = Vec2::new(0.5, 0.05 + 0.82 * share);
            let along = Vec2::from_angle(
                (1.0 - 0.75 * share.powi(3)) * rng.between(0.8, 1.1) * if shoot % 2 == 0 { 1.0 } else { -1.0 },
            )
            .rotate(Vec2::Y);
            let length = (0.07 + 0.46 * smoothstep(-0.25, 0.3, share) * (1.0 - share).powf(0.75))
                * rng.purpose("length").between(0.7, 1.05);
            self.twig(from, along * length * 0.8, 0.002);
            for step in 0..(length / 0.003) as usize {
                let rng = rng.index(step);
                let way = step as f32 * 0.003;
                let tuft = Vec2::from_angle(rng.between(-1.5, 1.5)).rotate(along) * rng.index(2).between(0.018, 0.045);
                // New growth at the tips is paler.
                let shade = 0.35 + 0.35 * way / length + 0.35 * rng.index(1).unit();
                self.stroke(from + along * way, tuft, |share| 0.0036 * (1.0 - share.powi(4)), shade, false);
            }
        }
    }

    fn frond(&mut self, rng: KeyedRng) {
        self.twig(Vec2::new(0.5, 0.0), Vec2::Y * 0.95, 0.008);
        for pinna in 0..44 {
            let share = (pinna / 2) as f32 / 22.0;
            let reach = Vec2::new(if pinna % 2 == 0 { 1.0 } else { -1.0 }, 0.14)
                * 0.47
                * smoothstep(-0.4, 0.25, share)
                * (1.02 - share).powf(0.8);
            let toothed = |along: f32| 0.016 * (1.0 - along * along) * (0.8 + 0.25 * (along * 50.0).sin());
            self.stroke(Vec2::new(0.5, 0.15 + 0.82 * share), reach, toothed, rng.index(pinna).between(0.7, 1.0), false);
        }
    }

    fn blades(&mut self, rng: KeyedRng) {
        for stem in 0..13 {
            let rng = rng.index(stem);
            let root = Vec2::new(0.15 + 0.058 * stem as f32, 0.0);
            let reach = Vec2::new(rng.between(-0.08, 0.08), rng.index(1).between(0.6, 0.88));
            self.stroke(root, reach, |_| 0.006, rng.index(2).between(0.6, 0.9), false);
            self.stroke(root + reach, reach * 0.11, |share| 0.014 * (share * std::f32::consts::PI).sin(), 0.9, true);
            for blade in 0..5 {
                let rng = rng.purpose("blade").index(blade);
                self.leaf(
                    root + reach * (0.15 + 0.16 * blade as f32),
                    Vec2::new(rng.between(-0.13, 0.13), 0.15),
                    0.045,
                    rng,
                );
            }
        }
    }
}
