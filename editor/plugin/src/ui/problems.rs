//! The list of what would spoil a film. Choosing an entry selects its node.

use crate::{
    open_valley::OpenValley,
    ui::{
        viewport::Viewport,
        widgets::{paragraph, spaced},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        BuildContext, UiNode,
        border::BorderBuilder,
        decorator::DecoratorBuilder,
        list_view::{ListView, ListViewBuilder, ListViewMessage},
        message::UiMessage,
        widget::WidgetBuilder,
    },
    scene::node::Node,
};
use fyroxed_base::{Editor, Message};
use game::scene::{CameraPathNode, HideNode, PlaceNode, SpawnAreaNode};
use glam::Vec3;
use wild::{
    catalog::Catalog,
    design::{ProblemSource, check},
};

const LOOK_FROM_M: f32 = 250.0;

pub struct ProblemList {
    list: Handle<ListView>,
    culprits: Vec<Handle<Node>>,
}

impl ProblemList {
    pub fn new(context: &mut BuildContext) -> Self {
        Self { list: ListViewBuilder::new(spaced()).build(context), culprits: Vec::new() }
    }

    pub fn widget(&self) -> Handle<UiNode> {
        self.list.to_base()
    }

    /// Lists them, and selects the node of the first.
    pub fn show(&mut self, editor: &mut Editor, found: Vec<(Handle<Node>, String)>) {
        let ui = editor.engine.user_interfaces.first_mut();
        let item = |(_, words): &(Handle<Node>, String)| {
            eprintln!("{words}");
            let context = &mut ui.build_ctx();
            let text = paragraph(context, words);
            DecoratorBuilder::new(BorderBuilder::new(WidgetBuilder::new().with_child(text))).build(context).to_base()
        };
        let items = found.iter().map(item).collect();
        let first = Vec::from_iter((!found.is_empty()).then_some(0));
        ui.send_many(
            self.list,
            [ListViewMessage::Selection(Vec::new()), ListViewMessage::Items(items), ListViewMessage::Selection(first)],
        );
        self.culprits = found.into_iter().map(|problem| problem.0).collect();
    }

    pub fn handle_message(&self, message: &UiMessage, editor: &mut Editor) {
        if let Some(ListViewMessage::Selection(chosen)) = message.data_from(self.list)
            && let Some(&source) = chosen.first().and_then(|&index| self.culprits.get(index))
            && let Some(open) = OpenValley::of(editor).filter(|open| open.reader.graph.is_valid_handle(source))
        {
            editor.message_sender.send(Message::SelectObject { handle: source.into() });
            // The valley and a camera path have no one place to be looked at.
            let position = open.reader.position(&open.reader.graph[source]);
            if position != Vec3::ZERO {
                Viewport::look_at(editor, position, LOOK_FROM_M);
            }
        }
    }
}

/// Each with the node that is to blame.
pub fn find(open: &OpenValley, catalog: &Catalog) -> Vec<(Handle<Node>, String)> {
    let reader = &open.reader;
    let world = match reader.world() {
        Ok(world) => world,
        Err(cause) => {
            let (source, cause) = reader.fault(open.design).unwrap_or((open.handle, cause));
            return vec![(source, format!("The scene cannot be filmed: {cause}."))];
        }
    };
    let problems = check(&world, catalog).into_iter().map(|problem| {
        let source = match problem.source {
            ProblemSource::Place(index) => reader.all::<PlaceNode>().nth(index).map(|node| node.0),
            ProblemSource::SpawnArea(index) => reader.all::<SpawnAreaNode>().nth(index).map(|node| node.0),
            ProblemSource::Hide(index) => reader.all::<HideNode>().nth(index).map(|node| node.0),
            ProblemSource::CameraPath(index) => reader.all::<CameraPathNode>().nth(index).map(|node| node.0),
            _ => None,
        };
        let source = source.unwrap_or(open.handle);
        (source, format!("{:?} {}.", reader.graph[source].name(), problem.complaint))
    });
    problems.collect()
}
