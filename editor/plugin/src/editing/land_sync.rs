//! Keeps the land in step with the nodes, in such a way that one undo takes back an action with all that followed.

use super::proposals::{change_to, grounding};
use crate::open_valley::OpenValley;
use base::Error;
use fyroxed_base::{
    Editor, Message,
    command::{Command, CommandGroup},
};
use play::{Job, JobStatus};
use std::sync::Arc;
use wild::{
    catalog::Catalog,
    design::{Design, LandSpec},
    land::Land,
};

#[derive(Default)]
pub struct LandSync {
    /// Whether a command has run since the land last agreed with the nodes.
    is_due: bool,
    /// Where the undo stack stood then, and whether the scene could be filmed.
    synced_depth: usize,
    was_valid: bool,
    /// What the nodes and the land said when the scene was opened. Even if they differ, the land stays until an edit.
    as_opened: Option<[LandSpec; 2]>,
    growth: Option<Growth>,
    /// The latest that has grown, while the nodes are still ahead of the land.
    preview: Option<Design>,
}

struct Growth {
    spec: LandSpec,
    from: Arc<Land>,
    job: Job<Design>,
    outcome: Option<Result<Design, String>>,
}

pub enum Synced {
    Grown,
    /// With the cause. The edit has been taken back.
    Refused(String),
    /// With the cause, which no edit since the scene was opened is to blame for.
    Stuck(String),
}

impl LandSync {
    pub fn of(editor: &Editor) -> Self {
        let open = OpenValley::of(editor);
        let as_opened = open.as_ref().and_then(|open| Some([open.reader.spec().ok()?, open.design.spec().clone()]));
        let was_valid = open.is_some_and(|open| fault(&open).is_none());
        Self { synced_depth: depth(editor), was_valid, as_opened, ..Self::default() }
    }

    pub fn note_command(&mut self) {
        self.is_due = true;
    }

    pub fn is_idle(&self) -> bool {
        !self.is_due
    }

    pub fn preview(&self) -> Option<&Design> {
        self.preview.as_ref()
    }

    pub fn status(&self) -> Option<JobStatus> {
        let growth = self.growth.as_ref().filter(|growth| growth.outcome.is_none());
        growth.map(|_| JobStatus { stage: "Growing the land".into(), share: 0.5 })
    }

    /// Takes back the edit that the land is growing for. Gives whether there is one.
    pub fn cancel(&mut self, editor: &mut Editor) -> bool {
        let is_growing = self.status().is_some();
        if is_growing {
            self.take_back(editor);
            self.settle(editor);
        }
        is_growing
    }

    /// Makes the land what the nodes ask for, as a part of the commands that changed them. While the mouse `is_held`,
    /// water follows its gizmo as a preview, and all else waits.
    pub fn follow(&mut self, editor: &mut Editor, catalog: &Catalog, is_held: bool) -> Option<Synced> {
        if !self.is_due && !is_held {
            self.preview = None;
            return None;
        }
        let Some(open) = OpenValley::of(editor) else {
            self.settle(editor);
            return None;
        };
        let is_as_opened = |spec: &LandSpec| {
            self.as_opened.as_ref().is_some_and(|[nodes, land]| nodes == spec && land == open.design.spec())
        };
        let commands = match open.reader.spec() {
            Ok(spec) if spec == *open.design.spec() || is_as_opened(&spec) => {
                self.growth = None;
                self.preview = None;
                fault(&open).filter(|_| self.was_valid).map_or_else(|| Ok(grounding(&open, open.land(), &[])), Err)
            }
            Ok(spec) => self.grow(&open, spec, catalog, is_held)?.map(|design| change_to(&open, &design)),
            Err(cause) => Err(cause),
        };
        if is_held {
            return None;
        }
        let outcome = match commands {
            Ok(commands) => {
                self.join(editor, commands);
                self.growth.is_some().then_some(Synced::Grown)
            }
            Err(cause) if depth(editor) > self.synced_depth && self.was_valid => {
                self.take_back(editor);
                Some(Synced::Refused(cause))
            }
            Err(cause) => Some(Synced::Stuck(cause)),
        };
        self.settle(editor);
        outcome
    }

    /// The design for `spec`, once it has grown.
    fn grow(
        &mut self,
        open: &OpenValley,
        spec: LandSpec,
        catalog: &Catalog,
        is_held: bool,
    ) -> Option<Result<Design, String>> {
        if let Some(growth) = &mut self.growth {
            if let Some(outcome) = growth.job.poll() {
                self.preview = outcome.as_ref().ok().cloned();
                growth.outcome = Some(outcome.map_err(|error| error.to_string()));
            }
            if growth.spec == spec && Arc::ptr_eq(&growth.from, open.design.land()) {
                return growth.outcome.clone().filter(|_| !is_held);
            }
        }
        let settled = open.design.spec();
        let is_quick = spec.generator == settled.generator && spec.biomes == settled.biomes;
        if !is_held || is_quick && self.status().is_none() {
            let design = open.design.clone();
            let catalog = catalog.clone();
            let wanted = spec.clone();
            let job =
                crate::worker::start(move |_| Ok(design.revised(wanted).map_err(Error::Failed)?.restocked(&catalog)));
            self.growth = Some(Growth { spec, from: open.design.land().clone(), job, outcome: None });
        }
        None
    }

    /// Does `commands` as one step with those that caused them.
    fn join(&self, editor: &mut Editor, commands: Vec<Command>) {
        if !commands.is_empty() {
            let causes = depth(editor).saturating_sub(self.synced_depth).max(1).min(depth(editor));
            perform(editor, "Update the valley", commands);
            let stack = &mut editor.scenes.current_scene_entry_mut().command_stack;
            let step = stack.commands.split_off(stack.commands.len().saturating_sub(causes + 1));
            stack.top = Some(stack.commands.len());
            stack.commands.push(Command::new(CommandGroup::from(step)));
        }
    }

    /// Undoes all since the land last agreed with the nodes, and leaves none of it to be redone.
    fn take_back(&self, editor: &mut Editor) {
        let undo = |editor: &mut Editor| {
            let entry = editor.scenes.current_scene_entry_mut();
            entry.controller.undo(&mut entry.command_stack, &mut entry.selection, &mut editor.engine);
        };
        (self.synced_depth..depth(editor)).for_each(|_| undo(editor));
        // Only a new command makes the stack dispose of undone ones properly.
        perform(editor, "Nothing", Vec::new());
        undo(editor);
        editor.scenes.current_scene_entry_mut().command_stack.commands.pop();
    }

    fn settle(&mut self, editor: &Editor) {
        self.is_due = false;
        self.growth = None;
        self.preview = None;
        self.synced_depth = depth(editor);
        self.was_valid = OpenValley::of(editor).is_some_and(|open| fault(&open).is_none());
    }
}

/// Why the scene could not be filmed.
fn fault(open: &OpenValley) -> Option<String> {
    let of_nodes = || open.reader.fault(open.design).map(|fault| fault.1);
    open.reader.spec().and_then(|spec| spec.check()).err().or_else(of_nodes)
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
