//! Work that would freeze the window, done on a thread of its own.

use base::{Error, Progress, Result};
use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread::JoinHandle,
};

/// Dropping a job asks it to stop, and does not wait for it.
pub struct Job<T> {
    thread: Option<JoinHandle<Result<T>>>,
    progress: JobProgress,
}

/// What a job is doing, and the share of that which is done.
#[derive(Clone, Default)]
pub struct JobStatus {
    pub stage: String,
    pub share: f32,
}

/// How far a job has come, and whether it is still wanted.
#[derive(Clone, Default)]
pub struct JobProgress {
    status: Arc<Mutex<JobStatus>>,
    is_cancelled: Arc<AtomicBool>,
}

impl JobProgress {
    pub fn tell(&self, stage: &str, share: f32) {
        *self.status.lock().unwrap_or_else(PoisonError::into_inner) =
            JobStatus { stage: stage.to_owned(), share: share.clamp(0.0, 1.0) };
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Progress for JobProgress {
    fn advance(&mut self, stage: &str, done: u64, total: u64) -> Result<()> {
        self.tell(stage, done as f32 / total.max(1) as f32);
        if self.is_cancelled() { Err(Error::Failed("cancelled".into())) } else { Ok(()) }
    }

    fn say(&mut self, _message: &str) {}
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&mut JobProgress) -> Result<T> + Send + 'static) -> Self {
        let progress = JobProgress::default();
        let mut shared = progress.clone();
        Self { thread: Some(std::thread::spawn(move || work(&mut shared))), progress }
    }

    /// The result, the first time that there is one.
    pub fn poll(&mut self) -> Option<Result<T>> {
        self.thread.take_if(|thread| thread.is_finished()).map(result_of)
    }

    pub fn wait(mut self) -> Option<Result<T>> {
        self.thread.take().map(result_of)
    }

    /// Takes the job out of `slot` if it has ended.
    pub fn collect(slot: &mut Option<Self>) -> Option<Result<T>> {
        let result = slot.as_mut()?.poll()?;
        *slot = None;
        Some(result)
    }
}

impl<T> Job<T> {
    pub fn status(&self) -> JobStatus {
        self.progress.status.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn cancel(&self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn result_of<T>(thread: JoinHandle<Result<T>>) -> Result<T> {
    thread.join().unwrap_or_else(|_| Err(Error::Failed("the work stopped on an internal error".into())))
}
