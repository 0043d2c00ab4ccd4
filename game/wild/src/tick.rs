//! The valley's time. A length of it is a plain count of ticks, and a point in it has a type.

use serde::{Deserialize, Serialize};
use std::{
    fmt,
    ops::{Add, AddAssign, Range, Sub},
};

pub const TICKS_PER_SECOND: u64 = 10;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// One step of the simulation, counted from the valley's start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tick(pub u64);

/// An instant on a tick or between two, at which a frame or a sound may fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TickTime(pub f64);

/// How many ticks last so many seconds.
pub fn ticks_in(seconds: f64) -> f64 {
    seconds * TICKS_PER_SECOND as f64
}

/// How long so many ticks last.
pub fn seconds_in(ticks: f64) -> f64 {
    ticks / TICKS_PER_SECOND as f64
}

impl Tick {
    pub const START: Self = Self(0);
    pub const NEVER: Self = Self(u64::MAX);

    pub fn time(self) -> TickTime {
        TickTime(self.0 as f64)
    }

    /// 0 if `earlier` is not.
    pub fn ticks_since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// No further back than the start.
    pub fn back(self, ticks: u64) -> Self {
        Self(self.0.saturating_sub(ticks))
    }

    pub fn midpoint(self, other: Self) -> Self {
        Self(self.0.midpoint(other.0))
    }

    pub fn is_multiple_of(self, interval_ticks: u64) -> bool {
        self.0.is_multiple_of(interval_ticks)
    }

    pub fn each_of(range: Range<Self>) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (range.start.0..range.end.0).map(Self)
    }
}

impl TickTime {
    pub const NEVER: Self = Self(f64::INFINITY);

    pub fn from_seconds(seconds: f64) -> Self {
        Self(ticks_in(seconds))
    }

    /// Since the valley's start.
    pub fn seconds(self) -> f64 {
        seconds_in(self.0)
    }

    /// The last at or before it.
    pub fn tick(self) -> Tick {
        Tick(self.0 as u64)
    }

    pub fn nearest_tick(self) -> Tick {
        Tick(self.0.round() as u64)
    }

    pub fn floor(self) -> Self {
        Self(self.0.floor())
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    pub fn midpoint(self, other: Self) -> Self {
        Self(self.0.midpoint(other.0))
    }
}

/// A point and a length give a point, and two points give the length between them.
macro_rules! point_arithmetic {
    ($point:ident, $ticks:ty) => {
        impl Add<$ticks> for $point {
            type Output = Self;

            fn add(self, ticks: $ticks) -> Self {
                Self(self.0 + ticks)
            }
        }

        impl AddAssign<$ticks> for $point {
            fn add_assign(&mut self, ticks: $ticks) {
                self.0 += ticks;
            }
        }

        impl Sub<$ticks> for $point {
            type Output = Self;

            fn sub(self, ticks: $ticks) -> Self {
                Self(self.0 - ticks)
            }
        }

        impl Sub for $point {
            type Output = $ticks;

            fn sub(self, earlier: Self) -> $ticks {
                self.0 - earlier.0
            }
        }
    };
}

point_arithmetic!(Tick, u64);
point_arithmetic!(TickTime, f64);

/// For keying random numbers.
impl From<Tick> for u64 {
    fn from(tick: Tick) -> Self {
        tick.0
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(output)
    }
}
