//! Small pictures of plants and of biomes, for the editor's palettes. They need no graphics context.

use super::{AGES, PlantModel, PlantVertex, leaf_atlas, leaf_colours, models};
use crate::Texture;
use base::{data::Embedded, math::weighted_choice, random::KeyedRng};
use glam::{Mat2, UVec2, Vec2, Vec3, Vec3Swizzles};
use image::{Rgb32FImage, RgbImage, imageops};
use wild::catalog::{Biome, PlantKind, Region};

/// Pictures are drawn this many times as wide, and shrunk.
const SUPERSAMPLING: u32 = 4;
const MIDSUMMER: f32 = 0.375;
const SKY: [Vec3; 2] = [Vec3::new(0.16, 0.3, 0.58), Vec3::new(0.52, 0.62, 0.72)];
const SUNLIGHT: f32 = 2.1;
const TOWARD_SUN: Vec3 = Vec3::new(-0.5, 0.7, 0.5);
/// A biome's picture shows the plants of this much ground.
const PLOT_HECTARES: f32 = 0.07;

pub struct Swatches<'a> {
    models: Vec<PlantModel>,
    leaves: Texture,
    region: &'a Region,
    size: UVec2,
}

struct Canvas {
    light: Rgb32FImage,
    depths: Vec<f32>,
}

impl<'a> Swatches<'a> {
    pub fn new(kinds: &[Embedded<PlantKind>], region: &'a Region, size: UVec2) -> Self {
        Self { models: models(kinds), leaves: leaf_atlas(kinds), region, size }
    }

    /// Of each kind, in its prime.
    pub fn of_plants(&self) -> impl Iterator<Item = RgbImage> {
        self.primes().map(|model| {
            let mut canvas = self.canvas(0.86, |_| Vec3::new(0.09, 0.12, 0.05));
            let size = canvas.size();
            let scale_px = (size.y * 0.86 / model.height).min(size.x * 0.46 / model.radius);
            self.draw(&mut canvas, model, Vec3::new(size.x / 2.0, size.y * 0.92, 0.0), scale_px);
            self.developed(&canvas)
        })
    }

    /// Its ground, with its plants as thick as they stand.
    pub fn of_biome(&self, biome: &Biome) -> RgbImage {
        const HORIZON: f32 = 0.5;
        let [lush, dry] = [biome.ground.lush, biome.ground.dry].map(|colour| colour.linear());
        let mut canvas = self.canvas(HORIZON, |at| lush.lerp(dry, 0.5 + 0.5 * (at.x * 5.0 + at.y * 14.0).sin()));
        let size = canvas.size();
        let is_on_knolls = |name| self.primes().any(|model| model.kind.name() == name && model.kind.on_knolls);
        let plantings =
            biome.plants.iter().filter(|it| !it.on_shore && !is_on_knolls(it.kind)).map(|it| (it, it.per_hectare));
        let count = (plantings.clone().map(|it| it.1).sum::<f32>() * PLOT_HECTARES).ceil() as usize;
        for rng in (0..count).map(|index| KeyedRng::new(3).index(index)) {
            let Some(planting) = weighted_choice(plantings.clone(), rng.unit()) else { continue };
            let Some(model) = self.primes().find(|model| model.kind.name() == planting.kind) else { continue };
            let place = rng.purpose("place").in_square();
            let foot = Vec3::new(place.x * size.x, size.y * (HORIZON + 0.04 + 0.44 * place.y), place.y * size.y * 4.0);
            // Low plants are drawn larger than life, or they would not show beside the trees.
            self.draw(&mut canvas, model, foot, size.y * 0.12 * planting.height_m.sqrt() * (0.7 + 0.5 * place.y));
        }
        self.developed(&canvas)
    }

    fn primes(&self) -> impl Iterator<Item = &PlantModel> {
        self.models.iter().filter(|model| model.form == wild::flora::Form::Grown).skip(AGES / 2).step_by(AGES)
    }

    /// `ground` gives the reflectance at a place from 0 to 1, below the `horizon`.
    fn canvas(&self, horizon: f32, ground: impl Fn(Vec2) -> Vec3) -> Canvas {
        let size = self.size * SUPERSAMPLING;
        let light = Rgb32FImage::from_fn(size.x, size.y, |x, y| {
            let at = UVec2::new(x, y).as_vec2() / size.as_vec2();
            if at.y < horizon { SKY[0].lerp(SKY[1], at.y / horizon) } else { ground(at) * SUNLIGHT * 0.7 }
                .to_array()
                .into()
        });
        Canvas { light, depths: vec![f32::MIN; size.element_product() as usize] }
    }

    /// From the side, with its foot at a pixel and so near.
    fn draw(&self, canvas: &mut Canvas, model: &PlantModel, foot: Vec3, scale_px: f32) {
        let [first, second] = leaf_colours(&model.kind, self.region, MIDSUMMER);
        let atlas_size = Vec2::new(self.leaves.width as f32, self.leaves.height as f32) - 1.0;
        for triangle in &model.mesh.triangles {
            let vertices: [&PlantVertex; 3] = triangle.map(|index| &model.mesh.vertices[index as usize]);
            let corners = vertices.map(|vertex| foot + vertex.position * Vec3::new(1.0, -1.0, 1.0) * scale_px);
            let PlantVertex { openness, normal, card, wood, .. } = *vertices[0];
            let light = SUNLIGHT * (0.35 + 0.65 * openness) * (0.65 + 0.35 * normal.dot(TOWARD_SUN));
            canvas.fill(corners, |weights| {
                let uv = vertices[0].uv * weights.x + vertices[1].uv * weights.y + vertices[2].uv * weights.z;
                // As `cardCover` in `foliage.glsl` reads the atlas.
                let texel = self.leaves.sample(uv.clamp(Vec2::ZERO, Vec2::ONE) * atlas_size);
                let leafy = if card > 0.0 { 1.0 - texel.y / (texel.w + 1e-3) } else { 0.0 };
                (texel.w > 0.3).then(|| wood.lerp(first.lerp(second, card), leafy) * texel.x / texel.w * light)
            });
        }
    }

    fn developed(&self, canvas: &Canvas) -> RgbImage {
        let shrunk = imageops::resize(&canvas.light, self.size.x, self.size.y, imageops::FilterType::Triangle);
        let encode = |light: f32| (light.powf(1.0 / 2.2) * 255.0) as u8;
        RgbImage::from_fn(self.size.x, self.size.y, |x, y| shrunk.get_pixel(x, y).0.map(encode).into())
    }
}

impl Canvas {
    fn size(&self) -> Vec2 {
        UVec2::from(self.light.dimensions()).as_vec2()
    }

    /// `shade` is given the weights of the three corners, and gives no light where the triangle has a hole.
    fn fill(&mut self, [a, b, c]: [Vec3; 3], shade: impl Fn(Vec3) -> Option<Vec3>) {
        let to_weights = Mat2::from_cols((b - a).xy(), (c - a).xy()).inverse();
        let low = a.min(b).min(c).xy().as_uvec2();
        let high = a.max(b).max(c).xy().ceil().min(self.size()).as_uvec2();
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let far = to_weights * (UVec2::new(x, y).as_vec2() + 0.5 - a.xy());
            let weights = Vec3::new(1.0 - far.x - far.y, far.x, far.y);
            let nearness = weights.dot(Vec3::new(a.z, b.z, c.z));
            let nearest = &mut self.depths[(y * self.light.width() + x) as usize];
            if weights.cmpge(Vec3::ZERO).all()
                && nearness > *nearest
                && let Some(light) = shade(weights)
            {
                *nearest = nearness;
                self.light.put_pixel(x, y, light.to_array().into());
            }
        }
    }
}
