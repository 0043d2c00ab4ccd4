//! Chooses which plants to draw, and whether as meshes or impostors, by their size on screen.

use crate::draw::{frustum::Frustum, quality::Budget};
use base::math::{lift, smoothstep};
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec3};
use shapes::{
    Vertex,
    ground::{Area, GroundMaps},
    plants::{model_of, rng_of},
};
use std::{cell::RefCell, collections::BTreeMap, sync::Arc};
use wild::land::PlantRef;

const CHUNK_M: f32 = 64.0;
/// A plant's size, for the choices below, is this many radii of its bounding sphere.
const SIZE_IN_RADII: f32 = 1.6;
/// A plant smaller than this is not drawn. It shrinks away as it nears that.
const SMALLEST_PX: f32 = 2.5;
/// Where trees are smaller than this, fewer are drawn and those wider.
const THIN_BELOW_PX: f32 = 13.0;
const TYPICAL_TREE_M: f32 = 20.0;
/// Further off, plants cover too little of one another for their order within a chunk to matter.
const SORTED_WITHIN_M: f32 = 120.0;
/// Little of so small a chunk can lie outside the picture, so its plants are not culled one by one.
const CULLED_WHOLE_BELOW_PX: f32 = 100.0;
/// An impostor fades into its mesh between these shares of the budget's size.
const MESH_FADE_FROM: f32 = 0.88;
const MESH_FADE_TO: f32 = 1.12;
/// The models of undergrowth are simple, so they become meshes sooner.
const UNDERGROWTH_MESH_BIAS: f32 = 2.2;

/// One plant as the shaders get it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PlantInstance {
    root: Vec3,
    height_m: f32,
    pub model: f32,
    tint: f32,
    /// The share of its pixels that the mesh draws. The impostor draws the rest.
    pub mesh_share: f32,
    widening: f32,
    /// What it leans with. Trees stand upright.
    ground_slope: Vec2,
}

impl PlantInstance {
    pub fn of(plant: PlantRef, maps: &GroundMaps) -> Self {
        let on_map = plant.position - maps.origin;
        Self {
            root: lift(plant.position, maps.heights_m.sample(on_map)),
            height_m: plant.height_m,
            model: model_of(plant) as f32,
            tint: rng_of(&plant).purpose("tint").unit(),
            mesh_share: 0.0,
            widening: 1.0,
            ground_slope: if plant.kind.is_tree() { Vec2::ZERO } else { maps.heights_m.gradient(on_map) },
        }
    }

    fn middle(&self) -> Vec3 {
        self.root + Vec3::Y * self.height_m / 2.0
    }
}

impl Vertex for PlantInstance {
    const LAYOUT: &[usize] = &[4, 4, 2];
}

struct ChunkPlant {
    instance: PlantInstance,
    /// Of its bounding sphere.
    radius_m: f32,
    /// From 0 to 1. The highest are the first to be thinned out.
    rank: f32,
}

/// The trees or the undergrowth of one square. They are kept apart, since undergrowth vanishes first.
struct PlantChunk {
    square: IVec2,
    low: Vec3,
    high: Vec3,
    /// Of its largest plant.
    radius_m: f32,
    mesh_bias: f32,
    /// By rank.
    plants: Vec<ChunkPlant>,
}

/// Plants in chunks that can be culled whole.
pub struct PlantGrid {
    chunks: Vec<PlantChunk>,
    /// Of the lens and of its reflection.
    last_choices: [RefCell<Option<PlantChoice>>; 2],
}

struct PlantChoice {
    frustum: Frustum,
    visible: Arc<VisiblePlants>,
}

/// Roughly nearest first. A plant that is fading from one form to the other is in both lists.
pub struct VisiblePlants {
    pub meshes: Vec<PlantInstance>,
    pub impostors: Vec<PlantInstance>,
}

impl PlantGrid {
    pub fn new<'a>(plants: impl Iterator<Item = PlantRef<'a>>, maps: &GroundMaps) -> Self {
        let mut chunks = BTreeMap::new();
        for plant in plants {
            let instance = PlantInstance::of(plant, maps);
            let root = instance.root;
            let square = square_of(plant.position);
            let is_tree = plant.kind.is_tree();
            let spread_m = plant.crown_radius_m() * 1.2;
            let radius_m = spread_m.hypot(plant.height_m * 0.55);
            let chunk = chunks.entry((square.to_array(), is_tree)).or_insert(PlantChunk {
                square,
                low: root,
                high: root,
                radius_m,
                mesh_bias: if is_tree { 1.0 } else { UNDERGROWTH_MESH_BIAS },
                plants: Vec::new(),
            });
            chunk.radius_m = chunk.radius_m.max(radius_m);
            chunk.low = chunk.low.min(root - Vec3::new(spread_m, 0.0, spread_m));
            chunk.high = chunk.high.max(root + Vec3::new(spread_m, plant.height_m * 1.1, spread_m));
            chunk.plants.push(ChunkPlant { instance, radius_m, rank: rng_of(&plant).purpose("rank").unit() });
        }
        chunks.values_mut().for_each(|chunk| chunk.plants.sort_by(|a, b| a.rank.total_cmp(&b.rank)));
        Self { chunks: chunks.into_values().collect(), last_choices: Default::default() }
    }

    /// Makes again the chunks that a change within `changed` can alter.
    pub fn rebuild<'a>(&mut self, plants: impl Iterator<Item = PlantRef<'a>>, maps: &GroundMaps, changed: Area) {
        let Area { low, high } = changed.widened(2.0 * maps.heights_m.spacing_m());
        let is_touched = |square: IVec2| square.cmpge(square_of(low)).all() && square.cmple(square_of(high)).all();
        let touched = plants.filter(|it| is_touched(square_of(it.position)));
        self.chunks.retain(|chunk| !is_touched(chunk.square));
        self.chunks.extend(Self::new(touched, maps).chunks);
        self.chunks.sort_by_key(|chunk| chunk.square.to_array());
        self.last_choices = Default::default();
    }

    /// In play, a view that has hardly moved keeps its last choice.
    pub fn visible(&self, frustum: &Frustum, budget: &Budget) -> Arc<VisiblePlants> {
        let mut last = self.last_choices[usize::from(frustum.is_mirrored)].borrow_mut();
        let kept = last.take().filter(|last| budget.is_live && frustum.is_much_like(&last.frustum));
        let choose =
            || PlantChoice { frustum: *frustum, visible: Arc::new(self.choose(frustum, budget.plant_mesh_px)) };
        last.insert(kept.unwrap_or_else(choose)).visible.clone()
    }

    fn choose(&self, frustum: &Frustum, mesh_from_px: f32) -> VisiblePlants {
        let eye = frustum.eye;
        let focal_px = frustum.focal_px();
        let is_large_enough =
            |it: &&PlantChunk| SIZE_IN_RADII * it.radius_m * focal_px > SMALLEST_PX * it.distance_m(eye);
        let large_enough = self.chunks.iter().filter(is_large_enough);
        let mut chunks: Vec<_> = large_enough.filter(|chunk| frustum.sees_box(chunk.low, chunk.high)).collect();
        // Distances are positive, so their bits sort as they do.
        chunks.sort_by_cached_key(|chunk| chunk.distance_m(eye).to_bits());
        let mut visible = Vec::with_capacity(chunks.len() * 32);
        let mut near_count = 0;
        for chunk in chunks {
            chunk.add_visible(frustum, mesh_from_px, &mut visible);
            if chunk.distance_m(eye) < SORTED_WITHIN_M {
                near_count = visible.len();
            }
        }
        visible[..near_count].sort_by_cached_key(|plant| plant.root.distance_squared(eye).to_bits());
        let meshes = visible.iter().copied().filter(|plant| plant.mesh_share > 0.0).collect();
        visible.retain(|plant| plant.mesh_share < 1.0);
        VisiblePlants { meshes, impostors: visible }
    }

    /// The plants in a light's frustum whose radius is more than `smallest_m`.
    pub fn shadow_casters(&self, frustum: &Frustum, smallest_m: f32) -> Vec<PlantInstance> {
        self.chunks
            .iter()
            .filter(|chunk| chunk.radius_m > smallest_m && frustum.sees_box(chunk.low, chunk.high))
            .flat_map(|chunk| &chunk.plants)
            .filter(|plant| plant.radius_m > smallest_m && frustum.sees_sphere(plant.instance.middle(), plant.radius_m))
            .map(|plant| plant.instance)
            .collect()
    }
}

impl PlantChunk {
    fn distance_m(&self, eye: Vec3) -> f32 {
        eye.clamp(self.low, self.high).distance(eye)
    }

    fn add_visible(&self, frustum: &Frustum, mesh_from_px: f32, visible: &mut Vec<PlantInstance>) {
        let focal_px = frustum.focal_px();
        let most_px_per_m = focal_px / self.distance_m(frustum.eye);
        // Most chunks are far off, and are spared some of the tests.
        let has_no_mesh =
            SIZE_IN_RADII * self.radius_m * most_px_per_m * self.mesh_bias < mesh_from_px * MESH_FADE_FROM;
        let is_culled_whole = CHUNK_M * most_px_per_m < CULLED_WHOLE_BELOW_PX;
        for plant in self.plants.iter().take_while(|plant| plant.rank < kept_share(most_px_per_m)) {
            let mut instance = plant.instance;
            let middle = instance.middle();
            let distance_m = middle.distance(frustum.eye).max(0.1);
            let px_per_m = focal_px / distance_m;
            let size_m = SIZE_IN_RADII * plant.radius_m;
            let size_px = size_m * px_per_m;
            let kept = kept_share(px_per_m);
            if size_px <= SMALLEST_PX
                || plant.rank >= kept
                || !(is_culled_whole || frustum.sees_sphere(middle, plant.radius_m))
            {
                continue;
            }
            instance.height_m *= smoothstep(SMALLEST_PX, SMALLEST_PX * 1.8, size_px);
            // Those next to be thinned out shrink, and the rest widen to cover as much.
            if kept < 1.25 {
                instance.height_m *= smoothstep(kept, kept * 0.8, plant.rank);
                instance.widening = kept.clamp(0.15, 1.0).sqrt().recip();
            }
            if !has_no_mesh {
                let sharp_px = size_m * frustum.sharp_px_per_m(distance_m).max(px_per_m * 0.3);
                instance.mesh_share =
                    smoothstep(mesh_from_px * MESH_FADE_FROM, mesh_from_px * MESH_FADE_TO, sharp_px * self.mesh_bias);
            }
            visible.push(instance);
        }
    }
}

fn square_of(point: Vec2) -> IVec2 {
    (point / CHUNK_M).floor().as_ivec2()
}

/// The share of plants that are drawn at a scale. Above 1, all are.
fn kept_share(px_per_m: f32) -> f32 {
    (px_per_m * (TYPICAL_TREE_M / THIN_BELOW_PX)).powi(2)
}
