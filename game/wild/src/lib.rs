//! The valley and its life, with no engine: land, plants, animals and events.
//!
//! Space is in metres: x east, y up, z south. A `Vec2` is a point (x, z) on the map.

pub mod action;
mod animal_id;
pub mod camp;
pub mod catalog;
mod clock;
pub mod design;
pub mod flora;
pub mod land;
pub mod life;
pub mod placement;
pub mod simulate;
mod tick;
pub mod tracks;
mod wear;
pub mod weather;
mod world;

pub use clock::Clock;
pub use land::{Place, PlaceKind, SpawnArea};
pub use tick::{TICK_SECONDS, TICKS_PER_SECOND, Tick, TickTime, seconds_in, ticks_in};
pub use world::World;
