//! What moves: animals, their minds, and the valley that ticks them.
//!
//! The modules are layers, and each uses only those above it in this table.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `steering` | Reynolds' steering behaviours, as pure functions |
//! | `animal` | One animal's state, as plain data |
//! | `event`, `decision` | What happened, and what an animal has decided to do |
//! | `state` | The valley's state, and the indexes that search it |
//! | `senses` | What one animal can know of that state |
//! | `thinking` | An animal's working memory while it thinks, and its finding of paths |
//! | `locomotion` | The ways of moving |
//! | `minds` | The brains, which read the senses and give a decision |
//! | `systems` | All that changes the state in a tick |
//! | `save` | The stored form of the state |
//! | `players` | Commands from outside, and recorded matches |
//! | `valley` | The state together with its brains, and the tick that joins them |

mod animal;
mod decision;
mod event;
mod locomotion;
mod minds;
mod players;
mod save;
mod senses;
mod state;
pub mod steering;
mod systems;
mod thinking;
mod valley;

// With `Action`, all that a mind needs is here.
pub use crate::{action::Action, animal_id::AnimalId};
pub use animal::{
    Animal, Cause, CellId, Comfort, Family, Gene, Genes, HumanDrives, Membership, Mind, Needs, Person, PlayerId,
    PlayerOrder, State, Task,
};
pub use decision::Decision;
pub use event::{Event, EventKind, Outcome};
pub(crate) use locomotion::LEAST_FISH_DEPTH_M;
pub(crate) use minds::brain_named;
pub use minds::{BRANCHES, Brain, Branch, INSTINCT, Instinct, brain_names, register_brain};
pub use players::{CommandLog, MatchRecording, MatchTracks, PlayerCommand};
pub use senses::{Awareness, Sense, Senses};
pub use state::{Intruder, ValleyState};
pub use valley::Valley;

/// Names the rules by which a valley lives. It goes up with any change that gives a save another future or checksum.
pub const RULES_VERSION: u32 = 6;
