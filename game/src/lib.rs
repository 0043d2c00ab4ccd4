//! Wildreel in the Fyrox engine: scene nodes, scripts, the render pass, the recorder and the game.

mod draw;
mod host;
mod play;
mod plugin;
mod record;
pub mod scene;

pub use draw::{Quality, ValleyPass};
pub use host::{check_display, silence_engine_log};
pub use play::{LiveValley, play};
pub use plugin::Wildreel;
pub use record::{Picture, Studio, title_font};
