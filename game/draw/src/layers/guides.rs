//! The editor's overlay and the rim of its brush.

use super::layer::{Layer, Pass, PassKind};
use crate::{
    gpu::{BlendMode, DrawCall, GpuTexture, Program, ShaderCompiler, TextureSlot},
    resources::{FrameData, cached},
    viewing::BrushRing,
};
use base::Result;
use shapes::Texture;
use std::sync::Arc;
use wild::land::Grid;

const OVERLAY_OPACITY: f32 = 0.55;

pub struct GuideLayer {
    program: Program,
    overlay: Option<OverlayTexture>,
}

struct OverlayTexture {
    colours: Arc<Grid<[u8; 4]>>,
    texture: GpuTexture,
}

impl GuideLayer {
    pub fn new(shaders: &ShaderCompiler) -> Result<Self> {
        Ok(Self { program: shaders.full_screen("guides")?, overlay: None })
    }
}

impl Layer for GuideLayer {
    fn prepare(&mut self, frame: &FrameData) -> Result<()> {
        let Some(colours) = frame.viewing.and_then(|viewing| viewing.overlay.as_ref()) else {
            self.overlay = None;
            return Ok(());
        };
        let upload = || {
            let texture = Texture { width: colours.side(), height: colours.side(), texels: colours.values().to_vec() };
            Ok(OverlayTexture { colours: colours.clone(), texture: frame.gpu.mipmapped_texture(&texture)? })
        };
        cached(&mut self.overlay, |kept| Arc::ptr_eq(&kept.colours, colours), upload).map(drop)
    }

    fn draw(&self, pass: &Pass) -> Result<()> {
        let gpu = pass.frame.gpu;
        let brush = pass.frame.viewing.and_then(|viewing| viewing.brush);
        if pass.kind != PassKind::Overlay || (brush.is_none() && self.overlay.is_none()) {
            return Ok(());
        }
        if let Some(overlay) = &self.overlay {
            gpu.bind(TextureSlot::Source, &overlay.texture);
        }
        let BrushRing { centre, radius_m, core_m } = brush.unwrap_or_default();
        let opacity = if self.overlay.is_some() { OVERLAY_OPACITY } else { 0.0 };
        let call = DrawCall::new(&self.program, &gpu.quad).with_a(centre.extend(radius_m).extend(opacity));
        pass.draw(call.with_b(glam::Vec4::X * core_m).blended(BlendMode::Transparent));
        Ok(())
    }
}
