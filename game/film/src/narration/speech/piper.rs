//! Piper, in a Python environment of its own: setting it up, and reading lines with it.

use super::{Speaker, last_words};
use base::{
    Error, Progress, Result,
    child::{ChildGuard, apart},
    store,
};
use std::{
    ffi::{OsStr, OsString},
    fs,
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::{Path, PathBuf},
    process::{ChildStderr, Command, Stdio},
    time::Duration,
};
use tempfile::TempDir;

const DEFAULT_VOICE: &str = "en_GB-cori-high";
const REPOSITORY: &str = "rhasspy/piper-voices";
/// A reading goes by Piper's log, so its minor version is held.
const PACKAGES: [&str; 2] = ["piper-tts==1.8.*", "huggingface_hub>=0.34"];
/// With no noise a line sounds the same each time. A narrator is slower than a reader of books.
const MANNER: &str = "--noise-scale 0 --noise-w-scale 0 --length-scale 1.4 --sentence-silence 0.1";
/// ONNX Runtime and the `hf` client send telemetry unless told not to, and the latter and pip look for updates.
const QUIET: [&str; 4] = [
    "ORT_DISABLE_TELEMETRY",
    "HF_HUB_DISABLE_TELEMETRY",
    "HF_HUB_DISABLE_UPDATE_CHECK",
    "PIP_DISABLE_PIP_VERSION_CHECK",
];

/// Where Piper and its voice are, or will be.
#[derive(Clone, Debug)]
pub struct Piper {
    folder: PathBuf,
    model: PathBuf,
    /// The model's path in the repository, unless it is a file of the user's.
    published_as: Option<String>,
}

impl Piper {
    /// `voice` is a name such as `en_US-john-medium`, or the path of an `.onnx` file.
    pub fn new(folder: &Path, voice: Option<OsString>) -> Self {
        let voice = voice.filter(|voice| !voice.is_empty()).unwrap_or(DEFAULT_VOICE.into());
        let published_as = voice.to_str().and_then(repository_path);
        let model = published_as.as_ref().map_or(voice.into(), |path| folder.join("models").join(path));
        Self { folder: folder.to_owned(), model, published_as }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn voice_name(&self) -> String {
        self.model.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Says why it cannot speak, if it cannot, by having it speak.
    pub fn check(&self) -> Result<(), String> {
        let mut reader = self.reader();
        reader.identity().and_then(|_| reader.say("Ready.")).map(drop)
    }

    /// Installs Piper from PyPI and fetches the voice, or mends them. It does nothing if they work.
    pub fn install(&self, progress: &mut dyn Progress) -> Result<()> {
        if self.check().is_ok() {
            return Ok(());
        }
        let runs =
            |name| python_program(self.program(name)).arg("--help").output().is_ok_and(|ran| ran.status.success());
        if !runs("piper") || !runs("hf") {
            progress.say(&format!("Installing Piper from PyPI into {}.", self.folder.display()));
            store::make_folder(&self.folder)?;
            let mut venv = python_program(if cfg!(windows) { "python" } else { "python3" });
            venv.args(["-m", "venv", "--clear"]).arg(self.folder.join("python"));
            let advice = "making a Python environment (Debian and Ubuntu: apt install python3-venv)";
            run_step(&mut venv, advice, progress)?;
            let mut pip = python_program(self.program("python"));
            pip.args("-m pip install --quiet --no-input".split(' ')).args(PACKAGES);
            run_step(&mut pip, "installing piper-tts", progress)?;
        }
        if let Some(path) = self.published_as.as_ref().filter(|_| self.check().is_err()) {
            progress.say(&format!("Fetching the voice {} from {REPOSITORY} on Hugging Face.", self.voice_name()));
            let mut fetch = python_program(self.program("hf"));
            fetch.args(["download", REPOSITORY, path, &format!("{path}.json"), "--force-download", "--local-dir"]);
            fetch.arg(self.folder.join("models")).env("NO_COLOR", "1");
            run_step(&mut fetch, "fetching the voice", progress)?;
        }
        self.check().map_err(Error::Failed)
    }

    pub(super) fn reader(&self) -> PiperProcess<'_> {
        PiperProcess { piper: self, session: None }
    }

    fn program(&self, name: &str) -> PathBuf {
        let folder = self.folder.join("python").join(if cfg!(windows) { "Scripts" } else { "bin" });
        folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)
    }
}

/// A program of a Python environment, which is to report to nobody.
fn python_program(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.envs(QUIET.map(|switch| (switch, "1")));
    command
}

fn repository_path(name: &str) -> Option<String> {
    let is_word =
        |part: &&str| !part.is_empty() && part.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let parts: Vec<&str> = name.split('-').collect();
    let [locale, speaker, quality] = parts.iter().all(is_word).then_some(parts)?[..] else { return None };
    Some(format!("{}/{locale}/{speaker}/{quality}/{name}.onnx", locale.split_once('_')?.0))
}

/// Runs a program to its end, or until the job is stopped.
fn run_step(command: &mut Command, doing: &str, progress: &mut dyn Progress) -> Result<()> {
    let failed = |cause: &dyn std::fmt::Display| Error::Failed(format!("{doing} failed: {cause}"));
    let mut log = tempfile::tempfile().map_err(|cause| failed(&cause))?;
    let started = log
        .try_clone()
        .and_then(|out| ChildGuard::start(command.stdout(out.try_clone()?).stderr(out).stdin(Stdio::null())));
    let mut process = started.map_err(|cause| failed(&format!("{}: {cause}", command.get_program().display())))?;
    let status = loop {
        progress.advance("Setting up the voice", 0, 1)?;
        match process.try_wait().map_err(|cause| failed(&cause))? {
            Some(status) => break status,
            None => std::thread::sleep(Duration::from_millis(100)),
        }
    };
    let mut said = Vec::new();
    log.rewind().and_then(|()| log.read_to_end(&mut said)).map_err(|cause| failed(&cause))?;
    status.success().then_some(()).ok_or_else(|| failed(&last_words(&String::from_utf8_lossy(&said))))
}

/// Starts Piper for the first line that is not in the cache, and keeps it for the rest.
pub(super) struct PiperProcess<'a> {
    piper: &'a Piper,
    session: Option<Session>,
}

struct Session {
    process: ChildGuard,
    log: BufReader<ChildStderr>,
    folder: TempDir,
}

impl Speaker for PiperProcess<'_> {
    fn identity(&self) -> Result<String, String> {
        let Piper { model, .. } = self.piper;
        if !self.piper.program("piper").is_file() {
            return Err("Piper is not installed".into());
        }
        let file = model.metadata().map_err(|_| format!("Piper's voice {} is missing", model.display()))?;
        Ok(format!("{} {} {MANNER}", model.display(), file.len()))
    }

    fn say(&mut self, text: &str) -> Result<Vec<u8>, String> {
        let session = self.session.take().map_or_else(|| Session::start(self.piper), Ok);
        let session = self.session.insert(session.map_err(|cause| format!("Piper cannot be run: {cause}"))?);
        session.say(text).map_err(|cause| format!("Piper failed: {cause}"))
    }
}

impl Session {
    fn start(piper: &Piper) -> io::Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut command = python_program(piper.program("piper"));
        command.arg("--model").arg(std::path::absolute(&piper.model)?).args(MANNER.split(' '));
        command.arg("--output-dir").arg(folder.path()).env("PYTHONIOENCODING", "utf-8");
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        // If we are killed, Piper ends with its input.
        let mut process = ChildGuard::start(apart(&mut command))?;
        let log = BufReader::new(process.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { process, log, folder })
    }

    fn say(&mut self, text: &str) -> io::Result<Vec<u8>> {
        // If Piper has ended, its log says why.
        let _ = self.process.stdin.as_mut().map(|input| input.write_all(format!("{text}\n").as_bytes()));
        let mut said = String::new();
        for line in self.log.by_ref().split(b'\n') {
            let line = String::from_utf8_lossy(&line?).into_owned();
            if line.starts_with("INFO") && line.contains(":Wrote ") {
                let path = self.folder.path().read_dir()?.next().ok_or(io::ErrorKind::NotFound)??.path();
                return fs::read(&path).and_then(|wav| fs::remove_file(path).map(|()| wav));
            }
            said += &format!("{line}\n");
        }
        Err(io::Error::other(last_words(&said)))
    }
}
