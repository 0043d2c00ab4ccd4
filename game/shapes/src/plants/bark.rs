//! The shade of each kind of bark. Its relief is painted in, lit from above and dark in its furrows.

use crate::{
    ground::{Surface, surface_atlas},
    noise_texture,
};
use base::math::smoothstep;
use glam::{Vec2, Vec4};
use std::sync::LazyLock;
use wild::catalog::plant_kind::BarkTexture;

/// At a point from 0 to 1, of which y runs along the trunk.
pub(super) fn shade(texture: BarkTexture, at: Vec2) -> f32 {
    static NOISE: LazyLock<crate::Texture> = LazyLock::new(noise_texture);
    let noise = |scale: Vec2| NOISE.sample((at * scale).fract() * 255.0);
    let rock = |point: Vec2| -> Vec4 {
        let atlas = surface_atlas();
        atlas.sample((point.fract() + Vec2::Y * Surface::Rock as u8 as f32) * atlas.width as f32)
    };
    match texture {
        BarkTexture::Furrowed => {
            // The beds of rock, stood on end, are much like its plates.
            let plates = rock(Vec2::new(at.y * 1.3, at.x * 1.4 + noise(Vec2::ONE).y * 0.02));
            let furrow = smoothstep(0.26, 0.5, noise(Vec2::new(5.0, 0.8)).w);
            plates.x
                * 1.45
                * (0.3 + 0.8 * furrow)
                * (1.0 + (plates.z - 0.5) * 0.9)
                * (0.6 + 0.8 * noise(Vec2::splat(2.0)).z)
        }
        BarkTexture::Papery => {
            let scars = smoothstep(0.36, 0.44, noise(Vec2::new(0.6, 2.0)).y);
            let lenticels = smoothstep(0.25, 0.36, noise(Vec2::new(0.5, 5.0)).z);
            0.1 + 0.8 * scars * (0.45 + 0.55 * lenticels)
        }
        BarkTexture::Stony => {
            let face = rock(at);
            face.x * 1.35 * (1.0 + (face.z - 0.5) * 0.8) + 0.25 * smoothstep(0.66, 0.72, face.w)
        }
    }
}
