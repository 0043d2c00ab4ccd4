//! The film, with no engine: stories, shots, the cut and its narration.

mod director;
mod episode;
mod flight;
mod footage;
mod lens;
mod moment;
pub mod narration;
mod portrait;
mod review;
mod rig;
mod rules;
mod setting;
mod shot;
mod sight;
mod views;

pub use director::{Brief, Director, LiveDirector, LiveSequence, Rating, Rush, Rushes, Sight, Tip, plan};
pub use episode::{Episode, EpisodeFiles};
pub use footage::{Footage, StoryKind};
pub use lens::{ASPECT, Hide, Lens};
pub use moment::Moment;
pub use portrait::{Portrait, Sitting};
pub use review::{Mask, Review, review};
pub use shot::{Role, Shot, ShotKind};
pub use sight::{can_see, first_hit, is_clear, look_for};
pub use views::{View, view};
