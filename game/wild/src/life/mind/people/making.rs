//! The tasks of the tree that make something, and the acting out of each step.

use super::{Doer, Status, Task, plan::Planner};
use crate::{
    action::Action,
    camp::{FALL_SECONDS, Grip, Site},
    catalog::Article,
    life::{
        State,
        deeds::Deed,
        people::{STINT_TICKS, Step},
    },
};
use glam::Vec2;

/// From the middle of a body to what its hands work on, and to what its axe does.
const HAND_M: f32 = 0.6;
const AXE_M: f32 = 0.9;
/// It takes this long to stoop.
const STOOP_SECONDS: f32 = 1.0;

impl Doer<'_> {
    pub(super) fn has_shelter(&self) -> bool {
        self.works.all(Article::Shelter).any(|it| it.site == Some(Site::Shelter(self.person.band)))
    }

    pub(super) fn has_fire(&self) -> bool {
        self.works.at(Site::Hearth(self.person.band)).any(|it| it.is_burning(self.thought.senses.tick()))
    }

    pub(super) fn wants_wood(&self) -> bool {
        let piled_kg: f32 = self.works.at(Site::Pile(self.person.band)).map(|log| f32::from(log.piece.size)).sum();
        piled_kg < self.people.life.camp.woodpile_kg
    }

    pub(super) fn build_shelter(&mut self) -> Status {
        if self.has_shelter() {
            return Status::Success;
        }
        self.pursue(Task::BuildShelter, |plan, band| plan.make(Article::Shelter, Site::Shelter(band)))
    }

    pub(super) fn make_fire(&mut self) -> Status {
        if self.has_fire() {
            return Status::Success;
        }
        self.pursue(Task::MakeFire, |plan, band| plan.make(Article::Campfire, Site::Hearth(band)))
    }

    pub(super) fn get_axe(&mut self) -> Status {
        let tool = self.people.crafts.felling.tool;
        if self.held(Grip::Tool).is_some_and(|held| held.piece.article == tool) {
            return Status::Success;
        }
        self.pursue(Task::GetAxe, |plan, _| plan.equip(tool))
    }

    /// It has succeeded when they know of no more wood on the ground.
    pub(super) fn gather_wood(&mut self) -> Status {
        match self.pursue(Task::GatherWood, |plan, band| plan.gather(Site::Pile(band))) {
            Status::Running => Status::Running,
            _ => Status::Success,
        }
    }

    pub(super) fn fell_tree(&mut self) -> Status {
        self.pursue(Task::FellTree, |plan, _| plan.fell())
    }

    fn pursue(&mut self, task: Task, plan: impl FnOnce(&mut Planner, u8) -> Option<Step>) -> Status {
        let mut planner = Planner::new(self);
        let (Some(step), errand) = (plan(&mut planner, self.person.band), planner.errand) else {
            return Status::Failure;
        };
        let Some((stand, reach_m, target)) = self.whereabouts(step).filter(|it| !self.is_shunned(it.0)) else {
            return Status::Failure;
        };
        self.take_up(task, State::Work);
        self.person.step = Some(step);
        self.person.errand = errand;
        if self.before.step != Some(step) {
            self.thought.mind.goal = None;
            self.thought.mind.mark_tick = None;
        }
        if step == Step::Search {
            self.roam(self.thought.range().1, 0.0);
        } else if self.go_to(stand, reach_m) == Status::Success {
            self.act_out(step, target);
        }
        Status::Running
    }

    /// The spot to go to, how near, and what to face there.
    fn whereabouts(&self, step: Step) -> Option<(Vec2, f32, Vec2)> {
        let me = self.thought.me;
        let camp = &self.camp;
        let ahead = (me.position, 1.0, me.position + me.forward);
        let at_site = |site: Site| match site {
            Site::Seat(..) => (camp.spot(site), 0.25, camp.hearth),
            Site::Shelter(_) => (camp.bed(self.person.place), 0.4, camp.bed(self.person.place) + camp.toward_shelter),
            Site::Hearth(_) | Site::Pile(_) => (camp.spot(site), 1.0, camp.spot(site)),
        };
        Some(match step {
            Step::Search | Step::PutDown(_) => ahead,
            Step::Take(id, _) | Step::Split(id, _) => {
                let thing = self.works.thing(id)?;
                if thing.holder.is_some() { ahead } else { (thing.position, HAND_M + 0.2, thing.position) }
            }
            Step::Deliver(site) | Step::Begin(_, site) => at_site(site),
            Step::Finish(id) => match (self.works.thing(id)?.site?, camp.building_spot(self.person.place)) {
                (Site::Shelter(_), (stand, roof)) => (stand, 0.25, roof),
                (site, _) => at_site(site),
            },
            Step::Chop(tree) => {
                let fallen = self.works.cuts.iter().find(|cut| cut.tree == tree && cut.felled_tick.is_some());
                match fallen.filter(|cut| !self.is_falling(cut.felled_tick)) {
                    Some(cut) => (cut.trunk(), HAND_M + 0.3, cut.trunk()),
                    None => {
                        let trunk_m = self.thought.senses.terrain().land.look_up(&tree)?.trunk_radius_m();
                        (tree.position, AXE_M + trunk_m + 0.15, tree.position)
                    }
                }
            }
        })
    }

    fn is_falling(&self, felled_tick: Option<u64>) -> bool {
        felled_tick.is_some_and(|tick| self.thought.seconds_since(tick) < FALL_SECONDS + 2.0)
    }

    /// That takes both hands, unless its recipe names a tool.
    fn is_kindling(&self, step: Step) -> bool {
        let needs_no_tool = self.people.crafts.recipes.get(&Article::Campfire).is_some_and(|it| it.tool.is_none());
        needs_no_tool
            && matches!(step, Step::Finish(id) if self.works.thing(id).is_some_and(|it| it.piece.article == Article::Campfire))
    }

    fn act_out(&mut self, step: Step, target: Vec2) {
        let (action, seconds) = match step {
            Step::Chop(tree) if self.works.cuts.iter().any(|it| it.tree == tree && self.is_falling(it.felled_tick)) => {
                self.thought.action = Action::Alert;
                self.thought.look_at = Some(target);
                return;
            }
            Step::Chop(tree) if !self.works.is_felled(&tree) => (Action::Chop, 0.0),
            Step::Split(..) => (Action::Crouch, self.people.crafts.split_seconds),
            Step::Take(..) | Step::Deliver(_) if self.thought.me.action != Action::Crouch => {
                (Action::Crouch, STOOP_SECONDS)
            }
            _ => (Action::Crouch, 0.0),
        };
        if self.face(target) {
            self.thought.action = action;
            self.thought.deed = (self.thought.seconds_since_mark() >= seconds).then_some(Deed::Work(step));
            self.thought.think_again_within(STINT_TICKS);
            if self.is_kindling(step) && self.held(Grip::Tool).is_some() {
                self.thought.deed = Some(Deed::Work(Step::PutDown(Grip::Tool)));
            }
        }
    }
}
