//! An OpenGL 3.3 context, and the state that is put back when it is someone else's.

use super::textures::TEXTURE_UNITS;
use base::{Error, Result};
use glow::HasContext;
use std::{ops::Deref, rc::Rc};

const SOFTWARE_RENDERERS: [&str; 5] = ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"];
const SWITCHES: [u32; 5] = [glow::BLEND, glow::CULL_FACE, glow::DEPTH_TEST, glow::SCISSOR_TEST, glow::STENCIL_TEST];

/// A context that is current on this thread, and stays so while this or a clone of it lives.
#[derive(Clone)]
pub struct Gl(Rc<dyn Deref<Target = glow::Context>>);

/// What draws.
#[derive(Clone, Debug)]
pub struct Driver {
    pub renderer: String,
    pub version: String,
}

impl Driver {
    pub fn is_gpu(&self) -> bool {
        let renderer = self.renderer.to_lowercase();
        !SOFTWARE_RENDERERS.iter().any(|name| renderer.contains(name))
    }
}

impl Gl {
    pub fn new(context: impl Deref<Target = glow::Context> + 'static) -> Self {
        Self(Rc::new(context))
    }

    pub fn driver(&self) -> Driver {
        let ask = |what| unsafe { self.get_parameter_string(what) };
        Driver { renderer: ask(glow::RENDERER), version: ask(glow::VERSION) }
    }

    /// Runs `work` in a context that the engine uses too. The engine remembers what it last set and does not set it
    /// again, so all that we change is put back.
    pub fn borrowed<T>(&self, work: impl FnOnce() -> T) -> T {
        let saved = SavedState::of(self);
        unsafe {
            // Any error so far is the engine's.
            self.get_error();
            self.disable(glow::SCISSOR_TEST);
            self.disable(glow::STENCIL_TEST);
            self.color_mask(true, true, true, true);
            self.blend_equation(glow::FUNC_ADD);
            self.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
        }
        let outcome = work();
        saved.restore(self);
        outcome
    }

    /// Fails if the driver has refused any call since the last check.
    pub(crate) fn check(&self) -> Result<()> {
        match unsafe { self.get_error() } {
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => Err(driver_failed("it is out of memory; try a smaller size or a lower quality")),
            code => Err(driver_failed(format!("OpenGL error {code:#06x}"))),
        }
    }
}

impl Deref for Gl {
    type Target = glow::Context;

    fn deref(&self) -> &glow::Context {
        &self.0
    }
}

pub fn driver_failed(cause: impl std::fmt::Display) -> Error {
    Error::Failed(format!("the graphics driver failed: {cause}"))
}

struct SavedState {
    switches: [bool; SWITCHES.len()],
    program: Option<glow::Program>,
    vertex_array: Option<glow::VertexArray>,
    array_buffer: Option<glow::Buffer>,
    draw_framebuffer: Option<glow::Framebuffer>,
    read_framebuffer: Option<glow::Framebuffer>,
    viewport: [i32; 4],
    blend_factors: [u32; 4],
    blend_equations: [u32; 2],
    colour_mask: [bool; 4],
    depth_mask: bool,
    depth_function: u32,
    culled_face: u32,
    polygon_mode: u32,
    active_unit: u32,
    textures: [Option<glow::Texture>; TEXTURE_UNITS],
}

impl SavedState {
    fn of(gl: &Gl) -> Self {
        unsafe {
            let number = |what| gl.get_parameter_i32(what) as u32;
            let mut viewport = [0; 4];
            gl.get_parameter_i32_slice(glow::VIEWPORT, &mut viewport);
            let mut polygon_modes = [0; 2];
            gl.get_parameter_i32_slice(glow::POLYGON_MODE, &mut polygon_modes);
            let active_unit = number(glow::ACTIVE_TEXTURE);
            Self {
                switches: SWITCHES.map(|switch| gl.is_enabled(switch)),
                program: gl.get_parameter_program(glow::CURRENT_PROGRAM),
                vertex_array: gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING),
                array_buffer: gl.get_parameter_buffer(glow::ARRAY_BUFFER_BINDING),
                draw_framebuffer: gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING),
                read_framebuffer: gl.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING),
                viewport,
                blend_factors: [glow::BLEND_SRC_RGB, glow::BLEND_DST_RGB, glow::BLEND_SRC_ALPHA, glow::BLEND_DST_ALPHA]
                    .map(number),
                blend_equations: [glow::BLEND_EQUATION_RGB, glow::BLEND_EQUATION_ALPHA].map(number),
                colour_mask: gl.get_parameter_bool_array(glow::COLOR_WRITEMASK),
                depth_mask: gl.get_parameter_bool(glow::DEPTH_WRITEMASK),
                depth_function: number(glow::DEPTH_FUNC),
                culled_face: number(glow::CULL_FACE_MODE),
                polygon_mode: polygon_modes[0] as u32,
                active_unit,
                textures: std::array::from_fn(|unit| {
                    gl.active_texture(glow::TEXTURE0 + unit as u32);
                    gl.get_parameter_texture(glow::TEXTURE_BINDING_2D)
                }),
            }
        }
    }

    fn restore(self, gl: &Gl) {
        unsafe {
            for (switch, is_on) in SWITCHES.into_iter().zip(self.switches) {
                if is_on { gl.enable(switch) } else { gl.disable(switch) }
            }
            gl.use_program(self.program);
            gl.bind_vertex_array(self.vertex_array);
            gl.bind_buffer(glow::ARRAY_BUFFER, self.array_buffer);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, self.draw_framebuffer);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.read_framebuffer);
            let [left, bottom, width, height] = self.viewport;
            gl.viewport(left, bottom, width, height);
            let [source_colour, target_colour, source_alpha, target_alpha] = self.blend_factors;
            gl.blend_func_separate(source_colour, target_colour, source_alpha, target_alpha);
            gl.blend_equation_separate(self.blend_equations[0], self.blend_equations[1]);
            let [red, green, blue, alpha] = self.colour_mask;
            gl.color_mask(red, green, blue, alpha);
            gl.depth_mask(self.depth_mask);
            gl.depth_func(self.depth_function);
            gl.cull_face(self.culled_face);
            gl.polygon_mode(glow::FRONT_AND_BACK, self.polygon_mode);
            for (unit, texture) in (glow::TEXTURE0..).zip(self.textures) {
                gl.active_texture(unit);
                gl.bind_texture(glow::TEXTURE_2D, texture);
            }
            gl.active_texture(self.active_unit);
        }
    }
}
