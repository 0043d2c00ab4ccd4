//! Times the parts of a frame, for a benchmark.

use super::context::Gl;
use glow::HasContext;
use std::{
    cell::RefCell,
    collections::BTreeMap,
    time::{Duration, Instant},
};

/// It does nothing until it is started, since it makes the device finish each part before the next begins.
pub struct Stopwatch {
    gl: Gl,
    laps: RefCell<Option<Laps>>,
}

struct Laps {
    last_end: Instant,
    totals: BTreeMap<String, Duration>,
}

impl Stopwatch {
    pub(super) fn new(gl: &Gl) -> Self {
        Self { gl: gl.clone(), laps: RefCell::default() }
    }

    pub fn start(&self) {
        unsafe { self.gl.finish() };
        self.laps.replace(Some(Laps { last_end: Instant::now(), totals: BTreeMap::new() }));
    }

    /// Counts all since the last lap toward `part`.
    pub(crate) fn lap(&self, part: impl std::fmt::Display) {
        if let Some(laps) = &mut *self.laps.borrow_mut() {
            unsafe { self.gl.finish() };
            *laps.totals.entry(part.to_string()).or_default() += laps.last_end.elapsed();
            laps.last_end = Instant::now();
        }
    }

    /// The time of each part since the start.
    pub fn stop(&self) -> BTreeMap<String, Duration> {
        self.laps.take().map(|laps| laps.totals).unwrap_or_default()
    }
}
