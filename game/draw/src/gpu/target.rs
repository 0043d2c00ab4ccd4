//! What is drawn into.

use super::{
    context::{Gl, driver_failed},
    handle::Handle,
    textures::GpuTexture,
};
use base::Result;
use glam::UVec2;
use glow::HasContext;

/// A frame buffer, and the part of it to draw in.
#[derive(Clone)]
pub struct RenderTarget {
    gl: Gl,
    pub(super) id: Option<glow::Framebuffer>,
    corner: UVec2,
    size: UVec2,
    colours: Vec<GpuTexture>,
    depth: Option<GpuTexture>,
    _buffer: Option<Handle<glow::Framebuffer>>,
}

impl RenderTarget {
    /// A frame buffer of the engine's.
    pub fn foreign(gl: &Gl, id: Option<glow::Framebuffer>, size: UVec2) -> Self {
        Self { gl: gl.clone(), id, corner: UVec2::ZERO, size, colours: Vec::new(), depth: None, _buffer: None }
    }

    pub(super) fn new(gl: &Gl, size: UVec2, colours: Vec<GpuTexture>, depth: Option<GpuTexture>) -> Result<Self> {
        let buffer: Handle<glow::Framebuffer> = Handle::new(gl)?;
        let points: Vec<u32> = (glow::COLOR_ATTACHMENT0..).take(colours.len()).collect();
        let attached = points.iter().copied().zip(&colours).chain(depth.iter().map(|it| (glow::DEPTH_ATTACHMENT, it)));
        let status = unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(buffer.id()));
            for (point, texture) in attached {
                gl.framebuffer_texture_2d(glow::FRAMEBUFFER, point, glow::TEXTURE_2D, Some(texture.id()), 0);
            }
            gl.draw_buffers(if points.is_empty() { &[glow::NONE] } else { &points });
            gl.read_buffer(points.first().copied().unwrap_or(glow::NONE));
            gl.check_framebuffer_status(glow::FRAMEBUFFER)
        };
        if status != glow::FRAMEBUFFER_COMPLETE {
            return Err(driver_failed(format!("it cannot draw into {} x {} pixels", size.x, size.y)));
        }
        let id = Some(buffer.id());
        Ok(Self { gl: gl.clone(), id, corner: UVec2::ZERO, size, colours, depth, _buffer: Some(buffer) })
    }

    pub fn part(&self, corner: UVec2, size: UVec2) -> Self {
        Self { corner, size, ..self.clone() }
    }

    /// Draws into the same depths, and no colour.
    pub(crate) fn depth_only(&self) -> Result<Self> {
        Self::new(&self.gl, self.size, Vec::new(), self.depth.clone())
    }

    /// Copies its colours over the whole of another, stretched to fit.
    pub fn copy_onto(&self, other: &Self) -> Result<()> {
        let [from, to] = [self, other].map(|it| [it.corner, it.corner + it.size].map(|corner| corner.as_ivec2()));
        let filter = if self.size == other.size { glow::NEAREST } else { glow::LINEAR };
        unsafe {
            self.gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.id);
            self.gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, other.id);
            self.gl.blit_framebuffer(
                from[0].x,
                from[0].y,
                from[1].x,
                from[1].y,
                to[0].x,
                to[0].y,
                to[1].x,
                to[1].y,
                glow::COLOR_BUFFER_BIT,
                filter,
            );
        }
        self.gl.check()
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn colour(&self, index: usize) -> &GpuTexture {
        &self.colours[index]
    }

    pub(crate) fn depth(&self) -> Option<&GpuTexture> {
        self.depth.as_ref()
    }

    pub(super) fn bind(&self) {
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, self.id);
            self.gl.viewport(self.corner.x as i32, self.corner.y as i32, self.size.x as i32, self.size.y as i32);
        }
    }

    /// Clears this part alone.
    pub(crate) fn clear(&self) {
        let gl = &self.gl;
        self.bind();
        unsafe {
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(self.corner.x as i32, self.corner.y as i32, self.size.x as i32, self.size.y as i32);
            (0..self.colours.len() as u32).for_each(|index| gl.clear_buffer_f32_slice(glow::COLOR, index, &[0.0; 4]));
            if self.depth.is_some() {
                gl.depth_mask(true);
                gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[1.0]);
            }
            gl.disable(glow::SCISSOR_TEST);
        }
    }
}
