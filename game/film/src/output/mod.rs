//! From an episode to the files that a video maker takes away. The engine is only a [`Camera`].

mod cache;
mod camera;
mod clips;
mod codec;
mod ffmpeg;
mod folder;
mod frames;
mod keyed_png;
mod lab;
mod layout;
mod lettering;
mod rate;
mod render;
mod sidecar;
mod single_shot;
mod soundtrack;
mod timeline;
mod typeface;
mod video;

pub use cache::CacheSettings;
pub use camera::Camera;
pub use codec::Codec;
pub use ffmpeg::check_ffmpeg;
pub use lab::Tally;
pub use rate::Rate;
pub use render::{Order, render};
pub use single_shot::record_shot;
