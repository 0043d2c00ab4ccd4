//! The saved Fyrox scene is the truth. This turns one into a [`World`] and back.

mod file;
mod nodes;

pub use file::{load, save};
pub use nodes::ValleyNode;
pub(crate) use nodes::{PlaceUse, register_nodes};

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        base::{Base, BaseBuilder},
        node::Node,
        pivot::PivotBuilder,
        transform::TransformBuilder,
    },
};
use glam::Vec2;
use nodes::{PlaceNode, SpawnAreaNode, StoredLand};
use std::sync::Arc;
use wild::{Place, PlaceKind, SpawnArea, World, land::Land};

const PLACE_KINDS: [(PlaceKind, PlaceUse, &str); 3] = [
    (PlaceKind::DrinkingPlace, PlaceUse::DrinkingPlace, "Drinking place"),
    (PlaceKind::Meadow, PlaceUse::Meadow, "Meadow"),
    (PlaceKind::Grove, PlaceUse::Grove, "Grove"),
];

/// A scene of land alone, and the node that holds it.
pub(crate) fn of_land(land: Arc<Land>, seed: u64) -> (Scene, Handle<Node>) {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    let base = BaseBuilder::new().with_name("Valley").build_base();
    let valley = scene.graph.add_node(Node::new(ValleyNode { base, seed, land: StoredLand(Some(land)), staged: None }));
    (scene, valley)
}

pub(crate) fn of_world(world: &World) -> (Scene, Handle<Node>) {
    let (mut scene, valley) = of_land(world.land.clone(), world.seed);
    let on_ground = |name: String, centre: Vec2| -> Base {
        let transform =
            TransformBuilder::new().with_local_position(Vector3::new(centre.x, world.land.ground_m(centre), centre.y));
        BaseBuilder::new().with_name(name).with_local_transform(transform.build()).build_base()
    };
    let places = (1..).zip(&world.places).filter_map(|(number, place)| {
        let &(_, kind, name) = PLACE_KINDS.iter().find(|entry| entry.0 == place.kind)?;
        Some(Node::new(PlaceNode {
            base: on_ground(format!("{name} {number}"), place.centre),
            kind,
            radius_m: place.radius_m,
        }))
    });
    let areas = (1..).zip(&world.spawn_areas).map(|(number, area)| {
        let base = on_ground(format!("Spawn area {number} ({})", area.species), area.centre);
        Node::new(SpawnAreaNode { base, species: area.species.clone(), count: area.count, radius_m: area.radius_m })
    });
    for (name, nodes) in [("Points of interest", places.collect::<Vec<_>>()), ("Spawn areas", areas.collect())] {
        let folder = PivotBuilder::new(BaseBuilder::new().with_name(name)).build(&mut scene.graph);
        for node in nodes {
            let node = scene.graph.add_node(node);
            scene.graph.link_nodes(node, folder);
        }
    }
    (scene, valley)
}

/// The error is a cause, for the caller to put after the file's name. Disabled nodes are left out.
fn world_of(scene: &mut Scene) -> Result<World, String> {
    scene.graph.update_hierarchical_data();
    let nodes = || scene.graph.linear_iter().filter(|node| node.is_globally_enabled());
    let valleys: Vec<&ValleyNode> = nodes().filter_map(|node| node.cast()).collect();
    let &[&ValleyNode { seed, land: StoredLand(Some(ref land)), .. }] = &valleys[..] else {
        return Err(format!(
            "must hold one Wildreel valley, and holds {}; `wildreel world -o NAME.rgs` makes a scene",
            valleys.len()
        ));
    };
    let circle = |node: &Base, radius_m: f32| {
        let centre = Vec2::new(node.global_position().x, node.global_position().z);
        match (land.contains(centre, 0.0), (1.0..=500.0).contains(&radius_m)) {
            (false, _) => {
                Err(format!("the node {:?} is off the land, at x {} and z {}", node.name(), centre.x, centre.y))
            }
            (_, false) => {
                Err(format!("the radius of the node {:?} must be from 1 to 500 m, not {radius_m}", node.name()))
            }
            _ => Ok(centre),
        }
    };
    let places = nodes().filter_map(|node| node.cast::<PlaceNode>()).filter_map(|node| {
        let kind = PLACE_KINDS.iter().find(|entry| entry.1 == node.kind)?.0;
        Some(circle(node, node.radius_m).map(|centre| Place { kind, centre, radius_m: node.radius_m }))
    });
    let areas = nodes().filter_map(|node| node.cast::<SpawnAreaNode>()).map(|node| {
        circle(node, node.radius_m).map(|centre| SpawnArea {
            species: node.species.clone(),
            count: node.count,
            centre,
            radius_m: node.radius_m,
        })
    });
    Ok(World {
        seed,
        land: land.clone(),
        places: places.collect::<Result<_, _>>()?,
        spawn_areas: areas.collect::<Result<_, _>>()?,
    })
}
