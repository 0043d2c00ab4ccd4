use super::{
    builder::{Card, PlantVertex, spiral},
    leaves::Tile,
};
use crate::Mesh;
use base::random::Dice;
use glam::Vec3;
use wild::land::PlantKind;

const BARK: Vec3 = Vec3::new(0.13, 0.095, 0.07);

/// One straight leader with boughs that shorten and lift toward the top. `age` runs from 0 to 1.
pub(super) fn spruce(dice: Dice, age: f32) -> Mesh<PlantVertex> {
    let shape = PlantKind::Spruce.proportions();
    let mut mesh = Mesh::default();
    let trunk = [Vec3::Y * -0.03, Vec3::new(0.004, 0.5, 0.0), Vec3::Y * 0.97];
    mesh.add_limb(trunk, [shape.trunk_radius, 0.001], (12, 7), Tile::Bark, |point| (BARK, 0.6 - 0.3 * point.y));
    let base = shape.crown_base * (0.8 + 0.9 * age);
    let boughs = 80 + (50.0 * age) as usize;
    // From the top down, so that the boughs which hide others are drawn first.
    for index in (0..boughs).rev() {
        let dice = dice.index(index);
        let rise = (index as f32 / boughs as f32).powf(0.92);
        let out = spiral(index, dice);
        let length = shape.crown_radius
            * (1.07 - rise).powf(0.9)
            * dice.purpose("length").between(0.68, 1.05)
            * (1.05 - 0.15 * age);
        let root = Vec3::Y * (base + (0.98 - base) * rise);
        let reach = (out + Vec3::Y * (-0.2 + 0.75 * rise * rise + dice.purpose("lift").between(-0.12, 0.12))) * length;
        let lighting = |point: Vec3| {
            let outward = (point.with_y(0.0).length() / length).min(1.0);
            (point.with_y(0.0).normalize_or(out) + Vec3::Y * 0.55, (0.25 + 0.75 * outward) * (0.6 + 0.4 * rise))
        };
        let side = out.cross(Vec3::Y) * length * 0.42;
        let sag = length * 0.3 * (1.0 - rise) + 0.001;
        // Two cards make a roof over the bough, so that it has body from the side as from above.
        for tilt in [-0.75, 0.75] {
            let half_span = side * 0.8 + Vec3::Y * length * 0.36 * (tilt + dice.purpose("roll").between(-0.25, 0.25));
            mesh.add_card(&Card { tile: Tile::Spruce, root, reach, half_span, sag }, dice, BARK, lighting);
        }
    }
    for half_span in [Vec3::X, Vec3::Z] {
        let leader = Card {
            tile: Tile::Spruce,
            root: Vec3::Y * 0.92,
            reach: Vec3::Y * 0.08,
            half_span: half_span * 0.016,
            sag: 0.0,
        };
        mesh.add_card(&leader, dice, BARK, |_| (Vec3::Y, 1.0));
    }
    mesh
}
