//! The scene nodes that a valley is stored in. Their UUIDs and field names are part of the file format.

use film::Moment;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        math::aabb::AxisAlignedBoundingBox,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::{BinaryBlob, error::VisitError, prelude::*},
    },
    engine::SerializationContext,
    graph::constructor::ConstructorProvider,
    scene::{
        base::Base,
        debug::SceneDrawingContext,
        graph::Graph,
        node::{Node, NodeTrait, constructor::NodeConstructor},
    },
};
use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::Arc,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};
use wild::{catalog::Species, land::Land};

/// The land: heights, water, biomes and plants. It always lies at the origin, whatever its transform.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "5d1c2f0e-7b43-4a6a-9a57-3f0c8e21b6d4")]
#[reflect(derived_type = "Node")]
pub struct ValleyNode {
    pub(super) base: Base,
    /// Decides the animals' random choices and the weather. Changing it leaves the land as it is.
    pub(super) seed: u64,
    #[reflect(hidden)]
    pub(super) land: StoredLand,
    /// What the recorder or the game wants drawn next.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) staged: Option<(Arc<[Species]>, Moment)>,
}

impl ValleyNode {
    pub fn land(&self) -> Option<&Arc<Land>> {
        self.land.0.as_ref()
    }
}

/// Saved as one compressed blob, since the editor writes scenes as text.
#[derive(Clone, Default)]
pub(super) struct StoredLand(pub Option<Arc<Land>>);

impl Visit for StoredLand {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut bytes = self.0.as_ref().filter(|_| !visitor.is_reading()).map(|land| land.pack()).unwrap_or_default();
        BinaryBlob { vec: &mut bytes }.visit(name, visitor)?;
        if visitor.is_reading() {
            self.0 = Some(Arc::new(Land::unpack(&bytes).map_err(VisitError::User)?));
        }
        Ok(())
    }
}

impl fmt::Debug for StoredLand {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "land of {:?} m", self.0.as_ref().map(|land| land.size_m()))
    }
}

/// What animals come to a point of interest for. Stored by position, so only ever append.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider, AsRefStr, EnumString, VariantNames,
)]
#[type_uuid(id = "a3e8b9c1-52d7-4f10-8c6e-0b7d94f3a215")]
pub enum PlaceUse {
    DrinkingPlace,
    #[default]
    Meadow,
    Grove,
}

/// A point of interest. Move it, and the animals that go there go elsewhere.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "c7f4a6d2-19be-4e83-b0a9-6e52d8c1f7a3")]
#[reflect(derived_type = "Node")]
pub struct PlaceNode {
    pub(super) base: Base,
    /// Animals drink at a drinking place, graze or hunt in a meadow, and rest in a grove.
    pub(super) kind: PlaceUse,
    /// How far from its middle they spread, in metres.
    #[reflect(min_value = 1.0, max_value = 500.0)]
    pub(super) radius_m: f32,
}

/// Where some animals stand when the valley starts.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "0e9b7d35-c4a1-47f8-92d3-b81a5f6e4c70")]
#[reflect(derived_type = "Node")]
pub struct SpawnAreaNode {
    pub(super) base: Base,
    /// The name of a species file, such as deer.
    pub(super) species: String,
    pub(super) count: u32,
    /// How far from its middle they stand, in metres.
    #[reflect(min_value = 1.0, max_value = 500.0)]
    pub(super) radius_m: f32,
}

/// The engine's boilerplate for a node that the editor shows as a ring of the given radius, if any.
macro_rules! scene_node {
    ($node:ty, $ring_m:expr) => {
        impl Deref for $node {
            type Target = Base;

            fn deref(&self) -> &Base {
                &self.base
            }
        }

        impl DerefMut for $node {
            fn deref_mut(&mut self) -> &mut Base {
                &mut self.base
            }
        }

        impl ConstructorProvider<Node, Graph> for $node {
            fn constructor() -> NodeConstructor {
                NodeConstructor::new::<Self>()
            }
        }

        impl NodeTrait for $node {
            fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
                AxisAlignedBoundingBox::from_radius($ring_m(self).unwrap_or(1.0))
            }

            fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
                self.local_bounding_box().transform(&self.global_transform())
            }

            fn id(&self) -> Uuid {
                <Self as TypeUuidProvider>::type_uuid()
            }

            fn debug_draw(&self, context: &mut SceneDrawingContext) {
                if let Some(radius_m) = $ring_m(self) {
                    let lying = Matrix4::new_translation(&(self.global_position() + Vector3::y()))
                        * Matrix4::from_euler_angles(90f32.to_radians(), 0.0, 0.0);
                    context.draw_circle(Vector3::zeros(), radius_m, 24, lying, Color::WHITE);
                }
            }
        }
    };
}

scene_node!(ValleyNode, |_| None::<f32>);
scene_node!(PlaceNode, |place: &PlaceNode| Some(place.radius_m));
scene_node!(SpawnAreaNode, |area: &SpawnAreaNode| Some(area.radius_m));

pub(crate) fn register_nodes(context: &SerializationContext) {
    context.node_constructors.add::<ValleyNode>();
    context.node_constructors.add::<PlaceNode>();
    context.node_constructors.add::<SpawnAreaNode>();
}
