//! The game without its window: cameras, expeditions, recording, the journal, settings, saves and the interface's screens.

mod background;
mod cameras;
mod controls;
mod expedition;
mod files;
mod game;
mod playback;
mod recording;
mod resolution;
mod session;
mod statistics;
pub mod ui;

pub use background::{
    child_render::{ChildRender, EVERY_STEP_VARIABLE, RenderUpdate},
    clip_render::OwnProgram,
    job::{Job, JobProgress, JobStatus},
};
pub use controls::buttons::{KeyboardKey, PadButton};
pub use files::{Folders, preferences::QualityChoice};
pub use game::{Game, GameOptions, POSTER_PX};
pub use resolution::DynamicResolution;
pub use session::{
    DecideAll,
    loading::{LandSource, PrepareStage, Stage, ValleySpec},
};
pub use ui::input::{Input, PointerHit};
