//! Wildreel in the Fyrox engine: scene nodes, scripts, the editor's render pass, the recorder and the game.

mod engine_gl;
mod frozen_interface;
mod host;
mod record;
pub mod scene;
mod valley_pass;
mod window;

pub use draw::Quality;
pub use frozen_interface::FrozenInterface;
pub use record::{NullCamera, OffscreenCamera, PictureOptions, title_font};
pub use scene::{engine::silence_engine_log, plugin::Wildreel};
pub use valley_pass::{ValleyPass, ViewportPicture, lens_of_camera};
/// For the benchmark, and no part of the public interface.
#[doc(hidden)]
pub use window::GameWindow;
pub use window::{LiveValley, play};
