//! `doctor`: what this machine lacks, and the command that installs it.

use crate::console::print_result;
use base::{Error, Progress, Result, data::Data};
use draw::{Device, FrameRenderer, Quality};
use film::narration::{Voices, check_espeak};
use output::check_ffmpeg;

/// Fails if no film can be made, or if the voice could not be set up when that was asked for.
pub fn run(should_fix: bool, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let piper = Voices::of_this_user().piper;
    let fixed = if should_fix { piper.install(progress) } else { Ok(()) };
    let voice = if should_fix && fixed.is_ok() { Ok(()) } else { piper.check() };
    let error_as_text = |state: Result<()>| state.map_err(|error| error.to_string());
    let device = Device::chosen();
    let display_name = device.as_ref().map_or_else(|_| "display".into(), |device| format!("display ({device})"));
    let display = error_as_text(
        device.and_then(|device| FrameRenderer::new(&device.new_context()?, built_in, Quality::Rough).map(drop)),
    );
    let voice_name = format!("voice ({})", piper.voice_name());
    let parts = [
        ("ffmpeg", check_ffmpeg().map_err(|cause| format!("{cause}. Until then, the built-in encoder writes MP4s"))),
        (&display_name, display.clone()),
        (&voice_name, voice.map_err(|cause| format!("{cause}. Run: wildreel doctor --fix"))),
        (
            "fallback voice",
            check_espeak().map_err(|cause| format!("{cause}. On Debian and Ubuntu: apt install espeak-ng")),
        ),
    ];
    for (name, state) in parts {
        print_result(state.map_or_else(|cause| format!("missing  {name}: {cause}"), |()| format!("ok       {name}")));
    }
    fixed.map_err(|error| Error::Failed(format!("{error}. Until the voice is set up, films use the fallback")))?;
    display.map_err(|_| Error::Failed("no film can be made with nothing that draws".into()))
}
