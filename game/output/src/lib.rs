//! From an episode to the files that a video maker takes away. The engine is only a [`Camera`].

mod backlog;
mod built_in;
mod cache;
mod camera;
mod clips;
mod codec;
mod encoder;
pub mod farm;
mod ffmpeg;
mod frames;
mod keyed_png;
mod lab;
mod layout;
mod ledger;
mod lettering;
mod order;
mod rate;
mod render;
mod replacing;
mod seal;
mod sidecar;
mod single_shot;
mod soundtrack;
mod timeline;
mod typeface;
mod video;

pub(crate) use backlog::Backlog;
pub use cache::CacheSettings;
pub use camera::Camera;
pub use codec::Codec;
pub use ffmpeg::check_ffmpeg;
pub use lab::Tally;
pub use order::Order;
pub use rate::Rate;
pub use render::render;
pub use single_shot::record_shot;
