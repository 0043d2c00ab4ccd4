//! Pictures as encoders take them: in planes of luma and chroma, in the limited range of BT.709.

use image::RgbImage;

const RED_LUMA: f64 = 0.2126;
const BLUE_LUMA: f64 = 0.0722;
const GREEN_LUMA: f64 = 1.0 - RED_LUMA - BLUE_LUMA;
/// The weights have this many bits after the point.
const FRACTION_BITS: u32 = 16;
const LUMA: [i32; 3] = weights([RED_LUMA, GREEN_LUMA, BLUE_LUMA], 219.0);
const BLUE_CHROMA: [i32; 3] = weights([-RED_LUMA, -GREEN_LUMA, 1.0 - BLUE_LUMA], 112.0 / (1.0 - BLUE_LUMA));
const RED_CHROMA: [i32; 3] = weights([1.0 - RED_LUMA, -GREEN_LUMA, -BLUE_LUMA], 112.0 / (1.0 - RED_LUMA));

const fn weights([red, green, blue]: [f64; 3], span: f64) -> [i32; 3] {
    let scale = span / 255.0 * (1 << FRACTION_BITS) as f64;
    [(red * scale) as i32, (green * scale) as i32, (blue * scale) as i32]
}

/// The Y, U and V planes, one after another. Chroma is half as wide, and has one row to `chroma_rows`, which is 1 or 2.
pub(crate) fn planes(picture: &RgbImage, chroma_rows: usize) -> Vec<u8> {
    let width = picture.width() as usize;
    let pixels = picture.as_chunks::<3>().0;
    let chroma_count = pixels.len() / 2 / chroma_rows;
    let mut planes = Vec::with_capacity(pixels.len() + 2 * chroma_count);
    planes.extend(pixels.iter().map(|pixel| level(LUMA, pixel.map(i32::from), 16, FRACTION_BITS)));
    planes.resize(pixels.len() + 2 * chroma_count, 0);
    let (blues, reds) = planes[pixels.len()..].split_at_mut(chroma_count);
    let targets = blues.chunks_mut(width / 2).zip(reds.chunks_mut(width / 2));
    for (rows, (blues, reds)) in pixels.chunks(width * chroma_rows).zip(targets) {
        let upper = rows[..width].as_chunks::<2>().0;
        let lower = rows[rows.len() - width..].as_chunks::<2>().0;
        for ((upper, lower), (blue, red)) in upper.iter().zip(lower).zip(blues.iter_mut().zip(reds)) {
            let four = [upper[0], upper[1], lower[0], lower[1]];
            let sums = [0, 1, 2].map(|channel| four.iter().map(|pixel| i32::from(pixel[channel])).sum());
            *blue = level(BLUE_CHROMA, sums, 128, FRACTION_BITS + 2);
            *red = level(RED_CHROMA, sums, 128, FRACTION_BITS + 2);
        }
    }
    planes
}

fn level(weights: [i32; 3], colour: [i32; 3], zero: i32, bits: u32) -> u8 {
    let sum = weights[0] * colour[0] + weights[1] * colour[1] + weights[2] * colour[2];
    (zero + ((sum + (1 << (bits - 1))) >> bits)) as u8
}
