//! The game as a player meets it, through its inputs and its screens, but with no window.

mod cameras;
mod filming;
mod keeping;
mod player;
mod watching;
