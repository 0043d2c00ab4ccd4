//! Trees that fork: a trunk puts out limbs toward the rim of its crown, limbs put out branches,
//! and branches end in leaves.

use super::builder::{Card, LimbDetail, MeshSpec, PlantVertex, any_way, spiral};
use crate::{Mesh, mesh::curve};
use base::{math::smoothstep, random::KeyedRng};
use glam::Vec3;
use wild::catalog::plant_kind::BarkTexture;

/// An older tree is broader, more crooked and stouter.
pub(super) fn grow(spec: &MeshSpec) -> Mesh<PlantVertex> {
    let MeshSpec { kind, rng, age, .. } = *spec;
    let habit = kind.branching.as_ref().expect("a plant's file is checked when it is read");
    let foot_colour = kind.bark.colour.0;
    let crown_colour = kind.bark.crown_colour().0;
    let limb_bark = spec.layout.bark(BarkTexture::Furrowed);
    let base = kind.crown_base * (0.75 + 0.3 * age);
    // A bush is a dome that sits on the ground.
    let centre = Vec3::Y * if base > 0.0 { base + (1.0 - base) * 0.45 } else { 0.22 };
    let spread = kind.crown_radius * (0.78 + 0.22 * age);
    let radii = Vec3::new(spread, 1.0 - centre.y, spread);
    let openness = |point: Vec3| {
        let within = (point - centre) / radii;
        (0.22 + 0.78 * smoothstep(0.25, 1.0, within.length())) * (0.8 + 0.2 * within.y.clamp(-1.0, 1.0))
    };
    let bark =
        |point: Vec3| (foot_colour.lerp(crown_colour, smoothstep(0.3, 0.75, point.y)), openness(point).max(0.45));
    let crook = |rng: KeyedRng| any_way(rng.purpose("crook")) * habit.crookedness * (0.6 + 0.6 * age);

    let mut wood = Mesh::default();
    let mut foliage = Mesh::default();
    // Animals cling to such a trunk, so it keeps to its kind's proportions exactly.
    let is_climbed = kind.climbable;
    let top = Vec3::Y * habit.leader + crook(rng.index(1));
    let sway = if is_climbed { top.with_y(0.0) / 4.0 } else { crook(rng) * 0.5 };
    let trunk = [Vec3::Y * -0.03, Vec3::Y * habit.leader / 2.0 + sway, top];
    let girth = kind.trunk_radius.min(0.03) * if is_climbed { 1.0 } else { 0.7 + 0.3 * age };
    if kind.is_tree() {
        wood.add_trunk(spec, trunk, [girth, girth * 0.2], bark);
    } else {
        wood.add_limb(trunk, [girth, girth * 0.2], LimbDetail { segments: 3, sides: 5 }, spec.bark(), bark);
    }
    for limb in (0..habit.limbs).rev() {
        let rng = rng.purpose("limb").index(limb);
        let rise = (limb as f32 + 0.8) / habit.limbs as f32;
        let height = if base > 0.0 { -0.62 + 1.62 * rise } else { -0.25 + 1.25 * rise };
        let rim = spiral(limb, rng) * (1.0 - height * height).max(0.0).sqrt() + Vec3::Y * height;
        let tip = centre + rim * (radii - habit.card_size * 0.55) * rng.purpose("reach").between(0.75, 1.05);
        let fork = (base * 0.9 + (habit.leader - base * 0.9) * rise) / habit.leader;
        let root = curve(trunk[0], trunk[1], trunk[2], fork);
        let path = [root, root.midpoint(tip) + crook(rng) - Vec3::Y * habit.leaf_lift * 0.03, tip];
        let thickness = girth * (1.0 - 0.75 * fork) * 0.6;
        wood.add_limb(path, [thickness, thickness * 0.25], LimbDetail { segments: 3, sides: 4 }, limb_bark, |point| {
            (crown_colour, bark(point).1)
        });
        for branch in 0..habit.branches_per_limb {
            let rng = rng.purpose("branch").index(branch);
            let from = curve(path[0], path[1], path[2], 1.0 - 0.45 * branch as f32 / habit.branches_per_limb as f32);
            let way = (any_way(rng) * Vec3::new(1.0, 0.6, 1.0) + rim * 0.5).normalize();
            let end = from + way * habit.card_size * if branch == 0 { 0.1 } else { 0.7 };
            if branch > 0 {
                wood.add_limb(
                    [from, from.midpoint(end), end],
                    [thickness * 0.3, thickness * 0.12],
                    LimbDetail { segments: 1, sides: 3 },
                    limb_bark,
                    |point| (crown_colour, bark(point).1),
                );
            }
            for card in 0..habit.cards_per_branch {
                let rng = rng.purpose("card").index(card);
                let along =
                    (any_way(rng) * Vec3::new(1.0, 0.7, 1.0) + way * 0.4 + Vec3::Y * habit.leaf_lift).normalize();
                let size = habit.card_size * rng.purpose("size").between(0.8, 1.2);
                let half_span =
                    along.cross(rim + any_way(rng.purpose("roll")) * 0.9).normalize_or(Vec3::X) * size / 2.0;
                let card = Card {
                    tile: spec.leaves,
                    root: end - along * size * 0.15,
                    reach: along * size,
                    half_span,
                    sag: 0.0,
                };
                let lighting = |point: Vec3| {
                    ((point - centre) / radii + (point - end) / size * 0.9 + Vec3::Y * 0.3, openness(point))
                };
                foliage.add_card(&card, rng, crown_colour * 0.6, lighting);
            }
        }
    }
    foliage.append(&wood);
    foliage
}
