//! Plants as meshes of wood and leafy cards, each 1 high and standing on the origin.

mod atlas;
mod bark;
mod branching;
mod builder;
mod conical;
mod dead;
mod grass;
mod leaves;
mod sapling;
mod spreading;
mod swatch;
mod trunk;
mod undergrowth;

pub use builder::PlantVertex;
pub use grass::{GrassVertex, grass_patch};
pub use leaves::leaf_atlas;
pub use swatch::Swatches;

use crate::Mesh;
use atlas::Layout;
use base::{data::Embedded, random::KeyedRng};
use builder::MeshSpec;
use glam::{Vec2, Vec3, Vec4};
use wild::{
    catalog::{
        PlantKind, Region,
        plant_kind::{Habit, MOST_PLANT_KINDS},
    },
    flora::Form,
    land::{Plant, PlantRef},
};

/// Each kind is grown young, in its prime and old.
pub const AGES: usize = 3;
/// Each tree and shrub is also grown in these forms. One fallen trunk serves them all.
const WOODY_FORMS: [Form; 2] = [Form::Sapling, Form::Snag];
pub const MOST_MODELS: usize = MOST_PLANT_KINDS * (AGES + WOODY_FORMS.len()) + 1;
pub use dead::FALLEN_LENGTH;

pub struct PlantModel {
    pub kind: Embedded<PlantKind>,
    pub form: Form,
    pub mesh: Mesh<PlantVertex>,
    /// The cylinder that holds it.
    pub radius: f32,
    pub height: f32,
}

/// Every model of a land's kinds, in the order that [`model_of`] counts them.
pub fn models(kinds: &[Embedded<PlantKind>]) -> Vec<PlantModel> {
    let layout = Layout::new(kinds);
    let grow = |index: usize, age: usize, form: Form| {
        let kind = &kinds[index];
        let spec = MeshSpec {
            kind,
            layout: &layout,
            leaves: layout.leaves(index),
            rng: KeyedRng::new(age as u64).index(kind.seed),
            age: age as f32 / (AGES - 1) as f32,
        };
        let grown = || match kind.habit {
            Habit::Conical => conical::grow(&spec),
            Habit::Branching => branching::grow(&spec),
            Habit::Rosettes => undergrowth::rosettes(&spec),
            Habit::Stems => undergrowth::stems(&spec),
            Habit::Block => undergrowth::block(&spec),
            Habit::Spreading => spreading::grow(&spec),
            Habit::Spire => undergrowth::spires(&spec),
            Habit::Fallen => undergrowth::fallen(&spec),
        };
        let mesh = match form {
            Form::Sapling if kind.is_tree() => sapling::grow(&spec),
            Form::Sapling | Form::Grown => grown(),
            Form::Snag => dead::snag(grown()),
            Form::Fallen => dead::fallen_trunk(&spec),
        };
        let most =
            |measure: fn(Vec3) -> f32| mesh.vertices.iter().map(|vertex| measure(vertex.position)).fold(0.0, f32::max);
        PlantModel {
            kind: kind.clone(),
            form,
            radius: most(|point| point.with_y(0.0).length()),
            height: most(|point| point.y),
            mesh,
        }
    };
    let grown = (0..kinds.len()).flat_map(|index| (0..AGES).map(move |age| grow(index, age, Form::Grown)));
    let woody = || (0..kinds.len()).filter(|&index| kinds[index].is_woody());
    let others = woody().flat_map(|index| WOODY_FORMS.map(|form| grow(index, AGES / 2, form)));
    grown.chain(others).chain(woody().next().map(|index| grow(index, 0, Form::Fallen))).collect()
}

/// The corners of a kind's foliage in [`leaf_atlas`]. A spray grows from the middle of the first one's row.
pub fn leaf_tile(kinds: &[Embedded<PlantKind>], kind_index: usize) -> Vec4 {
    let tile = Layout::new(kinds).leaves(kind_index);
    Vec4::from((tile.uv(Vec2::ZERO), tile.uv(Vec2::ONE)))
}

/// Random numbers that belong to one plant, wherever it is in the list.
pub fn rng_of(plant: &Plant) -> KeyedRng {
    KeyedRng::new(plant.position.x.to_bits().into()).key(plant.position.y.to_bits())
}

/// Which of [`models`] a plant is drawn with.
pub fn model_of(kinds: &[Embedded<PlantKind>], plant: PlantRef, form: Form) -> usize {
    if form != Form::Grown {
        let earlier = if form == Form::Fallen { kinds } else { &kinds[..plant.kind_index] };
        let own = WOODY_FORMS.iter().position(|&other| other == form).unwrap_or(0);
        return kinds.len() * AGES + earlier.iter().filter(|kind| kind.is_woody()).count() * WOODY_FORMS.len() + own;
    }
    let roll = rng_of(&plant).purpose("age").unit();
    let age = if plant.kind.is_tree() { (plant.height_m - 7.0) / 7.0 + roll - 0.5 } else { roll * AGES as f32 };
    plant.kind_index * AGES + (age as usize).min(AGES - 1)
}

/// The share of a kind's leaves that it has on at a time of year.
pub fn leafiness(kind: &PlantKind, region: &Region, year: f32) -> f32 {
    if kind.is_deciduous() { region.foliage.in_leaf.at(year) } else { 1.0 }
}

/// The two reflectances between which the leaves of a kind's plants vary at a time of year.
pub fn leaf_colours(kind: &PlantKind, region: &Region, year: f32) -> [Vec3; 2] {
    let Some(leaves) = &kind.leaves else { return [Vec3::ZERO; 2] };
    [0, 1].map(|end| {
        let green = leaves.mature[end].linear().lerp(leaves.fresh[end].linear(), region.foliage.fresh.at(year));
        green.lerp(leaves.turned[end].linear(), region.foliage.turned.at(year))
    })
}
