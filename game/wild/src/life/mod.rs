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
mod people;
mod roster;
mod rules;
mod save;
mod senses;
mod spawn;
mod stage;
pub mod steering;
mod tick;
mod upkeep;
mod valley;
mod visitors;
mod warming;

pub use crate::animal_id::AnimalId;
pub use animal::Animal;
pub(crate) use brains::brain_named;
pub use brains::{INSTINCT, brain_names, register_brain};
pub use event::{Cause, Event, Happening, Outcome};
pub use family::Family;
pub use genes::{Gene, Genes};
pub use groups::Membership;
pub use mind::{BRANCHES, Brain, Branch, Decision, Instinct, Mind, Person, State, Task};
pub use needs::Needs;
pub use people::{Comfort, Drives};
pub use senses::{Sense, Senses};
pub use valley::Valley;
pub use visitors::{CellId, Command, MatchTracks, Order, PlayerId, Recording, Script};

/// Names the rules by which a valley lives. It goes up with any change that gives a save another future or checksum.
pub const RULES_VERSION: u32 = 1;
