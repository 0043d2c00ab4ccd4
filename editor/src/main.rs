//! The Fyrox editor with Wildreel's nodes and render pass.

mod viewport;

use clap::Parser;
use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};
use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
};
use viewport::Viewport;
use wild::{Error, Result, catalog::Data};

/// Opens a valley in the Fyrox editor, which keeps its own files beside the scene.
#[derive(Parser)]
#[command(name = "wildreel-editor", version)]
struct Arguments {
    /// A scene, such as `wildreel world -o valley.rgs` makes
    #[arg(value_name = "FILE.rgs")]
    scene: Option<PathBuf>,
    /// A folder whose shaders/ override the built-in ones
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let absolute =
        |path: &Path| path.canonicalize().map_err(|cause| Error::file(path, format!("cannot be read: {cause}")));
    let data = arguments.data.map_or_else(|| Ok(Data::default()), |folder| Data::overridden_by(&absolute(&folder)?))?;
    let scene = arguments.scene.as_deref().map(absolute).transpose()?;
    let events = EventLoop::new().map_err(|cause| Error::Failed(format!("the editor needs a display: {cause}")))?;
    // The editor opens only scenes that lie under its working folder.
    let working_directory = absolute(scene.as_deref().and_then(Path::parent).unwrap_or(Path::new(".")))?;
    env::set_current_dir(&working_directory).map_err(|cause| Error::file(&working_directory, cause))?;
    game::silence_engine_log();
    let mut editor =
        Editor::new(Some(StartupData { working_directory, scenes: scene.into_iter().collect(), named_objects: false }));
    editor.add_game_plugin(game::Wildreel::default());
    editor.add_editor_plugin(Viewport::new(data));
    editor.run(events);
    Ok(())
}
