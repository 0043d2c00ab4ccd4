//! Chooses which plants to draw, and whether as meshes or impostors, by their size on screen.

use super::{
    crown_cover::CrownCover,
    plant_chunks::{CHUNK_M, PlantChunk, PlantChunks, PlantInstance},
    plant_models::PlantModels,
};
use crate::{frustum::Frustum, horizon::Horizon};
use base::math::{lift, smoothstep};
use glam::{Vec2, Vec3};
use shapes::ground::{Area, GroundMaps};
use std::{cell::RefCell, sync::Arc};
use wild::{flora::Specimen, land::Land};

/// A plant's size, for the choices below, is this many radii of its bounding sphere.
const SIZE_IN_RADII: f32 = 1.6;
/// A plant smaller than this is not drawn. It shrinks away as it nears that.
const SMALLEST_PX: f32 = 2.5;
/// Where trees are smaller than this, fewer are drawn and those wider.
const THIN_BELOW_PX: f32 = 13.0;
const TYPICAL_TREE_M: f32 = 20.0;
/// Little of so small a chunk can lie outside the picture, so its plants are not culled one by one.
const CULLED_WHOLE_BELOW_PX: f32 = 100.0;
/// An impostor fades into its mesh between these shares of the budget's size.
const MESH_FADE_FROM: f32 = 0.88;
const MESH_FADE_TO: f32 = 1.12;
/// The models of undergrowth are simple, so they become meshes sooner.
const UNDERGROWTH_MESH_BIAS: f32 = 2.2;

/// A plant that is wider than this share of the picture hides others, and may be hidden by them.
const LARGE_FROM_SHARE: f32 = 0.035;
/// An impostor that is larger than this is cut to its outline, which costs vertices and saves pixels.
const TRIMMED_FROM_PX: f32 = 70.0;
/// A plant that shows less than this in its most open part is not drawn.
const LEAST_EXPOSURE: f32 = 0.02;
/// A plant of which less than the first share shows counts as ever smaller, down to the second share of its size.
const PARTLY_HIDDEN_BELOW: f32 = 0.45;
const HIDDEN_SIZE: f32 = 0.2;

pub struct PlantGrid {
    chunks: PlantChunks,
    /// Of the lens and of its reflection.
    last_choices: [RefCell<Option<PlantChoice>>; 2],
}

struct PlantChoice {
    view: PlantView,
    visible: Arc<VisiblePlants>,
}

/// All that the choice depends on, but for the ground, which follows from the frustum.
#[derive(Clone, Copy, PartialEq)]
pub struct PlantView {
    pub frustum: Frustum,
    pub mesh_from_px: f32,
    pub background_from_m: f32,
    pub static_revision: u64,
    pub is_live: bool,
}

#[derive(Default)]
pub struct VisiblePlants {
    pub sharp: PlantLists,
    pub background: PlantLists,
}

/// Each is roughly nearest first. A plant that is fading from a mesh to an impostor is both.
#[derive(Default)]
pub struct PlantLists {
    pub meshes: Vec<PlantInstance>,
    pub large_impostors: Vec<[f32; 8]>,
    pub small_impostors: Vec<[f32; 8]>,
}

/// A plant in a light's frustum, with its bounding sphere.
pub struct Caster {
    pub middle: Vec3,
    pub radius_m: f32,
    pub is_tree: bool,
}

/// A plant that is large on screen, before others have hidden it.
struct LargePlant {
    instance: PlantInstance,
    distance_m: f32,
    radius_m: f32,
    /// What decides whether it is a mesh.
    detail_px: f32,
}

impl PlantGrid {
    pub fn new(chunks: PlantChunks) -> Self {
        Self { chunks, last_choices: Default::default() }
    }

    /// Makes again the chunks that a change within `changed` can alter.
    pub fn rebuild(
        &mut self,
        specimens: impl Iterator<Item = Specimen>,
        land: &Land,
        maps: &GroundMaps,
        changed: Area,
    ) {
        self.chunks.rebuild(specimens, land, maps, changed);
        self.last_choices = Default::default();
    }

    /// In play, a view that has hardly moved keeps its last choice.
    pub fn visible(&self, view: PlantView, models: &PlantModels, horizon: Option<&Horizon>) -> Arc<VisiblePlants> {
        let mut last = self.last_choices[usize::from(view.frustum.is_mirrored)].borrow_mut();
        let is_much_like = |last: &PlantView| {
            view.frustum.is_much_like(&last.frustum)
                && view.background_from_m.is_finite() == last.background_from_m.is_finite()
        };
        let kept = last.take().filter(|last| last.view == view || (view.is_live && is_much_like(&last.view)));
        let choose = || PlantChoice { view, visible: Arc::new(self.choose(&view, models, horizon)) };
        last.insert(kept.unwrap_or_else(choose)).visible.clone()
    }

    fn choose(&self, view: &PlantView, models: &PlantModels, horizon: Option<&Horizon>) -> VisiblePlants {
        let frustum = &view.frustum;
        let eye = frustum.eye;
        let focal_px = frustum.focal_px();
        let is_hidden = |low: Vec3, high: Vec3| horizon.is_some_and(|horizon| horizon.hides(low, high));
        let is_seen = |it: &&Arc<PlantChunk>| {
            SIZE_IN_RADII * it.radius_m * focal_px > SMALLEST_PX * it.distance_m(eye)
                && frustum.sees_box(it.low, it.high)
                && !is_hidden(it.low, it.high)
        };
        let mut chunks: Vec<_> = self.chunks.0.iter().filter(is_seen).collect();
        // Distances are positive, so their bits sort as they do.
        chunks.sort_by_cached_key(|chunk| chunk.distance_m(eye).to_bits());
        let mut visible = VisiblePlants::default();
        let mut large = Vec::new();
        chunks.into_iter().for_each(|chunk| chunk.add_visible(view, &mut visible, &mut large));

        large.sort_by_key(|plant| plant.distance_m.to_bits());
        let mut cover = CrownCover::new();
        for LargePlant { mut instance, distance_m, radius_m, detail_px } in large {
            let (size_m, _) = models.silhouette_of(&instance);
            let spread = lift(Vec2::splat(size_m.x * instance.widening), 0.0);
            if is_hidden(instance.root - spread, instance.root + spread + Vec3::Y * size_m.y * 1.05) {
                continue;
            }
            let exposure = cover.add(&instance, models, frustum);
            if exposure.most < LEAST_EXPOSURE {
                continue;
            }
            let detail_px = detail_px * (exposure.mean / PARTLY_HIDDEN_BELOW).clamp(HIDDEN_SIZE, 1.0);
            instance.mesh_share = smoothstep(MESH_FADE_FROM, MESH_FADE_TO, detail_px / view.mesh_from_px);
            let lists = visible.lists_at(frustum.depth_m(instance.middle()) - radius_m, view);
            lists.meshes.extend((instance.mesh_share > 0.0).then_some(instance));
            if instance.mesh_share < 1.0 {
                lists.add_impostor(&instance, SIZE_IN_RADII * radius_m * focal_px / distance_m);
            }
        }
        visible
    }

    /// The plants in a light's frustum whose radius is more than `smallest_m`, nearest the light first.
    pub fn shadow_casters(
        &self,
        frustum: &Frustum,
        smallest_m: f32,
        texel_m: f32,
        matters: impl Fn(Caster) -> bool,
    ) -> PlantLists {
        let mut chunks: Vec<_> =
            self.chunks.0.iter().filter(|it| it.radius_m > smallest_m && frustum.sees_box(it.low, it.high)).collect();
        chunks.sort_by(|a, b| frustum.depth_m(a.high).total_cmp(&frustum.depth_m(b.high)));
        let mut lists = PlantLists::default();
        for (is_tree, plant) in chunks.into_iter().flat_map(|it| it.plants.iter().map(|plant| (it.is_trees, plant))) {
            let middle = plant.instance.middle();
            if plant.casts_shadow
                && plant.radius_m > smallest_m
                && frustum.sees_sphere(middle, plant.radius_m)
                && matters(Caster { middle, radius_m: plant.radius_m, is_tree })
            {
                lists.add_impostor(&plant.instance, SIZE_IN_RADII * plant.radius_m / texel_m);
            }
        }
        let depth_m = |plant: &[f32; 8]| frustum.depth_m(Vec3::from_slice(plant));
        lists.large_impostors.sort_by(|a, b| depth_m(a).total_cmp(&depth_m(b)));
        lists
    }
}

impl VisiblePlants {
    fn lists_at(&mut self, depth_m: f32, view: &PlantView) -> &mut PlantLists {
        if depth_m > view.background_from_m { &mut self.background } else { &mut self.sharp }
    }
}

impl PlantLists {
    fn add_impostor(&mut self, plant: &PlantInstance, size_px: f32) {
        let list = if size_px > TRIMMED_FROM_PX { &mut self.large_impostors } else { &mut self.small_impostors };
        list.push(plant.as_impostor());
    }
}

impl PlantChunk {
    fn add_visible(&self, view: &PlantView, visible: &mut VisiblePlants, large: &mut Vec<LargePlant>) {
        let frustum = &view.frustum;
        let focal_px = frustum.focal_px();
        let most_px_per_m = focal_px / self.distance_m(frustum.eye);
        let mesh_bias = if self.is_trees { 1.0 } else { UNDERGROWTH_MESH_BIAS };
        let large_from_px =
            (LARGE_FROM_SHARE * frustum.size().x as f32).min(view.mesh_from_px * MESH_FADE_FROM / mesh_bias);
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
            if size_px > large_from_px {
                let detail_px = size_m * frustum.sharp_px_per_m(distance_m).max(px_per_m * 0.3) * mesh_bias;
                large.push(LargePlant { instance, distance_m, radius_m: plant.radius_m, detail_px });
            } else {
                visible.lists_at(frustum.depth_m(middle) - plant.radius_m, view).add_impostor(&instance, size_px);
            }
        }
    }
}

/// The share of plants that are drawn at a scale. Above 1, all are.
fn kept_share(px_per_m: f32) -> f32 {
    (px_per_m * (TYPICAL_TREE_M / THIN_BELOW_PX)).powi(2)
}
