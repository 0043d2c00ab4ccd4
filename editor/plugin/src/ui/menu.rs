//! The Wildreel menu.

use crate::editing::add_nodes::NewNode;
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        menu::{MenuItem, MenuItemMessage, MenuItemPlacement, make_menu_splitter},
        message::UiMessage,
        widget::WidgetMessage,
    },
};
use fyroxed_base::{
    Editor,
    menu::{create_menu_item, create_root_menu_item},
};

#[derive(Clone, Copy)]
pub enum MenuCommand {
    NewValley,
    ImportHeightmap,
    OpenScene,
    Add(NewNode),
    AddBiomeFromFile,
    SaveBiome,
    DropToGround,
    ToggleObstacle,
    Check,
    PreviewFilm,
}

const GROUPS: [&[(&str, MenuCommand)]; 5] = [
    &[
        ("New valley from a seed...", MenuCommand::NewValley),
        ("New valley from a heightmap...", MenuCommand::ImportHeightmap),
        ("Open a scene anywhere...", MenuCommand::OpenScene),
    ],
    &[
        ("Add a lake", MenuCommand::Add(NewNode::Lake)),
        ("Add a point of interest", MenuCommand::Add(NewNode::Place)),
        ("Add a spawn area", MenuCommand::Add(NewNode::SpawnArea)),
        ("Add a hide", MenuCommand::Add(NewNode::Hide)),
        ("Add a camera path", MenuCommand::Add(NewNode::CameraPath)),
        ("Add a key to the camera path", MenuCommand::Add(NewNode::CameraKey)),
    ],
    &[
        ("Add a biome", MenuCommand::Add(NewNode::Biome)),
        ("Add a biome from a file...", MenuCommand::AddBiomeFromFile),
        ("Save the selected biome to a file...", MenuCommand::SaveBiome),
    ],
    &[
        ("Drop the selection to the ground", MenuCommand::DropToGround),
        ("Mark or unmark as an obstacle", MenuCommand::ToggleObstacle),
    ],
    &[("Check the valley", MenuCommand::Check), ("Render a preview film", MenuCommand::PreviewFilm)],
];

pub struct ValleyMenu(Vec<(Handle<MenuItem>, MenuCommand)>);

impl ValleyMenu {
    pub fn new(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let mut items = Vec::new();
        let mut commands = Vec::new();
        for group in GROUPS {
            if !items.is_empty() {
                items.push(make_menu_splitter(&mut ui.build_ctx()).transmute());
            }
            for &(text, command) in group {
                let item = create_menu_item(text, Uuid::new_v4(), Vec::new(), &mut ui.build_ctx());
                items.push(item);
                commands.push((item, command));
            }
        }
        let root = create_root_menu_item("Wildreel", Uuid::new_v4(), items, &mut ui.build_ctx());
        // The menu bar takes no new item, so this one joins the others by hand.
        ui[root].placement.set_value_and_mark_modified(MenuItemPlacement::Bottom);
        ui.send(root, WidgetMessage::LinkWith(ui.node(editor.menu.help_menu.menu.to_base()).parent()));
        Self(commands)
    }

    pub fn handle_message(&self, message: &UiMessage) -> Option<MenuCommand> {
        let is_click = matches!(message.data(), Some(MenuItemMessage::Click));
        self.0.iter().find(|(item, _)| is_click && message.destination() == *item).map(|entry| entry.1)
    }
}
