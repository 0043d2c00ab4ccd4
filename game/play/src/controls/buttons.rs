//! The keys of a keyboard and the buttons of a gamepad.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadButton {
    South,
    East,
    North,
    West,
    LeftBumper,
    RightBumper,
    Start,
    Select,
    Up,
    Down,
    Left,
    Right,
}

/// A key, by the name that it has at its place on a US keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyboardKey(&'static str);

const KEY_NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Space Shift Ctrl Alt Tab Enter Esc Backspace Delete Insert Home End \
    PageUp PageDown Up Down Left Right - = [ ] ; ' , . / \\ `";

impl KeyboardKey {
    pub(crate) const ESCAPE: Self = Self("Esc");

    /// The key of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        KEY_NAMES.split_whitespace().find(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }

    pub(crate) fn name(self) -> &'static str {
        self.0
    }

    pub(crate) fn digit(self) -> Option<u64> {
        self.0.parse().ok()
    }
}

impl fmt::Display for KeyboardKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl Serialize for KeyboardKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0)
    }
}

impl<'de> Deserialize<'de> for KeyboardKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        match Self::named(name.trim()) {
            Some(Self::ESCAPE) => Err(de::Error::custom("Esc always opens the menu, and cannot be given another job")),
            Some(key) => Ok(key),
            None => Err(de::Error::custom(format!(
                "the key {name:?} {}",
                base::store::is_not_one_of(&name, KEY_NAMES.split_whitespace())
            ))),
        }
    }
}
