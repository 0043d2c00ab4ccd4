//! Grows a land on a thread of its own, since the generator cannot stop halfway and Ctrl-C must.

use crate::console::is_interrupted;
use base::{Progress, Result};
use std::{
    panic::resume_unwind,
    sync::mpsc::{RecvTimeoutError, channel},
    thread,
    time::{Duration, Instant},
};

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// Work that ends sooner is not worth a word.
const QUIET_TIME: Duration = Duration::from_secs(2);

/// `work` tells the share that is done. After Ctrl-C it is left to end with the process.
pub fn in_background<T: Send + 'static>(
    stage: &str,
    progress: &mut dyn Progress,
    work: impl FnOnce(&dyn Fn(f32)) -> T + Send + 'static,
) -> Result<T> {
    let (sender, shares) = channel();
    let worker = thread::spawn(move || work(&|share| _ = sender.send(share)));
    let started = Instant::now();
    let mut done = 0.0;
    loop {
        match shares.recv_timeout(POLL_INTERVAL) {
            Ok(share) => done = share,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
        }
        if is_interrupted() || started.elapsed() > QUIET_TIME {
            progress.advance(stage, (done * 100.0) as u64, 100)?;
        }
    }
}
