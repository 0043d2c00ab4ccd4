//! The scene nodes that a valley is stored in. Their UUIDs and field names are part of the file format, and
//! the comments on their fields are the Inspector's tooltips.
//!
//! A field that is added must be `#[visit(optional)]`, or no older scene opens. Those of version 1 are not, since
//! that would hide damage to them.

mod biome;
mod locations;
mod names;
mod pin;
mod singers;
mod valley;

pub use biome::{BiomeNode, ClimateRange, PlantingRow, StockingRow};
pub use locations::{
    CameraKeyNode, CameraPathNode, HideNode, LakeNode, PlaceNode, PointNode, RiverNode, SpawnAreaNode,
};
pub use names::{ListedName, MindName, PlaceUse, PlantName, SongName, SpeciesName};
pub use pin::{Pin, to_engine, to_glam};
pub use singers::{HourRange, SingerRow, Singers};
pub use valley::{GeneratorFields, MindRow, ValleyNode};

use fyrox::engine::SerializationContext;

/// The engine's boilerplate for a node. One with a pin can be seen and picked in the editor.
macro_rules! scene_node {
    ($node:ty) => {
        const _: () = {
            use super::pin::Pin;
            use fyrox::{
                core::{math::aabb::AxisAlignedBoundingBox, type_traits::prelude::*},
                graph::constructor::ConstructorProvider,
                renderer::bundle::RenderContext,
                scene::{
                    base::Base,
                    graph::Graph,
                    node::{Node, NodeTrait, RdcControlFlow, constructor::NodeConstructor},
                },
            };

            impl std::ops::Deref for $node {
                type Target = Base;

                fn deref(&self) -> &Base {
                    &self.base
                }
            }

            impl std::ops::DerefMut for $node {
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
                    Pin::of(self).map_or(AxisAlignedBoundingBox::from_radius(0.5), Pin::bounds)
                }

                fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
                    self.local_bounding_box().transform(&self.global_transform())
                }

                fn id(&self) -> Uuid {
                    <Self as TypeUuidProvider>::type_uuid()
                }

                fn collect_render_data(&self, context: &mut RenderContext) -> RdcControlFlow {
                    Pin::of(self).inspect(|pin| pin.draw(self, context));
                    RdcControlFlow::Continue
                }
            }
        };
    };
}
use scene_node;

pub(crate) fn register_nodes(context: &SerializationContext) {
    context.node_constructors.add::<ValleyNode>();
    context.node_constructors.add::<BiomeNode>();
    context.node_constructors.add::<PlaceNode>();
    context.node_constructors.add::<SpawnAreaNode>();
    context.node_constructors.add::<LakeNode>();
    context.node_constructors.add::<RiverNode>();
    context.node_constructors.add::<PointNode>();
    context.node_constructors.add::<HideNode>();
    context.node_constructors.add::<CameraPathNode>();
    context.node_constructors.add::<CameraKeyNode>();
}
