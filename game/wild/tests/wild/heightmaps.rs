mod downloads;
mod geotiff;
mod missing;
mod units;
mod water;

use crate::paddock::catalog;
use base::{Progress, math::least};
use glam::{UVec2, Vec2, vec2};
use image::{ImageBuffer, Luma, Rgb};
use proptest::prelude::*;
use std::{fs, io::Cursor, path::Path};
use tiff::{
    encoder::{TiffEncoder, colortype},
    tags::Tag,
};
use wildreel_wild::{
    World,
    catalog::Settings,
    land::{Fitting, Heightmap, Land},
};

const SIDE: u32 = 41;
const PEAK: Vec2 = vec2(0.75, 0.25);

/// A plain 1,000 m up, with one mountain 800 m high in the north-east.
fn place(x: u32, y: u32) -> f32 {
    let gap = (vec2(x as f32, y as f32) / (SIDE - 1) as f32).distance(PEAK);
    1000.0 + 800.0 * (-gap * gap * 40.0).exp()
}

fn samples() -> impl Iterator<Item = f32> {
    (0..SIDE * SIDE).map(|index| place(index % SIDE, index / SIDE))
}

fn asc(heights: impl Iterator<Item = f32>) -> String {
    let rows: Vec<String> = heights
        .map(|height| format!("{height:.1}"))
        .collect::<Vec<_>>()
        .chunks(SIDE as usize)
        .map(|row| row.join(" "))
        .collect();
    format!(
        "ncols {SIDE}\nnrows {}\nxllcorner 0\nyllcorner 0\ncellsize 100\nNODATA_value -9999\n{}\n",
        rows.len(),
        rows.join("\n")
    )
}

fn png(picture: impl Into<image::DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// `cell` is in degrees at 60 north if `is_geographic`.
fn geotiff<C: colortype::ColorType>(values: &[C::Inner], cell: [f64; 2], is_geographic: bool) -> Vec<u8>
where
    [C::Inner]: tiff::encoder::TiffValue,
{
    let mut bytes = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = tiff.new_image::<C>(SIDE, SIDE).unwrap();
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[cell[0], cell[1], 0.0][..]).unwrap();
    image.encoder().write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 10.0, 60.0, 0.0][..]).unwrap();
    image
        .encoder()
        .write_tag(Tag::GeoKeyDirectoryTag, &[1u16, 1, 0, 1, 1024, 0, 1, 1 + u16::from(is_geographic)][..])
        .unwrap();
    image.encoder().write_tag(Tag::GdalNodata, "-999").unwrap();
    image.write_data(values).unwrap();
    bytes.into_inner()
}

fn read(name: &str, bytes: &[u8], fitting: &Fitting) -> Result<Heightmap, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    Heightmap::read(&path, fitting).map_err(|error| error.to_string())
}

/// A file that GDAL 3.6 saved, of a made-up surface.
fn case(name: &str) -> Heightmap {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/wild/heightmaps/cases").join(name);
    Heightmap::read(&path, &Fitting::default()).unwrap()
}

/// What the user is told of a map, for a valley 1,024 m wide.
fn said_of(heightmap: &Heightmap) -> String {
    struct Transcript(String);
    impl Progress for Transcript {
        fn advance(&mut self, _: &str, _: u64, _: u64) -> base::Result<()> {
            Ok(())
        }

        fn say(&mut self, message: &str) {
            self.0 += message;
        }
    }
    let mut transcript = Transcript(String::new());
    heightmap.report(Path::new("map"), 1024.0, &mut transcript);
    transcript.0
}

fn said(name: &str, bytes: &[u8], fitting: &Fitting) -> String {
    said_of(&read(name, bytes, fitting).unwrap())
}

fn world(heightmap: &Heightmap, seed: u64, size_m: f32) -> World {
    let mut settings = Settings::default();
    settings.valley_size_m = size_m;
    World::from_heightmap(heightmap, seed, &settings, &catalog())
}

/// The 99.5th percentile of height less the 0.5th.
fn relief_m(land: &Land) -> f32 {
    let mut heights_m = land.heights_m.values().to_vec();
    heights_m.sort_by(f32::total_cmp);
    heights_m[heights_m.len() * 995 / 1000] - heights_m[heights_m.len() * 5 / 1000]
}

/// Laid over a valley 1,024 m wide.
fn land(name: &str, bytes: &[u8], fitting: &Fitting) -> Land {
    Land::clone(&world(&read(name, bytes, fitting).unwrap(), 1, 1024.0).land)
}

/// Where the highest point is, as shares of the map, and its height.
fn summit(land: &Land) -> (Vec2, f32) {
    let (index, height_m) = least(land.heights_m.values().iter().enumerate(), |(_, height)| -**height).unwrap();
    (land.heights_m.position(index) / land.size_m(), *height_m)
}

fn assert_summit(name: &str, land: &Land, place: Vec2, height_m: f32) {
    let found = summit(land);
    assert!(
        found.0.distance(place) < 0.015 && (found.1 / height_m - 1.0).abs() < 0.04,
        "{name}: {found:?}, not {place} and {height_m}"
    );
}

#[test]
fn every_format_gives_the_same_mountain_in_the_north_east_at_the_maps_own_scale() {
    let grey = |x, y| (place(x, y) - 1000.0) / 800.0;
    let floats: Vec<f32> = samples().collect();
    let integers: Vec<i16> = samples().map(|height| height as i16).collect();
    let south_first: Vec<f32> = floats.chunks(SIDE as usize).rev().flatten().copied().collect();
    let plain = Fitting::default();
    let mut scaled = Fitting::default();
    scaled.cell_m = Some(100.0);
    scaled.height_range_m = Some((1000.0, 1800.0));
    let degree = 100.0 / 111_195.0;
    for (name, bytes, fitting) in [
        ("a.asc", asc(samples()).into_bytes(), &plain),
        (
            "Windows.ASC",
            format!("\u{feff}{}", asc(samples()).to_uppercase().replace('.', ",").replace('\n', " \r\n")).into_bytes(),
            &plain,
        ),
        ("8.png", png(ImageBuffer::from_fn(SIDE, SIDE, |x, y| Luma([(grey(x, y) * 255.0) as u8]))), &scaled),
        ("16.png", png(ImageBuffer::from_fn(SIDE, SIDE, |x, y| Luma([(grey(x, y) * 65535.0) as u16]))), &scaled),
        ("float.tif", geotiff::<colortype::Gray32Float>(&floats, [100.0, 100.0], false), &plain),
        ("south-first.tif", geotiff::<colortype::Gray32Float>(&south_first, [100.0, -100.0], false), &plain),
        ("degrees.tiff", geotiff::<colortype::GrayI16>(&integers, [degree * 2.0, degree], true), &plain),
    ] {
        assert_summit(name, &land(name, &bytes, fitting), PEAK, 800.0 * 1024.0 / 4000.0);
    }
}

#[test]
fn an_srtm_tile_narrows_with_its_latitude_and_is_not_stretched_to_the_square() {
    let bytes: Vec<u8> = samples().flat_map(|height| (height as i16).to_be_bytes()).collect();
    let mut fitting = Fitting::default();
    fitting.exaggeration = Some(20.0);
    let height_m = 20.0 * 800.0 * 1024.0 / 111_195.0;
    assert_summit("equator", &land("N00E010.hgt", &bytes, &fitting), PEAK, height_m);
    assert_summit("south", &land("s60w070.SRTMGL1.HGT", &bytes, &fitting), vec2(0.627, 0.25), height_m);
}

#[test]
fn a_crop_enlarges_its_part_and_the_heights_with_it() {
    let mut fitting = Fitting::default();
    fitting.crop = Some((UVec2::new(20, 0), UVec2::new(21, 21)));
    assert_summit(
        "crop",
        &land("a.asc", asc(samples()).as_bytes(), &fitting),
        Vec2::splat(0.5),
        795.0 * 1024.0 / 2000.0,
    );
}

#[test]
fn a_hole_is_filled_from_its_rim() {
    let is_missing = |index: u32| (23..27).contains(&(index % SIDE)) && (8..12).contains(&(index / SIDE));
    let holed: Vec<f32> =
        (0..).zip(samples()).map(|(index, height)| if is_missing(index) { -999.0 } else { height }).collect();
    let [whole, filled] = [samples().collect(), holed].map(|values: Vec<f32>| {
        land("a.tif", &geotiff::<colortype::Gray32Float>(&values, [100.0; 2], false), &Fitting::default())
    });
    let hole = vec2(24.5, 9.5) / 40.0 * 1024.0;
    assert!(whole.ground_m(hole) > 80.0 && (filled.ground_m(hole) - whole.ground_m(hole)).abs() < 15.0);
}

#[test]
fn a_gentle_8_bit_slope_has_no_terraces() {
    // Each of its 16 levels is 16 samples wide.
    let ramp = png(ImageBuffer::from_fn(256, 256, |x, _| Luma([(x / 16) as u8])));
    let land = land("ramp.png", &ramp, &Fitting::default());
    let slopes =
        |z: f32| (200..800).step_by(4).map(|x| land.heights_m.gradient(vec2(x as f32, z)).x).collect::<Vec<f32>>();
    // Ponds and streams cross some rows.
    assert!((100..900).step_by(20).any(|z| slopes(z as f32).iter().all(|slope| (0.06..0.22).contains(slope))));
}

#[test]
fn a_faulty_heightmap_is_named_with_the_cause() {
    let good = asc(samples());
    for (name, bytes, cause) in [
        ("a.asc", good.replacen(" 1000.0", " 10o0", 1).into_bytes(), "line 7: \"10o0\" is not a number"),
        ("a.asc", good[..good.len() - 7].into(), "has 1680 heights, and ncols and nrows call for 1681"),
        ("a.asc", good.replace("cellsize 100\n", "").into_bytes(), "no cellsize"),
        ("a.asc", good.replace("ncols 41", "ncols 4000000000").into_bytes(), "may have 67108864 in all"),
        ("a.asc", asc(samples().map(|_| -9999.0)).into_bytes(), "every sample is marked as missing"),
        ("a.png", png(ImageBuffer::from_pixel(4, 4, Rgb([200u8, 0, 0]))), "is in colour"),
        ("a.png", Vec::new(), "is not a whole PNG"),
        ("a.tif", b"II*\0".into(), "is not a TIFF"),
        ("N45E006.hgt", vec![0; 1000], "may be cut short"),
        ("a.jpg", Vec::new(), "must end in .png"),
    ] {
        let error = read(name, &bytes, &Fitting::default()).unwrap_err();
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn any_small_grid_makes_sound_land(width in 2..6usize, heights in prop::collection::vec(prop_oneof![Just(-9999), Just(5), 0..150], 36)) {
        let rows = heights.len() / width;
        let text = heights[..rows * width].iter().fold(format!("ncols {width} nrows {rows} cellsize 50 "), |text, height| format!("{text} {height}"));
        let mut settings = Settings::default();
        settings.valley_size_m = 512.0;
        let world = World::from_heightmap(&read("a.asc", text.as_bytes(), &Fitting::default()).unwrap(), 1, &settings, &catalog());
        prop_assert_eq!(world.land.check(), Ok(()));
    }
}
