//! An engine that can hold our scenes, with no window yet.

use super::Wildreel;
use base::{Error, Result};
use fyrox::{
    asset::{
        io::{FsResourceIo, ResourceIo},
        manager::ResourceManager,
    },
    core::{log::Log, task::TaskPool},
    engine::{Engine, EngineInitParams, GraphicsContextParams, SerializationContext},
    gui::constructor::new_widget_constructor_container,
    window::WindowAttributes,
};
use std::sync::Arc;

/// Keeps the engine's log off standard output, which is for results.
pub fn silence_engine_log() {
    Log::enable_writing_to_stdout(false);
}

/// An engine with our plugin, and no graphics yet.
pub(crate) fn new_engine(window_attributes: WindowAttributes) -> Result<Engine> {
    engine_reading(Arc::new(FsResourceIo), window_attributes)
}

/// As [`new_engine`], with its assets from `files`.
pub(crate) fn engine_reading(files: Arc<dyn ResourceIo>, window_attributes: WindowAttributes) -> Result<Engine> {
    let task_pool = Arc::new(TaskPool::new());
    let vsync = window_attributes.visible;
    let mut engine = Engine::new(EngineInitParams {
        graphics_context_params: GraphicsContextParams { window_attributes, vsync, ..Default::default() },
        serialization_context: Arc::new(SerializationContext::new()),
        widget_constructors: Arc::new(new_widget_constructor_container()),
        dyn_type_constructors: Default::default(),
        resource_manager: ResourceManager::new(files, task_pool.clone()),
        task_pool,
    })
    .map_err(|cause| Error::Failed(format!("the engine cannot start: {cause}")))?;
    engine.add_plugin(Wildreel::default());
    Ok(engine)
}
