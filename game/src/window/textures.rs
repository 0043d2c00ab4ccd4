//! Textures for the interface.

use fyrox::{
    asset::untyped::ResourceKind,
    core::Uuid,
    resource::texture::{
        TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource, TextureResourceExtension,
    },
};
use glam::UVec2;
use image::imageops::{self, FilterType};
use play::ui::Bitmap;

/// Shrunk to the width at which it is shown, so that it needs no smaller copies.
pub(super) fn texture(Bitmap(picture): &Bitmap, width_px: Option<f32>) -> Option<TextureResource> {
    let width = width_px.map_or(picture.width(), |width| (width.round() as u32).clamp(1, picture.width()));
    let height = (picture.height() * width / picture.width()).max(1);
    let pixels = image::DynamicImage::from(imageops::resize(&**picture, width, height, FilterType::Triangle));
    unfiltered_texture(UVec2::new(width, height), TexturePixelKind::RGBA8, pixels.into_rgba8().into_raw())
}

/// For pixels that are shown one to one. Anisotropic filtering, which is the default, blurs even those in Mesa.
pub(super) fn unfiltered_texture(size: UVec2, pixel: TexturePixelKind, bytes: Vec<u8>) -> Option<TextureResource> {
    let kind = TextureKind::Rectangle { width: size.x, height: size.y };
    let texture = TextureResource::from_bytes(Uuid::new_v4(), kind, pixel, bytes, ResourceKind::Embedded)?;
    texture.data_ref().set_minification_filter(TextureMinificationFilter::Linear);
    texture.data_ref().set_anisotropy_level(1.0);
    Some(texture)
}
