//! A thin wrapper of OpenGL 3.3: upload, bind, set and draw. It knows nothing of a valley.
//!
//! Every call of OpenGL is `unsafe`. They are sound because a [`Gl`] is current on the one thread that can hold it, and
//! each object keeps its `Gl` alive.
#![expect(unsafe_code, reason = "the engine's own wrapper cannot be had without a window")]

mod context;
mod draw_call;
mod geometry;
mod handle;
mod read_back;
mod shaders;
mod stopwatch;
mod target;
mod textures;
pub mod uniforms;

pub use context::{Driver, Gl, driver_failed};
pub use draw_call::{BlendMode, CullFace, DrawCall};
pub use geometry::{Geometry, quad};
pub use read_back::{Pixels, ReadBack};
pub use shaders::{Program, ShaderCompiler, shader_sources};
pub use stopwatch::Stopwatch;
pub use target::RenderTarget;
pub use textures::{GpuTexture, PixelKind, Sampler, TextureSlot};

use base::Result;
use glam::{UVec2, Vec4};
use glow::HasContext;
use handle::Handle;
use shapes::{Mesh, Texture, Vertex, Wrap};
use std::cell::{Cell, RefCell};
use strum::VariantArray;
use uniforms::{DrawUniforms, TABLE_BINDING, TABLE_BYTES, UniformBlock};

pub struct Gpu {
    pub gl: Gl,
    /// Along a side.
    pub largest_texture_px: u32,
    /// By binding.
    blocks: Vec<Handle<glow::Buffer>>,
    /// By slot.
    samplers: Vec<Sampler>,
    bound: RefCell<Vec<Option<BoundTexture>>>,
    last_draw_values: Cell<Option<[Vec4; 2]>>,
    /// A square from -1 to 1, with no instances.
    pub quad: Geometry,
    pub stopwatch: Stopwatch,
}

#[derive(Clone)]
struct BoundTexture {
    texture: GpuTexture,
    sampler: Sampler,
}

impl BoundTexture {
    fn bind(&self, gl: &Gl, unit: usize) {
        self.texture.bind(unit);
        unsafe { gl.bind_sampler(unit as u32, Some(self.sampler.0.id())) };
    }
}

impl Gpu {
    pub fn new(gl: &Gl) -> Result<Self> {
        let block = |_| {
            let buffer: Handle<glow::Buffer> = Handle::new(gl)?;
            unsafe {
                gl.bind_buffer(glow::UNIFORM_BUFFER, Some(buffer.id()));
                gl.buffer_data_u8_slice(glow::UNIFORM_BUFFER, &[0; TABLE_BYTES], glow::DYNAMIC_DRAW);
            }
            Ok(buffer)
        };
        let samplers = TextureSlot::VARIANTS.iter().map(|&slot| Sampler::new(gl, slot, [slot.usual_wrap(); 2]));
        Ok(Self {
            gl: gl.clone(),
            blocks: uniforms::blocks().iter().map(block).collect::<Result<_>>()?,
            samplers: samplers.collect::<Result<_>>()?,
            bound: RefCell::new(vec![None; TextureSlot::VARIANTS.len()]),
            largest_texture_px: unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as u32,
            last_draw_values: Cell::new(None),
            quad: Geometry::new(gl, &quad(), &[])?,
            stopwatch: Stopwatch::new(gl),
        })
    }

    /// Must come first in each frame, since the engine may have drawn in between.
    pub fn bind_all(&self) {
        for (binding, block) in (0..).zip(&self.blocks) {
            unsafe { self.gl.bind_buffer_base(glow::UNIFORM_BUFFER, binding, Some(block.id())) };
        }
        for (unit, bound) in self.bound.borrow().iter().enumerate() {
            bound.iter().for_each(|bound| bound.bind(&self.gl, unit));
        }
    }

    pub fn set<B: UniformBlock>(&self, block: &B) {
        self.write_block(B::BINDING, bytemuck::bytes_of(block));
    }

    /// Sets the first rows of the shaders' `table`, and leaves the rest.
    pub fn set_table(&self, rows: &[Vec4]) {
        self.write_block(TABLE_BINDING, bytemuck::cast_slice(rows));
    }

    fn write_block(&self, binding: usize, bytes: &[u8]) {
        unsafe {
            self.gl.bind_buffer(glow::UNIFORM_BUFFER, Some(self.blocks[binding].id()));
            self.gl.buffer_sub_data_u8_slice(glow::UNIFORM_BUFFER, 0, bytes);
        }
    }

    pub fn bind(&self, slot: TextureSlot, texture: &GpuTexture) {
        self.bind_sampled(slot, texture, &self.samplers[slot as usize]);
    }

    pub fn bind_depth(&self, slot: TextureSlot, target: &RenderTarget) {
        target.depth().inspect(|depth| self.bind(slot, depth));
    }

    pub fn bind_sampled(&self, slot: TextureSlot, texture: &GpuTexture, sampler: &Sampler) {
        let bound = BoundTexture { texture: texture.clone(), sampler: sampler.clone() };
        bound.bind(&self.gl, slot as usize);
        self.bound.borrow_mut()[slot as usize] = Some(bound);
    }

    /// The slot's usual sampler, but for how it wraps along u and v.
    pub fn sampler(&self, slot: TextureSlot, wrap: [Wrap; 2]) -> Result<Sampler> {
        Sampler::new(&self.gl, slot, wrap)
    }

    pub fn draw(&self, target: &RenderTarget, call: DrawCall) {
        let DrawCall { program, geometry, instances, triangles, blend_mode, values } = call;
        let indices = 3 * triangles.unwrap_or(usize::MAX).min(geometry.triangles);
        if instances == 0 || indices == 0 {
            return;
        }
        if self.last_draw_values.replace(Some(values)) != Some(values) {
            self.set(&DrawUniforms { a: values[0], b: values[1] });
        }
        target.bind();
        blend_mode.apply(&self.gl);
        unsafe {
            self.gl.use_program(Some(program.0.id()));
            self.gl.bind_vertex_array(Some(geometry.array.id()));
            self.gl.draw_elements_instanced(glow::TRIANGLES, indices as i32, glow::UNSIGNED_INT, 0, instances as i32);
        }
    }

    /// `instance_layout` is empty, or that of what will be given to [`DrawCall::instanced`].
    pub fn geometry<V: Vertex>(&self, mesh: &Mesh<V>, instance_layout: &[usize]) -> Result<Geometry> {
        Geometry::new(&self.gl, mesh, instance_layout)
    }

    pub fn mipmapped_texture(&self, texture: &Texture) -> Result<GpuTexture> {
        let size = UVec2::new(texture.width as u32, texture.height as u32);
        let uploaded = GpuTexture::new(&self.gl, size, PixelKind::Rgba8, Some(texture.texels.as_flattened()))?;
        uploaded.generate_mipmaps();
        Ok(uploaded)
    }

    /// Rows of `f32`s, or of `Vec4`s.
    pub fn float_texture<T: bytemuck::Pod>(&self, width: usize, values: &[T]) -> Result<GpuTexture> {
        let kind = if size_of::<T>() == size_of::<f32>() { PixelKind::R32F } else { PixelKind::Rgba32F };
        GpuTexture::new(
            &self.gl,
            UVec2::new(width as u32, (values.len() / width) as u32),
            kind,
            Some(bytemuck::cast_slice(values)),
        )
    }

    pub fn render_target(&self, size: UVec2, colours: &[PixelKind], has_depth: bool) -> Result<RenderTarget> {
        let size = size.max(UVec2::ONE);
        let texture = |kind| GpuTexture::new(&self.gl, size, kind, None);
        let depth = has_depth.then(|| texture(PixelKind::Depth)).transpose()?;
        let colours = colours.iter().copied().map(texture).collect::<Result<_>>()?;
        let target = RenderTarget::new(&self.gl, size, colours, depth)?;
        // A new texture holds leftovers on some drivers, and a NaN among them spreads even at a weight of 0.
        target.clear();
        Ok(target)
    }
}
