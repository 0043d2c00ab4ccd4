//! Health, hunger, thirst, stamina, loneliness and fat.

use crate::{action::Action, catalog::Species};
use base::word_enum;
use serde::{Deserialize, Serialize};

/// Faster than this many times its trot, an animal spends stamina.
pub(crate) const CANTER_OVER_TROT: f32 = 1.6;
const DRINK_SECONDS: f32 = 30.0;
const RECOVERY_SECONDS: f32 = 60.0;
/// From full health to death, when parched, or starving with no fat left.
const WASTING_DAYS: f32 = 1.5;
const HEALING_DAYS: f32 = 1.0;
const FATTENS_BELOW_HUNGER: f32 = 0.6;
const STARVES_ABOVE_HUNGER: f32 = 0.92;
const HUNGER_PER_METRE_CLIMBED: f32 = 0.0004;

word_enum! {
    pub enum Cause { Hunger, Thirst, Predator, Age, Removed }
}

/// What drives an animal. Each runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Needs {
    pub health: f32,
    pub hunger: f32,
    pub thirst: f32,
    pub stamina: f32,
    pub loneliness: f32,
    pub fat: f32,
}

/// How an animal spent the time since its needs were last updated.
pub(crate) struct Exertion {
    pub seconds: f32,
    pub days: f32,
    pub action: Action,
    pub speed_mps: f32,
    pub climbed_m: f32,
    /// What its genes, its young and its surroundings multiply its hunger by.
    pub burden: f32,
    /// What is left of its hunger and thirst in a winter's sleep; otherwise 1.
    pub wakefulness: f32,
    /// As a share of a whole meal.
    pub eaten: f32,
    pub has_drunk: bool,
    pub has_company: bool,
}

impl Needs {
    pub(crate) fn advance(&mut self, species: &Species, spent: &Exertion) {
        let appetites = &species.needs;
        let days = spent.days * spent.wakefulness;
        let effort =
            if spent.action.is_resting() { 0.8 } else { 1.0 + 0.3 * spent.speed_mps / species.motion.trot_mps };
        self.hunger += days * appetites.hunger_per_day * effort * spent.burden
            + spent.climbed_m * HUNGER_PER_METRE_CLIMBED
            - spent.eaten;
        self.thirst += days * appetites.thirst_per_day
            - spent.eaten * appetites.meal_water
            - if spent.has_drunk { spent.seconds / DRINK_SECONDS } else { 0.0 };
        self.loneliness += days * species.group.loneliness_per_day * if spent.has_company { -4.0 } else { 1.0 };
        if spent.speed_mps <= species.motion.trot_mps * CANTER_OVER_TROT {
            self.stamina += spent.seconds / RECOVERY_SECONDS;
        }
        if self.hunger < FATTENS_BELOW_HUNGER {
            self.fat += 0.7 * days / appetites.fat_days;
        } else if self.hunger > STARVES_ABOVE_HUNGER {
            self.fat -= days / appetites.fat_days;
        }
        self.health += days / if self.wasting().is_some() { -WASTING_DAYS } else { HEALING_DAYS };
        for need in self.all_mut() {
            *need = need.clamp(0.0, 1.0);
        }
    }

    /// What is killing it, if anything is.
    pub(crate) fn wasting(&self) -> Option<Cause> {
        let is_starved = self.hunger > STARVES_ABOVE_HUNGER && self.fat <= 0.0;
        (self.thirst >= 1.0).then_some(Cause::Thirst).or(is_starved.then_some(Cause::Hunger))
    }

    pub(crate) fn is_valid(mut self) -> bool {
        self.all_mut().iter().all(|need| (0.0..=1.0).contains(*need))
    }

    fn all_mut(&mut self) -> [&mut f32; 6] {
        [&mut self.health, &mut self.hunger, &mut self.thirst, &mut self.stamina, &mut self.loneliness, &mut self.fat]
    }
}
