//! The tasks of the tree that make something, and the acting out of each step.

use super::{PersonContext, planner::Planner, tree::TaskStatus};
use crate::{
    Tick,
    action::Action,
    camp::{FALL_SECONDS, Grip, WorkSite},
    catalog::Article,
    life::{
        animal::{State, Task, WORK_TICKS, WorkStep},
        decision::Interaction,
    },
};
use glam::Vec2;

/// From the middle of a body to what its hands work on, and to what its axe does.
const HAND_M: f32 = 0.6;
const AXE_M: f32 = 0.9;
/// It takes this long to stoop.
const STOOP_SECONDS: f32 = 1.0;

impl PersonContext<'_> {
    pub(super) fn has_shelter(&self) -> bool {
        self.works.all(Article::Shelter).any(|it| it.site == Some(WorkSite::Shelter(self.person.band)))
    }

    pub(super) fn has_fire(&self) -> bool {
        self.works.at(WorkSite::Hearth(self.person.band)).any(|it| it.is_burning(self.context.senses.now()))
    }

    pub(super) fn wants_wood(&self) -> bool {
        let piled_kg: f32 = self.works.at(WorkSite::Pile(self.person.band)).map(|log| f32::from(log.piece.size)).sum();
        piled_kg < self.people.life.camp.woodpile_kg
    }

    pub(super) fn build_shelter(&mut self) -> TaskStatus {
        if self.has_shelter() {
            return TaskStatus::Success;
        }
        self.pursue(Task::BuildShelter, |plan, band| plan.make(Article::Shelter, WorkSite::Shelter(band)))
    }

    pub(super) fn make_fire(&mut self) -> TaskStatus {
        if self.has_fire() {
            return TaskStatus::Success;
        }
        self.pursue(Task::MakeFire, |plan, band| plan.make(Article::Campfire, WorkSite::Hearth(band)))
    }

    pub(super) fn get_axe(&mut self) -> TaskStatus {
        let tool = self.people.crafts.felling.tool;
        if self.held(Grip::Tool).is_some_and(|held| held.piece.article == tool) {
            return TaskStatus::Success;
        }
        self.pursue(Task::GetAxe, |plan, _| plan.equip(tool))
    }

    /// It has succeeded when they know of no more wood on the ground.
    pub(super) fn gather_wood(&mut self) -> TaskStatus {
        match self.pursue(Task::GatherWood, |plan, band| plan.gather(WorkSite::Pile(band))) {
            TaskStatus::Running => TaskStatus::Running,
            _ => TaskStatus::Success,
        }
    }

    pub(super) fn fell_tree(&mut self) -> TaskStatus {
        self.pursue(Task::FellTree, |plan, _| plan.fell())
    }

    fn pursue(&mut self, task: Task, plan: impl FnOnce(&mut Planner, u8) -> Option<WorkStep>) -> TaskStatus {
        let mut planner = Planner::new(self);
        let (Some(step), errand) = (plan(&mut planner, self.person.band), planner.errand) else {
            return TaskStatus::Failure;
        };
        let Some((stand, reach_m, target)) = self.work_position(step).filter(|it| !self.is_shunned(it.0)) else {
            return TaskStatus::Failure;
        };
        self.start_task(task, State::Work);
        self.person.step = Some(step);
        self.person.errand = errand;
        if self.before.step != Some(step) {
            self.context.mind.goal = None;
            self.context.mind.mark_tick = None;
        }
        if step == WorkStep::Search {
            self.roam(self.context.range().1, 0.0);
        } else if self.go_to(stand, reach_m) == TaskStatus::Success {
            self.act_out(step, target);
        }
        TaskStatus::Running
    }

    /// The spot to go to, how near, and what to face there.
    fn work_position(&self, step: WorkStep) -> Option<(Vec2, f32, Vec2)> {
        let me = self.context.me;
        let camp = &self.camp;
        let ahead = (me.position, 1.0, me.position + me.forward);
        let at_site = |site: WorkSite| match site {
            WorkSite::Seat(..) => (camp.spot(site), 0.25, camp.hearth),
            WorkSite::Shelter(_) => {
                (camp.bed(self.person.place), 0.4, camp.bed(self.person.place) + camp.toward_shelter)
            }
            WorkSite::Hearth(_) | WorkSite::Pile(_) => (camp.spot(site), 1.0, camp.spot(site)),
        };
        Some(match step {
            WorkStep::Search | WorkStep::PutDown(_) => ahead,
            WorkStep::Take(id, _) | WorkStep::Split(id, _) => {
                let thing = self.works.thing(id)?;
                if thing.holder.is_some() { ahead } else { (thing.position, HAND_M + 0.2, thing.position) }
            }
            WorkStep::Deliver(site) | WorkStep::Begin(_, site) => at_site(site),
            WorkStep::Finish(id) => match (self.works.thing(id)?.site?, camp.building_spot(self.person.place)) {
                (WorkSite::Shelter(_), (stand, roof)) => (stand, 0.25, roof),
                (site, _) => at_site(site),
            },
            WorkStep::Chop(tree) => {
                let fallen = self.works.cuts.iter().find(|cut| cut.tree == tree && cut.felled_tick.is_some());
                match fallen.filter(|cut| !self.is_falling(cut.felled_tick)) {
                    Some(cut) => (cut.trunk(), HAND_M + 0.3, cut.trunk()),
                    None => {
                        let trunk_m = self.context.senses.terrain().land.look_up(&tree)?.trunk_radius_m();
                        (tree.position, AXE_M + trunk_m + 0.15, tree.position)
                    }
                }
            }
        })
    }

    fn is_falling(&self, felled_tick: Option<Tick>) -> bool {
        felled_tick.is_some_and(|tick| self.context.seconds_since(tick) < FALL_SECONDS + 2.0)
    }

    /// That takes both hands, unless its recipe names a tool.
    fn is_kindling(&self, step: WorkStep) -> bool {
        let needs_no_tool = self.people.crafts.recipes.get(&Article::Campfire).is_some_and(|it| it.tool.is_none());
        needs_no_tool
            && matches!(step, WorkStep::Finish(id) if self.works.thing(id).is_some_and(|it| it.piece.article == Article::Campfire))
    }

    fn act_out(&mut self, step: WorkStep, target: Vec2) {
        let (action, seconds) = match step {
            WorkStep::Chop(tree)
                if self.works.cuts.iter().any(|it| it.tree == tree && self.is_falling(it.felled_tick)) =>
            {
                self.context.action = Action::Alert;
                self.context.look_at = Some(target);
                return;
            }
            WorkStep::Chop(tree) if !self.works.is_felled(&tree) => (Action::Chop, 0.0),
            WorkStep::Split(..) => (Action::Crouch, self.people.crafts.split_seconds),
            WorkStep::Take(..) | WorkStep::Deliver(_) if self.context.me.action != Action::Crouch => {
                (Action::Crouch, STOOP_SECONDS)
            }
            _ => (Action::Crouch, 0.0),
        };
        if self.face(target) {
            self.context.action = action;
            self.context.interaction =
                (self.context.seconds_since_mark() >= seconds).then_some(Interaction::Work(step));
            self.context.think_again_within(WORK_TICKS);
            if self.is_kindling(step) && self.held(Grip::Tool).is_some() {
                self.context.interaction = Some(Interaction::Work(WorkStep::PutDown(Grip::Tool)));
            }
        }
    }
}
