use crate::sound::synth::{Noise, Phase, Sound, sine, struck};
use glam::Vec4;
use wild::math::smoothstep;

/// A held note of two slightly mistuned voices, which swells and then lingers past `seconds`.
pub(super) fn pad(hz: f32, seconds: f32, bright: f32, luck: &mut Noise) -> Sound {
    const SWELL_SECONDS: f32 = 1.1;
    const LINGER_SECONDS: f32 = 1.2;
    let mut voices = [(1.0, 0.7), (1.0 + luck.between(0.002, 0.004), 0.3)]
        .map(|(tuning, level)| (hz * tuning, level, Phase(luck.between(0.0, 0.99))));
    Sound::new(seconds + LINGER_SECONDS, move |at| {
        let level = smoothstep(0.0, SWELL_SECONDS, at) * smoothstep(seconds + LINGER_SECONDS, seconds - 0.2, at);
        // It opens as it swells, as a bowed string does.
        let bright = bright * (0.6 + 0.4 * level);
        let voice = |(hz, level, phase): &mut (f32, f32, Phase)| {
            let turns = phase.advance(*hz);
            *level * sine(turns) / (1.0 + bright * (bright - 2.0 * sine(turns + 0.25)))
        };
        voices.iter_mut().map(voice).sum::<f32>() * level
    })
}

/// A string, whose overtones die first. It falls to 1/e in `ring_seconds`.
pub(super) fn pluck(hz: f32, ring_seconds: f32, sparkle: f32) -> Sound {
    let modes = [Vec4::new(1.0, 2.0, 3.0, 4.0), Vec4::new(5.0, 6.0, 7.0, 1.002)].map(|number| {
        let level = number.powf(0.9 * sparkle - 2.3) * Vec4::new(0.7, 1.0, 0.8, 0.5);
        [number * hz * (1.0 + 0.0002 * number * number), level, ring_seconds / number.powf(0.8)]
    });
    struck(modes, 0.006 - 0.003 * sparkle)
}

/// A large drum with a soft beater.
pub(super) fn drum(hz: f32) -> Sound {
    let modes = [Vec4::new(1.0, 1.5, 1.98, 2.9) * hz, Vec4::new(0.8, 0.5, 0.4, 0.25), Vec4::new(0.2, 0.12, 0.08, 0.04)];
    struck([modes], 0.004)
}
