//! The lines that are drawn over the valley: camera paths, outlines, rings and the markers of far animals.

use crate::{
    open_valley::OpenValley,
    preview::{life::LifePreview, shot::speed_mps},
};
use base::math::{lift, smoothstep};
use film::{ASPECT, Lens};
use fyrox::{core::color::Color, graph::SceneGraph, scene::debug::Line};
use game::scene::{CameraPathNode, LakeNode, PlaceNode, PointNode, RiverNode, SpawnAreaNode, to_engine};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;
use wild::{
    design::{curve, nth_tint},
    land::Land,
};

const SEGMENTS: usize = 96;
/// A path is green up to the first speed, and red from the second.
const SPEEDS_MPS: [f32; 2] = [15.0, 60.0];
const LENS_REACH_M: f32 = 14.0;

#[derive(Default)]
pub struct Lines(pub Vec<Line>);

impl Lines {
    fn trace(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let points: Vec<_> = points.into_iter().map(to_engine).collect();
        self.0.extend(points.windows(2).map(|pair| Line { begin: pair[0], end: pair[1], color }));
    }

    pub fn on_ground(&mut self, land: &Land, spots: impl IntoIterator<Item = Vec2>) {
        self.trace(spots.into_iter().map(|spot| lift(spot, land.surface_m(spot) + 1.0)), Color::WHITE);
    }

    /// Each in the colour of its speed, with what its lens takes in at each key.
    pub fn camera_paths(&mut self, open: &OpenValley) {
        for path in open.reader.all::<CameraPathNode>().filter_map(|(_, node)| open.reader.camera_path(node).ok()) {
            for step in 0..SEGMENTS {
                let [from, to] = [step, step + 1].map(|step| step as f32 / SEGMENTS as f32);
                let haste = smoothstep(SPEEDS_MPS[0], SPEEDS_MPS[1], speed_mps(&path, from));
                let [red, green] = [haste, 1.0 - haste].map(|share| (share * 510.0) as u8);
                self.trace([path.at(from).0, path.at(to).0], Color::opaque(red, green, 40));
            }
            for &(position, facing) in &path.keys {
                let lens = Lens::looking_at(position, position + facing, path.focal_mm);
                let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 1.0]]
                    .map(|[x, y]| position + lens.ray(Vec2::new(x, y / ASPECT)) * LENS_REACH_M);
                self.trace(corners, Color::WHITE);
                corners[1..].iter().for_each(|&corner| self.trace([position, corner], Color::WHITE));
            }
        }
    }

    /// The course, the outline or the ring of each selected pin.
    pub fn selection(&mut self, open: &OpenValley, land: &Land) {
        for node in open.selected_nodes() {
            let owner =
                open.reader.graph.try_get_node(node.parent()).ok().filter(|_| node.cast::<PointNode>().is_some());
            let node = owner.unwrap_or(node);
            let points = open.reader.points(node);
            let radii_m = [
                node.cast::<PlaceNode>().map(|it| it.radius_m),
                node.cast::<LakeNode>().map(|it| it.radius_m),
                node.cast::<SpawnAreaNode>().map(|it| it.radius_m),
            ];
            if !points.is_empty() {
                self.on_ground(land, curve::spline(&points, node.cast::<RiverNode>().is_none(), 6.0));
            } else if let Some(radius_m) = radii_m.into_iter().flatten().next() {
                let centre = open.reader.position(node).xz();
                let rim = |step: usize| centre + Vec2::from_angle(step as f32 / SEGMENTS as f32 * TAU) * radius_m;
                self.on_ground(land, (0..=SEGMENTS).map(rim));
            }
        }
    }

    /// A small wedge over each, in the colour of its species.
    pub fn animals(&mut self, life: &LifePreview, lens: Lens) {
        const SIZE: f32 = 0.007;
        for (species, position) in life.markers(lens) {
            let size_m = position.distance(lens.position) * lens.half_width() * SIZE;
            let corners = [[0.0, 2.0], [1.0, 4.0], [-1.0, 4.0], [0.0, 2.0]];
            let [red, green, blue] = nth_tint(species);
            self.trace(
                corners.map(|[x, y]| position + lens.rotation * Vec3::new(x, y, 0.0) * size_m),
                Color::opaque(red, green, blue),
            );
        }
    }
}
