//! What a scene's nodes ask of the land, and the limits on it.

use crate::{catalog::Biome, land::Generator};
use glam::Vec2;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;

const MOST_BIOMES: usize = base::data::MOST_OF_A_KIND;
const MOST_LAKES: usize = 200;
const MOST_RIVERS: usize = 50;
/// Of one river, or of one lake's outline.
pub const MOST_POINTS: usize = 64;
/// No land is wider.
const FURTHEST_M: f32 = 8192.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LandSpec {
    pub generator: Generator,
    /// Paint goes by these numbers, and so outlasts a change of name.
    pub biomes: BTreeMap<u64, Biome>,
    pub lakes: Vec<Lake>,
    /// Each is cut after those before it.
    pub rivers: Vec<River>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lake {
    pub centre: Vec2,
    pub radius_m: f32,
    /// The points that its shore runs through. With none it is roughly round.
    pub outline: Vec<Vec2>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct River {
    /// From its source to its mouth.
    pub points: Vec<Vec2>,
    pub width_m: f32,
    pub depth_m: f32,
}

impl LandSpec {
    pub fn new(generator: Generator, biomes: BTreeMap<u64, Biome>, lakes: Vec<Lake>, rivers: Vec<River>) -> Self {
        Self { generator, biomes, lakes, rivers }
    }

    /// The error is a cause, for the caller to put after the file's name.
    pub fn check(&self) -> Result<(), String> {
        reread(&self.generator).map_err(|cause| format!("a setting of the generator {cause}"))?;
        for biome in self.biomes.values() {
            reread(biome).map_err(|cause| format!("a value of the biome {:?} {cause}", biome.name))?;
        }
        if self.biomes.values().all(|biome| biome.painted_only) {
            return Err("the land needs a biome that is not painted only".into());
        }
        if self.biomes.len() > MOST_BIOMES || self.lakes.len() > MOST_LAKES || self.rivers.len() > MOST_RIVERS {
            return Err(format!("the limits are {MOST_BIOMES} biomes, {MOST_LAKES} lakes and {MOST_RIVERS} rivers"));
        }
        self.lakes.iter().try_for_each(Lake::check)?;
        self.rivers.iter().try_for_each(River::check)
    }

    /// Whether the two give the same ground and plants, and differ at most in how their biomes sound.
    pub(super) fn grows_like(&self, other: &Self) -> bool {
        let is_alike = |((number, own), (other_number, other)): ((&u64, &Biome), (&u64, &Biome))| {
            let mut resounded = own.clone();
            resounded.sound = other.sound.clone();
            number == other_number && resounded == *other
        };
        self.generator == other.generator
            && self.biomes.len() == other.biomes.len()
            && self.biomes.iter().zip(&other.biomes).all(is_alike)
    }
}

impl Lake {
    pub fn round(centre: Vec2, radius_m: f32) -> Self {
        Self { centre, radius_m, outline: Vec::new() }
    }

    fn check(&self) -> Result<(), String> {
        let place = self.centre;
        if !(8.0..=400.0).contains(&self.radius_m) || !self.centre.is_finite() {
            return Err(format!("the lake at {place:.0} must have a radius of 8 to 400 m"));
        }
        if !self.outline.is_empty() && !is_line(&self.outline, 3) {
            return Err(format!("the outline of the lake at {place:.0} needs 3 to {MOST_POINTS} points on the map"));
        }
        Ok(())
    }
}

impl River {
    fn check(&self) -> Result<(), String> {
        if !is_line(&self.points, 2) {
            return Err(format!("a river needs 2 to {MOST_POINTS} points on the map"));
        }
        if !(7.0..=60.0).contains(&self.width_m) || !(0.3..=4.0).contains(&self.depth_m) {
            return Err(format!("the river from {:.0} must be 7 to 60 m wide, and 0.3 to 4 m deep", self.points[0]));
        }
        Ok(())
    }
}

fn is_line(points: &[Vec2], fewest: usize) -> bool {
    let is_near = |point: &Vec2| point.is_finite() && point.abs().max_element() <= FURTHEST_M;
    (fewest..=MOST_POINTS).contains(&points.len()) && points.iter().all(is_near)
}

/// Puts a value through the checks that it would meet in a file.
fn reread<T: Serialize + DeserializeOwned>(value: &T) -> Result<(), String> {
    let bytes = rmp_serde::to_vec_named(value).map_err(|cause| cause.to_string())?;
    // The reader's type is that of files, so that its code is compiled once.
    let reader: Box<dyn std::io::BufRead> = Box::new(&bytes[..]);
    rmp_serde::from_read::<_, T>(std::io::BufReader::new(reader)).map(drop).map_err(|cause| cause.to_string())
}
