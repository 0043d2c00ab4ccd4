//! The narrator: a script written from what the shots show, a voice to speak it, and subtitles.

mod pace;
mod performance;
mod speech;
mod subtitles;

pub use performance::{Utterance, perform, perform_with};
pub use speech::{Piper, Voices, check_espeak};
pub use subtitles::srt;
pub(crate) use subtitles::srt_within;

use crate::Episode;
use wild::{Result, catalog::Data};

impl Episode {
    /// Captions each species where it first is the subject.
    pub fn narrate(&mut self, _: &Data) -> Result<()> {
        let mut captioned = std::collections::BTreeSet::new();
        for shot in &mut self.shots {
            let track = shot.subject.and_then(|id| self.footage.takes[&shot.story].reel.track(id));
            let species = track.map(|track| track.species).filter(|&species| captioned.insert(species));
            shot.caption = species.map(|species| self.footage.species[species].name.clone());
        }
        Ok(())
    }
}
