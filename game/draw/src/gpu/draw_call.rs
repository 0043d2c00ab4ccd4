use super::{context::Gl, geometry::Geometry, shaders::Program};
use bytemuck::Pod;
use glam::Vec4;
use glow::HasContext;

pub struct DrawCall<'a> {
    pub(super) program: &'a Program,
    pub(super) geometry: &'a Geometry,
    pub(super) instances: usize,
    pub(super) triangles: Option<usize>,
    pub(super) blend_mode: BlendMode,
    pub(super) values: [Vec4; 2],
}

/// How what is drawn meets what is there. Colours that are blended are premultiplied by their alpha.
#[derive(Clone, Copy)]
pub enum BlendMode {
    Opaque,
    /// Opaque, with this face of each triangle left out.
    Culled(CullFace),
    /// Blended, behind whatever is nearer.
    Transparent,
    /// Blended, and hiding what is drawn behind it later.
    TransparentWithDepth,
    /// With no depth test.
    Overwrite,
    /// Added to what is there.
    Additive,
}

#[derive(Clone, Copy)]
pub enum CullFace {
    Front,
    Back,
}

impl<'a> DrawCall<'a> {
    pub fn new(program: &'a Program, geometry: &'a Geometry) -> Self {
        Self {
            program,
            geometry,
            instances: 1,
            triangles: None,
            blend_mode: BlendMode::Opaque,
            values: [Vec4::ZERO; 2],
        }
    }

    /// Draws the geometry once for each of `instances`, which the shader gets as further vertex attributes.
    pub fn instanced<I: Pod>(self, instances: &[I]) -> Self {
        if !instances.is_empty() {
            self.geometry.set_instances(bytemuck::cast_slice(instances));
        }
        self.repeated(instances.len())
    }

    /// Draws the geometry so many times, which the shader tells apart by `gl_InstanceID`.
    pub fn repeated(self, instances: usize) -> Self {
        Self { instances, ..self }
    }

    /// Draws only so many triangles of it.
    pub fn first_triangles(self, count: usize) -> Self {
        Self { triangles: Some(count), ..self }
    }

    /// Sets the shader's `draw.a`.
    pub fn with_a(self, a: Vec4) -> Self {
        Self { values: [a, self.values[1]], ..self }
    }

    /// Sets the shader's `draw.b`.
    pub fn with_b(self, b: Vec4) -> Self {
        Self { values: [self.values[0], b], ..self }
    }

    pub fn blended(self, blend_mode: BlendMode) -> Self {
        Self { blend_mode, ..self }
    }
}

impl BlendMode {
    pub(super) fn apply(self, gl: &Gl) {
        let culled = match self {
            Self::Culled(CullFace::Front) => Some(glow::FRONT),
            Self::Culled(CullFace::Back) => Some(glow::BACK),
            _ => None,
        };
        let kept_share = match self {
            Self::Transparent | Self::TransparentWithDepth => Some(glow::ONE_MINUS_SRC_ALPHA),
            Self::Additive => Some(glow::ONE),
            _ => None,
        };
        unsafe {
            gl.enable(glow::DEPTH_TEST);
            gl.depth_func(if matches!(self, Self::Overwrite) { glow::ALWAYS } else { glow::LEQUAL });
            gl.depth_mask(!matches!(self, Self::Transparent));
            match culled {
                Some(face) => {
                    gl.enable(glow::CULL_FACE);
                    gl.cull_face(face);
                }
                None => gl.disable(glow::CULL_FACE),
            }
            match kept_share {
                Some(factor) => {
                    gl.enable(glow::BLEND);
                    gl.blend_func(glow::ONE, factor);
                }
                None => gl.disable(glow::BLEND),
            }
        }
    }
}
