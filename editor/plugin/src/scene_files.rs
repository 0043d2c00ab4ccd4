//! Opens and saves scenes in the editor's stead. It would drop unknown scripts, and can leave half a file.

use base::{
    Error, Result,
    store::{self, Output, Replace},
};
use fyrox::{
    core::{SafeLock, make_relative_path, uuid::Uuid},
    graph::SceneGraph,
};
use fyroxed_base::{Editor, Message, scene::GameScene};
use game::scene::ValleyNode;
use std::path::{Path, PathBuf};
use wild::catalog::Catalog;

/// The editor cannot be told to skip a message, so these make it find nothing to do.
#[derive(Default)]
pub struct SceneFiles {
    /// Paths that it takes to be loading already.
    claimed: Vec<PathBuf>,
    /// The scene that it is about to save, and where.
    wanted: Option<(Uuid, PathBuf)>,
    /// The true id of the scene that it is kept from saving, and its alias.
    aliased: Option<(Uuid, Uuid)>,
}

impl SceneFiles {
    /// Call this on each of the editor's messages. Gives the outcome of what it has done.
    pub fn intercept(&mut self, message: &Message, editor: &mut Editor, catalog: &Catalog) -> Option<Result<String>> {
        self.release(editor);
        match message {
            Message::LoadScene(path) if store::extension(path) != "ui" => {
                let path = as_editor_names(path);
                editor.loading_scenes.safe_lock().insert(path.clone());
                self.claimed.push(path.clone());
                Some(open(editor, path, catalog))
            }
            Message::SaveScene { id, path } if store::extension(path) != "ui" => {
                if make_relative_path(path).is_err() {
                    return Some(save(editor, *id, path));
                }
                self.wanted = Some((*id, path.clone()));
                None
            }
            _ => None,
        }
    }

    /// Call this when the editor has left its previews, which is the last thing that it does before it saves.
    pub fn save_now(&mut self, editor: &mut Editor) -> Option<Result<String>> {
        let (id, path) = self.wanted.take()?;
        let outcome = save(editor, id, &path);
        let alias = Uuid::new_v4();
        editor.scenes.entry_by_scene_id_mut(id)?.id = alias;
        self.aliased = Some((id, alias));
        Some(outcome)
    }

    /// Call this once the editor has dealt with a message.
    pub fn release(&mut self, editor: &mut Editor) {
        for path in self.claimed.drain(..) {
            editor.loading_scenes.safe_lock().remove(&path);
        }
        if let Some((id, alias)) = self.aliased.take() {
            editor.scenes.entry_by_scene_id_mut(alias).into_iter().for_each(|entry| entry.id = id);
        }
    }
}

fn as_editor_names(path: &Path) -> PathBuf {
    make_relative_path(path).unwrap_or_else(|_| path.into())
}

fn open(editor: &mut Editor, path: PathBuf, catalog: &Catalog) -> Result<String> {
    let words = format!("Opened {}.", std::path::absolute(&path).unwrap_or(path.clone()).display());
    if let Some(entry) = editor.scenes.iter().find(|entry| entry.path.as_ref() == Some(&path)) {
        editor.message_sender.send(Message::SetCurrentScene(entry.id));
        return Ok(words);
    }
    let (mut scene, lack) = game::scene::open(&path, &editor.engine)?;
    // So that the brush and the biomes can plant whatever the data folder describes.
    for design in scene.graph.linear_iter_mut().filter_map(|node| node.cast_mut::<ValleyNode>()?.design_mut()) {
        design.add_plant_kinds(catalog).map_err(|cause| Error::file(&path, cause))?;
    }
    editor.message_sender.send(Message::AddScene { scene, path });
    lack.map_or(Ok(words), Err)
}

pub fn save(editor: &mut Editor, id: Uuid, path: &Path) -> Result<String> {
    let closed = || Error::file(path, "is not an open scene");
    let entry = editor.scenes.entry_by_scene_id_mut(id).ok_or_else(closed)?;
    let mut scene =
        entry.controller.downcast_ref::<GameScene>().ok_or_else(closed)?.make_purified_scene(&mut editor.engine);
    if let Err(error) =
        Output::create(path, Replace::Allowed).and_then(|file| game::scene::save_scene(&mut scene, file))
    {
        // Whoever saved in order to close must not lose the work.
        let queued: Vec<Message> = editor.message_receiver.try_iter().collect();
        let harmless = queued.into_iter().filter(|it| !matches!(it, Message::CloseScene(_) | Message::Exit { .. }));
        harmless.for_each(|message| editor.message_sender.send(message));
        return Err(error);
    }
    entry.path = Some(as_editor_names(path));
    entry.has_unsaved_changes = false;
    editor.message_sender.send(Message::ForceSync);
    Ok(format!("Saved {}.", path.display()))
}

/// Saves the scene that is being edited, and gives its path.
pub fn save_current(editor: &mut Editor) -> Result<PathBuf> {
    let entry = editor.scenes.current_scene_entry_ref();
    let id = entry.id;
    let path = entry.path.clone().ok_or_else(|| Error::Failed("Save the scene first.".into()))?;
    save(editor, id, &path).map(|_| path)
}
