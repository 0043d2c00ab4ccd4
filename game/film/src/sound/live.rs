use super::{
    Block, SILENCE,
    limiter::{CEILING, Limiter},
    scape::{Soundscape, Span},
    score::Score,
    synth::Glide,
};
use crate::Moment;
use std::sync::Arc;
use wild::{catalog::Species, land::Land, random::Dice};

/// After a longer stall than this, what was missed is not played.
const LONGEST_SPAN_SECONDS: f64 = 0.5;
const AMBIENCE_GAIN: f32 = 2.8;
const MUSIC_GAIN: f32 = 1.8;

/// The sound of a valley in play. It runs on by itself between moments, however slowly they come.
pub struct LiveSound {
    soundscape: Soundscape,
    score: Score,
    limiter: Limiter<1>,
    fade: Glide,
    last_seconds: Option<f64>,
}

impl LiveSound {
    pub fn new(land: Arc<Land>, species: Arc<[Species]>, seed: u64) -> Self {
        let (soundscape, score) = (Soundscape::new(land, species, Dice::new(seed)), Score::new(Dice::new(seed)));
        Self { soundscape, score, limiter: Limiter::new(CEILING), fade: Glide::at(0.0), last_seconds: None }
    }

    /// Takes in the picture that is being shown.
    pub fn follow(&mut self, moment: &Moment) {
        let since = self.last_seconds.replace(moment.seconds).map_or(0.0, |last| moment.seconds - last);
        self.soundscape.follow(moment, Span { seconds: since.clamp(0.0, LONGEST_SPAN_SECONDS) as f32, speed: 1.0 });
    }

    /// Silent until the first moment.
    pub fn next_block(&mut self) -> Block {
        let fade = self.fade.toward(f32::from(self.last_seconds.is_some()), 0.5);
        let (mut ambience, mut music) = (SILENCE, SILENCE);
        if self.last_seconds.is_some() {
            self.soundscape.render(&mut ambience);
            self.score.render(0.15 + 0.75 * self.soundscape.commotion(), f32::INFINITY, &mut music);
        }
        let mut mixed = [std::array::from_fn(|at| (ambience[at] * AMBIENCE_GAIN + music[at] * MUSIC_GAIN) * fade(at))];
        self.limiter.exchange(&mut mixed);
        mixed[0]
    }
}
