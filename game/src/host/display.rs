//! The engine cannot draw without a window, so a machine with no display gets a virtual one.

use base::{Error, Result};
use std::{
    env,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

/// Whether one answers. The variables may name one that has gone, as after an SSH login.
pub(crate) fn has_display() -> bool {
    servers::has_wayland() || servers::has_x11()
}

#[cfg(all(unix, not(target_os = "macos")))]
mod servers {
    use std::{env, os::unix::net::UnixStream, path::PathBuf, sync::LazyLock};
    use x11rb::rust_connection::RustConnection;

    pub fn has_x11() -> bool {
        // It stays open, since an X server resets when its last client leaves, and turns new ones away meanwhile.
        static CONNECTION: LazyLock<Option<RustConnection>> =
            LazyLock::new(|| RustConnection::connect(None).ok().map(|(connection, _)| connection));
        CONNECTION.is_some()
    }

    pub fn has_wayland() -> bool {
        let folder = PathBuf::from(env::var_os("XDG_RUNTIME_DIR").unwrap_or_default());
        let answers = |name| UnixStream::connect(folder.join(name)).is_ok();
        env::var_os("WAYLAND_SOCKET").is_some() || env::var_os("WAYLAND_DISPLAY").is_some_and(answers)
    }
}

/// These systems always have a desktop of their own.
#[cfg(not(all(unix, not(target_os = "macos"))))]
mod servers {
    pub fn has_x11() -> bool {
        true
    }

    pub fn has_wayland() -> bool {
        false
    }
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
        if !servers::has_wayland() {
            // SAFETY: as for DISPLAY, below.
            #[expect(unsafe_code, reason = "winit tries nothing else while this is set")]
            unsafe {
                env::remove_var("WAYLAND_DISPLAY");
            }
        }
        if has_display() {
            return Ok(None);
        }
        let mut command = Command::new("Xvfb");
        // With -terminate it ends when we disconnect, so not even a kill leaves it running.
        command.args("-displayfd 1 -screen 0 320x240x24 -nolisten tcp -terminate".split(' '));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Ctrl-C must not take the display away before we have tidied up.
        base::child::apart(&mut command);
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
        if !terminate(&self.0) {
            let _ = self.0.kill();
        }
        let _ = self.0.wait();
    }
}

/// Unlike a kill, SIGTERM lets an X server remove its socket. Returns whether the signal was sent.
#[cfg(unix)]
fn terminate(child: &Child) -> bool {
    use rustix::process::{Pid, Signal, kill_process};
    kill_process(Pid::from_child(child), Signal::TERM).is_ok()
}

#[cfg(not(unix))]
fn terminate(_: &Child) -> bool {
    false
}

fn no_xvfb(cause: std::io::Error) -> Error {
    Error::Failed(format!(
        "there is no display, and Xvfb cannot be started: {cause}. Install it (Debian and Ubuntu: apt install xvfb), or set DISPLAY"
    ))
}
