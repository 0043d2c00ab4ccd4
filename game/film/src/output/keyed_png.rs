//! PNGs that carry the fingerprint of what they show, and are named so that they sort in frame order.

use image::RgbImage;
use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

const KEYWORD: &str = "Wildreel frame";
const LAST_CHUNK: &[u8] = b"IEND\xae\x42\x60\x82";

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
pub(super) fn read(path: &Path, key: &str, size: (u32, u32)) -> Option<RgbImage> {
    let (mut reader, mut picture) = (open(path, key, size)?, RgbImage::new(size.0, size.1));
    reader.next_frame(&mut picture).ok()?;
    Some(picture)
}

/// As [`read`], but it looks only at the two ends of the file.
pub(super) fn seems_whole(path: &Path, key: &str, size: (u32, u32)) -> bool {
    let mut last = [0; LAST_CHUNK.len()];
    let ending = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::End(-(last.len() as i64)))?;
        file.read_exact(&mut last)
    });
    ending.is_ok() && last == LAST_CHUNK && open(path, key, size).is_some()
}

fn open(path: &Path, key: &str, size: (u32, u32)) -> Option<png::Reader<BufReader<File>>> {
    let reader = png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().ok()?;
    let info = reader.info();
    let has_key = info.uncompressed_latin1_text.iter().any(|text| text.keyword == KEYWORD && text.text == key);
    (has_key && info.size() == size && info.color_type == png::ColorType::Rgb).then_some(reader)
}

pub(super) fn name_of(frame: u64) -> String {
    format!("frame-{frame:06}.png")
}

pub(super) fn frame_of(name: &str) -> Option<u64> {
    let frame = name.strip_prefix("frame-")?.strip_suffix(".png")?.parse().ok()?;
    (name_of(frame) == name).then_some(frame)
}
