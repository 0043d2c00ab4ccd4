//! The commands that add nodes, and that change the selected ones.

use crate::{
    editing::{
        commands::{AddNode, SwapTag},
        proposals::onto_ground,
    },
    open_valley::OpenValley,
};
use base::math::lift;
use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    scene::node::Node,
};
use fyroxed_base::command::Command;
use game::scene::{
    BIOMES_FOLDER, BiomeNode, CameraKeyNode, CameraPathNode, HideNode, LakeNode, OBSTACLE_TAG, PLACES_FOLDER,
    PointNode, RiverNode, SPAWN_AREAS_FOLDER, SpeciesName, base_at, place_node, spawn_area_node, to_engine, to_glam,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use wild::{
    Place, PlaceKind, SpawnArea,
    catalog::Biome,
    design::{MOST_POINTS, curve},
};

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
    let middle = open.ground_ahead().ok_or("Look at the land first: a new node goes in the middle of the view.");
    let (node, parent) = match new_node {
        NewNode::Lake => {
            (Node::new(LakeNode { base: base_at(&free_name(open, "Lake"), middle?), radius_m: 40.0 }), root)
        }
        NewNode::Hide => (Node::new(HideNode { base: base_at(&free_name(open, "Hide"), middle?) }), root),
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
        NewNode::Biome => return add_biome(open, grassiest(open)?),
        NewNode::CameraKey => {
            let path = selected_path(open).ok_or("Select a camera path, or one of its keys, first.")?;
            (camera_key(open, open.reader.graph[path].children().len() + 1, 0.0), path)
        }
        NewNode::CameraPath => {
            return Ok(camera_path(open, [camera_key(open, 1, 0.0), camera_key(open, 2, FIRST_FLIGHT_M)]));
        }
    };
    Ok((node.name_owned(), vec![AddNode::under(open, parent, node).selected()]))
}

fn renamed(mut node: Node, name: &str) -> Node {
    node.set_name(name);
    node
}

/// What a stroke of a pen becomes.
#[derive(Clone, Copy, PartialEq)]
pub enum Drawing {
    River,
    Lake,
    Flight,
}

/// The name of what is added, and the commands.
pub fn add_drawing(open: &OpenValley, drawing: Drawing, line: &[Vec2]) -> Result<(String, Vec<Command>), String> {
    const SHORTEST_M: f32 = 24.0;
    const POINTS_APART_M: f32 = 35.0;
    let land = open.land();
    let length_m = curve::length_m(line);
    if length_m < SHORTEST_M {
        return Err(format!("Drag over the land to draw it, for {SHORTEST_M} m at least."));
    }
    let count = ((length_m / POINTS_APART_M) as usize + 2).clamp(5, MOST_POINTS);
    let mut spots = curve::evenly(line, count);
    let on_land = |spot: Vec2| lift(spot, land.surface_m(spot));
    let (node, origin) = match drawing {
        Drawing::Flight => return Ok(flight(open, &curve::evenly(line, (count / 2).max(3)))),
        Drawing::River => {
            let middle = on_land(spots[count / 2].midpoint(spots[count / 2 - 1]));
            (
                Node::new(RiverNode { base: base_at(&free_name(open, "River"), middle), width_m: 9.0, depth_m: 0.35 }),
                middle,
            )
        }
        Drawing::Lake => {
            // An outline closes by itself.
            spots.pop_if(|last| last.distance(line[0]) < length_m / count as f32 / 2.0);
            let middle = on_land(spots.iter().sum::<Vec2>() / spots.len() as f32);
            (Node::new(LakeNode { base: base_at(&free_name(open, "Lake"), middle), radius_m: 40.0 }), middle)
        }
    };
    let point =
        |(number, &spot)| Node::new(PointNode { base: base_at(&format!("Point {number}"), on_land(spot) - origin) });
    let points = (1..).zip(&spots).map(point);
    Ok((
        node.name_owned(),
        vec![AddNode::under(open, open.scene.scene_content_root, node).with_children(points).selected()],
    ))
}

/// Clear of the trees, looking ahead and down along the line.
fn flight(open: &OpenValley, spots: &[Vec2]) -> (String, Vec<Command>) {
    const HEIGHT_M: f32 = 34.0;
    const AHEAD_M: f32 = 80.0;
    let land = open.land();
    let keys = spots.iter().enumerate().map(|(place, &spot)| {
        let way = (spots[(place + 1).min(spots.len() - 1)] - spots[place.saturating_sub(1)]).normalize_or(Vec2::X);
        let position = lift(spot, land.surface_m(spot) + HEIGHT_M);
        let ahead = spot + way * AHEAD_M;
        key_at(place + 1, position, (lift(ahead, land.surface_m(ahead)) - position).normalize())
    });
    camera_path(open, keys)
}

/// So that `still --view` can tell it from the others.
fn free_name(open: &OpenValley, kind: &str) -> String {
    let name = |number: u32| if number == 1 { kind.into() } else { format!("{kind} {number}") };
    (1..).map(name).find(|name| open.reader.nodes().all(|node| node.name() != name)).unwrap_or_default()
}

fn grassiest(open: &OpenValley) -> Result<Biome, String> {
    let biomes = open.design.spec().biomes.values();
    let mut biome = base::math::least(biomes, |biome| -biome.ground.grass).ok_or("There is no biome to copy.")?.clone();
    biome.name = "new biome".into();
    Ok(biome)
}

/// It lies only where it is painted, so the land stays as it is.
pub fn add_biome(open: &OpenValley, mut biome: Biome) -> Result<(String, Vec<Command>), String> {
    biome.painted_only = true;
    // Never a number that has been used, whose paint may still be on the land.
    let number = Uuid::new_v4().as_u64_pair().1 | 1 << 63;
    let node = BiomeNode::new(base_at(&free_name(open, &biome.name), Vec3::ZERO), number, &biome);
    node.biome(open.land())?;
    Ok((node.name_owned(), vec![AddNode::under(open, open.folder(BIOMES_FOLDER), Node::new(node)).selected()]))
}

pub fn selected_path(open: &OpenValley) -> Option<Handle<Node>> {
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
    key_at(number, position, facing)
}

fn key_at(number: usize, position: Vec3, facing: Vec3) -> Node {
    let mut base = base_at(&format!("Key {number}"), position);
    let up = if facing.y.abs() > 0.999 { Vec3::Z } else { Vec3::Y };
    base.local_transform_mut().set_rotation(UnitQuaternion::face_towards(&to_engine(facing), &to_engine(up)));
    Node::new(CameraKeyNode { base })
}

fn camera_path(open: &OpenValley, keys: impl IntoIterator<Item = Node>) -> (String, Vec<Command>) {
    let path = Node::new(CameraPathNode { base: base_at(&free_name(open, "Camera path"), Vec3::ZERO), focal_mm: 20.0 });
    (path.name_owned(), vec![AddNode::under(open, open.scene.scene_content_root, path).with_children(keys).selected()])
}

pub fn drop_to_ground(open: &OpenValley) -> Vec<Command> {
    open.selected_nodes().filter_map(|node| onto_ground(open, node)).collect()
}

/// Marks the selected nodes, or unmarks them if all are marked. Gives whether they will be obstacles.
pub fn toggle_obstacle(open: &OpenValley) -> (bool, Vec<Command>) {
    let marks = open.selected.iter().any(|&handle| open.reader.graph[handle].tag() != OBSTACLE_TAG);
    let tag = if marks { OBSTACLE_TAG } else { "" };
    (marks, open.selected.iter().map(|&node| Command::new(SwapTag { node, tag: tag.into() })).collect())
}
