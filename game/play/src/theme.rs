//! The one look of the interface: its colours and its parts.

use glam::Vec2;

use crate::dials::{Dial, Dials};
use crate::orders::Order;
use crate::view::{Align, Colour, Kind, Shape, Text, View};

pub(crate) const CLEAR: Colour = [0, 0, 0, 0];
pub(crate) const NIGHT: Colour = [16, 21, 19, 255];
pub(crate) const GLASS: Colour = [16, 21, 19, 222];
pub(crate) const WELL: Colour = [255, 255, 255, 16];
pub(crate) const RULE: Colour = [255, 255, 255, 44];
pub(crate) const INK: Colour = [238, 235, 226, 255];
pub(crate) const FAINT: Colour = [166, 172, 163, 255];
pub(crate) const AMBER: Colour = [232, 186, 104, 255];
pub(crate) const GREEN: Colour = [140, 196, 120, 255];
pub(crate) const RED: Colour = [232, 96, 80, 255];
const CHOSEN: Colour = [232, 186, 104, 56];
const POINTED: Colour = [255, 255, 255, 48];

const SPECIES: [Colour; 8] = [
    [196, 148, 244, 255],
    [240, 200, 96, 255],
    [250, 134, 70, 255],
    [112, 214, 200, 255],
    [244, 244, 236, 255],
    [244, 138, 178, 255],
    [110, 168, 255, 255],
    [170, 224, 110, 255],
];

pub(crate) const SMALL: f32 = 12.0;
pub(crate) const BODY: f32 = 15.0;
pub(crate) const PADDING: f32 = 16.0;

pub(crate) fn species_colour(species: usize) -> Colour {
    SPECIES[species % SPECIES.len()]
}

pub(crate) fn faded([red, green, blue, _]: Colour, opacity: u8) -> Colour {
    [red, green, blue, opacity]
}

pub(crate) fn shortened(words: &str, most_letters: usize) -> String {
    match words.chars().nth(most_letters) {
        Some(_) => words.chars().take(most_letters - 3).chain("...".chars()).collect(),
        None => words.into(),
    }
}

pub(crate) fn layer(children: impl IntoIterator<Item = View>) -> View {
    filled(CLEAR, 0.0, children)
}

pub(crate) fn filled(fill: Colour, corner: f32, children: impl IntoIterator<Item = View>) -> View {
    View::of(Kind::Layer { fill, corner, shapes: Vec::new() }, children)
}

pub(crate) fn sketch(shapes: impl IntoIterator<Item = Shape>) -> View {
    View::of(Kind::Layer { fill: CLEAR, corner: 0.0, shapes: shapes.into_iter().collect() }, [])
}

pub(crate) fn row(gap: f32, children: impl IntoIterator<Item = View>) -> View {
    stack(Kind::Row, 0, gap, children)
}

pub(crate) fn column(gap: f32, children: impl IntoIterator<Item = View>) -> View {
    stack(Kind::Column, 1, gap, children)
}

fn stack(kind: Kind, leading_side: usize, gap: f32, children: impl IntoIterator<Item = View>) -> View {
    let mut stack = View::of(kind, children);
    stack.children.iter_mut().skip(1).for_each(|child| child.place.margin[leading_side] += gap);
    stack
}

/// `cells` in rows of `across`.
pub(crate) fn grid(across: usize, gap: Vec2, cells: impl IntoIterator<Item = View>) -> View {
    let cells: Vec<_> = cells.into_iter().collect();
    column(gap.y, cells.chunks(across).map(|cells| row(gap.x, cells.to_vec())))
}

pub(crate) fn text(words: impl Into<String>) -> View {
    let size = BODY;
    let colour = INK;
    let justify = Align::Start;
    let text =
        Text { words: words.into(), size, colour, is_bold: false, wrap_width: None, is_shadowed: false, justify };
    View::of(Kind::Text(text), []).aligned(Align::Start, Align::Centre)
}

pub(crate) fn small(words: impl Into<String>) -> View {
    text(words).font_size(SMALL)
}

pub(crate) fn aside(words: impl Into<String>) -> View {
    small(words).coloured(FAINT)
}

pub(crate) fn heading(words: impl Into<String>) -> View {
    text(words).font_size(18.0).bold()
}

pub(crate) fn subheading(words: &str) -> View {
    small(words.to_uppercase()).bold().coloured(AMBER)
}

/// One thing at the left and one at the right.
pub(crate) fn spread(left: View, right: View) -> View {
    layer([left.aligned(Align::Start, Align::Centre), right.aligned(Align::End, Align::Centre)])
}

pub(crate) fn panel(content: View) -> View {
    filled(GLASS, 10.0, [content.inset(PADDING, 12.0)]).on_click(Order::Nothing)
}

/// Anything that can be clicked, with no background until it is pointed at.
pub(crate) fn pad(content: View, order: Order, is_chosen: bool) -> View {
    filled(if is_chosen { CHOSEN } else { CLEAR }, 6.0, [content]).on_click(order)
}

pub(crate) fn button(words: impl Into<String>, order: Order) -> View {
    filled(WELL, 6.0, [text(words).font_size(14.0).centred().inset(14.0, 0.0)]).tall(30.0).on_click(order)
}

pub(crate) fn chip(words: impl Into<String>, order: Order, is_chosen: bool) -> View {
    let (fill, colour) = if is_chosen { (CHOSEN, AMBER) } else { (WELL, INK) };
    filled(fill, 5.0, [small(words).coloured(colour).centred().inset(8.0, 0.0)]).tall(22.0).on_click(order)
}

/// A chip that names its key.
pub(crate) fn keyed_chip(words: &str, key: &str, order: Order) -> View {
    let content = row(5.0, [small(words), aside(shortened(key, 6)).font_size(11.0)]);
    filled(WELL, 5.0, [content.centred().inset(7.0, 0.0)]).tall(22.0).on_click(order)
}

/// A chevron that points right for 1 and left for -1.
pub(crate) fn arrow_button(way: f32, order: Order) -> View {
    let points = [(-2.5, -5.0), (2.5, 0.0), (-2.5, 5.0)].map(|(x, y)| Vec2::new(13.0 + x * way, 13.0 + y));
    pad(sketch([Shape::line(points, 1.6, INK)]), order, false).sized(Vec2::splat(26.0)).centred()
}

pub(crate) fn close_button(order: Order) -> View {
    let stroke = |way: f32| Shape::line([-4.5, 4.5].map(|it| Vec2::new(12.0 + it, 12.0 + it * way)), 1.5, FAINT);
    pad(sketch([stroke(1.0), stroke(-1.0)]), order, false).sized(Vec2::splat(24.0))
}

/// A reading between arrows that turn it down and up.
pub(crate) fn stepper(dial: Dial, dials: &Dials) -> View {
    let down = Order::Turn(dial, -1);
    let up = Order::Turn(dial, 1);
    let reading = layer([text(dials.reading(dial)).font_size(14.0).centred()]).wide(88.0).on_click(up);
    filled(WELL, 6.0, [row(0.0, [arrow_button(-1.0, down), reading, arrow_button(1.0, up)])])
}

pub(crate) fn pager(page: usize, pages: usize) -> Option<View> {
    let back = Order::Page(page.saturating_sub(1));
    let on = Order::Page((page + 1).min(pages.saturating_sub(1)));
    let place = aside(format!("{} of {pages}", page + 1));
    (pages > 1).then(|| row(6.0, [arrow_button(-1.0, back), place, arrow_button(1.0, on)]))
}

pub(crate) fn meter(share: f32, width: f32, colour: Colour) -> View {
    let level =
        filled(colour, 2.0, []).wide((share.clamp(0.0, 1.0) * width).round()).aligned(Align::Start, Align::Stretch);
    filled(RULE, 2.0, [level]).sized(Vec2::new(width, 4.0)).aligned(Align::Start, Align::Centre)
}

pub(crate) fn dot(colour: Colour) -> View {
    sketch([Shape::disc(Vec2::splat(5.0), 4.0, colour)]).sized(Vec2::splat(10.0)).aligned(Align::Start, Align::Centre)
}

pub(crate) fn stars(count: u8) -> View {
    let star = |place: u8| {
        let corner = |corner: u8| {
            let reach = if corner.is_multiple_of(2) { 7.0 } else { 3.0 };
            let way = Vec2::from_angle(f32::from(corner) * std::f32::consts::PI / 5.0).rotate(Vec2::NEG_Y);
            Vec2::new(8.0 + 16.0 * f32::from(place), 8.0) + way * reach
        };
        Shape::polygon((0..10).map(corner), if place < count { AMBER } else { RULE })
    };
    sketch((0..5).map(star)).sized(Vec2::new(80.0, 16.0)).aligned(Align::Start, Align::Centre)
}

/// Lights the buttons that give `order`.
pub(crate) fn light(view: &mut View, order: Order) {
    view.change_each(&mut |part| match (&mut part.kind, part.action) {
        (Kind::Layer { fill, corner, .. }, Some(action)) if action.0 == order && *corner > 0.0 => {
            *fill = if *fill == CHOSEN { faded(CHOSEN, 96) } else { POINTED };
        }
        _ => {}
    });
}
