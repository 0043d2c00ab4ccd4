use super::{Parsed, Raster, checked_size};
use image::{DynamicImage, ImageDecoder, codecs::png::PngDecoder};
use std::io::Cursor;

/// A grey picture of 8 or 16 bits, in which white is high and what is transparent is missing.
pub(super) fn read(bytes: &[u8]) -> Parsed<Raster> {
    let damaged = |cause| format!("is not a whole PNG: {cause}");
    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let size = checked_size(decoder.dimensions().0.into(), decoder.dimensions().1.into())?;
    let picture = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba16();
    let mut values = Vec::with_capacity(picture.pixels().len());
    for (x, y, &image::Rgba([red, green, blue, alpha])) in picture.enumerate_pixels() {
        if alpha > 0 && red.abs_diff(green).max(red.abs_diff(blue)) > 3 * 257 {
            return Err(format!("is in colour at x {x}, y {y}; a heightmap must be grey, with white for high ground"));
        }
        values.push(if alpha == 0 { f32::NAN } else { f32::from(green) / 65535.0 });
    }
    // An 8-bit picture has the same steps when it is saved in 16 bits.
    let levels = if picture.pixels().all(|pixel| pixel[1] % 257 == 0) { 255.0 } else { 65535.0 };
    Ok(Raster { size, cell_m: None, values, step: 1.0 / levels, is_relative: true })
}
