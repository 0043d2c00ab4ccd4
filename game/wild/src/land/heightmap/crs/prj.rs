//! ESRI's descriptions of a system: the text of a `.prj` file, which a GeoTIFF may also quote.

use super::{Crs, LengthUnit, Projection};

/// None if the text is in neither of ESRI's forms.
pub fn parse(text: &str) -> Option<Crs> {
    let text = text.to_uppercase();
    well_known_text(&text).or_else(|| keywords(&text))
}

/// Version 1, such as `PROJCS[...,UNIT["Foot_US",0.3048]],VERTCS[...]`. A system's own unit is its last.
fn well_known_text(text: &str) -> Option<Crs> {
    let text: String = text.split_whitespace().collect();
    let (horizontal, vertical) = text.split_at(text.find("VERTCS[").or(text.find("VERT_CS[")).unwrap_or(text.len()));
    let unit = |part: &str| number_after(part.rsplit_once("UNIT[")?.1, "\",").filter(|&size| size > 0.0);
    let height_unit = unit(vertical).map(|metres| LengthUnit { metres });
    let is_depth = number_after(vertical, "\"DIRECTION\",") == Some(-1.0) || vertical.contains(",DOWN]");
    if !horizontal.contains("PROJCS[") && !horizontal.contains("LOCAL_CS[") {
        let unit_rad = unit(horizontal).filter(|_| horizontal.contains("GEOGCS["))?;
        let projection = Projection::Geographic { unit_degrees: unit_rad.to_degrees() };
        return Some(Crs { projection, height_unit, is_depth, ..Crs::DEGREES });
    }
    let parameter = |name: &str| number_after(horizontal, &format!("\"{name}\","));
    let false_northing = parameter("FALSE_NORTHING").unwrap_or(0.0);
    let true_at_degrees = parameter("STANDARD_PARALLEL_1").unwrap_or(0.0);
    let equator_scale = parameter("SCALE_FACTOR").unwrap_or(1.0) * libm::cos(true_at_degrees.to_radians());
    let is_any = |names: &[&str]| names.iter().any(|name| horizontal.contains(&format!("PROJECTION[\"{name}")));
    let projection = if is_any(&["MERCATOR", "POPULAR_VISUALISATION"]) {
        Projection::Mercator { false_northing, equator_scale }
    } else if is_any(&["EQUIRECTANGULAR", "EQUIDISTANT_CYLINDRICAL", "PLATE_CARREE"]) {
        Projection::Equirectangular { false_northing, equator_scale }
    } else {
        Projection::Plane
    };
    Some(Crs { projection, grid_unit: LengthUnit { metres: unit(horizontal)? }, height_unit, is_depth })
}

fn number_after(text: &str, mark: &str) -> Option<f64> {
    text.split_once(mark)?.1.split([',', ']']).next()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// ArcInfo's older form, with lines such as `Units FEET` and `Zunits METERS`.
fn keywords(text: &str) -> Option<Crs> {
    let value = |key: &str| text.lines().find_map(|line| line.trim().strip_prefix(key)).map(str::trim);
    let height_unit = value("ZUNITS").and_then(|name| name.parse().ok());
    match value("UNITS")? {
        "DD" => Some(Crs { height_unit, ..Crs::DEGREES }),
        name => Some(Crs { grid_unit: name.parse().ok()?, height_unit, ..Crs::METRES }),
    }
}
