//! Runs the system's ffmpeg. No user's text goes into a filter or a pattern, and files are named as `file:` URLs.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::LazyLock,
};
use wild::Error;

/// A running ffmpeg, which is stopped when dropped. Its errors are causes, for the caller to put after a file's name.
pub(super) struct Ffmpeg {
    process: Child,
    /// A file and not a pipe, which would stall ffmpeg once it was full.
    complaints: File,
}

/// Says at once if ffmpeg cannot be run.
pub fn check_ffmpeg() -> wild::Result<()> {
    version().map(drop)
}

pub(super) fn version() -> wild::Result<String> {
    static VERSION: LazyLock<Result<String, String>> = LazyLock::new(|| {
        let printed = Command::new("ffmpeg").arg("-version").output().map_err(cannot_start)?;
        Ok(String::from_utf8_lossy(&printed.stdout).into_owned())
    });
    VERSION.clone().map_err(Error::Failed)
}

/// The comment in a video's tags; empty if it has none or is no video.
pub(super) fn comment_of(path: &Path) -> String {
    let mut probe = Command::new("ffprobe");
    probe.args(["-v", "error", "-show_entries", "format_tags=comment"]).arg(as_file_url(path));
    let tags = path.is_file().then(|| probe.output().ok()).flatten();
    tags.map(|tags| String::from_utf8_lossy(&tags.stdout).into_owned()).unwrap_or_default()
}

/// Keeps ffmpeg from reading a name with a colon or a leading dash as anything but a file.
pub(super) fn as_file_url(path: &Path) -> OsString {
    let mut url = OsString::from("file:");
    url.push(path);
    url
}

impl Ffmpeg {
    pub fn command() -> Command {
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error", "-xerror", "-nostdin", "-y"]);
        // Ctrl-C goes to us alone, and we tidy up.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
    }

    pub fn start(command: &mut Command) -> Result<Self, String> {
        let complaints = tempfile::tempfile().map_err(|cause| format!("no temporary file: {cause}"))?;
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone().map_err(cannot_start)?);
        Ok(Self { process: command.spawn().map_err(cannot_start)?, complaints })
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), String> {
        if self.process.stdin.as_mut().is_some_and(|pipe| pipe.write_all(bytes).is_ok()) {
            return Ok(());
        }
        self.finish()?;
        Err("ffmpeg stopped reading".into())
    }

    /// Ends its input, and says whether it is still at work on that.
    pub fn is_finishing(&mut self) -> bool {
        drop(self.process.stdin.take());
        matches!(self.process.try_wait(), Ok(None))
    }

    /// Waits for ffmpeg to end, and returns what went wrong with it, if anything.
    pub fn finish(&mut self) -> Result<(), String> {
        drop(self.process.stdin.take());
        let status = self.process.wait().map_err(|cause| cause.to_string())?;
        let mut said = Vec::new();
        let read = self.complaints.rewind().and_then(|()| (&self.complaints).take(2000).read_to_end(&mut said));
        read.map_err(|cause| cause.to_string())?;
        // Some versions exit with 0 after failing to write the index, so any error counts.
        if status.success() && said.is_empty() {
            return Ok(());
        }
        Err(format!("ffmpeg failed ({status}). {}", String::from_utf8_lossy(&said).trim()).trim_end().to_owned())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // Both fail only if it has already ended.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn cannot_start(cause: io::Error) -> String {
    format!(
        "ffmpeg cannot be started: {cause}. Install it (Debian and Ubuntu: apt install ffmpeg), or render to a folder \
         of PNGs"
    )
}
