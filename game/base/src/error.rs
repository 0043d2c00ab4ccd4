use std::{
    cell::Cell,
    fmt::Display,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::Once,
};

/// A failure, worded for the person who ran the command.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request itself cannot be met, whatever the state of the machine.
    #[error("{0}")]
    WrongCall(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("{0}")]
    Failed(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn file(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::File { path: path.as_ref().to_owned(), cause: cause.to_string() }
    }
}

/// Hears how a long job is getting on.
pub trait Progress {
    /// `done` of the `total` steps of `stage` are finished. An error stops the job.
    fn advance(&mut self, stage: &str, done: u64, total: u64) -> Result<()>;
    /// Something that the user should know, such as a default that was chosen.
    fn say(&mut self, message: &str);
}

/// Reports to nobody.
impl Progress for () {
    fn advance(&mut self, _: &str, _: u64, _: u64) -> Result<()> {
        Ok(())
    }

    fn say(&mut self, _: &str) {}
}

/// Runs a library's code that panics on bad input or a missing library, and returns the panic's words.
pub fn without_panic<T>(risky: impl FnOnce() -> T) -> std::result::Result<T, String> {
    thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });
    // All threads share one hook, so swapping it for each call could lose the panics of the others.
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_EXPECTED.get() {
                usual_hook(panic);
            }
        }));
    });
    let was_expected = IS_EXPECTED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(risky));
    IS_EXPECTED.set(was_expected);
    outcome.map_err(|panic| {
        panic
            .downcast_ref::<String>()
            .cloned()
            .or_else(|| panic.downcast_ref::<&str>().map(|&words| words.into()))
            .unwrap_or_default()
    })
}
