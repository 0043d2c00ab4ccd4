//! The textures that shaders can read, and how each is sampled.

use super::{context::Gl, handle::Handle};
use base::Result;
use glam::UVec2;
use glow::{HasContext, PixelPackData, PixelUnpackData};
use shapes::Wrap;
use strum::VariantArray;

/// One for each slot, and the last for making textures in.
pub(super) const TEXTURE_UNITS: usize = TextureSlot::VARIANTS.len() + 1;
/// Past this mipmap the tiles of an atlas would run together.
const ATLAS_MAX_LOD: f32 = 5.0;

/// By the names that shaders know them by.
#[derive(Clone, Copy, strum_macros::Display, strum_macros::VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum TextureSlot {
    Heights,
    /// The square root of the ground's reflectance, and its share of grass.
    GroundColour,
    /// The ground's normal, the share of the sky that it sees, and its share of rock.
    GroundForm,
    /// Its litter, loose stones and trails.
    GroundKind,
    /// What each kind of ground is made of.
    Surfaces,
    /// How far above the ground the mountains' shadow reaches.
    LandShade,
    SkyDome,
    Noise,
    /// The same, read from one mipmap at a time.
    GroundNoise,
    ShadowMap,
    /// How many crowns hide the sun round the focus, and that times their depth.
    CanopyShadow,
    Leaves,
    ImpostorWood,
    ImpostorForm,
    /// How far each impostor reaches to the left and the right, at several heights.
    ImpostorOutline,
    /// The planar reflection.
    Mirror,
    Scene,
    SceneDepth,
    /// The input of a full-screen step.
    Source,
    /// The share of its light that each point of the scene keeps.
    Occlusion,
    /// Bloom and the hide's leaves, which are laid over the picture.
    Veil,
    /// The texture of what is being drawn: hair, an imported model's, or a prop's.
    Pelt,
    /// The decals round the focus.
    Tread,
    Grazing,
}

#[derive(Clone, Copy)]
pub enum PixelKind {
    Rgba8,
    Rgba16F,
    Rgba32F,
    R32F,
    Depth,
}

#[derive(Clone)]
pub struct GpuTexture(Handle<glow::Texture>);

#[derive(Clone)]
pub struct Sampler(pub(super) Handle<glow::Sampler>);

impl TextureSlot {
    pub(super) fn glsl_type(self) -> &'static str {
        if matches!(self, Self::ShadowMap) { "sampler2DShadow" } else { "sampler2D" }
    }

    pub(super) fn usual_wrap(self) -> Wrap {
        if matches!(self, Self::Noise | Self::GroundNoise | Self::Pelt | Self::Surfaces) {
            Wrap::Repeat
        } else {
            Wrap::Clamp
        }
    }
}

impl Sampler {
    /// `wrap` is along u and v.
    pub(super) fn new(gl: &Gl, slot: TextureSlot, wrap: [Wrap; 2]) -> Result<Self> {
        use TextureSlot::*;
        let is_atlas = matches!(slot, Leaves | ImpostorWood | ImpostorForm);
        // Blending two mipmaps doubles the cost in software, so only the texture whose change of level shows gets it.
        let min_filter = match slot {
            Noise => glow::LINEAR_MIPMAP_LINEAR,
            Pelt | GroundColour | GroundForm | GroundKind | GroundNoise | Surfaces => glow::LINEAR_MIPMAP_NEAREST,
            _ if is_atlas => glow::LINEAR_MIPMAP_NEAREST,
            SceneDepth | ImpostorOutline => glow::NEAREST,
            _ => glow::LINEAR,
        };
        let mag_filter = if min_filter == glow::NEAREST { glow::NEAREST } else { glow::LINEAR };
        let [wrap_u, wrap_v] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => glow::REPEAT,
            Wrap::Clamp => glow::CLAMP_TO_EDGE,
            Wrap::Mirror => glow::MIRRORED_REPEAT,
        });
        let sampler = Handle::new(gl)?;
        let set = |what, value: u32| unsafe { gl.sampler_parameter_i32(sampler.id(), what, value as i32) };
        set(glow::TEXTURE_MIN_FILTER, min_filter);
        set(glow::TEXTURE_MAG_FILTER, mag_filter);
        set(glow::TEXTURE_WRAP_S, wrap_u);
        set(glow::TEXTURE_WRAP_T, wrap_v);
        if matches!(slot, ShadowMap) {
            set(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE);
        }
        if is_atlas {
            unsafe { gl.sampler_parameter_f32(sampler.id(), glow::TEXTURE_MAX_LOD, ATLAS_MAX_LOD) };
        }
        Ok(Self(sampler))
    }
}

impl GpuTexture {
    pub(super) fn new(gl: &Gl, size: UVec2, kind: PixelKind, bytes: Option<&[u8]>) -> Result<Self> {
        let [stored, channels, number, texel_bytes] = match kind {
            PixelKind::Rgba8 => [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE, 4],
            PixelKind::Rgba16F => [glow::RGBA16F, glow::RGBA, glow::HALF_FLOAT, 8],
            PixelKind::Rgba32F => [glow::RGBA32F, glow::RGBA, glow::FLOAT, 16],
            PixelKind::R32F => [glow::R32F, glow::RED, glow::FLOAT, 4],
            PixelKind::Depth => [glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT, glow::FLOAT, 4],
        };
        let byte_count = size.as_usizevec2().element_product() * texel_bytes as usize;
        assert!(bytes.is_none_or(|bytes| bytes.len() == byte_count), "the driver reads as many bytes as the size says");
        let [width, height] = size.as_ivec2().to_array();
        let texture = Self(Handle::new(gl)?);
        texture.bind(TEXTURE_UNITS - 1);
        let data = PixelUnpackData::Slice(bytes);
        unsafe { gl.tex_image_2d(glow::TEXTURE_2D, 0, stored as i32, width, height, 0, channels, number, data) };
        Ok(texture)
    }

    pub fn generate_mipmaps(&self) {
        self.bind(TEXTURE_UNITS - 1);
        unsafe { self.0.gl().generate_mipmap(glow::TEXTURE_2D) };
    }

    /// The rows of one mipmap of an 8-bit texture, from the bottom. It waits for the device.
    pub fn read_mipmap(&self, level: i32) -> Vec<[u8; 4]> {
        let gl = self.0.gl();
        self.bind(TEXTURE_UNITS - 1);
        unsafe {
            let side = |which| gl.get_tex_level_parameter_i32(glow::TEXTURE_2D, level, which) as usize;
            let mut texels = vec![[0; 4]; side(glow::TEXTURE_WIDTH) * side(glow::TEXTURE_HEIGHT)];
            let bytes = PixelPackData::Slice(Some(texels.as_flattened_mut()));
            gl.get_tex_image(glow::TEXTURE_2D, level, glow::RGBA, glow::UNSIGNED_BYTE, bytes);
            texels
        }
    }

    pub(super) fn id(&self) -> glow::Texture {
        self.0.id()
    }

    pub(super) fn bind(&self, unit: usize) {
        unsafe {
            self.0.gl().active_texture(glow::TEXTURE0 + unit as u32);
            self.0.gl().bind_texture(glow::TEXTURE_2D, Some(self.id()));
        }
    }
}
