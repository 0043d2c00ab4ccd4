//! The three stems of an episode, a block at a time, before they are brought to their loudness.

use super::{
    BLOCK_SAMPLES, BLOCK_SECONDS, Block, SAMPLE_RATE, SILENCE,
    limiter::Limiter,
    scape::{Soundscape, Span},
    score::Score,
    synth::from_db,
};
use crate::{Episode, Shot, lens::ASPECT, narration::Utterance};
use glam::Vec2;
use wild::{math::smoothstep, random::Dice};

/// The level of each line, which sets it against the rest.
const VOICE_RMS: f32 = 0.055;
/// The voice is limited by itself first, so that its peaks do not dent the music.
const VOICE_CEILING: f32 = 0.68;
const MUSIC_DUCK_DB: f32 = -10.0;
const AMBIENCE_DUCK_DB: f32 = -6.0;
/// The rest makes way this long before a line, and takes this long to come back after it.
const DUCK_SECONDS: (f32, f32) = (0.4, 0.9);
/// For a shot that states none.
const USUAL_TENSION: f64 = 0.2;

/// Voice, music and ambience.
pub(super) type StemBlocks = [Block; 3];

pub(super) struct Performance<'a> {
    episode: &'a Episode,
    seconds: f64,
    timeline: Vec<(f64, &'a Shot)>,
    /// Those that are spoken, each with its gain.
    lines: Vec<(&'a Utterance, f32)>,
    voice_limiter: Limiter<1>,
    soundscape: Soundscape,
    score: Score,
    /// Where the next block begins.
    sample: u64,
}

impl<'a> Performance<'a> {
    pub fn new(episode: &'a Episode, utterances: &'a [Utterance]) -> Self {
        let footage = episode.footage();
        // Keyed by the footage and not the cut, so that an edit keeps the episode's theme.
        let ground = Dice::new(footage.land.ground_m(Vec2::splat(footage.land.size_m() / 3.0)).to_bits().into());
        let dice = footage.takes.iter().fold(ground, |dice, (story, take)| {
            dice.purpose(story).key(take.conditions.hour.to_bits()).key(take.conditions.year.to_bits())
        });
        Self {
            episode,
            seconds: episode.seconds(),
            timeline: episode.timeline().collect(),
            lines: utterances
                .iter()
                .filter_map(|line| Some((line, VOICE_RMS / speaking_rms(&line.samples)?)))
                .collect(),
            voice_limiter: Limiter::new(VOICE_CEILING),
            soundscape: Soundscape::new(footage.land.clone(), footage.species.clone(), dice),
            score: Score::new(dice),
            sample: 0,
        }
    }

    /// Silent past the end of the film.
    pub fn next_block(&mut self, gain: f32) -> StemBlocks {
        let mut stems = [SILENCE; 3];
        let [voice, music, ambience] = &mut stems;
        let from = self.sample as f64 / f64::from(SAMPLE_RATE);
        let to = from + f64::from(BLOCK_SECONDS);
        if from < self.seconds {
            let begun = self.timeline.partition_point(|(start, _)| *start <= from.midpoint(to));
            let (start, shot) = self.timeline[begun.saturating_sub(1)];
            let speed = if shot.to_hour.is_some() { f32::INFINITY } else { shot.speed.unwrap_or(1.0) as f32 };
            let moment = self.episode.moment_in(shot, (to - start).min(shot.seconds + 0.05), ASPECT);
            self.soundscape.follow(&moment, Span { seconds: BLOCK_SECONDS, speed });
            self.soundscape.render(ambience);
            self.score.render(shot.tension.unwrap_or(USUAL_TENSION) as f32, (self.seconds - from) as f32, music);
            if self.sample == 0 {
                self.speak(0, gain);
            }
            *voice = self.speak(self.sample + BLOCK_SAMPLES as u64, gain);
            let ducks = [from, to].map(|seconds| self.duck(seconds));
            for (stem, duck_db, fade_seconds) in [(music, MUSIC_DUCK_DB, 3.5), (ambience, AMBIENCE_DUCK_DB, 1.5)] {
                let [first, last] = ducks.map(|duck| gain * from_db(duck * duck_db));
                let film_seconds = self.seconds as f32;
                let (fade_in, fade_out) = (0.5f32.min(film_seconds / 10.0), f32::min(fade_seconds, film_seconds / 4.0));
                let (gone, left) = (from as f32, (self.seconds - from) as f32);
                for (index, sample) in (0..).zip(stem) {
                    let share = index as f32 / BLOCK_SAMPLES as f32;
                    let fade = smoothstep(0.0, fade_in, gone + share * BLOCK_SECONDS)
                        * smoothstep(0.0, fade_out, left - share * BLOCK_SECONDS);
                    *sample *= (first + (last - first) * share) * fade;
                }
            }
        }
        self.sample += BLOCK_SAMPLES as u64;
        stems
    }

    /// Gives the limiter the block of voice that begins at `sample`, and returns the one before it.
    fn speak(&mut self, sample: u64, gain: f32) -> Block {
        let mut voice = [SILENCE];
        for (line, own_gain) in &self.lines {
            let ahead = (line.start_seconds * f64::from(SAMPLE_RATE)).round() as i64 - sample as i64;
            let spoken = line.samples.get((-ahead).max(0) as usize..).unwrap_or_default();
            for (out, sample) in voice[0].iter_mut().skip(ahead.max(0) as usize).zip(spoken) {
                *out += Vec2::splat(sample * own_gain * gain);
            }
        }
        self.voice_limiter.exchange(&mut voice);
        voice[0]
    }

    /// How far the rest has made way for the voice, from 0 to 1.
    fn duck(&self, seconds: f64) -> f32 {
        let under = |(line, _): &(&Utterance, f32)| {
            let since = (seconds - line.start_seconds) as f32;
            let after = since - line.samples.len() as f32 / SAMPLE_RATE as f32;
            smoothstep(-DUCK_SECONDS.0, 0.0, since) * smoothstep(DUCK_SECONDS.1, 0.0, after)
        };
        self.lines.iter().map(under).sum::<f32>().min(1.0)
    }
}

/// The level of a line with its pauses left out. None if it is silent.
fn speaking_rms(samples: &[f32]) -> Option<f32> {
    let power = |chunk: &[f32]| chunk.iter().map(|sample| sample * sample).sum::<f32>() / chunk.len() as f32;
    let powers: Vec<f32> = samples.chunks(BLOCK_SAMPLES).map(power).collect();
    let floor = powers.iter().sum::<f32>() / powers.len() as f32 / 30.0;
    let spoken: Vec<f32> = powers.into_iter().filter(|&power| power > floor).collect();
    (!spoken.is_empty()).then(|| (spoken.iter().sum::<f32>() / spoken.len() as f32).sqrt())
}
