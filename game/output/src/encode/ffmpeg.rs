//! Runs the system's ffmpeg. No user's text goes into a filter or a pattern, and files are named as `file:` URLs.

use base::{
    Error,
    child::{self, ChildGuard},
};
use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
    process::{Command, Stdio},
    sync::LazyLock,
};

/// A running ffmpeg, which is stopped when dropped. Its errors are causes, for the caller to put after a file's name.
pub(crate) struct Ffmpeg {
    process: ChildGuard,
    /// A file and not a pipe, which would stall ffmpeg once it was full.
    error_log: File,
}

/// Says at once if there is no ffmpeg that can write H.264.
pub fn check_ffmpeg() -> base::Result<()> {
    if version()?.contains("--enable-libx264") {
        return Ok(());
    }
    Err(Error::Failed("this ffmpeg was built without libx264; install one that has it".into()))
}

pub(crate) fn version() -> base::Result<String> {
    static VERSION: LazyLock<Result<String, String>> = LazyLock::new(|| {
        let printed = Command::new("ffmpeg").arg("-version").output().map_err(cannot_start)?;
        let version = printed.status.success().then(|| String::from_utf8_lossy(&printed.stdout).into_owned());
        version.ok_or_else(|| cannot_start(io::Error::other(String::from_utf8_lossy(&printed.stderr).trim())))
    });
    VERSION.clone().map_err(Error::Failed)
}

/// Keeps ffmpeg from reading a name with a colon or a leading dash as anything but a file.
pub(crate) fn as_file_url(path: &Path) -> OsString {
    let mut url = OsString::from("file:");
    url.push(path);
    url
}

impl Ffmpeg {
    pub fn command() -> Command {
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error", "-xerror", "-nostdin", "-y"]);
        child::apart(&mut command);
        command
    }

    pub fn start(command: &mut Command) -> Result<Self, String> {
        let error_log = tempfile::tempfile().map_err(|cause| format!("no temporary file: {cause}"))?;
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(error_log.try_clone().map_err(cannot_start)?);
        Ok(Self { process: ChildGuard::start(command).map_err(cannot_start)?, error_log })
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
        let read = self.error_log.rewind().and_then(|()| (&self.error_log).take(2000).read_to_end(&mut said));
        read.map_err(|cause| cause.to_string())?;
        // Some versions exit with 0 after failing to write the index, so any error counts.
        if status.success() && said.is_empty() {
            return Ok(());
        }
        Err(format!("ffmpeg failed ({status}). {}", String::from_utf8_lossy(&said).trim()).trim_end().to_owned())
    }
}

fn cannot_start(cause: io::Error) -> String {
    format!("ffmpeg cannot be started: {cause}. On Debian and Ubuntu: apt install ffmpeg")
}
