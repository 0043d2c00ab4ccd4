//! What moves: animals, their minds, and the valley that ticks them.

mod animal;
mod brains;
mod crowd;
mod deeds;
mod event;
mod family;
mod genes;
mod groups;
mod interventions;
mod kind;
mod mind;
mod motion;
mod needs;
mod rules;
mod save;
mod senses;
mod spawn;
mod stage;
pub mod steering;
mod upkeep;
mod valley;
mod warming;

pub(crate) use animal::POUNCE_TICKS;
pub use animal::{Action, Animal, AnimalId, Perch};
pub(crate) use brains::brain_named;
pub use brains::{INSTINCT, brain_names, register_brain};
pub use event::{Cause, Event, Happening, Outcome};
pub use family::Family;
pub use genes::{Gene, Genes};
pub use groups::Membership;
pub use mind::{Brain, Decision, Instinct, Mind, State};
pub use needs::Needs;
pub use senses::{Sense, Senses};
pub use valley::Valley;
