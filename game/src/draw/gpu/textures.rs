//! The textures that shaders can read, and how each is sampled.

use fyrox::graphics::sampler::{GpuSamplerDescriptor, MagnificationFilter, MinificationFilter, WrapMode};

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
    /// How far above the ground the mountains' shadow reaches.
    LandShade,
    SkyDome,
    Noise,
    ShadowMap,
    Leaves,
    ImpostorWood,
    ImpostorForm,
    /// The planar reflection.
    Mirror,
    Scene,
    SceneDepth,
    /// The input of a full-screen step.
    Source,
    /// Bloom and the hide's leaves, which are laid over the picture.
    Veil,
    /// The texture of what is being drawn: hair, an imported model's, or a prop's.
    Pelt,
    /// The decals round the focus.
    Tread,
    Grazing,
}

impl TextureSlot {
    pub(super) fn sampling(self) -> GpuSamplerDescriptor {
        use MinificationFilter::{Linear, LinearMipMapLinear, LinearMipMapNearest, Nearest};
        let is_atlas = matches!(self, Self::Leaves | Self::ImpostorWood | Self::ImpostorForm);
        // Blending two mipmaps doubles the cost in software, so only the texture whose change of level shows gets it.
        let min_filter = match self {
            Self::Noise => LinearMipMapLinear,
            Self::Pelt | Self::GroundColour | Self::GroundForm => LinearMipMapNearest,
            _ if is_atlas => LinearMipMapNearest,
            Self::ShadowMap | Self::SceneDepth => Nearest,
            _ => Linear,
        };
        let wrap = if matches!(self, Self::Noise | Self::Pelt) { WrapMode::Repeat } else { WrapMode::ClampToEdge };
        let unlimited = GpuSamplerDescriptor {
            min_filter,
            mag_filter: if min_filter == Nearest { MagnificationFilter::Nearest } else { MagnificationFilter::Linear },
            s_wrap_mode: wrap,
            t_wrap_mode: wrap,
            max_lod: 1000.0,
            ..Default::default()
        };
        if is_atlas { GpuSamplerDescriptor { max_lod: ATLAS_MAX_LOD, ..unlimited } } else { unlimited }
    }
}
