//! Chooses which pins to show, so that they never crowd, and writes their names beside them.

use crate::open_valley::OpenValley;
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        UserInterface,
        brush::Brush,
        canvas::CanvasBuilder,
        image::Image,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::node::Node,
};
use game::scene::{Pin, SpawnAreaNode};
use glam::{Vec2, Vec3};

const MOST_LABELS: usize = 36;
/// The room that a pin and its label take, from close by. The generator's take up to four times that from far off.
const ROOM_PX: Vec2 = Vec2::new(84.0, 24.0);
const SPARSEST_FROM_M: f32 = 1500.0;

pub fn pin_of(node: &Node) -> Option<Pin> {
    Pin::of(&**node as &dyn std::any::Any)
}

#[derive(Clone, PartialEq)]
pub struct Label {
    pixel: Vec2,
    words: String,
}

/// The nodes whose pins show, and the labels of those that have one. What is selected comes first, then what the
/// maker has placed, and then the nearest.
pub fn choose(open: &OpenValley, is_wanted: impl Fn(Pin) -> bool) -> (Vec<Handle<Node>>, Vec<Label>) {
    let lens = open.lens();
    let size = Vec2::from_slice(open.scene.camera_controller.screen_size.as_slice());
    let is_selected = |handle: Handle<Node>| open.selected.contains(&handle);
    let mut shown = Vec::new();
    let mut candidates = Vec::new();
    for (node, pin) in open.reader.nodes().filter_map(|node| Some((node, pin_of(node)?))) {
        let is_in_hand = || is_selected(node.parent()) || open.selected_nodes().any(|it| it.parent() == node.parent());
        match pin {
            Pin::Point => shown.extend(is_in_hand().then(|| node.handle())),
            _ if is_wanted(pin) || is_selected(node.handle()) => {
                let foot = open.reader.position(node);
                let distance_m = foot.distance(lens.position);
                let place = lens.project(foot + Vec3::Y * pin.height_m(distance_m));
                let pixel = place.map(|place| (size + place * Vec2::new(size.x, -size.x)) / 2.0);
                let is_makers = matches!(pin, Pin::Water | Pin::Hide | Pin::Camera) || is_selected(node.handle());
                shown.extend(is_makers.then(|| node.handle()));
                let pixel = pixel.filter(|pixel| pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(size).all());
                candidates.extend(pixel.map(|pixel| (node, is_makers, distance_m, pixel)));
            }
            _ => {}
        }
    }
    candidates
        .sort_by_key(|&(node, is_makers, distance_m, _)| (!is_selected(node.handle()), !is_makers, distance_m as u32));
    let mut labels: Vec<Label> = Vec::new();
    for (node, is_makers, distance_m, pixel) in candidates {
        let room_px = ROOM_PX * if is_makers { 1.0 } else { 1.0 + 3.0 * (distance_m / SPARSEST_FROM_M).min(1.0) };
        if labels.len() < MOST_LABELS && labels.iter().all(|other| (other.pixel - pixel).abs().cmpgt(room_px).any()) {
            shown.push(node.handle());
            labels.push(Label { pixel: pixel.round(), words: words_for(node) });
        }
    }
    (shown, labels)
}

/// The generator's names end in where the node is, which its pin already shows.
fn words_for(node: &Node) -> String {
    let is_place = |place: &str| place.chars().all(|letter| letter.is_ascii_digit() || ", ".contains(letter));
    let name = node.name().rsplit_once(" at ").filter(|parts| is_place(parts.1)).map_or(node.name(), |parts| parts.0);
    match node.cast::<SpawnAreaNode>() {
        Some(area) => format!("{} ×{}", area.species.as_ref(), area.count),
        None => name.into(),
    }
}

pub struct Labels {
    texts: Vec<Handle<Text>>,
    shown: Vec<Label>,
}

impl Labels {
    /// Over the viewport's `frame`.
    pub fn new(ui: &mut UserInterface, frame: Handle<Image>) -> Self {
        let context = &mut ui.build_ctx();
        let untouchable = || WidgetBuilder::new().with_hit_test_visibility(false);
        let text = |_| {
            let widget = untouchable().with_visibility(false).with_foreground(Brush::Solid(Color::WHITE).into());
            TextBuilder::new(widget).with_shadow(true).build(context)
        };
        let texts: Vec<_> = (0..MOST_LABELS).map(text).collect();
        let canvas =
            CanvasBuilder::new(untouchable().with_children(texts.iter().map(|it| it.to_base()))).build(context);
        ui.send(canvas, WidgetMessage::LinkWith(frame.to_base()));
        Self { texts, shown: Vec::new() }
    }

    /// Gives whether any has changed.
    pub fn show(&mut self, ui: &UserInterface, labels: Vec<Label>) -> bool {
        for (place, &text) in self.texts.iter().enumerate().filter(|(it, _)| labels.get(*it) != self.shown.get(*it)) {
            ui.send(text, WidgetMessage::Visibility(place < labels.len()));
            if let Some(Label { pixel, words }) = labels.get(place) {
                ui.send(text, WidgetMessage::DesiredPosition(Vector2::new(pixel.x + 5.0, pixel.y - 9.0)));
                ui.send(text, TextMessage::Text(words.clone()));
            }
        }
        std::mem::replace(&mut self.shown, labels) != self.shown
    }
}
