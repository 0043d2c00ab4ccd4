//! A widget that draws a rounded background and smooth-edged shapes under its children.

use fyrox::{
    core::{algebra::Vector2, color::Color, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    gui::{
        Control, UiNode, UserInterface,
        brush::Brush,
        define_widget_deref,
        draw::{CommandTexture, Draw, DrawingContext, Vertex},
        message::UiMessage,
        widget::Widget,
    },
};
use glam::Vec2;
use play::ui::{Rgba, VectorShape};
use std::f32::consts::{FRAC_PI_2, TAU};

const CORNER_STEPS: u8 = 5;

#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[reflect(derived_type = "UiNode")]
#[type_uuid(id = "7c1d5b0e-92a4-4f63-b8d7-3e5a6c90f412")]
pub(super) struct ShapeWidget {
    pub widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    pub shape_list: ShapeList,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ShapeList {
    pub fill: Rgba,
    pub corner: f32,
    pub shapes: Vec<VectorShape>,
    /// Pixels to a point.
    pub scale: f32,
}

define_widget_deref!(ShapeWidget);

impl Control for ShapeWidget {
    fn draw(&self, context: &mut DrawingContext) {
        let ShapeList { fill, corner, shapes, scale } = &self.shape_list;
        if fill[3] == 0 && shapes.is_empty() {
            return;
        }
        let size = Vec2::new(self.actual_local_size().x, self.actual_local_size().y);
        let scaled = |points: &[Vec2]| points.iter().map(|point| *point * *scale).collect::<Vec<_>>();
        if fill[3] > 0 && size.min_element() >= 1.0 {
            fill_polygon(context, &rounded(size, corner * scale), *fill);
        }
        for shape in shapes {
            match shape {
                VectorShape::Line { points, width, colour } => stroke(context, &scaled(points), width * scale, *colour),
                VectorShape::Polygon { points, colour } => fill_polygon(context, &scaled(points), *colour),
                &VectorShape::Disc { centre, radius, colour } => {
                    fill_polygon(context, &circle(centre * *scale, radius * scale)[1..], colour);
                }
                &VectorShape::Ring { centre, radius, width, colour } => {
                    stroke(context, &circle(centre * *scale, radius * scale), width * scale, colour);
                }
            }
        }
        context.commit(self.clip_bounds(), Brush::Solid(Color::WHITE), CommandTexture::None, &self.material, None);
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

pub(super) fn colour_of([red, green, blue, opacity]: Rgba) -> Color {
    Color::from_rgba(red, green, blue, opacity)
}

/// Closed: its last point is its first.
fn circle(centre: Vec2, radius_px: f32) -> Vec<Vec2> {
    let sides = (radius_px * 2.0).clamp(6.0, 40.0) as usize;
    let turn = Vec2::from_angle(TAU / sides as f32);
    std::iter::successors(Some(Vec2::X * radius_px), |arm| Some(turn.rotate(*arm)))
        .take(sides + 1)
        .map(|arm| centre + arm)
        .collect()
}

fn rounded(size: Vec2, radius: f32) -> Vec<Vec2> {
    let radius = radius.min(size.min_element() / 2.0 - 0.01);
    let steps = if radius > 0.5 { CORNER_STEPS } else { 0 };
    let corners = [Vec2::ONE, Vec2::Y, Vec2::ZERO, Vec2::X].into_iter().zip(0u8..);
    let arc = |(corner, quarter): (Vec2, u8)| {
        let centre = radius + corner * (size - 2.0 * radius);
        let turns = (0..=steps).map(move |step| f32::from(quarter) + f32::from(step) / f32::from(CORNER_STEPS));
        turns.map(move |turn| centre + Vec2::from_angle(turn * FRAC_PI_2) * radius)
    };
    corners.flat_map(arc).collect()
}

/// The step from a corner that moves both of its edges one pixel to their left.
fn mitre(before: Vec2, corner: Vec2, after: Vec2) -> Vec2 {
    let into = (corner - before).normalize_or_zero();
    let out = (after - corner).normalize_or_zero();
    let into = if into == Vec2::ZERO { out } else { into };
    let out = if out == Vec2::ZERO { into } else { out };
    (into + out).perp() / (1.0 + into.dot(out)).max(0.3)
}

fn push(context: &mut DrawingContext, point: Vec2, colour: Rgba, share: f32) {
    let mut color = colour_of(colour);
    color.a = (f32::from(color.a) * share) as u8;
    context.push_vertex_raw(Vertex { pos: Vector2::new(point.x, point.y), tex_coord: Vector2::zeros(), color });
}

/// Joins two pairs of vertices, each given by its first.
fn join(context: &mut DrawingContext, from: u32, to: u32) {
    context.push_triangle(from, from + 1, to + 1);
    context.push_triangle(from, to + 1, to);
}

/// Its edge fades out over one pixel.
fn fill_polygon(context: &mut DrawingContext, points: &[Vec2], colour: Rgba) {
    let count = points.len();
    if count < 3 {
        return;
    }
    let first = context.last_vertex_index();
    let at = |index: usize| points[index % count];
    let outward = -(0..count).map(|index| (at(index) - at(0)).perp_dot(at(index + 1) - at(0))).sum::<f32>().signum();
    push(context, points.iter().sum::<Vec2>() / count as f32, colour, 1.0);
    for index in 0..count {
        let half_pixel = mitre(at(index + count - 1), at(index), at(index + 1)) * outward * 0.5;
        push(context, at(index) - half_pixel, colour, 1.0);
        push(context, at(index) + half_pixel, colour, 0.0);
    }
    for index in 0..count {
        let [here, next] = [index, (index + 1) % count].map(|index| first + 1 + 2 * index as u32);
        context.push_triangle(first, here, next);
        join(context, here, next);
    }
}

fn stroke(context: &mut DrawingContext, points: &[Vec2], width_px: f32, colour: Rgba) {
    let first = context.last_vertex_index();
    let core_px = (width_px - 1.0).max(0.0) / 2.0;
    for (index, &point) in points.iter().enumerate() {
        let aside = mitre(points[index.saturating_sub(1)], point, points[(index + 1).min(points.len() - 1)]);
        for (offset_px, share) in [(-core_px - 1.0, 0.0), (-core_px, 1.0), (core_px, 1.0), (core_px + 1.0, 0.0)] {
            push(context, point + aside * offset_px, colour, share * width_px.min(1.0));
        }
    }
    for leg in 1..points.len() as u32 {
        (0..3).for_each(|lane| join(context, first + 4 * (leg - 1) + lane, first + 4 * leg + lane));
    }
}
