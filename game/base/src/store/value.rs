//! Checks on single values. They run while a file is parsed, so that errors point at the line.

use glam::Vec3;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::{borrow::Cow, collections::BTreeMap};

/// For `#[serde(with)]`: a number from `LOW` to `HIGH`.
pub struct Within<const LOW: i32, const HIGH: i32>;
/// For `#[serde(with)]`: a number from a thousandth to `HIGH`.
pub struct Positive<const HIGH: i32>;
/// For `#[serde(with)]`: a point with no coordinate beyond `REACH` metres.
pub struct Point<const REACH: i32>;

/// Gives a type a JSON Schema that is written out wherever the type is used.
macro_rules! inline_schema {
    ([$($generics:tt)*] $name:ty, $schema:tt) => {
        impl<$($generics)*> JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

inline_schema!([const LOW: i32, const HIGH: i32] Within<LOW, HIGH>, { "type": "number", "minimum": LOW, "maximum": HIGH });
inline_schema!([const HIGH: i32] Positive<HIGH>, { "type": "number", "minimum": 0.001, "maximum": HIGH });
inline_schema!([const REACH: i32] Point<REACH>, {
    "type": "array", "minItems": 3, "maxItems": 3, "items": { "type": "number", "minimum": -REACH, "maximum": REACH }
});
inline_schema!([] Colour, { "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" });

fn number<'de, D: Deserializer<'de>>(input: D, low: f32, high: f32) -> Result<f32, D::Error> {
    let value = f32::deserialize(input)?;
    let fits = (low..=high).contains(&value);
    fits.then_some(value).ok_or_else(|| D::Error::custom(format!("must be from {low} to {high}, not {value}")))
}

impl<const LOW: i32, const HIGH: i32> Within<LOW, HIGH> {
    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
        number(input, LOW as f32, HIGH as f32)
    }

    pub fn serialize<S: Serializer>(value: &f32, output: S) -> Result<S::Ok, S::Error> {
        value.serialize(output)
    }
}

impl<const HIGH: i32> Positive<HIGH> {
    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
        number(input, 0.001, HIGH as f32)
    }

    pub fn serialize<S: Serializer>(value: &f32, output: S) -> Result<S::Ok, S::Error> {
        value.serialize(output)
    }
}

impl<const REACH: i32> Point<REACH> {
    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec3, D::Error> {
        let value = Vec3::deserialize(input)?;
        let fits = value.abs().cmple(Vec3::splat(REACH as f32)).all();
        fits.then_some(value)
            .ok_or_else(|| D::Error::custom(format!("must lie within {REACH} m of the origin, not at {value}")))
    }

    pub fn serialize<S: Serializer>(value: &Vec3, output: S) -> Result<S::Ok, S::Error> {
        value.serialize(output)
    }
}

/// Reads a name, in lower case whatever case it was written in.
pub fn name<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Ok(String::deserialize(input)?.trim().to_lowercase())
}

/// Reads a list of names, as [`name`] does.
pub fn names<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::<String>::deserialize(input)?.iter().map(|name| name.trim().to_lowercase()).collect())
}

/// Reads a table whose keys are names, as [`name`] does.
pub fn by_name<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<BTreeMap<String, T>, D::Error> {
    let table = BTreeMap::<String, T>::deserialize(input)?;
    Ok(table.into_iter().map(|(name, value)| (name.trim().to_lowercase(), value)).collect())
}

/// An sRGB colour, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub u32);

impl Colour {
    /// Reflectance, for lighting and mixing.
    pub fn linear(self) -> Vec3 {
        let [_, red, green, blue] = self.0.to_be_bytes();
        (Vec3::new(red.into(), green.into(), blue.into()) / 255.0).powf(2.2)
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6);
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        value.map(Self).ok_or_else(|| format!("{text:?} is not a colour such as \"#8a5a2b\""))
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        format!("#{:06x}", colour.0)
    }
}

/// For `#[serde(with)]`: a whole number from `LOW` to `HIGH`.
pub struct Whole<const LOW: usize, const HIGH: usize>;

impl<const LOW: usize, const HIGH: usize> Whole<LOW, HIGH> {
    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<usize, D::Error> {
        let value = i64::deserialize(input)?;
        let fitting = usize::try_from(value).ok().filter(|value| (LOW..=HIGH).contains(value));
        fitting.ok_or_else(|| D::Error::custom(format!("must be from {LOW} to {HIGH}, not {value}")))
    }
}

/// For `#[serde(with)]`: red, green and blue in linear light, each from 0 to `HIGH`.
pub struct Rgb<const HIGH: i32>;

impl<const HIGH: i32> Rgb<HIGH> {
    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec3, D::Error> {
        let value = Vec3::deserialize(input)?;
        let fits = value.to_array().iter().all(|part| (0.0..=HIGH as f32).contains(part));
        fits.then_some(value)
            .ok_or_else(|| D::Error::custom(format!("must be from 0 to {HIGH} in each part, not {value}")))
    }
}

/// The shares of red, green and blue light that a surface reflects.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Albedo(#[serde(with = "Rgb::<1>")] pub Vec3);
