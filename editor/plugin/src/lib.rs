//! The Fyrox editor with Wildreel's nodes, brushes and render pass.

mod editing;
mod files;
mod launch;
mod open_valley;
mod plugin;
mod preview;
mod tasks;
mod ui;
mod viewport;
mod worker;

use base::{
    Error, Result,
    data::Data,
    store::{self, Output, Replace},
};
use clap::Parser;
use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};
use plugin::ValleyPlugin;
use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
};
use ui::{inspector, setup};
use wild::{
    catalog::{Catalog, Settings},
    design::Design,
    land::Generator,
};

/// Opens a valley in the Fyrox editor, which keeps its own files beside the scene.
#[derive(Parser)]
#[command(name = "wildreel-editor", version)]
struct EditorArgs {
    /// A scene [default: valleys/valley.rgs in Wildreel's data folder, which is made if it is missing]
    #[arg(value_name = "FILE.rgs")]
    scene: Option<PathBuf>,
    /// A folder whose files add to or replace the built-in data, laid out as `wildreel data` writes it
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

/// What valleys are made from, and the folder that `--data` named.
#[derive(Clone)]
struct EditorData {
    data: Data,
    data_folder: Option<PathBuf>,
    catalog: Catalog,
}

/// Runs the editor on the scene that the command line names, with the data that the program has compiled in.
pub fn main(built_in: &Data) -> ExitCode {
    game::silence_engine_log();
    minds::register();
    match run(EditorArgs::parse(), built_in) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: EditorArgs, built_in: &Data) -> Result<()> {
    let data_folder = arguments.data.as_deref().map(absolute).transpose()?;
    let data = built_in.overridden_by_any(data_folder.as_deref())?;
    let catalog = Catalog::load_inspected(&data, &shapes::animal::inspect)?;
    let scene = absolute(&arguments.scene.map_or_else(|| default_scene(&catalog), Ok)?)?;
    game::scene::probe(&scene)?;
    let events = EventLoop::new().map_err(|cause| Error::Failed(format!("the editor needs a display: {cause}")))?;
    let working_directory = game::scene::project_folder(&scene);
    env::set_current_dir(&working_directory).map_err(|cause| Error::file(&working_directory, cause))?;
    let startup = StartupData { working_directory, scenes: vec![scene], named_objects: false };
    let mut editor = Editor::new_with_settings(Some(startup), setup::first_settings());
    setup::turn_off_multisampling(&mut editor);
    editor.add_game_plugin(game::Wildreel::default());
    inspector::register(&editor.property_editors, &catalog);
    let plugin = ValleyPlugin::new(&mut editor, EditorData { data, data_folder, catalog });
    editor.add_editor_plugin(plugin);
    editor.run(events);
    Ok(())
}

fn absolute(path: &Path) -> Result<PathBuf> {
    // On Windows a canonical path has a form that other programs cannot take.
    let whole = path.canonicalize().and_then(|real| if cfg!(windows) { std::path::absolute(path) } else { Ok(real) });
    whole.map_err(|cause| Error::file(path, format!("cannot be read: {cause}")))
}

fn default_scene(catalog: &Catalog) -> Result<PathBuf> {
    let homeless = || Error::Failed("there is no home folder to keep a valley in; name a scene".into());
    let folder = store::folders::data().ok_or_else(homeless)?.join("valleys");
    let path = folder.join("valley.rgs");
    if !path.exists() {
        store::make_folder(&folder)?;
        let design = Design::grow(Generator::new(1, &Settings::default()), None, catalog, &mut |_, _| {});
        game::scene::save(&design, Output::create(&path, Replace::Never)?)?;
    }
    Ok(path)
}
