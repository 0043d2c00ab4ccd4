//! `doctor`: what this machine lacks, and the command that installs it.

use crate::console::print_result;
use film::{
    narration::{Voices, check_espeak},
    output::check_ffmpeg,
};
use wild::{Error, Progress, Result};

/// Fails if no film can be made, or if the voice could not be set up when that was asked for.
pub fn run(should_fix: bool, progress: &mut dyn Progress) -> Result<()> {
    let piper = Voices::of_this_user().piper;
    let fixed = if should_fix { piper.install(progress) } else { Ok(()) };
    let voice = if should_fix && fixed.is_ok() { Ok(()) } else { piper.check() };
    // These two name their own remedies.
    let needed = [("ffmpeg", check_ffmpeg()), ("display", game::check_display())];
    let needed = needed.map(|(name, state)| (name.to_owned(), state.map_err(|error| error.to_string())));
    let optional = [
        (
            format!("voice ({})", piper.voice_name()),
            voice.map_err(|cause| format!("{cause}. Run: wildreel doctor --fix")),
        ),
        (
            "fallback voice".into(),
            check_espeak().map_err(|cause| format!("{cause}. On Debian and Ubuntu: apt install espeak-ng")),
        ),
    ];
    let row = |(name, state): &(String, Result<(), String>)| match state {
        Ok(()) => format!("ok       {name}"),
        Err(cause) => format!("missing  {name}: {cause}"),
    };
    needed.iter().chain(&optional).map(row).for_each(print_result);
    fixed.map_err(|error| Error::Failed(format!("{error}. Until the voice is set up, films use the fallback")))?;
    match needed.iter().find(|(_, state)| state.is_err()) {
        Some((name, _)) => Err(Error::Failed(format!("no film can be made with no {name}"))),
        None => Ok(()),
    }
}
