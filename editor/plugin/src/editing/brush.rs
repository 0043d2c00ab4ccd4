//! Turns the mouse in the viewport into strokes of a brush.

use crate::open_valley::OpenValley;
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
    Editor,
    interaction::InteractionMode,
    scene::{Selection, controller::SceneController},
    settings::Settings,
};
use glam::{Vec2, Vec3Swizzles};
use std::{
    sync::mpsc::{Receiver, Sender, channel},
    time::{Duration, Instant},
};
use wild::design::{Brush, Design};

pub const MODE: Uuid = uuid!("7e2c5a90-b1d8-4f63-9a04-c8d35e6f1b27");
/// Dabs lie this share of the radius apart.
const SPACING: f32 = 0.25;
/// A brush that is held still dabs this often.
const HOLD: Duration = Duration::from_millis(200);

/// With a pixel of the viewport.
enum PointerEvent {
    Down(Vector2<f32>),
    Move(Vector2<f32>),
    Up,
    Away,
}

pub struct BrushStrokes {
    events: (Sender<PointerEvent>, Receiver<PointerEvent>),
    pixel: Option<Vector2<f32>>,
    stroke: Option<BrushStroke>,
}

struct BrushStroke {
    design: Design,
    last_dab: Option<(Vec2, Instant)>,
    has_dabbed: bool,
}

impl BrushStrokes {
    pub fn new() -> Self {
        Self { events: channel(), pixel: None, stroke: None }
    }

    /// Adds the brush to the tools of the open scene, unless it is there.
    pub fn offer(&mut self, editor: &mut Editor) {
        self.stroke = None;
        if OpenValley::of(editor).is_some() {
            let modes = &mut editor.scenes.current_scene_entry_mut().interaction_modes;
            if modes.get(&MODE).is_none() {
                modes.add(BrushMode(self.events.0.clone()));
            }
        }
    }

    /// The design as the stroke under way has left it.
    pub fn under_way(&self) -> Option<&Design> {
        self.stroke.as_ref().map(|stroke| &stroke.design)
    }

    /// The spot under the pointer.
    pub fn centre(&self, open: &OpenValley) -> Option<Vec2> {
        open.ground_at(self.pixel?).map(Vec3Swizzles::xz)
    }

    /// Follows the mouse up to the end of a stroke, and then gives its design.
    pub fn follow(&mut self, open: &OpenValley, brush: &Brush) -> Option<Design> {
        let mut dabs = Vec::new();
        let mut has_ended = false;
        while !has_ended && let Ok(event) = self.events.1.try_recv() {
            match event {
                PointerEvent::Down(pixel) => {
                    self.pixel = Some(pixel);
                    self.stroke = Some(BrushStroke { design: open.design.clone(), last_dab: None, has_dabbed: false });
                }
                PointerEvent::Move(pixel) => self.pixel = Some(pixel),
                PointerEvent::Up => has_ended = true,
                PointerEvent::Away => self.pixel = None,
            }
            let centre = self.stroke.as_ref().and_then(|_| self.centre(open));
            self.stroke.iter_mut().for_each(|stroke| stroke.move_to(centre, brush.radius_m * SPACING, &mut dabs));
        }
        let stroke = self.stroke.as_mut()?;
        if let Some((centre, since)) = stroke.last_dab.as_mut().filter(|last| !has_ended && last.1.elapsed() > HOLD) {
            *since = Instant::now();
            dabs.push(*centre);
        }
        if !dabs.is_empty() {
            stroke.design = stroke.design.brushed(brush, &dabs);
            stroke.has_dabbed = true;
        }
        self.stroke.take_if(|_| has_ended).filter(|stroke| stroke.has_dabbed).map(|stroke| stroke.design)
    }
}

impl BrushStroke {
    /// With no `centre` the brush is off the land.
    fn move_to(&mut self, centre: Option<Vec2>, spacing_m: f32, dabs: &mut Vec<Vec2>) {
        let Some(centre) = centre else {
            self.last_dab = None;
            return;
        };
        loop {
            let next = match self.last_dab {
                None => centre,
                Some((last, _)) if last.distance(centre) >= spacing_m => last.move_towards(centre, spacing_m),
                Some(_) => return,
            };
            self.last_dab = Some((next, Instant::now()));
            dabs.push(next);
        }
    }
}

/// The tool, which only passes the mouse on.
struct BrushMode(Sender<PointerEvent>);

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
