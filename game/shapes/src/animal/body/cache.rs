//! Keeps generated bodies on disk. It only saves time, so whatever goes wrong with it is passed over.

use super::Bodies;
use crate::Mesh;
use bytemuck::Pod;
use std::path::{Path, PathBuf};
use wild::{
    catalog::body::Body,
    store::{self, Output, Replace},
};

const MOST_ENTRIES: usize = 96;
const ENTRY_LIMIT_MIB: u64 = 64;
const EXTENSION: &str = "body";
/// Part of each key, so that no change to the generator can meet a stale body.
const GENERATOR: [&str; 8] = [
    include_str!("../mod.rs"),
    include_str!("../../mesh.rs"),
    include_str!("mod.rs"),
    include_str!("cache.rs"),
    include_str!("coat.rs"),
    include_str!("flesh.rs"),
    include_str!("pieces.rs"),
    include_str!("skin.rs"),
];

/// Where this user's bodies are kept.
pub fn cache_folder() -> Option<PathBuf> {
    directories::BaseDirs::new().map(|folders| folders.cache_dir().join("wildreel").join("bodies"))
}

pub(super) struct Entry(PathBuf);

impl Entry {
    pub fn new(folder: &Path, body: &Body) -> Self {
        let key = store::fingerprint(format!("{}{body:?}", GENERATOR.concat()).as_bytes());
        Self(folder.join(key).with_extension(EXTENSION))
    }

    pub fn read(&self) -> Option<Bodies> {
        let bytes = store::read_bytes(&self.0, ENTRY_LIMIT_MIB).ok()?;
        let (checksum, mut rest) = bytes.split_first_chunk::<16>()?;
        (store::fingerprint(rest).as_bytes() == checksum).then_some(())?;
        let mut mesh = || Some(Mesh { vertices: take_list(&mut rest)?, triangles: take_list(&mut rest)? });
        Some(Bodies([mesh()?, mesh()?, mesh()?, mesh()?]))
    }

    pub fn write(&self, bodies: &Bodies) -> Option<()> {
        let mut bytes = Vec::new();
        for mesh in &bodies.0 {
            put_list(&mut bytes, &mesh.vertices);
            put_list(&mut bytes, &mesh.triangles);
        }
        let folder = self.0.parent()?;
        store::make_folder(folder).ok()?;
        let output = Output::create(&self.0, Replace::Allowed).ok()?;
        output.filled(store::fingerprint(&bytes).as_bytes()).ok()?.filled(&bytes).ok()?.finish().ok()?;
        prune(folder)
    }
}

fn put_list<T: Pod>(bytes: &mut Vec<u8>, list: &[T]) {
    bytes.extend((list.len() as u32).to_le_bytes());
    bytes.extend(bytemuck::cast_slice::<T, u8>(list));
}

fn take_list<T: Pod>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let count = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?) as usize;
    Some(bytes.split_off(..count * size_of::<T>())?.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
}

/// Removes the oldest entries beyond the limit.
fn prune(folder: &Path) -> Option<()> {
    let files = folder.read_dir().ok()?.flatten().filter(|file| store::extension(&file.path()) == EXTENSION);
    let mut dated: Vec<_> =
        files.filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path()))).collect();
    dated.sort();
    dated.iter().rev().skip(MOST_ENTRIES).try_for_each(|(_, path)| std::fs::remove_file(path).ok())
}
