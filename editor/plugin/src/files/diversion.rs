//! Takes the editor's requests to open and to save. It cannot be told to skip one, so it is made to find nothing to do.

use super::as_editor_names;
use base::store;
use fyrox::core::{SafeLock, make_relative_path, uuid::Uuid};
use fyroxed_base::{Editor, Message};
use std::path::PathBuf;

pub enum FileRequest {
    Open(PathBuf),
    /// With the messages that must wait until it is saved.
    Save(Uuid, PathBuf, Vec<Message>),
}

#[derive(Default)]
pub struct Diversion {
    /// Paths that it takes to be loading already.
    claimed: Vec<PathBuf>,
    /// The scene that it is about to save, and where.
    wanted: Option<(Uuid, PathBuf)>,
    /// The true id of the scene that it is kept from saving, and its alias.
    aliased: Option<(Uuid, Uuid)>,
}

impl Diversion {
    /// Call this on each of the editor's messages.
    pub fn intercept(&mut self, message: &Message, editor: &mut Editor) -> Option<FileRequest> {
        match message {
            Message::LoadScene(path) if store::extension(path) != "ui" => {
                let path = as_editor_names(path);
                editor.loading_scenes.safe_lock().insert(path.clone());
                self.claimed.push(path.clone());
                Some(FileRequest::Open(path))
            }
            Message::SaveScene { id, path } if store::extension(path) != "ui" => {
                if make_relative_path(path).is_err() {
                    return Some(FileRequest::Save(*id, path.clone(), take_closings(editor)));
                }
                self.wanted = Some((*id, path.clone()));
                None
            }
            _ => None,
        }
    }

    /// Call this when the editor has left its previews, which is the last thing that it does before it saves, and
    /// then [`Self::hide`].
    pub fn wanted_save(&mut self, editor: &Editor) -> Option<FileRequest> {
        self.wanted.take().map(|(id, path)| FileRequest::Save(id, path, take_closings(editor)))
    }

    /// Keeps the editor from finding the scene that it is about to save.
    pub fn hide(&mut self, editor: &mut Editor, id: Uuid) {
        if let Some(entry) = editor.scenes.entry_by_scene_id_mut(id) {
            entry.id = Uuid::new_v4();
            self.aliased = Some((id, entry.id));
        }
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

/// Whoever saves in order to close must not lose the work if the saving fails.
fn take_closings(editor: &Editor) -> Vec<Message> {
    let is_closing = |message: &Message| matches!(message, Message::CloseScene(_) | Message::Exit { .. });
    let (closings, others): (Vec<_>, Vec<_>) = editor.message_receiver.try_iter().partition(is_closing);
    others.into_iter().for_each(|message| editor.message_sender.send(message));
    closings
}
