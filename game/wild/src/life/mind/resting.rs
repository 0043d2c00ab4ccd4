use super::{Behaviour, State, thought::Thought};
use crate::{PlaceKind, catalog::Skill, life::Action};

/// With no need pressing: stroll to a grove and rest there.
pub(super) struct Wander;

impl Behaviour for Wander {
    fn enter(&self, thought: &mut Thought) {
        thought.mind.place = thought.choose_place(PlaceKind::Grove);
    }

    fn think(&self, thought: &mut Thought) -> Option<State> {
        let walk_mps = thought.species.motion.walk_mps;
        match thought.mind.place {
            Some(grove) if thought.me.position.distance(grove.centre) > grove.radius_m * 0.6 => {
                thought.approach(grove.centre, walk_mps)
            }
            Some(_) if thought.whim("rest", 60).chance(0.8) => {
                thought.settle();
            }
            Some(_) if thought.species.has(Skill::Howl) && thought.whim("howl", 10).chance(0.35) => {
                thought.action = Action::Howl
            }
            _ if thought.whim("stroll", 6).chance(0.6) => thought.potter(walk_mps * 0.6),
            _ => {}
        }
        Some(thought.routine())
    }
}

impl Thought<'_> {
    fn settle(&mut self) {
        if !self.take_to_a_tree(self.species.motion.trot_mps) {
            self.rest();
        }
    }

    /// Lies down, and once settled dozes by spells.
    pub fn rest(&mut self) {
        let is_sleepy =
            self.me.action.is_resting() && self.seconds_in_state() > 20.0 && self.whim("doze", 25).chance(0.45);
        self.action = if is_sleepy { Action::Sleep } else { Action::Lie };
    }
}
