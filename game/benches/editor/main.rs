//! A working session in the editor's real window. Run it with `scripts/bench editor`.

#[cfg(all(unix, not(target_os = "macos")))]
mod session;
#[cfg(all(unix, not(target_os = "macos")))]
mod window;

fn main() {
    #[cfg(all(unix, not(target_os = "macos")))]
    session::run();
}
