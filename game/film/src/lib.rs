//! The film, with no engine: stories, shots, the cut and its narration.

mod camera;
mod director;
mod episode;
pub mod narration;
mod review;
mod stills;
mod stories;

pub use camera::clearing::{Clearing, Obstruction, PathStretch, Sightline};
pub use camera::lens::{ASPECT, Hide, Lens};
pub use camera::moment::{Moment, Speck};
pub use camera::shot::{Role, Shot, ShotKind};
pub use camera::visibility::{can_see, first_hit, is_clear, look_for};
pub use director::{
    Brief, CameraView, Comparison, Director, Finding, Hours, Listing, LiveDirector, LiveSequence,
    OPENING_FLIGHT_SECONDS, Outcome, PlayRecording, Precedents, Rating, RecordedFrame, StoryId, TrialDay, TrialStory,
    UpcomingStory, other_takes,
};
pub use episode::footage::{
    Footage,
    chart::{Chart, ChartLine, ChartPoint},
};
pub use episode::{Episode, EpisodeFiles, Shape};
pub use review::{Mask, Review, Viewer, review};
pub use stills::change::views_of_change;
pub use stills::portrait::{Portrait, PortraitSpec};
pub use stills::standpoint::Standpoint;
pub use stills::views::{View, view};
