//! Real places: heights read from other programs' files, and fitted to a valley.

mod asc;
mod fit;
mod geotiff;
mod hgt;
mod png;

use crate::{Error, Result, store};
use glam::{DVec2, UVec2, Vec2};
use std::path::Path;

const LIMIT_MIB: u64 = 512;
const MOST_SAMPLES: u64 = 64 << 20;
/// No place on any planet is further from its datum. Such values are markers for missing data.
const FURTHEST_M: f32 = 25_000.0;
/// With no scale to go by, the highest point stands this share of the map's width above the lowest.
const ASSUMED_RELIEF: f32 = 0.12;

/// What to take from a file, and what the file itself may not say.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Fitting {
    /// The north-west sample and the size of the part to keep.
    pub crop: Option<(UVec2, UVec2)>,
    /// Multiplies the relief.
    pub exaggeration: Option<f32>,
    /// The distance between samples.
    pub cell_m: Option<f32>,
    /// The heights of a PNG's black and white.
    pub height_range_m: Option<(f32, f32)>,
}

/// Heights in rows from north to south, ready to be laid over a valley.
#[derive(Clone, Debug)]
pub struct Heightmap {
    size: UVec2,
    /// East and south.
    cell_m: Vec2,
    /// Not a number where there is no data.
    heights_m: Vec<f32>,
    /// The smallest difference that the file can store; 0 for floating point.
    step_m: f32,
    /// Whether the file or the user gave the scale.
    is_to_scale: bool,
}

/// What a format's reader finds. Its error is a cause, to follow the file's name.
struct Raster {
    size: UVec2,
    cell_m: Option<Vec2>,
    values: Vec<f32>,
    step: f32,
    /// Whether the values run from 0 to 1 and not in metres.
    is_relative: bool,
}

type Parsed<T> = std::result::Result<T, String>;

impl Heightmap {
    pub fn read(path: &Path, fitting: &Fitting) -> Result<Self> {
        let bytes = || store::read_bytes(path, LIMIT_MIB);
        let raster = match store::extension(path).as_str() {
            "png" => png::read(&bytes()?),
            "tif" | "tiff" => geotiff::read(&bytes()?),
            "asc" => asc::read(&bytes().and_then(|bytes| store::decode_text(path, &bytes))?),
            "hgt" => hgt::read(&bytes()?, &path.file_name().unwrap_or_default().to_string_lossy()),
            _ => return Err(Error::WrongCall(format!("{} must end in .png, .tif, .asc or .hgt", path.display()))),
        };
        raster.and_then(|raster| Self::new(raster, fitting)).map_err(|cause| Error::file(path, cause))
    }

    /// False if the relief was assumed, for want of a scale.
    pub fn is_to_scale(&self) -> bool {
        self.is_to_scale
    }

    fn new(raster: Raster, fitting: &Fitting) -> Parsed<Self> {
        let (corner, size) = fitting.crop.unwrap_or((UVec2::ZERO, raster.size));
        if corner.saturating_add(size).cmpgt(raster.size).any() || size.min_element() < 2 {
            return Err(format!(
                "has {} by {} samples, and the crop must be at least 2 by 2 and lie within them",
                raster.size.x, raster.size.y
            ));
        }
        if fitting.height_range_m.is_some() && !raster.is_relative {
            return Err("gives its own heights in metres, so --height-range does not apply".into());
        }
        let rows = raster.values.chunks(raster.size.x as usize).skip(corner.y as usize).take(size.y as usize);
        let kept = rows.flat_map(|row| &row[corner.x as usize..][..size.x as usize]);
        let values: Vec<f32> = kept.map(|&value| if value.abs() < FURTHEST_M { value } else { f32::NAN }).collect();
        drop(raster.values);
        let (lowest, highest) =
            values.iter().fold((f32::MAX, f32::MIN), |(low, high), &value| (low.min(value), high.max(value)));
        if lowest > highest {
            return Err("has no heights: every sample is marked as missing".into());
        }
        let cell_m = fitting.cell_m.map(Vec2::splat).or(raster.cell_m);
        if cell_m.is_some_and(|cell_m| !cell_m.is_finite() || cell_m.min_element() < 1e-3) {
            return Err("has a cell size that is not a length; give one with --cell-size".into());
        }
        if cell_m.is_some_and(|cell_m| cell_m.max_element() > 200.0 * cell_m.min_element()) {
            return Err("has cells over 200 times as long as they are wide; give a size with --cell-size".into());
        }
        let unit_m =
            if raster.is_relative { fitting.height_range_m.map(|(black, white)| white - black) } else { Some(1.0) };
        let assumed_unit_m = ASSUMED_RELIEF * (size - 1).max_element() as f32 / (highest - lowest).max(1e-6);
        let scale = cell_m.zip(unit_m);
        let (cell_m, unit_m) = scale.unwrap_or((Vec2::ONE, assumed_unit_m));
        let unit_m = unit_m * fitting.exaggeration.unwrap_or(1.0);
        let heights_m = values.into_iter().map(|value| (value - lowest) * unit_m).collect();
        let steepness = (highest - lowest) * unit_m / ((size - 1).as_vec2() * cell_m).max_element();
        if steepness > 2.0 {
            return Err(format!(
                "would be {steepness:.0} times as high as it is wide, and the limit is 2; check --cell-size and --exaggerate"
            ));
        }
        Ok(Self { size, cell_m, heights_m, step_m: raster.step * unit_m, is_to_scale: scale.is_some() })
    }
}

/// Refuses a size before anything is allocated for it.
fn checked_size(width: u64, height: u64) -> Parsed<UVec2> {
    if width.min(height) < 2 || width.saturating_mul(height) > MOST_SAMPLES {
        return Err(format!(
            "has {width} by {height} samples; it needs at least 2 each way, and may have {MOST_SAMPLES} in all"
        ));
    }
    Ok(UVec2::new(width as u32, height as u32))
}

/// The size of a cell that is given in degrees. Meridians draw together toward the poles.
fn cell_from_degrees(degrees: DVec2, latitude_degrees: f64) -> Vec2 {
    const METRES_PER_DEGREE: f64 = 111_195.0;
    (degrees * DVec2::new(libm::cos(latitude_degrees.to_radians()), 1.0) * METRES_PER_DEGREE).as_vec2()
}
