//! Turns lines into sound by running Piper, or else espeak-ng.

mod espeak;
mod piper;
mod recording;

pub use espeak::check_espeak;
pub use piper::Piper;
pub(super) use recording::SAMPLE_RATE_HZ;

use base::{
    Progress, Result,
    store::{self, Cache},
};
use espeak::Espeak;
use std::path::PathBuf;

/// Where the programs that can speak are, and where what they have said is kept.
#[derive(Clone, Debug)]
pub struct Voices {
    pub piper: Piper,
    pub espeak: PathBuf,
    pub cache_folder: Option<PathBuf>,
}

/// A program that reads aloud. Its errors are causes, for a message that says what is done instead.
trait Speaker {
    /// Changes with anything that changes the sound.
    fn identity(&self) -> Result<String, String>;
    /// The bytes of a WAV file.
    fn say(&mut self, text: &str) -> Result<Vec<u8>, String>;
}

/// Some four hours of film, in about 300 MB.
const MOST_KEPT_LINES: usize = 1600;

type Recordings = Vec<Vec<f32>>;

impl Voices {
    pub fn of_this_user() -> Self {
        let beside_program = || std::env::current_exe().unwrap_or_default().with_file_name("wildreel-data");
        let data_folder = store::folders::data().unwrap_or_else(beside_program);
        Self {
            piper: Piper::new(&data_folder.join("voice"), std::env::var_os("WILDREEL_VOICE")),
            espeak: espeak::PROGRAM.into(),
            cache_folder: store::folders::cache().map(|folder| folder.join("speech")),
        }
    }

    /// A recording of each line, all in one voice; or empty ones, if there is no voice.
    pub(super) fn speak(&self, lines: &[&str], progress: &mut dyn Progress) -> Result<Recordings> {
        if lines.is_empty() {
            return Ok(Vec::new());
        }
        let no_piper = match self.record(&mut self.piper.reader(), lines, progress)? {
            Ok(recordings) => return Ok(recordings),
            Err(cause) => cause,
        };
        let (recordings, outcome) = match self.record(&mut Espeak(&self.espeak), lines, progress)? {
            Ok(recordings) => (recordings, "espeak-ng speaks the narration instead".to_owned()),
            Err(cause) => (vec![Vec::new(); lines.len()], format!("{cause}. The narration is in the subtitles alone")),
        };
        progress.say(&format!("{no_piper}. {outcome}. `wildreel doctor --fix` sets up the narrator's voice."));
        Ok(recordings)
    }

    /// The outer error stops the job; the inner one is the speaker's.
    fn record(
        &self,
        speaker: &mut dyn Speaker,
        lines: &[&str],
        progress: &mut dyn Progress,
    ) -> Result<Result<Recordings, String>> {
        let cache = Cache { folder: self.cache_folder.as_deref(), extension: "wav", most_entries: MOST_KEPT_LINES };
        let voice = match speaker.identity() {
            Ok(identity) => identity,
            Err(cause) => return Ok(Err(cause)),
        };
        let mut recordings = Vec::new();
        for (done, line) in (0..).zip(lines) {
            progress.advance("Speaking", done, lines.len() as u64)?;
            match record_line(speaker, &cache, &voice, line) {
                Ok(samples) => recordings.push(samples),
                Err(cause) => return Ok(Err(cause)),
            }
        }
        cache.prune();
        Ok(Ok(recordings))
    }
}

fn record_line(speaker: &mut dyn Speaker, cache: &Cache, voice: &str, line: &str) -> Result<Vec<f32>, String> {
    // Piper fails on a line with nothing to pronounce.
    if !line.contains(char::is_alphanumeric) {
        return Ok(Vec::new());
    }
    // Both programs take what stands in double brackets for phonemes.
    let text = line.replace('[', "(").replace(']', ")");
    let key = format!("{voice}\n{text}");
    if let Some(samples) = cache.read(&key).and_then(|wav| recording::decode(&wav).ok()) {
        return Ok(samples);
    }
    let wav = speaker.say(&text)?;
    let samples = recording::decode(&wav)?;
    cache.write(&key, &wav);
    Ok(samples)
}

/// What a program that failed said last, which is where Python and most others put the cause.
fn last_words(said: &str) -> String {
    let line = said.lines().map(str::trim).rfind(|line| !line.is_empty() && !line.starts_with("Hint:"));
    line.unwrap_or("it gave no reason").trim_end_matches('.').chars().take(300).collect()
}
