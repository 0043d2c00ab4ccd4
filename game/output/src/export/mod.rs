//! Writes each kind of output: a video, a folder of frames, clips with a timeline, sound and subtitles.

pub(crate) mod clips;
pub(crate) mod frame_folder;
pub(crate) mod sidecar;
pub(crate) mod single_shot;
pub(crate) mod soundtrack;
pub(crate) mod timeline;
pub(crate) mod video;
