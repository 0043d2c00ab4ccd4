//! Chooses which plants to draw, and how, by their size on screen.

use super::view::View;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use shapes::{
    Vertex,
    ground::Sheet,
    plants::{dice_of, model_of},
};
use std::collections::BTreeMap;
use wild::{
    land::Plant,
    math::{lift, smoothstep},
};

const STAND_M: f32 = 64.0;
/// A plant smaller than this is not drawn. It shrinks away as it nears that.
const SMALLEST_PX: f32 = 2.5;
/// Where trees are smaller than this, fewer are drawn and those wider.
const THIN_BELOW_PX: f32 = 13.0;
/// Further off, plants cover too little of one another for their order within a stand to matter.
const SORTED_WITHIN_M: f32 = 120.0;
const TYPICAL_TREE_M: f32 = 20.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    root: Vec3,
    height_m: f32,
    pub model: f32,
    tint: f32,
    /// The share of its pixels that the mesh draws. The picture draws the rest.
    pub mesh_share: f32,
    widening: f32,
    /// What it leans with. Trees stand upright.
    ground_slope: Vec2,
}

impl Vertex for Instance {
    const LAYOUT: &[usize] = &[4, 4, 2];
}

struct Member {
    instance: Instance,
    /// Of a ball round its middle that holds it.
    radius_m: f32,
    /// From 0 to 1. The highest are the first to be thinned out.
    rank: f32,
    /// Simple models become meshes sooner.
    mesh_bias: f32,
}

struct Stand {
    low: Vec3,
    high: Vec3,
    /// By rank.
    members: Vec<Member>,
}

/// Plants in squares that can be culled whole.
pub struct Stands(Vec<Stand>);

impl Stands {
    pub fn new(plants: &[Plant], sheet: &Sheet) -> Self {
        let mut stands: BTreeMap<[i32; 2], Stand> = BTreeMap::new();
        for plant in plants {
            let (dice, on_sheet) = (dice_of(plant), plant.position - sheet.origin);
            let root = lift(plant.position, sheet.heights_m.sample(on_sheet));
            let ground_slope = if plant.kind.is_tree() { Vec2::ZERO } else { sheet.heights_m.gradient(on_sheet) };
            let instance = Instance {
                root,
                height_m: plant.height_m,
                model: model_of(plant) as f32,
                tint: dice.purpose("tint").unit(),
                mesh_share: 0.0,
                widening: 1.0,
                ground_slope,
            };
            let (square, spread_m) = ((plant.position / STAND_M).floor().as_ivec2(), plant.crown_radius_m() * 1.2);
            let stand = stands.entry(square.into()).or_insert(Stand { low: root, high: root, members: Vec::new() });
            stand.low = stand.low.min(root - Vec3::new(spread_m, 0.0, spread_m));
            stand.high = stand.high.max(root + Vec3::new(spread_m, plant.height_m * 1.1, spread_m));
            stand.members.push(Member {
                instance,
                radius_m: spread_m.hypot(plant.height_m * 0.55),
                rank: dice.purpose("rank").unit(),
                mesh_bias: if plant.kind.is_tree() { 1.0 } else { 2.2 },
            });
        }
        stands.values_mut().for_each(|stand| stand.members.sort_by(|a, b| a.rank.total_cmp(&b.rank)));
        Self(stands.into_values().collect())
    }

    /// The plants that a lens sees, roughly nearest first.
    pub fn seen(&self, view: &View, mesh_from_px: f32) -> Vec<Instance> {
        let kept_at = |distance_m: f32| (view.focal_px() * TYPICAL_TREE_M / distance_m / THIN_BELOW_PX).powi(2);
        let in_view = self.0.iter().filter(|stand| view.sees_box(stand.low, stand.high));
        let mut stands: Vec<_> = in_view.map(|it| (view.eye.clamp(it.low, it.high).distance(view.eye), it)).collect();
        // Distances are positive, so their bits sort as they do.
        stands.sort_by_key(|(distance_m, _)| distance_m.to_bits());
        let (mut seen, mut near_count) = (Vec::new(), 0);
        for (stand_m, stand) in stands {
            let most_kept = kept_at(stand_m);
            for member in stand.members.iter().take_while(|member| member.rank < most_kept) {
                let mut instance = member.instance;
                let middle = instance.root + Vec3::Y * instance.height_m / 2.0;
                let distance_m = middle.distance(view.eye).max(0.1);
                let (size_px, kept) = (1.6 * member.radius_m * view.focal_px() / distance_m, kept_at(distance_m));
                let grown =
                    smoothstep(SMALLEST_PX, SMALLEST_PX * 1.8, size_px) * smoothstep(kept, kept * 0.8, member.rank);
                if grown > 0.0 && view.sees_ball(middle, member.radius_m) {
                    let sharp_px =
                        1.6 * member.radius_m * view.sharp_px_per_m(distance_m).max(view.focal_px() / distance_m * 0.3);
                    instance.height_m *= grown;
                    instance.widening = kept.clamp(0.15, 1.0).sqrt().recip();
                    instance.mesh_share =
                        smoothstep(mesh_from_px * 0.88, mesh_from_px * 1.12, sharp_px * member.mesh_bias);
                    seen.push(instance);
                }
            }
            if stand_m < SORTED_WITHIN_M {
                near_count = seen.len();
            }
        }
        seen[..near_count].sort_by_cached_key(|plant| plant.root.distance_squared(view.eye).to_bits());
        seen
    }

    /// The plants in a light's view whose shadows are worth a few texels.
    pub fn casting(&self, view: &View, texel_m: f32) -> impl Iterator<Item = Instance> {
        let members =
            self.0.iter().filter(|stand| view.sees_box(stand.low, stand.high)).flat_map(|stand| &stand.members);
        let middle = |member: &Member| member.instance.root + Vec3::Y * member.instance.height_m / 2.0;
        members
            .filter(move |member| member.radius_m > texel_m && view.sees_ball(middle(member), member.radius_m))
            .map(|member| member.instance)
    }
}
