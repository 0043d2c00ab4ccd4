//! Runs the `wildreel` that was built with the editor, to play the open scene or to film it.

use crate::{Sources, files::save_current};
use fyroxed_base::{Editor, Mode};
use std::{
    env,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    thread,
    time::Duration,
};
use wild::{Error, Result, child::end, store};

const PREVIEW_SECONDS: &str = "15";

/// Starts the game in place of the build that the editor has just begun.
pub fn play(editor: &mut Editor, sources: &Sources) -> Option<Result<String>> {
    let Mode::Build { play_after_build, .. } = editor.mode else { return None };
    editor.mode = Mode::Edit;
    editor.build_window.take().into_iter().for_each(|window| window.destroy(editor.engine.user_interfaces.first()));
    if let Some((mut running, _)) = editor.running_game_process.take() {
        end(&mut running);
    }
    if !play_after_build {
        return Some(Ok("There is nothing to build: Play uses the release build.".into()));
    }
    Some(save_current(editor).and_then(|scene| {
        // The game would only say so on a terminal.
        game::scene::load(&scene)?;
        let process = start(wildreel("play", &scene, sources)?.stdout(Stdio::null()))?;
        editor.mode = Mode::Play { process, active: Default::default() };
        Ok(format!("Playing {}.", scene.display()))
    }))
}

/// A film that is being made. Dropping it ends its process.
pub struct PreviewFilm {
    child: Child,
    lines: Receiver<String>,
    path: PathBuf,
    complaint: String,
}

impl PreviewFilm {
    pub fn start(editor: &mut Editor, sources: &Sources) -> Result<Self> {
        let scene = save_current(editor)?;
        let name = format!("{}-preview.mp4", scene.file_stem().unwrap_or_default().to_string_lossy());
        let path = std::path::absolute(scene.with_file_name(name)).map_err(|cause| Error::file(&scene, cause))?;
        let mut command = wildreel("film", &scene, sources)?;
        command
            .args(["--length", PREVIEW_SECONDS, "--size", "640x360", "--quality", "draft", "--force", "-o"])
            .arg(&path);
        let mut child =
            start(command.env(play::EVERY_STEP_VARIABLE, "1").stdout(Stdio::null()).stderr(Stdio::piped()))?;
        let ((sender, lines), pipe) = (channel(), child.stderr.take());
        thread::spawn(move || {
            let mut lines = pipe.into_iter().flat_map(|pipe| BufReader::new(pipe).lines().map_while(|line| line.ok()));
            lines.try_for_each(|line| sender.send(line))
        });
        Ok(Self { child, lines, path, complaint: String::new() })
    }

    /// Waits up to `patience` for news of its progress, or for its outcome.
    pub fn follow(&mut self, patience: Duration) -> Option<News> {
        let first = match self.lines.recv_timeout(patience) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => {
                return Some(News::Ended(match self.child.wait() {
                    Ok(status) if status.success() => Ok(format!("The preview is ready: {}", self.path.display())),
                    _ => Err(Error::Failed(format!("The preview failed. {}", self.complaint))),
                }));
            }
        };
        let lines: Vec<String> = [first].into_iter().chain(self.lines.try_iter()).collect();
        for line in &lines {
            if line.starts_with("error: ") || !self.complaint.is_empty() {
                self.complaint += &format!("{}\n", line.trim_start_matches("error: "));
            }
        }
        lines.last().map(|line| News::Progress(format!("Preview: {line}")))
    }
}

pub enum News {
    Progress(String),
    Ended(Result<String>),
}

impl Drop for PreviewFilm {
    fn drop(&mut self) {
        end(&mut self.child);
        self.path.parent().into_iter().for_each(store::clear_drafts);
    }
}

fn wildreel(job: &str, scene: &Path, sources: &Sources) -> Result<Command> {
    let own = env::current_exe().map_err(|cause| Error::Failed(format!("the editor cannot find itself: {cause}")))?;
    let mut command = Command::new(own.with_file_name(format!("wildreel{}", env::consts::EXE_SUFFIX)));
    command.args([job, "--world"]).arg(Path::new(".").join(scene)).stdin(Stdio::null());
    command.args(sources.data_folder.iter().flat_map(|folder| [Path::new("--data"), folder]));
    Ok(command)
}

fn start(command: &mut Command) -> Result<Child> {
    let missing = |cause| format!("cannot be started: {cause}. It must lie beside the editor");
    command.spawn().map_err(|cause| Error::file(Path::new(command.get_program()), missing(cause)))
}
