use fyrox::graphics::{
    BlendFactor, BlendFunc, BlendParameters, ColorMask, CompareFunc, CullFace, DrawParameters,
    geometry_buffer::GpuGeometryBuffer, gpu_program::GpuProgram,
};
use glam::Vec4;
use shapes::Vertex;

pub struct DrawCall<'a> {
    pub(super) program: &'a GpuProgram,
    pub(super) geometry: &'a GpuGeometryBuffer,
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
}

impl<'a> DrawCall<'a> {
    pub fn new(program: &'a GpuProgram, geometry: &'a GpuGeometryBuffer) -> Self {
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
    pub fn instanced<I: Vertex>(self, instances: &[I]) -> Self {
        self.geometry.set_buffer_data(1, bytemuck::cast_slice(instances));
        self.repeated(instances.len())
    }

    /// Draws the geometry so many times, which the shader tells apart by `gl_InstanceID`.
    pub fn repeated(self, instances: usize) -> Self {
        Self { instances, ..self }
    }

    /// Draws only so many triangles, once.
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
    pub(super) fn parameters(self) -> DrawParameters {
        let opaque = DrawParameters {
            cull_face: None,
            color_write: ColorMask::all(true),
            depth_test: Some(CompareFunc::LessOrEqual),
            ..Default::default()
        };
        let over = BlendParameters {
            func: BlendFunc::new(BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
            ..Default::default()
        };
        match self {
            Self::Opaque => opaque,
            Self::Culled(face) => DrawParameters { cull_face: Some(face), ..opaque },
            Self::Transparent => DrawParameters { depth_write: false, blend: Some(over), ..opaque },
            Self::TransparentWithDepth => DrawParameters { blend: Some(over), ..opaque },
            Self::Overwrite => DrawParameters { depth_test: Some(CompareFunc::Always), ..opaque },
        }
    }
}
