//! Opens and saves scenes in the editor's stead. It would drop unknown scripts, can leave half a file, and keeps the
//! user waiting.

pub(crate) mod diversion;
pub(crate) mod opening;
pub(crate) mod recovery;
pub(crate) mod saving;

use fyrox::{
    core::{make_relative_path, uuid::Uuid},
    scene::Scene,
};
use fyroxed_base::{Editor, scene::GameScene};
use std::path::{Path, PathBuf};

fn as_editor_names(path: &Path) -> PathBuf {
    make_relative_path(path).unwrap_or_else(|_| path.into())
}

/// A copy of an open scene as it is to be stored, which any thread can write.
fn snapshot(editor: &mut Editor, id: Uuid) -> Option<Scene> {
    let open = editor.scenes.entry_by_scene_id(id)?.controller.downcast_ref::<GameScene>()?;
    let mut scene = open.make_purified_scene(&mut editor.engine);
    // The viewport turns off the tabs that it does not show.
    scene.enabled.set_value_silent(true);
    Some(scene)
}
