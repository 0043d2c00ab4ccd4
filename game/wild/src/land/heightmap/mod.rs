//! Real places: heights read from other programs' files, and fitted to a valley.

mod asc;
mod crs;
mod fill;
mod fit;
mod geotiff;
mod hgt;
mod markers;
mod png;
mod report;
mod units;

pub use crs::LengthUnit;
pub use png::PngEncoding;

use base::{Error, Result, store};
use crs::{Crs, Georeference};
use glam::{UVec2, Vec2};
use std::path::Path;
use units::Units;

const LIMIT_MIB: u64 = 512;
const MOST_SAMPLES: u64 = 64 << 20;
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
    /// The heights of a grey PNG's black and white.
    pub height_range_m: Option<(f32, f32)>,
    /// In place of the file's own.
    pub height_unit: Option<LengthUnit>,
    /// In place of the one that a PNG's colours suggest.
    pub png_encoding: Option<PngEncoding>,
}

/// Heights in rows from north to south, ready to be laid over a valley.
#[derive(Clone, Debug)]
pub struct Heightmap {
    size: UVec2,
    /// East and south.
    cell_m: Vec2,
    /// Above the lowest, and exaggerated. Not a number where there is no data.
    heights_m: Vec<f32>,
    /// The smallest difference that the file can store; 0 for floating point.
    step_m: f32,
    /// Whether the file or the user gave the scale.
    is_to_scale: bool,
    /// The first sample's place in the file.
    corner: UVec2,
    /// The lowest and the highest as the file has them, if they are in a known unit.
    elevations_m: Option<(f32, f32)>,
    /// What had to be guessed. Each follows the file's name.
    doubts: Vec<String>,
}

/// What a format's reader finds. Its error is a cause, to follow the file's name.
struct Raster {
    size: UVec2,
    georeference: Option<Georeference>,
    /// As they are stored. Not a number where the file says that there is no data.
    values: Vec<f32>,
    step: f32,
    /// None if the values only run from 0 to 1.
    units: Option<Units>,
}

type Parsed<T> = std::result::Result<T, String>;

impl Heightmap {
    pub fn read(path: &Path, fitting: &Fitting) -> Result<Self> {
        let bytes = || store::read_bytes(path, LIMIT_MIB);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let wrong_call = |cause| Err(Error::WrongCall(format!("{} {cause}", path.display())));
        let raster = match store::extension(path).as_str() {
            "png" | "pngraw" => png::read(&bytes()?, path, fitting.png_encoding),
            _ if fitting.png_encoding.is_some() => return wrong_call("is no PNG, so --png-encoding does not apply"),
            "tif" | "tiff" => geotiff::read(&bytes()?),
            "asc" => asc::read(&bytes().and_then(|bytes| store::decode_text(path, &bytes))?, crs_beside(path)),
            "hgt" => hgt::read(&bytes()?, &[&name]),
            "zip" => hgt::read_zipped(&bytes()?, &name),
            _ => return wrong_call("must end in .png, .tif, .asc, .hgt or .hgt.zip"),
        };
        raster.and_then(|raster| Self::new(raster, fitting)).map_err(|cause| Error::file(path, cause))
    }

    /// False if the relief was assumed, for want of a scale.
    pub fn is_to_scale(&self) -> bool {
        self.is_to_scale
    }

    fn new(raster: Raster, fitting: &Fitting) -> Parsed<Self> {
        let (corner, size) = fitting.crop.unwrap_or((UVec2::ZERO, raster.size));
        let mut raster = raster.cropped(corner, size)?;
        let mut doubts = Vec::new();
        let metres_per_value = raster.convert_to_metres(fitting, &mut doubts)?;
        let (lowest, highest) = range(&raster.values);
        if lowest > highest {
            return Err("has no heights: every sample is marked as missing".into());
        }
        let cell_m = raster.cell_m(fitting)?;
        let elevations_m = metres_per_value.map(|_| (lowest, highest));
        let is_to_scale = cell_m.is_some() && metres_per_value.is_some();
        let assumed = ASSUMED_RELIEF * (size - 1).max_element() as f32 / (highest - lowest).max(1e-6);
        let stretch = if is_to_scale { 1.0 } else { assumed } * fitting.exaggeration.unwrap_or(1.0);
        let cell_m = cell_m.filter(|_| is_to_scale).unwrap_or(Vec2::ONE);
        let steepness = (highest - lowest) * stretch / ((size - 1).as_vec2() * cell_m).max_element();
        if steepness > 2.0 {
            return Err(format!(
                "would be {steepness:.0} times as high as it is wide, and the limit is 2; check --cell-size, \
                 --height-unit and --exaggerate"
            ));
        }
        let heights_m = raster.values.into_iter().map(|value| (value - lowest) * stretch).collect();
        let step_m = raster.step * metres_per_value.unwrap_or(1.0).abs() * stretch;
        Ok(Self { size, cell_m, heights_m, step_m, is_to_scale, corner, elevations_m, doubts })
    }
}

impl Raster {
    fn cropped(mut self, corner: UVec2, size: UVec2) -> Parsed<Self> {
        if corner.saturating_add(size).cmpgt(self.size).any() || size.min_element() < 2 {
            return Err(format!(
                "has {} by {} samples, and the crop must be at least 2 by 2 and lie within them",
                self.size.x, self.size.y
            ));
        }
        if size != self.size {
            let rows = self.values.chunks(self.size.x as usize).skip(corner.y as usize).take(size.y as usize);
            self.values = rows.flat_map(|row| &row[corner.x as usize..][..size.x as usize]).copied().collect();
        }
        let georeference =
            self.georeference.map(|it| Georeference { north: it.north - f64::from(corner.y) * it.cell.y, ..it });
        Ok(Self { size, georeference, ..self })
    }

    /// In the middle row.
    fn cell_m(&self, fitting: &Fitting) -> Parsed<Option<Vec2>> {
        let own_m = self.georeference.map(|georeference| georeference.cell_m(f64::from(self.size.y) / 2.0));
        let Some(cell_m) = fitting.cell_m.map(Vec2::splat).or(own_m) else { return Ok(None) };
        if !cell_m.is_finite() || cell_m.min_element() < 1e-3 {
            return Err("has a cell size that is not a length; give one with --cell-size".into());
        }
        if cell_m.max_element() > 200.0 * cell_m.min_element() {
            return Err("has cells over 200 times as long as they are wide; give a size with --cell-size".into());
        }
        Ok(Some(cell_m))
    }

    /// Returns the metres that a value of 1 stood for; none if nothing says, and then the values are as they were.
    fn convert_to_metres(&mut self, fitting: &Fitting, doubts: &mut Vec<String>) -> Parsed<Option<f32>> {
        let Some(units) = &self.units else {
            if fitting.height_unit.is_some() {
                return Err("is grey, so --height-unit does not apply; give --height-range in metres".into());
            }
            let Some((black_m, white_m)) = fitting.height_range_m else { return Ok(None) };
            self.values.iter_mut().for_each(|value| *value = black_m + *value * (white_m - black_m));
            return Ok(Some(white_m - black_m));
        };
        if fitting.height_range_m.is_some() {
            return Err("gives its own heights, so --height-range does not apply".into());
        }
        units.convert(&mut self.values, self.size, fitting, doubts).map(Some)
    }
}

/// A grid reads without its `.prj`, so one that cannot be read is passed over.
fn crs_beside(path: &Path) -> Option<Crs> {
    let prj = store::named_beside(path, &path.with_extension("prj").file_name()?.to_string_lossy());
    let bytes = prj.is_file().then(|| store::read_bytes(&prj, 1))?.ok()?;
    crs::prj::parse(&store::decode_text(&prj, &bytes).ok()?)
}

/// The lowest and the highest of those that are numbers. The lowest is the greater if none is.
fn range<'a>(values: impl IntoIterator<Item = &'a f32>) -> (f32, f32) {
    values.into_iter().fold((f32::MAX, f32::MIN), |(low, high), &value| (low.min(value), high.max(value)))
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
