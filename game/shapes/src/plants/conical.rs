use super::builder::{Card, MeshSpec, PlantVertex, spiral};
use crate::Mesh;
use glam::Vec3;

/// One straight leader with boughs that shorten and lift toward the top.
pub(super) fn grow(spec: &MeshSpec) -> Mesh<PlantVertex> {
    let MeshSpec { kind, rng, age, .. } = *spec;
    let wood = kind.bark.colour.0;
    let mut mesh = Mesh::default();
    let trunk = [Vec3::Y * -0.03, Vec3::new(0.004, 0.5, 0.0), Vec3::Y * 0.97];
    mesh.add_trunk(spec, trunk, [kind.trunk_radius, 0.001], |point| {
        (wood + (kind.bark.crown_colour().0 - wood) * point.y.max(0.0), 0.85 - 0.6 * point.y.max(0.0).sqrt())
    });
    let base = kind.crown_base * (0.8 + 0.9 * age);
    mesh.add_dead_branches(spec, base);
    let boughs = 80 + (50.0 * age) as usize;
    // From the top down, so that the boughs which hide others are drawn first.
    for index in (0..boughs).rev() {
        let rng = rng.index(index);
        let rise = (index as f32 / boughs as f32).powf(0.92);
        let out = spiral(index, rng);
        let length = kind.crown_radius
            * (1.07 - rise).powf(0.9)
            * rng.purpose("length").between(0.68, 1.05)
            * (1.05 - 0.15 * age);
        let root = Vec3::Y * (base + (0.98 - base) * rise);
        let reach = (out + Vec3::Y * (-0.2 + 0.75 * rise * rise + rng.purpose("lift").between(-0.12, 0.12))) * length;
        let lighting = |point: Vec3| {
            let outward = (point.with_y(0.0).length() / length).min(1.0);
            (point.with_y(0.0).normalize_or(out) + Vec3::Y * 0.55, (0.25 + 0.75 * outward) * (0.6 + 0.4 * rise))
        };
        let side = out.cross(Vec3::Y) * length * 0.42;
        let sag = length * 0.3 * (1.0 - rise) + 0.001;
        // Two cards make a roof over the bough, so that it has body from the side as from above.
        for tilt in [-0.75, 0.75] {
            let half_span = side * 0.8 + Vec3::Y * length * 0.36 * (tilt + rng.purpose("roll").between(-0.25, 0.25));
            mesh.add_card(&Card { tile: spec.leaves, root, reach, half_span, sag }, rng, wood, lighting);
        }
    }
    for half_span in [Vec3::X, Vec3::Z] {
        let leader = Card {
            tile: spec.leaves,
            root: Vec3::Y * 0.92,
            reach: Vec3::Y * 0.08,
            half_span: half_span * 0.016,
            sag: 0.0,
        };
        mesh.add_card(&leader, rng, wood, |_| (Vec3::Y, 1.0));
    }
    mesh
}
