//! Short messages to the player, which fade by themselves.

const MOST_SHOWN: usize = 3;
const INFO_SECONDS: f32 = 5.0;
const ERROR_SECONDS: f32 = 20.0;
/// A longer message is cut short on the screen, and whole in the log.
const MOST_LETTERS: usize = 360;

pub(crate) struct Notice {
    pub(crate) words: String,
    pub(crate) is_error: bool,
    seconds_left: f32,
}

#[derive(Default)]
pub(crate) struct Notices {
    pub(crate) shown: Vec<Notice>,
    /// Lines for standard error that have not been taken yet.
    pub(crate) log: Vec<String>,
}

impl Notices {
    pub(crate) fn tell(&mut self, words: impl Into<String>) {
        self.show(words.into(), false);
    }

    pub(crate) fn warn(&mut self, words: impl ToString) {
        self.show(words.to_string(), true);
    }

    /// For the log alone, since the screen already shows it.
    pub(crate) fn note(&mut self, words: impl Into<String>) {
        self.log.push(words.into());
    }

    fn show(&mut self, whole: String, is_error: bool) {
        let words = crate::ui::theme::shortened(&in_one_line(&whole), MOST_LETTERS);
        self.log.push(whole);
        self.shown.retain(|notice| notice.words != words);
        if self.shown.len() == MOST_SHOWN {
            self.shown.remove(self.shown.iter().position(|notice| !notice.is_error).unwrap_or(0));
        }
        self.shown.push(Notice { words, is_error, seconds_left: if is_error { ERROR_SECONDS } else { INFO_SECONDS } });
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.shown.retain_mut(|notice| {
            notice.seconds_left -= seconds;
            notice.seconds_left > 0.0
        });
    }
}

/// Leaves out the excerpt of a file that an error may draw between bars, which needs a terminal's type.
fn in_one_line(message: &str) -> String {
    let is_excerpt = |line: &str| line.trim_start_matches(|it: char| it.is_ascii_digit()).trim_start().starts_with('|');
    let lines = message.lines().map(str::trim).filter(|line| !line.is_empty() && !is_excerpt(line));
    lines.collect::<Vec<_>>().join(": ")
}
