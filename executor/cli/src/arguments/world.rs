//! The options that name a valley.

use crate::values::{crop, height_range, number};
use clap::{Args, value_parser};
use std::path::PathBuf;
use wild::{
    catalog::MOST_PEOPLE,
    land::{Fitting, LengthUnit, PngEncoding},
};

#[derive(Args)]
pub struct WorldArgs {
    /// Grow the valley from this number [default: 1; in play, by the seed setting]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Load the valley from a scene
    #[arg(long, value_name = "FILE.rgs", conflicts_with = "seed", alias = "override-scene")]
    pub world: Option<PathBuf>,
    /// The part of the world that the land is made in: a file of the data's regions/ [default: alpine]
    #[arg(long, value_name = "NAME", conflicts_with = "world")]
    pub region: Option<String>,
    /// The valley's size, clocks, animals, interventions and droughts
    #[arg(long, value_name = "FILE.toml")]
    pub settings: Option<PathBuf>,
    /// A folder whose files add to or replace the built-in data, laid out as `wildreel data` writes it
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// How many Stone Age people live in the valley [default: none, or those of the scene or the settings]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MOST_PEOPLE)))]
    pub people: Option<u32>,
    #[command(flatten)]
    pub relief: HeightmapArgs,
}

#[derive(Args)]
pub struct HeightmapArgs {
    /// Grow the valley on a real place: .png, .tif, .asc, .hgt or .hgt.zip
    #[arg(long, value_name = "FILE", conflicts_with = "world")]
    pub heightmap: Option<PathBuf>,
    /// Keep this part of the heightmap, in samples from its north-west corner
    #[arg(long, value_name = "X,Y,W,H", requires = "heightmap", value_parser = crop)]
    crop: Option<[u32; 4]>,
    /// Multiply the heightmap's relief
    #[arg(long, value_name = "N", requires = "heightmap", value_parser = number::<0, 100>)]
    exaggerate: Option<f64>,
    /// The metres between the heightmap's samples, if it does not say
    #[arg(long, value_name = "M", requires = "heightmap", value_parser = number::<0, 100_000>)]
    cell_size: Option<f64>,
    /// The heights in metres of a grey PNG's black and white
    #[arg(long, value_name = "LOW..HIGH", requires = "cell_size", allow_hyphen_values = true, value_parser = height_range)]
    height_range: Option<(f32, f32)>,
    /// The unit of the heightmap's heights, such as metres or feet, in place of its own
    #[arg(long, value_name = "UNIT", requires = "heightmap")]
    height_unit: Option<LengthUnit>,
    /// How a PNG's colours stand for heights: grey, mapbox or terrarium [default: told from the colours]
    #[arg(long, value_name = "NAME", requires = "heightmap")]
    png_encoding: Option<PngEncoding>,
}

impl HeightmapArgs {
    pub fn fitting(&self) -> Fitting {
        let mut fitting = Fitting::default();
        fitting.crop = self.crop.map(|[x, y, width, height]| ([x, y].into(), [width, height].into()));
        fitting.exaggeration = self.exaggerate.map(|factor| factor as f32);
        fitting.cell_m = self.cell_size.map(|metres| metres as f32);
        fitting.height_range_m = self.height_range;
        fitting.height_unit = self.height_unit;
        fitting.png_encoding = self.png_encoding;
        fitting
    }
}

impl WorldArgs {
    pub fn is_given(&self) -> bool {
        let files = [&self.world, &self.settings, &self.data, &self.relief.heightmap];
        self.seed.is_some() || self.region.is_some() || self.people.is_some() || files.iter().any(|file| file.is_some())
    }
}

/// The arguments that name a valley, and so cannot go with a file that holds one.
pub(super) const WORLD: [&str; 7] = ["seed", "world", "region", "settings", "data", "people", "heightmap"];
pub(super) const WORLD_BUT_DATA: [&str; 6] = ["seed", "world", "region", "settings", "people", "heightmap"];
