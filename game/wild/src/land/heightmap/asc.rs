use super::{
    Parsed, Raster, checked_size,
    crs::{Crs, Georeference},
    units::Units,
};
use base::store;
use glam::DVec2;
use std::collections::BTreeMap;

const KEYS: [&str; 10] =
    ["ncols", "nrows", "xllcorner", "xllcenter", "yllcorner", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];
/// The grid itself does not name its unit. No survey has cells this small in metres.
const LARGEST_CELL_DEGREES: f64 = 0.05;

/// An ESRI ASCII grid, in the system of the `.prj` beside it if there is one. Some programs write decimal commas.
pub(super) fn read(text: &str, crs: Option<Crs>) -> Parsed<Raster> {
    let mut words = (1..)
        .zip(text.lines())
        .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)))
        .peekable();
    let number = |(line, word): (u64, &str)| {
        let parsed = word.parse::<f64>().or_else(|_| word.replacen(',', ".", 1).parse());
        parsed.map_err(|_| format!("line {line}: {:?} is not a number", word.chars().take(30).collect::<String>()))
    };
    let mut header = BTreeMap::new();
    while let Some((line, word)) =
        words.next_if(|&word| word.1.starts_with(char::is_alphabetic) && number(word).is_err())
    {
        let key = KEYS.into_iter().find(|key| word.eq_ignore_ascii_case(key));
        let key = key.ok_or_else(|| format!("line {line}: {word:?} {}", store::is_not_one_of(word, KEYS)))?;
        header.insert(key, number(words.next().unwrap_or((line, "")))?);
    }
    let field = |keys: &[&str]| {
        keys.iter().find_map(|key| header.get(key).copied()).ok_or_else(|| format!("its header has no {}", keys[0]))
    };
    let size = checked_size(field(&["ncols"])? as u64, field(&["nrows"])? as u64)?;
    let cell = DVec2::new(field(&["cellsize", "dx"])?, field(&["cellsize", "dy"])?);
    let south = field(&["yllcorner", "yllcenter"]).unwrap_or(0.0);
    let north = south + cell.y * f64::from(size.y);
    let looks_like_degrees = cell.y <= LARGEST_CELL_DEGREES && south.midpoint(north).abs() < 90.0;
    let crs = crs.unwrap_or(if looks_like_degrees { Crs::DEGREES } else { Crs::METRES });

    let no_data = field(&["nodata_value"]).ok();
    let count = size.element_product() as usize;
    let heights = words
        .by_ref()
        .take(count)
        .map(|word| number(word).map(|value| if Some(value) == no_data { f32::NAN } else { value as f32 }));
    let values = heights.collect::<Parsed<Vec<f32>>>()?;
    if values.len() < count || words.peek().is_some() {
        return Err(format!("has {} heights, and ncols and nrows call for {count}", values.len() + words.count()));
    }
    let step = if values.iter().any(|value| value.fract().abs() > 0.0) { 0.0 } else { 1.0 };
    Ok(Raster {
        size,
        georeference: Some(Georeference { crs, cell, north }),
        values,
        step,
        units: Some(Units::of(&crs)),
    })
}
