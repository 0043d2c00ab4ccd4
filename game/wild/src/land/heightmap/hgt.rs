use super::{
    MOST_SAMPLES, Parsed, Raster, checked_size,
    crs::{Crs, Georeference},
    units::Units,
};
use glam::DVec2;
use std::io::{Cursor, Read};
use zip::ZipArchive;

const VOID: i16 = -32768;
const MOST_BYTES: u64 = 2 * MOST_SAMPLES;

/// An SRTM tile: a square degree of big-endian 16-bit metres, whose place is in the first of `names` that has one.
pub(super) fn read(bytes: &[u8], names: &[&str]) -> Parsed<Raster> {
    let side = (bytes.len() / 2).isqrt();
    if side * side * 2 != bytes.len() {
        return Err(format!("has {} bytes, which is no square of 16-bit heights; it may be cut short", bytes.len()));
    }
    let size = checked_size(side as u64, side as u64)?;
    let cell_degrees = 1.0 / (side - 1) as f64;
    let georeference = names.iter().find_map(|name| south_edge_degrees(name)).map(|south| Georeference {
        crs: Crs::DEGREES,
        cell: DVec2::splat(cell_degrees),
        north: south + 1.0 + cell_degrees / 2.0,
    });
    let heights = bytes.as_chunks().0.iter().map(|&pair| i16::from_be_bytes(pair));
    let values = heights.map(|height| if height == VOID { f32::NAN } else { height.into() }).collect();
    Ok(Raster { size, georeference, values, step: 1.0, units: Some(Units::metres()) })
}

/// The one tile in a zip archive, as NASA serves them.
pub(super) fn read_zipped(bytes: &[u8], archive_name: &str) -> Parsed<Raster> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| format!("is not a whole zip: {cause}"))?;
    let names = archive.file_names().enumerate().filter_map(|(index, name)| Some((index, name.ok()?)));
    let names = names.map(|(index, path)| (index, path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()));
    // macOS adds a "._" twin of each file.
    let tiles: Vec<(usize, String)> =
        names.filter(|(_, name)| name.to_lowercase().ends_with(".hgt") && !name.starts_with("._")).collect();
    let (index, name) = match &tiles[..] {
        [] => return Err("holds no .hgt tile; unpack it, and name the .tif, .asc or .png in it".into()),
        [only] => only,
        [(_, first), ..] => {
            return Err(format!("holds {} tiles; unpack it and name one, such as {first:?}", tiles.len()));
        }
    };
    let damaged = |cause: &dyn std::error::Error| format!("its {name:?} cannot be unpacked: {cause}");
    let too_large = || format!("its {name:?} unpacks to more than the limit of {} MiB", MOST_BYTES >> 20);
    let entry = archive.by_index(*index).map_err(|cause| damaged(&cause))?;
    if entry.size() > MOST_BYTES {
        return Err(too_large());
    }
    // The stated size may be false.
    let mut tile = Vec::new();
    entry.take(MOST_BYTES + 1).read_to_end(&mut tile).map_err(|cause| damaged(&cause))?;
    if tile.len() as u64 > MOST_BYTES {
        return Err(too_large());
    }
    read(&tile, &[name, archive_name]).map_err(|cause| format!("its {name:?} {cause}"))
}

fn south_edge_degrees(name: &str) -> Option<f64> {
    name.to_lowercase().as_bytes().windows(7).find_map(|part| match *part {
        [half @ (b'n' | b's'), tens @ b'0'..=b'8', units @ b'0'..=b'9', b'e' | b'w', b'0'..=b'1', ..] => {
            Some(f64::from((tens - b'0') * 10 + units - b'0') * if half == b'n' { 1.0 } else { -1.0 })
        }
        _ => None,
    })
}
