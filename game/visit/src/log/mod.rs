//! A match's log: a line that holds the valley as it began, and then its commands, with a record of what came of them.

mod lines;
mod reader;
mod replay;
mod summary;
mod writer;

pub use replay::replay;
pub use summary::LoggedPlayers;
pub use writer::{Log, Resumed};

use base::store;
use reader::LogReader;
use serde::Serialize;
use std::path::{Path, PathBuf};
use wild::{Tick, life::Valley};

const LIMIT_MIB: u64 = 4096;
/// Nobody joins a valley that has more animals than this.
pub const MOST_ANIMALS: usize = 20_000;
/// A checksum is logged this often, so a crash loses no more of the valley's time.
pub const MARK_TICKS: u64 = 100;

/// Where a match has got to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ending {
    pub tick: Tick,
    pub checksum: String,
}

impl Ending {
    pub(crate) fn of(valley: &Valley) -> Self {
        Self { tick: valley.tick(), checksum: valley.checksum() }
    }
}

/// A file that is kept beside the log.
pub fn beside(log: &Path, suffix: &str) -> PathBuf {
    let mut name = log.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The log in `folder` of the match that began with `valley`, or else a name for one.
pub fn log_for(valley: &Valley, folder: &Path) -> PathBuf {
    let packed = valley.pack();
    let prefix = format!("valley-{}-", valley.world().seed);
    let named = folder.join(format!("{prefix}{}.jsonl", &store::fingerprint(&packed)[..8]));
    if named.exists() {
        return named;
    }
    // The name goes by the format of saves, so another release gives the same valley another.
    let is_its = |log: &PathBuf| {
        log.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix))
            && store::extension(log) == "jsonl"
            && LogReader::open(log).and_then(|reader| reader.first_valley()).is_ok_and(|first| first.pack() == packed)
    };
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).find(is_its).unwrap_or(named)
}
