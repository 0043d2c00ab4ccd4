//! Takes in what the work in the background has come to.

use super::ValleyPlugin;
use crate::{
    editing::{
        add_nodes,
        land_sync::{self, Synced},
        proposals,
        strokes::StrokeOutcome,
    },
    files::saving::{SaveOrder, Sequel},
    launch,
    open_valley::OpenValley,
    preview::shot::{ShotPreview, ShotSource},
    tasks::{Finished, TaskKind},
};
use base::{Error, Result};
use fyroxed_base::Editor;
use play::{JobStatus, RenderUpdate};
use std::time::Duration;

/// Between two looks at work that must end before the editor can go on.
const POLL: Duration = Duration::from_millis(5);

impl ValleyPlugin {
    /// What the panel shows as under way, which is what [`Self::cancel`] stops.
    pub(super) fn work(&self) -> Option<JobStatus> {
        let film = self.film.as_ref().map(|(_, words)| JobStatus { stage: format!("Preview: {words}"), share: 0.5 });
        self.strokes.status().or(self.land_sync.status()).or(self.saves.status()).or(self.tasks.status()).or(film)
    }

    pub(super) fn cancel(&mut self, editor: &mut Editor) -> bool {
        self.strokes.cancel()
            || self.land_sync.cancel(editor)
            || self.saves.cancel()
            || self.tasks.cancel_latest()
            || self.film.take().is_some()
    }

    pub(super) fn is_land_settled(&self) -> bool {
        self.land_sync.is_idle() && self.strokes.is_idle()
    }

    pub(super) fn follow_background(&mut self, editor: &mut Editor) {
        self.follow_edits(editor);
        self.follow_saves(editor);
        self.follow_film(editor);
        if !self.is_land_settled() {
            return;
        }
        if std::mem::take(&mut self.has_changed) {
            self.recovery.keep_current(editor);
            self.renew_previews(editor);
        }
        if self.saves.status().is_none() {
            self.recovery.tidy(editor);
        }
        if let Some(finished) = self.tasks.collect() {
            let outcome = finished.and_then(|finished| self.take_finished(finished, editor));
            self.report(editor, outcome.map(Some));
        }
    }

    pub(super) fn read_pointer(&mut self, editor: &Editor) {
        match OpenValley::of(editor) {
            Some(open) => self.strokes.read_pointer(&open, self.panel.brushes.implement()),
            None => _ = self.strokes.cancel(),
        }
    }

    /// The nodes' changes and the strokes take turns, since each starts from the land that the other leaves.
    pub(super) fn follow_edits(&mut self, editor: &mut Editor) {
        self.read_pointer(editor);
        let is_held = editor.engine.user_interfaces.first().captured_node().is_some();
        self.follow_land(editor, is_held && self.strokes.is_idle());
        if self.saves.is_waiting_for_land() && self.land_sync.is_idle() && !self.strokes.is_behind() {
            self.saves.copy_scenes(editor);
        }
    }

    fn follow_land(&mut self, editor: &mut Editor, is_dragging: bool) {
        let outcome = match self.land_sync.follow(editor, &self.editor_data.catalog, is_dragging) {
            Some(Synced::Grown) => Ok(Some("The land is up to date.".into())),
            Some(Synced::Refused(cause)) => Err(Error::Failed(format!("Nothing was changed, since {cause}."))),
            Some(Synced::Stuck(cause)) => Ok(Some(format!("The land stays as it was: {cause}."))),
            None => Ok(None),
        };
        self.report(editor, outcome);
        let Some(open) = OpenValley::of(editor).filter(|_| self.land_sync.is_idle()) else { return };
        let step = match self.strokes.follow(&open, &self.editor_data.catalog) {
            None => return,
            Some(StrokeOutcome::Land(design, name)) => {
                design.map(|design| (format!("{name}: done"), proposals::change_to(&open, &design)))
            }
            Some(StrokeOutcome::Line(drawing, line)) => match add_nodes::add_drawing(&open, drawing, &line) {
                Ok((name, commands)) => Ok((format!("Added: {name}"), commands)),
                Err(advice) => return self.say(editor, &advice),
            },
        };
        let outcome = step.map(|(name, commands)| self.perform(editor, &name, commands));
        self.report(editor, outcome.map(Some));
    }

    /// As one step that can be undone. Gives what to say of it.
    pub(super) fn perform(
        &mut self,
        editor: &mut Editor,
        name: &str,
        commands: Vec<fyroxed_base::command::Command>,
    ) -> String {
        land_sync::perform(editor, name, commands);
        self.land_sync.note_command();
        format!("{name}.")
    }

    /// Waits until the land has caught up with all that the user has done.
    pub(super) fn finish_edits(&mut self, editor: &mut Editor) {
        self.read_pointer(editor);
        self.follow_land(editor, false);
        while !self.land_sync.is_idle() || self.strokes.is_behind() {
            std::thread::sleep(POLL);
            self.follow_land(editor, false);
        }
        self.saves.copy_scenes(editor);
    }

    /// Waits for the saves that are under way, and gives whether all went well.
    pub(super) fn finish_saves(&mut self, editor: &mut Editor) -> bool {
        self.saves.copy_scenes(editor);
        let mut are_saved = true;
        while self.saves.status().is_some() {
            std::thread::sleep(POLL);
            are_saved &= self.follow_saves(editor);
        }
        are_saved
    }

    /// False if a save has failed.
    fn follow_saves(&mut self, editor: &mut Editor) -> bool {
        let Some(saved) = self.saves.follow(editor) else { return true };
        let is_saved = saved.is_ok();
        let outcome = saved.and_then(|SaveOrder { path, sequel, .. }| match sequel {
            Sequel::Send(messages) => {
                messages.into_iter().for_each(|message| editor.message_sender.send(message));
                Ok(format!("Saved {}.", path.display()))
            }
            Sequel::Play => launch::play(editor, &path, &self.editor_data),
            Sequel::PreviewFilm => {
                self.film = None;
                self.film = Some((launch::preview(&path, &self.editor_data)?, "starting".into()));
                Ok(format!("Saved {}, and began its preview.", path.display()))
            }
        });
        self.report(editor, outcome.map(Some));
        is_saved
    }

    fn follow_film(&mut self, editor: &Editor) {
        let Some((film, latest)) = &mut self.film else { return };
        match film.follow(Duration::ZERO) {
            Some(RenderUpdate::Progress(words)) => *latest = words,
            Some(RenderUpdate::Ended(outcome)) => {
                self.film = None;
                let ready = outcome.map(|film| Some(format!("The preview is ready: {}", film.display())));
                self.report(editor, ready.map_err(|error| Error::Failed(format!("The preview failed. {error}"))));
            }
            None => {}
        }
    }

    /// If the scene is no longer the one that they began from, the life starts again and the day's stories go.
    fn renew_previews(&mut self, editor: &mut Editor) {
        if self.previews.world.is_none() || self.world(editor).ok() == self.previews.world {
            return;
        }
        self.previews.world = None;
        self.previews.shot.take_if(|shot| matches!(shot.source, ShotSource::Story(..)));
        self.panel.life.stories.show(editor.engine.user_interfaces.first_mut(), std::iter::empty());
        if self.tasks.cancel(|kind| matches!(kind, TaskKind::Trial | TaskKind::Story)) {
            self.say(editor, "The scene has changed, so try the day again.");
        }
        let was_playing = self.previews.life.take().map(|life| life.is_playing);
        if let Some(is_playing) = was_playing.or(self.tasks.cancel(|kind| kind == TaskKind::Life).then_some(true)) {
            let started = self.start_life(editor, is_playing);
            self.report(editor, started.map(|()| None));
        }
    }

    fn take_finished(&mut self, finished: Finished, editor: &mut Editor) -> Result<String> {
        let ui = editor.engine.user_interfaces.first_mut();
        Ok(match finished {
            Finished::Scene(scene) => {
                self.recovered = scene.recovered_path();
                scene.show(editor)?
            }
            Finished::Check(problems) => {
                self.panel.show_problems(ui, problems.iter().map(|problem| problem.words.as_str()));
                self.problems = problems;
                match self.problems.len() {
                    0 => "The check found nothing that would spoil a film.".into(),
                    1 => "The check found 1 problem.".into(),
                    count => format!("The check found {count} problems."),
                }
            }
            Finished::Life(life) => format!("The animals have come. {}", self.previews.life.insert(*life).summary()),
            Finished::Trial(day) => {
                self.panel.life.stories.show(ui, day.stories.iter().map(|story| story.title.as_str()));
                self.panel.view.show_traces(ui);
                format!(
                    "The day held {} stories. Click one to watch it.",
                    self.previews.trial.insert(day).stories.len()
                )
            }
            Finished::Story(sequence, title) => {
                let words = format!("Watching {title}. Move the camera to leave.");
                self.previews.shot =
                    Some(ShotPreview { source: ShotSource::Story(sequence, title), share: 0.0, is_running: true });
                words
            }
        })
    }
}
