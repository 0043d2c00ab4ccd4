//! Remembers what the camera has seen, for clips and the journal.

pub(crate) mod behaviour;
pub(crate) mod recorder;
