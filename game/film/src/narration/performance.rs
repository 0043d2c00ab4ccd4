//! Gives each line of an episode its sound and its time.

use super::{
    Voices,
    pace::{speaking_seconds, tidied},
    speech::SAMPLE_RATE_HZ,
};
use crate::Episode;
use base::{Progress, Result};

/// The least silence between two lines.
const BREATH_SECONDS: f64 = 0.25;

/// One line, as it is heard in the film.
#[derive(Clone, Debug, PartialEq)]
pub struct Utterance {
    pub start_seconds: f64,
    pub seconds: f64,
    pub text: String,
    /// Mono, at 48 kHz. Empty when there is no voice.
    pub samples: Vec<f32>,
}

/// Speaks an episode's lines with the best voice that this machine has. They never overlap, and end within the film.
pub fn perform(episode: &Episode, progress: &mut dyn Progress) -> Result<Vec<Utterance>> {
    perform_with(&Voices::of_this_user(), episode, progress)
}

/// As [`perform`], with a choice of where the voices are.
pub fn perform_with(voices: &Voices, episode: &Episode, progress: &mut dyn Progress) -> Result<Vec<Utterance>> {
    let lines = lines(episode);
    let recordings = voices.speak(&lines.iter().map(|line| line.3.as_str()).collect::<Vec<_>>(), progress)?;
    Ok(timed(episode, lines.into_iter().zip(recordings), progress))
}

/// As [`perform`], with no voice.
pub(crate) fn perform_unspoken(episode: &Episode) -> Vec<Utterance> {
    timed(episode, lines(episode).into_iter().map(|line| (line, Vec::new())), &mut ())
}

/// A shot's number, its start, the start that its line asks for, and the words.
type Line = (usize, f64, f64, String);

fn lines(episode: &Episode) -> Vec<Line> {
    let lines = (1..).zip(episode.timeline()).filter_map(|(number, (shot_start, shot))| {
        let text = Some(tidied(shot.line.as_deref()?)).filter(|text| !text.is_empty())?;
        Some((number, shot_start, shot_start + shot.line_delay_seconds.unwrap_or(0.0), text))
    });
    let mut lines: Vec<Line> = lines.collect();
    lines.sort_by(|a, b| a.2.total_cmp(&b.2));
    lines
}

fn timed(
    episode: &Episode,
    lines: impl Iterator<Item = (Line, Vec<f32>)>,
    progress: &mut dyn Progress,
) -> Vec<Utterance> {
    let mut utterances = Vec::new();
    let mut free_from = 0.0_f64;
    for ((number, shot_start, wanted_start, text), samples) in lines {
        let seconds =
            if samples.is_empty() { speaking_seconds(&text) } else { samples.len() as f64 / f64::from(SAMPLE_RATE_HZ) };
        let earliest = free_from.max(shot_start);
        let latest = episode.seconds() - seconds;
        if latest < earliest {
            progress.say(&format!(
                "The line of shot {number} is left out: it takes {seconds:.1} s, and the film has {:.1} s left for it. \
                 Shorten it, or move it to an earlier shot.",
                (episode.seconds() - earliest).max(0.0)
            ));
            continue;
        }
        // A line gives up some of its delay sooner than be lost.
        let start_seconds = wanted_start.clamp(earliest, latest);
        free_from = start_seconds + seconds + BREATH_SECONDS;
        utterances.push(Utterance { start_seconds, seconds, text, samples });
    }
    utterances
}
