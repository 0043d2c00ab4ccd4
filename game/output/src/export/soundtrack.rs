//! The sound and the subtitles of the frames that are being rendered.

use crate::{
    FrameRate,
    cache::RenderCache,
    encode::wav::WavRange,
    export::sidecar::Sidecar,
    overwrite::{rule::OverwriteRule, write_log::WriteLog},
};
use base::{Progress, Result, store};
use film::{Episode, narration};
use sound::{self, SoundFiles, Stems};
use std::{
    ops::Range,
    path::{Path, PathBuf},
};

pub(crate) const STEMS: [&str; 3] = ["voice.wav", "music.wav", "ambience.wav"];

/// Its files lie in the cache's scratch folder.
pub(crate) struct Soundtrack {
    pub subtitles: PathBuf,
    pub mix: PathBuf,
    stems: [PathBuf; 3],
    first_sample: u64,
}

impl Soundtrack {
    pub fn make(
        episode: &Episode,
        frames: &Range<u64>,
        rate: FrameRate,
        with_stems: bool,
        cache: &RenderCache,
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
    pub fn part(&self, samples: Range<u64>) -> WavRange<'_> {
        WavRange { path: &self.mix, samples: samples.start - self.first_sample..samples.end - self.first_sample }
    }

    pub fn plan_stems(&self, folder: &Path, rule: &OverwriteRule) -> Result<Vec<Sidecar>> {
        store::make_folder(folder)?;
        let write_log = WriteLog::of_folder(folder);
        let stems = STEMS.iter().zip(&self.stems);
        stems.map(|(name, source)| Sidecar::plan(source, folder.join(name), rule, &write_log)).collect()
    }
}
