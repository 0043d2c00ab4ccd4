//! Running that also goes up a trunk and down again. The bark is unrolled onto the map, so a climber runs over it.

use super::{Locomotion, running::Running};
use crate::{
    action::Action,
    catalog::Skill,
    land::PlantRef,
    life::{
        animal::{Animal, LookAhead},
        decision::Decision,
        state::Environment,
        thinking::{Steering, ThinkContext},
    },
    placement::Perch,
};
use base::math::least;
use glam::Vec2;

const SEARCH_M: f32 = 25.0;
const CLIMB_M: f32 = 1.8;
/// It takes hold of a trunk, and lets go, this far from it.
const RUN_UP_M: f32 = 1.0;
/// It gives up on a trunk that it has not reached this long into a state.
const PATIENCE_SECONDS: f32 = 30.0;

pub(super) struct Climbing;

impl Locomotion for Climbing {
    fn steer(&self, context: &mut ThinkContext) -> Vec2 {
        keep_hold(context);
        Running.steer(context)
    }

    fn advance(&self, animal: &mut Animal, environment: &Environment) {
        Running.advance(animal, environment);
    }

    fn look_ahead(&self, animal: &Animal, decision: &Decision, environment: &Environment) -> LookAhead {
        match decision.mind.perch {
            Some(_) => LookAhead { snag: None, is_open: true },
            None => Running.look_ahead(animal, decision, environment),
        }
    }
}

impl ThinkContext<'_> {
    /// Makes for a trunk and stays up it for as long as it is asked to. False if it cannot.
    pub fn climb_a_tree(&mut self, pace_mps: f32) -> bool {
        self.climb_near(self.me.position, SEARCH_M, CLIMB_M, pace_mps)
    }

    /// As [`Self::climb_a_tree`], to just below another.
    pub fn climb_after(&mut self, above: &Animal, pace_mps: f32) -> bool {
        let Some(theirs) = above.perch() else { return false };
        let middle = |perch: Perch| perch.foot + perch.inward * perch.radius_m;
        let is_on_another = self.mind.perch.is_some_and(|mine| middle(mine).distance(middle(theirs)) > 0.1);
        is_on_another || self.climb_near(middle(theirs), 0.5, CLIMB_M - self.reach_m(above) * 2.0, pace_mps)
    }

    /// Whether it is as high as it wants to be.
    pub fn is_aloft(&self) -> bool {
        self.mind
            .perch
            .zip(self.aloft_m)
            .is_some_and(|(perch, goal_m)| perch.climbed_m(self.me.position) > goal_m - 0.3)
    }

    fn climb_near(&mut self, centre: Vec2, reach_m: f32, height_m: f32, pace_mps: f32) -> bool {
        if self.mind.perch.is_none() {
            let is_willing =
                self.species.has(Skill::Climb) && (reach_m < SEARCH_M || self.seconds_in_state() < PATIENCE_SECONDS);
            let Some(tree) = is_willing.then(|| self.nearest_trunk(centre, reach_m)).flatten() else { return false };
            if self.me.position.distance(tree.position) > tree.trunk_radius_m() + RUN_UP_M {
                self.steer(Steering::Charge(tree.position), pace_mps);
                self.think_again_within(if pace_mps > self.species.motion.trot_mps { 1 } else { 3 });
                return true;
            }
            self.mind.perch = Some(Perch::on(tree, self.me.position));
        }
        self.aloft_m = Some(height_m);
        true
    }

    fn nearest_trunk(&self, centre: Vec2, reach_m: f32) -> Option<PlantRef<'_>> {
        let trunks = self.senses.terrain().plants_near(centre, reach_m).filter(|plant| plant.can_be_climbed());
        let sound = trunks.filter(|tree| self.senses.walkability().is_good_goal(self.me.position, tree.position));
        least(sound, |tree| tree.position.distance(centre))
    }
}

/// Overrules the state while the animal is on a trunk.
fn keep_hold(context: &mut ThinkContext) {
    let Some(perch) = context.mind.perch else { return };
    if context.aloft_m.is_none() && perch.climbed_m(context.me.position) < -RUN_UP_M / 2.0 {
        context.mind.perch = None;
        return;
    }
    if context.is_aloft() {
        context.steer(Steering::Stop, 0.0);
    } else {
        let goal = perch.foot + perch.inward * context.aloft_m.unwrap_or(-RUN_UP_M);
        context.steer(Steering::Charge(goal), context.species.motion.trot_mps);
        context.think_again_within(1);
    }
    context.action = Action::Climb;
    context.look_at = None;
    context.keeps_apart = false;
}
