//! An example: animals that live by instinct, but take turns to stand guard.

use wild::{
    TICKS_PER_SECOND,
    catalog::Species,
    life::{Action, Brain, Decision, Instinct, Mind, Senses},
};

const WATCH_TICKS: u64 = 15 * TICKS_PER_SECOND;
/// One in so many is on watch.
const TURNS: u64 = 4;

pub struct Lookout;

impl Brain for Lookout {
    fn think(&self, species: &Species, mind: &Mind, senses: &Senses) -> Decision {
        let decision = Instinct.think(species, mind, senses);
        // The turn follows from the tick and the id. A mind that counted for itself would not replay.
        let is_on_watch = (senses.tick() / WATCH_TICKS + u64::from(senses.me.id.0)).is_multiple_of(TURNS);
        let has_company = senses.me.group_size() > 1;
        if is_on_watch && has_company && decision.action == Action::Graze {
            // It goes without food, and sees and hears twice as far as a grazer.
            decision.instead(Action::Alert)
        } else {
            decision
        }
    }
}
