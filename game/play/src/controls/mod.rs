//! Keys and gamepad buttons, and what each is bound to.

pub(crate) mod bindings;
pub(crate) mod buttons;
