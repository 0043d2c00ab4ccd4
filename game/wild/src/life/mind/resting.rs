use super::{Behaviour, State, thought::Thought};
use crate::{PlaceKind, life::Action};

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
            Some(_) if thought.whim("rest", 60).chance(0.8) => thought.action = Action::Lie,
            _ if thought.whim("stroll", 6).chance(0.6) => thought.potter(walk_mps * 0.6),
            _ => {}
        }
        Some(thought.routine())
    }
}
