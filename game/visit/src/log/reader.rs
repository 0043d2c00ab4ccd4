//! Reads a log as a stream.

use super::{
    LIMIT_MIB, MARK_TICKS, MOST_ANIMALS,
    lines::{self, Base64, Head, LogLine, Release, VERSION},
};
use base::{Error, Progress, Result, store};
use serde::de::IgnoredAny;
use serde_json::{Map, Value};
use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::Path,
};
use wild::{
    Tick,
    life::{PlayerCommand, RULES_VERSION, Valley},
};

const LONGEST_LINE_BYTES: u64 = 400 << 20;

pub struct LogReader<'a> {
    path: &'a Path,
    file: BufReader<File>,
    first_valley: Base64,
    /// That which wrote the last line read.
    pub release: Release,
    pub line_number: u64,
    /// Of the whole lines read so far, out of `length`.
    pub read_bytes: u64,
    length: u64,
    /// Of the last line read, if it has one.
    pub tick: Option<Tick>,
    /// Whether the last line has no line ending, as some editors save it.
    pub lacks_ending: bool,
}

impl<'a> LogReader<'a> {
    /// Reads the first line.
    pub fn open(path: &'a Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::file(path, format!("cannot be read: {cause}")))?;
        store::inputs::note(path);
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        // The lines that end a match may pass the limit.
        if length > (LIMIT_MIB << 20) + LONGEST_LINE_BYTES {
            return Err(Error::file(path, format!("is over the limit of {LIMIT_MIB} MiB")));
        }
        let mut reader = Self {
            path,
            file: BufReader::new(file),
            first_valley: Base64::of(&[]),
            release: Release::THIS,
            line_number: 0,
            read_bytes: 0,
            length,
            tick: None,
            lacks_ending: false,
        };
        let no_log = |cause: &str| Error::file(path, format!("is not the log of a match: its first line {cause}"));
        let head = reader.whole_line()?.unwrap_or_default();
        let mut head: Map<String, Value> = serde_json::from_slice(store::without_bom(&head))
            .map_err(|_| no_log("is not one whole JSON object, in UTF-8 and ended by LF or CRLF"))?;
        let version = head.get("version").and_then(Value::as_u64);
        let version = version.ok_or_else(|| no_log("has no whole number as its `version`"))?;
        let version = version.try_into().unwrap_or(u32::MAX);
        store::check_version(version, VERSION).map_err(|cause| Error::file(path, cause))?;
        lines::migrate(&mut head, version);
        let Head { version, rules, valley } =
            serde_json::from_value(head.into()).map_err(|cause| reader.fault(cause))?;
        reader.release = Release { version, rules };
        reader.first_valley = valley;
        Ok(reader)
    }

    /// The valley as the match began.
    pub fn first_valley(&self) -> Result<Valley> {
        let valley = self.first_valley.bytes().and_then(|bytes| Valley::unpack(&bytes));
        valley.map_err(|cause| Error::file(self.path, format!("line 1: its valley {cause}")))
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> Error {
        Error::file(self.path, format!("line {}: {cause}", self.line_number))
    }

    pub fn report(&self, stage: &str, progress: &mut dyn Progress) -> Result<()> {
        progress.advance(stage, self.read_bytes, self.length)
    }

    /// `first_tick` is that of the first valley.
    pub fn next(&mut self, first_tick: Tick) -> Result<Option<LogLine>> {
        let line = loop {
            match self.whole_line()? {
                Some(line) if line.trim_ascii().is_empty() => {}
                Some(line) => break self.parse(&line)?,
                None => return Ok(None),
            }
        };
        let last_tick = self.tick.unwrap_or(first_tick);
        if !(last_tick..=last_tick + MARK_TICKS).contains(&line.tick) {
            return Err(self.fault(format!("tick {} cannot follow tick {last_tick}", line.tick)));
        }
        self.tick = Some(line.tick);
        if let Some(release) = line.release {
            store::check_version(release.version, VERSION).map_err(|cause| self.fault(cause))?;
            self.release = release;
        }
        Ok(Some(line))
    }

    /// Runs `valley` up to the line just read, and obeys it. A checksum holds only under its own rules.
    pub fn play(&self, line: &LogLine, valley: &mut Valley) -> Result<()> {
        while valley.tick() < line.tick {
            valley.step();
        }
        if matches!(line.command, Some(PlayerCommand::Join { .. })) && valley.animals().len() > 2 * MOST_ANIMALS {
            return Err(self.fault(format!("a player joins a valley that is over the limit of {MOST_ANIMALS} animals")));
        }
        let checksum = line.checksum.as_ref().filter(|_| self.release.rules == RULES_VERSION);
        if checksum.is_some_and(|checksum| *checksum != valley.checksum()) {
            let cause = "the valley is not as it was at this tick. The log was changed, or played with other minds";
            return Err(self.fault(cause));
        }
        line.command.iter().for_each(|command| drop(valley.obey(command)));
        Ok(())
    }

    /// None at the end. A last line that a crash cut short was never answered, and does not count.
    fn whole_line(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        self.line_number += 1;
        (&mut self.file).take(LONGEST_LINE_BYTES).read_until(b'\n', &mut line).map_err(|cause| self.fault(cause))?;
        if !line.ends_with(b"\n") {
            if line.len() as u64 == LONGEST_LINE_BYTES {
                return Err(self.fault(format!("it is over the limit of {} MiB", LONGEST_LINE_BYTES >> 20)));
            }
            if serde_json::from_slice::<IgnoredAny>(store::without_bom(&line)).is_err() {
                return Ok(None);
            }
            self.lacks_ending = true;
        }
        self.read_bytes += line.len() as u64;
        Ok(Some(line))
    }

    fn parse(&self, line: &[u8]) -> Result<LogLine> {
        // The parser was given one line, so its own count of them would mislead.
        serde_json::from_slice(line.trim_ascii_end())
            .map_err(|cause| self.fault(cause.to_string().replace(" at line 1 column", " at column")))
    }
}
