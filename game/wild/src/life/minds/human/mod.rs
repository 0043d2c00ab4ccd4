//! How people think: a behaviour tree over the animals' ways of travelling, foraging and drinking.

mod living;
mod making;
mod planner;
mod tree;

pub use tree::{BRANCHES, Branch};

use super::{brain::Brain, instinct::Instinct};
use crate::{
    action::Action,
    camp::{Camp, CampState, Grip, Item},
    catalog::{People, Species},
    life::{
        animal::{Animal, Mind, Person, State, Task, WorkStep},
        decision::{Decision, Interaction},
        locomotion::Walker,
        senses::Senses,
        thinking::ThinkContext,
    },
    weather::Conditions,
};
use glam::Vec2;
use tree::TaskStatus;

/// A spot that could not be reached is left alone this long.
const SHUNNING_SECONDS: u64 = 120;

/// One person's thinking in one tick.
struct PersonContext<'a> {
    context: ThinkContext<'a>,
    person: Person,
    /// As they were before this thought.
    before: &'a Person,
    people: &'a People,
    works: &'a CampState,
    camp: Camp,
    conditions: Conditions,
}

pub(crate) struct HumanBrain;

impl Brain for HumanBrain {
    fn think(&self, species: &Species, mind: &Mind, senses: &Senses) -> Decision {
        let valley = senses.valley;
        let now = senses.now();
        let (Some(people), Some(before)) = (&valley.environment.people, senses.me.person()) else {
            return Instinct.think(species, mind, senses);
        };
        let mut agent = PersonContext {
            context: ThinkContext::new(Mind { person: None, ..mind.clone() }, *senses),
            person: Person { step: None, errand: None, facing: None, ..before.clone() },
            before,
            people,
            works: &valley.works,
            camp: valley.works.camps[before.band()],
            conditions: valley.conditions_at(now.time()),
        };
        let is_feared =
            |other: &&Animal| other.is_alive() && people.life.fears.contains(&senses.species_of(other).name);
        let feared = senses.around(species.senses.sight_m + 6.0).filter(is_feared);
        let noticed = feared.filter(|other| senses.notices(other).is_some()).map(|other| other.position);
        agent.person.threats.refresh(&people.life.senses, now, noticed);
        agent.person.shunned.retain(|&(_, until)| now < until);
        tree::run(&mut agent);
        agent.decide()
    }
}

impl<'a> PersonContext<'a> {
    fn held(&self, grip: Grip) -> Option<&'a Item> {
        self.works.held(self.context.me.id, grip)
    }

    /// Commits to the task that the tree has reached. A task that may yet pass or fail must not have called it.
    fn start_task(&mut self, task: Task, state: State) {
        if (self.person.task, self.context.mind.state) != (task, state) {
            self.person.task = task;
            self.person.stuck.setbacks = 0;
            self.context.restart(state);
        }
    }

    /// Succeeds once they are within `reach_m` of a spot. One that they cannot get to is shunned for a while.
    fn go_to(&mut self, spot: Vec2, reach_m: f32) -> TaskStatus {
        let me = self.context.me;
        // Having stopped, they are not set going again by a nudge.
        let slack_m =
            if me.speed_mps < 0.5 && me.action != Action::Stand && me.action != Action::Carry { 0.4 } else { 0.0 };
        if me.position.distance(spot) < reach_m + slack_m {
            self.person.stuck.setbacks = 0;
            return TaskStatus::Success;
        }
        let is_laden = self.held(Grip::Load).is_some_and(Item::is_shouldered);
        let pace_mps = self.context.species.motion.walk_mps * if is_laden { 0.85 } else { 1.0 };
        if !self.person.stuck.is_hopeless() && self.context.approach(spot, pace_mps) {
            return TaskStatus::Running;
        }
        self.person.stuck.setbacks = 0;
        self.person.shunned.push((spot, self.context.tick_in(SHUNNING_SECONDS)));
        TaskStatus::Failure
    }

    fn is_shunned(&self, spot: Vec2) -> bool {
        self.person.shunned.iter().any(|(shunned, _)| shunned.distance(spot) < 0.5)
    }

    /// Turns toward a spot. True once they stand still and face it.
    fn face(&mut self, spot: Vec2) -> bool {
        let me = self.context.me;
        let way = (spot - me.position).normalize_or(me.forward);
        self.person.facing = Some(way);
        self.context.look_at = Some(spot);
        let is_ready = me.speed_mps == 0.0 && me.forward.dot(way) > 0.9;
        if !is_ready {
            self.context.think_again_within(1);
        }
        is_ready
    }

    /// Hands are emptied for whatever is not work, but a tool is kept until bedtime.
    fn empty_hands(&mut self) {
        let is_spare = |&grip: &Grip| match grip {
            Grip::Load => self.context.mind.state != State::Work,
            Grip::Tool => self.person.task == Task::Sleep,
        };
        let spare = [Grip::Load, Grip::Tool].into_iter().filter(is_spare).find(|&grip| self.held(grip).is_some());
        self.context.interaction =
            spare.map(|grip| Interaction::Work(WorkStep::PutDown(grip))).or(self.context.interaction);
    }

    fn decide(mut self) -> Decision {
        self.empty_hands();
        if self.context.action == Action::Stand && self.held(Grip::Load).is_some_and(Item::is_shouldered) {
            self.context.action = Action::Carry;
        }
        let me = self.context.me;
        let walker = Walker {
            context: &mut self.context,
            stuck: &mut self.person.stuck,
            movement: &self.people.life.movement,
            camp: self.camp,
        };
        let velocity = walker.velocity();
        if velocity != Vec2::ZERO || me.speed_mps > 0.0 {
            self.context.think_again_within(1);
        }
        self.context.mind.person = Some(Box::new(self.person));
        self.context.into_decision(me.mover().reach(velocity))
    }
}
