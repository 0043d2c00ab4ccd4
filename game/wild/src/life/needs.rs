use super::Action;
use crate::{TICK_SECONDS, catalog::Species};
use serde::Serialize;

const DRINK_SECONDS: f32 = 30.0;
const RECOVERY_SECONDS: f32 = 60.0;
/// From full health to death, with hunger or thirst at its limit.
const WASTING_DAYS: f32 = 1.5;
const HEALING_DAYS: f32 = 1.0;

/// What drives an animal. Each runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Needs {
    pub health: f32,
    pub hunger: f32,
    pub thirst: f32,
    pub stamina: f32,
    pub loneliness: f32,
}

/// How an animal spent a tick.
pub(super) struct Exertion {
    pub action: Action,
    pub speed_mps: f32,
    pub has_company: bool,
    pub tick_days: f32,
}

impl Needs {
    pub(super) fn advance(&mut self, species: &Species, spent: &Exertion) {
        let days = spent.tick_days;
        self.hunger += match spent.action {
            Action::Graze | Action::Feed => -days / species.needs.meal_days,
            _ => days * species.needs.hunger_per_day,
        };
        self.thirst += match spent.action {
            Action::Drink => -TICK_SECONDS / DRINK_SECONDS,
            _ => days * species.needs.thirst_per_day,
        };
        self.loneliness += days * species.group.loneliness_per_day * if spent.has_company { -4.0 } else { 1.0 };
        let is_sprinting = spent.speed_mps > species.motion.trot_mps * 1.6;
        self.stamina += TICK_SECONDS / if is_sprinting { -species.motion.sprint_seconds } else { RECOVERY_SECONDS };
        // A wound that has taken the last of its health does not heal.
        if self.health > 0.0 {
            self.health += days / if self.hunger.max(self.thirst) >= 1.0 { -WASTING_DAYS } else { HEALING_DAYS };
        }
        for need in [&mut self.health, &mut self.hunger, &mut self.thirst, &mut self.stamina, &mut self.loneliness] {
            *need = need.clamp(0.0, 1.0);
        }
    }
}
