//! A thin layer over the engine's graphics server: bind, set, draw.

use super::{
    programs::Program,
    uniforms::{Block, Draw, Slot, Table},
};
use fyrox::{
    core::{
        color::Color,
        math::{Rect, TriangleDefinition},
    },
    graphics::{
        BlendFactor, BlendFunc, BlendParameters, ColorMask, CompareFunc, CullFace, DrawParameters, ElementRange,
        buffer::{BufferKind, BufferUsage, GpuBuffer, GpuBufferDescriptor},
        error::FrameworkError,
        framebuffer::{Attachment, GpuFrameBuffer, ResourceBindGroup, ResourceBinding},
        geometry_buffer::{
            AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer, GpuGeometryBufferDescriptor,
            VertexBufferData, VertexBufferDescriptor,
        },
        gpu_program::GpuProgram,
        gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind},
        sampler::{GpuSampler, GpuSamplerDescriptor, MagnificationFilter, MinificationFilter, WrapMode},
        server::SharedGraphicsServer,
    },
};
use glam::{UVec2, Vec2, Vec4};
use shapes::{Mesh, Texture, Vertex, Wrap};
use std::cell::{Cell, RefCell};
use strum::VariantArray;

pub type Drawn<T = ()> = Result<T, FrameworkError>;

pub struct Gpu {
    pub server: SharedGraphicsServer,
    programs: Vec<GpuProgram>,
    blocks: Vec<GpuBuffer>,
    /// By slot.
    samplers: Vec<GpuSampler>,
    textures: RefCell<Vec<Option<(GpuTexture, GpuSampler)>>>,
    /// A bit for each slot that was given a texture since the last draw.
    changed_slots: Cell<u64>,
    /// Whether the bindings are still someone else's.
    is_taken_over: Cell<bool>,
    /// Those of the last draw.
    values: Cell<Option<[Vec4; 2]>>,
    /// From -1 to 1.
    pub square: GpuGeometryBuffer,
}

/// Somewhere to draw.
#[derive(Clone)]
pub struct Target {
    pub buffer: GpuFrameBuffer,
    pub area: Rect<i32>,
}

/// How what is drawn meets what is there.
#[derive(Clone, Copy)]
pub enum Paint {
    Solid,
    /// Solid, with one face of each triangle left out.
    OneSided(CullFace),
    /// Premultiplied and blended, behind whatever is nearer.
    Glass,
    /// Premultiplied and blended, and hiding what comes later behind it.
    Soft,
    /// Over everything.
    Cover,
}

/// One draw call.
pub struct Stroke<'a> {
    pub program: Program,
    pub geometry: &'a GpuGeometryBuffer,
    pub instances: usize,
    /// Only so many of the first triangles.
    pub triangles: Option<usize>,
    pub paint: Paint,
    /// The shader's `draw.a` and `draw.b`.
    pub values: [Vec4; 2],
}

impl<'a> Stroke<'a> {
    pub fn new(program: Program, geometry: &'a GpuGeometryBuffer) -> Self {
        Self { program, geometry, instances: 1, triangles: None, paint: Paint::Solid, values: [Vec4::ZERO; 2] }
    }

    /// Draws the geometry once for each of `instances`.
    pub fn each<I: Vertex>(program: Program, geometry: &'a GpuGeometryBuffer, instances: &[I]) -> Self {
        geometry.set_buffer_data(1, bytemuck::cast_slice(instances));
        Self { instances: instances.len(), ..Self::new(program, geometry) }
    }

    pub fn with(self, a: Vec4) -> Self {
        Self { values: [a, Vec4::ZERO], ..self }
    }

    pub fn painted(self, paint: Paint) -> Self {
        Self { paint, ..self }
    }
}

impl Gpu {
    pub fn new(server: SharedGraphicsServer, programs: Vec<GpuProgram>) -> Drawn<Self> {
        let block = || GpuBufferDescriptor {
            name: "Wildreel",
            size: size_of::<Table>(),
            kind: BufferKind::Uniform,
            usage: BufferUsage::DynamicDraw,
        };
        Ok(Self {
            blocks: (0..=Table::BINDING).map(|_| server.create_buffer(block())).collect::<Drawn<_>>()?,
            samplers: Slot::VARIANTS.iter().map(|&slot| server.create_sampler(sampling(slot))).collect::<Drawn<_>>()?,
            textures: RefCell::new(vec![None; Slot::VARIANTS.len()]),
            changed_slots: Cell::new(0),
            is_taken_over: Cell::new(true),
            values: Cell::new(None),
            square: upload(&server, &square(), &[])?,
            programs,
            server,
        })
    }

    /// Must come first whenever the engine has drawn in between.
    pub fn take_over(&self) {
        self.is_taken_over.set(true);
    }

    pub fn set<B: Block>(&self, block: &B) -> Drawn {
        self.blocks[B::BINDING].write_data(bytemuck::bytes_of(block))
    }

    /// Sets the table's first rows, and leaves the rest.
    pub fn set_rows(&self, rows: &[Vec4]) -> Drawn {
        self.blocks[Table::BINDING].write_data(bytemuck::cast_slice(rows))
    }

    pub fn bind(&self, slot: Slot, texture: &GpuTexture) {
        self.bind_sampled(slot, texture, &self.samplers[slot as usize]);
    }

    /// The slot's usual sampler, but for how it wraps along u and v.
    pub fn sampler(&self, slot: Slot, wrap: [Wrap; 2]) -> Drawn<GpuSampler> {
        let [s_wrap_mode, t_wrap_mode] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => WrapMode::Repeat,
            Wrap::Clamp => WrapMode::ClampToEdge,
            Wrap::Mirror => WrapMode::MirroredRepeat,
        });
        self.server.create_sampler(GpuSamplerDescriptor { s_wrap_mode, t_wrap_mode, ..sampling(slot) })
    }

    pub fn bind_sampled(&self, slot: Slot, texture: &GpuTexture, sampler: &GpuSampler) {
        self.textures.borrow_mut()[slot as usize] = Some((texture.clone(), sampler.clone()));
        self.changed_slots.set(self.changed_slots.get() | (1 << slot as usize));
    }

    pub fn draw(&self, target: &Target, stroke: Stroke) -> Drawn {
        if stroke.instances == 0 || stroke.triangles == Some(0) {
            return Ok(());
        }
        if self.values.replace(Some(stroke.values)) != Some(stroke.values) {
            self.set(&Draw { a: stroke.values[0], b: stroke.values[1] })?;
        }
        // The driver checks each binding afresh, so it is told only of those that have changed.
        let textures = self.textures.borrow();
        let changed = self.changed_slots.take();
        let is_taken_over = self.is_taken_over.take();
        let bound = textures.iter().enumerate();
        let bound =
            bound.filter(|&(slot, _)| is_taken_over || changed & (1 << slot) != 0).filter_map(|(slot, bound)| {
                bound.as_ref().map(|(texture, sampler)| ResourceBinding::texture(texture, sampler, slot))
            });
        let blocks = self.blocks.iter().enumerate().filter(|_| is_taken_over);
        let blocks = blocks.map(|(binding, block)| ResourceBinding::buffer(block, binding, Default::default()));
        let bindings: Vec<_> = bound.chain(blocks).collect();
        let program = &self.programs[stroke.program as usize];
        let groups = [ResourceBindGroup { bindings: &bindings }];
        let parameters = stroke.paint.parameters();
        let buffer = &target.buffer;
        let geometry = stroke.geometry;
        let area = target.area;
        // The engine's instanced draw ignores the length of a range.
        let drawn = match stroke.triangles {
            Some(count) => {
                buffer.draw(geometry, area, program, &parameters, &groups, ElementRange::Specific { offset: 0, count })
            }
            None => buffer.draw_instances(
                stroke.instances,
                geometry,
                area,
                program,
                &parameters,
                &groups,
                ElementRange::Full,
            ),
        };
        drawn.map(drop)
    }

    /// `instance_layout` is empty, or that of what will be given to [`Stroke::each`].
    pub fn geometry<V: Vertex>(&self, mesh: &Mesh<V>, instance_layout: &[usize]) -> Drawn<GpuGeometryBuffer> {
        upload(&self.server, mesh, instance_layout)
    }

    /// With mipmaps.
    pub fn picture(&self, texture: &Texture) -> Drawn<GpuTexture> {
        let uploaded = self.texture(
            UVec2::new(texture.width as u32, texture.height as u32),
            PixelKind::RGBA8,
            Some(texture.texels.as_flattened()),
        )?;
        self.server.generate_mipmap(&uploaded);
        Ok(uploaded)
    }

    /// A square of `f32`s, or of `Vec4`s.
    pub fn numbers<T: bytemuck::Pod>(&self, side: usize, values: &[T]) -> Drawn<GpuTexture> {
        let kind = if size_of::<T>() == 4 { PixelKind::R32F } else { PixelKind::RGBA32F };
        self.texture(UVec2::splat(side as u32), kind, Some(bytemuck::cast_slice(values)))
    }

    pub fn target(&self, size: UVec2, colours: &[PixelKind], has_depth: bool) -> Drawn<Target> {
        let size = size.max(UVec2::ONE);
        let depth = has_depth.then(|| self.texture(size, PixelKind::D32F, None)).transpose()?;
        let colours =
            colours.iter().map(|&kind| self.texture(size, kind, None).map(Attachment::color)).collect::<Drawn<_>>()?;
        let target = Target {
            buffer: self.server.create_frame_buffer(depth.map(Attachment::depth), colours)?,
            area: Rect::new(0, 0, size.x as i32, size.y as i32),
        };
        // A new texture holds leftovers on some drivers, and a NaN among them spreads even at a weight of 0.
        target.clear();
        Ok(target)
    }

    fn texture(&self, size: UVec2, pixel_kind: PixelKind, data: Option<&[u8]>) -> Drawn<GpuTexture> {
        let kind = GpuTextureKind::Rectangle { width: size.x as usize, height: size.y as usize };
        self.server.create_texture(GpuTextureDescriptor {
            name: "Wildreel",
            kind,
            pixel_kind,
            data,
            ..Default::default()
        })
    }
}

impl Target {
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.area.w() as u32, self.area.h() as u32)
    }

    pub fn colour(&self, index: usize) -> &GpuTexture {
        &self.buffer.color_attachments()[index].texture
    }

    pub fn bind_depth(&self, gpu: &Gpu, slot: Slot) {
        self.buffer.depth_attachment().inspect(|depth| gpu.bind(slot, &depth.texture));
    }

    pub fn clear(&self) {
        self.buffer.clear(self.area, Some(Color::TRANSPARENT), Some(1.0), None);
    }
}

impl Paint {
    fn parameters(self) -> DrawParameters {
        let solid = DrawParameters {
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
            Self::Solid => solid,
            Self::OneSided(face) => DrawParameters { cull_face: Some(face), ..solid },
            Self::Glass => DrawParameters { depth_write: false, blend: Some(over), ..solid },
            Self::Soft => DrawParameters { blend: Some(over), ..solid },
            Self::Cover => DrawParameters { depth_test: Some(CompareFunc::Always), ..solid },
        }
    }
}

pub fn square() -> Mesh<Vec2> {
    let mut square = Mesh::default();
    square.add_sheet(1, 1, |x, y| Vec2::new(x as f32, y as f32) * 2.0 - 1.0);
    square
}

fn sampling(slot: Slot) -> GpuSamplerDescriptor {
    // Blending two mipmaps doubles the cost in software, so only the textures whose change of level shows get it.
    let (min_filter, wrap) = match slot {
        Slot::Noise => (MinificationFilter::LinearMipMapLinear, WrapMode::Repeat),
        Slot::Pelt => (MinificationFilter::LinearMipMapNearest, WrapMode::Repeat),
        Slot::GroundColour | Slot::GroundForm | Slot::Leaves | Slot::ImpostorWood | Slot::ImpostorForm => {
            (MinificationFilter::LinearMipMapNearest, WrapMode::ClampToEdge)
        }
        Slot::ShadowMap | Slot::SceneDepth => (MinificationFilter::Nearest, WrapMode::ClampToEdge),
        _ => (MinificationFilter::Linear, WrapMode::ClampToEdge),
    };
    let mag_filter = if min_filter == MinificationFilter::Nearest {
        MagnificationFilter::Nearest
    } else {
        MagnificationFilter::Linear
    };
    // Past this level the tiles of an atlas would run together.
    let max_lod = if matches!(slot, Slot::Leaves | Slot::ImpostorWood | Slot::ImpostorForm) { 5.0 } else { 1000.0 };
    GpuSamplerDescriptor { min_filter, mag_filter, s_wrap_mode: wrap, t_wrap_mode: wrap, max_lod, ..Default::default() }
}

fn upload<V: Vertex>(
    server: &SharedGraphicsServer,
    mesh: &Mesh<V>,
    instance_layout: &[usize],
) -> Drawn<GpuGeometryBuffer> {
    let attributes = |layout: &[usize], first: usize, divisor| -> Vec<_> {
        let define = |(location, &component_count)| AttributeDefinition {
            location,
            kind: AttributeKind::Float,
            component_count,
            normalized: false,
            divisor,
        };
        (first as u32..).zip(layout).map(define).collect()
    };
    let per_vertex = attributes(V::LAYOUT, 0, 0);
    let per_instance = attributes(instance_layout, V::LAYOUT.len(), 1);
    // One blank instance, so that a draw which gives none reads nothing out of bounds.
    let blank = vec![0; instance_layout.iter().sum::<usize>() * size_of::<f32>()];
    let buffers = [
        VertexBufferDescriptor {
            usage: BufferUsage::StaticDraw,
            attributes: &per_vertex,
            data: VertexBufferData::new(Some(&mesh.vertices)),
        },
        VertexBufferDescriptor {
            usage: BufferUsage::StreamDraw,
            attributes: &per_instance,
            data: VertexBufferData { element_size: blank.len(), bytes: Some(&blank) },
        },
    ];
    let triangles: Vec<_> = mesh.triangles.iter().copied().map(TriangleDefinition).collect();
    let elements = ElementsDescriptor::Triangles(&triangles);
    server.create_geometry_buffer(GpuGeometryBufferDescriptor {
        name: "Wildreel",
        buffers: &buffers,
        usage: BufferUsage::StaticDraw,
        elements,
    })
}
