//! Pictures that need no story: set views of the land, and portraits of a species.

pub(crate) mod change;
pub(crate) mod portrait;
pub(crate) mod standpoint;
pub(crate) mod views;
