//! One render: first all that can be refused, then the sound, then the frames.

use super::{
    CacheSettings, Camera, Codec, Rate, Tally,
    cache::Cache,
    clips::Clips,
    ffmpeg::{check_ffmpeg, comment_of},
    folder::Folder,
    frames::FrameFolder,
    lab::Lab,
    layout::Layout,
    sidecar::Sidecar,
    soundtrack::{STEMS, Soundtrack},
    video::Video,
};
use crate::Episode;
use std::{ops::Range, path::Path};
use wild::{
    Error, Progress, Result,
    store::{self, Output, Replace},
};

const SOUND_LIMIT_MIB: u64 = 2048;

/// What a render is to leave.
#[derive(Clone, Debug)]
pub struct Order<'a> {
    /// An `.mp4`, a `.mov`, or else a folder for PNGs.
    pub out: &'a Path,
    pub rate: Rate,
    /// All of them if `None`.
    pub frames: Option<Range<u64>>,
    /// A WAV for the mix.
    pub sound: Option<&'a Path>,
    pub stems: Option<&'a Path>,
    pub clips: Option<&'a Path>,
    /// Whether files that did not come from this footage may be replaced.
    pub replace: Replace,
    pub cache: CacheSettings,
}

impl Order<'_> {
    /// Refuses what can be refused with no episode, and clears away what a killed run left.
    pub fn prepare(&self, size: Option<(u32, u32)>) -> Result<()> {
        if self.clips.is_some() && self.frames.is_some() {
            return Err(Error::WrongCall("--clips takes the whole film, so it cannot be used with --frames".into()));
        }
        if let Some(size) = size {
            Codec::of(self.out).into_iter().chain(self.clip_codec(size)).try_for_each(|codec| codec.check(size))?;
        }
        self.clear_drafts();
        if Codec::of(self.out).is_some() || self.clips.is_some() { check_ffmpeg() } else { Ok(()) }
    }

    /// The frames that are wanted, if the episode has them.
    pub fn frames_of(&self, episode: &Episode) -> Result<Range<u64>> {
        let (count, rate) = (Layout::new(episode, self.rate).count(), self.rate);
        match self.frames.clone().unwrap_or(0..count) {
            Range { end, .. } if end > count => {
                Err(Error::WrongCall(format!("--frames ends at {end}, and the film has {count} frames at {rate} fps")))
            }
            frames => Ok(frames),
        }
    }

    /// Clips are of the film's own kind. Beside PNGs they are DNxHR, if they are large enough for it.
    fn clip_codec(&self, size: (u32, u32)) -> Option<Codec> {
        let best = Codec::ALL.into_iter().find(|codec| codec.check(size).is_ok());
        self.clips.map(|_| Codec::of(self.out).or(best).unwrap_or(Codec::H264))
    }

    fn clear_drafts(&self) {
        [Some(self.out), self.sound].into_iter().flatten().filter_map(Path::parent).for_each(store::clear_drafts);
    }
}

enum Picture<'a> {
    Video(Video<'a>),
    Frames(FrameFolder),
}

/// Renders an episode, drawing only what no earlier render has. `font` is the bytes of a TrueType file.
pub fn render(
    episode: &Episode,
    camera: &mut dyn Camera,
    font: &[u8],
    order: &Order,
    progress: &mut dyn Progress,
) -> Result<Tally> {
    let (&Order { out, rate, replace, .. }, size) = (order, camera.size());
    order.prepare(Some(size))?;
    let (frames, layout, footage) =
        (order.frames_of(episode)?, Layout::new(episode, rate), episode.footage_fingerprint());
    let film = format!("{footage} {size:?} {} {rate}", camera.quality());
    let mut lab = Lab::new(episode, &footage, camera, rate, Cache::open(&order.cache, progress)?)?;
    lab.set_words(&layout, font, progress)?;

    let stems = order.stems.map(|path| Folder::open(path, "stems", |name| STEMS.contains(&name), &footage, replace));
    let stems = stems.transpose()?;
    let clips = order.clips.zip(order.clip_codec(size));
    let clips = clips.map(|(path, codec)| Clips::plan((path, replace), &footage, codec, &lab, &layout, progress));
    let clips = clips.transpose()?;
    let signature = format!("Wildreel footage {footage}");
    let begin_video =
        || Output::create(out, if comment_of(out).contains(&signature) { Replace::Allowed } else { replace });
    let picture = match Codec::of(out) {
        Some(codec) => {
            begin_video()?;
            let recipes = frames.clone().map(|frame| layout.recipe(frame));
            Picture::Video(Video::plan(&lab, codec, out.to_owned(), recipes, progress)?)
        }
        None => Picture::Frames(FrameFolder::open(out, &film, replace)?),
    };

    let with_stems = stems.is_some() || clips.is_some();
    let is_heard = with_stems || order.sound.is_some() || matches!(picture, Picture::Video(_));
    let sound = is_heard.then(|| Soundtrack::make(episode, (&frames, rate), with_stems, &lab.cache, progress));
    let sound = sound.transpose()?;
    let sidecars = sound.as_ref().map_or(Ok(Vec::new()), |sound| claim_sidecars(order, sound, &footage, &lab.cache))?;

    let mut joined = None;
    if let Picture::Frames(folder) = &picture {
        folder.fill(&mut lab, &layout, frames.clone(), progress)?;
    } else if let (Picture::Video(video), Some(sound)) = (&picture, &sound) {
        Video::encode(std::slice::from_ref(video), "Rendering", &mut lab, progress)?;
        let comment = format!("{signature}, subtitles {}", store::fingerprint(sound.subtitles.as_bytes()));
        let (output, part) = (begin_video()?, sound.part(rate.samples(&frames)));
        video.join(&lab, part, &comment, &output, &mut || progress.advance("Joining", 0, 1))?;
        joined = Some(output);
    }
    let tally = lab.tally;
    if let Some(sound) = &sound {
        stems.iter().try_for_each(|folder| sound.copy_stems(folder))?;
        clips.iter().try_for_each(|clips| clips.write(&mut lab, &layout, sound, progress))?;
    }
    sidecars.iter().try_for_each(|sidecar| sidecar.write(&lab.cache))?;
    // The film comes last, so that until it is there the same command goes on where this one stopped.
    joined.map(Output::finish).transpose()?;
    order.clear_drafts();
    lab.cache.close();
    Ok(tally)
}

/// Subtitles go beside a video, or else beside the mix.
fn claim_sidecars(order: &Order, sound: &Soundtrack, footage: &str, cache: &Cache) -> Result<Vec<Sidecar>> {
    let mut sidecars = Vec::new();
    if let Some(path) = order.sound {
        let mix = store::read_bytes(sound.mix(), SOUND_LIMIT_MIB)?;
        sidecars.push(Sidecar::claim(path, mix, footage, "", order.replace, cache)?);
    }
    if let Some(path) = Codec::of(order.out).map(|_| order.out).or(order.sound) {
        let comments = Codec::ALL.map(|codec| comment_of(&path.with_extension(codec.extension()))).concat();
        let vouched = if comments.contains(footage) { comments.as_str() } else { "" };
        let subtitles = sound.subtitles.clone().into_bytes();
        sidecars.push(Sidecar::claim(&path.with_extension("srt"), subtitles, footage, vouched, order.replace, cache)?);
    }
    Ok(sidecars)
}
