//! How long words take to say, for planning a script and for timing subtitles that nobody speaks.

const LETTER_SECONDS: f64 = 0.066;
const COMMA_SECONDS: f64 = 0.25;
const SENTENCE_SECONDS: f64 = 0.6;

/// On the slow side of the default voice, so that what is planned to fit does fit.
pub(super) fn speaking_seconds(text: &str) -> f64 {
    let seconds = |letter| match letter {
        '.' | '?' | '!' => SENTENCE_SECONDS,
        ',' | ';' | ':' => COMMA_SECONDS,
        _ => LETTER_SECONDS,
    };
    text.chars().map(seconds).sum::<f64>().max(1.0)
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
