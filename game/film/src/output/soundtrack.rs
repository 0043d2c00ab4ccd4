//! The sound and the subtitles of the frames that are being rendered.

use super::{Rate, cache::Cache, folder::Folder};
use crate::{
    Episode, narration,
    sound::{self, SoundFiles, Stems},
};
use std::{
    fs::File,
    io,
    ops::Range,
    path::{Path, PathBuf},
};
use wild::{Progress, Result};

pub(super) const STEMS: [&str; 3] = ["voice.wav", "music.wav", "ambience.wav"];

/// Part of a WAV.
pub(super) struct Sound<'a> {
    pub path: &'a Path,
    pub samples: Range<u64>,
}

/// Its WAVs lie in the cache's scratch folder.
pub(super) struct Soundtrack {
    pub subtitles: String,
    mix: PathBuf,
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
        let (utterances, samples) = (narration::perform(episode, progress)?, rate.samples(frames));
        let (mix, stems) = (cache.scratch("mix.wav"), STEMS.map(|name| cache.scratch(name)));
        let [voice, music, ambience] = &stems;
        let files = SoundFiles { mix: &mix, stems: with_stems.then_some(Stems { voice, music, ambience }) };
        sound::mix(episode, &utterances, samples.clone(), files, progress)?;
        let subtitles = narration::srt_within(&utterances, rate.seconds_at(frames.start)..rate.seconds_at(frames.end));
        Ok(Self { subtitles, mix, stems, first_sample: samples.start })
    }

    pub fn mix(&self) -> &Path {
        &self.mix
    }

    /// `samples` count from the start of the film.
    pub fn part(&self, samples: Range<u64>) -> Sound<'_> {
        Sound { path: &self.mix, samples: samples.start - self.first_sample..samples.end - self.first_sample }
    }

    pub fn copy_stems(&self, folder: &Folder) -> Result<()> {
        for (name, path) in STEMS.iter().zip(&self.stems) {
            let mut output = folder.output(name)?;
            let copied = File::open(path).and_then(|mut stem| io::copy(&mut stem, &mut output));
            copied.map_err(|cause| output.failure(cause))?;
            output.finish()?;
        }
        Ok(())
    }
}
