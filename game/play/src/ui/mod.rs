//! The parts that screens are built from, and the commands and input that they deal in.

pub(crate) mod commands;
pub(crate) mod element;
pub(crate) mod input;
pub(crate) mod notices;
pub(crate) mod settings;
pub(crate) mod theme;

pub use crate::statistics::maps::Bitmap;
pub use element::*;
