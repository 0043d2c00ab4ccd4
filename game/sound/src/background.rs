//! The music and the ambience of an episode, ducked and faded but not yet brought to their loudness.

use super::{
    AudioBlock, BLOCK_SAMPLES, BLOCK_SECONDS, SAMPLE_RATE, SILENCE,
    music::Music,
    soundscape::{Soundscape, TimeStep},
    speech::Speech,
    synth::from_db,
};
use base::{math::smoothstep, random::KeyedRng};
use film::{ASPECT, Episode, Footage};
use glam::Vec2;

/// Of the music and of the ambience.
const DUCK_DB: [f32; 2] = [-10.0, -6.0];
const FADE_OUT_SECONDS: [f32; 2] = [3.5, 1.5];
const FADE_IN_SECONDS: f32 = 0.5;
/// For a shot that states none.
const USUAL_TENSION: f64 = 0.2;

/// The music and the ambience, a block at a time. It never ends, but is silent past the end of the film.
pub(super) fn blocks(episode: &Episode, speech: &Speech) -> impl Iterator<Item = [AudioBlock; 2]> {
    let footage = episode.footage();
    let seconds = episode.seconds();
    let timeline = episode.timeline().collect::<Vec<_>>();
    let mut soundscape = Soundscape::new(footage.land.clone(), footage.species.clone(), rng_of(footage));
    let mut score = Music::new(rng_of(footage));
    (0u32..).map(move |block| {
        let [from, to] =
            [block, block + 1].map(|block| f64::from(block) * BLOCK_SAMPLES as f64 / f64::from(SAMPLE_RATE));
        let mut background = [SILENCE; 2];
        let gone = from as f32;
        let left = (seconds - from) as f32;
        if left <= 0.0 {
            return background;
        }
        let begun = timeline.partition_point(|(start, _)| *start <= from.midpoint(to));
        let (start, shot) = timeline[begun.saturating_sub(1)];
        let is_lapse = shot.to_hour.is_some() && shot.flight.is_none();
        let speed = if is_lapse { f32::INFINITY } else { shot.speed.unwrap_or(1.0) as f32 };
        soundscape.follow(&episode.moment_in(shot, to - start, ASPECT), TimeStep { seconds: BLOCK_SECONDS, speed });
        score.render(shot.tension.unwrap_or(USUAL_TENSION) as f32, left, &mut background[0]);
        soundscape.render(&mut background[1]);

        let ducks = [from, to].map(|seconds| speech.duck(seconds));
        for ((track, duck_db), fade_out) in background.iter_mut().zip(DUCK_DB).zip(FADE_OUT_SECONDS) {
            let [first, last] = ducks.map(|duck| from_db(duck * duck_db));
            let fade_in = FADE_IN_SECONDS.min(seconds as f32 / 10.0);
            let fade_out = fade_out.min(seconds as f32 / 4.0);
            for (index, sample) in track.iter_mut().enumerate() {
                let share = index as i32 as f32 / BLOCK_SAMPLES as f32;
                let fade = smoothstep(0.0, fade_in, gone + share * BLOCK_SECONDS)
                    * smoothstep(0.0, fade_out, left - share * BLOCK_SECONDS);
                *sample *= (first + (last - first) * share) * fade;
            }
        }
        background
    })
}

/// Keyed by the footage and not the cut, so that an edit keeps the episode's theme.
fn rng_of(footage: &Footage) -> KeyedRng {
    let ground = KeyedRng::new(footage.land.ground_m(Vec2::splat(footage.land.size_m() / 3.0)).to_bits().into());
    footage.conditions().fold(ground, |rng, (story, conditions)| {
        rng.purpose(story).key(conditions.hour.to_bits()).key(conditions.year.to_bits())
    })
}
