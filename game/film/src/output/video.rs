use super::FrameSink;
use image::RgbImage;
use std::{
    ffi::OsString,
    fs::File,
    io::{Read, Seek, Write},
    path::Path,
    process::{Child, Command, Stdio},
};
use wild::{
    Error, Result,
    store::{Output, Replace},
};

/// An H.264 MP4 in BT.709, written by the system's ffmpeg.
pub struct Video {
    encoder: Encoder,
    output: Output,
}

/// Stops ffmpeg when dropped.
struct Encoder {
    process: Child,
    /// A file and not a pipe, which would stall ffmpeg once it was full.
    complaints: File,
}

/// Says at once if ffmpeg cannot be run.
pub fn check_ffmpeg() -> Result<()> {
    Command::new("ffmpeg").arg("-version").output().map(drop).map_err(cannot_start)
}

/// Whether the video at `path` was rendered from the footage with this fingerprint.
pub fn is_film_of(path: &Path, footage: &str) -> bool {
    let tags = Command::new("ffprobe")
        .args(["-v", "error", "-show_entries", "format_tags=comment"])
        .arg(as_file_url(path))
        .output();
    tags.is_ok_and(|tags| String::from_utf8_lossy(&tags.stdout).contains(&comment(footage)))
}

impl Video {
    /// `footage` is the fingerprint that [`is_film_of`] will know it by. Both sides of `size` must be even.
    pub fn create(path: &Path, size: (u32, u32), fps: u32, footage: &str, replace: Replace) -> Result<Self> {
        let output = Output::create(path, replace)?;
        let complaints = tempfile::tempfile().map_err(|cause| output.failure(format!("no temporary file: {cause}")))?;
        let mut command = Command::new("ffmpeg");
        command
            .args("-v error -xerror -y -f rawvideo -pix_fmt rgb24".split(' '))
            .args(["-s", &format!("{}x{}", size.0, size.1), "-r", &fps.to_string(), "-i", "pipe:0"])
            .args(["-vf", "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,setparams=color_primaries=bt709:color_trc=bt709"])
            .args("-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv".split(' '))
            .args("-c:v libx264 -preset medium -crf 17 -movflags +faststart -f mp4".split(' '))
            .args(["-metadata", &format!("comment={}", comment(footage))])
            .arg(as_file_url(output.draft_path()))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(complaints.try_clone().map_err(cannot_start)?);
        // Ctrl-C goes to us alone, and we tidy up.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self { encoder: Encoder { process: command.spawn().map_err(cannot_start)?, complaints }, output })
    }

    /// Waits for ffmpeg to end, and returns what went wrong with it, if anything.
    fn close(&mut self) -> Result<()> {
        let Encoder { process, complaints } = &mut self.encoder;
        drop(process.stdin.take());
        let status = process.wait().map_err(|cause| self.output.failure(cause))?;
        let mut said = Vec::new();
        complaints
            .rewind()
            .and_then(|()| complaints.take(2000).read_to_end(&mut said))
            .map_err(|cause| self.output.failure(cause))?;
        // Some versions exit with 0 after failing to write the index, so any error counts.
        if status.success() && said.is_empty() {
            return Ok(());
        }
        let said = String::from_utf8_lossy(&said);
        Err(self.output.failure(format!("ffmpeg failed ({status}). {}", said.trim()).trim_end()))
    }
}

impl FrameSink for Video {
    fn put(&mut self, frame: u64, picture: &RgbImage) -> Result<()> {
        if self.encoder.process.stdin.as_mut().is_some_and(|pipe| pipe.write_all(picture).is_ok()) {
            return Ok(());
        }
        self.close()?;
        Err(self.output.failure(format!("ffmpeg stopped reading at frame {frame}")))
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.close()?;
        self.output.finish()
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        // Both fail only if it has already ended.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn comment(footage: &str) -> String {
    format!("Wildreel footage {footage}")
}

/// Keeps ffmpeg from reading a name with a colon or a leading dash as anything but a file.
fn as_file_url(path: &Path) -> OsString {
    let mut url = OsString::from("file:");
    url.push(path);
    url
}

fn cannot_start(cause: std::io::Error) -> Error {
    Error::Failed(format!(
        "ffmpeg cannot be started: {cause}. Install it (Debian and Ubuntu: apt install ffmpeg), or render to a folder of PNGs"
    ))
}
