//! What the menu, the panel and the dialogs do.

use super::ValleyPlugin;
use crate::{
    editing::{add_nodes, brush_mode},
    files::{opening, saving::Sequel},
    open_valley::{NO_VALLEY, OpenValley},
    preview::{
        life::{self, LifePreview},
        shot::ShotPreview,
    },
    tasks::{Finished, TaskKind},
    ui::{dialogs::Answer, menu::MenuCommand, panel::PanelCommand, problems},
    viewport::camera,
};
use base::{
    Error, Result,
    store::{Output, Replace},
};
use film::TrialDay;
use fyroxed_base::{Editor, Message};
use game::scene::BiomeNode;
use glam::{Vec3, Vec3Swizzles};
use std::sync::Arc;
use wild::{World, catalog::Biome};

/// An animal is looked at from so many times its height, and from this far above the level.
const ANIMAL_FROM_HEIGHTS: f32 = 7.0;
const ANIMAL_FROM_ABOVE_RAD: f32 = 0.3;

fn open(editor: &Editor) -> Result<OpenValley<'_>> {
    OpenValley::of(editor).ok_or(Error::Failed(NO_VALLEY.into()))
}

impl ValleyPlugin {
    pub(super) fn world(&self, editor: &Editor) -> Result<World> {
        open(editor)?.reader.world().map_err(|cause| Error::Failed(format!("The scene cannot be filmed: {cause}.")))
    }

    pub(super) fn run_menu_command(&mut self, command: MenuCommand, editor: &mut Editor) -> Result<Option<String>> {
        let ui = editor.engine.user_interfaces.first();
        match command {
            MenuCommand::NewValley => self.dialogs.ask_for_seed(ui),
            MenuCommand::ImportHeightmap => self.dialogs.ask_for_heightmap(ui),
            MenuCommand::OpenScene => self.dialogs.ask_for_scene(ui),
            MenuCommand::AddBiomeFromFile => self.dialogs.ask_for_biome(ui),
            MenuCommand::SaveBiome => {
                let open = open(editor)?;
                let node = open.selected_nodes().find_map(|node| node.cast::<BiomeNode>());
                let biome = node.ok_or("Select a biome first, under Biomes in the tree of nodes.".into());
                let biome = biome.and_then(|node| node.biome(open.land())).map_err(Error::Failed)?;
                self.dialogs.ask_where_to_save_biome(editor.engine.user_interfaces.first_mut(), biome);
            }
            MenuCommand::Check => return self.run_panel_command(PanelCommand::Check, editor),
            MenuCommand::PreviewFilm => {
                open(editor).and_then(|_| self.saves.order_current(editor, Sequel::PreviewFilm))?
            }
            MenuCommand::Add(new_node) => {
                let (name, commands) = add_nodes::add(&open(editor)?, new_node).map_err(Error::Failed)?;
                return Ok(Some(self.perform(editor, &format!("Added: {name}"), commands)));
            }
            MenuCommand::DropToGround | MenuCommand::ToggleObstacle => {
                let (name, commands) = match (command, add_nodes::toggle_obstacle(&open(editor)?)) {
                    (MenuCommand::DropToGround, _) => {
                        ("Dropped to the ground", add_nodes::drop_to_ground(&open(editor)?))
                    }
                    (_, (true, commands)) => ("Marked as an obstacle", commands),
                    (_, (false, commands)) => ("No longer an obstacle", commands),
                };
                let is_needless = commands.is_empty();
                return Ok(Some(if is_needless {
                    "Nothing that is selected needs that.".into()
                } else {
                    self.perform(editor, name, commands)
                }));
            }
        }
        Ok(None)
    }

    pub(super) fn take_answer(&mut self, answer: Answer, editor: &mut Editor) -> Result<Option<String>> {
        match answer {
            Answer::Grow { generator, region, heightmap } => {
                let catalog = self.editor_data.catalog.clone().in_region(region.as_str())?;
                opening::grow(&mut self.tasks, catalog, generator, heightmap);
            }
            Answer::OpenScene(path) => editor.message_sender.send(Message::LoadScene(path)),
            Answer::AddBiome(path) => {
                let added = add_nodes::add_biome(&open(editor)?, Biome::read(&path)?);
                let (name, commands) = added.map_err(|cause| Error::file(&path, cause))?;
                return Ok(Some(self.perform(editor, &format!("Added: {name}"), commands)));
            }
            Answer::SaveBiome(path, biome) => {
                let path = path.with_extension("toml");
                if path.exists() {
                    return Err(Error::file(&path, "is already there, and stays as it is. Choose another name"));
                }
                biome.write(Output::create(&path, Replace::Never)?)?;
                return Ok(Some(format!("Saved the biome as {}.", path.display())));
            }
        }
        Ok(None)
    }

    pub(super) fn run_panel_command(&mut self, command: PanelCommand, editor: &mut Editor) -> Result<Option<String>> {
        match command {
            PanelCommand::Cancel => return Ok(self.cancel(editor).then(|| "Cancelled.".into())),
            PanelCommand::TakeBrush => {
                open(editor)?;
                self.previews.shot = None;
                editor.message_sender.send(Message::SetInteractionMode(brush_mode::MODE));
            }
            PanelCommand::PlayOrPause => match &mut self.previews.life {
                Some(life) => life.is_playing ^= true,
                None => self.start_life(editor, true)?,
            },
            PanelCommand::StopLife => {
                self.tasks.cancel(|kind| kind == TaskKind::Life);
                self.previews.life = None;
            }
            PanelCommand::GoToAnimal => {
                let open = open(editor)?;
                let near = open.ground_ahead().unwrap_or(open.lens().position).xz();
                let Some(life) = &self.previews.life else { return Ok(Some("Press Play first.".into())) };
                let Some((position, height_m)) = life.find(self.panel.life.species(), near) else {
                    return Ok(Some("None of those is about.".into()));
                };
                self.previews.shot = None;
                // From so near, a map's colours would cover the animal.
                self.panel.view.hide_overlay(editor.engine.user_interfaces.first());
                let distance_m = height_m.max(0.5) * ANIMAL_FROM_HEIGHTS;
                camera::look_at(editor, position + Vec3::Y * height_m / 2.0, distance_m, ANIMAL_FROM_ABOVE_RAD);
            }
            PanelCommand::TryDay => {
                let world = self.world(editor)?;
                self.previews.world = Some(world.clone());
                let sources = self.editor_data.clone();
                self.tasks.start(TaskKind::Trial, "Trying a day", move |progress| {
                    let valley = life::populate(world, &sources.catalog, progress)?;
                    Ok(Finished::Trial(Arc::new(TrialDay::run(&sources.data, valley, progress)?)))
                });
            }
            PanelCommand::WatchStory(place) => {
                let Some(day) = self.previews.trial.clone().filter(|day| place < day.stories.len()) else {
                    return Ok(None);
                };
                self.tasks.start(TaskKind::Story, "Finding the story", move |progress| {
                    let story = &day.stories[place];
                    Ok(Finished::Story(Box::new(day.shoot(story, progress)?), story.title.clone()))
                });
            }
            PanelCommand::LookThrough => self.previews.shot = Some(Self::shot_of_selection(editor)?),
            PanelCommand::RunOrPauseShot | PanelCommand::Scrub(_) => {
                let mut shot = self.previews.shot.take().map_or_else(|| Self::shot_of_selection(editor), Ok)?;
                match command {
                    PanelCommand::Scrub(share) => shot = ShotPreview { share, is_running: false, ..shot },
                    _ => shot.run_or_pause(),
                }
                self.previews.shot = Some(shot);
            }
            PanelCommand::LeaveShot => self.previews.shot = None,
            PanelCommand::Check => problems::start_check(&open(editor)?, &self.editor_data.catalog, &mut self.tasks),
            PanelCommand::GoToProblem(place) => self.problems.get(place).into_iter().for_each(|it| it.go_to(editor)),
        }
        Ok(None)
    }

    fn shot_of_selection(editor: &Editor) -> Result<ShotPreview> {
        ShotPreview::of_selection(&open(editor)?).map_err(Error::Failed)
    }

    pub(super) fn start_life(&mut self, editor: &Editor, is_playing: bool) -> Result<()> {
        let world = self.world(editor)?;
        self.previews.world = Some(world.clone());
        let catalog = self.editor_data.catalog.clone();
        self.tasks.start(TaskKind::Life, "Bringing in the animals", move |progress| {
            let mut life = LifePreview::new(life::populate(world, &catalog, progress)?);
            life.is_playing = is_playing;
            Ok(Finished::Life(Box::new(life)))
        });
        Ok(())
    }
}
