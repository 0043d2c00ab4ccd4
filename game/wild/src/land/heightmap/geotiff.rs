use super::{Parsed, Raster, cell_from_degrees, checked_size};
use glam::{DVec2, Vec2};
use std::io::Cursor;
use tiff::{
    ColorType,
    decoder::{Decoder, DecodingResult, Limits},
    tags::Tag,
};

const MODEL_TYPE_KEY: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const LINEAR_UNITS_KEY: u16 = 3076;
const VERTICAL_UNITS_KEY: u16 = 4099;
/// The international foot and the US survey foot.
const FEET: [u16; 2] = [9002, 9003];

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

/// One band of integers or floats.
pub(super) fn read(bytes: &[u8]) -> Parsed<Raster> {
    let damaged = |cause| format!("is not a TIFF that can be read: {cause}");
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (512 << 20, 512 << 20);
    let mut tiff = Decoder::new(Cursor::new(bytes)).map_err(damaged)?.with_limits(limits);
    let (width, height) = tiff.dimensions().map_err(damaged)?;
    let size = checked_size(width.into(), height.into())?;
    if !matches!(tiff.colortype().map_err(damaged)?, ColorType::Gray(8..)) {
        return Err("is a picture or has several bands; a heightmap needs one band of heights".into());
    }
    let missing = tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
    let unit_m = metres_per_unit(&mut tiff, VERTICAL_UNITS_KEY);
    macro_rules! in_metres {
        ($values:expr) => {
            $values
                .into_iter()
                .map(|value| value as f32)
                .map(|value| if Some(value) == missing { f32::NAN } else { value * unit_m })
                .collect()
        };
    }
    let (mut values, step): (Vec<f32>, f32) = match tiff.read_image().map_err(damaged)? {
        DecodingResult::U8(values) => (in_metres!(values), unit_m),
        DecodingResult::I8(values) => (in_metres!(values), unit_m),
        DecodingResult::U16(values) => (in_metres!(values), unit_m),
        DecodingResult::I16(values) => (in_metres!(values), unit_m),
        DecodingResult::U32(values) => (in_metres!(values), unit_m),
        DecodingResult::I32(values) => (in_metres!(values), unit_m),
        DecodingResult::F32(values) => (in_metres!(values), 0.0),
        DecodingResult::F64(values) => (in_metres!(values), 0.0),
        _ => return Err("has 64-bit integers or 16-bit floats; save it with 32-bit floats".into()),
    };
    if values.len() != size.element_product() as usize {
        return Err(format!("holds {} heights for {width} by {height} samples", values.len()));
    }
    let cell_m = cell_m(&mut tiff, height)?;
    // Some files run from south to north, or from east to west.
    if cell_m.is_some_and(|cell_m| cell_m.y < 0.0) {
        values.reverse();
    }
    if cell_m.is_some_and(|cell_m| cell_m.x * cell_m.y < 0.0) {
        values.chunks_mut(width as usize).for_each(<[f32]>::reverse);
    }
    Ok(Raster { size, cell_m: cell_m.map(Vec2::abs), values, step, is_relative: false })
}

/// The step to the next column, east, and to the next row, south. None for a plain TIFF.
fn cell_m(tiff: &mut Tiff, rows: u32) -> Parsed<Option<Vec2>> {
    let mut numbers = |tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
    let (scale, tie, matrix) =
        (numbers(Tag::ModelPixelScaleTag), numbers(Tag::ModelTiepointTag), numbers(Tag::ModelTransformationTag));
    let (cell, top) = match (&scale[..], &tie[..], &matrix[..]) {
        (&[east, south, ..], &[_, row, _, _, north, ..], _) => (DVec2::new(east, south), north + row * south),
        (&[east, south, ..], _, _) => (DVec2::new(east, south), 0.0),
        (_, _, &[east, 0.0, _, _, 0.0, north, _, top, ..]) => (DVec2::new(east, -north), top),
        (_, _, [_, ..]) => {
            return Err("is turned from north; warp it to a north-up grid first, as gdalwarp does".into());
        }
        _ => return Ok(None),
    };
    Ok(Some(match geo_key(tiff, MODEL_TYPE_KEY) {
        Some(GEOGRAPHIC) => cell_from_degrees(cell, top - cell.y * f64::from(rows) / 2.0),
        _ => cell.as_vec2() * metres_per_unit(tiff, LINEAR_UNITS_KEY),
    }))
}

fn metres_per_unit(tiff: &mut Tiff, key: u16) -> f32 {
    if geo_key(tiff, key).is_some_and(|unit| FEET.contains(&unit)) { 0.3048 } else { 1.0 }
}

fn geo_key(tiff: &mut Tiff, wanted: u16) -> Option<u16> {
    let directory = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).ok()?;
    directory
        .as_chunks()
        .0
        .iter()
        .skip(1)
        .find_map(|&[key, place, _, value]| (key == wanted && place == 0).then_some(value))
}
