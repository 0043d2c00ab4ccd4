//! The conditions and tasks of the tree that make nothing.

use super::{PersonContext, tree::TaskStatus};
use crate::{
    action::Action,
    land::PlantRef,
    life::{
        animal::{Comfort, State, Task},
        event::EventKind,
        senses::is_shaded,
        thinking::Steering,
    },
};
use base::math::least;
use glam::Vec2;

/// Rain or snow from this strength up is bad weather.
const FOUL: f32 = 0.4;
const SHADE_REACH_M: f32 = 60.0;
const STROLL_M: f32 = 20.0;
/// How near a seat or a bed counts as being at it.
const PLACE_M: f32 = 0.25;
const RETRY_SECONDS: u64 = 20;

impl PersonContext<'_> {
    /// A meal goes on until they are full, and a drink until they are quenched.
    pub(super) fn is_hungry(&self) -> bool {
        let is_hungry = self.person.drives.ghrelin_pg_per_ml > self.people.life.hunger.eat_above;
        (is_hungry || self.before.task == Task::Forage) && self.context.senses.now() >= self.context.mind.cooldowns.food
    }

    pub(super) fn is_thirsty(&self) -> bool {
        let is_thirsty = self.context.me.needs.thirst > self.people.life.hunger.drink_above;
        (is_thirsty || self.before.task == Task::Drink)
            && self.context.senses.now() >= self.context.mind.cooldowns.water
    }

    pub(super) fn wants_shelter(&self) -> bool {
        let is_late = self.conditions.hour >= self.people.life.camp.build_from_hour;
        self.is_night() || self.is_foul() || (is_late && !self.has_shelter())
    }

    pub(super) fn wants_shade(&self) -> bool {
        (self.person.drives.comfort == Comfort::Hot || self.lingers_at(Task::FindShade)) && !self.is_night()
    }

    pub(super) fn wants_warmth(&self) -> bool {
        self.person.drives.comfort == Comfort::Cold || (self.lingers_at(Task::SitByFire) && self.has_fire())
    }

    fn is_night(&self) -> bool {
        self.context.senses.terrain().land.region.sun.toward(self.conditions.hour).y <= 0.0
    }

    fn is_foul(&self) -> bool {
        self.conditions.rain + self.conditions.snowfall > FOUL
    }

    fn lingers_at(&self, task: Task) -> bool {
        let since = self.context.mind.mark_tick.filter(|_| self.before.task == task);
        since.is_some_and(|tick| self.context.seconds_since(tick) < self.people.life.warmth.linger_seconds)
    }

    /// In the shelter if there is one, else by the fire, and else wherever they are.
    pub(super) fn go_to_bed(&mut self) -> TaskStatus {
        let bed = match () {
            () if self.before.task == Task::Sleep => return TaskStatus::Success,
            () if self.has_shelter() => self.camp.bed(self.person.place),
            () if self.has_fire() => self.camp.spot(self.person.seat()),
            () => return TaskStatus::Success,
        };
        if !self.is_shunned(bed) {
            self.start_task(Task::GoToBed, State::Rest);
            if self.settle_at(bed) == TaskStatus::Running {
                return TaskStatus::Running;
            }
        }
        TaskStatus::Success
    }

    pub(super) fn sleep(&mut self) -> TaskStatus {
        self.start_task(Task::Sleep, State::Rest);
        self.context.action = Action::Sleep;
        self.context.think_again_within(10);
        TaskStatus::Running
    }

    /// Succeeds once they stand at a place of the camp and face the fire.
    fn settle_at(&mut self, place: Vec2) -> TaskStatus {
        // Those in the shelter lie side by side.
        let is_bed = self.camp.roof_over_m(place).is_some();
        let toward = if is_bed { place - self.camp.toward_shelter * 5.0 } else { self.camp.hearth };
        match self.go_to(place, PLACE_M) {
            TaskStatus::Success if !self.face(toward) => TaskStatus::Running,
            status => status,
        }
    }

    fn sit_at(&mut self, task: Task, place: Vec2) -> TaskStatus {
        if self.is_shunned(place) {
            return TaskStatus::Failure;
        }
        self.start_task(task, State::Rest);
        match self.settle_at(place) {
            TaskStatus::Success => {
                if self.is_night() && self.has_fire() {
                    self.context.report_once(EventKind::Fireside);
                }
                self.sit()
            }
            status => status,
        }
    }

    fn sit(&mut self) -> TaskStatus {
        self.context.seconds_since_mark();
        self.context.action = Action::Lie;
        self.context.look_at = None;
        self.context.think_again_within(10);
        TaskStatus::Running
    }

    /// A roof alone does not keep out a cold night, so then they go and see to the fire.
    pub(super) fn sit_in_shelter(&mut self) -> TaskStatus {
        if self.person.drives.comfort == Comfort::Cold && !self.has_fire() && !self.is_foul() {
            return TaskStatus::Failure;
        }
        self.sit_at(Task::SitInShelter, self.camp.bed(self.person.place))
    }

    pub(super) fn sit_by_fire(&mut self) -> TaskStatus {
        self.sit_at(Task::SitByFire, self.camp.spot(self.person.seat()))
    }

    /// The sun moves, and they move with the shade.
    pub(super) fn find_shade(&mut self) -> TaskStatus {
        let me = self.context.me;
        let senses = self.context.senses;
        let is_shady = |spot: Vec2| is_shaded(senses.valley, self.people, spot, &self.conditions);
        let kept = self.context.mind.goal.filter(|_| self.before.task == Task::FindShade);
        let is_due = senses.now() >= self.context.mind.cooldowns.look_round;
        let Some(spot) = kept.filter(|&spot| !self.is_shunned(spot) && (!is_due || is_shady(spot))).or_else(|| {
            let sun = senses.terrain().land.region.sun.toward(self.conditions.hour);
            let rng = senses.dice("shade");
            let trees = senses.terrain().plants_near(me.position, SHADE_REACH_M).filter(|plant| plant.kind.is_tree());
            // Each tree's shadow is deepest under the middle of its crown.
            let shadow = |tree: PlantRef| {
                let height_m = tree.height_m * (tree.kind.crown_base * 0.7 + 0.3);
                tree.position - Vec2::new(sun.x, sun.z) / sun.y.max(0.3) * height_m + rng.in_disc() * 1.2
            };
            let mut spots: Vec<Vec2> = is_due.then(|| trees.map(shadow).collect())?;
            spots.sort_by(|a, b| a.distance(me.position).total_cmp(&b.distance(me.position)));
            let is_fit = |&spot: &Vec2| senses.walkability().is_good_goal(me.position, spot) && !self.is_shunned(spot);
            spots.into_iter().take(12).filter(is_fit).find(|&spot| is_shady(spot))
        }) else {
            self.context.mind.cooldowns.look_round =
                if is_due { self.context.tick_in(10) } else { self.context.mind.cooldowns.look_round };
            return TaskStatus::Failure;
        };
        self.start_task(Task::FindShade, State::Rest);
        self.context.mind.goal = Some(spot);
        if is_due {
            self.context.mind.cooldowns.look_round = self.context.tick_in(3);
        }
        match self.go_to(spot, 0.7) {
            TaskStatus::Success => self.sit(),
            status => status,
        }
    }

    pub(super) fn run(&mut self) -> TaskStatus {
        self.start_task(Task::Run, State::Flee);
        let me = self.context.me;
        let away =
            self.person.threats().map(|threat| (me.position - threat) / (me.position.distance_squared(threat) + 1.0));
        let away = away.sum::<Vec2>().normalize_or(me.forward);
        self.context.steer(Steering::Flee(me.position - away), me.top_speed_mps());
        TaskStatus::Running
    }

    pub(super) fn forage(&mut self) -> TaskStatus {
        let status = self.run_instinct_states(Task::Forage, [State::LookForFood, State::Consuming]);
        if status != TaskStatus::Running {
            self.context.mind.cooldowns.food = self.context.tick_in(RETRY_SECONDS);
        }
        status
    }

    pub(super) fn drink(&mut self) -> TaskStatus {
        let status = self.run_instinct_states(Task::Drink, [State::LookForWater, State::Drinking]);
        if status != TaskStatus::Running {
            self.context.mind.cooldowns.water = self.context.tick_in(RETRY_SECONDS);
        }
        status
    }

    /// Runs a pair of the state machine's states, until it would leave them.
    fn run_instinct_states(&mut self, task: Task, states: [State; 2]) -> TaskStatus {
        let state = self.context.mind.state;
        let next = if self.person.task == task { state.behaviour().think(&mut self.context) } else { Some(states[0]) };
        match next {
            _ if self.person.task == task && self.person.stuck.is_hopeless() => TaskStatus::Failure,
            Some(next) if !states.contains(&next) => TaskStatus::Success,
            Some(next) if next != state || self.person.task != task => {
                self.start_task(task, next);
                next.behaviour().enter(&mut self.context);
                next.behaviour().think(&mut self.context);
                TaskStatus::Running
            }
            _ => TaskStatus::Running,
        }
    }

    /// From spot to spot near home, with a look round at each.
    pub(super) fn stroll(&mut self) -> TaskStatus {
        self.start_task(Task::Stroll, State::Wander);
        if self.roam(STROLL_M, self.context.periodic_rng("pause", 30).between(4.0, 14.0)) {
            self.context.action =
                if self.context.periodic_rng("watch", 6).chance(0.3) { Action::Alert } else { Action::Stand };
        }
        TaskStatus::Running
    }

    /// Goes to spots at random within reach of the hearth. True while they pause at one.
    pub(super) fn roam(&mut self, reach_m: f32, pause_seconds: f32) -> bool {
        let me = self.context.me;
        let senses = self.context.senses;
        if self.context.mind.goal.is_none() {
            let spots = (0..3).map(|index| self.camp.hearth + senses.dice("roam").index(index).in_disc() * reach_m);
            let is_fit = |&spot: &Vec2| {
                spot.distance(self.camp.hearth) > 7.0 && senses.walkability().is_good_goal(me.position, spot)
            };
            self.context.mind.goal = least(spots.filter(is_fit), |spot| spot.distance(me.position));
        }
        let status = self.context.mind.goal.map_or(TaskStatus::Failure, |goal| self.go_to(goal, 1.5));
        let is_pausing = status == TaskStatus::Success && self.context.seconds_since_mark() < pause_seconds;
        if status != TaskStatus::Running && !is_pausing {
            self.context.mind.goal = None;
            self.context.mind.mark_tick = None;
            self.context.think_again_within(1);
        }
        is_pausing
    }
}
