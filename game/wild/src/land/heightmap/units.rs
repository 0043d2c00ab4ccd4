//! From the numbers in a file to heights in metres.

use super::{
    Fitting, Parsed,
    crs::{Crs, LengthUnit},
    markers, range,
};
use glam::UVec2;

/// No place on any planet is further from its datum. Such values are markers for missing data.
const FURTHEST_M: f64 = 25_000.0;
/// A little over Everest.
const HIGHEST_ON_EARTH_M: f64 = 9000.0;

/// What a file says of its values. A height is `value * scale + offset`, in some unit.
#[derive(Clone, Debug)]
pub struct Units {
    pub scale: f64,
    pub offset: f64,
    /// As the file spells it.
    pub band_unit: Option<String>,
    pub crs: Crs,
    /// Whether heights of no stated unit are taken to be in feet when the grid is.
    pub heights_follow_grid: bool,
}

impl Units {
    pub fn of(crs: &Crs) -> Self {
        Self { scale: 1.0, offset: 0.0, band_unit: None, crs: *crs, heights_follow_grid: true }
    }

    /// For a format that is always in metres.
    pub fn metres() -> Self {
        Self::of(&Crs { height_unit: Some(LengthUnit::METRE), ..Crs::METRES })
    }

    /// Turns `values` into metres, with not a number for those that are no heights. Returns what 1 stood for.
    pub fn convert(&self, values: &mut [f32], size: UVec2, fitting: &Fitting, doubts: &mut Vec<String>) -> Parsed<f32> {
        if !self.scale.is_normal() || !self.offset.is_finite() {
            return Err(format!("its band has a scale of {} and an offset of {}", self.scale, self.offset));
        }
        // The heights may help to tell the unit, but not until the markers are out of them.
        let (stated, _) = self.height_unit(0.0, fitting);
        let found = markers::clear(values, size, (self.scale * stated.metres) as f32);
        if !found.is_empty() {
            let found = found.iter().map(f32::to_string).collect::<Vec<_>>().join(" and ");
            doubts.push(format!("has patches of {found} that do not join the ground. They are taken as missing."));
        }
        let (lowest, highest) = range(&*values);
        let (unit, doubt) = self.height_unit(self.height(lowest).max(self.height(highest)), fitting);
        doubts.extend(doubt);
        // Surveys often name a system of depths, and yet store the sea floor as negative heights.
        let is_depth = self.crs.is_depth && self.height(lowest) + self.height(highest) > 0.0;
        let unit_m = if is_depth { -unit.metres } else { unit.metres };
        let mut too_far = 0;
        for value in values {
            let height_m = self.height(*value) * unit_m;
            too_far += usize::from(height_m.abs() >= FURTHEST_M);
            *value = if height_m.abs() < FURTHEST_M { height_m as f32 } else { f32::NAN };
        }
        if too_far > 0 {
            let doubt = format!("has {too_far} samples over {FURTHEST_M} m from sea level, which are taken as missing");
            if too_far == size.element_product() as usize {
                return Err(format!("{doubt}; if its heights are not in {unit}, give --height-unit"));
            }
            doubts.push(format!("{doubt}. If its heights are not in {unit}, give --height-unit."));
        }
        Ok((self.scale * unit_m) as f32)
    }

    /// The unit of heights that reach `top`, and what is in doubt about it.
    fn height_unit(&self, top: f64, fitting: &Fitting) -> (LengthUnit, Option<String>) {
        if let Some(unit) = fitting.height_unit {
            return (unit, None);
        }
        let is_too_high_for_metres = (HIGHEST_ON_EARTH_M..FURTHEST_M / LengthUnit::FOOT.metres).contains(&top);
        let grid_unit = self.crs.grid_unit;
        let named = self.band_unit.as_deref().map(|name| name.parse::<LengthUnit>().map_err(|_| name));
        let (unit, doubt) = match (named, self.crs.height_unit) {
            (Some(Ok(unit)), Some(other)) if !unit.is_like(other) => {
                (unit, format!("gives its heights in {unit} by its band and in {other} by its coordinate system"))
            }
            (Some(Ok(unit)), _) | (_, Some(unit)) => return (unit, None),
            _ if !grid_unit.is_like(LengthUnit::METRE) => {
                let follows_grid = self.heights_follow_grid && fitting.cell_m.is_none();
                let is_feet = grid_unit.is_like(LengthUnit::FOOT) && (follows_grid || is_too_high_for_metres);
                let unit = if is_feet { grid_unit } else { LengthUnit::METRE };
                (unit, format!("has its grid in {grid_unit} and does not give the unit of its heights"))
            }
            (Some(Err(name)), _) => {
                let name: String = name.chars().take(30).collect();
                (LengthUnit::METRE, format!("gives its heights in {name:?}, which is no known unit of length"))
            }
            _ if is_too_high_for_metres => {
                (LengthUnit::METRE, format!("reaches {top:.0} in no stated unit, which is more than Everest in metres"))
            }
            _ => return (LengthUnit::METRE, None),
        };
        let other = if unit.is_like(LengthUnit::FOOT) { "metres" } else { "feet" };
        (
            unit,
            Some(format!("{doubt}. Its heights are taken as {unit}; if they are {other}, give --height-unit {other}.")),
        )
    }

    /// In the heights' own unit.
    fn height(&self, value: f32) -> f64 {
        f64::from(value) * self.scale + self.offset
    }
}
