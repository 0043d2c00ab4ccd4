//! The sound and the subtitles of the frames that are being rendered.

use super::{Rate, cache::Cache, ledger::Ledger, replacing::Claim, sidecar::Sidecar};
use base::{Progress, Result, store};
use film::{Episode, narration};
use sound::{self, SoundFiles, Stems};
use std::{
    ops::Range,
    path::{Path, PathBuf},
};

pub(super) const STEMS: [&str; 3] = ["voice.wav", "music.wav", "ambience.wav"];

/// Part of a WAV.
pub(super) struct Sound<'a> {
    pub path: &'a Path,
    pub samples: Range<u64>,
}

/// Its files lie in the cache's scratch folder.
pub(super) struct Soundtrack {
    pub subtitles: PathBuf,
    pub mix: PathBuf,
    stems: [PathBuf; 3],
    first_sample: u64,
}

impl Soundtrack {
    pub fn make(
        episode: &Episode,
        (frames, rate): (&Range<u64>, Rate),
        with_stems: bool,
        cache: &Cache,
        progress: &mut dyn Progress,
    ) -> Result<Self> {
        let utterances = narration::perform(episode, progress)?;
        let samples = rate.samples(frames);
        let mix = cache.scratch("mix.wav");
        let stems = STEMS.map(|name| cache.scratch(name));
        let [voice, music, ambience] = &stems;
        let files = SoundFiles { mix: &mix, stems: with_stems.then_some(Stems { voice, music, ambience }) };
        sound::mix(episode, &utterances, samples.clone(), files, progress)?;
        let subtitles = narration::srt_within(&utterances, rate.seconds_at(frames.start)..rate.seconds_at(frames.end));
        let subtitles = cache.write_scratch("subtitles.srt", &subtitles)?;
        Ok(Self { subtitles, mix, stems, first_sample: samples.start })
    }

    /// `samples` count from the start of the film.
    pub fn part(&self, samples: Range<u64>) -> Sound<'_> {
        Sound { path: &self.mix, samples: samples.start - self.first_sample..samples.end - self.first_sample }
    }

    pub fn claim_stems(&self, folder: &Path, claim: &Claim) -> Result<Vec<Sidecar>> {
        store::make_folder(folder)?;
        let ledger = Ledger::of_folder(folder);
        let stems = STEMS.iter().zip(&self.stems);
        stems.map(|(name, source)| Sidecar::claim(source, folder.join(name), claim, &ledger)).collect()
    }
}
