//! Scene files, read and written as bytes: the engine's own loaders want a project folder round them.

use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{
        SafeLock,
        futures::executor::block_on,
        task::TaskPool,
        visitor::{Format, Visitor, error::VisitError},
    },
    engine::SerializationContext,
    scene::{Scene, SceneLoader},
};
use std::{path::Path, sync::Arc};
use wild::{
    Error, Result, World,
    store::{self, Output},
};

const LIMIT_MIB: u64 = 256;
const REGION: &str = "Scene";

/// Reads a scene that `wildreel world` or the editor saved. Needs no display.
pub fn load(path: &Path) -> Result<World> {
    let mut bytes = store::read_bytes(path, LIMIT_MIB)?;
    if !matches!(Visitor::detect_format_from_slice(&bytes), Format::Binary) {
        // The editor's scenes are text, which version control and text editors re-encode.
        bytes = store::decode_text(path, &bytes).map_or(bytes, String::into_bytes);
    }
    if matches!(Visitor::detect_format_from_slice(&bytes), Format::Unknown) {
        return Err(Error::file(path, "is not a Fyrox scene; `wildreel world -o NAME.rgs` makes one"));
    }
    // The engine's reader trusts its input, and panics on some damage.
    let read = crate::host::without_panic(|| read_scene(&bytes).map(|mut scene| super::world_of(&mut scene)));
    match read {
        Ok(Ok(world)) => world.map_err(|cause| Error::file(path, cause)),
        Ok(Err(cause)) => Err(Error::file(path, explain(cause))),
        Err(panic) => Err(Error::file(path, format!("is damaged: {panic}"))),
    }
}

fn read_scene(bytes: &[u8]) -> std::result::Result<Scene, VisitError> {
    let mut visitor = Visitor::load_from_memory(bytes)?;
    let context = SerializationContext::new();
    super::register_nodes(&context);
    let resources = ResourceManager::new(Arc::new(FsResourceIo), Arc::new(TaskPool::new()));
    // With no registry, a scene's other assets fail at once instead of waiting for one.
    resources.state().resource_registry.safe_lock().status_flag().mark_as_loaded();
    let loader = SceneLoader::load(REGION, Arc::new(context), Default::default(), resources, &mut visitor, None)?;
    Ok(block_on(loader.finish()))
}

fn explain(error: VisitError) -> String {
    match error {
        VisitError::User(cause) => cause,
        VisitError::Multiple(errors) => errors.into_iter().map(explain).collect::<Vec<_>>().join("; "),
        other => format!("is damaged or cut short: {other}"),
    }
}

/// Writes a scene as text, as the editor does.
pub fn save(world: &World, output: Output) -> Result<()> {
    let mut visitor = Visitor::new();
    super::of_world(world).0.save(REGION, &mut visitor).map_err(|cause| output.failure(cause))?;
    output.filled(visitor.save_ascii_to_string().as_bytes())?.finish()
}
