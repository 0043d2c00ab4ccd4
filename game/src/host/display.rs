//! The engine cannot draw without a window, so a machine with no display gets a virtual one.

use std::{
    env,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};
use wild::{Error, Result};

pub(crate) fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(all(unix, not(target_os = "macos"))) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Says at once if there is neither a display nor the means to make one.
pub fn check_display() -> Result<()> {
    if has_display() { Ok(()) } else { Command::new("Xvfb").arg("-help").output().map(drop).map_err(no_xvfb) }
}

/// An Xvfb of our own, stopped when dropped.
pub(super) struct VirtualDisplay(Child);

impl VirtualDisplay {
    /// Starts one, and points this process at it, unless there is a display already.
    pub fn start_if_needed() -> Result<Option<Self>> {
        if has_display() {
            return Ok(None);
        }
        let mut command = Command::new("Xvfb");
        // With -terminate it ends when we disconnect, so not even a kill leaves it running.
        command.args("-displayfd 1 -screen 0 320x240x24 -nolisten tcp -terminate".split(' '));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Ctrl-C must not take the display away before we have tidied up.
        wild::child::apart(&mut command);
        let mut display = Self(command.spawn().map_err(no_xvfb)?);
        let number = display.0.stdout.take().and_then(|pipe| BufReader::new(pipe).lines().next()?.ok());
        let number = number.ok_or_else(|| {
            Error::Failed("there is no display, and Xvfb stopped as it started; run Xvfb by hand to see why".into())
        })?;
        // SAFETY: the engine and its C libraries are not started yet, and Rust's own readers take a lock.
        #[expect(unsafe_code, reason = "winit takes the display from the environment alone")]
        unsafe {
            env::set_var("DISPLAY", format!(":{}", number.trim()));
        }
        Ok(Some(display))
    }
}

impl Drop for VirtualDisplay {
    fn drop(&mut self) {
        // A polite signal lets it remove its socket.
        let asked =
            Command::new("sh").args(["-c", "kill \"$0\"", &self.0.id().to_string()]).stderr(Stdio::null()).status();
        if !asked.is_ok_and(|status| status.success()) {
            let _ = self.0.kill();
        }
        let _ = self.0.wait();
    }
}

fn no_xvfb(cause: std::io::Error) -> Error {
    Error::Failed(format!(
        "there is no display, and Xvfb cannot be started: {cause}. Install it (Debian and Ubuntu: apt install xvfb), or set DISPLAY"
    ))
}
