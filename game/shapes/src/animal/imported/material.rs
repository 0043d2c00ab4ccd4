//! What a glTF material says of a surface's colour and opacity.

use super::file::Read;
use glam::{Affine2, Vec2, Vec4};
use gltf::material::AlphaMode;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
const TEXTURE_TRANSFORM: &str = "KHR_texture_transform";
/// Its colour is the base colour. It is lit all the same, or the animal would glow at night.
const UNLIT: &str = "KHR_materials_unlit";
/// Those that a model may require. The parser's own features for them would recompile the engine.
pub(super) const EXTENSIONS: [&str; 3] = [SPECULAR_GLOSSINESS, TEXTURE_TRANSFORM, UNLIT];

/// How much of a material is read.
#[derive(Clone, Copy)]
pub(super) enum MaterialSupport {
    Full,
    /// No extensions, and only the texture's alpha. Any model in footage or a save has passed this.
    Basic,
}

pub(super) struct Material {
    /// Linear, with alpha.
    pub colour: Vec4,
    pub texture: Option<TextureUse>,
    pub alpha: Alpha,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alpha {
    Opaque,
    Mask {
        cutoff: f32,
    },
    Blend,
    /// The texture's alone, cut at a half.
    OfTexture,
}

pub(super) struct TextureUse {
    pub index: usize,
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct SpecularGlossiness {
    diffuse_factor: Option<Vec4>,
    diffuse_texture: Option<TextureInfo>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct TextureInfo {
    index: usize,
    #[serde(default)]
    tex_coord: u32,
    #[serde(default)]
    extensions: Value,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct TextureTransform {
    offset: Option<Vec2>,
    rotation: Option<f32>,
    scale: Option<Vec2>,
    tex_coord: Option<u32>,
}

impl Material {
    pub fn read(material: &gltf::Material, support: MaterialSupport) -> Read<Self> {
        let index = material.index().unwrap_or_default();
        let in_material = |cause: String| format!("has a material, number {index}, whose {cause}");
        match support {
            MaterialSupport::Full => Self::full(material).map_err(in_material),
            MaterialSupport::Basic => Ok(Self::basic(material)),
        }
    }

    fn full(material: &gltf::Material) -> Read<Self> {
        let alpha = match material.alpha_mode() {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Mask { cutoff: material.alpha_cutoff().unwrap_or(0.5) },
            AlphaMode::Blend => Alpha::Blend,
        };
        // Where a material has both models, the metallic one is only a fallback.
        if let Some(value) = material.extension_value(SPECULAR_GLOSSINESS) {
            let SpecularGlossiness { diffuse_factor, diffuse_texture } = parse(SPECULAR_GLOSSINESS, value)?;
            let texture = diffuse_texture
                .map(|info| TextureUse::new(info.index, info.tex_coord, info.extensions.get(TEXTURE_TRANSFORM)));
            return Ok(Self { colour: diffuse_factor.unwrap_or(Vec4::ONE), texture: texture.transpose()?, alpha });
        }
        let metallic = material.pbr_metallic_roughness();
        let texture = metallic.base_color_texture().map(|info| {
            TextureUse::new(info.texture().index(), info.tex_coord(), info.extension_value(TEXTURE_TRANSFORM))
        });
        Ok(Self { colour: metallic.base_color_factor().into(), texture: texture.transpose()?, alpha })
    }

    fn basic(material: &gltf::Material) -> Self {
        let metallic = material.pbr_metallic_roughness();
        let texture = metallic.base_color_texture().map(|info| TextureUse {
            index: info.texture().index(),
            uv_set: info.tex_coord(),
            uv_transform: Affine2::IDENTITY,
        });
        let alpha = if material.alpha_mode() == AlphaMode::Opaque { Alpha::Opaque } else { Alpha::OfTexture };
        Self { colour: metallic.base_color_factor().into(), texture, alpha }
    }
}

impl Alpha {
    /// The alpha from which a surface is solid.
    pub fn cutoff(self) -> f32 {
        match self {
            Self::Opaque => 0.0,
            Self::Mask { cutoff } => cutoff,
            // A little under 1, since painted alpha seldom quite reaches it.
            Self::Blend => 0.95,
            Self::OfTexture => 0.5,
        }
    }
}

impl TextureUse {
    fn new(index: usize, uv_set: u32, transform: Option<&Value>) -> Read<Self> {
        let transform = transform.map(|value| parse(TEXTURE_TRANSFORM, value)).transpose()?;
        let TextureTransform { offset, rotation, scale, tex_coord } = transform.unwrap_or_default();
        // The turn is anticlockwise in the image, where v points down.
        let angle_rad = -rotation.unwrap_or(0.0);
        let uv_transform =
            Affine2::from_scale_angle_translation(scale.unwrap_or(Vec2::ONE), angle_rad, offset.unwrap_or_default());
        if !uv_transform.is_finite() {
            return Err(format!("{TEXTURE_TRANSFORM} has a number that is too large"));
        }
        Ok(Self { index, uv_set: tex_coord.unwrap_or(uv_set), uv_transform })
    }
}

fn parse<T: DeserializeOwned>(extension: &str, value: &Value) -> Read<T> {
    T::deserialize(value).map_err(|cause| format!("{extension} is damaged: {cause}"))
}
