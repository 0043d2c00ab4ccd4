//! Going up a trunk and coming down again, whatever the state.

use super::thought::{Drive, Thought};
use crate::{
    catalog::Skill,
    land::Plant,
    life::{Action, Perch},
    math::least,
};

const SEARCH_M: f32 = 25.0;
const CLIMB_M: f32 = 1.8;
/// It takes hold of a trunk, and lets go, this far from it.
const RUN_UP_M: f32 = 1.0;

impl Thought<'_> {
    /// Makes for a trunk and stays up it for as long as it is asked to each tick. False if it cannot.
    pub fn take_to_a_tree(&mut self, pace_mps: f32) -> bool {
        if self.mind.perch.is_none() {
            let Some(tree) = self.nearest_trunk() else { return false };
            if self.me.position.distance(tree.position) > tree.trunk_radius_m() + RUN_UP_M {
                self.steer(Drive::Charge(tree.position), pace_mps);
                return true;
            }
            self.mind.perch = Some(Perch::on(&tree, self.me.position));
        }
        self.stays_aloft = true;
        true
    }

    fn nearest_trunk(&self) -> Option<Plant> {
        let terrain = self.species.has(Skill::Climb).then_some(self.senses.terrain())?;
        let trunks = terrain.plants_near(self.me.position, SEARCH_M).filter(|plant| plant.can_be_climbed());
        least(trunks.filter(|tree| terrain.is_walkable(tree.position)), |tree| tree.position.distance(self.me.position))
            .copied()
    }
}

/// Overrules the state while the animal is on a trunk.
pub(super) fn keep_hold(thought: &mut Thought) {
    let Some(perch) = thought.mind.perch else { return };
    let climbed_m = perch.climbed_m(thought.me.position);
    if !thought.me.is_alive() || (!thought.stays_aloft && climbed_m < -RUN_UP_M / 2.0) {
        thought.mind.perch = None;
        return;
    }
    let goal_m = if thought.stays_aloft { CLIMB_M } else { -RUN_UP_M };
    let is_there = thought.stays_aloft && climbed_m > CLIMB_M - 0.3;
    let drive = if is_there { Drive::Stop } else { Drive::Charge(perch.foot + perch.inward * goal_m) };
    thought.steer(drive, thought.species.motion.trot_mps);
    (thought.action, thought.bite, thought.look_at, thought.keeps_apart) = (Action::Climb, None, None, false);
}
