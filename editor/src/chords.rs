//! Keeps Ctrl+S and Ctrl+Z from being lost on a slow machine.

use fyrox::gui::{
    UserInterface,
    message::{KeyCode, OsEvent, UiMessage},
    widget::WidgetMessage,
};

/// The editor asks which modifiers are held when it gets round to a key, and by then they may have been let go.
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
