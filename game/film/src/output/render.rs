//! One render: first all that can be refused, then the sound, then the frames.

use super::{
    Camera, Codec, Order, Tally,
    cache::Cache,
    clips::Clips,
    folder::Folder,
    frames::{FrameFolder, lacking},
    lab::Lab,
    layout::Layout,
    sidecar::Sidecar,
    signature::{self, comment_of},
    soundtrack::{STEMS, Soundtrack},
    video::Video,
};
use crate::Episode;
use wild::{
    Error, Progress, Result,
    store::{self, Output},
};

const SOUND_LIMIT_MIB: u64 = 2048;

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
    let mut lab = Lab::new(episode, &footage, camera, rate, Cache::open(&order.cache, progress)?)?;
    lab.set_words(&layout, font, progress)?;
    lab.prints = order.prints;
    if let Some(folder) = order.prints
        && let lacking @ [first, ..] = &lacking(folder, &lab, &layout, frames.clone(), progress)?[..]
    {
        let count = lacking.len();
        let cause =
            format!("lacks {count} frames of this cut, size, quality and rate, from frame {first} on; draw them first");
        return Err(Error::file(folder, cause));
    }

    let stems = order.stems.map(|path| Folder::open(path, "stems", |name| STEMS.contains(&name), &footage, replace));
    let stems = stems.transpose()?;
    let clips = order.clips.zip(order.clip_codec(Some(size)));
    let clips = clips.map(|(path, codec)| Clips::plan((path, replace), &footage, codec, &lab, &layout, progress));
    let clips = clips.transpose()?;
    let picture = match Codec::of(out) {
        Some(codec) => {
            order.begin_video(&footage)?;
            codec.announce(progress);
            let recipes = frames.clone().map(|frame| layout.recipe(frame));
            Picture::Video(Video::plan(&lab, codec, out.to_owned(), recipes, progress)?)
        }
        None => Picture::Frames(FrameFolder::open(out, &lab.label, replace)?),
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
        let subtitles = store::fingerprint(sound.subtitles.as_bytes());
        let comment = format!("{} {footage}, subtitles {subtitles}, cut {}", signature::OPENING, lab.cut_key(&frames));
        let (output, part) = (order.begin_video(&footage)?, sound.part(rate.samples(&frames)));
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
