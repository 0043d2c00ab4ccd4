//! The editor's tool that stands for all our brushes.

use fyrox::{
    core::{
        algebra::Vector2,
        pool::Handle,
        uuid::{Uuid, uuid},
    },
    engine::Engine,
    gui::{
        BuildContext, Thickness,
        button::{Button, ButtonBuilder},
        utils::make_simple_tooltip,
        widget::WidgetBuilder,
    },
};
use fyroxed_base::{
    interaction::InteractionMode,
    scene::{Selection, controller::SceneController},
    settings::Settings,
};
use std::sync::mpsc::Sender;

pub const MODE: Uuid = uuid!("7e2c5a90-b1d8-4f63-9a04-c8d35e6f1b27");

/// With a pixel of the viewport.
pub enum PointerEvent {
    Down(Vector2<f32>),
    Move(Vector2<f32>),
    Up,
    Away,
}

/// It only passes the mouse on.
pub struct BrushMode(pub Sender<PointerEvent>);

impl BrushMode {
    fn tell(&self, event: PointerEvent) {
        // Nobody listens once the editor is closing.
        let _ = self.0.send(event);
    }
}

type Controller = dyn SceneController;
type Pixel = Vector2<f32>;

impl InteractionMode for BrushMode {
    fn on_left_mouse_button_down(
        &mut self,
        _: &Selection,
        _: &mut Controller,
        _: &mut Engine,
        at: Pixel,
        _: Pixel,
        _: &Settings,
    ) {
        self.tell(PointerEvent::Down(at));
    }

    fn on_left_mouse_button_up(
        &mut self,
        _: &Selection,
        _: &mut Controller,
        _: &mut Engine,
        _: Pixel,
        _: Pixel,
        _: &Settings,
    ) {
        self.tell(PointerEvent::Up);
    }

    fn on_mouse_move(
        &mut self,
        _: Pixel,
        at: Pixel,
        _: &Selection,
        _: &mut Controller,
        _: &mut Engine,
        _: Pixel,
        _: &Settings,
    ) {
        self.tell(PointerEvent::Move(at));
    }

    fn on_mouse_leave(&mut self, _: Pixel, _: &Selection, _: &mut Controller, _: &mut Engine, _: Pixel, _: &Settings) {
        self.tell(PointerEvent::Away);
    }

    fn deactivate(&mut self, _: &Controller, _: &mut Engine) {
        self.tell(PointerEvent::Up);
        self.tell(PointerEvent::Away);
    }

    fn make_button(&mut self, context: &mut BuildContext, _is_selected: bool) -> Handle<Button> {
        let widget = WidgetBuilder::new().with_tooltip(make_simple_tooltip(context, "The brush of the Wildreel panel"));
        ButtonBuilder::new(widget.with_margin(Thickness::uniform(1.0)).with_width(46.0))
            .with_text("Brush")
            .build(context)
    }

    fn uuid(&self) -> Uuid {
        MODE
    }
}
