//! A widget for words. The engine's own fills all the room that it is offered, and kerns each pair one letter late.

use super::{shape_widget::colour_of, textures::unfiltered_texture};
use fyrox::{
    core::{algebra::Vector2, math::Rect, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    gui::{
        Control, UiNode, UserInterface,
        brush::Brush,
        define_widget_deref,
        draw::{CommandTexture, Draw, DrawingContext},
        font::{BUILT_IN_BOLD, BUILT_IN_FONT, Font, FontResource},
        message::UiMessage,
        widget::Widget,
    },
    resource::texture::TexturePixelKind,
};
use glam::UVec2;
use play::ui::{Align, Rgba, TextRun};

const LINE_HEIGHT: f32 = 1.22;
/// The font's spaces are narrow, and rounding to pixels may all but close one.
const SPACE_STRETCH: f32 = 1.4;
const SHADOW: Rgba = [0, 0, 0, 170];

#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[reflect(derived_type = "UiNode")]
#[type_uuid(id = "b48e2f17-6c05-4a9d-8e31-d27f90a5c6b3")]
pub(super) struct Label {
    pub widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    pub text_layout: Option<TextLayout>,
}

/// Words set in type, in whole pixels.
#[derive(Clone, Debug)]
pub(super) struct TextLayout {
    font: FontResource,
    height_px: f32,
    colour: Rgba,
    shadow_px: Option<f32>,
    size_px: Vector2<f32>,
    letters: Vec<Glyph>,
}

#[derive(Clone, Debug)]
struct Glyph {
    place: Rect<f32>,
    atlas_page: usize,
    in_atlas: [Vector2<f32>; 4],
}

define_widget_deref!(Label);

impl TextLayout {
    pub fn new(text: &TextRun, scale: f32) -> Self {
        let resource = if text.is_bold { BUILT_IN_BOLD.resource() } else { BUILT_IN_FONT.resource() };
        let mut font = resource.data_ref();
        let height_px = (text.size * scale).round().max(1.0);
        let lines = break_lines(&mut font, &text.words, height_px, text.wrap_width.map_or(f32::MAX, |it| it * scale));
        let widest_px = lines.iter().map(|line| line.width_px).fold(0.0, f32::max).ceil();
        let pitch_px = (height_px * LINE_HEIGHT).round();
        let mut letters = Vec::new();
        let mut baseline_px = (font.ascender(height_px) - 0.2).round();
        for line in &lines {
            let indent_px = if text.justify == Align::Centre { (widest_px - line.width_px) / 2.0 } else { 0.0 };
            for &(letter, pen_px) in &line.letters {
                letters.extend(font.glyph(letter, height_px).map(|glyph| {
                    let left_px = (indent_px + pen_px).round() + glyph.bitmap_left;
                    let top_px = baseline_px - glyph.bitmap_top - glyph.bitmap_height;
                    let place = Rect::new(left_px, top_px, glyph.bitmap_width, glyph.bitmap_height);
                    Glyph { place, atlas_page: glyph.page_index, in_atlas: glyph.tex_coords }
                }));
            }
            baseline_px += pitch_px;
        }
        drop(font);
        let size_px = Vector2::new(widest_px, pitch_px * lines.len() as f32);
        let shadow_px = text.is_shadowed.then(|| scale.round().max(1.0));
        Self { font: resource, height_px, colour: text.colour, shadow_px, size_px, letters }
    }
}

#[derive(Default)]
struct TextLine {
    /// Each with its distance from the line's start.
    letters: Vec<(char, f32)>,
    width_px: f32,
}

/// Breaks at spaces, and within a word only if it is longer than a line, as a path may be.
fn break_lines(font: &mut Font, words: &str, height_px: f32, widest_px: f32) -> Vec<TextLine> {
    let mut lines = Vec::new();
    let mut line = TextLine::default();
    for letter in words.chars() {
        let kern = |&(last, _): &(char, f32)| font.horizontal_kerning(height_px, last, letter);
        let pen_px = line.width_px + line.letters.last().and_then(kern).unwrap_or(0.0);
        line.letters.push((letter, pen_px));
        line.width_px =
            pen_px + font.glyph_advance(letter, height_px) * if letter == ' ' { SPACE_STRETCH } else { 1.0 };
        if line.width_px > widest_px && letter != ' ' && line.letters.len() > 1 {
            let space = line.letters.iter().rposition(|&(letter, _)| letter == ' ');
            let first = space.map_or(line.letters.len() - 1, |space| space + 1);
            let start_px = line.letters[first].1;
            let end_px = line.letters[space.unwrap_or(first)].1;
            let letters = line.letters.drain(first..).map(|(letter, pen_px)| (letter, pen_px - start_px)).collect();
            let next = TextLine { letters, width_px: line.width_px - start_px };
            lines.push(TextLine { width_px: end_px, ..std::mem::replace(&mut line, next) });
        }
    }
    lines.push(line);
    lines
}

/// Makes the textures of new letters before the renderer does, since its own are filtered and so blur.
pub(super) fn upload_letters() {
    for resource in [&BUILT_IN_FONT, &BUILT_IN_BOLD].map(|font| font.resource()) {
        let mut font = resource.data_ref();
        let side = font.page_size() as u32;
        let pages = font.atlases.values_mut().flat_map(|atlas| &mut atlas.pages);
        for page in pages.filter(|page| page.modified || page.texture.is_none()) {
            let texture = unfiltered_texture(UVec2::splat(side), TexturePixelKind::R8, page.pixels.clone());
            page.texture = texture.map(Into::into);
            page.modified = false;
        }
    }
}

impl Control for Label {
    fn measure_override(&self, _: &UserInterface, _: Vector2<f32>) -> Vector2<f32> {
        self.text_layout.as_ref().map_or(Vector2::zeros(), |text_layout| text_layout.size_px)
    }

    fn draw(&self, context: &mut DrawingContext) {
        let Some(text_layout) = &self.text_layout else { return };
        for (offset_px, colour) in
            text_layout.shadow_px.map(|it| (it, SHADOW)).into_iter().chain([(0.0, text_layout.colour)])
        {
            for run in text_layout.letters.chunk_by(|a, b| a.atlas_page == b.atlas_page) {
                for letter in run {
                    context
                        .push_rect_filled(&letter.place.translate(Vector2::repeat(offset_px)), Some(&letter.in_atlas));
                }
                let font = text_layout.font.clone();
                let height = text_layout.height_px.into();
                let atlas = CommandTexture::Font { font, height, page_index: run[0].atlas_page };
                context.commit(self.clip_bounds(), Brush::Solid(colour_of(colour)), atlas, &self.material, None);
            }
        }
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}
