//! The Wildreel menu.

use crate::adding::Addition;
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
pub enum Order {
    NewValley,
    ImportHeightmap,
    OpenScene,
    Add(Addition),
    DropToGround,
    ToggleObstacle,
    Check,
    PreviewFilm,
}

const GROUPS: [&[(&str, Order)]; 4] = [
    &[
        ("New valley from a seed...", Order::NewValley),
        ("New valley from a heightmap...", Order::ImportHeightmap),
        ("Open a scene anywhere...", Order::OpenScene),
    ],
    &[
        ("Add a lake", Order::Add(Addition::Lake)),
        ("Add a point of interest", Order::Add(Addition::Place)),
        ("Add a spawn area", Order::Add(Addition::SpawnArea)),
        ("Add a hide", Order::Add(Addition::Hide)),
        ("Add a camera path", Order::Add(Addition::CameraPath)),
        ("Add a key to the camera path", Order::Add(Addition::CameraKey)),
        ("Add a biome", Order::Add(Addition::Biome)),
    ],
    &[
        ("Drop the selection to the ground", Order::DropToGround),
        ("Mark or unmark as an obstacle", Order::ToggleObstacle),
    ],
    &[("Check the valley", Order::Check), ("Render a preview film", Order::PreviewFilm)],
];

pub struct Menu(Vec<(Handle<MenuItem>, Order)>);

impl Menu {
    pub fn new(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let mut items = Vec::new();
        let mut orders = Vec::new();
        for group in GROUPS {
            if !items.is_empty() {
                items.push(make_menu_splitter(&mut ui.build_ctx()).transmute());
            }
            for &(text, order) in group {
                let item = create_menu_item(text, Uuid::new_v4(), Vec::new(), &mut ui.build_ctx());
                items.push(item);
                orders.push((item, order));
            }
        }
        let root = create_root_menu_item("Wildreel", Uuid::new_v4(), items, &mut ui.build_ctx());
        // The menu bar takes no new item, so this one joins the others by hand.
        ui[root].placement.set_value_and_mark_modified(MenuItemPlacement::Bottom);
        ui.send(root, WidgetMessage::LinkWith(ui.node(editor.menu.help_menu.menu.to_base()).parent()));
        Self(orders)
    }

    pub fn hear(&self, message: &UiMessage) -> Option<Order> {
        let is_click = matches!(message.data(), Some(MenuItemMessage::Click));
        self.0.iter().find(|(item, _)| is_click && message.destination() == *item).map(|entry| entry.1)
    }
}
