//! Missing data that a file does not declare, and true heights that look like it.

use super::{SIDE, asc, case, geotiff::GeoTiff, said, said_of, samples};
use proptest::prelude::*;
use std::ops::Range;
use wildreel_wild::land::Fitting;

fn patched(heights: impl Iterator<Item = f32>, columns: Range<u32>, rows: Range<u32>, value: f32) -> Vec<f32> {
    let is_inside = |index: u32| columns.contains(&(index % SIDE)) && rows.contains(&(index / SIDE));
    (0..).zip(heights).map(|(index, height)| if is_inside(index) { value } else { height }).collect()
}

/// What is said of the heights as a GeoTIFF and as an ASCII grid.
fn said_of_both(heights: &[f32]) -> [String; 2] {
    let text = asc(heights.iter().copied()).replace("NODATA_value -9999\n", "");
    let tiff = GeoTiff::of(heights.iter().copied()).bytes();
    [said("a.tif", &tiff, &Fitting::default()), said("a.asc", text.as_bytes(), &Fitting::default())]
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn a_patch_of_any_usual_marker_is_missing(
        marker in prop::sample::select(vec![
            -9999.0, -999.0, -32768.0, -32767.0, 32767.0, 65535.0, 9999.0, -99999.0, 0.0, f32::MIN, f32::MAX, -2147483648.0,
        ]),
        (left, width) in (0..20u32, 1..10u32),
        (top, height) in (0..38u32, 1..41u32),
    ) {
        let tilted = (0..).zip(samples()).map(|(index, height)| height + (index % 2) as f32 * 0.2);
        for said in said_of_both(&patched(tilted, left..left + width, top..top + height, marker)) {
            prop_assert!(said.contains("heights from 1000 to 1800 m"), "{said}");
        }
    }
}

#[test]
fn a_marker_is_known_before_the_scale_makes_it_a_likely_height() {
    for marker in [65535.0, -32768.0] {
        let decimetres = patched(samples().map(|height_m| height_m * 10.0), 3..9, 20..30, marker);
        let file = GeoTiff::of(decimetres.into_iter()).band("scale", "0.1");
        let said = said("a.tif", &file.bytes(), &Fitting::default());
        assert!(said.contains("from 1000 to 1800 m") && said.contains(&format!("patches of {marker}")), "{said}");
    }
}

#[test]
fn true_heights_are_kept_however_deep_or_like_a_marker() {
    let pit = |floor_m: f32| samples().map(move |height_m| (floor_m + 1750.0 - height_m).round().max(floor_m));
    let cliffs = samples().map(|height_m| if height_m < 1010.0 { 0.0 } else { height_m - 850.0 });
    for (heights, range) in [
        (pit(-9999.0).collect::<Vec<f32>>(), "from -9999 to -9249 m"),
        (pit(-10_935.0).collect(), "from -10935 to -10185 m"),
        (pit(-999.0).collect(), "from -999 to -249 m"),
        (pit(-430.0).collect(), "from -430 to 320 m"),
        (cliffs.collect(), "from 0 to 950 m"),
        (patched(samples().map(|_| 0.0), 10..20, 10..20, 400.0), "from 0 to 400 m"),
    ] {
        for said in said_of_both(&heights) {
            assert!(said.contains(range) && !said.contains("missing"), "{said}");
        }
    }
    let full_range = GeoTiff::of(samples().map(|height_m| ((height_m - 1000.0) / 800.0 * 65535.0).round()));
    let said = said("a.tif", &full_range.band("scale", "0.02").bytes(), &Fitting::default());
    assert!(said.contains("from 0 to 1311 m") && !said.contains("missing"), "{said}");
}

#[test]
fn one_value_is_a_hole_in_the_shallows_and_ground_in_the_deep() {
    let trench = samples().map(|height_m| (-999.0 + 1750.0 - height_m).round().max(-999.0));
    for said in said_of_both(&patched(trench, 2..6, 30..35, -999.0)) {
        assert!(said.contains("from -999 to -249 m") && said.contains("patches of -999"), "{said}");
    }
}

#[test]
fn blocks_that_a_sparse_file_leaves_out_are_missing() {
    // GDAL made these of a ramp from 500 to 599 m, 50 by 40 samples, with no no-data value.
    for name in ["sparse-strips.tif", "sparse-tiles-zstd.tif"] {
        let said = said_of(&case(name));
        assert!(said.contains("from 500 to 599 m") && !said.contains("patches"), "{name}: {said}");
    }
}
