use super::{Behaviour, State, thought::Thought};
use crate::{action::Action, life::deeds::Deed};
use glam::Vec2;

const LABOUR_SECONDS: f32 = 12.0;
/// A newborn lies for the first of these, and then stands until the second.
const FIRST_SECONDS: (f32, f32) = (12.0, 20.0);

pub(super) struct GiveBirth;

impl Behaviour for GiveBirth {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        let seconds = thought.seconds_in_state();
        let is_hidden = thought.me.action == Action::Hide;
        let is_up = seconds > LABOUR_SECONDS + FIRST_SECONDS.0 * 0.5;
        thought.keeps_apart = false;
        thought.action = if is_hidden {
            Action::Hide
        } else if is_up {
            Action::Alert
        } else {
            Action::Lie
        };
        if seconds > LABOUR_SECONDS && thought.me.family.is_pregnant() {
            thought.deed = Some(Deed::GiveBirth);
        } else if seconds > LABOUR_SECONDS {
            thought.look_at = Some(thought.me.position + thought.me.forward.perp());
        }
        (seconds > LABOUR_SECONDS + FIRST_SECONDS.1 + 4.0).then(|| thought.routine())
    }
}

impl Thought<'_> {
    fn age_seconds(&self) -> f32 {
        u64::try_from(self.me.family.born_tick).map_or(f32::MAX, |tick| self.seconds_since(tick))
    }

    pub fn is_newborn(&self) -> bool {
        self.me.family.is_suckling && self.age_seconds() < FIRST_SECONDS.1
    }

    pub fn take_first_breaths(&mut self) {
        self.keeps_apart = false;
        self.look_at = self.mother().map(|mother| mother.position + mother.forward);
        self.action = match self.me.action {
            Action::Hide => Action::Hide,
            _ if self.age_seconds() < FIRST_SECONDS.0 => Action::Lie,
            _ => Action::Stand,
        };
    }
}

/// At her flank; a litter fans out behind.
pub(super) struct FollowMother;

impl Behaviour for FollowMother {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        if let Some(mother) = thought.mother() {
            let place = (thought.me.id.0 / 2 % 2) as f32;
            let side = if thought.me.id.0.is_multiple_of(2) { 1.0 } else { -1.0 };
            thought.mind.home = mother.mind.home.filter(|_| thought.species.home.is_some());
            thought.keep_station(mother, Vec2::new(-1.0 - 1.3 * place, side) * thought.reach_m(mother).max(0.4));
        }
        Some(thought.routine())
    }
}
