//! The patterns that birds, frogs and insects sing in.

use crate::synth::{NoiseRng, Sound, Timbre, Vibrato, VoiceNote, sing};
use std::iter::repeat_n;
use wild::catalog::Song;

const WHISTLE: Timbre = Timbre { brightness: 0.05, roughness: 0.08, formant_hz: None };
const FLUTE: Timbre = Timbre { brightness: 0.09, roughness: 0.1, formant_hz: None };

/// One phrase round a pitch, and how loud its kind is. The same `noise` gives the same phrase.
pub(super) fn phrase(song: Song, hz: f32, mut noise: NoiseRng) -> (Sound, f32) {
    let rng = &mut noise;
    let throaty = |brightness, roughness, formant_hz| Timbre { brightness, roughness, formant_hz: Some(formant_hz) };
    let (mut notes, timbre, level) = match song {
        Song::Warble => (warble(rng), WHISTLE, 1.0),
        Song::Cascade => (cascade(rng), WHISTLE, 0.75),
        Song::Seesaw => (seesaw(rng), WHISTLE, 0.6),
        Song::Twitter => (twitter(rng), WHISTLE, 0.45),
        Song::Chip => (chips(rng), WHISTLE, 0.6),
        Song::Cuckoo => {
            let pair = [VoiceNote::new(0.14, 0.17, [0.93, 1.02, 0.96]), VoiceNote::new(0.28, 0.65, [0.79, 0.81, 0.79])];
            (pair.repeat(rng.count(3, 6)), FLUTE, 0.8)
        }
        Song::Hoot => (hoot(rng), FLUTE, 1.0),
        Song::Caw => {
            let caw = |_| VoiceNote::new(rng.between(0.22, 0.32), rng.between(0.2, 0.35), [0.85, 1.04, 0.78]);
            ((0..3).map(caw).collect(), throaty(0.72, 0.75, hz * 1.6 + 500.0), 1.1)
        }
        Song::Cry => {
            let mew = VoiceNote {
                vibrato: Vibrato { hz: 11.0, depth: 0.008 },
                ..VoiceNote::new(rng.between(0.7, 1.0), 1.3, [1.0, 1.25, 0.8])
            };
            (vec![mew; rng.count(1, 3)], Timbre { brightness: 0.25, roughness: 0.16, formant_hz: None }, 0.6)
        }
        Song::Drum => {
            let tap = |tap: u8| VoiceNote {
                level: 1.0 - f32::from(tap) / 18.0,
                ..VoiceNote::new(0.009, 0.052 - f32::from(tap) * 0.001, [1.1, 1.0, 0.9])
            };
            ((0..15).map(tap).collect(), throaty(0.4, 0.6, hz), 1.6)
        }
        Song::Croak => {
            let croak = VoiceNote::new(rng.between(0.16, 0.3), rng.between(0.14, 0.3), [0.085, 0.11, 0.095]);
            (vec![croak; rng.count(3, 7)], throaty(0.9, 0.25, hz), 0.9)
        }
        Song::Chirp => {
            let mut chirp = vec![VoiceNote::new(0.02, 0.013, [1.02, 1.0, 0.96]); rng.count(2, 3)];
            chirp.push(VoiceNote { rest_seconds: rng.between(0.2, 0.32), ..chirp[0] });
            (swelling(chirp.repeat(rng.count(14, 24))), Timbre::default(), 0.42)
        }
        Song::Rasp => {
            let stroke = VoiceNote {
                vibrato: Vibrato { hz: 310.0, depth: 0.2 },
                ..VoiceNote::new(rng.between(0.04, 0.07), 0.025, [0.9, 1.0, 1.05])
            };
            (swelling(vec![stroke; rng.count(18, 40)]), throaty(0.0, 1.0, hz), 0.25)
        }
    };
    notes.iter_mut().for_each(|note| note.pitch_hz = note.pitch_hz.map(|share| (share * hz).min(14_000.0)));
    (sing(notes, timbre, noise), level)
}

/// A quick note that sweeps up, down or both, about `pitch`.
fn syllable(pitch: f32, seconds: f32, rng: &mut NoiseRng) -> VoiceNote {
    let shapes = [[1.35, 1.0, 0.75], [0.75, 1.0, 1.3], [0.8, 1.2, 0.8], [1.25, 0.85, 1.1], [1.4, 0.95, 0.9]];
    VoiceNote::new(seconds, seconds * rng.between(0.4, 0.8), rng.pick(&shapes).map(|share| share * pitch))
}

/// Slurred, fluting notes, and then a thin twitter.
fn warble(rng: &mut NoiseRng) -> Vec<VoiceNote> {
    let mut notes = Vec::new();
    for _ in 0..rng.count(4, 7) {
        let pitch = rng.between(0.78, 1.3);
        let pitch_hz = [rng.between(0.8, 1.2), 1.0, rng.between(0.8, 1.25)].map(|share| share * pitch);
        let vibrato =
            if rng.chance(0.35) { Vibrato { hz: rng.between(25.0, 60.0), depth: 0.07 } } else { Vibrato::default() };
        let note = VoiceNote::new(rng.between(0.09, 0.28), rng.between(0.02, 0.09), pitch_hz);
        notes.push(VoiceNote { level: rng.between(0.6, 1.0), vibrato, ..note });
    }
    for _ in 0..2 {
        let note = syllable(rng.between(1.4, 1.9), rng.between(0.04, 0.07), rng);
        notes.extend(repeat_n(VoiceNote { level: 0.35, ..note }, rng.count(1, 4)));
    }
    notes
}

/// Trills that step down to a flourish.
fn cascade(rng: &mut NoiseRng) -> Vec<VoiceNote> {
    let mut notes = Vec::new();
    for (pitch, level) in [(1.2, 0.5), (1.0, 0.8), (0.78, 1.0)] {
        let note = syllable(pitch * rng.between(0.95, 1.05), rng.between(0.04, 0.08), rng);
        notes.extend(repeat_n(VoiceNote { level, ..note }, rng.count(4, 7)));
    }
    notes.push(VoiceNote::new(0.07, 0.02, [0.7, 1.0, 1.3]));
    notes.push(VoiceNote { vibrato: Vibrato { hz: 70.0, depth: 0.06 }, ..VoiceNote::new(0.17, 0.0, [1.3, 1.0, 0.6]) });
    notes
}

fn seesaw(rng: &mut NoiseRng) -> Vec<VoiceNote> {
    let low = rng.between(0.7, 0.82);
    let pair = [
        VoiceNote::new(0.09, 0.05, [1.15, 1.05, 1.04]),
        VoiceNote::new(0.13, rng.between(0.08, 0.14), [low * 1.05, low, low]),
    ];
    pair.repeat(rng.count(4, 7))
}

/// An unbroken run of short motifs, from high overhead.
fn twitter(rng: &mut NoiseRng) -> Vec<VoiceNote> {
    let motif = |_| {
        let pair = [0, 1].map(|_| syllable(rng.between(0.75, 1.3), rng.between(0.03, 0.09), rng));
        pair[..rng.count(1, 2)].repeat(rng.count(1, 4))
    };
    swelling((0..20).flat_map(motif).collect())
}

fn chips(rng: &mut NoiseRng) -> Vec<VoiceNote> {
    let chip = syllable(1.0, rng.between(0.035, 0.08), rng);
    (0..rng.count(2, 5)).map(|_| VoiceNote { rest_seconds: rng.between(0.1, 0.55), ..chip }).collect()
}

/// One long note, a pause, and a quavering one.
fn hoot(rng: &mut NoiseRng) -> Vec<VoiceNote> {
    vec![
        VoiceNote::new(0.7, rng.between(1.6, 2.6), [0.9, 1.05, 0.9]),
        VoiceNote { level: 0.6, ..VoiceNote::new(0.1, 0.4, [0.85, 0.95, 0.85]) },
        VoiceNote { vibrato: Vibrato { hz: 11.0, depth: 0.025 }, ..VoiceNote::new(1.4, 0.0, [0.88, 1.04, 0.84]) },
    ]
}

/// Comes in and goes out gently.
fn swelling(mut notes: Vec<VoiceNote>) -> Vec<VoiceNote> {
    let count = notes.len() as f32;
    for (index, note) in notes.iter_mut().enumerate() {
        note.level *= ((index as f32 + 0.5) / count * std::f32::consts::PI).sin().sqrt();
    }
    notes
}
