//! With the real Piper, espeak-ng and ffmpeg.

use super::{EPISODES, Saved, lines};
use base::{Progress, Result};
use proptest::prelude::*;
use std::{fs, path::Path, process::Command};
use wildreel_film::{
    Episode, Role,
    narration::{Piper, Utterance, Voices, perform_with, srt},
};

const AWKWARD: &str =
    "--help \"Écoute\"; $(touch x) 100% [[h@'loU]] <b>bold</b> {\\an8}\n\n7\n00:00:01,000 --> 00:00:02,000";

#[derive(Default)]
struct Messages(String);

impl Progress for Messages {
    fn advance(&mut self, _: &str, _: u64, _: u64) -> Result<()> {
        Ok(())
    }

    fn say(&mut self, message: &str) {
        self.0 += message;
    }
}

fn perform(voices: &Voices, episode: &Episode) -> (Vec<Utterance>, String) {
    let mut messages = Messages::default();
    (perform_with(voices, episode, &mut messages).unwrap(), messages.0)
}

fn espeak_alone(folder: &Path) -> Voices {
    Voices { piper: Piper::new(folder, None), espeak: "espeak-ng".into(), cache_folder: Some(folder.join("cache")) }
}

fn no_voice(folder: &Path) -> Voices {
    Voices { espeak: folder.join("espeak-ng"), ..espeak_alone(folder) }
}

/// An episode with only these lines, each with its shot and its delay. Shots count back from the end if negative.
fn with_lines(own: &[(isize, &str, f64)]) -> Saved {
    let mut saved = Saved::new(&EPISODES[0]);
    let shots = saved.shots();
    shots.iter_mut().for_each(|shot| shot.as_table_mut().unwrap().retain(|key, _| !key.starts_with("line")));
    for &(index, line, delay) in own {
        let index = index.rem_euclid(shots.len() as isize) as usize;
        shots[index]
            .as_table_mut()
            .unwrap()
            .extend([("line".into(), line.into()), ("line_delay_seconds".into(), delay.into())]);
    }
    saved
}

fn assert_is_speech(utterance: &Utterance) {
    let Utterance { samples, seconds, text, .. } = utterance;
    let rms = (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
    assert!((0.04..0.15).contains(&rms) && samples.iter().all(|sample| sample.abs() < 0.9), "{text}: {rms}");
    assert_eq!(samples.len(), (seconds * 48_000.0).round() as usize);
}

/// Each line starts when it was meant to, and ends before any climax and within its sequence.
fn assert_fits_the_cut(episode: &Episode, utterances: &[Utterance]) {
    let spoken = episode.timeline().filter(|(_, shot)| shot.line.is_some());
    assert_eq!(utterances.len(), lines(episode).count());
    for ((start, own), utterance) in spoken.zip(utterances) {
        assert!((utterance.start_seconds - start - own.line_delay_seconds.unwrap()).abs() < 1e-6, "{}", utterance.text);
        let end = utterance.start_seconds + utterance.seconds;
        for (_, shot) in episode.timeline().filter(|(other, _)| (start..end).contains(other)) {
            assert!(shot.role != Some(Role::Climax) && shot.story == own.story, "{}", utterance.text);
        }
    }
}

#[test]
fn the_installed_voice_is_silent_at_every_climax() {
    let voices = Voices::of_this_user();
    let episode = &EPISODES[0];
    assert!(episode.shots().iter().any(|shot| shot.role == Some(Role::Climax)));
    let (utterances, said) = perform(&voices, episode);
    // The set-up script goes on without Piper where it cannot be fetched.
    assert_eq!(said.is_empty(), voices.piper.check().is_ok(), "{said}");
    utterances.iter().for_each(assert_is_speech);
    assert_fits_the_cut(episode, &utterances);
}

#[test]
fn without_piper_espeak_speaks_and_without_that_the_subtitles_remain() {
    let folder = tempfile::tempdir().unwrap();
    for episode in &*EPISODES {
        let (utterances, said) = perform(&espeak_alone(folder.path()), episode);
        assert!(
            said.starts_with("Piper is not installed. espeak-ng speaks") && said.contains("doctor --fix"),
            "{said}"
        );
        utterances.iter().for_each(assert_is_speech);
        assert_fits_the_cut(episode, &utterances);

        let (utterances, said) = perform(&no_voice(folder.path()), episode);
        assert!(said.contains("espeak-ng is not installed") && said.contains("subtitles alone"), "{said}");
        assert!(utterances.iter().all(|utterance| utterance.samples.is_empty() && utterance.seconds >= 1.0));
        assert_fits_the_cut(episode, &utterances);
    }
}

#[test]
fn a_damaged_voice_file_leads_to_the_fallback() {
    let saved = with_lines(&[(0, "A valley.", 0.0)]);
    let model = saved.folder.path().join("my voice.onnx");
    fs::write(&model, "not a model").unwrap();
    let mut voices = Voices { cache_folder: None, ..Voices::of_this_user() };
    voices.piper = Piper::new(voices.piper.folder(), Some(model.into()));
    let (utterances, said) = perform(&voices, &saved.read().unwrap());
    let is_installed = Voices::of_this_user().piper.check().is_ok();
    assert!(said.contains("espeak-ng speaks") && (said.starts_with("Piper failed: ") || !is_installed), "{said}");
    assert_is_speech(&utterances[0]);
}

#[test]
fn awkward_text_is_read_aloud_and_the_cache_is_used_and_mended() {
    let saved = with_lines(&[(0, AWKWARD, 0.0), (8, "...", 0.0), (9, "One.", 0.0), (10, " \n", 0.0)]);
    let episode = saved.read().unwrap();
    let cache = saved.folder.path().join("cache");
    let installed = Voices { cache_folder: Some(cache.clone()), ..Voices::of_this_user() };
    let (first, said) = perform(&installed, &episode);
    assert!(
        !said.contains("failed") && first.len() == 3 && first[0].seconds > 5.0 && first[1].samples.is_empty(),
        "{said}"
    );
    let mut entries: Vec<_> = cache.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort_by_key(|path| path.metadata().unwrap().len());
    let [short, long] = &entries[..] else { panic!("{entries:?}") };
    fs::rename(long, short).unwrap();
    fs::write(long, "RIFF").unwrap();
    let (second, _) = perform(&installed, &episode);
    assert!(second[0] == first[0], "a damaged entry is spoken again, and sounds the same");
    assert!(second[2].samples == first[0].samples, "a sound entry is taken as it is");
}

#[test]
fn lines_wait_their_turn_and_one_that_cannot_fit_is_left_out_with_a_message() {
    let long = "This goes on and on. ".repeat(12);
    let saved = with_lines(&[(0, &long, 0.5), (1, "Second.", 0.0), (-2, "Late.", 900.0), (-1, &long, 0.0)]);
    let episode = saved.read().unwrap();
    let (utterances, said) = perform(&espeak_alone(saved.folder.path()), &episode);
    let [first, second, late] = &utterances[..] else { panic!("{said}") };
    assert!(first.start_seconds == 0.5 && first.seconds > episode.shots()[0].seconds);
    assert!((0.1..0.5).contains(&(second.start_seconds - first.start_seconds - first.seconds)));
    assert!((late.start_seconds + late.seconds - episode.seconds()).abs() < 1e-6);
    assert!(said.contains(&format!("The line of shot {} is left out", episode.shots().len())), "{said}");
    for (line, delay, cause) in [
        ("Hm.", -1.0, "line_delay_seconds must be"),
        ("Hm.", f64::NAN, "not NaN"),
        (&"a".repeat(1001), 0.0, "1000 letters"),
    ] {
        let error = with_lines(&[(1, line, delay)]).read().unwrap_err().to_string();
        assert!(error.contains("shot 2: ") && error.contains(cause), "{error}");
    }
}

fn silent(start_seconds: f64, text: &str) -> Utterance {
    Utterance { start_seconds, seconds: 9.0, text: text.into(), samples: Vec::new() }
}

/// What a reader would make of it, spaces aside.
fn as_read(text: &str) -> String {
    text.replace(['\u{2060}', ' ', '\n'], "").replace('\u{ff5b}', "{").replace('\u{ff5d}', "}")
}

#[test]
fn ffmpeg_reads_awkward_subtitles_as_plain_text() {
    let folder = tempfile::tempdir().unwrap();
    let texts = [AWKWARD, "Fish &amp; <i>chips\\N 42"];
    let path = folder.path().join("film.srt");
    let file = srt(&[silent(0.0, texts[0]), silent(3590.9996, texts[1])]);
    assert!(file.contains("\n00:59:51,000 --> 01:00:00,000\n"), "{file}");
    fs::write(&path, &file).unwrap();
    let ass = Command::new("ffmpeg").args(["-v", "warning", "-i"]).arg(path).args(["-f", "ass", "-"]).output().unwrap();
    let ass_text = String::from_utf8(ass.stdout).unwrap();
    let shown: String = ass_text
        .lines()
        .filter(|line| line.starts_with("Dialogue:"))
        .map(|line| line.splitn(10, ',').last().unwrap())
        .collect();
    assert!(ass.stderr.is_empty() && !shown.contains('{'), "{shown}");
    assert_eq!(as_read(&shown.replace("\\N", "")), as_read(&texts.concat()));
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn any_text_becomes_whole_cues_of_two_short_rows(text in "x([a-zé1.{<>]{1,9}|-->|[ \n]{1,3}| ){0,90}") {
let file = srt(&[silent(1.0, &text)]);
let mut shown = String::new();
let mut clock = "00:00:01,000";
        for (number, cue) in (1..).zip(file.split_terminator("\n\n")) {
            let rows: Vec<&str> = cue.lines().collect();
            let (start, end) = rows[1].split_once(" --> ").unwrap();
            prop_assert!(rows[0] == number.to_string() && start == clock && end > start);
            let is_short = |row: &&str| row.replace('\u{2060}', "").chars().count() <= 42 && !row.contains("-->");
            prop_assert!((3..=4).contains(&rows.len()) && rows[2..].iter().all(is_short), "{}", cue);
shown = shown + &rows[2..].concat();
clock = end;
        }
        prop_assert_eq!((as_read(&shown), clock), (as_read(&text), "00:00:10,000"));
    }
}
