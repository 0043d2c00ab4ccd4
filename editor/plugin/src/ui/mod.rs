//! Our additions to the editor's windows.

pub(crate) mod inspector;
pub(crate) mod menu;
pub(crate) mod new_valley;
pub(crate) mod panel;
pub(crate) mod problems;
pub(crate) mod setup;
pub(crate) mod shortcuts;
pub(crate) mod viewport;
pub(crate) mod widgets;
