//! PNGs that carry the fingerprint of what they show.

use image::RgbImage;
use std::{
    fs::File,
    io::{self, BufReader},
    path::Path,
};

const KEYWORD: &str = "Wildreel frame";

pub(super) fn encode(picture: &RgbImage, key: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk(KEYWORD.into(), key.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture)?;
    writer.finish()?;
    Ok(bytes)
}

/// The picture at `path`, if it is whole and has this key and size.
pub(super) fn read(path: &Path, key: &str, (width, height): (u32, u32)) -> Option<RgbImage> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().ok()?;
    let info = reader.info();
    let has_key = info.uncompressed_latin1_text.iter().any(|text| text.keyword == KEYWORD && text.text == key);
    (has_key && info.size() == (width, height) && info.color_type == png::ColorType::Rgb).then_some(())?;
    let mut picture = RgbImage::new(width, height);
    reader.next_frame(&mut picture).ok()?;
    Some(picture)
}
