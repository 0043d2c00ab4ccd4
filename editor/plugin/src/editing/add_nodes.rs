//! The commands that add nodes, and that change the selected ones.

use crate::{
    editing::{
        commands::{AddNode, SwapTag},
        land_sync::onto_ground,
    },
    open_valley::OpenValley,
};
use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    scene::node::Node,
};
use fyroxed_base::command::Command;
use game::scene::{
    BIOMES_FOLDER, BiomeNode, CameraKeyNode, CameraPathNode, HideNode, LakeNode, OBSTACLE_TAG, PLACES_FOLDER,
    SPAWN_AREAS_FOLDER, SpeciesName, base_at, place_node, spawn_area_node, to_engine, to_glam,
};
use glam::{Vec3, Vec3Swizzles};
use wild::{Place, PlaceKind, SpawnArea};

/// A new camera path flies this far ahead.
const FIRST_FLIGHT_M: f32 = 120.0;

#[derive(Clone, Copy)]
pub enum NewNode {
    Lake,
    Place,
    SpawnArea,
    Hide,
    CameraPath,
    CameraKey,
    Biome,
}

/// The name of what is added, and the commands. A pin goes where the middle of the viewport meets the land.
pub fn add(open: &OpenValley, new_node: NewNode) -> Result<(String, Vec<Command>), String> {
    let root = open.scene.scene_content_root;
    let land = open.land();
    let middle = open.ground_at(open.scene.camera_controller.screen_size / 2.0);
    let middle = middle.ok_or("Look at the land first: a new node goes in the middle of the view.");
    let (node, parent) = match new_node {
        NewNode::Lake => (Node::new(LakeNode { base: base_at("Lake", middle?), radius_m: 40.0 }), root),
        NewNode::Hide => (Node::new(HideNode { base: base_at("Hide", middle?) }), root),
        NewNode::Place => {
            let place = Place { kind: PlaceKind::Meadow, centre: middle?.xz(), radius_m: 20.0 };
            (renamed(place_node(&place, land), "Point of interest"), open.folder(PLACES_FOLDER))
        }
        NewNode::SpawnArea => {
            let area = SpawnArea {
                species: SpeciesName::default().as_ref().into(),
                count: 8,
                centre: middle?.xz(),
                radius_m: 14.0,
            };
            (renamed(spawn_area_node(&area, land), "Spawn area"), open.folder(SPAWN_AREAS_FOLDER))
        }
        NewNode::Biome => (biome(open)?, open.folder(BIOMES_FOLDER)),
        NewNode::CameraKey => {
            let path = selected_path(open).ok_or("Select a camera path, or one of its keys, first.")?;
            (camera_key(open, open.reader.graph[path].children().len() + 1, 0.0), path)
        }
        NewNode::CameraPath => return Ok(("Camera path".into(), camera_path(open))),
    };
    Ok((node.name_owned(), vec![AddNode::under(open, parent, node).selected()]))
}

fn renamed(mut node: Node, name: &str) -> Node {
    node.set_name(name);
    node
}

/// Like the grassiest that there is, but only where it is painted.
fn biome(open: &OpenValley) -> Result<Node, String> {
    let biomes = open.design.spec().biomes.values();
    let mut biome = base::math::least(biomes, |biome| -biome.ground.grass).ok_or("There is no biome to copy.")?.clone();
    biome.painted_only = true;
    // Never a number that has been used, whose paint may still be on the land.
    let number = Uuid::new_v4().as_u64_pair().1 | 1 << 63;
    Ok(Node::new(BiomeNode::new(base_at("new biome", Vec3::ZERO), number, &biome)))
}

fn selected_path(open: &OpenValley) -> Option<Handle<Node>> {
    let graph = open.reader.graph;
    let is_path =
        |handle: &Handle<Node>| graph.try_get_node(*handle).is_ok_and(|node| node.cast::<CameraPathNode>().is_some());
    open.selected.iter().flat_map(|&handle| [handle, graph[handle].parent()]).find(is_path)
}

/// With the view of the editor's camera, from so far ahead of it on the level.
fn camera_key(open: &OpenValley, number: usize, ahead_m: f32) -> Node {
    let camera = &open.reader.graph[open.scene.camera_controller.camera];
    let facing = to_glam(camera.look_vector()).normalize_or(Vec3::Z);
    let position = to_glam(camera.global_position()) + facing.with_y(0.0).normalize_or_zero() * ahead_m;
    let mut base = base_at(&format!("Key {number}"), position);
    let up = if facing.y.abs() > 0.999 { Vec3::Z } else { Vec3::Y };
    base.local_transform_mut().set_rotation(UnitQuaternion::face_towards(&to_engine(facing), &to_engine(up)));
    Node::new(CameraKeyNode { base })
}

fn camera_path(open: &OpenValley) -> Vec<Command> {
    let path = Node::new(CameraPathNode { base: base_at("Camera path", Vec3::ZERO), focal_mm: 20.0 });
    let keys = [camera_key(open, 1, 0.0), camera_key(open, 2, FIRST_FLIGHT_M)];
    vec![AddNode::under(open, open.scene.scene_content_root, path).with_children(keys).selected()]
}

pub fn drop_to_ground(open: &OpenValley) -> Vec<Command> {
    open.selected.iter().filter_map(|&handle| onto_ground(open, open.land(), handle)).collect()
}

/// Marks the selected nodes, or unmarks them if all are marked. Gives whether they will be obstacles.
pub fn toggle_obstacle(open: &OpenValley) -> (bool, Vec<Command>) {
    let marks = open.selected.iter().any(|&handle| open.reader.graph[handle].tag() != OBSTACLE_TAG);
    let tag = if marks { OBSTACLE_TAG } else { "" };
    (marks, open.selected.iter().map(|&node| Command::new(SwapTag { node, tag: tag.into() })).collect())
}
