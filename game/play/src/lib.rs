//! The game without its window: cameras, recording, the journal, settings, saves and the interface's screens.

mod behaviour;
mod bitmap;
mod buttons;
mod cameras;
mod census;
mod charts;
mod child_render;
mod dials;
mod files;
mod game;
mod governor;
mod input;
mod job;
mod keys;
mod making;
mod notices;
mod orders;
mod recorder;
mod rendering;
mod screens;
mod selection;
mod session;
mod stocktake;
mod theme;
pub mod view;

pub use buttons::{Key, PadButton};
pub use child_render::{ChildRender, EVERY_STEP_VARIABLE, News};
pub use files::Folders;
pub use files::preferences::QualityChoice;
pub use game::{Game, Start};
pub use governor::Governor;
pub use input::{Hit, Input};
pub use making::{Ground, Maker, Prepare};
pub use rendering::Program;
pub use session::Minds;
