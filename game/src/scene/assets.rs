//! The assets in `data/` beside a scene. The engine's own reader keeps to the working folder, and writes into it.

use base::Result;
use fyrox::{
    asset::{
        io::{FsResourceIo, PathIter, ResourceIo, ResourceIoFuture},
        registry::ResourceRegistry,
    },
    core::{SafeLock, futures::executor::block_on, io::FileError},
    engine::Engine,
};
use std::{
    ffi::OsStr,
    future::ready,
    path::{Path, PathBuf},
    sync::Arc,
};

/// The folder whose `data/` holds a scene's assets: its own, unless it lies in the `data/` of a Fyrox project.
pub fn project_folder(scene: &Path) -> PathBuf {
    let scene = std::path::absolute(scene).unwrap_or_else(|_| scene.into());
    let is_project =
        |folder: &&Path| scene.starts_with(folder.join("data")) && folder.join(ResourceRegistry::DEFAULT_PATH).exists();
    scene.ancestors().find(is_project).or(scene.parent()).unwrap_or(&scene).into()
}

/// An engine with no graphics that knows the assets of the scene at `path`.
pub(super) fn engine_for(path: &Path) -> Result<Engine> {
    let files = Arc::new(FolderIo(project_folder(path)));
    let engine = super::engine::engine_reading(files.clone(), Default::default())?;
    let (loaders, registry) = {
        let resources = engine.resource_manager.state();
        (resources.loaders.clone(), resources.resource_registry.clone())
    };
    let found = block_on(ResourceRegistry::scan(files, loaders, ResourceRegistry::DEFAULT_PATH, Default::default()));
    let mut registry = registry.safe_lock();
    registry.modify().set_container(found);
    registry.status_flag().mark_as_loaded();
    Ok(engine)
}

/// Reads paths as relative to a folder, and writes nothing.
struct FolderIo(PathBuf);

type IoResult<T = ()> = std::result::Result<T, FileError>;

fn read_only() -> IoResult {
    Err(FileError::Custom("a scene's assets are only read".into()))
}

impl ResourceIo for FolderIo {
    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, IoResult<Vec<u8>>> {
        let path = self.0.join(path);
        base::store::inputs::note(&path);
        Box::pin(ready(std::fs::read(path).map_err(FileError::Io)))
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> ResourceIoFuture<'a, IoResult> {
        Box::pin(ready(read_only()))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> IoResult {
        read_only()
    }

    fn create_dir_all_sync(&self, _: &Path) -> IoResult {
        read_only()
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> ResourceIoFuture<'a, IoResult> {
        Box::pin(ready(read_only()))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, IoResult> {
        Box::pin(ready(read_only()))
    }

    fn delete_file_sync(&self, _: &Path) -> IoResult {
        read_only()
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> ResourceIoFuture<'a, IoResult> {
        Box::pin(ready(read_only()))
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> IoResult<PathBuf> {
        if path.is_absolute() { Ok(path.into()) } else { FsResourceIo.canonicalize_path(path) }
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, IoResult<PathIter>> {
        let listing = self.0.join(path).read_dir().map_err(FileError::Io).map(|entries| {
            let paths: Vec<PathBuf> = entries.flatten().map(|entry| path.join(entry.file_name())).collect();
            Box::new(paths.into_iter()) as PathIter
        });
        Box::pin(ready(listing))
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        FsResourceIo.is_valid_file_name(name)
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.0.join(path).exists()
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.0.join(path).is_file()))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        // A link to a folder above it would be walked for ever.
        let path = self.0.join(path);
        let real = path.canonicalize().ok();
        let is_loop = path.is_symlink() && path.ancestors().skip(1).any(|above| above.canonicalize().ok() == real);
        Box::pin(ready(path.is_dir() && !is_loop))
    }
}
