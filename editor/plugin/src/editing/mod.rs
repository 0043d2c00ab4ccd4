//! The changes that a user makes to a valley, each as a step that can be undone.

pub(crate) mod add_nodes;
pub(crate) mod brush_mode;
pub(crate) mod commands;
pub(crate) mod land_sync;
pub(crate) mod proposals;
pub(crate) mod strokes;
