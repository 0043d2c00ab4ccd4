//! Tells the files that a render wrote, and so may replace, from those that the user has changed.

pub(crate) mod rule;
pub(crate) mod trailer;
pub(crate) mod write_log;
