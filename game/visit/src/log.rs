//! A match's log: a line that holds the valley as it began, then a line for each command, and now and then a checksum.

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use std::{
    collections::BTreeSet,
    fs::File,
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::Arc,
};
use wild::{
    Error, Progress, Result,
    life::{Command, PlayerId, Script, Valley},
    store::{self, Output, Replace},
};

const VERSION: u32 = 1;
const LIMIT_MIB: u64 = 2048;
const LONGEST_HEAD_BYTES: u64 = 400 << 20;
const LONGEST_LINE_BYTES: u64 = 4096;
/// Nobody joins a valley that has more animals than this.
pub const MOST_ANIMALS: usize = 20_000;
/// A checksum is logged this often, so a crash loses no more of the valley's time.
pub const MARK_TICKS: u64 = 100;

#[derive(Serialize, Deserialize)]
struct Head {
    version: u32,
    /// A save file, in Base64.
    valley: String,
}

#[derive(Serialize, Deserialize)]
struct Line {
    tick: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    command: Option<Command>,
    /// Of the valley before the tick's commands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

/// Where a match has got to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ending {
    pub tick: u64,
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

struct Reader<'a> {
    path: &'a Path,
    file: BufReader<File>,
    line_number: u64,
    /// Of the whole lines read so far, out of `length`.
    read_bytes: u64,
    length: u64,
    tick: u64,
    /// Whether the last of them has no line ending, as some editors save it.
    lacks_ending: bool,
}

impl<'a> Reader<'a> {
    fn open(path: &'a Path) -> Result<(Self, Valley)> {
        let file = File::open(path).map_err(|cause| Error::file(path, format!("cannot be read: {cause}")))?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        if length > (LIMIT_MIB + 1) << 20 {
            return Err(Error::file(path, format!("is over the limit of {LIMIT_MIB} MiB")));
        }
        let file = BufReader::new(file);
        let mut reader = Self { path, file, line_number: 0, read_bytes: 0, length, tick: 0, lacks_ending: false };
        let no_log = |cause: &str| Error::file(path, format!("is not the log of a match: its first line {cause}"));
        let head = reader.whole_line(LONGEST_HEAD_BYTES)?.unwrap_or_default();
        let head: serde_json::Value = serde_json::from_slice(store::without_bom(&head))
            .map_err(|_| no_log("is not one whole JSON object, in UTF-8 and ended by LF or CRLF"))?;
        let version = head["version"].as_u64().ok_or_else(|| no_log("has no whole number as its `version`"))?;
        store::check_version(version.try_into().unwrap_or(u32::MAX), VERSION)
            .map_err(|cause| Error::file(path, cause))?;
        let bytes = head["valley"].as_str().and_then(|text| BASE64.decode(text).ok()).unwrap_or_default();
        let valley = Valley::unpack(&bytes).map_err(|cause| reader.fault(format!("its valley {cause}")))?;
        reader.tick = valley.tick();
        Ok((reader, valley))
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Error {
        Error::file(self.path, format!("line {}: {cause}", self.line_number))
    }

    /// None at the end. A last line that a crash cut short was never answered, and does not count.
    fn whole_line(&mut self, most_bytes: u64) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        self.line_number += 1;
        (&mut self.file).take(most_bytes).read_until(b'\n', &mut line).map_err(|cause| self.fault(cause))?;
        if !line.ends_with(b"\n") {
            if line.len() as u64 == most_bytes {
                return Err(self.fault("it is too long"));
            }
            if serde_json::from_slice::<IgnoredAny>(store::without_bom(&line)).is_err() {
                return Ok(None);
            }
            self.lacks_ending = true;
        }
        self.read_bytes += line.len() as u64;
        Ok(Some(line))
    }

    fn parse(&self, line: &[u8]) -> Result<Line> {
        // The parser was given one line, so its own count of them would mislead.
        serde_json::from_slice(line.trim_ascii_end())
            .map_err(|cause| self.fault(cause.to_string().replace(" at line 1 column", " at column")))
    }

    fn next(&mut self) -> Result<Option<Line>> {
        let line = loop {
            match self.whole_line(LONGEST_LINE_BYTES)? {
                Some(line) if line.trim_ascii().is_empty() => {}
                Some(line) => break self.parse(&line)?,
                None => return Ok(None),
            }
        };
        if !(self.tick..=self.tick + MARK_TICKS).contains(&line.tick) {
            return Err(self.fault(format!("tick {} cannot follow tick {}", line.tick, self.tick)));
        }
        self.tick = line.tick;
        Ok(Some(line))
    }

    /// Plays the rest of the log on `valley`, and shows each line to `note`.
    fn play(&mut self, valley: &mut Valley, progress: &mut dyn Progress, mut note: impl FnMut(Line)) -> Result<()> {
        while let Some(line) = self.next()? {
            while valley.tick() < line.tick {
                valley.step();
            }
            progress.advance("Replaying the match", self.read_bytes, self.length)?;
            if matches!(line.command, Some(Command::Join { .. })) && valley.animals().len() > 2 * MOST_ANIMALS {
                return Err(
                    self.fault(format!("a player joins a valley that is over the limit of {MOST_ANIMALS} animals"))
                );
            }
            if line.checksum.as_ref().is_some_and(|checksum| *checksum != valley.checksum()) {
                let cause = "the valley is not as it was at this tick. The log was changed, or played with other rules";
                return Err(self.fault(cause));
            }
            line.command.iter().for_each(|command| drop(valley.obey(command)));
            note(line);
        }
        Ok(())
    }
}

/// Replays a match, and checks every checksum in its log. Gives the valley as it began, which will follow the match.
pub fn replay(log: &Path, progress: &mut dyn Progress) -> Result<(Valley, Ending)> {
    let ((mut reader, mut start), script) = (Reader::open(log)?, Arc::new(Script::default()));
    let mut end = start.clone();
    reader.play(&mut end, progress, |line| script.write(line.tick, line.command))?;
    script.close();
    start.follow(script);
    Ok((start, Ending::of(&end)))
}

/// A log that is being written. It is locked against a second server.
pub struct Log {
    pub path: PathBuf,
    file: File,
    _lock: File,
    length: u64,
    unwritten: Vec<u8>,
}

/// A match as its log left it.
pub struct Resumed {
    pub valley: Valley,
    /// The checksum of the valley as it began.
    pub origin: String,
    /// Those who have not been released, and the last who joined.
    pub players: (BTreeSet<PlayerId>, u32),
}

impl Log {
    pub fn begin(path: &Path, valley: &Valley) -> Result<()> {
        let head = Head { version: VERSION, valley: BASE64.encode(valley.pack()) };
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
        let (mut reader, start) = Reader::open(path)?;
        let (origin, (mut players, mut last)) = (start.checksum(), (BTreeSet::new(), 0));
        let mut note = |line: Line| match line.command {
            Some(Command::Join { player, .. }) => (_, last) = (players.insert(player), player.0.max(last)),
            Some(Command::Release { player }) => _ = players.remove(&player),
            _ => {}
        };
        // The checkpoint only saves time. If it is missing, damaged or another match's, all is replayed.
        let checkpoint = Valley::read(&beside(path, ".save")).ok().map(|valley| (Ending::of(&valley), valley));
        let mut found = None;
        if let Some((at, valley)) = checkpoint {
            while let Some(line) = reader.next()? {
                if line.tick == at.tick && line.checksum.as_ref() == Some(&at.checksum) {
                    found = Some(valley);
                    break;
                }
                note(line);
            }
            if found.is_none() {
                reader = Reader::open(path)?.0;
            }
        }
        let mut valley = found.unwrap_or(start);
        reader.play(&mut valley, progress, note)?;
        file.set_len(reader.read_bytes).and_then(|()| file.seek(SeekFrom::End(0))).map_err(unwritable)?;
        let unwritten = if reader.lacks_ending { vec![b'\n'] } else { Vec::new() };
        let log = Self { path: path.into(), file, _lock: lock, length: reader.read_bytes, unwritten };
        Ok((log, Resumed { valley, origin, players: (players, last) }))
    }

    fn add(&mut self, line: &Line) {
        serde_json::to_writer(&mut self.unwritten, line).expect("plain data can be written to memory");
        self.unwritten.push(b'\n');
    }

    pub fn add_command(&mut self, tick: u64, command: &Command) {
        self.add(&Line { tick, command: Some(command.clone()), checksum: None });
    }

    pub fn add_mark(&mut self, at: &Ending) {
        self.add(&Line { tick: at.tick, command: None, checksum: Some(at.checksum.clone()) });
    }

    pub fn flush(&mut self) -> Result<()> {
        self.file.write_all(&self.unwritten).map_err(|cause| store::cannot_write(&self.path, cause))?;
        self.length += self.unwritten.drain(..).len() as u64;
        if self.length >= LIMIT_MIB << 20 {
            return Err(Error::file(
                &self.path,
                format!("has reached the limit of {LIMIT_MIB} MiB, so its match is over"),
            ));
        }
        Ok(())
    }
}
