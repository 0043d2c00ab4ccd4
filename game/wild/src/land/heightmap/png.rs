use super::{Parsed, Raster, checked_size, crs::Georeference, units::Units};
use base::word_enum;
use glam::UVec2;
use image::{DynamicImage, ImageBuffer, ImageDecoder, Rgba, codecs::png::PngDecoder};
use std::{io::Cursor, ops::RangeInclusive, path::Path};

/// From under the deepest trench to over the highest peak.
const EARTH_M: RangeInclusive<f32> = -11_500.0..=9000.0;
/// Real tiles have a few wild pixels.
const MOST_STRAY_SHARE: f32 = 0.01;

type Picture = ImageBuffer<Rgba<u16>, Vec<u16>>;

word_enum! {
    /// How a PNG's colours stand for heights.
    pub enum PngEncoding { Grey, Mapbox, Terrarium }
}

/// What is transparent is missing.
pub(super) fn read(bytes: &[u8], path: &Path, encoding: Option<PngEncoding>) -> Parsed<Raster> {
    let damaged = |cause| format!("is not a whole PNG: {cause}");
    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let size = checked_size(decoder.dimensions().0.into(), decoder.dimensions().1.into())?;
    let picture = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba16();
    let code = match encoding {
        Some(PngEncoding::Grey) => None,
        Some(PngEncoding::Mapbox) => Some(MAPBOX),
        Some(PngEncoding::Terrarium) => Some(TERRARIUM),
        None => recognise(&picture)?,
    };
    let Some(code) = code else { return Ok(grey(&picture, size)) };
    let heights_m = picture.pixels().map(|pixel| code.height_m(pixel));
    let values: Vec<f32> = heights_m.map(|it| it.filter(|it| EARTH_M.contains(it)).unwrap_or(f32::NAN)).collect();
    if values.iter().all(|value| value.is_nan()) {
        return Err(format!("has no colour that is a height on Earth in {}; check --png-encoding", code.name));
    }
    let step = if values.iter().any(|value| value.fract().abs() > 0.0) { code.step_m as f32 } else { 1.0 };
    Ok(Raster { size, georeference: tile_named(path, size), values, step, units: Some(Units::metres()) })
}

/// White is high.
fn grey(picture: &Picture, size: UVec2) -> Raster {
    let level =
        |&Rgba([_, green, _, alpha]): &Rgba<u16>| if alpha == 0 { f32::NAN } else { f32::from(green) / 65535.0 };
    // An 8-bit picture has the same steps when it is saved in 16 bits.
    let levels = if picture.pixels().all(|pixel| pixel[1] % 257 == 0) { 255.0 } else { 65535.0 };
    Raster { size, georeference: None, values: picture.pixels().map(level).collect(), step: 1.0 / levels, units: None }
}

/// Red, green and blue as the three bytes of one number.
struct ColourCode {
    name: &'static str,
    black_m: f64,
    step_m: f64,
    /// The channel that counts whole metres or tenths. Data in whole metres still varies in it.
    fine_channel: usize,
}

const MAPBOX: ColourCode = ColourCode { name: "Mapbox Terrain-RGB", black_m: -10_000.0, step_m: 0.1, fine_channel: 2 };
const TERRARIUM: ColourCode =
    ColourCode { name: "Terrarium", black_m: -32_768.0, step_m: 1.0 / 256.0, fine_channel: 1 };

impl ColourCode {
    /// None for a pixel that is transparent, or black or white as margins are.
    fn height_m(&self, pixel: &Rgba<u16>) -> Option<f32> {
        let [red, green, blue, _] = pixel.0.map(|channel| (channel >> 8) as u8);
        let number = u32::from_be_bytes([0, red, green, blue]);
        let is_blank = pixel[3] == 0 || number == 0 || number == 0xff_ffff;
        (!is_blank).then(|| (self.black_m + f64::from(number) * self.step_m) as f32)
    }

    /// The Earth's heights have a red of 0 to 2 in one code and of 83 to 163 in the other, so at most one fits.
    fn fits(&self, picture: &Picture) -> bool {
        let heights_m = || picture.pixels().filter_map(|pixel| self.height_m(pixel));
        let strays = heights_m().filter(|height_m| !EARTH_M.contains(height_m)).count();
        strays as f32 <= MOST_STRAY_SHARE * heights_m().count() as f32 && self.carries(picture)
    }

    /// In a number, a byte changes as the one below it wraps round. In a painted map the colours drift together.
    fn carries(&self, picture: &Picture) -> bool {
        let pixels = || picture.pixels().filter(|pixel| self.height_m(pixel).is_some());
        let mut changes = 0u64;
        let mut drifts = 0u64;
        for (one, next) in pixels().zip(pixels().skip(1)) {
            let change = |channel: usize| one[channel].abs_diff(next[channel]) >> 8;
            if change(self.fine_channel - 1) > 0 {
                changes += 1;
                drifts += u64::from(change(self.fine_channel) < 8);
            }
        }
        changes < 8 || drifts * 2 < changes
    }
}

/// None for a grey picture.
fn recognise(picture: &Picture) -> Parsed<Option<ColourCode>> {
    let is_coloured = |&Rgba([red, green, blue, alpha]): &Rgba<u16>| {
        alpha > 0 && red.abs_diff(green).max(red.abs_diff(blue)) > 3 * 257
    };
    let Some((x, y, _)) = picture.enumerate_pixels().find(|(.., pixel)| is_coloured(pixel)) else { return Ok(None) };
    [MAPBOX, TERRARIUM].into_iter().find(|code| code.fits(picture)).map(Some).ok_or_else(|| {
        format!(
            "is in colour at x {x}, y {y}, and its colours do not look like the heights of Mapbox Terrain-RGB or of \
             Terrarium; if it is one of those, or meant to be grey, give --png-encoding mapbox, terrarium or grey"
        )
    })
}

/// The place of a web map's tile whose path ends in its zoom, column and row: `12/2126/1459.png`, `12-2126-1459@2x.png`.
fn tile_named(path: &Path, size: UVec2) -> Option<Georeference> {
    // Some tiles have a border of one or two pixels from their neighbours.
    let side = [256, 512, 1024].into_iter().find(|side| size.x == size.y && (*side..=side + 4).contains(&size.x))?;
    let stem = path.with_extension("").to_string_lossy().replace("@2x", "");
    let mut numbers = stem.rsplit(['/', '\\', '-', '_']).map(|part| part.parse::<u32>().ok());
    let row = numbers.next()??;
    let column = numbers.next()??;
    let zoom = numbers.next()??;
    (zoom <= 24 && row.max(column) < 1 << zoom).then(|| Georeference::web_tile(zoom, row, side))
}
