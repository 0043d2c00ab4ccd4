//! Renders a clip by running `wildreel render` beside the game, which has a graphics context of its own.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use wild::{Error, Result, store};

use crate::job::Job;

/// Set in a render's environment, it has every step of progress written as a line.
pub const EVERY_STEP_VARIABLE: &str = "WILDREEL_PROGRESS_LINES";
pub(crate) const SIZES: [&str; 5] = ["640x360", "960x540", "1280x720", "1920x1080", "3840x2160"];
pub(crate) const QUALITIES: [&str; 3] = ["draft", "good", "best"];

/// How to call this program again.
#[derive(Clone, Debug)]
pub struct Program {
    pub path: PathBuf,
    /// What `--data` named, if it was given.
    pub data_folder: Option<PathBuf>,
}

/// Dropping one ends its process.
pub(crate) struct Render {
    pub(crate) clip: u32,
    pub(crate) job: Job<PathBuf>,
    child: Arc<Mutex<Child>>,
    folder: PathBuf,
}

impl Render {
    /// The video goes beside the clip, under a name that no other has.
    pub(crate) fn start(program: &Program, clip: u32, episode: &Path, size: &str, quality: &str) -> Result<Self> {
        let stem = format!("{}-{size}-{quality}", episode.file_stem().unwrap_or_default().to_string_lossy());
        let name = |take: u32| if take == 1 { format!("{stem}.mp4") } else { format!("{stem}-{take}.mp4") };
        let video =
            (1..).map(|take| episode.with_file_name(name(take))).find(|path| !path.exists()).unwrap_or_default();
        let mut command = Command::new(&program.path);
        command.arg("render").arg(episode).args(["--size", size, "--quality", quality, "-o"]).arg(&video);
        command.args(program.data_folder.iter().flat_map(|folder| [Path::new("--data"), folder]));
        command.env(EVERY_STEP_VARIABLE, "1").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|cause| Error::file(&program.path, cause.to_string()))?;
        let lines = child.stderr.take().into_iter().flat_map(|pipe| BufReader::new(pipe).lines().map_while(Result::ok));
        let child = Arc::new(Mutex::new(child));
        let awaited = child.clone();
        let job = Job::start(move |report| {
            report.tell("Starting", 0.0);
            let mut complaint = String::new();
            for line in lines {
                match (progress_in(&line), line.strip_prefix("error: ")) {
                    (_, Some(cause)) => complaint = cause.into(),
                    (Some((stage, share)), _) => report.tell(stage, share),
                    (None, None) if !complaint.is_empty() => complaint = format!("{complaint}\n{line}"),
                    (None, None) => {}
                }
            }
            match awaited.lock().unwrap_or_else(PoisonError::into_inner).wait() {
                Ok(status) if status.success() => Ok(video),
                Ok(status) if complaint.is_empty() => Err(Error::Failed(format!("the render ended with {status}"))),
                Ok(_) => Err(Error::Failed(complaint)),
                Err(cause) => Err(Error::Failed(cause.to_string())),
            }
        });
        Ok(Self { clip, job, child, folder: episode.parent().unwrap_or(Path::new(".")).into() })
    }
}

impl Drop for Render {
    fn drop(&mut self) {
        wild::child::end(&mut self.child.lock().unwrap_or_else(PoisonError::into_inner));
        store::clear_drafts(&self.folder);
    }
}

/// Reads a line such as "Rendering 12/300, 2 minutes left".
fn progress_in(line: &str) -> Option<(&str, f32)> {
    let (stage, count) = line.split(',').next()?.rsplit_once(' ')?;
    let (done, total) = count.split_once('/')?;
    Some((stage, done.parse::<f32>().ok()? / total.parse::<f32>().ok()?.max(1.0)))
}
