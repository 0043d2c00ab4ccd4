//! A young tree: a whip of a stem, with leafy shoots from near the ground.

use super::builder::{Card, LimbDetail, MeshSpec, PlantVertex, any_way, spiral};
use crate::{Mesh, mesh::curve};
use glam::Vec3;
use wild::catalog::plant_kind::BarkTexture;

const GIRTH: f32 = 0.009;
const LOWEST_SHOOT: f32 = 0.1;

pub(super) fn grow(spec: &MeshSpec) -> Mesh<PlantVertex> {
    let MeshSpec { kind, rng, .. } = *spec;
    let is_conical = kind.is_conical();
    let wood = kind.bark.crown_colour().0;
    let bark = spec.layout.bark(BarkTexture::Furrowed);
    let radius = (kind.crown_radius * 1.2).clamp(0.2, 0.4);
    let bend = if is_conical { Vec3::ZERO } else { any_way(rng).with_y(0.0) * 0.025 };
    let stem = [Vec3::Y * -0.03, Vec3::Y * 0.45 + bend, Vec3::Y * 0.92 - bend * 0.4];
    let mut limbs = Mesh::default();
    let mut foliage = Mesh::default();
    limbs.add_limb(stem, [GIRTH, GIRTH * 0.2], LimbDetail { segments: 4, sides: 5 }, bark, |point| {
        (kind.bark.colour.0.lerp(wood, 0.5 + 0.5 * point.y.max(0.0)), 0.75)
    });
    let shoots = if is_conical { 44 } else { 30 };
    // From the top down, so that the shoots which hide others are drawn first.
    for index in (0..shoots).rev() {
        let rng = rng.index(index);
        let rise = index as f32 / (shoots - 1) as f32;
        let out = spiral(index, rng);
        let outline = if is_conical { 1.1 - rise } else { (1.15 - rise) * (0.6 + 1.6 * rise) };
        let length = radius * outline * rng.purpose("length").between(0.7, 1.1);
        let root = curve(stem[0], stem[1], stem[2], LOWEST_SHOOT + (1.0 - LOWEST_SHOOT) * rise);
        let lighting = |point: Vec3| {
            let outward = (point.with_y(0.0).length() / radius).min(1.0);
            (
                point.with_y(0.0).normalize_or(out) + Vec3::Y * (0.8 * rise - 0.05),
                ((0.25 + 0.6 * outward) * (0.7 + 0.3 * rise) + 0.3 * rise * rise).min(0.9),
            )
        };
        if is_conical {
            let reach = (out + Vec3::Y * (0.9 * rise * rise - 0.05)) * length;
            for tilt in [-0.75, 0.75] {
                let half_span = (out.cross(Vec3::Y) + Vec3::Y * tilt) * length * 0.34;
                foliage.add_card(&Card { tile: spec.leaves, root, reach, half_span, sag: 0.0 }, rng, wood, lighting);
            }
            continue;
        }
        let tip = root + (out + Vec3::Y * (0.7 + 0.7 * rise)) * length * 0.5;
        let path = [root, root.midpoint(tip) + out * length * 0.1, tip];
        limbs.add_limb(path, [GIRTH * 0.3, GIRTH * 0.1], LimbDetail { segments: 2, sides: 3 }, bark, |_| (wood, 0.75));
        for card in 0..4 {
            let rng = rng.purpose("card").index(card);
            let size = rng.purpose("size").between(0.14, 0.19) * (1.0 - 0.4 * rise);
            let along = (any_way(rng) * 0.8 + out * 0.7 + Vec3::Y * (0.1 + 0.8 * rise)).normalize();
            let half_span = along.cross(out + any_way(rng.purpose("roll"))).normalize_or(Vec3::X) * size / 2.0;
            let root = curve(path[0], path[1], path[2], 1.0 - 0.25 * card as f32);
            foliage.add_card(
                &Card { tile: spec.leaves, root, reach: along * size, half_span, sag: 0.0 },
                rng,
                wood * 0.6,
                lighting,
            );
        }
    }
    foliage.append(&limbs);
    foliage
}
