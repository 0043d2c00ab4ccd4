//! Chooses which plants to draw, and how, by their size on screen.

use super::{quality::Budget, view::View};
use base::math::{lift, smoothstep};
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec3};
use shapes::{
    Vertex,
    ground::{Area, Sheet},
    plants::{dice_of, model_of},
};
use std::{cell::RefCell, collections::BTreeMap, sync::Arc};
use wild::land::PlantRef;

const STAND_M: f32 = 64.0;
/// A plant smaller than this is not drawn. It shrinks away as it nears that.
const SMALLEST_PX: f32 = 2.5;
/// Where trees are smaller than this, fewer are drawn and those wider.
const THIN_BELOW_PX: f32 = 13.0;
/// Further off, plants cover too little of one another for their order within a stand to matter.
const SORTED_WITHIN_M: f32 = 120.0;
const CULLED_WHOLE_BELOW_PX: f32 = 100.0;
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

impl Instance {
    pub fn of(plant: PlantRef, sheet: &Sheet) -> Self {
        let on_sheet = plant.position - sheet.origin;
        Self {
            root: lift(plant.position, sheet.heights_m.sample(on_sheet)),
            height_m: plant.height_m,
            model: model_of(plant) as f32,
            tint: dice_of(&plant).purpose("tint").unit(),
            mesh_share: 0.0,
            widening: 1.0,
            ground_slope: if plant.kind.is_tree() { Vec2::ZERO } else { sheet.heights_m.gradient(on_sheet) },
        }
    }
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
    square: IVec2,
    low: Vec3,
    high: Vec3,
    /// Of its largest member.
    radius_m: f32,
    /// By rank.
    members: Vec<Member>,
}

/// Plants in squares that can be culled whole. Trees and undergrowth stand apart, since the latter vanishes first.
pub struct Stands {
    all: Vec<Stand>,
    /// What the lens and its reflection last chose, and for which views.
    last: [RefCell<Option<Choice>>; 2],
}

type Choice = (View, Arc<Chosen>);

/// The plants that a lens sees, roughly nearest first. One that is changing over is in both lists.
pub struct Chosen {
    pub meshes: Vec<Instance>,
    pub pictures: Vec<Instance>,
}

impl Stands {
    pub fn new<'a>(plants: impl Iterator<Item = PlantRef<'a>>, sheet: &Sheet) -> Self {
        let mut stands: BTreeMap<([i32; 2], bool), Stand> = BTreeMap::new();
        for plant in plants {
            let dice = dice_of(&plant);
            let instance = Instance::of(plant, sheet);
            let root = instance.root;
            let square = (plant.position / STAND_M).floor().as_ivec2();
            let spread_m = plant.crown_radius_m() * 1.2;
            let radius_m = spread_m.hypot(plant.height_m * 0.55);
            let stand = stands.entry((square.into(), plant.kind.is_tree())).or_insert(Stand {
                square,
                low: root,
                high: root,
                radius_m,
                members: Vec::new(),
            });
            stand.radius_m = stand.radius_m.max(radius_m);
            stand.low = stand.low.min(root - Vec3::new(spread_m, 0.0, spread_m));
            stand.high = stand.high.max(root + Vec3::new(spread_m, plant.height_m * 1.1, spread_m));
            stand.members.push(Member {
                instance,
                radius_m,
                rank: dice.purpose("rank").unit(),
                mesh_bias: if plant.kind.is_tree() { 1.0 } else { 2.2 },
            });
        }
        stands.values_mut().for_each(|stand| stand.members.sort_by(|a, b| a.rank.total_cmp(&b.rank)));
        Self { all: stands.into_values().collect(), last: Default::default() }
    }

    /// Makes again the stands that a change within `changed` can alter.
    pub fn replant<'a>(&mut self, plants: impl Iterator<Item = PlantRef<'a>>, sheet: &Sheet, changed: Area) {
        let Area { low, high } = changed.widened(2.0 * sheet.heights_m.spacing_m());
        let square_of = |point: Vec2| (point / STAND_M).floor().as_ivec2();
        let is_touched = |square: IVec2| square.cmpge(square_of(low)).all() && square.cmple(square_of(high)).all();
        let touched = plants.filter(|it| is_touched(square_of(it.position)));
        self.all.retain(|stand| !is_touched(stand.square));
        self.all.extend(Self::new(touched, sheet).all);
        self.all.sort_by_key(|stand| stand.square.to_array());
        self.last = Default::default();
    }

    /// In play, a view that has hardly moved keeps its last choice.
    pub fn seen(&self, view: &View, budget: &Budget) -> Arc<Chosen> {
        let mut last = self.last[usize::from(view.is_mirrored)].borrow_mut();
        let kept = last.take().filter(|(then, _)| budget.is_live && view.is_much_like(then));
        last.insert(kept.unwrap_or_else(|| (*view, Arc::new(self.choose(view, budget.plant_mesh_px))))).1.clone()
    }

    fn choose(&self, view: &View, mesh_from_px: f32) -> Chosen {
        let focal_px = view.focal_px();
        let kept_at = |px_per_m: f32| (px_per_m * (TYPICAL_TREE_M / THIN_BELOW_PX)).powi(2);
        let away = self.all.iter().map(|it| (view.eye.clamp(it.low, it.high).distance(view.eye), it));
        let large_enough = away.filter(|&(stand_m, it)| 1.6 * it.radius_m * focal_px > SMALLEST_PX * stand_m);
        let mut stands: Vec<_> = large_enough.filter(|(_, it)| view.sees_box(it.low, it.high)).collect();
        // Distances are positive, so their bits sort as they do.
        stands.sort_by_key(|(distance_m, _)| distance_m.to_bits());
        let mut seen = Vec::with_capacity(stands.len() * 32);
        let mut near_count = 0;
        for (stand_m, stand) in stands {
            let most_px_per_m = focal_px / stand_m;
            // Most stands are far off: they hold no mesh, and little of one can lie outside the picture.
            let is_far = 1.6 * stand.radius_m * most_px_per_m * stand.members[0].mesh_bias < mesh_from_px * 0.88;
            let is_small = STAND_M * most_px_per_m < CULLED_WHOLE_BELOW_PX;
            for member in stand.members.iter().take_while(|member| member.rank < kept_at(most_px_per_m)) {
                let mut instance = member.instance;
                let middle = instance.root + Vec3::Y * instance.height_m / 2.0;
                let distance_m = middle.distance(view.eye).max(0.1);
                let px_per_m = focal_px / distance_m;
                let size_px = 1.6 * member.radius_m * px_per_m;
                let kept = kept_at(px_per_m);
                if size_px <= SMALLEST_PX
                    || member.rank >= kept
                    || !(is_small || view.sees_ball(middle, member.radius_m))
                {
                    continue;
                }
                instance.height_m *= smoothstep(SMALLEST_PX, SMALLEST_PX * 1.8, size_px);
                if kept < 1.25 {
                    instance.height_m *= smoothstep(kept, kept * 0.8, member.rank);
                    instance.widening = kept.clamp(0.15, 1.0).sqrt().recip();
                }
                if !is_far {
                    let sharp_px = 1.6 * member.radius_m * view.sharp_px_per_m(distance_m).max(px_per_m * 0.3);
                    instance.mesh_share =
                        smoothstep(mesh_from_px * 0.88, mesh_from_px * 1.12, sharp_px * member.mesh_bias);
                }
                seen.push(instance);
            }
            if stand_m < SORTED_WITHIN_M {
                near_count = seen.len();
            }
        }
        seen[..near_count].sort_by_cached_key(|plant| plant.root.distance_squared(view.eye).to_bits());
        let meshes = seen.iter().copied().filter(|plant| plant.mesh_share > 0.0).collect();
        seen.retain(|plant| plant.mesh_share < 1.0);
        Chosen { meshes, pictures: seen }
    }

    /// The plants in a light's view whose shadows are worth a few texels.
    pub fn casting(&self, view: &View, texel_m: f32) -> impl Iterator<Item = Instance> {
        let members = self
            .all
            .iter()
            .filter(move |stand| stand.radius_m > texel_m && view.sees_box(stand.low, stand.high))
            .flat_map(|stand| &stand.members);
        let middle = |member: &Member| member.instance.root + Vec3::Y * member.instance.height_m / 2.0;
        members
            .filter(move |member| member.radius_m > texel_m && view.sees_ball(middle(member), member.radius_m))
            .map(|member| member.instance)
    }
}
