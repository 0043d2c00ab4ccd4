//! Turns a fault in a TOML file into its line and a way to mend it.

use crate::Error;
use std::{ops::Range, path::Path};
use toml::de::{DeArray, DeTable};

/// The endings of keys that carry a unit.
const UNITS: [(&str, &str); 11] = [
    ("_kg", "kilograms"),
    ("_mps2", "metres a second squared"),
    ("_mps", "metres a second"),
    ("_m", "metres"),
    ("_seconds", "seconds"),
    ("_per_day", "times a day"),
    ("_days", "days"),
    ("_years", "years"),
    ("_degrees", "degrees"),
    ("per_km2", "animals on a square kilometre"),
    ("per_hectare", "plants on a hectare"),
];

/// A fault that no single value shows, found once a file is parsed.
#[derive(Debug)]
pub struct Fault {
    /// The dotted key to blame.
    key: String,
    cause: String,
}

impl Fault {
    pub fn new(key: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { key: key.into(), cause: cause.into() }
    }

    /// Names the line of the key in `text`, or of the nearest table round it.
    pub fn in_file(self, path: &Path, text: &str) -> Error {
        let document = DeTable::parse(text).ok();
        let mut table = document.as_ref().map(|document| document.get_ref());
        let mut start = 0;
        let mut list: Option<&DeArray> = None;
        for part in self.key.split('.') {
            // The items of a list are counted from 1.
            if let Some(item) = part.parse::<usize>().ok().and_then(|number| list?.get(number.checked_sub(1)?)) {
                table = item.get_ref().as_table();
                list = None;
                start = item.span().start;
                continue;
            }
            let entry = table.and_then(|table| table.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(part)));
            let Some((key, value)) = entry else { break };
            table = value.get_ref().as_table();
            list = value.get_ref().as_array();
            start = key.span().start;
        }
        Error::file(path, format!("line {}: {self}", text[..start].split('\n').count()))
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, output: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(output, "{} {}", self.key, self.cause)
    }
}

/// Ends a sentence about a name that is not known, with the nearest that is.
pub fn is_not_one_of(written: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let hint = nearest(written, known.iter().copied()).map(|name| format!("; the nearest is {name}"));
    format!("is not one of {}{}", known.join(", "), hint.unwrap_or_default())
}

/// None if nothing is much like it.
fn nearest<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let written: String = written.trim().chars().take(100).collect::<String>().to_lowercase();
    let likeness = |name: &&str| strsim::jaro_winkler(&written, &name.to_lowercase());
    crate::math::least(known, |name| -likeness(name) as f32).filter(|name| likeness(name) >= 0.75)
}

/// The parser's own account, which shows the line, and then the likely fix.
pub(super) fn explain(error: &toml::de::Error, text: &str) -> String {
    let account = error.to_string().trim_end().to_owned();
    let fix = wrong_key(error.message()).or_else(|| typeset_letter(text, error.span()?));
    let fix = fix.or_else(|| wrong_value(error.message(), text, error.span()?));
    fix.map_or(account.clone(), |fix| format!("{account}\nfix: {fix}"))
}

/// Word processors and web pages put in letters that look like TOML's own.
fn typeset_letter(text: &str, fault: Range<usize>) -> Option<String> {
    let fix = |letter| match letter {
        '\u{a0}' | '\u{202f}' => Some("replace the no-break space with a plain one"),
        '“' | '”' | '„' | '‘' | '’' => Some("replace the curly quotes with straight ones"),
        '−' | '–' => Some("replace the dash with a plain minus"),
        _ => None,
    };
    // Within a string or a comment they are the user's own text.
    let marked = text.get(fault)?.split(['"', '\'', '#']).next()?;
    marked.chars().find_map(fix).map(str::to_owned)
}

fn unit_of(key: &str) -> Option<&'static str> {
    UNITS.iter().find(|(ending, _)| key.ends_with(ending)).map(|&(_, unit)| unit)
}

fn wrong_key(message: &str) -> Option<String> {
    let mut quoted = message.split('`').skip(1).step_by(2);
    if message.starts_with("missing field") {
        let key = quoted.next()?;
        return Some(unit_of(key).map_or(format!("add `{key}` here"), |unit| format!("add `{key}` here, in {unit}")));
    }
    let written = quoted.next().filter(|_| message.starts_with("unknown field"))?;
    Some(match nearest(written, quoted).map(|key| (key, unit_of(key))) {
        None => "remove this key, or use one of those listed".into(),
        Some((key, Some(unit))) => format!("write `{key}`, with its value in {unit}"),
        Some((key, None)) => format!("write `{key}`"),
    })
}

fn wrong_value(message: &str, text: &str, value: Range<usize>) -> Option<String> {
    let before = text.get(..value.start)?.rsplit_once('=')?.0.trim_end();
    let key = before.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
    let in_unit = unit_of(key).map(|unit| format!(", in {unit}")).unwrap_or_default();
    let line = text[before.len()..].lines().next()?;
    // `165 kg` is not TOML at all, and the parser's words for that do not help.
    let has_unit_written = line.trim_start_matches(['=', ' ']).starts_with(|letter: char| letter.is_ascii_digit())
        && line.split('#').next()?.trim_end().ends_with(char::is_alphabetic)
        && value.start <= before.len() + line.len();
    let written = line.trim_start_matches(['=', ' ']).split('#').next()?.trim_end();
    let with_point = written.replacen(',', ".", 1);
    if with_point != written && !written.ends_with(',') && with_point.parse::<f64>().is_ok() {
        Some(format!("write {with_point}, with a decimal point and no commas"))
    } else if message.starts_with("must be from") || message.starts_with("must lie within") {
        Some(format!("bring `{key}` into that range{in_unit}"))
    } else {
        (message.ends_with("expected f32") || has_unit_written)
            .then(|| format!("write `{key}` as a bare number{in_unit}"))
    }
}
