//! A TIFF of one band, with the tags of GeoTIFF and of GDAL.

mod band;
mod keys;
mod samples;

use super::{Parsed, Raster, checked_size, crs::Georeference, units::Units};
use band::Band;
use glam::DVec2;
use keys::GeoKeys;
use std::io::Cursor;
use tiff::{
    ColorType, TiffError,
    decoder::{Decoder, Limits},
    tags::Tag,
};

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8]) -> Parsed<Raster> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = 512 << 20;
    limits.intermediate_buffer_size = 512 << 20;
    let mut tiff = Decoder::new(Cursor::new(bytes)).map_err(damaged)?.with_limits(limits);
    let (width, height) = tiff.dimensions().map_err(damaged)?;
    let size = checked_size(width.into(), height.into())?;
    if !matches!(tiff.colortype().map_err(damaged)?, ColorType::Gray(8..)) {
        return Err("is a picture or has several bands; a heightmap needs one band of heights".into());
    }
    let keys = GeoKeys::read(&mut tiff);
    let crs = keys.crs();
    let transform = Transform::read(&mut tiff)?;
    let band = Band::read(&mut tiff)?;
    // With a vertical system, GDAL keeps the band's scale and offset in the transform.
    let vertical = transform.filter(|transform| keys.has_vertical_crs() && transform.height_scale != 0.0);
    let units = Units {
        scale: band.scale.or(vertical.map(|transform| transform.height_scale)).unwrap_or(1.0),
        offset: band.offset.or(vertical.map(|transform| transform.height_offset)).unwrap_or(0.0),
        band_unit: band.unit,
        heights_follow_grid: !keys.has_grid_unit(),
        ..Units::of(&crs)
    };

    let (mut values, step) = samples::read(&mut tiff, size)?;
    let georeference = transform.map(|Transform { cell, top, .. }| {
        // Some files run from south to north, or from east to west.
        if cell.y < 0.0 {
            values.reverse();
        }
        if cell.x * cell.y < 0.0 {
            values.chunks_mut(width as usize).for_each(<[f32]>::reverse);
        }
        Georeference { crs, cell: cell.abs(), north: top.max(top - cell.y * f64::from(height)) }
    });
    Ok(Raster { size, georeference, values, step, units: Some(units) })
}

fn damaged(cause: TiffError) -> String {
    match cause {
        TiffError::UnsupportedError(cause) => {
            format!("is not a TIFF that can be read: {cause}; save it again with `gdal_translate -co COMPRESS=DEFLATE`")
        }
        _ => format!("is not a TIFF that can be read: {cause}"),
    }
}

/// From a sample's column, row and value to its coordinates.
#[derive(Clone, Copy)]
struct Transform {
    /// The step to the next column, east, and to the next row, south.
    cell: DVec2,
    /// The northing of the first row.
    top: f64,
    /// 0 if the file does not use it.
    height_scale: f64,
    height_offset: f64,
}

impl Transform {
    /// None for a plain TIFF.
    fn read(tiff: &mut Tiff) -> Parsed<Option<Self>> {
        let mut numbers = |tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
        let scale = numbers(Tag::ModelPixelScaleTag);
        let tie = numbers(Tag::ModelTiepointTag);
        let matrix = numbers(Tag::ModelTransformationTag);
        let at = |numbers: &[f64], index: usize| numbers.get(index).copied().unwrap_or(0.0);
        match (&scale[..], &matrix[..]) {
            (&[east, south, ..], _) => Ok(Some(Self {
                cell: DVec2::new(east, south),
                top: at(&tie, 4) + at(&tie, 1) * south,
                height_scale: at(&scale, 2),
                height_offset: at(&tie, 5) - at(&tie, 2) * at(&scale, 2),
            })),
            (_, &[east, 0.0, _, _, 0.0, north, _, top, ..]) => {
                Ok(Some(Self { cell: DVec2::new(east, -north), top, height_scale: 0.0, height_offset: 0.0 }))
            }
            (_, [_, ..]) => Err("is turned from north; warp it to a north-up grid first, as gdalwarp does".into()),
            _ => Ok(None),
        }
    }
}
