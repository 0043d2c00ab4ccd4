//! The engine's OpenGL context and frame buffers, as our renderer takes them.

use base::Result;
use draw::{Gl, RenderTarget, driver_failed};
use fyrox::graphics::{framebuffer::GpuFrameBuffer, server::SharedGraphicsServer};
use fyrox_graphics_gl::{framebuffer::GlFrameBuffer, server::GlGraphicsServer};
use glam::UVec2;
use std::{ops::Deref, rc::Rc};

struct EngineContext(Rc<GlGraphicsServer>);

impl Deref for EngineContext {
    type Target = glow::Context;

    fn deref(&self) -> &glow::Context {
        &self.0.gl
    }
}

/// Whatever uses it must do so within [`Gl::borrowed`].
pub(crate) fn context_of(server: &SharedGraphicsServer) -> Result<Gl> {
    let server = (**server).as_any().downcast_ref::<GlGraphicsServer>().and_then(|server| server.weak().upgrade());
    Ok(Gl::new(EngineContext(server.ok_or_else(|| driver_failed("it is not OpenGL"))?)))
}

pub(crate) fn target_of(gl: &Gl, buffer: &GpuFrameBuffer, size: UVec2) -> RenderTarget {
    RenderTarget::foreign(gl, buffer.as_any().downcast_ref::<GlFrameBuffer>().and_then(GlFrameBuffer::id), size)
}
