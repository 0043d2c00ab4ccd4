//! An editor on the X display, worked and timed from outside as a user would feel it.

use std::{
    fs::{self, File},
    path::Path,
    process::Command,
    thread,
    time::{Duration, Instant},
};
use tempfile::TempDir;
use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        xproto::{ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat},
    },
    rust_connection::RustConnection,
};

const POLL: Duration = Duration::from_millis(4);
/// An action's last frames come within this of its last words.
const AFTERMATH: Duration = Duration::from_secs(4);
const PATIENCE: Duration = Duration::from_secs(120);

pub struct EditorWindow {
    _process: base::child::ChildGuard,
    home: TempDir,
    display: RustConnection,
    root: u32,
    window: u32,
    heard_bytes: usize,
}

pub fn xdotool(arguments: &str) -> String {
    let output = Command::new("xdotool").args(arguments.split_whitespace()).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

impl EditorWindow {
    /// On the default valley, once it is in view.
    pub fn open(program: &Path) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut command = Command::new(program);
        command.env("XDG_DATA_HOME", home.path()).stderr(File::create(home.path().join("log")).unwrap());
        let process = base::child::ChildGuard::start(&mut command).unwrap();
        let window: u32 = xdotool("search --sync --onlyvisible --name Fyrox").trim().parse().unwrap();
        xdotool(&format!("windowmove {window} 0 0 windowfocus {window} mousemove 700 400"));
        let (display, screen) = RustConnection::connect(None).unwrap();
        let root = display.setup().roots[screen].root;
        let listening = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        display.change_window_attributes(root, &listening).unwrap();
        let mut editor = Self { _process: process, home, display, root, window, heard_bytes: 0 };
        editor.longest_hold_ms("", "Opened");
        (0..3).for_each(|_| _ = editor.longest_hold_ms("mousemove 700 12 mousemove 710 12", ""));
        editor
    }

    /// How many different pictures the viewport shows in a second, while the camera turns to and fro.
    pub fn moving_fps(&self) -> f64 {
        const SECONDS: usize = 20;
        let sweep =
            ["mousemove_relative 2 0 sleep 0.025 ", "mousemove_relative -- -2 0 sleep 0.025 "].map(|it| it.repeat(100));
        let turning = thread::spawn(move || {
            xdotool(&format!("mousemove 600 400 mousedown 3 {} mouseup 3", sweep.concat().repeat(SECONDS / 5)))
        });
        let started = Instant::now();
        let mut last = Vec::new();
        let mut frames = 0.0;
        while !turning.is_finished() {
            let strip = self.display.get_image(ImageFormat::Z_PIXMAP, self.root, 500, 450, 400, 1, !0).unwrap();
            let strip = strip.reply().unwrap().data;
            frames += f64::from(std::mem::replace(&mut last, strip) != last);
            thread::sleep(POLL * 4);
        }
        frames / started.elapsed().as_secs_f64()
    }

    /// The longest that the window leaves the desktop's ping unanswered, from some input until after it says `words`.
    pub fn longest_hold_ms(&mut self, input: &str, words: &str) -> f64 {
        let input = input.to_owned();
        let typing = thread::spawn(move || xdotool(&format!("sleep 0.05 {input}")));
        let started = Instant::now();
        let mut longest = Duration::ZERO;
        let mut ended = None;
        while ended.is_none_or(|ended: Instant| ended.elapsed() < AFTERMATH) {
            assert!(started.elapsed() < PATIENCE, "the editor never said {words:?}: {}", self.log());
            longest = longest.max(self.ping());
            if ended.is_none() && typing.is_finished() && self.log()[self.heard_bytes..].contains(words) {
                ended = Some(Instant::now());
            }
            thread::sleep(POLL);
        }
        self.heard_bytes = self.log().len();
        longest.as_secs_f64() * 1e3
    }

    fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("log")).unwrap()
    }

    fn ping(&self) -> Duration {
        let atom = |name: &str| self.display.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let ping = ClientMessageEvent::new(
            32,
            self.window,
            atom("WM_PROTOCOLS"),
            [atom("_NET_WM_PING"), 0, self.window, 0, 0],
        );
        let sent = Instant::now();
        self.display.send_event(false, self.window, EventMask::NO_EVENT, ping).unwrap();
        self.display.flush().unwrap();
        while !matches!(self.display.wait_for_event().unwrap(), Event::ClientMessage(_)) {}
        sent.elapsed()
    }
}
