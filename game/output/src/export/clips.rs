//! A clip for each shot, bare of words and dissolves, with the stems and a timeline that puts them together.

use crate::{
    Codec,
    compose::{
        compositor::Compositor,
        layout::{FrameLayout, FrameSpec, ShotFrame, ShotSpan},
    },
    export::{
        sidecar::Sidecar,
        soundtrack::{STEMS, Soundtrack},
        timeline::{ShotClip, timeline},
        video::VideoFile,
    },
    overwrite::{
        rule::OverwriteRule,
        trailer::{self, TrailerInfo},
        write_log::WriteLog,
    },
};
use base::{
    Error, Progress, Result,
    store::{self, Replace},
};
use std::path::{Path, PathBuf};

const TIMELINE_FILE: &str = "timeline.otio";
const SUBTITLES_FILE: &str = "timeline.srt";
const LONGEST_STORY_NAME: usize = 40;

pub(crate) struct ClipFolder<'a> {
    folder: &'a Path,
    rule: OverwriteRule,
    clips: Vec<ShotClip<'a>>,
    videos: Vec<VideoFile<'a>>,
}

impl<'a> ClipFolder<'a> {
    /// Refuses a folder whose clips may not be replaced.
    pub fn plan(
        folder: &'a Path,
        replace: Replace,
        codec: Codec,
        compositor: &Compositor,
        layout: &'a FrameLayout,
        progress: &mut dyn Progress,
    ) -> Result<Self> {
        store::make_folder(folder)?;
        let label = format!("an {} of {}", codec.extension().to_uppercase(), compositor.label);
        let rule = OverwriteRule { replace, label, is_excerpt: false };
        let handles = layout.spans.iter().skip(1).map(|next| next.dissolve_frames).chain([0]);
        let clip = |(span, handle): (&'a ShotSpan, u64)| ShotClip {
            span,
            name: name_of(span, codec),
            count: span.count() + handle,
        };
        let clips: Vec<ShotClip> = layout.spans.iter().zip(handles).map(clip).collect();
        let videos = clips.iter().map(|clip| {
            let path = folder.join(&clip.name);
            trailer::check_writable(&path, &rule)?;
            let frame_specs = (0..clip.count).map(|frame| FrameSpec::bare(ShotFrame { shot: clip.span.shot, frame }));
            VideoFile::plan(compositor, codec, path, frame_specs, progress)
        });
        let videos = videos.collect::<Result<_>>()?;
        let planned = Self { folder, rule, clips, videos };
        planned.outdated().map(|_| planned)
    }

    /// The stems, the subtitles and the timeline.
    pub fn plan_sidecars(
        &self,
        compositor: &Compositor,
        layout: &FrameLayout,
        sound: &Soundtrack,
        rule: &OverwriteRule,
    ) -> Result<Vec<Sidecar>> {
        let write_log = WriteLog::of_folder(self.folder);
        let timeline = compositor.cache.write_scratch(TIMELINE_FILE, &timeline(layout, &self.clips, &STEMS))?;
        let mut sidecars = sound.plan_stems(self.folder, rule)?;
        sidecars.push(Sidecar::plan(&sound.subtitles, self.folder.join(SUBTITLES_FILE), rule, &write_log)?);
        sidecars.push(Sidecar::plan(&timeline, self.folder.join(TIMELINE_FILE), &self.rule, &write_log)?);
        Ok(sidecars)
    }

    pub fn write(&self, compositor: &Compositor, sound: &Soundtrack, progress: &mut dyn Progress) -> Result<()> {
        VideoFile::encode(&self.videos, "Rendering clips", compositor, progress)?;
        for (done, (clip, video)) in (0..).zip(self.clips.iter().zip(&self.videos)) {
            let start = clip.span.frames.start;
            let part = sound.part(compositor.rate.samples(&(start..start + clip.count)));
            let info =
                TrailerInfo { label: self.rule.label.clone(), name: clip.name.clone(), ..TrailerInfo::default() };
            let mut check_interrupt = || progress.advance("Writing clips", done, self.clips.len() as u64);
            let output = video.join(compositor, part, &info, &mut check_interrupt)?;
            trailer::check_writable(&self.folder.join(&clip.name), &self.rule)?;
            output.finish()?;
        }
        self.outdated()?.iter().try_for_each(|path| store::remove(path))
    }

    /// The clips of shots that are gone, unless the user has changed or renamed them. Fails if one is another film's.
    fn outdated(&self) -> Result<Vec<PathBuf>> {
        let mut outdated = Vec::new();
        for entry in self.folder.read_dir().map_err(|cause| Error::file(self.folder, cause))?.flatten() {
            let path = entry.path();
            let info = trailer::read_info(&path).filter(|info| entry.file_name() == *info.name);
            let info = info.filter(|info| self.clips.iter().all(|clip| clip.name != info.name));
            if let Some(info) = info.filter(|_| trailer::is_unchanged(&path)) {
                self.rule.check(&path, || Some(info.label))?;
                outdated.push(path);
            }
        }
        Ok(outdated)
    }
}

/// Plain letters, which need no escaping in a URL or on any file system.
fn name_of(span: &ShotSpan, codec: Codec) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
    let story: String = span.shot.story.chars().take(LONGEST_STORY_NAME).map(plain).collect();
    format!("shot-{:04}-{story}-{}.{}", span.number, span.shot.kind, codec.extension())
}
