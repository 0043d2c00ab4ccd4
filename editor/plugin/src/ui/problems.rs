//! Looks for what would spoil a film, and for the node that is to blame.

use crate::{
    open_valley::OpenValley,
    tasks::{Finished, TaskKind, Tasks},
    viewport::camera,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::node::{Node, NodeTrait},
};
use fyroxed_base::{Editor, Message};
use game::scene::{CameraPathNode, HideNode, PlaceNode, RiverNode, SpawnAreaNode};
use glam::Vec3;
use wild::{
    catalog::Catalog,
    design::{ProblemSource, check},
};

const LOOK_FROM_M: f32 = 250.0;
const LOOK_DOWN_RAD: f32 = 0.6;

pub struct Problem {
    culprit: Handle<Node>,
    pub words: String,
}

impl Problem {
    /// Selects its node, and looks at it.
    pub fn go_to(&self, editor: &mut Editor) {
        if let Some(open) = OpenValley::of(editor).filter(|open| open.reader.graph.is_valid_handle(self.culprit)) {
            editor.message_sender.send(Message::SelectObject { handle: self.culprit.into() });
            // The valley and a camera path have no one place to be looked at.
            let position = open.reader.position(&open.reader.graph[self.culprit]);
            if position != Vec3::ZERO {
                camera::look_at(editor, position, LOOK_FROM_M, LOOK_DOWN_RAD);
            }
        }
    }
}

type Suspect = (Handle<Node>, String);

fn suspects<T: NodeTrait>(open: &OpenValley) -> Vec<Suspect> {
    open.reader.all::<T>().map(|(handle, _)| (handle, open.reader.graph[handle].name_owned())).collect()
}

pub fn start_check(open: &OpenValley, catalog: &Catalog, tasks: &mut Tasks) {
    let world = open.reader.world().map_err(|cause| open.reader.fault(open.design).unwrap_or((open.handle, cause)));
    let design = open.design.clone();
    let catalog = catalog.clone();
    let valley = (open.handle, open.reader.graph[open.handle].name_owned());
    let places = suspects::<PlaceNode>(open);
    let areas = suspects::<SpawnAreaNode>(open);
    let hides = suspects::<HideNode>(open);
    let paths = suspects::<CameraPathNode>(open);
    let rivers = suspects::<RiverNode>(open);
    tasks.start(TaskKind::Check, "Checking", move |_| {
        let blame = |suspect: Option<&Suspect>, complaint: String| {
            let (culprit, name) = suspect.unwrap_or(&valley);
            Problem { culprit: *culprit, words: format!("{name:?} {complaint}.") }
        };
        let world = match world {
            Ok(world) => world,
            Err((culprit, cause)) => {
                return Ok(Finished::Check(vec![Problem {
                    culprit,
                    words: format!("The scene cannot be filmed: {cause}."),
                }]));
            }
        };
        let of_nodes = check(&world, &catalog).into_iter().map(|problem| {
            let suspect = match problem.source {
                ProblemSource::Place(index) => places.get(index),
                ProblemSource::SpawnArea(index) => areas.get(index),
                ProblemSource::Hide(index) => hides.get(index),
                ProblemSource::CameraPath(index) => paths.get(index),
                _ => None,
            };
            blame(suspect, problem.complaint)
        });
        let of_rivers = design
            .uphill_rivers()
            .into_iter()
            .map(|(index, complaint)| blame(rivers.get(index), format!("{complaint}, and so has cut a gorge there")));
        Ok(Finished::Check(of_nodes.chain(of_rivers).collect()))
    });
}
