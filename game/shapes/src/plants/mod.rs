//! Plants as meshes of wood and leafy cards, each 1 high and standing on the origin.

mod broadleaf;
mod builder;
mod conifer;
mod grass;
mod leaves;
mod undergrowth;

pub use builder::PlantVertex;
pub use grass::{GrassVertex, grass_patch};
pub use leaves::leaf_atlas;

use crate::Mesh;
use base::{random::Dice, store::value::Colour};
use glam::Vec3;
use strum::VariantArray;
use wild::{
    land::{Plant, PlantKind},
    weather::Conditions,
};

/// Each kind is grown young, in its prime and old.
const AGES: usize = 3;

pub struct Model {
    pub kind: PlantKind,
    pub mesh: Mesh<PlantVertex>,
    /// The cylinder that holds it.
    pub radius: f32,
    pub height: f32,
}

/// Every model, in the order that [`model_of`] counts them.
pub fn models() -> Vec<Model> {
    let grow = |kind: PlantKind, age: usize| {
        let dice = Dice::new(age as u64).key(kind as u8);
        let age = age as f32 / (AGES - 1) as f32;
        let mesh = match kind {
            PlantKind::Spruce => conifer::spruce(dice, age),
            PlantKind::Pine => broadleaf::grow(&broadleaf::PINE, dice, age),
            PlantKind::Birch => broadleaf::grow(&broadleaf::BIRCH, dice, age),
            PlantKind::Oak => broadleaf::grow(&broadleaf::OAK, dice, age),
            PlantKind::Shrub => broadleaf::grow(&broadleaf::SHRUB, dice, age),
            PlantKind::Fern => undergrowth::ferns(dice),
            PlantKind::Reed => undergrowth::reeds(dice),
            PlantKind::Boulder => undergrowth::boulder(dice),
            PlantKind::Log => undergrowth::log(dice),
        };
        let most =
            |measure: fn(Vec3) -> f32| mesh.vertices.iter().map(|vertex| measure(vertex.position)).fold(0.0, f32::max);
        Model { kind, radius: most(|point| point.with_y(0.0).length()), height: most(|point| point.y), mesh }
    };
    PlantKind::VARIANTS.iter().flat_map(|&kind| (0..AGES).map(move |age| grow(kind, age))).collect()
}

/// Dice that belong to one plant, wherever it is in the list.
pub fn dice_of(plant: &Plant) -> Dice {
    Dice::new(plant.position.x.to_bits().into()).key(plant.position.y.to_bits())
}

/// Which of [`models`] a plant is drawn with.
pub fn model_of(plant: &Plant) -> usize {
    let roll = dice_of(plant).purpose("age").unit();
    let age = if plant.kind.is_tree() { (plant.height_m - 7.0) / 7.0 + roll - 0.5 } else { roll * AGES as f32 };
    plant.kind as usize * AGES + (age as usize).min(AGES - 1)
}

/// The share of a kind's leaves that it has on.
pub fn leafiness(kind: PlantKind, conditions: &Conditions) -> f32 {
    match kind {
        PlantKind::Birch | PlantKind::Oak | PlantKind::Shrub | PlantKind::Fern => conditions.leaf(),
        _ => 1.0,
    }
}

/// The two reflectances between which the leaves of a kind's plants vary.
pub fn leaf_colours(kind: PlantKind, conditions: &Conditions) -> [Vec3; 2] {
    // Spring, summer and autumn.
    let palette = match kind {
        PlantKind::Spruce => [[0x3a542f, 0x4e6634], [0x364c34, 0x4a5c36], [0x32472e, 0x485a33]],
        PlantKind::Pine => [[0x48603e, 0x5c7242], [0x425a3e, 0x586c40], [0x42573e, 0x5a6840]],
        PlantKind::Birch => [[0x6f8e42, 0x84984a], [0x547238, 0x6a823e], [0xb8962e, 0x8c8c3a]],
        PlantKind::Oak => [[0x66803a, 0x7a883e], [0x465f30, 0x586e34], [0x8e5629, 0x80742e]],
        PlantKind::Shrub => [[0x6c9038, 0x86a044], [0x3e5630, 0x5c6c38], [0x9c4628, 0x94843a]],
        PlantKind::Fern => [[0x5c7c38, 0x6e8a3e], [0x44622e, 0x5a7236], [0x74492a, 0x84662e]],
        PlantKind::Reed => [[0x62783e, 0x748246], [0x526638, 0x6c7442], [0x86744a, 0x96845a]],
        PlantKind::Boulder | PlantKind::Log => [[0; 2]; 3],
    };
    [0, 1].map(|end| {
        let [spring, summer, autumn] = palette.map(|pair| Colour(pair[end]).linear());
        summer.lerp(spring, conditions.spring()).lerp(autumn, conditions.autumn())
    })
}
