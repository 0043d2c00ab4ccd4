//! How people think: a behaviour tree over the animals' ways of travelling, foraging and drinking.

mod living;
mod making;
mod plan;
mod stride;
mod tree;

pub use tree::{BRANCHES, Branch, Task};

use super::{Brain, Decision, Instinct, Mind, State, thought::Thought};
use crate::{
    action::Action,
    camp::{Camp, Grip, Site, Thing, Works},
    catalog::{People, Piece, Species},
    life::{
        Animal, Drives, Senses,
        deeds::Deed,
        people::{Step, Threats},
    },
    weather::Conditions,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use stride::Headway;
use tree::Status;

/// A spot that could not be reached is left alone this long.
const SHUNNING_SECONDS: u64 = 120;

/// What a person has in mind beyond what an animal has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Person {
    pub drives: Drives,
    band: u8,
    /// Which of the camp's seats and beds is theirs.
    place: u8,
    task: Task,
    /// The others leave to them what this is about.
    step: Option<Step>,
    /// The part of a shared job that they have taken on.
    errand: Option<(Site, Piece)>,
    threats: Threats,
    headway: Headway,
    /// Spots that could not be reached, each with the tick until which it is left alone.
    shunned: Vec<(Vec2, u64)>,
    /// The way that they turn while they stand.
    pub(in crate::life) facing: Option<Vec2>,
}

impl Person {
    pub(in crate::life) fn new(band: u8, place: u8, drives: Drives) -> Self {
        let (threats, headway, shunned) = Default::default();
        Self {
            drives,
            band,
            place,
            task: Task::Stroll,
            step: None,
            errand: None,
            threats,
            headway,
            shunned,
            facing: None,
        }
    }

    /// The leaf of the tree that is running.
    pub fn task(&self) -> Task {
        self.task
    }

    /// An index into the valley's camps.
    pub fn band(&self) -> usize {
        self.band.into()
    }

    /// Where they remember danger to be.
    pub fn threats(&self) -> impl Iterator<Item = Vec2> {
        self.threats.spots()
    }

    /// Whether they are stepping aside, having found themselves stuck.
    pub fn is_stuck(&self) -> bool {
        self.headway.aside.is_some()
    }

    pub(in crate::life) fn seat(&self) -> Site {
        Site::Seat(self.band, self.place)
    }
}

/// One person's thinking in one tick.
struct Doer<'a> {
    thought: Thought<'a>,
    person: Person,
    /// As they were before this thought.
    before: &'a Person,
    people: &'a People,
    works: &'a Works,
    camp: Camp,
    conditions: Conditions,
}

pub(in crate::life) struct Reason;

impl Brain for Reason {
    fn think(&self, species: &Species, mind: &Mind, senses: &Senses) -> Decision {
        let valley = senses.valley;
        let now = senses.tick();
        let (Some(people), Some(before)) = (&valley.stage.people, senses.me.person()) else {
            return Instinct.think(species, mind, senses);
        };
        let mut doer = Doer {
            thought: Thought::new(Mind { person: None, ..mind.clone() }, *senses),
            person: Person { step: None, errand: None, facing: None, ..before.clone() },
            before,
            people,
            works: &valley.works,
            camp: valley.works.camps[before.band()],
            conditions: valley.conditions_at(now as f64),
        };
        let is_feared =
            |other: &&Animal| other.is_alive() && people.life.fears.contains(&senses.species_of(other).name);
        let feared = senses.around(species.senses.sight_m + 6.0).filter(is_feared);
        let noticed = feared.filter(|other| senses.notices(other).is_some()).map(|other| other.position);
        doer.person.threats.refresh(&people.life.senses, now, noticed);
        doer.person.shunned.retain(|&(_, until)| now < until);
        tree::run(&mut doer);
        doer.decide()
    }
}

impl<'a> Doer<'a> {
    fn held(&self, grip: Grip) -> Option<&'a Thing> {
        self.works.held(self.thought.me.id, grip)
    }

    /// Commits to the task that the tree has reached. A task that may yet pass or fail must not have called it.
    fn take_up(&mut self, task: Task, state: State) {
        if (self.person.task, self.thought.mind.state) != (task, state) {
            self.person.task = task;
            self.person.headway.setbacks = 0;
            self.thought.restart(state);
        }
    }

    /// Succeeds once they are within `reach_m` of a spot. One that they cannot get to is shunned for a while.
    fn go_to(&mut self, spot: Vec2, reach_m: f32) -> Status {
        let me = self.thought.me;
        // Having stopped, they are not set going again by a nudge.
        let slack_m =
            if me.speed_mps < 0.5 && me.action != Action::Stand && me.action != Action::Carry { 0.4 } else { 0.0 };
        if me.position.distance(spot) < reach_m + slack_m {
            self.person.headway.setbacks = 0;
            return Status::Success;
        }
        let is_laden = self.held(Grip::Load).is_some_and(Thing::is_shouldered);
        let pace_mps = self.thought.species.motion.walk_mps * if is_laden { 0.85 } else { 1.0 };
        if !self.person.headway.is_hopeless() && self.thought.approach(spot, pace_mps) {
            return Status::Running;
        }
        self.person.headway.setbacks = 0;
        self.person.shunned.push((spot, self.thought.tick_in(SHUNNING_SECONDS)));
        Status::Failure
    }

    fn is_shunned(&self, spot: Vec2) -> bool {
        self.person.shunned.iter().any(|(shunned, _)| shunned.distance(spot) < 0.5)
    }

    /// Turns toward a spot. True once they stand still and face it.
    fn face(&mut self, spot: Vec2) -> bool {
        let me = self.thought.me;
        let way = (spot - me.position).normalize_or(me.forward);
        self.person.facing = Some(way);
        self.thought.look_at = Some(spot);
        let is_ready = me.speed_mps == 0.0 && me.forward.dot(way) > 0.9;
        if !is_ready {
            self.thought.think_again_within(1);
        }
        is_ready
    }

    /// Hands are emptied for whatever is not work, but a tool is kept until bedtime.
    fn empty_hands(&mut self) {
        let is_spare = |&grip: &Grip| match grip {
            Grip::Load => self.thought.mind.state != State::Work,
            Grip::Tool => self.person.task == Task::Sleep,
        };
        let spare = [Grip::Load, Grip::Tool].into_iter().filter(is_spare).find(|&grip| self.held(grip).is_some());
        self.thought.deed = spare.map(|grip| Deed::Work(Step::PutDown(grip))).or(self.thought.deed);
    }

    fn decide(mut self) -> Decision {
        self.empty_hands();
        if self.thought.action == Action::Stand && self.held(Grip::Load).is_some_and(Thing::is_shouldered) {
            self.thought.action = Action::Carry;
        }
        let me = self.thought.me;
        let velocity = self.velocity();
        if velocity != Vec2::ZERO || me.speed_mps > 0.0 {
            self.thought.think_again_within(1);
        }
        self.thought.mind.person = Some(Box::new(self.person));
        self.thought.decide_on(me.mover().reach(velocity))
    }
}
