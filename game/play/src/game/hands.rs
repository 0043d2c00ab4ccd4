//! Turns keys, the pointer and a gamepad into orders and steering.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

use super::Game;
use crate::buttons::{Key, PadButton};
use crate::cameras::{Mode, Steering};
use crate::files::preferences::LARGEST_SEED;
use crate::input::{Hit, Input};
use crate::keys::Control;
use crate::orders::{Order, Screen};
use crate::view::View;

const LOOK_RAD_PER_PX: f32 = 0.003;
const STICK_RAD_PER_S: f32 = 1.8;

#[derive(Default)]
pub(crate) struct Hands {
    held: BTreeSet<Key>,
    /// A tap may begin and end within one slow frame, and still counts for a moment.
    tapped: BTreeSet<Key>,
    look_px: Vec2,
    sticks: Steering,
    pub(super) pointer: Vec2,
    pub(crate) over: Option<Hit>,
    /// What the arrow keys or a gamepad have picked.
    pub(crate) focus: Option<Order>,
    pub(crate) typing: Option<Typing>,
    /// Since the pointer last moved, or a control was used.
    pub(crate) idle_seconds: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Typing {
    /// The digits so far.
    Seed(Option<u64>),
    KeyFor(Control),
}

/// A step through a screen's buttons.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Previous,
    Next,
    Less,
    More,
    Press,
}

impl Game {
    pub(super) fn handle(&mut self, input: Input) {
        let hands = &mut self.hands;
        match input {
            Input::Key { key, is_down: true } => {
                if hands.held.insert(key) {
                    hands.tapped.insert(key);
                    self.press(key);
                }
            }
            Input::Key { key, is_down: false } => drop(hands.held.remove(&key)),
            Input::Point { at, over } => {
                if at != hands.pointer {
                    hands.idle_seconds = 0.0;
                    hands.focus = None;
                }
                hands.pointer = at;
                hands.over = over;
            }
            Input::Click => {
                self.finish_typing();
                match self.hands.over {
                    Some(hit) => self.obey(hit.action.0),
                    None if self.is_in_valley() => self.click_valley(),
                    None => {}
                }
            }
            Input::Look { by_px } => hands.look_px += by_px,
            Input::Wheel { notches } => self.wheel(notches),
            Input::Pad(button) => self.press_button(button),
            Input::Sticks { travel, look, climb } => {
                hands.sticks =
                    Steering { thrust: Vec3::new(travel.x, climb, travel.y), turn_rad_per_s: look * STICK_RAD_PER_S };
            }
            Input::FocusLost => (hands.held, hands.sticks) = Default::default(),
            Input::Close => self.obey(Order::Quit),
        }
    }

    fn is_in_valley(&self) -> bool {
        self.screen == Screen::Valley && !self.chores.is_blocking()
    }

    /// What has been asked of the camera in a frame of `seconds`.
    pub(super) fn steering(&mut self, seconds: f32) -> Steering {
        let is_in_valley = self.is_in_valley();
        let hands = &mut self.hands;
        let keys = &self.preferences.value.keys;
        hands.idle_seconds += seconds;
        let look_px = std::mem::take(&mut hands.look_px);
        let tapped = std::mem::take(&mut hands.tapped);
        if !is_in_valley || seconds <= 0.0 {
            return Steering::default();
        }
        let push = |control| match keys.key(control) {
            Some(key) if hands.held.contains(&key) => 1.0,
            Some(key) if tapped.contains(&key) => (0.1 / seconds).min(1.0),
            _ => 0.0,
        };
        let thrust = Vec3::new(
            push(Control::Right) - push(Control::Left),
            push(Control::Up) - push(Control::Down),
            push(Control::Forward) - push(Control::Backward),
        );
        let steering = Steering {
            thrust: (thrust + hands.sticks.thrust).clamp(Vec3::NEG_ONE, Vec3::ONE),
            turn_rad_per_s: look_px * Vec2::new(1.0, -1.0) * LOOK_RAD_PER_PX / seconds + hands.sticks.turn_rad_per_s,
        };
        // To reach for the controls is to ask for the camera.
        let is_reaching = steering.thrust != Vec3::ZERO || steering.turn_rad_per_s != Vec2::ZERO;
        let is_directed = self.session.as_ref().is_some_and(|it| matches!(it.cameras.mode, Mode::Director));
        if is_reaching && is_directed {
            self.obey(Order::Control(Control::NextCamera));
        }
        steering
    }

    fn wheel(&mut self, notches: f32) {
        match (self.hands.over.map(|hit| hit.action.0), self.is_in_valley(), &mut self.session) {
            (Some(Order::Turn(dial, _)), ..) if notches.abs() >= 1.0 => {
                self.obey(Order::Turn(dial, notches.signum() as i8))
            }
            (None, true, Some(session)) => {
                session.cameras.wheel(notches);
                self.hands.idle_seconds = 0.0;
            }
            _ => {}
        }
    }

    fn press(&mut self, key: Key) {
        if let Some(typing) = self.hands.typing {
            return self.type_key(typing, key);
        }
        let control = self.preferences.value.keys.control(key);
        let step = match key.name() {
            "Up" => Some(Step::Previous),
            "Down" | "Tab" => Some(Step::Next),
            "Left" => Some(Step::Less),
            "Right" => Some(Step::More),
            "Enter" | "Space" => Some(Step::Press),
            _ => None,
        };
        match (self.screen, control, step) {
            _ if key == Key::ESCAPE => self.obey(Order::Back),
            (Screen::Valley, Some(control), _) | (_, Some(control @ Control::FullScreen), None) => {
                self.obey(Order::Control(control))
            }
            (Screen::Journal | Screen::Clips, Some(Control::Journal), None) => self.obey(Order::Back),
            (_, _, Some(step)) if self.has_focusable_buttons() => self.step_focus(step),
            _ => {}
        }
    }

    fn press_button(&mut self, button: PadButton) {
        let step = match button {
            PadButton::Up => Some(Step::Previous),
            PadButton::Down => Some(Step::Next),
            PadButton::Left => Some(Step::Less),
            PadButton::Right => Some(Step::More),
            PadButton::South => Some(Step::Press),
            _ => None,
        };
        self.finish_typing();
        match (step.filter(|_| self.has_focusable_buttons()), Control::of_button(button)) {
            (Some(step), _) => self.step_focus(step),
            (None, Some(control)) if self.screen == Screen::Valley => self.obey(Order::Control(control)),
            (None, Some(_)) => {}
            (None, None) => self.obey(Order::Back),
        }
    }

    /// Over the valley, keys have jobs of their own.
    fn has_focusable_buttons(&self) -> bool {
        self.screen != Screen::Valley || self.dials().optics.is_some()
    }

    fn step_focus(&mut self, step: Step) {
        let stops = focus_stops(&self.view());
        let place = self.hands.focus.and_then(|focus| stops.iter().position(|&stop| stop == focus));
        let Some(&first) = stops.first() else { return };
        let shifted = |by: usize| place.map_or(first, |place| stops[(place + by) % stops.len()]);
        match (step, place.map(|place| stops[place])) {
            (Step::Less, Some(Order::Turn(dial, _))) => self.obey(Order::Turn(dial, -1)),
            (Step::More, Some(order @ Order::Turn(..))) | (Step::Press, Some(order)) => self.obey(order),
            (Step::Press, None) if self.screen == Screen::Menu => self.obey(first),
            (Step::Press, None) if self.screen == Screen::Valley => self.obey(Order::TakePhoto),
            (Step::Previous | Step::Less, _) => self.hands.focus = Some(shifted(stops.len() - 1)),
            (Step::Next | Step::More | Step::Press, _) => self.hands.focus = Some(shifted(1)),
        }
    }

    fn type_key(&mut self, typing: Typing, key: Key) {
        match (typing, key.name(), key.digit()) {
            (_, "Esc", _) => self.hands.typing = None,
            (Typing::Seed(_), "Enter", _) => self.finish_typing(),
            (Typing::Seed(seed), "Backspace", _) => {
                self.hands.typing = Some(Typing::Seed(seed.filter(|&seed| seed >= 10).map(|seed| seed / 10)));
            }
            (Typing::Seed(seed), _, Some(digit)) => {
                let longer = Some(seed.unwrap_or(0) * 10 + digit).filter(|&seed| seed <= LARGEST_SEED);
                self.hands.typing = Some(Typing::Seed(longer.or(seed)));
            }
            (Typing::Seed(_), _, None) => {}
            (Typing::KeyFor(control), ..) => {
                self.hands.typing = None;
                let keys = &mut self.preferences.value.keys;
                if let Some(other) = keys.bind(control, key) {
                    self.notices.tell(format!("{} had that key, and now has {}", other.job(), keys.key_name(other)));
                }
                self.store_preferences();
            }
        }
    }

    fn finish_typing(&mut self) {
        if let Some(Typing::Seed(Some(seed))) = self.hands.typing.take() {
            self.preferences.value.seed = seed;
            self.preferences.value.is_seed_fixed = true;
            self.store_preferences();
        }
    }
}

/// The buttons of a view in reading order. A dial is one stop.
fn focus_stops(view: &View) -> Vec<Order> {
    let orders = view.parts().into_iter().filter_map(|part| Some(part.action?.0));
    let mut stops: Vec<_> = orders.filter(|order| !matches!(order, Order::Nothing | Order::Turn(_, -1))).collect();
    stops.dedup();
    stops
}
