//! Begins a log, takes it up again, and adds to it.

use super::{
    Ending, LIMIT_MIB, beside,
    lines::{Base64, Head, LogLine, Release},
    reader::LogReader,
    summary::{LogSummary, LoggedPlayers},
};
use base::{
    Error, Progress, Result,
    store::{self, Output, Replace},
};
use std::{
    fs::File,
    io::{Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};
use wild::{
    Tick,
    life::{CommandLog, Event, MatchTracks, PlayerCommand, RULES_VERSION, Valley},
};

/// A log that is longer gets no more tracks, so that they do not end a crowded match.
const TRACKED_MIB: u64 = 1024;

/// A log that is being written. It is locked against a second server.
pub struct Log {
    pub path: PathBuf,
    file: File,
    _lock: File,
    length: u64,
    unwritten: Vec<u8>,
    /// That of the valley as the match began.
    first_tick: Tick,
    /// That of the last valley which the log holds whole.
    checkpoint_tick: Tick,
    tracks: MatchTracks,
}

/// A match as its log left it.
pub struct Resumed {
    pub valley: Valley,
    /// The checksum of the valley as it began.
    pub origin: String,
    pub players: LoggedPlayers,
}

impl Log {
    pub fn begin(path: &Path, valley: &Valley) -> Result<()> {
        let Release { version, rules } = Release::THIS;
        let head = Head { version, rules, valley: Base64::of(&valley.pack()) };
        let line = serde_json::to_string(&head).expect("plain data can be written to memory") + "\n";
        Output::create(path, Replace::Never)?.filled(line.as_bytes())?.finish()
    }

    pub fn resume(path: &Path, progress: &mut dyn Progress) -> Result<(Self, Resumed)> {
        let unwritable = |cause| store::cannot_write(path, cause);
        let mut file = File::options().write(true).open(path).map_err(unwritable)?;
        // On Windows a lock on the log itself would keep every reader out.
        let lock = if cfg!(windows) { File::create(beside(path, ".lock")) } else { file.try_clone() };
        let lock = lock.map_err(unwritable)?;
        lock.try_lock().map_err(|_| Error::file(path, "is in use by another server"))?;

        let mut reader = LogReader::open(path)?;
        let mut valley = reader.first_valley()?;
        let origin = valley.checksum();
        let first_tick = valley.tick();
        // It only saves time, and so may be missing, damaged or another match's.
        let mut saved = Valley::read(&beside(path, ".save")).ok();
        let LogSummary { players, restart_line, .. } = LogSummary::read(path, &valley, saved.as_ref(), progress)?;
        let mut restart_tick = first_tick;
        let mut ends_on_checkpoint = false;
        while let Some(line) = reader.next(first_tick)? {
            reader.report("Replaying the match", progress)?;
            ends_on_checkpoint = line.checkpoint.is_some();
            if reader.line_number == restart_line {
                restart_tick = line.tick;
                match &line.checkpoint {
                    Some(packed) => packed
                        .bytes()
                        .and_then(|bytes| valley.restore_checkpoint(line.tick, &bytes))
                        .map_err(|cause| reader.fault(cause))?,
                    None => valley = saved.take().unwrap_or(valley),
                }
            } else if reader.line_number > restart_line {
                reader.play(&line, &mut valley)?;
            }
        }
        if reader.release.rules != RULES_VERSION {
            progress.say(&format!("{} was played under other rules, and goes on under today's.", path.display()));
            if restart_tick < valley.tick() {
                progress
                    .say(&format!("Its orders from tick {restart_tick} on were run again, so the history may differ."));
            }
        }

        file.set_len(reader.read_bytes).and_then(|()| file.seek(SeekFrom::End(0))).map_err(unwritable)?;
        let mut log = Self {
            path: path.into(),
            file,
            _lock: lock,
            length: reader.read_bytes,
            unwritten: if reader.lacks_ending { vec![b'\n'] } else { Vec::new() },
            first_tick,
            checkpoint_tick: if ends_on_checkpoint { valley.tick() } else { first_tick },
            tracks: MatchTracks::default(),
        };
        if reader.release != Release::THIS {
            log.add(&LogLine { tick: valley.tick(), release: Some(Release::THIS), ..LogLine::default() });
        }
        // A crash loses the last tracks, and other rules lead elsewhere, so the record begins afresh.
        log.add_checkpoint(&valley);
        Ok((log, Resumed { valley, origin, players }))
    }

    pub fn add_command(&mut self, tick: Tick, command: &PlayerCommand) {
        self.add(&LogLine { tick, command: Some(command.clone()), ..LogLine::default() });
    }

    pub fn add_events(&mut self, tick: Tick, events: Vec<Event>) {
        events.into_iter().for_each(|event| self.add(&LogLine { tick, event: Some(event), ..LogLine::default() }));
    }

    /// Records the valley once it has obeyed its tick's commands. Reports count it at the start of each day.
    pub fn observe(&mut self, valley: &Valley) {
        if valley.tick() - self.first_tick <= CommandLog::FILMED_TICKS && self.length < TRACKED_MIB << 20 {
            self.tracks.record(valley);
        }
        if valley.tick().is_multiple_of(valley.clock().ticks_per_day()) {
            self.add_checkpoint(valley);
        }
    }

    /// With the tracks since the last mark.
    pub fn add_mark(&mut self, at: &Ending) {
        if !self.tracks.is_empty() {
            let packed = std::mem::take(&mut self.tracks).pack();
            self.add(&LogLine { tick: at.tick, tracks: Some(Base64::of(&packed)), ..LogLine::default() });
        }
        self.add(&LogLine { tick: at.tick, checksum: Some(at.checksum.clone()), ..LogLine::default() });
    }

    pub fn add_checkpoint(&mut self, valley: &Valley) {
        if std::mem::replace(&mut self.checkpoint_tick, valley.tick()) != valley.tick() {
            let checkpoint = Some(Base64::of(&valley.pack_checkpoint()));
            self.add(&LogLine { tick: valley.tick(), checkpoint, ..LogLine::default() });
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.file.write_all(&self.unwritten).map_err(|cause| store::cannot_write(&self.path, cause))?;
        self.length += self.unwritten.drain(..).len() as u64;
        if self.length >= LIMIT_MIB << 20 {
            let cause = format!("has reached the limit of {LIMIT_MIB} MiB, so its match is over");
            return Err(Error::file(&self.path, cause));
        }
        Ok(())
    }

    fn add(&mut self, line: &LogLine) {
        serde_json::to_writer(&mut self.unwritten, line).expect("plain data can be written to memory");
        self.unwritten.push(b'\n');
    }
}
