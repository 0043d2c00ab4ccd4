//! The options that say what is written, and where.

use crate::values::{number, size, sound_choice};
use base::store::Replace;
use clap::{Args, value_parser};
use film::Shape;
use game::{PictureOptions, Quality};
use output::{CacheSettings, Finish, FrameRate, FrameSize, RenderRequest};
use std::path::PathBuf;

#[derive(Args)]
pub struct PictureArgs {
    /// [default: 1920x1080, or 640x360 with no GPU; a window opens at 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<FrameSize>,
    /// rough, draft, good or best [default: good, or draft with no GPU]
    #[arg(long)]
    pub quality: Option<Quality>,
}

impl PictureArgs {
    pub fn picture(&self) -> PictureOptions {
        PictureOptions { size: self.size, quality: self.quality, shape: Shape::Wide }
    }
}

#[derive(Args)]
pub struct MovieArgs {
    #[command(flatten)]
    look: PictureArgs,
    /// Frames a second: a whole number from 1 to 120, or 23.976, 29.97 or 59.94
    #[arg(long, value_name = "N", default_value = "24", default_value_if("preview", "true", "12"))]
    fps: FrameRate,
    /// A quick, small film with its sound, to judge a cut by: 320x180, rough and 12 fps, unless told
    #[arg(long)]
    preview: bool,
    /// Your own music in place of the score, or none
    #[arg(long, value_name = "FILE|none")]
    music: Option<PathBuf>,
    /// Your own reading of the script, timed from the film's start, in place of the narrator; or none
    #[arg(long, value_name = "FILE|none")]
    voice: Option<PathBuf>,
    /// Leave the title and the captions off the picture
    #[arg(long)]
    no_titles: bool,
    /// Draw the subtitles on the picture
    #[arg(long)]
    burn_subtitles: bool,
    /// How many frames to draw at once [default: enough to keep every core busy, or 1 on a GPU]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=64))]
    pub jobs: Option<u8>,
    /// Also write the final mix to this WAV
    #[arg(long, value_name = "FILE.wav")]
    pub sound: Option<PathBuf>,
    /// Also write voice.wav, music.wav and ambience.wav into this folder
    #[arg(long, value_name = "DIR")]
    stems: Option<PathBuf>,
    /// Also write a clip for each shot, the stems and an OpenTimelineIO timeline into this folder
    #[arg(long, value_name = "DIR")]
    clips: Option<PathBuf>,
    /// How much finished work to keep, so that later renders need not draw it again
    #[arg(long, value_name = "GIB", default_value_t = 8.0, value_parser = number::<0, 100_000>)]
    cache_gib: f64,
}

impl MovieArgs {
    /// As `render` has them with no option but `--preview`, if that.
    pub fn usual(preview: bool) -> Self {
        let command = Self::augment_args(clap::Command::new("film").no_binary_name(true));
        let matches = command.get_matches_from(preview.then_some("--preview"));
        clap::FromArgMatches::from_arg_matches(&matches).expect("every option has a default")
    }

    pub fn picture(&self, shape: Shape) -> PictureOptions {
        PictureOptions {
            shape,
            size: self.look.size.or(self.preview.then_some(FrameSize::new(320, 180).turned_to(shape))),
            quality: self.look.quality.or(self.preview.then_some(Quality::Rough)),
        }
    }

    pub fn render_request<'a>(&'a self, out: &'a OutputArgs) -> RenderRequest<'a> {
        RenderRequest {
            out: &out.path,
            rate: self.fps,
            frames: None,
            source_frames: None,
            sound: self.sound.as_deref(),
            stems: self.stems.as_deref(),
            clips: self.clips.as_deref(),
            finish: Finish {
                music: self.music.clone().map(sound_choice).unwrap_or_default(),
                voice: self.voice.clone().map(sound_choice).unwrap_or_default(),
                no_titles: self.no_titles,
                burns_subtitles: self.burn_subtitles,
            },
            replace: out.replace(),
            cache: CacheSettings::of_user(self.cache_gib),
        }
    }
}

#[derive(Args)]
pub struct OutputArgs {
    /// Where to write
    #[arg(short = 'o', long = "output", value_name = "OUT")]
    pub path: PathBuf,
    /// Replace what is there
    #[arg(long)]
    force: bool,
}

impl OutputArgs {
    /// For a file in the folder that this names.
    pub fn join(&self, name: &str) -> Self {
        Self { path: self.path.join(name), force: self.force }
    }

    pub fn replace(&self) -> Replace {
        if self.force { Replace::Allowed } else { Replace::Never }
    }
}
