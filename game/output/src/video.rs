//! A video is encoded in short pieces, each kept in the cache as it is finished, and then joined with its sound.

use super::{
    Codec,
    built_in::Mp4,
    cache::Shelf,
    encoder::{Encoder, worded},
    ffmpeg::{Ffmpeg, as_file_url},
    lab::Lab,
    layout::Recipe,
    rate::SAMPLE_HZ,
    seal::{self, Note, SEAL_BYTES},
    soundtrack::Sound,
};
use base::{
    Error, Progress, Result,
    store::{self, Output, Replace},
};
use std::{fs::File, ops::Range, path::PathBuf, thread, time::Duration};

const PIECE_SECONDS: f64 = 2.0;
const PIECE_LIMIT_MIB: u64 = 8192;
const POLL_INTERVAL: Duration = Duration::from_millis(10);

pub(super) struct Video<'a> {
    codec: Codec,
    /// The name that it will have, to blame for failures.
    path: PathBuf,
    pieces: Vec<Piece<'a>>,
}

struct Piece<'a> {
    name: String,
    recipes: Vec<Recipe<'a>>,
}

impl<'a> Video<'a> {
    /// Pieces are counted from each shot's own start, so a shot that moves keeps its pieces.
    pub fn plan(
        lab: &Lab,
        codec: Codec,
        path: PathBuf,
        recipes: impl Iterator<Item = Recipe<'a>>,
        progress: &mut dyn Progress,
    ) -> Result<Self> {
        let piece_frames = lab.rate.frames_in(PIECE_SECONDS);
        let mut runs = Vec::<Vec<Recipe>>::new();
        for recipe in recipes {
            match runs.last_mut().filter(|_| recipe.plate.frame % piece_frames != 0) {
                Some(run) => run.push(recipe),
                None => runs.push(vec![recipe]),
            }
        }
        let total = runs.len() as u64;
        let encoder = codec.encoder_version()?;
        let piece = |(done, recipes): (u64, Vec<Recipe<'a>>)| {
            progress.advance("Looking for finished frames", done, total)?;
            let keys: String = recipes.iter().map(|recipe| lab.key(recipe)).collect();
            let key = store::fingerprint(format!("{encoder} {} {} {keys}", lab.driver, lab.rate).as_bytes());
            Ok(Piece { name: format!("{key}.{}", codec.extension()), recipes })
        };
        let pieces = (0..).zip(runs).map(piece).collect::<Result<Vec<_>>>()?;
        lab.cache.reserve(pieces.iter().map(|piece| piece.name.as_str()))?;
        Ok(Self { codec, path, pieces })
    }

    /// Makes the pieces that the cache lacks.
    pub fn encode(videos: &[Self], stage: &str, lab: &mut Lab, progress: &mut dyn Progress) -> Result<()> {
        let pieces = videos.iter().flat_map(|video| video.pieces.iter().map(move |piece| (video, piece)));
        // A power cut can damage a file that already has its name.
        let is_whole =
            |piece: &Piece| lab.cache.find(Shelf::Pieces, &piece.name).is_some_and(|it| seal::is_unbroken(&it));
        let (kept, missing): (Vec<_>, Vec<_>) = pieces.partition(|(_, piece)| is_whole(piece));
        let count =
            |pieces: &[(&Self, &Piece)]| pieces.iter().map(|(_, piece)| piece.recipes.len() as u64).sum::<u64>();
        lab.tally.reused += count(&kept);
        let mut done = 0;
        let total = count(&missing);
        let draft = lab.cache.scratch("piece");
        for (video, piece) in missing {
            let failure = |cause| video.failure(cause);
            let mut encoder = Encoder::start(video.codec, lab.size(), lab.rate, &draft).map_err(failure)?;
            for recipe in &piece.recipes {
                progress.advance(stage, done, total)?;
                encoder.feed(&lab.develop(recipe)?).map_err(failure)?;
                done += 1;
            }
            encoder.finish_as_piece().map_err(failure)?;
            let kept =
                seal::add(&draft, &Note::default()).and_then(|()| lab.cache.keep(&draft, Shelf::Pieces, &piece.name));
            kept.map_err(|cause| failure(format!("{}: {cause}", draft.display())))?;
        }
        progress.advance(stage, total, total)
    }

    /// The whole video, sealed, but still without its name. `go_on` is asked now and then, and its error stops the work.
    pub fn join(&self, lab: &Lab, sound: Sound, note: &Note, go_on: &mut dyn FnMut() -> Result<()>) -> Result<Output> {
        let output = Output::create(&self.path, Replace::Allowed)?;
        self.mux(lab, sound, &output, go_on)?;
        seal::add(output.draft_path(), note).map_err(|cause| output.failure(cause))?;
        Ok(output)
    }

    fn mux(&self, lab: &Lab, sound: Sound, output: &Output, go_on: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        let failure = |cause| self.failure(cause);
        if self.codec.is_built_in() {
            let file = File::create(output.draft_path()).map_err(|cause| output.failure(cause))?;
            let mut mp4 = worded(Mp4::new(&file, lab.size(), lab.rate, Some(sound))).map_err(failure)?;
            for piece in &self.pieces {
                go_on()?;
                let bytes = store::read_bytes(&lab.cache.path(Shelf::Pieces, &piece.name), PIECE_LIMIT_MIB)?;
                worded(mp4.add(&bytes[..bytes.len().saturating_sub(SEAL_BYTES)])).map_err(failure)?;
            }
            return worded(mp4.finish()).map_err(failure);
        }
        let mut command = Ffmpeg::command();
        command.args("-f concat -safe 0 -auto_convert 0 -protocol_whitelist file,pipe -i pipe:0".split(' '));
        let microseconds = |samples: u64| format!("{}us", (samples * 1_000_000 + SAMPLE_HZ / 2) / SAMPLE_HZ);
        let Range { start, end } = sound.samples;
        command.args(["-ss", &microseconds(start), "-t", &microseconds(end - start), "-f", "wav", "-i"]);
        command.arg(as_file_url(sound.path)).args("-map 0:v -map 1:a -c:v copy".split(' '));
        command.args(self.codec.sound_settings());
        // Pieces are listed by their own plain names, so no path needs quoting.
        command.current_dir(lab.cache.path(Shelf::Pieces, ""));
        let draft = std::path::absolute(output.draft_path()).map_err(|cause| output.failure(cause))?;
        let mut joiner = Ffmpeg::start(self.codec.write_to(&mut command, lab.rate, &draft)).map_err(failure)?;
        joiner.feed(self.list(lab).as_bytes()).map_err(failure)?;
        while joiner.is_finishing() {
            go_on()?;
            thread::sleep(POLL_INTERVAL);
        }
        joiner.finish().map_err(failure)
    }

    /// Lengths are differences between rounded times, so that their errors do not add up.
    fn list(&self, lab: &Lab) -> String {
        let (mut frame, microseconds) = (0, |frame| lab.rate.ticks_at(frame, 1_000_000));
        let entries = self.pieces.iter().map(|piece| {
            let start = microseconds(frame);
            frame += piece.recipes.len() as u64;
            format!("file file:{}\nduration {}us\n", piece.name, microseconds(frame) - start)
        });
        entries.collect()
    }

    fn failure(&self, cause: String) -> Error {
        store::cannot_write(&self.path, cause)
    }
}
