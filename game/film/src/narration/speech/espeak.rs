//! The fallback voice: a robot's, but small and in every distribution.

use super::{Speaker, last_words};
use std::{
    io::{self, Seek, Write},
    path::Path,
    process::Command,
};

pub(super) const PROGRAM: &str = "espeak-ng";
/// British English from UTF-8, at about the pace of the default Piper voice.
const MANNER: [&str; 6] = ["-v", "en-gb", "-b", "1", "-s", "150"];

pub(super) struct Espeak<'a>(pub &'a Path);

/// Says why espeak-ng cannot speak, if it cannot.
pub fn check_espeak() -> Result<(), String> {
    Espeak(Path::new(PROGRAM)).say("Ready.").map(drop)
}

impl Speaker for Espeak<'_> {
    fn identity(&self) -> Result<String, String> {
        let version = Command::new(self.0).arg("--version").output().map_err(cannot_run)?;
        Ok(format!("{} {MANNER:?}", String::from_utf8_lossy(&version.stdout)))
    }

    fn say(&mut self, text: &str) -> Result<Vec<u8>, String> {
        let run = || {
            // On standard output the WAV would not state its length.
            let mut input = tempfile::tempfile()?;
            let wav = tempfile::NamedTempFile::new()?.into_temp_path();
            writeln!(input, "{text}").and_then(|()| input.rewind())?;
            let finished = Command::new(self.0).args(MANNER).args(["--stdin", "-w"]).arg(&wav).stdin(input).output()?;
            Ok((finished, std::fs::read(&wav)?))
        };
        let (finished, wav) = run().map_err(cannot_run)?;
        let failure = || format!("espeak-ng failed: {}", last_words(&String::from_utf8_lossy(&finished.stderr)));
        (finished.status.success() && !wav.is_empty()).then_some(wav).ok_or_else(failure)
    }
}

fn cannot_run(cause: io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => "espeak-ng is not installed".into(),
        _ => format!("espeak-ng cannot be run: {cause}"),
    }
}
