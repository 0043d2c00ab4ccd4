//! What the editor asks of the pass, and lays over the picture.

use super::{
    gpu::{Drawn, Gpu, Paint, Stroke, Target},
    programs::Program,
    uniforms::Slot,
};
use fyrox::graphics::gpu_texture::GpuTexture;
use glam::Vec2;
use shapes::Texture;
use std::sync::Arc;
use wild::{
    land::Grid,
    weather::{Conditions, Weather},
};

const OVERLAY_OPACITY: f32 = 0.55;

/// How a valley that nobody is directing is shown.
#[derive(Clone)]
#[non_exhaustive]
pub struct Viewing {
    pub conditions: Conditions,
    /// A colour for each sample of the land, in sRGB with alpha.
    pub overlay: Option<Arc<Grid<[u8; 4]>>>,
    /// The middle and the radius of a brush.
    pub brush: Option<(Vec2, f32)>,
}

impl Default for Viewing {
    fn default() -> Self {
        Self { conditions: Conditions::new(9.0, 0.375, Weather::Clear), overlay: None, brush: None }
    }
}

#[derive(Default)]
pub struct Guides {
    overlay: Option<(Arc<Grid<[u8; 4]>>, GpuTexture)>,
}

impl Guides {
    /// Needs the scene's depth and the valley's ground to be bound.
    pub fn draw(&mut self, gpu: &Gpu, picture: &Target, viewing: &Viewing) -> Drawn {
        if let Some(map) = &viewing.overlay {
            let kept = self.overlay.take().filter(|kept| Arc::ptr_eq(&kept.0, map));
            let upload =
                || gpu.picture(&Texture { width: map.side(), height: map.side(), texels: map.values().to_vec() });
            let texture = kept.map_or_else(upload, |kept| Ok(kept.1))?;
            gpu.bind(Slot::Source, &self.overlay.insert((map.clone(), texture)).1);
        } else if viewing.brush.is_none() {
            return Ok(());
        }
        let (centre, radius_m) = viewing.brush.unwrap_or_default();
        let values = centre.extend(radius_m).extend(if viewing.overlay.is_some() { OVERLAY_OPACITY } else { 0.0 });
        gpu.draw(picture, Stroke::new(Program::Guides, &gpu.square).with(values).painted(Paint::Glass))
    }
}
