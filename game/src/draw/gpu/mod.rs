//! A thin wrapper of the engine's graphics server: upload, bind, set and draw. It knows nothing of a valley.

mod draw_call;
mod error;
mod geometry;
mod shaders;
mod target;
mod textures;
pub mod uniforms;

pub use draw_call::{BlendMode, DrawCall};
pub use error::{DrawResult, drawing_failed};
pub use geometry::quad;
pub use shaders::{ShaderCompiler, shader_sources};
pub use target::RenderTarget;
pub use textures::TextureSlot;

use fyrox::{
    core::math::Rect,
    graphics::{
        ElementRange,
        buffer::{BufferKind, BufferUsage, GpuBuffer, GpuBufferDescriptor},
        framebuffer::{Attachment, ResourceBindGroup, ResourceBinding},
        geometry_buffer::GpuGeometryBuffer,
        gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind},
        sampler::{GpuSampler, GpuSamplerDescriptor, WrapMode},
        server::SharedGraphicsServer,
    },
};
use glam::{UVec2, Vec4};
use shapes::{Mesh, Texture, Vertex, Wrap};
use std::cell::{Cell, RefCell};
use strum::VariantArray;
use uniforms::{DrawUniforms, TABLE_BINDING, TABLE_BYTES, UniformBlock};

pub struct Gpu {
    pub server: SharedGraphicsServer,
    /// Along a side.
    pub largest_texture_px: u32,
    /// By binding.
    blocks: Vec<GpuBuffer>,
    /// By slot.
    samplers: Vec<GpuSampler>,
    bound: RefCell<Vec<Option<BoundTexture>>>,
    /// A bit for each slot that was given a texture since the last draw.
    changed_slots: Cell<u64>,
    /// Whether the driver's bindings are still the engine's.
    must_rebind: Cell<bool>,
    last_draw_values: Cell<Option<[Vec4; 2]>>,
    /// A square from -1 to 1, with no instances.
    pub quad: GpuGeometryBuffer,
}

#[derive(Clone)]
struct BoundTexture {
    texture: GpuTexture,
    sampler: GpuSampler,
}

impl Gpu {
    pub fn new(server: SharedGraphicsServer) -> DrawResult<Self> {
        let block = || GpuBufferDescriptor {
            name: "Wildreel",
            size: TABLE_BYTES,
            kind: BufferKind::Uniform,
            usage: BufferUsage::DynamicDraw,
        };
        let samplers = TextureSlot::VARIANTS.iter().map(|slot| server.create_sampler(slot.sampling()));
        Ok(Self {
            blocks: uniforms::blocks().iter().map(|_| server.create_buffer(block())).collect::<Result<_, _>>()?,
            samplers: samplers.collect::<Result<_, _>>()?,
            bound: RefCell::new(vec![None; TextureSlot::VARIANTS.len()]),
            largest_texture_px: super::driver::largest_texture_px(&*server),
            changed_slots: Cell::new(0),
            must_rebind: Cell::new(true),
            last_draw_values: Cell::new(None),
            quad: geometry::upload(&server, &quad(), &[])?,
            server,
        })
    }

    /// Must come first whenever the engine has drawn in between.
    pub fn invalidate_bindings(&self) {
        self.must_rebind.set(true);
    }

    pub fn set<B: UniformBlock>(&self, block: &B) -> DrawResult {
        Ok(self.blocks[B::BINDING].write_data(bytemuck::bytes_of(block))?)
    }

    /// Sets the first rows of the shaders' `table`, and leaves the rest.
    pub fn set_table(&self, rows: &[Vec4]) -> DrawResult {
        Ok(self.blocks[TABLE_BINDING].write_data(bytemuck::cast_slice(rows))?)
    }

    pub fn bind(&self, slot: TextureSlot, texture: &GpuTexture) {
        self.bind_sampled(slot, texture, &self.samplers[slot as usize]);
    }

    pub fn bind_depth(&self, slot: TextureSlot, target: &RenderTarget) {
        target.depth().inspect(|depth| self.bind(slot, depth));
    }

    pub fn bind_sampled(&self, slot: TextureSlot, texture: &GpuTexture, sampler: &GpuSampler) {
        let bound = BoundTexture { texture: texture.clone(), sampler: sampler.clone() };
        self.bound.borrow_mut()[slot as usize] = Some(bound);
        self.changed_slots.set(self.changed_slots.get() | (1 << slot as usize));
    }

    /// The slot's usual sampler, but for how it wraps along u and v.
    pub fn sampler(&self, slot: TextureSlot, wrap: [Wrap; 2]) -> DrawResult<GpuSampler> {
        let [s_wrap_mode, t_wrap_mode] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => WrapMode::Repeat,
            Wrap::Clamp => WrapMode::ClampToEdge,
            Wrap::Mirror => WrapMode::MirroredRepeat,
        });
        Ok(self.server.create_sampler(GpuSamplerDescriptor { s_wrap_mode, t_wrap_mode, ..slot.sampling() })?)
    }

    pub fn draw(&self, target: &RenderTarget, call: DrawCall) -> DrawResult {
        let DrawCall { program, geometry, instances, triangles, blend_mode, values } = call;
        if instances == 0 || triangles == Some(0) {
            return Ok(());
        }
        if self.last_draw_values.replace(Some(values)) != Some(values) {
            self.set(&DrawUniforms { a: values[0], b: values[1] })?;
        }
        let bindings = self.take_changed_bindings();
        let groups = [ResourceBindGroup { bindings: &bindings }];
        let parameters = blend_mode.parameters();
        let RenderTarget { buffer, viewport } = target;
        // The engine's instanced draw ignores the length of a range.
        let drawn = if let Some(count) = triangles {
            let range = ElementRange::Specific { offset: 0, count };
            buffer.draw(geometry, *viewport, program, &parameters, &groups, range)
        } else {
            buffer.draw_instances(instances, geometry, *viewport, program, &parameters, &groups, ElementRange::Full)
        };
        Ok(drawn.map(drop)?)
    }

    /// The driver checks each binding afresh, so it is told only of those that have changed.
    fn take_changed_bindings(&self) -> Vec<ResourceBinding> {
        let must_rebind = self.must_rebind.take();
        let changed_slots = self.changed_slots.take();
        let mut bindings = Vec::new();
        for (slot, bound) in self.bound.borrow().iter().enumerate() {
            if let Some(bound) = bound.as_ref().filter(|_| must_rebind || changed_slots & (1 << slot) != 0) {
                bindings.push(ResourceBinding::texture(&bound.texture, &bound.sampler, slot));
            }
        }
        if must_rebind {
            let blocks = self.blocks.iter().enumerate();
            bindings.extend(blocks.map(|(binding, block)| ResourceBinding::buffer(block, binding, Default::default())));
        }
        bindings
    }

    /// `instance_layout` is empty, or that of what will be given to [`DrawCall::instanced`].
    pub fn geometry<V: Vertex>(&self, mesh: &Mesh<V>, instance_layout: &[usize]) -> DrawResult<GpuGeometryBuffer> {
        geometry::upload(&self.server, mesh, instance_layout)
    }

    pub fn mipmapped_texture(&self, texture: &Texture) -> DrawResult<GpuTexture> {
        let size = UVec2::new(texture.width as u32, texture.height as u32);
        let uploaded = self.texture(size, PixelKind::RGBA8, Some(texture.texels.as_flattened()))?;
        self.server.generate_mipmap(&uploaded);
        Ok(uploaded)
    }

    /// A square of `f32`s, or of `Vec4`s.
    pub fn float_texture<T: bytemuck::Pod>(&self, side: usize, values: &[T]) -> DrawResult<GpuTexture> {
        let kind = if size_of::<T>() == size_of::<f32>() { PixelKind::R32F } else { PixelKind::RGBA32F };
        self.texture(UVec2::splat(side as u32), kind, Some(bytemuck::cast_slice(values)))
    }

    pub fn render_target(&self, size: UVec2, colours: &[PixelKind], has_depth: bool) -> DrawResult<RenderTarget> {
        let size = size.max(UVec2::ONE);
        let depth = has_depth.then(|| self.texture(size, PixelKind::D32F, None)).transpose()?;
        let colours = colours.iter().map(|&kind| self.texture(size, kind, None).map(Attachment::color));
        let target = RenderTarget {
            buffer: self
                .server
                .create_frame_buffer(depth.map(Attachment::depth), colours.collect::<DrawResult<_>>()?)?,
            viewport: Rect::new(0, 0, size.x as i32, size.y as i32),
        };
        // A new texture holds leftovers on some drivers, and a NaN among them spreads even at a weight of 0.
        target.clear();
        Ok(target)
    }

    fn texture(&self, size: UVec2, pixel_kind: PixelKind, data: Option<&[u8]>) -> DrawResult<GpuTexture> {
        let kind = GpuTextureKind::Rectangle { width: size.x as usize, height: size.y as usize };
        let descriptor = GpuTextureDescriptor { name: "Wildreel", kind, pixel_kind, data, ..Default::default() };
        Ok(self.server.create_texture(descriptor)?)
    }
}
