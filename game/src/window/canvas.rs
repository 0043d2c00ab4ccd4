//! Keeps fyrox-ui's widgets in step with the game's tree of elements, and touches only those that differ.

use super::{
    label::{Label, TextLayout, upload_letters},
    shape_widget::{ShapeList, ShapeWidget},
    textures::texture,
};
use fyrox::{
    core::{algebra::Vector2, color::Color, math::Rect, pool::Handle},
    graph::SceneGraph,
    gui::{
        HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
        brush::Brush,
        image::{ImageBuilder, ImageMessage},
        stack_panel::StackPanelBuilder,
        widget::{Widget, WidgetBuilder, WidgetMessage},
    },
    resource::texture::{TextureMagnificationFilter, TextureResource, TextureWrapMode},
};
use glam::{UVec2, Vec2};
use play::{
    PointerHit,
    ui::{Align, Element, ElementKind, LEAST_CANVAS},
};

pub(super) struct UiCanvas {
    /// The valley's picture, behind everything.
    backdrop: Handle<UiNode>,
    root: Option<BuiltWidget>,
    window_px: UVec2,
}

/// A widget, and the element that it shows, less its children.
struct BuiltWidget {
    widget: Handle<UiNode>,
    view: Element,
    children: Vec<BuiltWidget>,
}

impl UiCanvas {
    pub fn new(ui: &mut UserInterface) -> Self {
        // A render target's first row is its lowest.
        let image = ImageBuilder::new(WidgetBuilder::new().with_background(Brush::Solid(Color::WHITE).into()))
            .with_sync_with_texture_size(false)
            .with_keep_aspect_ratio(false)
            .with_uv_rect(Rect::new(0.0, 1.0, 1.0, 1.0))
            .with_flip(true);
        Self { backdrop: image.build(&mut ui.build_ctx()).transmute(), root: None, window_px: UVec2::ONE }
    }

    /// Pixels to a point.
    pub fn scale(&self) -> f32 {
        (self.window_px.as_vec2() / LEAST_CANVAS).min_element()
    }

    /// In points.
    pub fn size(&self) -> Vec2 {
        self.window_px.as_vec2() / self.scale()
    }

    pub fn resize(&mut self, ui: &mut UserInterface, window_px: UVec2) {
        if std::mem::replace(&mut self.window_px, window_px) != window_px {
            self.root.take().inspect(|root| ui.remove_node(root.widget));
            ui.send(self.backdrop, WidgetMessage::Width(window_px.x as f32));
            ui.send(self.backdrop, WidgetMessage::Height(window_px.y as f32));
        }
    }

    pub fn set_backdrop(&self, ui: &UserInterface, picture: TextureResource) {
        picture.data_ref().set_magnification_filter(TextureMagnificationFilter::Linear);
        picture.data_ref().set_s_wrap_mode(TextureWrapMode::ClampToEdge);
        picture.data_ref().set_t_wrap_mode(TextureWrapMode::ClampToEdge);
        ui.send(self.backdrop, ImageMessage::Texture(Some(picture)));
    }

    /// Lays `view` out, ready for the engine to draw.
    pub fn show(&mut self, ui: &mut UserInterface, mut view: Element, seconds: f32) {
        view.layout.width = Some(self.size().x);
        view.layout.height = Some(self.size().y);
        let mut roots = Vec::from_iter(self.root.take());
        let parent = ui.root();
        Reconciler { ui, scale: self.scale() }.reconcile(parent, &mut roots, vec![view]);
        self.root = roots.pop();
        upload_letters();
        while ui.poll_message().is_some() {}
        ui.update(Vector2::new(self.window_px.x as f32, self.window_px.y as f32), seconds, &Default::default());
    }

    /// The topmost part under the pointer that takes clicks.
    pub fn hit(&self, ui: &UserInterface, pointer_px: Vec2) -> Option<PointerHit> {
        self.root.as_ref()?.hit(ui, pointer_px)
    }
}

impl BuiltWidget {
    fn hit(&self, ui: &UserInterface, pointer_px: Vec2) -> Option<PointerHit> {
        self.children.iter().rev().find_map(|child| child.hit(ui, pointer_px)).or_else(|| {
            let action = self.view.action?;
            let bounds = ui.node(self.widget).screen_bounds();
            let within = (pointer_px - Vec2::new(bounds.x(), bounds.y())) / Vec2::new(bounds.w(), bounds.h());
            (within.min_element() >= 0.0 && within.max_element() < 1.0).then_some(PointerHit { action, within })
        })
    }
}

/// Makes and changes widgets at one scale.
struct Reconciler<'a> {
    ui: &'a mut UserInterface,
    scale: f32,
}

impl Reconciler<'_> {
    /// Widgets can only be added at the end, so all go from the first that cannot be changed into its element.
    fn reconcile(&mut self, parent: Handle<UiNode>, built: &mut Vec<BuiltWidget>, views: Vec<Element>) {
        let kept = built.iter().zip(&views).take_while(|(built, view)| can_become(&built.view, view)).count();
        if kept < built.len().max(views.len()) {
            self.ui.node(parent).invalidate_layout();
        }
        built.drain(kept..).for_each(|stale| self.ui.remove_node(stale.widget));
        for (place, mut view) in views.into_iter().enumerate() {
            let children = std::mem::take(&mut view.children);
            if place < kept {
                self.change(&mut built[place], view);
            } else {
                let widget = self.make(&view);
                self.ui.link_nodes(widget, parent, false);
                built.push(BuiltWidget { widget, view, children: Vec::new() });
            }
            let BuiltWidget { widget, children: built_children, .. } = &mut built[place];
            self.reconcile(*widget, built_children, children);
        }
    }

    fn make(&mut self, view: &Element) -> Handle<UiNode> {
        let plain = WidgetBuilder::new().with_clip_to_bounds(false);
        let scale = self.scale;
        let context = &mut self.ui.build_ctx();
        let widget: Handle<UiNode> = match &view.kind {
            ElementKind::Layer { .. } => {
                let shape_widget =
                    ShapeWidget { widget: plain.build(context), shape_list: shape_list(&view.kind, scale) };
                context.add(shape_widget).transmute()
            }
            ElementKind::Row => {
                StackPanelBuilder::new(plain).with_orientation(Orientation::Horizontal).build(context).transmute()
            }
            ElementKind::Column => StackPanelBuilder::new(plain).build(context).transmute(),
            ElementKind::Text(text) => {
                let label = Label { widget: plain.build(context), text_layout: Some(TextLayout::new(text, scale)) };
                context.add(label).transmute()
            }
            ElementKind::Picture(bitmap) => ImageBuilder::new(plain.with_background(Brush::Solid(Color::WHITE).into()))
                .with_opt_texture(texture(bitmap, view.layout.width.map(|width| width * scale)))
                .with_sync_with_texture_size(false)
                .build(context)
                .transmute(),
        };
        place(self.ui.node_mut(widget), view, scale);
        widget
    }

    fn change(&mut self, built: &mut BuiltWidget, view: Element) {
        if built.view.layout != view.layout {
            place(self.ui.node_mut(built.widget), &view, self.scale);
        }
        match &view.kind {
            unchanged if *unchanged == built.view.kind => {}
            ElementKind::Text(text) => {
                if let Some(label) = self.ui.node_mut(built.widget).cast_mut::<Label>() {
                    label.text_layout = Some(TextLayout::new(text, self.scale));
                    label.invalidate_layout();
                    label.invalidate_visual();
                }
            }
            layer => {
                if let Some(shape_widget) = self.ui.node_mut(built.widget).cast_mut::<ShapeWidget>() {
                    shape_widget.shape_list = shape_list(layer, self.scale);
                    shape_widget.invalidate_visual();
                }
            }
        }
        built.view = view;
    }
}

fn can_become(old: &Element, new: &Element) -> bool {
    match (&old.kind, &new.kind) {
        (ElementKind::Layer { .. }, ElementKind::Layer { .. }) | (ElementKind::Text(_), ElementKind::Text(_)) => true,
        (old, new) => old == new,
    }
}

fn shape_list(layer: &ElementKind, scale: f32) -> ShapeList {
    match layer {
        ElementKind::Layer { fill, corner, shapes } => {
            ShapeList { fill: *fill, corner: *corner, shapes: shapes.clone(), scale }
        }
        _ => ShapeList::default(),
    }
}

fn place(widget: &mut Widget, Element { layout, kind, .. }: &Element, scale: f32) {
    let pixels = |points: Option<f32>| points.map_or(f32::NAN, |points| (points * scale).round());
    let [left, top, right, bottom] = layout.margin.map(|points| (points * scale).round());
    // A stack does not stretch along itself, and the engine would centre it.
    let across = match layout.across {
        Align::Stretch if matches!(kind, ElementKind::Row) => HorizontalAlignment::Left,
        Align::Stretch => HorizontalAlignment::Stretch,
        Align::Start => HorizontalAlignment::Left,
        Align::Centre => HorizontalAlignment::Center,
        Align::End => HorizontalAlignment::Right,
    };
    let down = match layout.down {
        Align::Stretch if matches!(kind, ElementKind::Column) => VerticalAlignment::Top,
        Align::Stretch => VerticalAlignment::Stretch,
        Align::Start => VerticalAlignment::Top,
        Align::Centre => VerticalAlignment::Center,
        Align::End => VerticalAlignment::Bottom,
    };
    widget.set_width(pixels(layout.width)).set_height(pixels(layout.height));
    widget.set_margin(Thickness { left, top, right, bottom });
    widget.set_horizontal_alignment(across).set_vertical_alignment(down).invalidate_layout();
}
