//! A real X server with one of our programs on it, driven by xdotool.

use crate::desk::wait_for;
use image::RgbImage;
use rustix::process::{Pid, Signal, kill_process};
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

/// Ends its process when dropped.
pub struct Running(pub Child);

impl Running {
    pub fn interrupt(&mut self) -> Option<i32> {
        kill_process(Pid::from_child(&self.0), Signal::INT).unwrap();
        wait_for("the program to end", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Screen {
    pub program: Running,
    display: String,
    size: (u32, u32),
    _server: Running,
}

/// An X server with nothing on it, and the name of its display.
pub fn start_server(size: (u32, u32)) -> (Running, String) {
    let screen = format!("{}x{}x24", size.0, size.1);
    let server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", &screen])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut server = Running(server.unwrap());
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

impl Screen {
    /// Starts a program and gives the keyboard to its window, whose title matches `title`.
    pub fn showing(mut program: Command, title: &str, size: (u32, u32)) -> Self {
        let (server, display) = start_server(size);
        let program = Running(program.env("DISPLAY", &display).spawn().unwrap());
        let mut screen = Self { program, display, size, _server: server };
        let window = wait_for("a window", || {
            assert_eq!(screen.program.0.try_wait().unwrap(), None, "the program ended");
            screen.xdotool(&format!("search --onlyvisible --name {title}")).lines().next().map(str::to_owned)
        });
        screen.xdotool(&format!(
            "windowmove {window} 0 0 windowfocus {window} mousemove {} {}",
            size.0 / 2,
            size.1 / 2
        ));
        screen
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(
            Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).output().unwrap().stdout,
        )
        .unwrap()
    }

    pub fn grab(&self) -> RgbImage {
        let grab =
            format!("-v error -f x11grab -draw_mouse 0 -i {} -frames:v 1 -f rawvideo -pix_fmt rgb24 -", self.display);
        RgbImage::from_raw(
            self.size.0,
            self.size.1,
            Command::new("ffmpeg").args(grab.split(' ')).output().unwrap().stdout,
        )
        .unwrap()
    }

    pub fn wait_until(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        wait_for(what, || Some(self.grab()).filter(&test))
    }
}
