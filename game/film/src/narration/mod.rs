//! The narrator: a script written from what the shots show, a voice to speak it, and subtitles.

mod facts;
mod pace;
mod performance;
mod script;
mod speech;
mod subtitles;

pub(crate) use pace::speaking_seconds;
pub use performance::{Utterance, perform, perform_unspoken, perform_with, spoken_texts, time_recordings};
pub(crate) use script::{FOLDER, Narrator};
pub use script::{Nouns, capitalised, with_article};
pub use speech::{Piper, Voices, check_espeak};
pub use subtitles::{Cue, cues, reading_script, srt, srt_within};
