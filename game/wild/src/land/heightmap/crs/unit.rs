use base::store;
use std::{fmt, str::FromStr};

pub const FOOT_M: f64 = 0.3048;

/// Each unit's plural, its length, and its spellings without a final "s".
const UNITS: [(&str, f64, &[&str]); 8] = [
    ("metres", 1.0, &["m", "metre", "meter", "masl", "mamsl"]),
    ("feet", FOOT_M, &["ft", "foot", "feet"]),
    ("decimetres", 0.1, &["dm", "decimetre", "decimeter"]),
    ("centimetres", 0.01, &["cm", "centimetre", "centimeter"]),
    ("millimetres", 0.001, &["mm", "millimetre", "millimeter"]),
    ("kilometres", 1000.0, &["km", "kilometre", "kilometer"]),
    ("yards", 3.0 * FOOT_M, &["yd", "yard"]),
    ("fathoms", 6.0 * FOOT_M, &["fath", "fathom"]),
];

/// A unit of length, read from its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LengthUnit {
    pub(in crate::land::heightmap) metres: f64,
}

impl LengthUnit {
    pub(in crate::land::heightmap) const METRE: Self = Self { metres: 1.0 };
    pub(in crate::land::heightmap) const FOOT: Self = Self { metres: FOOT_M };

    /// Whether the two differ by no more than the kinds of foot do.
    pub(in crate::land::heightmap) fn is_like(self, other: Self) -> bool {
        (self.metres / other.metres - 1.0).abs() < 1e-4
    }
}

impl FromStr for LengthUnit {
    type Err = String;

    /// Programs write "US survey foot", "Foot_US", "ftUS", "us-ft" or "metres above sea level".
    fn from_str(name: &str) -> Result<Self, String> {
        let lower = name.to_lowercase().replace("ftus", "ft").replace("usft", "ft");
        let words = lower.split(|letter: char| !letter.is_alphabetic());
        let unit = words.map(|word| word.strip_suffix('s').unwrap_or(word)).find_map(|word| {
            UNITS.iter().find(|(_, _, spellings)| spellings.contains(&word)).map(|&(_, metres, _)| Self { metres })
        });
        unit.ok_or_else(|| format!("{name:?} {}", store::is_not_one_of(name, UNITS.map(|(plural, ..)| plural))))
    }
}

impl fmt::Display for LengthUnit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match UNITS.iter().find(|&&(_, metres, _)| self.is_like(Self { metres })) {
            Some((plural, ..)) => out.write_str(plural),
            None => write!(out, "units of {:.4} m", self.metres),
        }
    }
}
