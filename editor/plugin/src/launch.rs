//! Runs the `wildreel` that was built with the editor, to play the open scene or to film it.

use crate::{EditorData, scene_files::save_current};
use base::{Error, Result, child::end};
use fyroxed_base::{Editor, Mode};
use play::ChildRender;
use std::{
    env, io,
    path::Path,
    process::{Command, Stdio},
};

const PREVIEW_SECONDS: &str = "15";

/// Starts the game in place of the build that the editor has just begun.
pub fn play(editor: &mut Editor, editor_data: &EditorData) -> Option<Result<String>> {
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
        game::scene::load(&scene, &mut ())?;
        let mut command = wildreel("play", &scene, editor_data)?;
        let process = command.stdout(Stdio::null()).spawn().map_err(|cause| unstarted(&command, cause))?;
        editor.mode = Mode::Play { process, active: Default::default() };
        Ok(format!("Playing {}.", scene.display()))
    }))
}

pub fn preview(editor: &mut Editor, editor_data: &EditorData) -> Result<ChildRender> {
    let scene = save_current(editor)?;
    let name = format!("{}-preview.mp4", scene.file_stem().unwrap_or_default().to_string_lossy());
    let path = std::path::absolute(scene.with_file_name(name)).map_err(|cause| Error::file(&scene, cause))?;
    let mut command = wildreel("film", &scene, editor_data)?;
    command.args(["--length", PREVIEW_SECONDS, "--size", "640x360", "--quality", "draft", "--force"]);
    ChildRender::start(&mut command, path).map_err(|cause| unstarted(&command, cause))
}

fn wildreel(job: &str, scene: &Path, editor_data: &EditorData) -> Result<Command> {
    let own = env::current_exe().map_err(|cause| Error::Failed(format!("the editor cannot find itself: {cause}")))?;
    let mut command = Command::new(own.with_file_name(format!("wildreel{}", env::consts::EXE_SUFFIX)));
    command.args([job, "--world"]).arg(Path::new(".").join(scene)).stdin(Stdio::null());
    command.args(editor_data.data_folder.iter().flat_map(|folder| [Path::new("--data"), folder]));
    Ok(command)
}

fn unstarted(command: &Command, cause: io::Error) -> Error {
    Error::file(Path::new(command.get_program()), format!("cannot be started: {cause}. It must lie beside the editor"))
}
