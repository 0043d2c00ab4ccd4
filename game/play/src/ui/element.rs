//! The interface as a tree of plain values, which the window lays out and draws.
//!
//! Lengths are in points of a canvas that is at least [`LEAST_CANVAS`] large, whatever the window's size.

use crate::{statistics::maps::Bitmap, ui::commands::UiCommand};
use glam::Vec2;

/// Every screen fits a canvas of this size.
pub const LEAST_CANVAS: Vec2 = Vec2::new(1280.0, 720.0);

/// Red, green, blue (sRGB) and opacity.
pub type Rgba = [u8; 4];

/// What a click on a part of the interface asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClickAction(pub(crate) UiCommand);

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Element {
    pub kind: ElementKind,
    pub layout: ElementLayout,
    pub action: Option<ClickAction>,
    pub children: Vec<Element>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ElementKind {
    /// Children on top of one another, over a rounded background and shapes.
    Layer {
        fill: Rgba,
        corner: f32,
        shapes: Vec<VectorShape>,
    },
    Row,
    Column,
    Text(TextRun),
    Picture(Bitmap),
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextRun {
    pub words: String,
    pub size: f32,
    pub colour: Rgba,
    pub is_bold: bool,
    /// It breaks into lines no wider than this.
    pub wrap_width: Option<f32>,
    /// Lies straight on the picture, and so needs a shadow.
    pub is_shadowed: bool,
    pub justify: Align,
}

/// A mark, placed from its layer's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub enum VectorShape {
    Line {
        points: Vec<Vec2>,
        width: f32,
        colour: Rgba,
    },
    Disc {
        centre: Vec2,
        radius: f32,
        colour: Rgba,
    },
    Ring {
        centre: Vec2,
        radius: f32,
        width: f32,
        colour: Rgba,
    },
    /// Filled from its middle, which must have every corner in sight.
    Polygon {
        points: Vec<Vec2>,
        colour: Rgba,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ElementLayout {
    pub width: Option<f32>,
    pub height: Option<f32>,
    /// Left, top, right and bottom.
    pub margin: [f32; 4],
    pub across: Align,
    pub down: Align,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Stretch,
    Start,
    Centre,
    End,
}

impl VectorShape {
    pub(crate) fn line(points: impl IntoIterator<Item = Vec2>, width: f32, colour: Rgba) -> Self {
        Self::Line { points: points.into_iter().collect(), width, colour }
    }

    pub(crate) fn polygon(points: impl IntoIterator<Item = Vec2>, colour: Rgba) -> Self {
        Self::Polygon { points: points.into_iter().collect(), colour }
    }

    pub(crate) fn rectangle(corner: Vec2, size: Vec2, colour: Rgba) -> Self {
        Self::polygon([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|step| corner + step * size), colour)
    }

    pub(crate) fn disc(centre: Vec2, radius: f32, colour: Rgba) -> Self {
        Self::Disc { centre, radius, colour }
    }

    pub(crate) fn ring(centre: Vec2, radius: f32, width: f32, colour: Rgba) -> Self {
        Self::Ring { centre, radius, width, colour }
    }
}

impl Element {
    pub(crate) fn of(kind: ElementKind, children: impl IntoIterator<Item = Self>) -> Self {
        Self { kind, layout: ElementLayout::default(), action: None, children: children.into_iter().collect() }
    }

    pub(crate) fn wide(mut self, width: f32) -> Self {
        self.layout.width = Some(width);
        self
    }

    pub(crate) fn tall(mut self, height: f32) -> Self {
        self.layout.height = Some(height);
        self
    }

    pub(crate) fn sized(self, size: Vec2) -> Self {
        self.wide(size.x).tall(size.y)
    }

    pub(crate) fn margin(mut self, margin: [f32; 4]) -> Self {
        self.layout.margin = margin;
        self
    }

    pub(crate) fn inset(self, across: f32, down: f32) -> Self {
        self.margin([across, down, across, down])
    }

    pub(crate) fn aligned(mut self, across: Align, down: Align) -> Self {
        self.layout.across = across;
        self.layout.down = down;
        self
    }

    pub(crate) fn centred(self) -> Self {
        self.aligned(Align::Centre, Align::Centre)
    }

    /// With its top left corner at `corner` of its layer.
    pub(crate) fn at(self, corner: Vec2) -> Self {
        self.aligned(Align::Start, Align::Start).margin([corner.x, corner.y, 0.0, 0.0])
    }

    pub(crate) fn on_click(mut self, command: UiCommand) -> Self {
        self.action = Some(ClickAction(command));
        self
    }

    fn written(mut self, change: impl FnOnce(&mut TextRun)) -> Self {
        if let ElementKind::Text(text) = &mut self.kind {
            change(text);
        }
        self
    }

    pub(crate) fn coloured(self, colour: Rgba) -> Self {
        self.written(|text| text.colour = colour)
    }

    pub(crate) fn font_size(self, size: f32) -> Self {
        self.written(|text| text.size = size)
    }

    pub(crate) fn bold(self) -> Self {
        self.written(|text| text.is_bold = true)
    }

    pub(crate) fn shadowed(self) -> Self {
        self.written(|text| text.is_shadowed = true)
    }

    pub(crate) fn justified(self, justify: Align) -> Self {
        self.written(|text| text.justify = justify)
    }

    pub(crate) fn wrapped(self, width: f32) -> Self {
        self.written(|text| text.wrap_width = Some(width))
    }

    /// This element and all below it, each before its children.
    pub fn parts(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.children.iter().flat_map(Self::parts)).collect()
    }

    pub(crate) fn change_each(&mut self, change: &mut impl FnMut(&mut Self)) {
        change(self);
        self.children.iter_mut().for_each(|child| child.change_each(change));
    }
}
