//! Threads that leave the processor to the interface first.

use base::{Error, Result};
use play::{Job, JobProgress};

/// With a pool of its own, so that a frame's parallel work never queues behind it.
pub fn start<T: Send + 'static>(work: impl FnOnce(&mut JobProgress) -> Result<T> + Send + 'static) -> Job<T> {
    Job::start(|progress| {
        let pool = rayon::ThreadPoolBuilder::new().start_handler(|_| give_way()).build();
        pool.map_err(|cause| Error::Failed(format!("cannot start threads: {cause}")))?.install(|| work(progress))
    })
}

/// Elsewhere than on Linux, this call would lower the whole process.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, 10);
}
