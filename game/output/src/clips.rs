//! A clip for each shot, bare of words and dissolves, with the stems and a timeline that puts them together.

use super::{
    Codec,
    lab::Lab,
    layout::{Layout, Plate, Recipe, Span},
    ledger::Ledger,
    replacing::Claim,
    seal::{self, Note},
    sidecar::Sidecar,
    soundtrack::{STEMS, Soundtrack},
    timeline::{Clip, timeline},
    video::Video,
};
use base::{
    Error, Progress, Result,
    store::{self, Replace},
};
use std::path::{Path, PathBuf};

const TIMELINE_FILE: &str = "timeline.otio";
const SUBTITLES_FILE: &str = "timeline.srt";
const LONGEST_STORY_NAME: usize = 40;

pub(super) struct Clips<'a> {
    folder: &'a Path,
    claim: Claim,
    clips: Vec<Clip<'a>>,
    videos: Vec<Video<'a>>,
}

impl<'a> Clips<'a> {
    /// Refuses a folder whose clips may not be replaced.
    pub fn plan(
        folder: &'a Path,
        replace: Replace,
        codec: Codec,
        lab: &Lab,
        layout: &'a Layout,
        progress: &mut dyn Progress,
    ) -> Result<Self> {
        store::make_folder(folder)?;
        let label = format!("an {} of {}", codec.extension().to_uppercase(), lab.label);
        let claim = Claim { replace, label, is_excerpt: false };
        let handles = layout.spans.iter().skip(1).map(|next| next.dissolve_frames).chain([0]);
        let clip =
            |(span, handle): (&'a Span, u64)| Clip { span, name: name_of(span, codec), count: span.count() + handle };
        let clips: Vec<Clip> = layout.spans.iter().zip(handles).map(clip).collect();
        let videos = clips.iter().map(|clip| {
            let path = folder.join(&clip.name);
            seal::claim(&path, &claim)?;
            let recipes = (0..clip.count).map(|frame| Recipe::bare(Plate { shot: clip.span.shot, frame }));
            Video::plan(lab, codec, path, recipes, progress)
        });
        let videos = videos.collect::<Result<_>>()?;
        let planned = Self { folder, claim, clips, videos };
        planned.outdated().map(|_| planned)
    }

    /// The stems, the subtitles and the timeline.
    pub fn claim_sidecars(
        &self,
        lab: &Lab,
        layout: &Layout,
        sound: &Soundtrack,
        claim: &Claim,
    ) -> Result<Vec<Sidecar>> {
        let ledger = Ledger::of_folder(self.folder);
        let timeline = lab.cache.write_scratch(TIMELINE_FILE, &timeline(layout, &self.clips, &STEMS))?;
        let mut sidecars = sound.claim_stems(self.folder, claim)?;
        sidecars.push(Sidecar::claim(&sound.subtitles, self.folder.join(SUBTITLES_FILE), claim, &ledger)?);
        sidecars.push(Sidecar::claim(&timeline, self.folder.join(TIMELINE_FILE), &self.claim, &ledger)?);
        Ok(sidecars)
    }

    pub fn write(&self, lab: &mut Lab, sound: &Soundtrack, progress: &mut dyn Progress) -> Result<()> {
        Video::encode(&self.videos, "Rendering clips", lab, progress)?;
        for (done, (clip, video)) in (0..).zip(self.clips.iter().zip(&self.videos)) {
            let start = clip.span.frames.start;
            let part = sound.part(lab.rate.samples(&(start..start + clip.count)));
            let note = Note { label: self.claim.label.clone(), name: clip.name.clone(), ..Note::default() };
            let mut go_on = || progress.advance("Writing clips", done, self.clips.len() as u64);
            let output = video.join(lab, part, &note, &mut go_on)?;
            seal::claim(&self.folder.join(&clip.name), &self.claim)?;
            output.finish()?;
        }
        self.outdated()?.iter().try_for_each(|path| store::remove(path))
    }

    /// The clips of shots that are gone, unless the user has changed or renamed them. Fails if one is another film's.
    fn outdated(&self) -> Result<Vec<PathBuf>> {
        let mut outdated = Vec::new();
        for entry in self.folder.read_dir().map_err(|cause| Error::file(self.folder, cause))?.flatten() {
            let path = entry.path();
            let note = seal::note_of(&path).filter(|note| entry.file_name() == *note.name);
            let note = note.filter(|note| self.clips.iter().all(|clip| clip.name != note.name));
            if let Some(note) = note.filter(|_| seal::is_unbroken(&path)) {
                self.claim.check(&path, || Some(note.label))?;
                outdated.push(path);
            }
        }
        Ok(outdated)
    }
}

/// Plain letters, which need no escaping in a URL or on any file system.
fn name_of(span: &Span, codec: Codec) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
    let story: String = span.shot.story.chars().take(LONGEST_STORY_NAME).map(plain).collect();
    format!("shot-{:04}-{story}-{}.{}", span.number, span.shot.kind, codec.extension())
}
