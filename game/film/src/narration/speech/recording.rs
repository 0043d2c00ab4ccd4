//! From a speaker's WAV file to samples that are ready for the mix.

use rubato::{Resampler, SincFixedIn, SincInterpolationParameters, SincInterpolationType, WindowFunction};

pub const SAMPLE_RATE_HZ: u32 = 48_000;
/// Every line is brought to this level, so that none stands out, unless its peak would pass the next.
const RMS: f32 = 0.11;
const HIGHEST_PEAK: f32 = 0.89;
/// Quieter than this share of the peak is not yet, or no longer, speech.
const SILENCE: f32 = 0.01;
/// Kept and faded at each end, for the soft edges of consonants.
const EDGE_SAMPLES: usize = SAMPLE_RATE_HZ as usize / 25;
const FILTER_SAMPLES: usize = 128;

pub(super) fn decode(wav: &[u8]) -> Result<Vec<f32>, String> {
    let unreadable = |cause: &dyn std::fmt::Display| format!("The voice's sound cannot be read: {cause}");
    let reader = hound::WavReader::new(wav).map_err(|cause| unreadable(&cause))?;
    let hound::WavSpec { channels, sample_rate, .. } = reader.spec();
    if channels != 1 || !(8000..=96_000).contains(&sample_rate) {
        return Err(unreadable(&format!("it has {channels} channels at {sample_rate} Hz")));
    }
    let samples: Result<Vec<f32>, _> = reader.into_samples::<i16>().map(|sample| sample.map(f32::from)).collect();
    let samples = resampled(samples.map_err(|cause| unreadable(&cause))?, sample_rate);
    Ok(levelled(&samples.map_err(|cause| unreadable(&cause))?))
}

fn resampled(mut samples: Vec<f32>, rate_hz: u32) -> Result<Vec<f32>, Box<dyn std::error::Error>> {
    let filter = SincInterpolationParameters {
        sinc_len: FILTER_SAMPLES,
        f_cutoff: 0.92,
        oversampling_factor: 256,
        interpolation: SincInterpolationType::Linear,
        window: WindowFunction::BlackmanHarris2,
    };
    // Flushes the last of the speech through the filter.
    samples.extend([0.0; FILTER_SAMPLES]);
    let ratio = f64::from(SAMPLE_RATE_HZ) / f64::from(rate_hz);
    Ok(SincFixedIn::new(ratio, 1.0, filter, samples.len(), 1)?.process(&[samples], None)?.concat())
}

/// Trims the silence from both ends, and sets the level.
fn levelled(samples: &[f32]) -> Vec<f32> {
    let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
    let is_speech = |sample: &f32| sample.abs() > peak * SILENCE;
    let Some((first, last)) = samples.iter().position(is_speech).zip(samples.iter().rposition(is_speech)) else {
        return Vec::new();
    };
    let kept = &samples[first.saturating_sub(EDGE_SAMPLES)..samples.len().min(last + EDGE_SAMPLES)];
    let squares = kept.iter().filter(|sample| is_speech(sample)).map(|&sample| f64::from(sample).powi(2));
    let rms = (squares.clone().sum::<f64>() / squares.count() as f64).sqrt() as f32;
    let gain = (RMS / rms).min(HIGHEST_PEAK / peak);
    let fade = |index: usize| (index.min(kept.len() - 1 - index) as f32 * 4.0 / EDGE_SAMPLES as f32).min(1.0);
    kept.iter().enumerate().map(|(index, sample)| sample * gain * fade(index)).collect()
}
