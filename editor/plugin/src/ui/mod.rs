//! Our additions to the editor's windows.

pub(crate) mod controls;
pub(crate) mod dialogs;
pub(crate) mod inspector;
pub(crate) mod menu;
pub(crate) mod panel;
pub(crate) mod problems;
pub(crate) mod setup;
pub(crate) mod shortcuts;
pub(crate) mod widgets;
