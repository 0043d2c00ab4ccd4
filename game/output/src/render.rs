//! One render: first all that can be refused, then the sound, then the frames.

use super::{
    Camera, Codec, Order, Tally,
    cache::Cache,
    clips::Clips,
    frames::{FrameFolder, lacking},
    lab::Lab,
    layout::Layout,
    ledger::{Entry, fingerprint_at},
    replacing::Claim,
    seal::{self, Note},
    sidecar::Sidecar,
    soundtrack::Soundtrack,
    video::Video,
};
use base::{Error, Progress, Result};
use film::Episode;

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
    let &Order { out, rate, replace, .. } = order;
    let size = camera.size();
    order.prepare(Some(size))?;
    let frames = order.frames_of(episode)?;
    let layout = Layout::new(episode, rate);
    let mut lab = Lab::new(episode, camera, rate, Cache::open(&order.cache, progress)?)?;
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

    let claim = Claim { replace, label: lab.label.clone(), is_excerpt: frames != (0..layout.count()) };
    let picture = match Codec::of(out) {
        Some(codec) => {
            seal::claim(out, &claim)?;
            codec.announce(progress);
            let recipes = frames.clone().map(|frame| layout.recipe(frame));
            Picture::Video(Video::plan(&lab, codec, out.to_owned(), recipes, progress)?)
        }
        None => Picture::Frames(FrameFolder::open(out, &lab.label, replace)?),
    };
    let clips = order.clips.zip(order.clip_codec(Some(size)));
    let clips = clips.map(|(folder, codec)| Clips::plan(folder, replace, codec, &lab, &layout, progress));
    let clips = clips.transpose()?;

    let with_stems = order.stems.is_some() || clips.is_some();
    let is_heard = with_stems || order.sound.is_some() || matches!(picture, Picture::Video(_));
    let sound = is_heard.then(|| Soundtrack::make(episode, (&frames, rate), with_stems, &lab.cache, progress));
    let sound = sound.transpose()?;
    let mut sidecars = Vec::new();
    if let Some(sound) = &sound {
        // Sound and subtitles are the same for any picture.
        let claim = Claim { label: format!("of footage {}", lab.footage), ..claim.clone() };
        sidecars = claim_sidecars(order, sound, &claim, &lab)?;
        if let Some(clips) = &clips {
            sidecars.extend(clips.claim_sidecars(&lab, &layout, sound, &claim)?);
        }
    }

    let mut joined = None;
    if let Picture::Frames(folder) = &picture {
        folder.fill(&mut lab, &layout, frames.clone(), progress)?;
    } else if let (Picture::Video(video), Some(sound)) = (&picture, &sound) {
        Video::encode(std::slice::from_ref(video), "Rendering", &mut lab, progress)?;
        let note = Note {
            label: lab.label.clone(),
            footage: lab.footage.clone(),
            cut: lab.cut_key(&frames),
            subtitles: fingerprint_at(&sound.subtitles).unwrap_or_default(),
            ..Note::default()
        };
        let part = sound.part(rate.samples(&frames));
        joined = Some(video.join(&lab, part, &note, &mut || progress.advance("Joining", 0, 1))?);
    }
    let tally = lab.tally;
    if let Some((clips, sound)) = clips.as_ref().zip(sound.as_ref()) {
        clips.write(&mut lab, sound, progress)?;
    }
    sidecars.iter().try_for_each(Sidecar::write)?;
    // The film comes last, so that until it is there the same command goes on where this one stopped.
    if let Some(output) = joined {
        // The user may have changed the old one meanwhile.
        seal::claim(out, &claim)?;
        output.finish()?;
    }
    lab.cache.close();
    Ok(tally)
}

/// The mix, the stems, and subtitles beside a video or else beside the mix.
fn claim_sidecars(order: &Order, sound: &Soundtrack, claim: &Claim, lab: &Lab) -> Result<Vec<Sidecar>> {
    let ledger = lab.cache.ledger(&lab.footage);
    let mut sidecars = order.stems.map_or(Ok(Vec::new()), |folder| sound.claim_stems(folder, claim))?;
    if let Some(path) = order.sound {
        sidecars.push(Sidecar::claim(&sound.mix, path.into(), claim, &ledger)?);
    }
    if let Some(path) = Codec::of(order.out).map(|_| order.out).or(order.sound) {
        // A film vouches for its subtitles where the cache no longer does.
        let notes = Codec::ALL.iter().filter_map(|codec| seal::note_of(&path.with_extension(codec.extension())));
        for note in notes.filter(|note| note.footage == lab.footage) {
            ledger.add(&Entry { fingerprint: note.subtitles, label: claim.label.clone() });
        }
        sidecars.push(Sidecar::claim(&sound.subtitles, path.with_extension("srt"), claim, &ledger)?);
    }
    Ok(sidecars)
}
