//! Plants as the shaders get them, sorted into squares of ground that can be culled whole.

use base::math::lift;
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec3};
use shapes::{
    Vertex,
    ground::{Area, GroundMaps},
    plants::{FALLEN_LENGTH, model_of, rng_of},
};
use std::{collections::BTreeMap, sync::Arc};
use wild::{
    flora::{Form, Specimen},
    land::Land,
};

pub(super) const CHUNK_M: f32 = 64.0;

/// One plant as the shaders get it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PlantInstance {
    pub root: Vec3,
    pub height_m: f32,
    /// Its fraction is the share of the plant's height that browsers have stripped.
    pub model: f32,
    tint: f32,
    /// The share of its pixels that the mesh draws. The impostor draws the rest.
    pub mesh_share: f32,
    pub(super) widening: f32,
    /// What it leans with. Trees stand upright.
    ground_slope: Vec2,
}

impl PlantInstance {
    /// None if the land has no such kind of plant.
    pub fn of(specimen: &Specimen, land: &Land, maps: &GroundMaps) -> Option<Self> {
        let plant = land.look_up(&specimen.plant)?;
        let on_map = plant.position - maps.origin;
        let root = lift(plant.position, maps.heights_m.sample(on_map));
        let is_upright = plant.kind.is_tree() && specimen.form != Form::Fallen;
        Some(Self {
            root,
            height_m: plant.height_m,
            model: model_of(&land.plant_kinds, plant, specimen.form) as f32 + specimen.stripped,
            tint: rng_of(&plant).purpose("tint").unit(),
            mesh_share: 0.0,
            widening: 1.0,
            ground_slope: if is_upright { Vec2::ZERO } else { maps.heights_m.gradient(on_map) },
        })
    }

    /// Without its slope.
    pub fn as_impostor(&self) -> [f32; 8] {
        std::array::from_fn(|index| bytemuck::cast_ref::<_, [f32; 10]>(self)[index])
    }

    pub(super) fn middle(&self) -> Vec3 {
        self.root + Vec3::Y * self.height_m / 2.0
    }
}

impl Vertex for PlantInstance {
    const LAYOUT: &[usize] = &[4, 4, 2];
}

pub(super) struct ChunkPlant {
    pub instance: PlantInstance,
    /// Of its bounding sphere.
    pub radius_m: f32,
    /// From 0 to 1. The highest are the first to be thinned out.
    pub rank: f32,
    /// An impostor faces the light, so that of a fallen trunk would cast its shadow where the trunk is not.
    pub casts_shadow: bool,
}

/// The trees or the undergrowth of one square. They are kept apart, since undergrowth vanishes first.
pub(super) struct PlantChunk {
    pub square: IVec2,
    pub low: Vec3,
    pub high: Vec3,
    /// Of its largest plant.
    pub radius_m: f32,
    pub is_trees: bool,
    /// By rank.
    pub plants: Vec<ChunkPlant>,
}

/// Plants in chunks that can be culled whole. A clone shares them.
#[derive(Clone)]
pub struct PlantChunks(pub(super) Vec<Arc<PlantChunk>>);

impl PlantChunks {
    pub fn new(specimens: impl Iterator<Item = Specimen>, land: &Land, maps: &GroundMaps) -> Self {
        let mut chunks = BTreeMap::new();
        for specimen in specimens {
            let Some((plant, instance)) = land.look_up(&specimen.plant).zip(PlantInstance::of(&specimen, land, maps))
            else {
                continue;
            };
            let root = instance.root;
            let square = square_of(plant.position);
            let is_tree = plant.kind.is_tree() && matches!(specimen.form, Form::Grown | Form::Snag);
            let spread_m = match specimen.form {
                Form::Fallen => plant.height_m * FALLEN_LENGTH * 1.1,
                Form::Sapling => plant.crown_radius_m() * 1.6,
                Form::Grown | Form::Snag => plant.crown_radius_m() * 1.2,
            };
            let radius_m = spread_m.hypot(plant.height_m * 0.55);
            let chunk = chunks.entry((square.to_array(), is_tree)).or_insert(PlantChunk {
                square,
                low: root,
                high: root,
                radius_m,
                is_trees: is_tree,
                plants: Vec::new(),
            });
            chunk.radius_m = chunk.radius_m.max(radius_m);
            chunk.low = chunk.low.min(root - Vec3::new(spread_m, 0.0, spread_m));
            chunk.high = chunk.high.max(root + Vec3::new(spread_m, plant.height_m * 1.1, spread_m));
            chunk.plants.push(ChunkPlant {
                instance,
                radius_m,
                rank: rng_of(&plant).purpose("rank").unit(),
                casts_shadow: specimen.form != Form::Fallen,
            });
        }
        chunks.values_mut().for_each(|chunk| chunk.plants.sort_by(|a, b| a.rank.total_cmp(&b.rank)));
        Self(chunks.into_values().map(Arc::new).collect())
    }

    /// Makes again the chunks that a change within `changed` can alter.
    pub fn rebuild(
        &mut self,
        specimens: impl Iterator<Item = Specimen>,
        land: &Land,
        maps: &GroundMaps,
        changed: Area,
    ) {
        let Area { low, high } = changed.widened(2.0 * maps.heights_m.spacing_m());
        let is_touched = |square: IVec2| square.cmpge(square_of(low)).all() && square.cmple(square_of(high)).all();
        self.0.retain(|chunk| !is_touched(chunk.square));
        self.0.extend(Self::new(specimens.filter(|it| is_touched(square_of(it.plant.position))), land, maps).0);
        self.0.sort_by_key(|chunk| chunk.square.to_array());
    }
}

impl PlantChunk {
    pub fn distance_m(&self, eye: Vec3) -> f32 {
        eye.clamp(self.low, self.high).distance(eye)
    }
}

fn square_of(point: Vec2) -> IVec2 {
    (point / CHUNK_M).floor().as_ivec2()
}
