//! A parsed glTF with its buffers, which are checked before they are read.

use base64::Engine;
use gltf::{
    Accessor, Gltf,
    accessor::{DataType, Dimensions},
};
use std::{borrow::Cow, collections::BTreeMap};
use wild::catalog::GltfModel;

/// A cause, to follow the file's name.
pub(super) type Read<T> = Result<T, String>;

pub(super) struct GltfFile<'a> {
    model: &'a GltfModel,
    pub gltf: &'a Gltf,
    buffers: Vec<Cow<'a, [u8]>>,
    /// Where each node of the scene is among the nodes that are kept.
    pub order: BTreeMap<usize, usize>,
}

impl<'a> GltfFile<'a> {
    pub fn new(model: &'a GltfModel, gltf: &'a Gltf, order: BTreeMap<usize, usize>) -> Read<Self> {
        let mut file = Self { model, gltf, buffers: Vec::new(), order };
        for buffer in gltf.buffers() {
            file.buffers.push(match buffer.source() {
                gltf::buffer::Source::Bin => gltf.blob.as_deref().unwrap_or_default().into(),
                gltf::buffer::Source::Uri(uri) => file.fetch(uri)?,
            });
        }
        Ok(file)
    }

    pub fn buffer(&self, buffer: gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(|bytes| &**bytes)
    }

    pub fn fetch(&self, uri: &str) -> Read<Cow<'a, [u8]>> {
        match uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
            Some((_, text)) => base64::engine::general_purpose::STANDARD
                .decode(text)
                .map(Cow::from)
                .map_err(|_| "has damaged base64".into()),
            None => {
                self.model.companion(uri).map(Cow::from).ok_or_else(|| format!("refers to {uri:?}, which is missing"))
            }
        }
    }

    pub fn view(&self, view: &gltf::buffer::View) -> Read<&[u8]> {
        let bytes = self.buffer(view.buffer()).and_then(|bytes| bytes.get(view.offset()..)?.get(..view.length()));
        bytes.ok_or_else(|| format!("is cut short in buffer view {}", view.index()))
    }

    /// The parser's readers panic on an accessor that is not what they expect.
    pub fn check(&self, accessor: &Accessor, shapes: &[Dimensions], kinds: &[DataType]) -> Read<()> {
        let fault = |cause: &str| format!("has an accessor, number {}, that {cause}", accessor.index());
        let view =
            accessor.view().filter(|_| accessor.sparse().is_none()).ok_or_else(|| fault("is sparse or compressed"))?;
        if !shapes.contains(&accessor.dimensions()) || !kinds.contains(&accessor.data_type()) {
            return Err(fault("is of the wrong type"));
        }
        let stride = view.stride().unwrap_or(accessor.size());
        let end = || {
            accessor
                .count()
                .checked_sub(1)?
                .checked_mul(stride)?
                .checked_add(accessor.offset())?
                .checked_add(accessor.size())
        };
        let length = self.view(&view)?.len();
        end()
            .filter(|&end| end <= length && stride >= accessor.size())
            .map(drop)
            .ok_or_else(|| fault("is empty or overruns its data"))
    }
}
