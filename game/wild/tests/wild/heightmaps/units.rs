//! Units, scales and projections, as GIS programs save them.

use super::{SIDE, asc, case, geotiff::GeoTiff, relief_m, said, said_of, samples, world};
use glam::UVec2;
use std::fs;
use wildreel_wild::land::{Fitting, Heightmap};

const TRUE_SIZE: &str = "covers 4000 by 4000 m, with heights from 1000 to 1800 m";
const FOOT_M: f64 = 0.3048;
const PROJECTED_CRS: u16 = 3072;
const LINEAR_UNITS: u16 = 3076;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;

fn in_feet() -> GeoTiff {
    GeoTiff::of(samples().map(|height_m| height_m / FOOT_M as f32))
}

fn in_metres() -> GeoTiff {
    GeoTiff::of(samples())
}

fn with_unit(name: &str) -> Fitting {
    let mut fitting = Fitting::default();
    fitting.height_unit = Some(name.parse().unwrap());
    fitting
}

#[test]
fn one_surface_has_one_relief_however_gdal_saved_it() {
    for name in [
        "clean.tif",
        "decimetres.tif",
        "feet-band-unit.tif",
        "feet-vertical-crs.tif",
        "grid-in-feet.tif",
        "hole.tif",
        "hole-sparse.tif",
        "hole-sparse-raw.tif",
        "hole-undeclared.tif",
        "web-mercator.tif",
        "zstd.tif",
    ] {
        let relief_m = relief_m(&world(&case(name), 1, 1024.0).land);
        // Warping made that one a cell wider, so it is scaled down a little more.
        let expected_m = if name == "web-mercator.tif" { 104.0 * 63.0 / 64.0 } else { 104.0 };
        assert!((relief_m - expected_m).abs() < 1.0, "{name} has {relief_m} m");
    }
}

#[test]
fn heights_are_in_the_unit_that_the_file_gives_in_any_way() {
    let packed = || GeoTiff::of(samples().map(|height_m| (height_m - 500.0) * 50.0));
    let band_units = ["ft", "feet", "US survey foot", "Foot_US", "ftUS", "us-ft"];
    let files = band_units.map(|name| in_feet().band("unittype", name)).into_iter().chain([
        in_metres().band("unittype", "metres above sea level"),
        GeoTiff::of(samples().map(|height_m| height_m * 100.0)).band("unittype", "cm"),
        in_feet().key(VERTICAL_CRS, 8228),
        in_feet().key(VERTICAL_UNITS, 9003),
        in_feet().key(VERTICAL_CRS, 5703).key(VERTICAL_UNITS, 9002),
        GeoTiff::of(samples().map(|height_m| height_m / 1.8288)).key(VERTICAL_UNITS, 9014),
        packed().band("scale", "0.02").band("offset", "500"),
        packed().key(VERTICAL_CRS, 5703).height_transform(0.02, 500.0),
        in_metres().height_transform(7.0, 500.0),
        packed().band("scale", "0.0656168").band("offset", "1640.42").band("unittype", "ft"),
        GeoTiff::of(samples().map(|height_m| -height_m)).band("scale", "-1"),
    ]);
    for file in files {
        let said = said("a.tif", &file.bytes(), &Fitting::default());
        assert!(said.contains(TRUE_SIZE) && !said.contains("--"), "{said}\n{file:?}");
    }
}

#[test]
fn depths_become_heights_whichever_sign_they_are_stored_with() {
    for sign in [1.0, -1.0] {
        let file = GeoTiff::of(samples().map(|depth_m| sign * depth_m)).key(VERTICAL_CRS, 5715);
        let said = said("a.tif", &file.bytes(), &Fitting::default());
        assert!(said.contains("from -1800 to -1000 m"), "{said}");
    }
}

#[test]
fn a_grid_is_in_the_unit_of_its_key_or_else_of_its_code() {
    let grid = |unit_m: f64| in_metres().key(VERTICAL_CRS, 5703).cell(100.0 / unit_m);
    let esri = r#"ESRI PE String = PROJCS["x",GEOGCS["y",UNIT["Degree",0.01745]],UNIT["Foot_US",0.3048006]]|"#;
    for file in [
        grid(FOOT_M).key(PROJECTED_CRS, 2227),
        grid(FOOT_M).key(PROJECTED_CRS, 6539),
        grid(1.0).key(PROJECTED_CRS, 6538),
        grid(1.0).key(PROJECTED_CRS, 2227).key(LINEAR_UNITS, 9001),
        grid(0.914398).key(PROJECTED_CRS, 27291),
        grid(1000.0).key(LINEAR_UNITS, 9036),
        grid(0.201168).key(LINEAR_UNITS, 9098),
        grid(0.5).key(LINEAR_UNITS, 32767).double_key(3077, 0.5),
        grid(FOOT_M).citation(esri),
        grid(111_195.0 * 0.9).key(1024, 2).key(2054, 9105),
    ] {
        let said = said("a.tif", &file.bytes(), &Fitting::default());
        assert!(said.contains(TRUE_SIZE) && !said.contains("--"), "{said}\n{file:?}");
    }
}

#[test]
fn mercator_shrinks_by_the_cosine_of_the_latitude() {
    // 60 degrees from the equator, where a unit is half a metre.
    const NORTHING: f64 = 8_399_737.89;
    let middle_at = |cell: f64, northing: f64| in_metres().cell(cell).north(northing + cell * f64::from(SIDE) / 2.0);
    let esri = r#"ESRI PE String = PROJCS["x",PROJECTION["Mercator_Auxiliary_Sphere"],UNIT["Meter",1.0]]|"#;
    for file in [
        middle_at(200.0, NORTHING).key(PROJECTED_CRS, 3857),
        middle_at(200.0, -NORTHING).key(PROJECTED_CRS, 3785),
        middle_at(200.0, NORTHING).key(1024, 32767).citation(esri),
        middle_at(100.0, NORTHING / 2.0 + 1e6).key(3075, 7).double_key(3078, 60.0).double_key(3083, 1e6),
        middle_at(100.0, NORTHING).key(PROJECTED_CRS, 32632),
    ] {
        let said = said("a.tif", &file.bytes(), &Fitting::default());
        assert!(said.contains(TRUE_SIZE), "{said}\n{file:?}");
    }
}

#[test]
fn a_crop_is_measured_at_its_own_latitude() {
    let hemisphere = in_metres().key(1024, 2).cell(2.0).north(82.0).bytes();
    let mut fitting = Fitting::default();
    fitting.crop = Some((UVec2::new(0, 10), UVec2::new(2, 2)));
    assert!(said("a.tif", &hemisphere, &fitting).contains("covers 111.2 by 222.4 km"));
}

#[test]
fn a_doubtful_unit_is_told_and_the_option_settles_it() {
    let feet_grid = |file: GeoTiff| file.cell(100.0 / FOOT_M).key(PROJECTED_CRS, 2927);
    let tall = GeoTiff::of(samples().map(|height_m| height_m * 6.0));
    for (file, doubt, taken_as) in [
        (feet_grid(in_feet()), "has its grid in feet and does not give the unit", "feet"),
        (feet_grid(in_feet()).key(LINEAR_UNITS, 9003), "has its grid in feet and does not give the unit", "metres"),
        (feet_grid(tall.clone()).key(LINEAR_UNITS, 9003), "has its grid in feet", "feet"),
        (tall.cell(1000.0), "reaches 10800 in no stated unit", "metres"),
        (in_feet().band("unittype", "elevation"), "\"elevation\", which is no known unit", "metres"),
        (in_feet().band("unittype", "m").key(VERTICAL_CRS, 6360), "in metres by its band and in feet by", "metres"),
    ] {
        let unsure = said("a.tif", &file.bytes(), &Fitting::default());
        assert!(unsure.contains(doubt) && unsure.contains(&format!("taken as {taken_as};")), "{unsure}");
        assert!(unsure.contains("--height-unit"), "{unsure}");
        let settled = said("a.tif", &file.bytes(), &with_unit("feet"));
        assert!(settled.contains("to 1800 m") || settled.contains("to 3292 m"), "{settled}");
        assert!(!settled.contains("--height-unit"), "{settled}");
    }
    assert!(said("a.tif", &feet_grid(in_metres()).bytes(), &with_unit("m")).contains(TRUE_SIZE));
}

#[test]
fn an_ascii_grid_takes_its_units_from_the_prj_beside_it() {
    let plane =
        r#"PROJCS["x",GEOGCS["y",UNIT["Degree",0.01745]],PROJECTION["Transverse_Mercator"],UNIT["Foot_US",0.3048]]"#;
    let vertical = r#"VERTCS["z",PARAMETER["Direction",1.0],UNIT["Meter",1.0]]"#;
    for (prj, cell, height_unit_m) in [
        (format!("{plane},{vertical}"), "328.084", 1.0),
        (plane.into(), "328.084", 0.3048),
        ("Projection STATEPLANE\r\nZunits METERS\r\nUnits FEET\r\n".into(), "328.084", 1.0),
        ("not a system".into(), "100", 1.0),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.asc");
        let grid = asc(samples().map(|height_m| height_m / height_unit_m));
        fs::write(&path, grid.replace("cellsize 100", &format!("cellsize {cell}"))).unwrap();
        fs::write(folder.path().join("a.PRJ"), &prj).unwrap();
        let said = said_of(&Heightmap::read(&path, &Fitting::default()).unwrap());
        assert!(said.contains(TRUE_SIZE), "{said}\n{prj}");
    }
}

#[test]
fn a_wide_map_that_comes_out_flat_is_given_a_crop_that_does_not() {
    let needle = (0..200 * 200).map(|index| if index == 50 * 200 + 150 { 900.0 } else { (index % 7) as f32 });
    let text = needle.fold("ncols 200 nrows 200 cellsize 400".into(), |text: String, it| text + &format!(" {it}"));
    let flat = said("a.asc", text.as_bytes(), &Fitting::default());
    assert!(flat.contains("covers 79.6 by 79.6 km") && flat.contains("that is 12 m of relief"), "{flat}");
    let crop = flat.split_once("--crop ").unwrap().1.split(',').take(4).map(|number| number.parse().unwrap());
    let crop: Vec<u32> = crop.collect();
    let mut fitting = Fitting::default();
    fitting.crop = Some((UVec2::new(crop[0], crop[1]), UVec2::new(crop[2], crop[3])));
    let steep = said("a.asc", text.as_bytes(), &fitting);
    assert!(steep.contains("that is 121 m of relief") && !steep.contains("--crop"), "{steep}");
    assert!(flat.contains("has 121 m of relief"), "{flat}");
}
