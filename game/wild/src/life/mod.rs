//! What moves: animals, their minds, and the valley that ticks them.

mod animal;
mod event;
mod groups;
mod hunts;
mod mind;
mod motion;
mod needs;
mod senses;
mod spawn;
pub mod steering;
mod stride;
mod valley;

pub(crate) use animal::POUNCE_TICKS;
pub use animal::{Action, Animal, AnimalId, Perch};
pub use event::{Cause, Event, Happening, Outcome};
pub use groups::Membership;
pub use mind::{Brain, Decision, Mind, State};
pub use needs::Needs;
pub use senses::Senses;
pub use stride::Stride;
pub use valley::Valley;
