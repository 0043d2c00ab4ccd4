//! Keeps Ctrl+S and Ctrl+Z from being lost.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        menu::MenuItemMessage,
        message::{KeyCode, KeyboardModifiers, OsEvent, UiMessage},
        text_box::TextBox,
        widget::WidgetMessage,
    },
};

#[derive(Default)]
pub struct ShortcutGuard {
    focus: Handle<UiNode>,
    /// As of the last key that the editor has dealt with.
    modifiers: KeyboardModifiers,
}

impl ShortcutGuard {
    /// The editor asks which modifiers are held when it gets round to a key, and on a slow machine they may have been
    /// let go by then. This sets them again in the order in which the keys came.
    pub fn handle_message(&mut self, message: &UiMessage, ui: &mut UserInterface) {
        // The editor may go idle before it finds a chosen item hidden.
        if let Some(MenuItemMessage::Click) = message.data() {
            ui.send(ui.root(), WidgetMessage::Focus);
        }
        if let Some(WidgetMessage::Focus) = message.data() {
            self.focus = message.destination();
        }
        let (key, is_down) = match message.data() {
            Some(WidgetMessage::KeyDown(key)) => (key, true),
            Some(WidgetMessage::KeyUp(key)) => (key, false),
            _ => return,
        };
        match key {
            KeyCode::ControlLeft | KeyCode::ControlRight => self.modifiers.control = is_down,
            KeyCode::ShiftLeft | KeyCode::ShiftRight => self.modifiers.shift = is_down,
            _ => {}
        }
        let KeyboardModifiers { control, shift, .. } = self.modifiers;
        // Lists and fields claim every key, although only a field has an undo of its own.
        let is_typing = ui.try_get_of_type::<TextBox>(message.destination()).is_ok();
        if control && (*key == KeyCode::KeyS || matches!(key, KeyCode::KeyZ | KeyCode::KeyY) && !is_typing) {
            message.set_handled(false);
        }
        ui.process_os_event(&OsEvent::KeyboardModifiers(KeyboardModifiers {
            control,
            shift,
            ..ui.keyboard_modifiers()
        }));
    }

    /// Call this once the editor has dealt with all of a frame's keys. Keys go nowhere while the widget that has the
    /// focus is hidden, as a menu's item is once it is chosen.
    pub fn end_frame(&mut self, ui: &UserInterface) {
        self.modifiers = ui.keyboard_modifiers();
        if !ui.try_get_node(self.focus).is_ok_and(|widget| widget.is_globally_visible()) && self.focus != ui.root() {
            ui.send(ui.root(), WidgetMessage::Focus);
        }
    }
}
