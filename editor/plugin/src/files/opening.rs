//! Reads or grows a scene in the background, and gives it a tab.

use super::as_editor_names;
use crate::tasks::{Finished, TaskKind, Tasks};
use base::{Error, Progress, Result};
use fyrox::{graph::SceneGraph, scene::Scene};
use fyroxed_base::{Editor, Message};
use game::scene::{SceneContext, ValleyNode, project_folder};
use std::path::{Path, PathBuf};
use wild::{
    catalog::Catalog,
    design::Design,
    land::{Fitting, Generator, Heightmap},
};

pub struct OpenedScene {
    scene: Scene,
    origin: Origin,
    /// What to tell the user. An error here, such as a missing asset, does not keep the scene from opening.
    remarks: Result<String>,
}

enum Origin {
    File(PathBuf),
    /// The unsaved work on this file.
    Recovery(PathBuf),
    /// With the stem of the name that it will have.
    Grown(String),
}

/// `unsaved` is read in the place of `path`.
pub fn open(editor: &Editor, tasks: &mut Tasks, catalog: &Catalog, path: &Path, unsaved: Option<PathBuf>) {
    let path = as_editor_names(path);
    let catalog = catalog.clone();
    // The editor's engine knows only the assets of the folder that it was started in.
    let is_at_home = std::env::current_dir().is_ok_and(|home| home == project_folder(&path));
    let own_context = is_at_home.then(|| SceneContext::of(&editor.engine));
    tasks.start(TaskKind::Scene, "Opening", move |_| {
        let context = own_context.map_or_else(|| SceneContext::beside(&path), Ok)?;
        let (mut scene, lack) = game::scene::open(unsaved.as_ref().unwrap_or(&path), &context)?;
        // So that the brush and the biomes can plant whatever the data folder describes.
        for design in scene.graph.linear_iter_mut().filter_map(|node| node.cast_mut::<ValleyNode>()?.design_mut()) {
            design.add_plant_kinds(&catalog).map_err(|cause| Error::file(&path, cause))?;
        }
        let origin = if unsaved.is_some() { Origin::Recovery(path) } else { Origin::File(path) };
        Ok(Finished::Scene(Box::new(OpenedScene { scene, origin, remarks: lack.map_or(Ok(String::new()), Err) })))
    });
}

pub fn grow(tasks: &mut Tasks, catalog: Catalog, generator: Generator, heightmap_path: Option<PathBuf>) {
    tasks.start(TaskKind::Scene, "Growing", move |progress| {
        let mut remarks = Remarks(String::new());
        let mut stem = format!("valley-{}", generator.seed);
        let mut heightmap = None;
        if let Some(path) = heightmap_path {
            let read = heightmap.insert(Heightmap::read(&path, &Fitting::default())?);
            stem = path.file_stem().unwrap_or_default().to_string_lossy().into();
            read.report(Path::new(path.file_name().unwrap_or_default()), generator.size_m, &mut remarks);
            if !read.is_to_scale() {
                remarks.say("Here, the Valley's Mountains sets its relief.");
            }
        }
        let design =
            Design::grow(generator, heightmap.as_ref(), &catalog, &mut |stage, share| progress.tell(stage, share));
        let scene = game::scene::of_design(&design);
        Ok(Finished::Scene(Box::new(OpenedScene { scene, origin: Origin::Grown(stem), remarks: Ok(remarks.0) })))
    });
}

impl OpenedScene {
    /// The path of one that holds work which its file lacks.
    pub fn recovered_path(&self) -> Option<PathBuf> {
        if let Origin::Recovery(path) = &self.origin { Some(path.clone()) } else { None }
    }

    pub fn show(self, editor: &Editor) -> Result<String> {
        let Self { scene, origin, remarks } = self;
        let tab = |path: &PathBuf| editor.scenes.iter().find(|entry| entry.path.as_ref() == Some(path)).map(|it| it.id);
        let whole = |path: &PathBuf| std::path::absolute(path).unwrap_or(path.clone()).display().to_string();
        let (words, path) = match origin {
            Origin::File(path) => {
                let words = format!("Opened {}.", whole(&path));
                if let Some(id) = tab(&path) {
                    editor.message_sender.send(Message::SetCurrentScene(id));
                    return Ok(words);
                }
                (words, path)
            }
            Origin::Recovery(path) => {
                tab(&path).into_iter().for_each(|id| editor.message_sender.send(Message::CloseScene(id)));
                (format!("Recovered the unsaved work on {}. Save it to keep it.", whole(&path)), path)
            }
            Origin::Grown(stem) => {
                let name = |take: u32| if take == 1 { format!("{stem}.rgs") } else { format!("{stem}-{take}.rgs") };
                let is_free = |path: &PathBuf| !path.exists() && tab(path).is_none();
                let path = (1..).map(name).map(PathBuf::from).find(is_free).unwrap_or_default();
                (format!("Grew a valley, which will be saved as {}.", path.display()), path)
            }
        };
        editor.message_sender.send(Message::AddScene { scene, path });
        remarks.map(|remarks| words + &remarks)
    }
}

/// What is said of a heightmap, as one paragraph.
struct Remarks(String);

impl Progress for Remarks {
    fn advance(&mut self, _: &str, _: u64, _: u64) -> Result<()> {
        Ok(())
    }

    fn say(&mut self, message: &str) {
        self.0 += &format!(" {message}");
    }
}
