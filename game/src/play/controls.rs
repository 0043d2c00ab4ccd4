use fyrox::{
    event::{DeviceEvent, ElementState, Event, KeyEvent, MouseButton, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};
use glam::{Vec2, Vec3};
use std::collections::HashSet;

/// What the player is doing with the keys and the mouse.
#[derive(Default)]
pub(super) struct Controls {
    held: HashSet<KeyCode>,
    /// Keys that went down in this frame. On a slow machine they may be up again before it is drawn.
    tapped: HashSet<KeyCode>,
    is_looking: bool,
    /// How far the mouse has moved in this frame with the right button held.
    pub look_px: Vec2,
    pub swaps_camera: bool,
    pub quits: bool,
}

impl Controls {
    /// Takes in one frame's events.
    pub fn read(&mut self, events: &[Event<()>]) {
        (self.look_px, self.swaps_camera) = (Vec2::ZERO, false);
        self.tapped.clear();
        for event in events {
            match event {
                Event::WindowEvent { event, .. } => self.read_window_event(event),
                Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } if self.is_looking => {
                    self.look_px += Vec2::new(delta.0 as f32, delta.1 as f32);
                }
                _ => {}
            }
        }
    }

    fn read_window_event(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.quits = true,
            // The release of a key may go to another window.
            WindowEvent::Focused(false) => (self.held, self.is_looking) = (HashSet::new(), false),
            WindowEvent::MouseInput { button: MouseButton::Right, state, .. } => self.is_looking = state.is_pressed(),
            // Alt-Tab back into the window reports a Tab that nobody meant for us.
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => {
                if state == ElementState::Pressed {
                    self.held.insert(key);
                    self.tapped.insert(key);
                    self.swaps_camera ^= key == KeyCode::Tab;
                } else {
                    self.held.remove(&key);
                }
            }
            _ => {}
        }
    }

    /// Right, up and forward, each from -1 to 1.
    pub fn thrust(&self) -> Vec3 {
        let any =
            |keys: &[KeyCode]| f32::from(keys.iter().any(|key| self.held.contains(key) || self.tapped.contains(key)));
        Vec3::new(
            any(&[KeyCode::KeyD]) - any(&[KeyCode::KeyA]),
            any(&[KeyCode::Space]) - any(&[KeyCode::ShiftLeft, KeyCode::ShiftRight]),
            any(&[KeyCode::KeyW]) - any(&[KeyCode::KeyS]),
        )
    }
}
