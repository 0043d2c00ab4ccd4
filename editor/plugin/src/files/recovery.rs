//! Keeps a copy of unsaved work beside its scene, and offers back what a crash has left.

use super::snapshot;
use base::store::{self, Output, Replace};
use fyrox::{
    core::{log::Log, pool::Handle, uuid::Uuid},
    gui::{
        BuildContext, UserInterface,
        message::UiMessage,
        messagebox::{MessageBox, MessageBoxBuilder, MessageBoxButtons, MessageBoxMessage, MessageBoxResult},
        widget::WidgetBuilder,
        window::{WindowBuilder, WindowTitle},
    },
};
use fyroxed_base::Editor;
use play::Job;
use std::{
    collections::{BTreeMap, VecDeque},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

const SUFFIX: &str = ".unsaved";
/// Edits that come within this of the first are written together.
const DELAY: Duration = Duration::from_secs(3);

pub struct Recovery {
    copies: BTreeMap<Uuid, Copy>,
    question: Handle<MessageBox>,
    /// The scenes whose work is on offer. The first is being asked about.
    offers: VecDeque<PathBuf>,
}

struct Copy {
    file: PathBuf,
    due: Instant,
    /// It waits on its own thread, since an idle editor stops updating.
    job: Job<()>,
}

/// Where the unsaved work on a scene is kept. Its assets are found from there as from the scene.
pub fn file_of(scene: &Path) -> PathBuf {
    let scene = std::path::absolute(scene).unwrap_or(scene.into());
    scene.with_file_name(format!(".{}{SUFFIX}", scene.file_name().unwrap_or_default().to_string_lossy()))
}

impl Recovery {
    pub fn new(context: &mut BuildContext) -> Self {
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(480.0).with_height(150.0));
        let window = window.with_title(WindowTitle::text("Unsaved work")).can_close(false).open(false);
        let question = MessageBoxBuilder::new(window).with_buttons(MessageBoxButtons::YesNo).build(context);
        Self { copies: BTreeMap::new(), question, offers: VecDeque::new() }
    }

    /// Call this when the scene that is being edited may have changed, and its land is up to date.
    pub fn keep_current(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_ref();
        let id = entry.id;
        let Some(file) = entry.path.as_deref().filter(|_| entry.has_unsaved_changes).map(file_of) else { return };
        let Some(mut scene) = snapshot(editor, id) else { return };
        let pending = self.copies.remove(&id).map(|copy| copy.due).filter(|&due| due > Instant::now());
        let due = pending.unwrap_or(Instant::now() + DELAY);
        let path = file.clone();
        let job = crate::worker::start(move |progress| {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            let kept = Output::create(&path, Replace::Allowed)
                .and_then(|it| game::scene::save_scene(&mut scene, it, progress));
            if let Some(error) = kept.err().filter(|_| !progress.is_cancelled()) {
                Log::warn(format!("A crash would lose the unsaved work: {error}"));
            }
            Ok(())
        });
        self.copies.insert(id, Copy { file, due, job });
    }

    /// Deletes the copies of scenes that are saved or closed. No save may be under way.
    pub fn tidy(&mut self, editor: &Editor) {
        self.copies.retain(|&id, copy| {
            let is_needed = editor.scenes.entry_by_scene_id(id).is_some_and(|entry| entry.has_unsaved_changes);
            if !is_needed {
                copy.job.cancel();
                Log::verify(store::remove(&copy.file));
            }
            is_needed
        });
    }

    /// Offers all that was left in the editor's folder, such as a valley that was never saved.
    pub fn offer_folder(&mut self, ui: &UserInterface) {
        for entry in std::fs::read_dir(".").into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if let Some(scene) = name.strip_prefix('.').and_then(|name| name.strip_suffix(SUFFIX)) {
                self.offer(ui, Path::new(scene));
            }
        }
    }

    /// If any work on the scene was left.
    pub fn offer(&mut self, ui: &UserInterface, scene: &Path) {
        let file = file_of(scene);
        let is_known =
            self.copies.values().any(|it| it.file == file) || self.offers.iter().any(|it| file_of(it) == file);
        if file.exists() && !is_known {
            self.offers.push_back(scene.into());
            if self.offers.len() == 1 {
                self.ask(ui);
            }
        }
    }

    fn ask(&self, ui: &UserInterface) {
        if let Some(scene) = self.offers.front() {
            let text =
                format!("The editor stopped with unsaved work on {}. Bring it back? No deletes it.", scene.display());
            eprintln!("{text}");
            ui.send(self.question, MessageBoxMessage::Open { title: None, text: Some(text) });
        }
    }

    /// Gives the scene whose work the user wants back.
    pub fn handle_message(&mut self, message: &UiMessage, ui: &UserInterface) -> Option<PathBuf> {
        let MessageBoxMessage::Close(answer) = message.data_from(self.question)? else { return None };
        let scene = self.offers.pop_front()?;
        self.ask(ui);
        if *answer == MessageBoxResult::No {
            Log::verify(store::remove(&file_of(&scene)));
        }
        (*answer == MessageBoxResult::Yes).then_some(scene)
    }
}
