//! One source and filter for every voice, from a cricket's to a stag's.

use super::{FilterBank, NoiseRng, OscillatorPhase, Sound, harmonics, sine};
use crate::RATE;
use base::math::smoothstep;
use glam::Vec4;

#[derive(Clone, Copy, Default)]
pub struct VoiceNote {
    pub seconds: f32,
    /// The silence after it.
    pub rest_seconds: f32,
    /// As it begins, while it is held, and as it ends.
    pub pitch_hz: [f32; 3],
    pub level: f32,
    pub vibrato: Vibrato,
}

#[derive(Clone, Copy, Default)]
pub struct Vibrato {
    pub hz: f32,
    /// As a share of the pitch.
    pub depth: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Timbre {
    /// Each harmonic over the one below it.
    pub brightness: f32,
    /// How unsteady and breathy it is, from 0 to 1.
    pub roughness: f32,
    /// The lowest resonance of a throat that shapes it.
    pub formant_hz: Option<f32>,
}

impl VoiceNote {
    pub fn new(seconds: f32, rest_seconds: f32, pitch_hz: [f32; 3]) -> Self {
        Self { seconds, rest_seconds, pitch_hz, level: 1.0, vibrato: Vibrato::default() }
    }

    /// The pitch and the level, `at` seconds into it.
    fn shape(&self, at: f32) -> (f32, f32) {
        let share = at / self.seconds;
        let [first, held, last] = self.pitch_hz;
        // A long note reaches its pitch and its strength early, and holds them.
        let rise = (0.5 / self.seconds).min(0.45);
        let swell = (0.3 / self.seconds).min(0.25);
        let hz = first + (held - first) * smoothstep(-0.3 * rise, rise, share);
        let hz = hz + (last - held) * smoothstep(0.4, 1.15, share);
        let level = self.level * smoothstep(0.0, swell, share) * smoothstep(1.0, 0.62, share);
        (hz * (1.0 + self.vibrato.depth * sine(self.vibrato.hz * at)), level)
    }
}

pub fn sing(notes: Vec<VoiceNote>, Timbre { brightness, roughness, formant_hz }: Timbre, mut noise: NoiseRng) -> Sound {
    let seconds = notes.iter().map(|note| note.seconds + note.rest_seconds).sum();
    // The resonances of a tube that is closed at one end.
    let mut formants =
        formant_hz.map(|hz| FilterBank::new(Vec4::new(1.0, 2.8, 4.9, 7.2) * hz, Vec4::new(2.5, 5.0, 6.0, 7.0)));
    let mut index = 0;
    let mut began = 0.0;
    let mut phase = OscillatorPhase::default();
    let mut cycle_level = 1.0;
    let mut cycle_pitch = 1.0;
    let mut drift = [0.0; 2];
    let mut puff = 0.0;
    let even = (1.0 - brightness * brightness).sqrt();
    Sound::new(seconds, move |at| {
        if at >= began + notes[index].seconds + notes[index].rest_seconds && index + 1 < notes.len() {
            began = began + notes[index].seconds + notes[index].rest_seconds;
            index += 1;
        }
        let mut source = 0.0;
        if at - began < notes[index].seconds {
            let (hz, level) = notes[index].shape(at - began);
            let breath = noise.white();
            // No living thing holds a pitch exactly.
            drift = [drift[0] + (breath - drift[0]) * (12.0 / RATE), drift[1] + (drift[0] - drift[1]) * (40.0 / RATE)];
            let before = phase.0;
            let turns = phase.advance(hz * cycle_pitch * (1.0 + 2.0 * drift[1]));
            if turns < before {
                cycle_level = 1.0 - roughness * noise.between(0.0, 0.7);
                cycle_pitch = 1.0 + roughness * roughness * 0.05 * noise.white();
            }
            let tone = harmonics(turns, brightness) * even;
            // The breath of a deep voice is dark.
            let openness = (hz * (40.0 / RATE)).min(1.0);
            puff += (breath - puff) * openness;
            source = level * (tone * cycle_level + puff * roughness * roughness * (0.5 + 0.4 * tone));
        }
        formants.as_mut().map_or(source, |formants| {
            formants.band(Vec4::splat(source)).dot(Vec4::new(1.3, 1.8, 1.5, 1.0)) + source * 0.15 * (1.0 - roughness)
        })
    })
}
