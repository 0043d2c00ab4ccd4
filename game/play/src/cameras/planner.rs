//! Keeps directed sequences planned ahead of the picture, on another thread.

use crate::background::job::{Job, JobProgress};
use base::{Error, Progress, Result};
use film::{LiveSequence, UpcomingStory, narration::Utterance};
use std::{collections::VecDeque, sync::Arc};
use wild::{TickTime, life::Valley};

/// With nothing planned, the next sequence starts this far ahead, since planning it takes a moment.
const HEAD_START_TICKS: u64 = 8;

/// A sequence and its narration.
pub(crate) struct NarratedSequence {
    pub(crate) sequence: LiveSequence,
    lines: Vec<Arc<Utterance>>,
    /// Why the lines have no voice, if they should have had one.
    voice_error: Option<Error>,
}

#[derive(Default)]
pub(crate) struct SequencePlanner {
    queue: VecDeque<NarratedSequence>,
    job: Option<Job<NarratedSequence>>,
}

impl NarratedSequence {
    pub(crate) fn new(sequence: LiveSequence, is_voiced: bool, progress: &mut dyn Progress) -> Self {
        let (lines, voice_error) = match is_voiced.then(|| sequence.spoken_lines(progress)) {
            Some(Ok(lines)) => (lines, None),
            unspoken => (sequence.lines(), unspoken.and_then(Result::err)),
        };
        Self { sequence, lines: lines.into_iter().map(Arc::new).collect(), voice_error }
    }

    /// The line being said at `tick`, and how many seconds into it that is.
    pub(crate) fn line_at(&self, tick: TickTime) -> Option<(Arc<Utterance>, f64)> {
        let seconds = self.sequence.seconds_at(tick);
        let line =
            self.lines.iter().find(|line| (0.0..line.seconds + 0.4).contains(&(seconds - line.start_seconds)))?;
        Some((line.clone(), seconds - line.start_seconds))
    }
}

impl SequencePlanner {
    pub(crate) fn starting_with(narrated: NarratedSequence) -> Self {
        Self { queue: [narrated].into(), job: None }
    }

    /// The sequence that is running at `tick`, or is next.
    pub(crate) fn narrated_at(&self, tick: TickTime) -> Option<&NarratedSequence> {
        self.queue.iter().find(|narrated| narrated.sequence.end().tick().time() > tick)
    }

    /// Those of the sequence that looked furthest ahead, and of the one before it.
    pub(crate) fn upcoming_stories(&self) -> impl Iterator<Item = &UpcomingStory> {
        self.queue.iter().flat_map(|narrated| narrated.sequence.upcoming_stories())
    }

    /// Takes in a finished plan and starts the next that is needed. An error does not stop later plans.
    pub(crate) fn keep_ahead(
        &mut self,
        valley: &Valley,
        tick: TickTime,
        plan: impl FnOnce(Valley, &mut JobProgress) -> NarratedSequence + Send + 'static,
    ) -> Result<()> {
        let mut outcome = Ok(());
        if let Some(result) = Job::collect(&mut self.job) {
            let mut narrated = result?;
            outcome = narrated.voice_error.take().map_or(Ok(()), Err);
            self.queue.push_back(narrated);
        }
        self.queue.retain(|narrated| narrated.sequence.end().tick().time() > tick);
        if self.job.is_none() && self.queue.len() < 2 {
            let head_start_ticks = if self.queue.is_empty() { HEAD_START_TICKS } else { 0 };
            let mut start = self.queue.back().map_or(valley, |narrated| narrated.sequence.end()).clone();
            self.job = Some(Job::start(move |progress| {
                (0..head_start_ticks).for_each(|_| drop(start.step()));
                Ok(plan(start, progress))
            }));
        }
        outcome
    }
}
