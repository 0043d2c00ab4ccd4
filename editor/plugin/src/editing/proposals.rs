//! Gives the valley a new design, with the pins that the generator proposes for it.

use crate::{
    editing::commands::{AddNode, SwapDraft},
    open_valley::OpenValley,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use fyroxed_base::{
    command::Command,
    scene::commands::graph::{DeleteSubGraphCommand, MoveNodeCommand, ReplaceNodeCommand},
};
use game::scene::{PLACES_FOLDER, Pin, PlaceNode, SPAWN_AREAS_FOLDER, SpawnAreaNode, place_node, spawn_area_node};
use glam::Vec3Swizzles;
use wild::{design::Design, land::Land};

/// The commands that give the valley a new design, which has been restocked.
///
/// The generator's proposals are merged into the scene: a node goes if it is exactly one that is no longer
/// proposed, and comes if it is newly proposed. So what a person has moved, changed or deleted stays so.
pub fn change_to(open: &OpenValley, design: &Design) -> Vec<Command> {
    let reader = &open.reader;
    let before = open.design.world();
    let after = design.world();
    let land = design.land();
    let places = reader.all::<PlaceNode>().filter_map(|(handle, node)| Some((handle, reader.place(node).ok()?)));
    let areas = reader.all::<SpawnAreaNode>().map(|(handle, node)| (handle, reader.spawn_area(node)));
    let (mut gone, new_places) = merge(places, &before.places, &after.places);
    let (gone_areas, new_areas) = merge(areas, &before.spawn_areas, &after.spawn_areas);
    gone.extend(gone_areas);
    gone.retain(|handle| !open.selected.contains(handle) && reader.graph[*handle].children().is_empty());

    let add = |node: Node, folder: &str| Command::new(AddNode::under(open, open.folder(folder), node));
    let mut commands = vec![Command::new(SwapDraft { valley: open.handle, draft: design.draft().clone() })];
    commands.extend(gone.iter().map(|&handle| Command::new(DeleteSubGraphCommand::new(handle))));
    commands.extend(new_places.into_iter().map(|place| add(place_node(place, land), PLACES_FOLDER)));
    commands.extend(new_areas.into_iter().map(|area| add(spawn_area_node(area, land), SPAWN_AREAS_FOLDER)));
    commands.extend(grounding(open, land, &gone));
    for (number, (handle, copy)) in reader.biomes().into_iter().filter(|(number, (_, node))| node.number != *number) {
        let mut numbered = copy.clone();
        numbered.number = number;
        commands.push(Command::new(ReplaceNodeCommand { handle, node: Node::new(numbered) }));
    }
    commands
}

/// The nodes that are to go, and the proposals that are to come.
fn merge<'a, T: PartialEq>(
    nodes: impl Iterator<Item = (Handle<Node>, T)>,
    before: &[T],
    after: &'a [T],
) -> (Vec<Handle<Node>>, Vec<&'a T>) {
    let nodes: Vec<_> = nodes.collect();
    let gone = nodes.iter().filter(|(_, node)| before.contains(node) && !after.contains(node));
    let is_new = |proposal: &&T| !before.contains(proposal) && !nodes.iter().any(|(_, node)| node == *proposal);
    (gone.map(|node| node.0).collect(), after.iter().filter(is_new).collect())
}

/// Stands every pin but those that are `gone` on the land.
pub fn grounding(open: &OpenValley, land: &Land, gone: &[Handle<Node>]) -> Vec<Command> {
    let stands = |node: &&Node| crate::viewport::pins::pin_of(node).is_some_and(|pin| pin != Pin::Camera);
    let lower = |node: &Node| {
        // A point goes up and down with its river or its lake.
        let carrier = open.reader.graph.try_get_node(node.parent()).ok().filter(stands);
        raise(open, node, rise_m(open, land, node) - carrier.map_or(0.0, |carrier| rise_m(open, land, carrier)))
    };
    open.reader.nodes().filter(stands).filter(|node| !gone.contains(&node.handle())).filter_map(lower).collect()
}

/// Moves a node straight up or down until its origin is on the land; none if it is there.
pub fn onto_ground(open: &OpenValley, node: &Node) -> Option<Command> {
    raise(open, node, rise_m(open, open.land(), node))
}

fn rise_m(open: &OpenValley, land: &Land, node: &Node) -> f32 {
    let position = open.reader.position(node);
    Some(land.surface_m(position.xz()) - position.y).filter(|rise_m| rise_m.abs() > 0.05).unwrap_or(0.0)
}

fn raise(open: &OpenValley, node: &Node, rise_m: f32) -> Option<Command> {
    let parent = open.reader.graph.try_get_node(node.parent()).ok().filter(|_| rise_m != 0.0)?;
    let step = open.reader.transform(parent).try_inverse()?.transform_vector(&(Vector3::y() * rise_m));
    let own = **node.local_transform().position();
    Some(Command::new(MoveNodeCommand::new(node.handle(), own, own + step)))
}
