//! The tiles of web maps, and zipped SRTM tiles.

use super::{PEAK, SIDE, assert_summit, land, place, png, read, said, samples};
use image::{Rgb, RgbImage};
use proptest::prelude::*;
use std::io::{Cursor, Write};
use wildreel_wild::land::{Fitting, PngEncoding};
use zip::{ZipWriter, write::SimpleFileOptions};

fn colour(number: f32) -> Rgb<u8> {
    let [_, red, green, blue] = (number.round() as u32).to_be_bytes();
    Rgb([red, green, blue])
}

fn mapbox(height_m: f32) -> Rgb<u8> {
    colour((height_m + 10_000.0) * 10.0)
}

fn terrarium(height_m: f32) -> Rgb<u8> {
    colour((height_m + 32_768.0) * 256.0)
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tile() -> Vec<u8> {
    samples().flat_map(|height| (height as i16).to_be_bytes()).collect()
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn the_two_colour_codes_are_told_apart_at_any_height(base_m in -9000..4000, stretch in 1..6, is_whole: bool) {
        let height_m = |x, y| base_m as f32 + (place(x, y) - 1000.0) * stretch as f32;
        let height_m = |x, y| if is_whole { height_m(x, y).round() } else { height_m(x, y) };
        for encode in [mapbox, terrarium] {
            let picture = RgbImage::from_fn(SIDE, SIDE, |x, y| if x < 3 { Rgb([0; 3]) } else { encode(height_m(x, y)) });
            let said = said("a.png", &png(picture), &Fitting::default());
            prop_assert!(said.contains(&format!("heights from {base_m} to {} m", base_m + 800 * stretch)), "{said}");
        }
    }
}

#[test]
fn a_colour_coded_png_makes_its_mountain() {
    let mut fitting = Fitting::default();
    fitting.cell_m = Some(100.0);
    let bytes = png(RgbImage::from_fn(SIDE, SIDE, |x, y| terrarium(place(x, y))));
    assert_summit("terrarium", &land("a.png", &bytes, &fitting), PEAK, 800.0 * 1024.0 / 4000.0);
}

#[test]
fn a_web_tile_takes_its_scale_from_its_name() {
    let bytes = png(RgbImage::from_fn(256, 256, |x, y| mapbox(place(x / 7, y / 7))));
    // At 45.86 north, the 9,784 m of a tile at this zoom are 6,814 m, of which its samples span 255 in 256.
    for name in ["12/2126/1459.png", "terrain-12-2126-1459.png", "12_2126_1459@2x.pngraw"] {
        let said = said(name, &bytes, &Fitting::default());
        assert!(said.contains("covers 6787 by 6787 m"), "{name}: {said}");
    }
    for name in ["1459.png", "2024-06-01.png", "3-2126-1459.png"] {
        assert!(said(name, &bytes, &Fitting::default()).contains("no scale"), "{name}");
    }
}

#[test]
fn a_painted_map_is_refused_until_its_encoding_is_given() {
    let shade = |x, y| ((place(x, y) - 1000.0) / 12.0) as u8;
    let tinted = png(RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb([90 + shade(x, y), 140 + shade(x, y) / 2, 60])));
    let error = read("a.png", &tinted, &Fitting::default()).unwrap_err();
    assert!(error.contains("is in colour") && error.contains("--png-encoding"), "{error}");
    let mut fitting = Fitting::default();
    fitting.png_encoding = Some(PngEncoding::Terrarium);
    assert!(said("a.png", &tinted, &fitting).contains("heights from -9588 to"));
    fitting.png_encoding = Some(PngEncoding::Grey);
    assert!(said("a.png", &tinted, &fitting).contains("has no scale"));
    fitting.png_encoding = Some(PngEncoding::Mapbox);
    assert!(read("a.png", &tinted, &fitting).unwrap_err().contains("no colour that is a height on Earth in Mapbox"));
    assert!(read("N45E006.hgt", &tile(), &fitting).unwrap_err().contains("is no PNG"));
}

#[test]
fn a_zipped_tile_is_the_tile() {
    let plain = said("N45E006.hgt", &tile(), &Fitting::default());
    assert!(plain.contains("covers 77.9 by 111.2 km"), "{plain}");
    let with_litter =
        [("read me.txt", &b"hello"[..]), ("__MACOSX/L32/._N45E006.HGT", b"x"), ("L32/N45E006.HGT", &tile())];
    for (name, bytes) in [
        ("N45E006.SRTMGL1.hgt.zip", zipped(&[("N45E006.hgt", &tile())])),
        ("N45E006.hgt.ZIP", zipped(&[("tile.hgt", &tile())])),
        ("download.zip", zipped(&with_litter)),
    ] {
        assert_eq!(said(name, &bytes, &Fitting::default()), plain, "{name}");
    }
}

#[test]
fn a_faulty_zip_is_named_with_the_cause() {
    let good = zipped(&[("N45E006.hgt", &tile())]);
    let mut spoiled = good.clone();
    spoiled[100] ^= 0xff;
    // The unpacked size is 24 bytes into the directory's entry.
    let size_at = good.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    let mut huge = good.clone();
    huge[size_at..][..4].copy_from_slice(&(3u32 << 30).to_le_bytes());
    for (bytes, cause) in [
        (good[..good.len() / 2].to_vec(), "is not a whole zip"),
        (spoiled, "\"N45E006.hgt\" cannot be unpacked"),
        (huge, "more than the limit of 128 MiB"),
        (zipped(&[("a.txt", b"")]), "holds no .hgt tile"),
        (zipped(&[("N45E006.hgt", &tile()), ("N45E007.hgt", &tile())]), "holds 2 tiles"),
        (zipped(&[("N45E006.hgt", &tile()[..1000])]), "\"N45E006.hgt\" has 1000 bytes"),
    ] {
        let error = read("a.hgt.zip", &bytes, &Fitting::default()).unwrap_err();
        assert!(error.contains("a.hgt.zip") && error.contains(cause), "{error}");
    }
}
