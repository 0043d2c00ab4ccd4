//! Runs slow work on another thread, or in another process.

pub(crate) mod child_render;
pub(crate) mod clip_render;
pub(crate) mod job;
