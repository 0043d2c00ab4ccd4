//! Keeps the land in step with the nodes, in such a way that one undo takes back an action with all that followed.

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
    Editor, Message,
    command::{Command, CommandGroup},
    scene::commands::graph::{DeleteSubGraphCommand, MoveNodeCommand, ReplaceNodeCommand},
};
use game::scene::{
    HideNode, LakeNode, PLACES_FOLDER, PlaceNode, SPAWN_AREAS_FOLDER, SpawnAreaNode, place_node, spawn_area_node,
};
use glam::Vec3Swizzles;
use wild::{
    catalog::Catalog,
    design::{Design, LandSpec},
    land::Land,
};

/// Where the undo stack stood when the land last agreed with the nodes.
#[derive(Default)]
pub struct LandSync {
    synced_depth: usize,
    /// What the nodes and the land said when the scene was opened. Even if they differ, the land stays until an edit.
    as_opened: Option<[LandSpec; 2]>,
}

impl LandSync {
    pub fn of(editor: &Editor) -> Self {
        let as_opened =
            OpenValley::of(editor).and_then(|open| Some([open.reader.spec().ok()?, open.design.spec().clone()]));
        Self { synced_depth: depth(editor), as_opened }
    }

    /// Makes the land what the nodes ask for, as a part of the commands that changed them. Gives whether it changed.
    pub fn sync_land(&mut self, editor: &mut Editor, catalog: &Catalog) -> Result<bool, String> {
        let Some(open) = OpenValley::of(editor) else { return Ok(false) };
        let spec = open.reader.spec()?;
        let is_as_opened = |[nodes, land]: &[LandSpec; 2]| *nodes == spec && land == open.design.spec();
        let is_changed = spec != *open.design.spec() && !self.as_opened.as_ref().is_some_and(is_as_opened);
        let commands = if is_changed {
            spec.check()?;
            change_to(&open, open.design.revised(spec), catalog)
        } else {
            grounding(&open, open.land(), &[])
        };
        if !commands.is_empty() {
            let causes = depth(editor).saturating_sub(self.synced_depth).max(1).min(depth(editor));
            perform(editor, "Update the valley", commands);
            let stack = &mut editor.scenes.current_scene_entry_mut().command_stack;
            let step = stack.commands.split_off(stack.commands.len().saturating_sub(causes + 1));
            stack.top = Some(stack.commands.len());
            stack.commands.push(Command::new(CommandGroup::from(step)));
        }
        self.synced_depth = depth(editor);
        Ok(is_changed)
    }
}

fn depth(editor: &Editor) -> usize {
    editor.scenes.current_scene_entry_ref().command_stack.top.map_or(0, |top| top + 1)
}

/// Does commands at once, as one step that can be undone.
pub fn perform(editor: &mut Editor, name: &str, commands: Vec<Command>) {
    let entry = editor.scenes.current_scene_entry_mut();
    let step = CommandGroup::from(commands).with_custom_name(name);
    entry.has_unsaved_changes = true;
    entry.controller.do_command(&mut entry.command_stack, Command::new(step), &mut entry.selection, &mut editor.engine);
    editor.message_sender.send(Message::ForceSync);
}

/// The commands that give the valley a new design.
///
/// The generator's proposals are merged into the scene: a node goes if it is exactly one that is no longer
/// proposed, and comes if it is newly proposed. So what a person has moved, changed or deleted stays so.
pub fn change_to(open: &OpenValley, design: Design, catalog: &Catalog) -> Vec<Command> {
    let reader = &open.reader;
    let design = design.restocked(catalog);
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
fn grounding(open: &OpenValley, land: &Land, gone: &[Handle<Node>]) -> Vec<Command> {
    let reader = &open.reader;
    let pins = reader.all::<PlaceNode>().map(|pin| pin.0).chain(reader.all::<SpawnAreaNode>().map(|pin| pin.0));
    let pins = pins.chain(reader.all::<LakeNode>().map(|pin| pin.0)).chain(reader.all::<HideNode>().map(|pin| pin.0));
    pins.filter(|pin| !gone.contains(pin)).filter_map(|pin| onto_ground(open, land, pin)).collect()
}

/// Moves a node straight up or down until its origin is on the land; none if it is there.
pub fn onto_ground(open: &OpenValley, land: &Land, handle: Handle<Node>) -> Option<Command> {
    let node = open.reader.graph.try_get_node(handle).ok()?;
    let position = open.reader.position(node);
    let rise_m = Some(land.surface_m(position.xz()) - position.y).filter(|rise_m| rise_m.abs() > 0.05)?;
    let to_parent = open.reader.transform(open.reader.graph.try_get_node(node.parent()).ok()?).try_inverse()?;
    let own = **node.local_transform().position();
    Some(Command::new(MoveNodeCommand::new(handle, own, own + to_parent.transform_vector(&(Vector3::y() * rise_m)))))
}
