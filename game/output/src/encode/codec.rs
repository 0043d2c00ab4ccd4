use crate::{
    FrameRate, FrameSize,
    encode::{
        built_in::LARGEST_SIZE,
        ffmpeg::{self, Ffmpeg, as_file_url, check_ffmpeg},
        yuv,
    },
};
use base::{Error, Progress, Result, store};
use image::RgbImage;
use std::{path::Path, process::Command};

const SMALLEST_DNXHR: FrameSize = FrameSize::new(256, 120);
const AS_BT709: &str = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709";

/// A kind of video file. Both are in BT.709, and tagged so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Codec {
    /// With AAC in an MP4, for watching.
    H264,
    /// With PCM in a MOV, for editing.
    Dnxhr,
}

impl Codec {
    pub(crate) const ALL: [Self; 2] = [Self::Dnxhr, Self::H264];

    /// The kind that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|codec| codec.extension() == store::extension(path))
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::H264 => "mp4",
            Self::Dnxhr => "mov",
        }
    }

    pub(crate) fn is_built_in(self) -> bool {
        self == Self::H264 && check_ffmpeg().is_err()
    }

    /// Changes with the encoder that would be used.
    pub(crate) fn encoder_version(self) -> Result<String> {
        if self.is_built_in() { Ok("built-in".into()) } else { ffmpeg::version() }
    }

    pub(crate) fn announce(self, progress: &mut dyn Progress) {
        if self.is_built_in() {
            progress.say("Found no ffmpeg with libx264: using the built-in encoder, whose files are larger.");
        }
    }

    /// Refuses a kind that this machine cannot write, and a size that it cannot hold.
    pub fn check(self, size: Option<FrameSize>) -> Result<()> {
        self.encoder_version()
            .map_err(|cause| Error::Failed(format!("a .{} needs ffmpeg. {cause}", self.extension())))?;
        let Some(FrameSize { width, height }) = size else { return Ok(()) };
        let FrameSize { width: longest, height: shortest } = LARGEST_SIZE;
        let FrameSize { width: narrowest, height: lowest } = SMALLEST_DNXHR;
        let needs = if width % 2 + height % 2 > 0 {
            "a video needs an even width and height".to_owned()
        } else if self == Self::Dnxhr && (width < narrowest || height < lowest) {
            format!("DNxHR in a .mov needs at least {narrowest}x{lowest}")
        } else if self.is_built_in() && (width.max(height) > longest || width.min(height) > shortest) {
            format!("with no ffmpeg, a video may be at most {longest}x{shortest}")
        } else {
            return Ok(());
        };
        Err(Error::WrongCall(format!("{needs}, not {width}x{height}. A folder of PNGs takes any size")))
    }

    /// A picture as this kind's encoder takes it. ffmpeg would convert all of them on one thread.
    pub(crate) fn raw_frame(self, picture: &RgbImage) -> Vec<u8> {
        yuv::planes(picture, if self == Self::H264 { 2 } else { 1 })
    }

    /// An ffmpeg that reads raw frames. [`Self::write_to`] completes it.
    pub(crate) fn encoder(self, FrameSize { width, height }: FrameSize, rate: FrameRate) -> Command {
        let (pixels, settings) = match self {
            // With no B-frames and one set of headers, segments join without being encoded again.
            Self::H264 => ("yuv420p", "-c:v libx264 -preset faster -crf 17 -bf 0 -trellis 0 -x264-params stitchable=1"),
            Self::Dnxhr => ("yuv422p", "-c:v dnxhd -profile:v dnxhr_hq"),
        };
        let mut command = Ffmpeg::command();
        command
            .args(["-f", "rawvideo", "-pix_fmt", pixels])
            .args(["-s", &format!("{width}x{height}"), "-framerate", &rate.fraction(), "-i", "pipe:0"])
            .args(["-vf", AS_BT709])
            .args(settings.split(' '));
        command
    }

    pub(crate) fn sound_settings(self) -> &'static [&'static str] {
        match self {
            Self::H264 => &["-c:a", "aac", "-b:a", "256k"],
            Self::Dnxhr => &["-c:a", "pcm_s24le"],
        }
    }

    /// Ends a command with its output, whatever that file's name.
    pub(crate) fn write_to<'a>(self, command: &'a mut Command, rate: FrameRate, path: &Path) -> &'a mut Command {
        if self == Self::H264 {
            command.args(["-movflags", "+faststart"]);
        }
        command
            .args("-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv".split(' '))
            .args(["-video_track_timescale", &rate.clock_hz().to_string(), "-f", self.extension()])
            .arg(as_file_url(path))
    }
}
