//! Hands the editor's events to our parts, and reports what comes of them.

mod background;
mod commands;
mod showing;

use crate::{
    EditorData,
    editing::{land_sync::LandSync, strokes::Strokes},
    files::{
        diversion::{Diversion, FileRequest},
        opening,
        recovery::{self, Recovery},
        saving::{Saves, Sequel},
    },
    launch,
    preview::Previews,
    tasks::{TaskKind, Tasks},
    ui::{dialogs::Dialogs, menu::ValleyMenu, panel::ValleyPanel, problems::Problem, setup, shortcuts::ShortcutGuard},
    viewport::{Viewport, camera},
};
use base::Result;
use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    gui::{
        message::UiMessage,
        messagebox::{MessageBox, MessageBoxBuilder, MessageBoxMessage},
        widget::WidgetBuilder,
        window::{WindowBuilder, WindowTitle},
    },
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use play::ChildRender;
use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

/// What we send to the interface takes this many frames to show, and an idle editor draws none.
const LINGERING_FRAMES: u8 = 3;
/// An editor that only waits leaves the processor to the work for this long in each frame.
const WAITING_NAP: Duration = Duration::from_millis(70);
/// A longer frame was a pause, and not time that the animals should make up.
const LONGEST_FRAME_SECONDS: f64 = 0.5;

pub struct ValleyPlugin {
    editor_data: EditorData,
    menu: ValleyMenu,
    panel: ValleyPanel,
    dialogs: Dialogs,
    alert: Handle<MessageBox>,
    keyboard: ShortcutGuard,
    viewport: Viewport,
    strokes: Strokes,
    land_sync: LandSync,
    diversion: Diversion,
    saves: Saves,
    recovery: Recovery,
    tasks: Tasks,
    previews: Previews,
    problems: Vec<Problem>,
    /// With its latest line.
    film: Option<(ChildRender, String)>,
    /// Whether the scene may have changed since its unsaved work was copied and its previews were compared with it.
    has_changed: bool,
    /// The scene that is about to get a tab, if it holds recovered work.
    recovered: Option<PathBuf>,
    frame_began: Instant,
    /// The camera's own speed, while it is raised.
    camera_mps: Option<f32>,
    frames_owed: u8,
}

impl ValleyPlugin {
    pub fn new(editor: &mut Editor, editor_data: EditorData) -> Self {
        let menu = ValleyMenu::new(editor);
        let viewport = Viewport::new(editor);
        let ui = editor.engine.user_interfaces.first_mut();
        let panel = ValleyPanel::new(ui);
        let context = &mut ui.build_ctx();
        let alert = WindowBuilder::new(WidgetBuilder::new().with_width(480.0).with_height(170.0));
        Self {
            menu,
            panel,
            dialogs: Dialogs::new(context, &editor_data.catalog),
            alert: MessageBoxBuilder::new(alert.with_title(WindowTitle::text("Wildreel")).open(false)).build(context),
            keyboard: ShortcutGuard::default(),
            viewport,
            strokes: Strokes::new(),
            land_sync: LandSync::default(),
            diversion: Diversion::default(),
            saves: Saves::default(),
            recovery: Recovery::new(context),
            tasks: Tasks::default(),
            previews: Previews::default(),
            problems: Vec::new(),
            film: None,
            has_changed: false,
            recovered: None,
            frame_began: Instant::now(),
            camera_mps: None,
            frames_owed: LINGERING_FRAMES,
            editor_data,
        }
    }

    fn say(&mut self, editor: &Editor, words: &str) {
        self.frames_owed = LINGERING_FRAMES;
        self.panel.say(editor.engine.user_interfaces.first(), words);
    }

    /// A failure also gets a dialog.
    fn report(&mut self, editor: &Editor, outcome: Result<Option<String>>) {
        match outcome {
            Ok(words) => words.into_iter().for_each(|words| self.say(editor, &words)),
            Err(error) => {
                self.say(editor, &format!("error: {error}"));
                let alert = MessageBoxMessage::Open { title: None, text: Some(error.to_string()) };
                editor.engine.user_interfaces.first().send(self.alert, alert);
            }
        }
    }

    fn take_request(&mut self, editor: &mut Editor, request: FileRequest) {
        match request {
            FileRequest::Open(path) => {
                opening::open(editor, &mut self.tasks, &self.editor_data.catalog, &path, None);
                self.recovery.offer(editor.engine.user_interfaces.first(), &path);
            }
            FileRequest::Save(id, path, closings) => {
                self.saves.order(id, path, Sequel::Send(closings));
                self.follow_edits(editor);
            }
        }
    }
}

impl EditorPlugin for ValleyPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        setup::lay_out(editor);
        self.recovery.offer_folder(editor.engine.user_interfaces.first());
    }

    fn on_exit(&mut self, editor: &mut Editor) {
        self.film = None;
        if self.finish_saves(editor) {
            self.recovery.tidy(editor);
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.diversion.release(editor);
        self.land_sync.note_command();
        self.has_changed = true;
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        let outcome = match launch::stop_build(editor) {
            Some(true) => {
                self.world(editor).and_then(|_| self.saves.order_current(editor, Sequel::Play)).map(|()| None)
            }
            Some(false) => Ok(Some("There is nothing to build: Play uses the release build.".into())),
            None => Ok(None),
        };
        self.report(editor, outcome);
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.land_sync = LandSync::of(editor);
        self.tasks.cancel(|kind| kind != TaskKind::Scene);
        self.previews = Previews::default();
        self.problems.clear();
        let ui = editor.engine.user_interfaces.first_mut();
        self.panel.problems.show(ui, std::iter::empty());
        self.panel.life.stories.show(ui, std::iter::empty());
        self.strokes.offer(editor);
        self.viewport.forget_scene();
        camera::fit(editor);
        let entry = editor.scenes.current_scene_entry_mut();
        let is_recovered = self.recovered.take_if(|path| entry.path.as_ref() == Some(path)).is_some();
        entry.has_unsaved_changes |= is_recovered || entry.path.as_ref().is_some_and(|path| !path.exists());
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.keyboard.handle_message(message, editor.engine.user_interfaces.first_mut());
        let ui = editor.engine.user_interfaces.first();
        if let Some(scene) = self.recovery.handle_message(message, ui) {
            opening::open(editor, &mut self.tasks, &self.editor_data.catalog, &scene, Some(recovery::file_of(&scene)));
        }
        let outcome = if let Some(command) = self.panel.handle_message(message, ui) {
            self.run_panel_command(command, editor)
        } else if let Some(command) = self.menu.handle_message(message) {
            self.run_menu_command(command, editor)
        } else if let Some(answer) = self.dialogs.handle_message(message, ui) {
            self.take_answer(answer, editor)
        } else {
            return;
        };
        self.frames_owed = LINGERING_FRAMES;
        self.report(editor, outcome);
    }

    fn on_leave_preview_mode(&mut self, editor: &mut Editor) {
        if let Some(request @ FileRequest::Save(id, ..)) = self.diversion.wanted_save(editor) {
            self.take_request(editor, request);
            self.diversion.hide(editor, id);
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.frames_owed > 0
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let is_animated = self.previews.is_moving() || !self.strokes.is_idle() || self.land_sync.preview().is_some();
        let seconds = std::mem::replace(&mut self.frame_began, Instant::now()).elapsed().as_secs_f64();
        let seconds = seconds.min(LONGEST_FRAME_SECONDS);
        let begun = self.viewport.begin_frame(editor, &self.editor_data.data, seconds, is_animated);
        self.report(editor, begun.map(|()| None));
        self.camera_mps = camera::make_up_for_lag(editor, seconds as f32);
        self.advance_previews(editor, seconds);
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.diversion.release(editor);
        self.keyboard.end_frame(editor.engine.user_interfaces.first());
        editor.settings.data_mut().camera.speed = self.camera_mps.take().unwrap_or(editor.settings.camera.speed);
        let is_waiting = self.work().is_some() && !self.viewport.is_moving() && editor.processed_ui_messages < 20;
        if is_waiting {
            std::thread::sleep(WAITING_NAP);
        }
        self.follow_background(editor);
        self.show(editor);
        let is_busy = self.work().is_some()
            || !self.is_land_settled()
            || self.previews.is_moving()
            || self.viewport.is_busy()
            || self.panel.brushes.is_busy();
        self.frames_owed = if is_busy { LINGERING_FRAMES } else { self.frames_owed.saturating_sub(1) };
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.diversion.release(editor);
        match message {
            // These must come after a stroke or a save that the user made before them.
            Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand => {
                self.read_pointer(editor);
                if self.strokes.is_behind() || self.saves.is_waiting_for_land() {
                    self.finish_edits(editor);
                }
                self.land_sync.note_command();
            }
            Message::SetCurrentScene(_) | Message::NewScene | Message::NewUiScene => self.finish_edits(editor),
            Message::CloseScene(_) | Message::Exit { .. } => {
                self.finish_edits(editor);
                self.finish_saves(editor);
            }
            Message::DoCommand(_) => self.land_sync.note_command(),
            _ => {}
        }
        if let Some(request) = self.diversion.intercept(message, editor) {
            self.take_request(editor, request);
        }
    }
}
