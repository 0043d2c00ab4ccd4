//! A species' own rigged glTF. Its bytes are kept with the species, so that footage needs no other file.

use crate::action::Pose;
use base::{
    store::{self, Fault, value::Positive},
    word_schema,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    path::{Component, Path},
    sync::Arc,
};

const LIMIT_MIB: u64 = 64;

base::word_enum! {
    /// An axis of a glTF file.
    #[derive(Default)]
    pub enum Facing { #[default] PlusZ, MinusZ, PlusX, MinusX }
}

word_schema!(Facing);

/// A rigged glTF that is drawn in place of a generated body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[schemars(rename = "Model")]
pub struct GltfModel {
    /// A .glb or .gltf, from the folder of this file.
    pub file: String,
    /// The model is scaled to stand this tall.
    #[serde(with = "Positive::<10>")]
    pub height_m: f32,
    /// The way that its nose points.
    #[serde(default)]
    pub facing: Facing,
    /// The name of the animation for each pose. `stand` and `walk` are needed.
    pub clips: BTreeMap<Pose, String>,
    #[serde(default)]
    #[schemars(skip)]
    contents: Contents,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Contents {
    /// The model's file under the empty name, and the files that it refers to under their URIs.
    files: BTreeMap<String, Arc<[u8]>>,
    #[serde(skip)]
    is_from_file: bool,
}

impl PartialEq for Contents {
    fn eq(&self, other: &Self) -> bool {
        self.files == other.files
    }
}

impl std::fmt::Debug for Contents {
    fn fmt(&self, output: &mut std::fmt::Formatter) -> std::fmt::Result {
        output.debug_map().entries(self.files.iter().map(|(name, bytes)| (name, store::fingerprint(bytes)))).finish()
    }
}

impl GltfModel {
    pub fn bytes(&self) -> &[u8] {
        self.companion("").unwrap_or_default()
    }

    /// A buffer or an image that the model names by `uri`.
    pub fn companion(&self, uri: &str) -> Option<&[u8]> {
        self.contents.files.get(uri).map(|bytes| &**bytes)
    }

    /// False if it came in footage or a save, which must open even with a fault that a species file may not have.
    pub fn is_from_file(&self) -> bool {
        self.contents.is_from_file
    }

    pub(super) fn check(&self) -> Result<(), Fault> {
        let missing = [Pose::STAND, Pose::Walk].into_iter().find(|pose| !self.clips.contains_key(pose));
        missing.map_or(Ok(()), |pose| Err(Fault::new("model.clips", format!("needs a clip for {pose}"))))
    }

    pub(super) fn read_files(&mut self, species_path: &Path) -> Result<(), Fault> {
        let fault = |cause: String| Fault::new("model.file", cause);
        let read = |path: &Path| store::read_bytes(path, LIMIT_MIB).map_err(|error| fault(format!("needs {error}")));
        let path = species_path.with_file_name("").join(self.file.replace('\\', "/"));
        let bytes = read(&path)?;
        let mut total_bytes = bytes.len();
        self.contents = Contents { files: BTreeMap::new(), is_from_file: true };
        for uri in outside_uris(&bytes) {
            let name = percent_encoding::percent_decode_str(&uri).decode_utf8_lossy().replace('\\', "/");
            // Footage gets shared, so a model must not draw other files of this computer into it.
            if !Path::new(&name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
                return Err(fault(format!("refers to {uri:?}, outside its own folder; export it as one .glb")));
            }
            let companion = read(&path.with_file_name("").join(name))?;
            total_bytes += companion.len();
            if total_bytes as u64 > LIMIT_MIB << 20 {
                return Err(fault(format!("with its buffers and images is larger than the limit of {LIMIT_MIB} MiB")));
            }
            self.contents.files.insert(uri, companion.into());
        }
        self.contents.files.insert(String::new(), store::without_bom(&bytes).into());
        Ok(())
    }
}

/// The files that a glTF refers to. A damaged one refers to none, and is refused when it is parsed in full.
fn outside_uris(bytes: &[u8]) -> Vec<String> {
    const GLB_HEADERS: usize = 20;
    let json = if bytes.starts_with(b"glTF") { bytes.get(GLB_HEADERS..) } else { Some(store::without_bom(bytes)) };
    let mut values = serde_json::Deserializer::from_slice(json.unwrap_or(bytes)).into_iter::<serde_json::Value>();
    let Some(Ok(document)) = values.next() else { return Vec::new() };
    let entries = ["buffers", "images"].into_iter().filter_map(|list| document[list].as_array()).flatten();
    entries
        .filter_map(|entry| entry["uri"].as_str())
        .filter(|uri| !uri.starts_with("data:"))
        .map(str::to_owned)
        .collect()
}
