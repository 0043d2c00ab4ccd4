use fyrox::{
    core::{color::Color, math::Rect},
    graphics::{framebuffer::GpuFrameBuffer, gpu_texture::GpuTexture},
};
use glam::UVec2;

/// A frame buffer, and the part of it to draw in.
#[derive(Clone)]
pub struct RenderTarget {
    pub buffer: GpuFrameBuffer,
    pub viewport: Rect<i32>,
}

impl RenderTarget {
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.viewport.w() as u32, self.viewport.h() as u32)
    }

    pub fn colour(&self, index: usize) -> &GpuTexture {
        &self.buffer.color_attachments()[index].texture
    }

    pub fn depth(&self) -> Option<&GpuTexture> {
        self.buffer.depth_attachment().map(|depth| &depth.texture)
    }

    pub fn clear(&self) {
        self.buffer.clear(self.viewport, Some(Color::TRANSPARENT), Some(1.0), None);
    }
}
