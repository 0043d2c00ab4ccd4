//! Parts too thin for the skin's distance field.

use super::{AnimalVertex, on_side, slot};
use crate::{Mesh, mesh::curve};
use glam::Vec3;
use std::f32::consts::PI;
use wild::{
    catalog::body::{Body, Bone, Ear, Eye},
    math::smoothstep,
};

const SIDES: [f32; 2] = [1.0, -1.0];

fn rigid(bone: usize, position: Vec3, normal: Vec3, colour: Vec3, fur: f32) -> AnimalVertex {
    AnimalVertex {
        position,
        openness: 0.9,
        normal,
        fur,
        colour,
        bones: [bone as f32; 4],
        weights: [1.0, 0.0, 0.0, 0.0],
    }
}

pub(super) fn eyes_and_ears(body: &Body) -> Mesh<AnimalVertex> {
    let mut mesh = Mesh::default();
    for side in SIDES {
        add_eye(&mut mesh, &body.eye, side);
        add_ear(&mut mesh, &body.ear, side);
    }
    mesh
}

fn add_eye(mesh: &mut Mesh<AnimalVertex>, eye: &Eye, side: f32) {
    const RINGS: usize = 5;
    let (centre, gaze) = (on_side(eye.at, side), Vec3::new(0.6, 0.15, side).normalize());
    let ring = |index: usize| {
        let (sin, cos) = (index as f32 / RINGS as f32 * PI * 0.7).sin_cos();
        (centre + gaze * cos * eye.radius_m.0, sin * eye.radius_m.0)
    };
    mesh.add_tube(&(0..=RINGS).map(ring).collect::<Vec<_>>(), 8, |point| {
        let colour = if point.ring == 2 { eye.colour.linear() } else { Vec3::splat(0.004) };
        rigid(Bone::Head as usize, point.position, (point.position - centre).normalize_or(gaze), colour, -1.0)
    });
}

/// A cupped leaf that opens forward, with a lining just inside it.
fn add_ear(mesh: &mut Mesh<AnimalVertex>, ear: &Ear, side: f32) {
    const STEPS: usize = 6;
    let (from, to) = (on_side(ear.from, side), on_side(ear.to, side));
    let along = (to - from).normalize_or(Vec3::Y);
    let opening = Vec3::new(1.0, 0.0, side * 0.55).reject_from(along).normalize_or(Vec3::X);
    let across = along.cross(opening);
    for facing in [1.0, -1.0] {
        mesh.add_sheet(4, STEPS, |column, row| {
            let (share, turn) = (row as f32 / STEPS as f32, (column as f32 / 2.0 - 1.0) * 1.35 * -facing);
            let from_widest =
                (share - ear.widest) / if share < ear.widest { ear.widest + 0.12 } else { 1.001 - ear.widest };
            let radius_m = ear.radius_m.0 * (1.0 - from_widest.abs().powf(1.3 + 1.6 * ear.widest));
            let outward = across * turn.sin() - opening * turn.cos();
            let position = from.lerp(to, share) + (outward * (0.96 + 0.04 * facing) + opening * 0.4) * radius_m;
            let hollow = smoothstep(1.0, 0.0, turn.abs()) * (1.0 - share) * 0.85;
            let colour = if facing > 0.0 {
                ear.outside.linear() * (1.0 - 0.5 * share * share)
            } else {
                ear.inside.linear() * (1.0 - hollow)
            };
            rigid(slot(Bone::Ear, side), position, outward * facing, colour, 1.0)
        });
    }
}

pub(super) fn antlers(body: &Body) -> Mesh<AnimalVertex> {
    const RINGS: usize = 7;
    let (root_colour, tip_colour) = (Vec3::new(0.11, 0.07, 0.04), Vec3::new(0.5, 0.42, 0.3));
    let mut mesh = Mesh::default();
    for (tine, side) in body.antlers.iter().flat_map(|tine| SIDES.map(|side| (tine, side))) {
        let ring = |index: usize| {
            let share = index as f32 / RINGS as f32;
            (
                on_side(curve(tine.from, tine.through, tine.to, share), side),
                tine.radius_m.0 * (1.0 - 0.3 * share - 0.62 * share.powi(4)),
            )
        };
        mesh.add_tube(&(0..=RINGS).map(ring).collect::<Vec<_>>(), 6, |point| {
            let colour = root_colour.lerp(tip_colour, (point.ring as f32 / RINGS as f32).powi(3));
            rigid(Bone::Head as usize, point.position, point.normal, colour, 0.0)
        });
    }
    mesh
}
