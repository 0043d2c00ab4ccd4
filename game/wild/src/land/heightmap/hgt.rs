use super::{Parsed, Raster, cell_from_degrees, checked_size};
use glam::DVec2;

/// An SRTM tile: a square degree of big-endian 16-bit metres, whose place is in its name alone.
pub(super) fn read(bytes: &[u8], name: &str) -> Parsed<Raster> {
    let side = (bytes.len() / 2).isqrt();
    if side * side * 2 != bytes.len() {
        return Err(format!("has {} bytes, which is no square of 16-bit heights; it may be cut short", bytes.len()));
    }
    let size = checked_size(side as u64, side as u64)?;
    let south_edge = name.to_lowercase().as_bytes().windows(7).find_map(|part| match *part {
        [half @ (b'n' | b's'), tens @ b'0'..=b'8', units @ b'0'..=b'9', b'e' | b'w', b'0'..=b'1', ..] => {
            Some(f64::from((tens - b'0') * 10 + units - b'0') * if half == b'n' { 1.0 } else { -1.0 })
        }
        _ => None,
    });
    let cell_m = south_edge.map(|latitude| cell_from_degrees(DVec2::ONE / (side - 1) as f64, latitude + 0.5));
    // Voids are -32768, which is out of any real range.
    let values = bytes.as_chunks().0.iter().map(|&pair| i16::from_be_bytes(pair).into()).collect();
    Ok(Raster { size, cell_m, values, step: 1.0, is_relative: false })
}
