//! Finds the display that the game's window opens on.

use std::env;

/// Whether one answers. The variables may name one that has gone, as after an SSH login.
pub(crate) fn find_display() -> bool {
    if servers::has_wayland() {
        return true;
    }
    // SAFETY: the engine and its C libraries are not started yet, and Rust's own readers take a lock.
    #[expect(unsafe_code, reason = "winit tries nothing else while this is set")]
    unsafe {
        env::remove_var("WAYLAND_DISPLAY");
    }
    servers::has_x11()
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
