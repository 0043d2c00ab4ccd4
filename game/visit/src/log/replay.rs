//! Brings a match back: by running it again under its own rules, and from its record under any others.

use super::{
    Ending,
    lines::{FIRST_RECORDING_VERSION, LogLine},
    reader::LogReader,
    summary::LogSummary,
};
use base::{Progress, Result};
use std::{path::Path, sync::Arc};
use wild::life::{CommandLog, MatchRecording, Valley};

/// Gives the valley as it began, which will follow the match. Under the match's own rules every checksum is checked.
pub fn replay(log: &Path, progress: &mut dyn Progress) -> Result<(Valley, Ending)> {
    let mut reader = LogReader::open(log)?;
    let mut start = reader.first_valley()?;
    let command_log = Arc::new(CommandLog::default());
    let ending = if LogSummary::read(log, &start, None, progress)?.has_other_rules {
        let (recording, ending) = read_recording(&mut reader, &start, &command_log, progress)?;
        progress.say(&format!("{} {}", log.display(), how_it_is_shown(recording.as_ref(), &start)));
        recording.into_iter().for_each(|recording| start.play_back(recording, ending.tick));
        ending
    } else {
        let mut end = start.clone();
        while let Some(line) = reader.next(start.tick())? {
            reader.report("Replaying the match", progress)?;
            reader.play(&line, &mut end)?;
            command_log.write(line.tick, line.command);
        }
        Ending::of(&end)
    };
    command_log.close();
    start.follow(command_log);
    Ok((start, ending))
}

/// The commands from before the recording go into `command_log`.
fn read_recording(
    reader: &mut LogReader,
    start: &Valley,
    command_log: &CommandLog,
    progress: &mut dyn Progress,
) -> Result<(Option<MatchRecording>, Ending)> {
    let records = |reader: &LogReader| reader.release.version >= FIRST_RECORDING_VERSION;
    let mut recording = records(reader).then(|| MatchRecording::new(start, start.tick()));
    let mut ending = Ending::of(start);
    while let Some(mut line) = reader.next(start.tick())? {
        reader.report("Checking the match", progress)?;
        ending = Ending { tick: line.tick, checksum: line.checksum.take().unwrap_or(ending.checksum) };
        command_log.write(line.tick, line.command.take().filter(|_| !records(reader)));
        if records(reader) {
            let recording = recording.get_or_insert_with(|| MatchRecording::new(start, line.tick));
            add(recording, line).map_err(|cause| reader.fault(cause))?;
        }
    }
    Ok((recording, ending))
}

fn add(recording: &mut MatchRecording, LogLine { tick, event, checkpoint, tracks, .. }: LogLine) -> Result<(), String> {
    event.into_iter().try_for_each(|event| recording.add_event(tick, event))?;
    checkpoint.iter().try_for_each(|packed| recording.add_checkpoint(tick, packed.bytes()?))?;
    tracks.iter().try_for_each(|packed| recording.add_tracks(packed.bytes()?))
}

fn how_it_is_shown(recording: Option<&MatchRecording>, start: &Valley) -> String {
    const RUN_AGAIN: &str = "They are run again under today's rules, so the history may differ from what happened.";
    match recording.map(MatchRecording::first_tick) {
        None => format!("was played under other rules, and holds only the orders. {RUN_AGAIN}"),
        Some(tick) if tick > start.tick() => {
            format!("was played under other rules, and up to tick {tick} holds only the orders. {RUN_AGAIN}")
        }
        Some(_) => "was played under other rules, so it is shown as its log recorded it.".into(),
    }
}
