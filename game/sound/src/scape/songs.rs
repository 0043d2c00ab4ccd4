//! The patterns that birds, frogs and insects sing in.

use crate::synth::{Noise, Note, Sound, Timbre, sing};
use std::iter::repeat_n;
use wild::catalog::Song;

const WHISTLE: Timbre = Timbre { bright: 0.05, hoarse: 0.08, throat_hz: None };
const FLUTE: Timbre = Timbre { bright: 0.09, hoarse: 0.1, throat_hz: None };

/// One phrase round a pitch, and how loud its kind is. The same `noise` gives the same phrase.
pub(super) fn phrase(song: Song, hz: f32, mut noise: Noise) -> (Sound, f32) {
    let luck = &mut noise;
    let throaty = |bright, hoarse, throat_hz| Timbre { bright, hoarse, throat_hz: Some(throat_hz) };
    let (mut notes, timbre, level) = match song {
        Song::Warble => (warble(luck), WHISTLE, 1.0),
        Song::Cascade => (cascade(luck), WHISTLE, 0.75),
        Song::Seesaw => (seesaw(luck), WHISTLE, 0.6),
        Song::Twitter => (twitter(luck), WHISTLE, 0.45),
        Song::Chip => (chips(luck), WHISTLE, 0.6),
        Song::Cuckoo => {
            let pair = [Note::new(0.14, 0.17, [0.93, 1.02, 0.96]), Note::new(0.28, 0.65, [0.79, 0.81, 0.79])];
            (pair.repeat(luck.count(3, 6)), FLUTE, 0.8)
        }
        Song::Hoot => (hoot(luck), FLUTE, 1.0),
        Song::Caw => {
            let caw = |_| Note::new(luck.between(0.22, 0.32), luck.between(0.2, 0.35), [0.85, 1.04, 0.78]);
            ((0..3).map(caw).collect(), throaty(0.72, 0.75, hz * 1.6 + 500.0), 1.1)
        }
        Song::Cry => {
            let mew = Note { shake: (11.0, 0.008), ..Note::new(luck.between(0.7, 1.0), 1.3, [1.0, 1.25, 0.8]) };
            (vec![mew; luck.count(1, 3)], Timbre { bright: 0.25, hoarse: 0.16, throat_hz: None }, 0.6)
        }
        Song::Drum => {
            let tap = |tap: u8| Note {
                level: 1.0 - f32::from(tap) / 18.0,
                ..Note::new(0.009, 0.052 - f32::from(tap) * 0.001, [1.1, 1.0, 0.9])
            };
            ((0..15).map(tap).collect(), throaty(0.4, 0.6, hz), 1.6)
        }
        Song::Croak => {
            let croak = Note::new(luck.between(0.16, 0.3), luck.between(0.14, 0.3), [0.085, 0.11, 0.095]);
            (vec![croak; luck.count(3, 7)], throaty(0.9, 0.25, hz), 0.9)
        }
        Song::Chirp => {
            let mut chirp = vec![Note::new(0.02, 0.013, [1.02, 1.0, 0.96]); luck.count(2, 3)];
            chirp.push(Note { rest_seconds: luck.between(0.2, 0.32), ..chirp[0] });
            (swelling(chirp.repeat(luck.count(14, 24))), Timbre::default(), 0.42)
        }
        Song::Rasp => {
            let stroke = Note { shake: (310.0, 0.2), ..Note::new(luck.between(0.04, 0.07), 0.025, [0.9, 1.0, 1.05]) };
            (swelling(vec![stroke; luck.count(18, 40)]), throaty(0.0, 1.0, hz), 0.25)
        }
    };
    notes.iter_mut().for_each(|note| note.pitch_hz = note.pitch_hz.map(|share| (share * hz).min(14_000.0)));
    (sing(notes, timbre, noise), level)
}

/// A quick note that sweeps up, down or both, about `pitch`.
fn syllable(pitch: f32, seconds: f32, luck: &mut Noise) -> Note {
    let shapes = [[1.35, 1.0, 0.75], [0.75, 1.0, 1.3], [0.8, 1.2, 0.8], [1.25, 0.85, 1.1], [1.4, 0.95, 0.9]];
    Note::new(seconds, seconds * luck.between(0.4, 0.8), luck.pick(&shapes).map(|share| share * pitch))
}

/// Slurred, fluting notes, and then a thin twitter.
fn warble(luck: &mut Noise) -> Vec<Note> {
    let mut notes = Vec::new();
    for _ in 0..luck.count(4, 7) {
        let pitch = luck.between(0.78, 1.3);
        let pitch_hz = [luck.between(0.8, 1.2), 1.0, luck.between(0.8, 1.25)].map(|share| share * pitch);
        let shake = if luck.chance(0.35) { (luck.between(25.0, 60.0), 0.07) } else { (0.0, 0.0) };
        let note = Note::new(luck.between(0.09, 0.28), luck.between(0.02, 0.09), pitch_hz);
        notes.push(Note { level: luck.between(0.6, 1.0), shake, ..note });
    }
    for _ in 0..2 {
        let note = syllable(luck.between(1.4, 1.9), luck.between(0.04, 0.07), luck);
        notes.extend(repeat_n(Note { level: 0.35, ..note }, luck.count(1, 4)));
    }
    notes
}

/// Trills that step down to a flourish.
fn cascade(luck: &mut Noise) -> Vec<Note> {
    let mut notes = Vec::new();
    for (pitch, level) in [(1.2, 0.5), (1.0, 0.8), (0.78, 1.0)] {
        let note = syllable(pitch * luck.between(0.95, 1.05), luck.between(0.04, 0.08), luck);
        notes.extend(repeat_n(Note { level, ..note }, luck.count(4, 7)));
    }
    notes.push(Note::new(0.07, 0.02, [0.7, 1.0, 1.3]));
    notes.push(Note { shake: (70.0, 0.06), ..Note::new(0.17, 0.0, [1.3, 1.0, 0.6]) });
    notes
}

fn seesaw(luck: &mut Noise) -> Vec<Note> {
    let low = luck.between(0.7, 0.82);
    let pair =
        [Note::new(0.09, 0.05, [1.15, 1.05, 1.04]), Note::new(0.13, luck.between(0.08, 0.14), [low * 1.05, low, low])];
    pair.repeat(luck.count(4, 7))
}

/// An unbroken run of short motifs, from high overhead.
fn twitter(luck: &mut Noise) -> Vec<Note> {
    let motif = |_| {
        let pair = [0, 1].map(|_| syllable(luck.between(0.75, 1.3), luck.between(0.03, 0.09), luck));
        pair[..luck.count(1, 2)].repeat(luck.count(1, 4))
    };
    swelling((0..20).flat_map(motif).collect())
}

fn chips(luck: &mut Noise) -> Vec<Note> {
    let chip = syllable(1.0, luck.between(0.035, 0.08), luck);
    (0..luck.count(2, 5)).map(|_| Note { rest_seconds: luck.between(0.1, 0.55), ..chip }).collect()
}

/// One long note, a pause, and a quavering one.
fn hoot(luck: &mut Noise) -> Vec<Note> {
    vec![
        Note::new(0.7, luck.between(1.6, 2.6), [0.9, 1.05, 0.9]),
        Note { level: 0.6, ..Note::new(0.1, 0.4, [0.85, 0.95, 0.85]) },
        Note { shake: (11.0, 0.025), ..Note::new(1.4, 0.0, [0.88, 1.04, 0.84]) },
    ]
}

/// Comes in and goes out gently.
fn swelling(mut notes: Vec<Note>) -> Vec<Note> {
    let count = notes.len() as f32;
    for (index, note) in notes.iter_mut().enumerate() {
        note.level *= ((index as f32 + 0.5) / count * std::f32::consts::PI).sin().sqrt();
    }
    notes
}
