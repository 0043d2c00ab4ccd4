//! What draws, its limits, and the quality that suits it.

use super::Quality;
use fyrox::{graphics::server::GraphicsServer, renderer::Renderer};
use fyrox_graphics_gl::server::GlGraphicsServer;
use glow::HasContext;

pub(crate) fn suited_quality(has_gpu: bool) -> Quality {
    if has_gpu { Quality::Good } else { Quality::Draft }
}

pub(crate) fn driver(renderer: &Renderer) -> String {
    let server: &dyn GraphicsServer = &*renderer.server;
    server.as_any().downcast_ref::<GlGraphicsServer>().map_or_else(String::new, |server| {
        // SAFETY: the context is current on this thread, and the query changes nothing.
        #[expect(unsafe_code, reason = "the engine does not report the renderer's name")]
        let ask = |what| unsafe { server.gl.get_parameter_string(what) };
        [glow::RENDERER, glow::VERSION].map(ask).join(" ").to_lowercase()
    })
}

pub(crate) fn is_gpu(driver: &str) -> bool {
    let software = ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"];
    !driver.is_empty() && !software.iter().any(|name| driver.contains(name))
}

pub(super) fn largest_texture_px(server: &dyn GraphicsServer) -> u32 {
    server.as_any().downcast_ref::<GlGraphicsServer>().map_or(u32::MAX, |server| {
        // SAFETY: the context is current on this thread, and the query changes nothing.
        #[expect(unsafe_code, reason = "the engine does not report this limit")]
        let side = unsafe { server.gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) };
        side as u32
    })
}
