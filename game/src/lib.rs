//! Wildreel in the Fyrox engine: scene nodes, scripts, the render pass, the recorder and the game.

mod draw;
mod host;
mod record;
pub mod scene;
mod window;

pub use draw::{Quality, ValleyPass, Viewing};
pub use host::{check_display, check_drawing};
pub use record::{NullCamera, OffscreenCamera, PictureOptions, title_font};
pub use scene::{engine::silence_engine_log, plugin::Wildreel};
/// For the benchmark, and no part of the public interface.
#[doc(hidden)]
pub use window::GameWindow;
pub use window::{LiveValley, play};
