//! The saved Fyrox scene is the truth. This makes one of a [`Design`], and a [`wild::World`] of one.

mod assets;
pub(crate) mod engine;
mod file;
mod node_view;
mod nodes;
pub(crate) mod plugin;
mod props;
mod reader;
mod validation;
mod world;

pub use file::{load, save};
pub use node_view::lens_of_node;
pub(crate) use plugin::Wildreel;
/// For the editor. What a scene stores is promised, and these types are not.
#[doc(hidden)]
pub use {
    assets::project_folder,
    file::{SceneContext, open, probe, save_scene},
    node_view::lens_of,
    nodes::*,
    props::{OBSTACLE_TAG, props_fingerprint},
    reader::SceneReader,
};

use base::math::lift;
use fyrox::{
    graph::SceneGraph,
    scene::{
        Scene,
        base::{Base, BaseBuilder},
        node::Node,
        pivot::PivotBuilder,
        transform::TransformBuilder,
    },
};
use glam::Vec3;
use wild::{Place, SpawnArea, design::Design, land::Land};

#[doc(hidden)]
pub const BIOMES_FOLDER: &str = "Biomes";
#[doc(hidden)]
pub const PLACES_FOLDER: &str = "Points of interest";
#[doc(hidden)]
pub const SPAWN_AREAS_FOLDER: &str = "Spawn areas";

/// With not even a sky, since our renderer draws that.
pub(crate) fn empty() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene
}

/// A scene with a node for each biome of a new design, and for all that its generator proposes.
#[doc(hidden)]
pub fn of_design(design: &Design) -> Scene {
    let world = design.world();
    let land = design.land();
    let mut scene = empty();
    scene.graph.add_node(Node::new(ValleyNode::new(base_at("Valley", Vec3::ZERO), design.clone(), world.seed)));
    let biomes = design.spec().biomes.iter();
    let biomes =
        biomes.map(|(&number, biome)| Node::new(BiomeNode::new(base_at(&biome.name, Vec3::ZERO), number, biome)));
    let folders: [(_, Vec<Node>); 3] = [
        (BIOMES_FOLDER, biomes.collect()),
        (PLACES_FOLDER, world.places.iter().map(|place| place_node(place, land)).collect()),
        (SPAWN_AREAS_FOLDER, world.spawn_areas.iter().map(|area| spawn_area_node(area, land)).collect()),
    ];
    for (name, nodes) in folders {
        let folder = PivotBuilder::new(BaseBuilder::new().with_name(name)).build(&mut scene.graph);
        for node in nodes {
            let node = scene.graph.add_node(node);
            scene.graph.link_nodes(node, folder);
        }
    }
    scene
}

#[doc(hidden)]
pub fn base_at(name: &str, position: Vec3) -> Base {
    let transform = TransformBuilder::new().with_local_position(to_engine(position));
    BaseBuilder::new().with_name(name).with_local_transform(transform.build()).build_base()
}

#[doc(hidden)]
pub fn place_node(&Place { kind, centre, radius_m }: &Place, land: &Land) -> Node {
    let name = format!("{} at {:.0}, {:.0}", kind.to_string().replace('_', " "), centre.x, centre.y);
    let base = base_at(&name, lift(centre, land.surface_m(centre)));
    Node::new(PlaceNode { base, kind: kind.to_string().into(), radius_m })
}

#[doc(hidden)]
pub fn spawn_area_node(&SpawnArea { ref species, count, centre, radius_m }: &SpawnArea, land: &Land) -> Node {
    let base = base_at(&format!("{species} at {:.0}, {:.0}", centre.x, centre.y), lift(centre, land.surface_m(centre)));
    Node::new(SpawnAreaNode { base, species: species.clone().into(), count, radius_m })
}
