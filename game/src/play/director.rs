use film::{LiveSequence, Moment};
use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};
use wild::{
    Error, Result,
    life::Valley,
    tracks::{Reel, Wear},
};

/// Shows one sequence while the next is being directed on another thread.
pub(super) struct LiveDirector {
    showing: LiveSequence,
    next: JoinHandle<LiveSequence>,
}

impl LiveDirector {
    pub fn new(valley: &Valley) -> Self {
        Self::showing(LiveSequence::direct(valley.clone()))
    }

    fn showing(sequence: LiveSequence) -> Self {
        let end = sequence.end().clone();
        Self { showing: sequence, next: thread::spawn(|| LiveSequence::direct(end)) }
    }

    /// Moves on to the sequence that covers `tick`.
    pub fn at(mut self, tick: f64) -> Result<Self> {
        while tick >= self.showing.end().tick() as f64 {
            self = Self::showing(self.next.join().map_err(|_| Error::Failed("the director stopped".into()))?);
        }
        Ok(self)
    }

    pub fn moment(&self, present: &Reel, wear: &Arc<Wear>, tick: f64) -> Moment {
        self.showing.moment(present, wear, tick)
    }
}
