//! Wildreel in the Fyrox engine: scene nodes, scripts, the render pass, the recorder and the game.

mod draw;
mod host;
mod plugin;
mod record;
pub mod scene;
mod window;

pub use draw::{Quality, ValleyPass, Viewing};
pub use host::{check_display, silence_engine_log};
pub use plugin::Wildreel;
pub use record::{Picture, Studio, title_font};
/// For the benchmark, and no part of the public interface.
#[doc(hidden)]
pub use window::Window;
pub use window::{LiveValley, play};
