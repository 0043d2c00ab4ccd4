//! An empty folder on a machine with no display, to run `wildreel` in.

use image::RgbImage;
use std::{
    env, fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Command,
    thread,
    time::{Duration, Instant},
};
use tempfile::TempDir;

/// A valley that is quick to grow, scout and draw.
pub const SMALL: &str = "--seed 2 --settings small.toml";
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Desk {
    folder: TempDir,
    /// Holds programs that take the place of the machine's.
    tools: TempDir,
    /// What renders keep, so that no test meets another's frames.
    pub cache: TempDir,
    keeps_system_path: bool,
    has_graphics: bool,
}

impl Desk {
    pub fn new() -> Self {
        game::silence_engine_log();
        let [folder, tools, cache] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let desk = Self { folder, tools, cache, keeps_system_path: true, has_graphics: true };
        desk.write("small.toml", "valley_size_m = 768\nanimal_density = 2\n");
        desk
    }

    /// With a copy of every frozen fixture.
    pub fn with_fixtures() -> Self {
        let desk = Self::new();
        for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/v1").read_dir().unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), desk.folder.path().join(entry.file_name())).unwrap();
        }
        desk
    }

    /// Leaves only these of the machine's programs installed.
    pub fn with_only(mut self, tools: &[&str]) -> Self {
        tools.iter().for_each(|tool| self.wrap_tool(tool, ""));
        self.keeps_system_path = false;
        self
    }

    /// Leaves nothing that can draw, since libEGL then finds no driver.
    pub fn with_no_graphics(self) -> Self {
        Self { has_graphics: false, ..self }
    }

    /// Runs a line of shell before each use of a real program.
    pub fn wrap_tool(&self, name: &str, before: &str) {
        let real = env::split_paths(&env::var_os("PATH").unwrap())
            .map(|folder| folder.join(name))
            .find(|path| path.exists())
            .unwrap();
        let wrapper = self.tools.path().join(name);
        fs::write(&wrapper, format!("#!/bin/sh\n{before}\nexec {} \"$@\"\n", real.display())).unwrap();
        fs::set_permissions(wrapper, fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// The names in a folder, hidden ones too, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = self
            .path(folder)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// How many files one of the render cache's folders holds.
    pub fn cached(&self, folder: &str) -> usize {
        self.cache.path().join("wildreel/film").join(folder).read_dir().map_or(0, Iterator::count)
    }

    /// One of the workspace's programs, with arguments that are split at spaces.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(env::current_exe().unwrap().parent().unwrap().with_file_name(program));
        let system_path = env::var_os("PATH").filter(|_| self.keeps_system_path);
        let path = [self.tools.path().to_owned()].into_iter().chain(system_path.iter().flat_map(env::split_paths));
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("PATH", env::join_paths(path).unwrap());
        command.env("WILDREEL_RENDER_CACHE", self.cache.path());
        if !self.has_graphics {
            command.env("__EGL_VENDOR_LIBRARY_FILENAMES", self.path("no driver"));
        }
        command
    }

    /// The game, with its settings under `config` and all else that it keeps under `data`.
    pub fn play(&self, arguments: &str) -> Command {
        let mut command = self.command("wildreel", &format!("play {arguments}"));
        command.env("XDG_CONFIG_HOME", self.path("config")).env("XDG_DATA_HOME", self.path("data"));
        command
    }

    /// `wildreel` under the limits that a line of shell sets.
    pub fn limited(&self, limits: &str, arguments: &str) -> Command {
        let wildreel = self.command("wildreel", arguments);
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &format!("{limits}; exec \"$@\""), "sh"]).arg(wildreel.get_program());
        shell.args(wildreel.get_args()).current_dir(self.folder.path());
        for (name, value) in wildreel.get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        shell
    }

    /// Returns standard output and standard error.
    pub fn expect(&self, code: i32, command: Command) -> (String, String) {
        let finished = assert_cmd::Command::from_std(command).timeout(PATIENCE).assert().code(code);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        (text(&finished.get_output().stdout), text(&finished.get_output().stderr))
    }

    /// Runs `wildreel`, which must succeed, and returns its standard output.
    pub fn run(&self, arguments: &str) -> String {
        self.expect(0, self.command("wildreel", arguments)).0
    }

    /// Runs a render, and returns how many frames it says that it drew and reused.
    pub fn render(&self, arguments: &str) -> (u64, u64) {
        let said = self.expect(0, self.command("wildreel", arguments)).1;
        let counts: Vec<u64> = said.lines().last().unwrap().split(' ').filter_map(|word| word.parse().ok()).collect();
        (counts[0], counts[1])
    }

    /// Runs `wildreel`, which must exit with `code` and say all of `words`.
    pub fn refuse(&self, code: i32, arguments: &str, words: &[&str]) {
        let (printed, said) = self.expect(code, self.command("wildreel", arguments));
        assert!(
            printed.is_empty() && !said.contains("panicked") && words.iter().all(|word| said.contains(word)),
            "{arguments}: {said}"
        );
    }
}

pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(100));
    }
}

/// The mean difference between two pictures' levels, out of 255.
pub fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

/// The share of a picture's pixels of which `test` holds.
pub fn share(picture: &RgbImage, test: impl Fn([i32; 3]) -> bool) -> f64 {
    picture.pixels().filter(|pixel| test(pixel.0.map(i32::from))).count() as f64 / picture.pixels().len() as f64
}

pub fn is_green([red, green, blue]: [i32; 3]) -> bool {
    green >= red && green > blue + 12
}

pub fn is_blue([red, _, blue]: [i32; 3]) -> bool {
    blue > red + 25
}
