//! A clip for each shot, bare of words and dissolves, with the stems and a timeline that puts them together.

use super::{
    Codec,
    folder::Folder,
    lab::Lab,
    layout::{Layout, Plate, Recipe, Span},
    soundtrack::{STEMS, Soundtrack},
    timeline::{Clip, timeline},
    video::Video,
};
use std::path::Path;
use wild::{Progress, Result, store::Replace};

const TIMELINE_FILE: &str = "timeline.otio";
const SUBTITLES_FILE: &str = "timeline.srt";
const LONGEST_STORY_NAME: usize = 40;

pub(super) struct Clips<'a> {
    folder: Folder,
    clips: Vec<Clip<'a>>,
    videos: Vec<Video<'a>>,
}

impl<'a> Clips<'a> {
    pub fn plan(
        (path, replace): (&Path, Replace),
        footage: &str,
        codec: Codec,
        lab: &Lab,
        layout: &'a Layout,
        progress: &mut dyn Progress,
    ) -> Result<Self> {
        let folder = Folder::open(path, "clips", is_part, footage, replace)?;
        let handles = layout.spans.iter().skip(1).map(|next| next.dissolve_frames).chain([0]);
        let clip =
            |(span, handle): (&'a Span, u64)| Clip { span, name: name_of(span, codec), count: span.count() + handle };
        let clips: Vec<Clip> = layout.spans.iter().zip(handles).map(clip).collect();
        let videos = clips.iter().map(|clip| {
            let recipes = (0..clip.count).map(|frame| Recipe::bare(Plate { shot: clip.span.shot, frame }));
            Video::plan(lab, codec, folder.path(&clip.name), recipes, progress)
        });
        Ok(Self { videos: videos.collect::<Result<_>>()?, folder, clips })
    }

    pub fn write(&self, lab: &mut Lab, layout: &Layout, sound: &Soundtrack, progress: &mut dyn Progress) -> Result<()> {
        Video::encode(&self.videos, "Rendering clips", lab, progress)?;
        for (done, (clip, video)) in (0..).zip(self.clips.iter().zip(&self.videos)) {
            let (output, start) = (self.folder.output(&clip.name)?, clip.span.frames.start);
            let part = sound.part(lab.rate.samples(&(start..start + clip.count)));
            let mut go_on = || progress.advance("Writing clips", done, self.clips.len() as u64);
            video.join(lab, part, "Wildreel clip", &output, &mut go_on)?;
            output.finish()?;
        }
        sound.copy_stems(&self.folder)?;
        self.folder.output(SUBTITLES_FILE)?.filled(sound.subtitles.as_bytes())?.finish()?;
        self.folder.output(TIMELINE_FILE)?.filled(timeline(layout, &self.clips, &STEMS).as_bytes())?.finish()?;
        self.folder.keep_only(|name| !is_clip(name) || self.clips.iter().any(|clip| clip.name == name))
    }
}

/// Plain letters, which need no escaping in a URL or on any file system.
fn name_of(span: &Span, codec: Codec) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
    let story: String = span.shot.story.chars().take(LONGEST_STORY_NAME).map(plain).collect();
    format!("shot-{:04}-{story}-{}.{}", span.number, span.shot.kind, codec.extension())
}

fn is_clip(name: &str) -> bool {
    let number = name.strip_prefix("shot-").and_then(|rest| rest.split_once('-')).map(|(number, _)| number);
    number.is_some_and(|number| number.len() >= 4 && number.parse::<u32>().is_ok())
        && Codec::of(name.as_ref()).is_some()
}

fn is_part(name: &str) -> bool {
    is_clip(name) || STEMS.contains(&name) || [TIMELINE_FILE, SUBTITLES_FILE].contains(&name)
}
