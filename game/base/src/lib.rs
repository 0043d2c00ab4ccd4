//! What every crate needs and none owns: errors, files, the data folder, maths and random numbers.

pub mod child;
pub mod data;
mod error;
pub mod math;
pub mod random;
pub mod store;

pub use error::{Error, Progress, Result, without_panic};
