//! Saves scenes in the background, one after another.

use super::{as_editor_names, snapshot};
use base::{
    Error, Result,
    store::{Output, Replace},
};
use fyrox::{core::uuid::Uuid, scene::Scene};
use fyroxed_base::{Editor, Message};
use play::{Job, JobStatus};
use std::{collections::VecDeque, path::PathBuf};

/// What is to follow, if the scene is saved.
pub enum Sequel {
    Send(Vec<Message>),
    Play,
    PreviewFilm,
}

pub struct SaveOrder {
    id: Uuid,
    pub path: PathBuf,
    pub sequel: Sequel,
}

#[derive(Default)]
pub struct Saves {
    /// These wait for the land to be up to date.
    ordered: Vec<SaveOrder>,
    copied: VecDeque<(SaveOrder, Option<Scene>)>,
    writing: Option<(SaveOrder, Job<()>)>,
}

impl Saves {
    pub fn order(&mut self, id: Uuid, path: PathBuf, sequel: Sequel) {
        self.ordered.push(SaveOrder { id, path, sequel });
    }

    /// Of the scene that is being edited, under the name that it has.
    pub fn order_current(&mut self, editor: &Editor, sequel: Sequel) -> Result<()> {
        let entry = editor.scenes.current_scene_entry_ref();
        let path = entry.path.clone().ok_or_else(|| Error::Failed("Save the scene first.".into()))?;
        self.order(entry.id, path, sequel);
        Ok(())
    }

    pub fn is_waiting_for_land(&self) -> bool {
        !self.ordered.is_empty()
    }

    /// Call this when the land is up to date. Later edits are no part of these saves.
    pub fn copy_scenes(&mut self, editor: &mut Editor) {
        for order in self.ordered.drain(..) {
            let scene = snapshot(editor, order.id);
            editor.scenes.entry_by_scene_id_mut(order.id).into_iter().for_each(|it| it.has_unsaved_changes = false);
            self.copied.push_back((order, scene));
        }
    }

    /// Gives the outcome of a save that has ended.
    pub fn follow(&mut self, editor: &mut Editor) -> Option<Result<SaveOrder>> {
        if self.writing.is_none() {
            let (order, scene) = self.copied.pop_front()?;
            let path = order.path.clone();
            let job = crate::worker::start(move |progress| {
                let mut scene = scene.ok_or_else(|| Error::file(&path, "is not an open scene"))?;
                let saved = game::scene::save_scene(&mut scene, Output::create(&path, Replace::Allowed)?, progress);
                saved.map_err(|error| if progress.is_cancelled() { Error::file(&path, "was not saved") } else { error })
            });
            self.writing = Some((order, job));
        }
        let outcome = self.writing.as_mut()?.1.poll()?;
        let (order, _) = self.writing.take()?;
        if let Some(entry) = editor.scenes.entry_by_scene_id_mut(order.id) {
            match outcome {
                Ok(()) => entry.path = Some(as_editor_names(&order.path)),
                Err(_) => entry.has_unsaved_changes = true,
            }
        }
        editor.message_sender.send(Message::ForceSync);
        Some(outcome.map(|()| order))
    }

    pub fn status(&self) -> Option<JobStatus> {
        let is_due = !self.ordered.is_empty() || !self.copied.is_empty();
        let due = is_due.then(|| JobStatus { stage: "Saving".into(), share: 0.0 });
        self.writing.as_ref().map(|(_, job)| job.status()).or(due)
    }

    /// Stops the one that is being written. Gives whether there is one.
    pub fn cancel(&mut self) -> bool {
        self.writing.as_ref().inspect(|(_, job)| job.cancel()).is_some()
    }
}
