//! PNGs that carry the fingerprint of what they show, and are named so that they sort in frame order.

use crate::FrameSize;
use base::store;
use image::RgbImage;
use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

/// More than the largest frame takes.
const LIMIT_MIB: u64 = 64;
const KEYWORD: &str = "Wildreel frame";
const LAST_CHUNK: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
/// By the case of its letters, it is private, and an editor must not copy it.
const CHECKSUM_CHUNK: &[u8] = b"wiLD";

pub(crate) fn encode(picture: &RgbImage, key: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk(KEYWORD.into(), key.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture)?;
    writer.finish()?;
    bytes.truncate(bytes.len() - LAST_CHUNK.len());
    bytes.extend(checksum_ending(&bytes));
    Ok(bytes)
}

/// Whether the file is byte for byte what [`encode`] made.
pub(crate) fn is_unchanged(path: &Path) -> bool {
    let bytes = if path.is_file() { store::read_bytes(path, LIMIT_MIB).unwrap_or_default() } else { Vec::new() };
    let (body, ending) = bytes.split_at(bytes.len().saturating_sub(checksum_ending(&[]).len()));
    ending == checksum_ending(body)
}

/// A chunk with the fingerprint of all before it, and the chunk that ends a PNG.
fn checksum_ending(body: &[u8]) -> Vec<u8> {
    let fingerprint = store::fingerprint(body);
    let chunk = [CHECKSUM_CHUNK, fingerprint.as_bytes()].concat();
    [&(fingerprint.len() as u32).to_be_bytes(), &chunk[..], &crc32fast::hash(&chunk).to_be_bytes(), LAST_CHUNK].concat()
}

/// The picture at `path`, if it is whole and has this key and size.
pub(crate) fn read(path: &Path, key: &str, size: FrameSize) -> Option<RgbImage> {
    let mut reader = open(path, key, size)?;
    let mut picture = RgbImage::new(size.width, size.height);
    reader.next_frame(&mut picture).ok()?;
    Some(picture)
}

/// As [`read`], but it looks only at the two ends of the file.
pub(crate) fn seems_whole(path: &Path, key: &str, size: FrameSize) -> bool {
    let mut last = [0; LAST_CHUNK.len()];
    let ending = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::End(-(last.len() as i64)))?;
        file.read_exact(&mut last)
    });
    ending.is_ok() && last == LAST_CHUNK && open(path, key, size).is_some()
}

fn open(path: &Path, key: &str, size: FrameSize) -> Option<png::Reader<BufReader<File>>> {
    let reader = png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().ok()?;
    let info = reader.info();
    let has_key = info.uncompressed_latin1_text.iter().any(|text| text.keyword == KEYWORD && text.text == key);
    (has_key && info.size() == (size.width, size.height) && info.color_type == png::ColorType::Rgb).then_some(reader)
}

pub(crate) fn name_of(frame: u64) -> String {
    format!("frame-{frame:06}.png")
}

pub(crate) fn frame_of(name: &str) -> Option<u64> {
    let frame = name.strip_prefix("frame-")?.strip_suffix(".png")?.parse().ok()?;
    (name_of(frame) == name).then_some(frame)
}
