//! How long words take to say, for planning a script and for timing subtitles that nobody speaks.

// Fitted to the default voice, whose pauses are long.
const LETTER_SECONDS: f64 = 0.052;
const COMMA_SECONDS: f64 = 0.75;
/// At a line's end, half of this is a margin, so that what is planned to fit does fit.
const SENTENCE_SECONDS: f64 = 1.1;

pub(crate) fn speaking_seconds(text: &str) -> f64 {
    let seconds = |letter| if ",;:".contains(letter) { COMMA_SECONDS } else { LETTER_SECONDS };
    text.chars().map(seconds).sum::<f64>() + SENTENCE_SECONDS * sentences(text).count() as f64
}

/// Puts a text on one line, with single spaces and no control characters.
pub(super) fn tidied(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The sentences of a tidied text.
pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    let is_break =
        move |letter: char| matches!((std::mem::replace(&mut previous, letter), letter), ('.' | '?' | '!', ' '));
    text.split(is_break).filter(|sentence| !sentence.is_empty())
}
