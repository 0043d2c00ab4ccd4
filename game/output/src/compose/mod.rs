//! Makes each frame of the film from the camera's pictures, dissolves, titles and fades.

pub(crate) mod camera;
mod chart;
pub(crate) mod compositor;
pub(crate) mod fonts;
pub(crate) mod layout;
pub(crate) mod schedule;
pub(crate) mod text;
