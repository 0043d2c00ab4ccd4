//! Turns the window's events and a gamepad's into the game's inputs.

use super::canvas::UiCanvas;
use fyrox::{
    event::{DeviceEvent, Event, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use glam::Vec2;
use play::{Game, Input, KeyboardKey, PadButton};

const PX_PER_NOTCH: f32 = 50.0;

pub(super) struct InputReader {
    /// None where the system offers no gamepads.
    pads: Option<Gilrs>,
    /// The one that was last touched.
    pad: Option<GamepadId>,
    pointer_px: Option<Vec2>,
    is_looking: bool,
    is_focused: bool,
}

impl InputReader {
    pub fn new() -> Self {
        Self { pads: Gilrs::new().ok(), pad: None, pointer_px: None, is_looking: false, is_focused: true }
    }

    /// Whether the right button is held.
    pub fn is_looking(&self) -> bool {
        self.is_looking
    }

    pub fn read(&mut self, event: &Event<()>, game: &mut Game) {
        match event {
            Event::WindowEvent { event, .. } => {
                self.read_window(event).into_iter().chain(letters(event)).for_each(|input| game.take(input))
            }
            &Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta: (right, down) }, .. } if self.is_looking => {
                game.take(Input::Look { by_px: Vec2::new(right as f32, down as f32) });
            }
            _ => {}
        }
    }

    /// Whether what the event does depends on what the pointer is over.
    pub fn is_aimed(event: &Event<()>) -> bool {
        let Event::WindowEvent { event, .. } = event else { return false };
        matches!(event, WindowEvent::MouseWheel { .. })
            || matches!(event, WindowEvent::MouseInput { button: MouseButton::Left, state, .. } if state.is_pressed())
    }

    /// Whether it is a key or a button going down, to which the interface may have an answer.
    pub fn is_press(event: &Event<()>) -> bool {
        let Event::WindowEvent { event, .. } = event else { return false };
        matches!(event, WindowEvent::KeyboardInput { event: KeyEvent { state, repeat: false, .. }, .. } if state.is_pressed())
            || matches!(event, WindowEvent::MouseInput { button: MouseButton::Left, state, .. } if state.is_pressed())
    }

    /// Tells the game what the pointer is over.
    pub fn point(&self, game: &mut Game, canvas: &UiCanvas, ui: &fyrox::gui::UserInterface) {
        if let Some(pointer_px) = self.pointer_px.filter(|_| !self.is_looking) {
            game.take(Input::Point { at: pointer_px / canvas.scale(), over: canvas.hit(ui, pointer_px) });
        }
    }

    fn read_window(&mut self, event: &WindowEvent) -> Option<Input> {
        match *event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Some(Input::Close),
            WindowEvent::Focused(is_focused) => {
                self.is_focused = is_focused;
                self.is_looking = false;
                return (!is_focused).then_some(Input::FocusLost);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer_px = Some(Vec2::new(position.x as f32, position.y as f32));
            }
            WindowEvent::CursorLeft { .. } => self.pointer_px = Some(Vec2::NEG_ONE),
            WindowEvent::MouseInput { button: MouseButton::Right, state, .. } => self.is_looking = state.is_pressed(),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                return Some(if state.is_pressed() { Input::Click } else { Input::Release });
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(by) => by.y as f32 / PX_PER_NOTCH,
                };
                return Some(Input::Wheel { notches });
            }
            // Alt-Tab back into the window reports a Tab that nobody meant for us.
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(code), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => return Some(Input::Key { key: key(code)?, is_down: state.is_pressed() }),
            _ => {}
        }
        None
    }

    pub fn read_pads(&mut self, game: &mut Game) {
        let Some(pads) = &mut self.pads else { return };
        while let Some(event) = pads.next_event() {
            self.pad = Some(event.id);
            if let (EventType::ButtonPressed(button, _), true) = (event.event, self.is_focused) {
                pad_button(button).into_iter().for_each(|button| game.take(Input::Pad(button)));
            }
        }
        let pad = self.pad.and_then(|id| pads.connected_gamepad(id)).filter(|_| self.is_focused);
        let axis = |axis| pad.map_or(0.0, |pad| pad.value(axis));
        let trigger = |button| pad.and_then(|pad| Some(pad.button_data(button)?.value())).unwrap_or(0.0);
        game.take(Input::Sticks {
            travel: Vec2::new(axis(Axis::LeftStickX), axis(Axis::LeftStickY)),
            look: Vec2::new(axis(Axis::RightStickX), axis(Axis::RightStickY)),
            climb: trigger(Button::RightTrigger2) - trigger(Button::LeftTrigger2),
        });
    }
}

fn letters(event: &WindowEvent) -> impl Iterator<Item = Input> {
    let text = match event {
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
            event.text.as_deref()
        }
        _ => None,
    };
    text.unwrap_or_default().chars().map(Input::Text)
}

fn key(code: KeyCode) -> Option<KeyboardKey> {
    let own_name = format!("{code:?}");
    KeyboardKey::named(match code {
        KeyCode::ShiftLeft | KeyCode::ShiftRight => "Shift",
        KeyCode::ControlLeft | KeyCode::ControlRight => "Ctrl",
        KeyCode::AltLeft | KeyCode::AltRight => "Alt",
        KeyCode::Escape => "Esc",
        KeyCode::Minus | KeyCode::NumpadSubtract => "-",
        KeyCode::Equal | KeyCode::NumpadAdd => "=",
        KeyCode::BracketLeft => "[",
        KeyCode::BracketRight => "]",
        KeyCode::Semicolon => ";",
        KeyCode::Quote => "'",
        KeyCode::Comma => ",",
        KeyCode::Period => ".",
        KeyCode::Slash => "/",
        KeyCode::Backslash => "\\",
        KeyCode::Backquote => "`",
        _ => ["Key", "Digit", "Numpad", "Arrow"].iter().find_map(|it| own_name.strip_prefix(it)).unwrap_or(&own_name),
    })
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::North => PadButton::North,
        Button::West => PadButton::West,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}
