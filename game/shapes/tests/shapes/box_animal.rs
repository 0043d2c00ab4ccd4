//! The box animals of `tests/models/`, to be changed and read.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use std::{fs, io::Cursor, path::Path};
use wild::catalog::{Appearance, GltfModel, Species};
use wildreel_shapes::animal::RiggedModel;

/// Of the box's own mesh.
pub const VERTICES: usize = 216;

pub struct BoxAnimal(pub Value);

impl BoxAnimal {
    pub fn open(case: &str) -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/models/{case}.gltf"));
        Self(serde_json::from_slice(&fs::read(path).unwrap()).unwrap())
    }

    /// Returns its index in the list.
    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.0[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    /// Returns the index of a new accessor.
    pub fn add_floats<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let bytes: Vec<u8> = values.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
        let buffer = self.push("buffers", json!({"byteLength": bytes.len(), "uri": data_uri(&bytes)}));
        let view = self.push("bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}));
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        self.push("accessors", json!({"bufferView": view, "componentType": 5126, "count": values.len(), "type": kind}))
    }

    /// Gives every vertex the same value.
    pub fn set_attribute<const N: usize>(&mut self, name: &str, value: [f32; N]) {
        self.0["meshes"][0]["primitives"][0]["attributes"][name] = self.add_floats(&[value; VERTICES]).into();
    }

    /// Returns the index of a new texture of one texel.
    pub fn add_texture(&mut self, texel: [u8; 4]) -> usize {
        let mut png = Cursor::new(Vec::new());
        image::RgbaImage::from_pixel(1, 1, texel.into()).write_to(&mut png, image::ImageFormat::Png).unwrap();
        let image = self.push("images", json!({"uri": data_uri(png.get_ref())}));
        self.push("textures", json!({"source": image}))
    }

    pub fn checked(&self) -> Result<Species, String> {
        let model = "file = 'box.gltf'\nclips = { stand = 'Idle', walk = 'Walk' }";
        crate::models::read(&[("box.gltf", self.0.to_string().as_bytes())], model)
    }

    pub fn imported(&self) -> RiggedModel {
        let species = self.checked().unwrap();
        let Appearance::Modelled(model) = species.appearance() else { panic!("no model") };
        RiggedModel::new(model).unwrap()
    }

    /// As it comes out of footage or a save, in the fields that every release has stored.
    pub fn stored(&self) -> GltfModel {
        let clips = json!({"stand": "Idle", "walk": "Walk"});
        let contents = json!({"": self.0.to_string().into_bytes()});
        serde_json::from_value(json!({"file": "box.gltf", "height_m": 1.0, "clips": clips, "contents": contents}))
            .unwrap()
    }
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes))
}
