//! Keeps Ctrl+S and Ctrl+Z from being lost.

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::gui::{
    UiNode, UserInterface,
    message::{KeyCode, OsEvent, UiMessage},
    widget::WidgetMessage,
};

/// On a slow machine, the editor asks which modifiers are held when it gets round to a key, and by then they may have been let go.
/// This sets them again in the order in which the keys came.
pub fn replay_modifiers(message: &UiMessage, ui: &mut UserInterface) {
    let (key, is_down) = match message.data() {
        Some(WidgetMessage::KeyDown(key)) => (key, true),
        Some(WidgetMessage::KeyUp(key)) => (key, false),
        _ => return,
    };
    let mut modifiers = ui.keyboard_modifiers();
    match key {
        KeyCode::ControlLeft | KeyCode::ControlRight => modifiers.control = is_down,
        KeyCode::ShiftLeft | KeyCode::ShiftRight => modifiers.shift = is_down,
        _ => return,
    }
    ui.process_os_event(&OsEvent::KeyboardModifiers(modifiers));
}

/// The widget that has the keyboard. Keys go nowhere while that is hidden, as a menu's item is once it is chosen.
#[derive(Default)]
pub struct Focus(Handle<UiNode>);

impl Focus {
    pub fn hear(&mut self, message: &UiMessage) {
        if let Some(WidgetMessage::Focus) = message.data() {
            self.0 = message.destination();
        }
    }

    pub fn rescue(&self, ui: &UserInterface) {
        if !ui.try_get_node(self.0).is_ok_and(|widget| widget.is_globally_visible()) && self.0 != ui.root() {
            ui.send(ui.root(), WidgetMessage::Focus);
        }
    }
}
