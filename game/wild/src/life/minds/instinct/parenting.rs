//! Giving birth, being born and following a mother.

use super::Behaviour;
use crate::{
    Tick,
    action::Action,
    life::{animal::State, decision::Interaction, thinking::ThinkContext},
};
use glam::Vec2;

const NEWBORN_LIES_SECONDS: f32 = 12.0;
/// Until this age, it does no more than find its feet.
const NEWBORN_SECONDS: f32 = 20.0;

const LABOUR_SECONDS: f32 = 12.0;

pub(super) struct GiveBirth;

impl Behaviour for GiveBirth {
    fn think(&self, context: &mut ThinkContext) -> Option<State> {
        let seconds = context.seconds_in_state();
        let is_hidden = context.me.action == Action::Hide;
        let is_up = seconds > LABOUR_SECONDS + NEWBORN_LIES_SECONDS * 0.5;
        context.keeps_apart = false;
        context.action = if is_hidden {
            Action::Hide
        } else if is_up {
            Action::Alert
        } else {
            Action::Lie
        };
        if seconds > LABOUR_SECONDS && context.me.family.is_pregnant() {
            context.interaction = Some(Interaction::GiveBirth);
        } else if seconds > LABOUR_SECONDS {
            context.look_at = Some(context.me.position + context.me.forward.perp());
        }
        (seconds > LABOUR_SECONDS + NEWBORN_SECONDS + 4.0).then(|| context.routine())
    }
}

impl ThinkContext<'_> {
    fn age_seconds(&self) -> f32 {
        u64::try_from(self.me.family.born_tick).map_or(f32::MAX, |tick| self.seconds_since(Tick(tick)))
    }

    pub fn is_newborn(&self) -> bool {
        self.me.family.is_suckling && self.age_seconds() < NEWBORN_SECONDS
    }

    pub fn act_newborn(&mut self) {
        self.keeps_apart = false;
        self.look_at = self.mother().map(|mother| mother.position + mother.forward);
        self.action = match self.me.action {
            Action::Hide => Action::Hide,
            _ if self.age_seconds() < NEWBORN_LIES_SECONDS => Action::Lie,
            _ => Action::Stand,
        };
    }
}

/// At her flank; a litter fans out behind.
pub(super) struct FollowMother;

impl Behaviour for FollowMother {
    fn think(&self, context: &mut ThinkContext) -> Option<State> {
        if let Some(mother) = context.mother() {
            let place = (context.me.id.0 / 2 % 2) as f32;
            let side = if context.me.id.0.is_multiple_of(2) { 1.0 } else { -1.0 };
            context.mind.home = mother.mind.home.filter(|_| context.species.home.is_some());
            context.hold_formation(mother, Vec2::new(-1.0 - 1.3 * place, side) * context.reach_m(mother).max(0.4));
        }
        Some(context.routine())
    }
}
