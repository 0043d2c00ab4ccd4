//! Keeps fyrox-ui's widgets in step with the game's view, and touches only those that differ.

use fyrox::{
    asset::untyped::ResourceKind,
    core::{algebra::Vector2, color::Color, math::Rect, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
        brush::Brush,
        image::{ImageBuilder, ImageMessage},
        stack_panel::StackPanelBuilder,
        widget::{Widget, WidgetBuilder, WidgetMessage},
    },
    resource::texture::{
        TextureKind, TextureMagnificationFilter, TextureMinificationFilter, TexturePixelKind, TextureResource,
        TextureResourceExtension, TextureWrapMode,
    },
};
use glam::{UVec2, Vec2};
use image::imageops::{self, FilterType};
use play::{
    Hit,
    view::{Align, Bitmap, Kind, LEAST_CANVAS, View},
};

use super::{
    label::{Label, Setting, upload_letters},
    sketch::{Marks, Sketch},
};

pub(super) struct Canvas {
    /// The valley's picture, behind everything.
    backdrop: Handle<UiNode>,
    root: Option<Built>,
    window_px: UVec2,
}

/// A widget, and the view that it shows, less its children.
struct Built {
    widget: Handle<UiNode>,
    view: View,
    children: Vec<Built>,
}

impl Canvas {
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
    pub fn show(&mut self, ui: &mut UserInterface, mut view: View, seconds: f32) {
        view.place.width = Some(self.size().x);
        view.place.height = Some(self.size().y);
        let mut roots = Vec::from_iter(self.root.take());
        let parent = ui.root();
        Hand { ui, scale: self.scale() }.match_up(parent, &mut roots, vec![view]);
        self.root = roots.pop();
        upload_letters();
        while ui.poll_message().is_some() {}
        ui.update(Vector2::new(self.window_px.x as f32, self.window_px.y as f32), seconds, &Default::default());
    }

    /// The topmost part under the pointer that takes clicks.
    pub fn hit(&self, ui: &UserInterface, pointer_px: Vec2) -> Option<Hit> {
        self.root.as_ref()?.hit(ui, pointer_px)
    }
}

impl Built {
    fn hit(&self, ui: &UserInterface, pointer_px: Vec2) -> Option<Hit> {
        self.children.iter().rev().find_map(|child| child.hit(ui, pointer_px)).or_else(|| {
            let action = self.view.action?;
            let bounds = ui.node(self.widget).screen_bounds();
            let within = (pointer_px - Vec2::new(bounds.x(), bounds.y())) / Vec2::new(bounds.w(), bounds.h());
            (within.min_element() >= 0.0 && within.max_element() < 1.0).then_some(Hit { action, within })
        })
    }
}

/// Makes and changes widgets at one scale.
struct Hand<'a> {
    ui: &'a mut UserInterface,
    scale: f32,
}

impl Hand<'_> {
    /// Widgets can only be added at the end, so all go from the first that cannot be changed into its view.
    fn match_up(&mut self, parent: Handle<UiNode>, built: &mut Vec<Built>, views: Vec<View>) {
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
                built.push(Built { widget, view, children: Vec::new() });
            }
            let Built { widget, children: built_children, .. } = &mut built[place];
            self.match_up(*widget, built_children, children);
        }
    }

    fn make(&mut self, view: &View) -> Handle<UiNode> {
        let plain = WidgetBuilder::new().with_clip_to_bounds(false);
        let scale = self.scale;
        let context = &mut self.ui.build_ctx();
        let widget: Handle<UiNode> = match &view.kind {
            Kind::Layer { .. } => {
                let sketch = Sketch { widget: plain.build(context), marks: marks(&view.kind, scale) };
                context.add(sketch).transmute()
            }
            Kind::Row => {
                StackPanelBuilder::new(plain).with_orientation(Orientation::Horizontal).build(context).transmute()
            }
            Kind::Column => StackPanelBuilder::new(plain).build(context).transmute(),
            Kind::Text(text) => {
                let label = Label { widget: plain.build(context), setting: Some(Setting::new(text, scale)) };
                context.add(label).transmute()
            }
            Kind::Picture(bitmap) => ImageBuilder::new(plain.with_background(Brush::Solid(Color::WHITE).into()))
                .with_opt_texture(texture(bitmap, view.place.width.map(|width| width * scale)))
                .with_sync_with_texture_size(false)
                .build(context)
                .transmute(),
        };
        place(self.ui.node_mut(widget), view, scale);
        widget
    }

    fn change(&mut self, built: &mut Built, view: View) {
        if built.view.place != view.place {
            place(self.ui.node_mut(built.widget), &view, self.scale);
        }
        match &view.kind {
            unchanged if *unchanged == built.view.kind => {}
            Kind::Text(text) => {
                if let Some(label) = self.ui.node_mut(built.widget).cast_mut::<Label>() {
                    label.setting = Some(Setting::new(text, self.scale));
                    label.invalidate_layout();
                    label.invalidate_visual();
                }
            }
            layer => {
                if let Some(sketch) = self.ui.node_mut(built.widget).cast_mut::<Sketch>() {
                    sketch.marks = marks(layer, self.scale);
                    sketch.invalidate_visual();
                }
            }
        }
        built.view = view;
    }
}

fn can_become(old: &View, new: &View) -> bool {
    match (&old.kind, &new.kind) {
        (Kind::Layer { .. }, Kind::Layer { .. }) | (Kind::Text(_), Kind::Text(_)) => true,
        (old, new) => old == new,
    }
}

fn marks(layer: &Kind, scale: f32) -> Marks {
    match layer {
        Kind::Layer { fill, corner, shapes } => Marks { fill: *fill, corner: *corner, shapes: shapes.clone(), scale },
        _ => Marks::default(),
    }
}

fn place(widget: &mut Widget, View { place, kind, .. }: &View, scale: f32) {
    let pixels = |points: Option<f32>| points.map_or(f32::NAN, |points| (points * scale).round());
    let [left, top, right, bottom] = place.margin.map(|points| (points * scale).round());
    // A stack does not stretch along itself, and the engine would centre it.
    let across = match place.across {
        Align::Stretch if matches!(kind, Kind::Row) => HorizontalAlignment::Left,
        Align::Stretch => HorizontalAlignment::Stretch,
        Align::Start => HorizontalAlignment::Left,
        Align::Centre => HorizontalAlignment::Center,
        Align::End => HorizontalAlignment::Right,
    };
    let down = match place.down {
        Align::Stretch if matches!(kind, Kind::Column) => VerticalAlignment::Top,
        Align::Stretch => VerticalAlignment::Stretch,
        Align::Start => VerticalAlignment::Top,
        Align::Centre => VerticalAlignment::Center,
        Align::End => VerticalAlignment::Bottom,
    };
    widget.set_width(pixels(place.width)).set_height(pixels(place.height));
    widget.set_margin(Thickness { left, top, right, bottom });
    widget.set_horizontal_alignment(across).set_vertical_alignment(down).invalidate_layout();
}

/// Shrunk to the width at which it is shown, so that it needs no smaller copies.
fn texture(Bitmap(picture): &Bitmap, width_px: Option<f32>) -> Option<TextureResource> {
    let width = width_px.map_or(picture.width(), |width| (width.round() as u32).clamp(1, picture.width()));
    let height = (picture.height() * width / picture.width()).max(1);
    let pixels = image::DynamicImage::from(imageops::resize(&**picture, width, height, FilterType::Triangle));
    unfiltered_texture(UVec2::new(width, height), TexturePixelKind::RGBA8, pixels.into_rgba8().into_raw())
}

/// For pixels that are shown one to one. Anisotropic filtering, which is the default, blurs even those in Mesa.
pub(super) fn unfiltered_texture(size: UVec2, pixel: TexturePixelKind, bytes: Vec<u8>) -> Option<TextureResource> {
    let kind = TextureKind::Rectangle { width: size.x, height: size.y };
    let texture = TextureResource::from_bytes(Uuid::new_v4(), kind, pixel, bytes, ResourceKind::Embedded)?;
    texture.data_ref().set_minification_filter(TextureMinificationFilter::Linear);
    texture.data_ref().set_anisotropy_level(1.0);
    Some(texture)
}
