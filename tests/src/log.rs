//! What a running program has said on standard error.

use crate::{
    desk::{Desk, wait_for},
    screen::Screen,
};
use std::{
    fs::{self, File},
    path::PathBuf,
    process::Command,
};

pub struct Log {
    path: PathBuf,
    heard_lines: usize,
}

impl Log {
    pub fn of(program: &mut Command, desk: &Desk) -> Self {
        program.stderr(File::create(desk.path("log")).unwrap());
        Self { path: desk.path("log"), heard_lines: 0 }
    }

    /// Waits for a later line than the last that was heard.
    pub fn hear(&mut self, screen: &mut Screen, words: &str) -> String {
        let (place, line) = wait_for(words, || {
            let has_ended = screen.program.0.try_wait().unwrap().is_some();
            let log = fs::read_to_string(&self.path).unwrap();
            let found = log.lines().enumerate().skip(self.heard_lines).find(|(_, line)| line.contains(words));
            assert!(found.is_some() || !has_ended, "the program ended before {words:?}: {log}");
            found.map(|(place, line)| (place, line.to_owned()))
        });
        self.heard_lines = place + 1;
        line
    }
}

/// A test that fails shows what the program said.
impl Drop for Log {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", fs::read_to_string(&self.path).unwrap_or_default());
        }
    }
}
