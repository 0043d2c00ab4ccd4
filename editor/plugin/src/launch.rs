//! Runs the `wildreel` that was built with the editor, to play the open scene or to film it.

use crate::EditorData;
use base::{Error, Result, child::end};
use fyroxed_base::{Editor, Mode};
use play::ChildRender;
use std::{
    env, io,
    path::Path,
    process::{Command, Stdio},
};

const PREVIEW_SECONDS: &str = "15";

/// Stops the build that the editor has just begun, if it has. Gives whether the user asked to play after it.
pub fn stop_build(editor: &mut Editor) -> Option<bool> {
    let Mode::Build { play_after_build, .. } = editor.mode else { return None };
    editor.mode = Mode::Edit;
    editor.build_window.take().into_iter().for_each(|window| window.destroy(editor.engine.user_interfaces.first()));
    if let Some((mut running, _)) = editor.running_game_process.take() {
        end(&mut running);
    }
    Some(play_after_build)
}

pub fn play(editor: &mut Editor, scene: &Path, editor_data: &EditorData) -> Result<String> {
    let mut command = wildreel("play", scene, editor_data)?;
    let process = command.stdout(Stdio::null()).spawn().map_err(|cause| unstarted(&command, cause))?;
    editor.mode = Mode::Play { process, active: Default::default() };
    editor.scene_viewer.on_mode_changed(editor.engine.user_interfaces.first(), &editor.mode);
    Ok(format!("Playing {}.", scene.display()))
}

pub fn preview(scene: &Path, editor_data: &EditorData) -> Result<ChildRender> {
    let name = format!("{}-preview.mp4", scene.file_stem().unwrap_or_default().to_string_lossy());
    let path = std::path::absolute(scene.with_file_name(name)).map_err(|cause| Error::file(scene, cause))?;
    let mut command = wildreel("film", scene, editor_data)?;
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
