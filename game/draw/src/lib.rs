//! Our own forward renderer, which draws and lights the valley in the game, the recorder and the editor alike. It needs
//! an OpenGL context and no engine.
//!
//! Each module uses only those before it: `gpu` wraps OpenGL, `resources` holds what several layers share, `layers` has
//! one file for each thing that is drawn, `passes` puts a frame together from them, and `lanes` draws several at once.

mod device;
mod frustum;
mod gpu;
mod horizon;
mod lanes;
mod layers;
mod passes;
mod quality;
mod resources;
mod viewing;

pub use device::Device;
pub use frustum::ClipRange;
pub use gpu::{Driver, Gl, RenderTarget, driver_failed, shader_sources};
pub use lanes::Lanes;
pub use passes::FrameRenderer;
pub use quality::Quality;
pub use resources::{FrameRequest, PreparedLandscape, Setting, cache_bodies};
pub use viewing::{BrushRing, Viewing};
