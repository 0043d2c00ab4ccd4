//! Our own steps of the undo stack.

use crate::open_valley::OpenValley;
use fyrox::{
    core::{algebra::Point3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::SubGraph, node::Node},
};
use fyroxed_base::{
    Message,
    command::{Command, CommandContext, CommandTrait},
    scene::{Selection, commands::GameSceneContext},
    world::selection::GraphSelection,
};
use game::scene::ValleyNode;
use std::fmt;
use wild::design::Draft;

/// The editor's own command forgets where a node stands, and cannot give it children.
#[derive(Debug)]
pub struct AddNode {
    /// The node and its children, until they first go in.
    fresh: Vec<Node>,
    parent: Handle<Node>,
    handle: Handle<Node>,
    taken_out: Option<SubGraph>,
    selects: bool,
    selection_before: Selection,
}

impl AddNode {
    /// The node keeps its place in the world.
    pub fn under(open: &OpenValley, parent: Handle<Node>, mut node: Node) -> Self {
        let to_parent = open.reader.transform(&open.reader.graph[parent]).try_inverse().unwrap_or_default();
        let position = to_parent.transform_point(&Point3::from(**node.local_transform().position()));
        node.local_transform_mut().set_position(position.coords);
        Self {
            fresh: vec![node],
            parent,
            handle: Handle::NONE,
            taken_out: None,
            selects: false,
            selection_before: Selection::default(),
        }
    }

    pub fn with_children(mut self, children: impl IntoIterator<Item = Node>) -> Self {
        self.fresh.extend(children);
        self
    }

    pub fn selected(self) -> Command {
        Command::new(Self { selects: true, ..self })
    }

    fn select(&mut self, context: &mut GameSceneContext, selection: Selection) {
        if self.selects {
            self.selection_before = std::mem::replace(context.selection, selection);
            context.message_sender.send(Message::SelectionChanged { old_selection: self.selection_before.clone() });
        }
    }
}

impl CommandTrait for AddNode {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Add a node".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let context = context.get_mut::<GameSceneContext>();
        let graph = &mut context.scene.graph;
        let added: Vec<_> = self.fresh.drain(..).map(|node| graph.add_node(node)).collect();
        if let Some((&top, children)) = added.split_first() {
            self.handle = top;
            children.iter().for_each(|&child| graph.link_nodes(child, top));
        }
        if let Some(nodes) = self.taken_out.take() {
            graph.put_sub_graph_back(nodes);
        }
        graph.link_nodes(self.handle, self.parent);
        self.select(context, Selection::new(GraphSelection::single_or_empty(self.handle)));
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        let context = context.get_mut::<GameSceneContext>();
        self.taken_out = Some(context.scene.graph.take_reserve_sub_graph(self.handle));
        self.select(context, self.selection_before.clone());
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        if let Some(nodes) = self.taken_out.take() {
            context.get_mut::<GameSceneContext>().scene.graph.forget_sub_graph(nodes);
        }
    }
}

pub struct SwapDraft {
    pub valley: Handle<Node>,
    pub draft: Draft,
}

impl fmt::Debug for SwapDraft {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a draft of {}", self.valley)
    }
}

impl CommandTrait for SwapDraft {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Change the land".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let node = context.get_mut::<GameSceneContext>().scene.graph.try_get_node_mut(self.valley).ok();
        if let Some(design) = node.and_then(|node| node.cast_mut::<ValleyNode>()?.design_mut()) {
            let draft = std::mem::replace(&mut self.draft, design.draft().clone());
            *design = design.following(draft);
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

#[derive(Debug)]
pub struct SwapTag {
    pub node: Handle<Node>,
    pub tag: String,
}

impl CommandTrait for SwapTag {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Set a tag".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let node = &mut context.get_mut::<GameSceneContext>().scene.graph[self.node];
        self.tag = node.set_tag(std::mem::take(&mut self.tag));
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
