//! Makes a video by running `wildreel` beside the game or the editor, so that it has a graphics context of its own.

use base::{
    Error, Result,
    child::{self, ChildGuard},
    store,
};
use std::{
    io::{self, BufRead, BufReader},
    path::PathBuf,
    process::{Command, Stdio},
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::Duration,
};

/// Set in a render's environment, it has every step of progress written as a line.
pub const EVERY_STEP_VARIABLE: &str = "WILDREEL_PROGRESS_LINES";

/// Dropping one ends its process.
pub struct ChildRender {
    child: ChildGuard,
    lines: Receiver<String>,
    video: PathBuf,
    error_lines: Vec<String>,
}

/// What a render reports.
pub enum RenderUpdate {
    /// Its latest line.
    Progress(String),
    Ended(Result<PathBuf>),
}

impl ChildRender {
    /// `command` lacks only its output.
    pub fn start(command: &mut Command, video: PathBuf) -> io::Result<Self> {
        command.arg("-o").arg(&video).env(EVERY_STEP_VARIABLE, "1");
        let mut child = ChildGuard::start(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()))?;
        give_way(&child);
        let (sender, lines) = channel();
        let pipe = child.stderr.take();
        std::thread::spawn(move || {
            let mut lines = pipe.into_iter().flat_map(|pipe| BufReader::new(pipe).lines().map_while(Result::ok));
            lines.try_for_each(|line| sender.send(line))
        });
        Ok(Self { child, lines, video, error_lines: Vec::new() })
    }

    /// Waits up to `patience` for news.
    pub fn follow(&mut self, patience: Duration) -> Option<RenderUpdate> {
        let first = match self.lines.recv_timeout(patience) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => return Some(RenderUpdate::Ended(self.outcome())),
        };
        let mut latest = None;
        for line in [first].into_iter().chain(self.lines.try_iter()) {
            match line.strip_prefix("error: ") {
                Some(cause) => self.error_lines.push(cause.into()),
                None if self.error_lines.is_empty() => latest = Some(line),
                None => self.error_lines.push(line),
            }
        }
        latest.map(RenderUpdate::Progress)
    }

    fn outcome(&mut self) -> Result<PathBuf> {
        match self.child.wait() {
            Ok(status) if status.success() => Ok(self.video.clone()),
            Ok(status) if self.error_lines.is_empty() => Err(Error::Failed(format!("the render ended with {status}"))),
            Ok(_) => Err(Error::Failed(self.error_lines.join("\n"))),
            Err(cause) => Err(Error::Failed(cause.to_string())),
        }
    }
}

impl Drop for ChildRender {
    fn drop(&mut self) {
        child::end(&mut self.child);
        self.video.parent().into_iter().for_each(|folder| store::clear_drafts_of(folder, self.child.id()));
    }
}

/// Leaves the processor to the window first, so that it answers as quickly as with no render.
#[cfg(unix)]
fn give_way(child: &std::process::Child) {
    const NICENESS: i32 = 12;
    // If this is refused, the render only runs as any program does.
    let _ = rustix::process::setpriority_process(Some(rustix::process::Pid::from_child(child)), NICENESS);
}

#[cfg(not(unix))]
fn give_way(_: &std::process::Child) {}
