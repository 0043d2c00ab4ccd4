use super::{Tiff, damaged};
use crate::land::heightmap::{MOST_SAMPLES, Parsed};
use glam::UVec2;
use tiff::{
    TiffError,
    decoder::{ChunkType, DecodingResult},
    tags::Tag,
};

/// The values as they are stored, and the smallest step between them. A sparse file leaves out the strips or tiles
/// that hold no data; those, and samples with the declared no-data value, are not a number.
pub fn read(tiff: &mut Tiff, size: UVec2) -> Parsed<(Vec<f32>, f32)> {
    let no_data = tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
    let chunk = UVec2::from(tiff.chunk_dimensions());
    let across = size.x.div_ceil(chunk.x);
    // A tile's rows are unpacked whole, however little of them lies on the map.
    if u64::from(across) * u64::from(chunk.x) * u64::from(size.y) > 4 * MOST_SAMPLES {
        return Err(format!("has tiles {} samples wide, far more than its own {}", chunk.x, size.x));
    }
    let lengths = if tiff.get_chunk_type() == ChunkType::Tile { Tag::TileByteCounts } else { Tag::StripByteCounts };
    let lengths = tiff.get_tag_u64_vec(lengths).map_err(damaged)?;

    let mut values = vec![f32::NAN; size.element_product() as usize];
    let mut step = 1.0;
    for (index, _) in (0..).zip(lengths).filter(|&(_, length)| length > 0) {
        let corner = UVec2::new(index % across, index / across) * chunk;
        let place = |cause| match cause {
            TiffError::UnsupportedError(_) => damaged(cause),
            _ => format!("{}, in the block at x {}, y {}", damaged(cause), corner.x, corner.y),
        };
        let decoded = tiff.read_chunk(index).map_err(place)?;
        if matches!(decoded, DecodingResult::F16(_) | DecodingResult::F32(_) | DecodingResult::F64(_)) {
            step = 0.0;
        }
        let width = tiff.chunk_data_dimensions(index).0 as usize;
        let rows = values.chunks_mut(size.x as usize).skip(corner.y as usize);
        for (row, stored) in rows.zip(floats(decoded).chunks_exact(width)) {
            for (value, &stored) in row[corner.x as usize..].iter_mut().zip(stored) {
                *value = if Some(stored) == no_data { f32::NAN } else { stored };
            }
        }
    }
    Ok((values, step))
}

fn floats(decoded: DecodingResult) -> Vec<f32> {
    macro_rules! cast {
        ($values:expr) => {
            $values.into_iter().map(|value| value as f32).collect()
        };
    }
    match decoded {
        DecodingResult::U8(values) => cast!(values),
        DecodingResult::I8(values) => cast!(values),
        DecodingResult::U16(values) => cast!(values),
        DecodingResult::I16(values) => cast!(values),
        DecodingResult::U32(values) => cast!(values),
        DecodingResult::I32(values) => cast!(values),
        DecodingResult::U64(values) => cast!(values),
        DecodingResult::I64(values) => cast!(values),
        DecodingResult::F16(values) => values.into_iter().map(f32::from).collect(),
        DecodingResult::F32(values) => values,
        DecodingResult::F64(values) => cast!(values),
    }
}
