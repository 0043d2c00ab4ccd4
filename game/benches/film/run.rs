//! Runs any build's `wildreel render`, and watches it from outside through Linux's `/proc`.

use super::EPISODE;
use std::{
    collections::BTreeMap,
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};
use tempfile::TempDir;

/// Linux counts a process's time in hundredths of a second.
const CLOCK_TICK_SECONDS: f64 = 0.01;
/// Memory is read at every so many frames.
const MEMORY_STEP: u64 = 8;
/// Those before this frame wait for the landscape.
const FIRST_STEADY_FRAME: u64 = 8;
/// By this many frames from the end, some threads may have finished.
const LAST_FRAMES: u64 = 16;

pub struct Render {
    command: Command,
    _folder: TempDir,
}

#[derive(Default)]
pub struct Cost {
    pub frames: u64,
    /// From the program's start to its end.
    pub seconds: f64,
    /// With those of its children, such as ffmpeg.
    processor_seconds: f64,
    pub peak_mib: f64,
    /// The processor time for each frame, on the thread that has the most.
    pub busiest_thread_ms: f64,
}

impl Cost {
    pub fn frame_ms(&self) -> f64 {
        1e3 * self.seconds / self.frames as f64
    }

    pub fn cores_busy(&self) -> f64 {
        self.processor_seconds / self.seconds
    }
}

impl Render {
    /// With no display, and no frame in the cache.
    pub fn new(program: &Path, options: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(program);
        command.args(["render", EPISODE, "-o"]).arg(folder.path().join("film.mp4")).args(options.split_whitespace());
        command.env("WILDREEL_RENDER_CACHE", folder.path()).env(play::EVERY_STEP_VARIABLE, "1");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").stdout(Stdio::null()).stderr(Stdio::piped());
        Self { command, _folder: folder }
    }

    /// Mesa takes every call and draws nothing, which leaves the processor the work that it has beside a GPU.
    pub fn drawing_nothing(mut self) -> Self {
        // Mesa 22.3 crashes if that driver has a thread of its own.
        self.command.env("GALLIUM_NOOP", "true").env("GALLIUM_THREAD", "0");
        self
    }

    pub fn run(mut self) -> Cost {
        let mut cost = Cost::default();
        let processor_before = children_seconds();
        let started = Instant::now();
        let mut child = self.command.spawn().unwrap();
        let mut steady_from = BTreeMap::new();
        let mut last_line = String::new();
        for line in BufReader::new(child.stderr.take().unwrap()).lines() {
            last_line = line.unwrap();
            let Some([done, total]) = frames_done(&last_line) else { continue };
            cost.frames = total;
            if done % MEMORY_STEP == 0 {
                cost.peak_mib = cost.peak_mib.max(resident_mib(child.id()));
            }
            if done == FIRST_STEADY_FRAME {
                steady_from = thread_seconds(child.id());
            } else if done + LAST_FRAMES == total {
                let since = |(id, seconds): (String, f64)| seconds - steady_from.get(&id).unwrap_or(&0.0);
                let most_seconds = thread_seconds(child.id()).into_iter().map(since).fold(0.0, f64::max);
                cost.busiest_thread_ms = 1e3 * most_seconds / (done - FIRST_STEADY_FRAME) as f64;
            }
        }
        assert!(child.wait().unwrap().success(), "{last_line}");
        Cost {
            seconds: started.elapsed().as_secs_f64(),
            processor_seconds: children_seconds() - processor_before,
            ..cost
        }
    }
}

fn frames_done(line: &str) -> Option<[u64; 2]> {
    let (done, total) = line.strip_prefix("Rendering ")?.split(',').next()?.split_once('/')?;
    Some([done.parse().ok()?, total.parse().ok()?])
}

/// The sum of two fields of a `stat` file, the first of which has this number in proc(5).
fn stat_seconds(path: impl AsRef<Path>, first_field: usize) -> f64 {
    let stat = fs::read_to_string(path).unwrap_or_default();
    let after_name = stat.rsplit(") ").next().unwrap_or_default().split(' ');
    after_name.skip(first_field - 3).take(2).map(|ticks| ticks.parse::<f64>().unwrap() * CLOCK_TICK_SECONDS).sum()
}

fn children_seconds() -> f64 {
    stat_seconds("/proc/self/stat", 16)
}

fn threads(process: u32) -> impl Iterator<Item = fs::DirEntry> {
    fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten()
}

fn thread_seconds(process: u32) -> BTreeMap<String, f64> {
    threads(process)
        .map(|it| (it.file_name().display().to_string(), stat_seconds(it.path().join("stat"), 14)))
        .collect()
}

/// The most that a process has held so far, and the same of each of its living children.
fn resident_mib(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok());
    let children: String =
        threads(process).filter_map(|it| fs::read_to_string(it.path().join("children")).ok()).collect();
    // Until a child has started its own program, it reports its parent's memory.
    let program = |id: u32| fs::read_link(format!("/proc/{id}/exe")).ok();
    let started =
        children.split_whitespace().map(|id| id.parse().unwrap()).filter(|&id| program(id) != program(process));
    kib.unwrap_or(0.0) / 1024.0 + started.map(resident_mib).sum::<f64>()
}
