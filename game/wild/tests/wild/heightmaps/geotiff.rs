//! Writes GeoTIFFs with the keys and the metadata that GDAL gives them.

use super::SIDE;
use std::{collections::BTreeMap, io::Cursor};
use tiff::{
    encoder::{TiffEncoder, colortype::Gray32Float},
    tags::Tag,
};

#[derive(Clone, Debug)]
pub struct GeoTiff {
    scale: [f64; 3],
    tie: [f64; 6],
    /// For each key, the tag that holds its value, or 0, and the value or its index.
    keys: BTreeMap<u16, [u16; 2]>,
    doubles: Vec<f64>,
    citation: String,
    band: String,
    values: Vec<f32>,
}

impl GeoTiff {
    /// Projected, with cells of 100 units and no word on any unit.
    pub fn of(values: impl Iterator<Item = f32>) -> Self {
        Self {
            scale: [100.0, 100.0, 0.0],
            tie: [0.0; 6],
            keys: [(1024, [0, 1])].into(),
            doubles: Vec::new(),
            citation: String::new(),
            band: String::new(),
            values: values.collect(),
        }
    }

    pub fn cell(mut self, size: f64) -> Self {
        self.scale[..2].fill(size);
        self
    }

    pub fn north(mut self, northing: f64) -> Self {
        self.tie[4] = northing;
        self
    }

    pub fn height_transform(mut self, scale: f64, offset: f64) -> Self {
        self.scale[2] = scale;
        self.tie[5] = offset;
        self
    }

    pub fn key(mut self, key: u16, code: u16) -> Self {
        self.keys.insert(key, [0, code]);
        self
    }

    pub fn double_key(mut self, key: u16, value: f64) -> Self {
        self.keys.insert(key, [Tag::GeoDoubleParamsTag.to_u16(), self.doubles.len() as u16]);
        self.doubles.push(value);
        self
    }

    pub fn citation(self, text: &str) -> Self {
        Self { citation: text.into(), ..self }
    }

    pub fn band(mut self, role: &str, value: &str) -> Self {
        self.band += &format!("<Item name=\"{}\" sample=\"0\" role=\"{role}\">{value}</Item>\n", role.to_uppercase());
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let entries = self.keys.iter().flat_map(|(&key, &[tag, value])| [key, tag, 1, value]);
        let directory: Vec<u16> = [1, 1, 0, self.keys.len() as u16].into_iter().chain(entries).collect();
        let metadata = format!("<GDALMetadata>\n{}</GDALMetadata>", self.band);
        let mut bytes = Cursor::new(Vec::new());
        let mut tiff = TiffEncoder::new(&mut bytes).unwrap();
        let mut image = tiff.new_image::<Gray32Float>(SIDE, SIDE).unwrap();
        let tags = image.encoder();
        tags.write_tag(Tag::ModelPixelScaleTag, &self.scale[..]).unwrap();
        tags.write_tag(Tag::ModelTiepointTag, &self.tie[..]).unwrap();
        tags.write_tag(Tag::GeoKeyDirectoryTag, &directory[..]).unwrap();
        tags.write_tag(Tag::GeoAsciiParamsTag, self.citation.as_str()).unwrap();
        tags.write_tag(Tag::Unknown(42112), metadata.as_str()).unwrap();
        if !self.doubles.is_empty() {
            tags.write_tag(Tag::GeoDoubleParamsTag, &self.doubles[..]).unwrap();
        }
        image.write_data(&self.values).unwrap();
        bytes.into_inner()
    }
}
