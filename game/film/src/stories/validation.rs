//! Checks that story and form files share. Each is given the dotted key to blame.

use base::store::{Fault, is_not_one_of, value};
use std::{fmt::Display, ops::RangeInclusive};

const LONGEST_NAME_LETTERS: usize = 40;

pub(crate) fn check_range<T: PartialOrd + Display>(key: &str, value: T, range: RangeInclusive<T>) -> Result<(), Fault> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Fault::new(key, format!("must be from {} to {}, not {value}", range.start(), range.end())))
}

pub(crate) fn check_count<T>(key: &str, items: &[T], range: RangeInclusive<usize>) -> Result<(), Fault> {
    if range.contains(&items.len()) {
        return Ok(());
    }
    Err(Fault::new(key, format!("must have from {} to {} entries, not {}", range.start(), range.end(), items.len())))
}

/// Gives `check` each item of a list with its own key, counted from 1.
pub(crate) fn check_each<'a, T>(
    key: &str,
    items: &'a [T],
    mut check: impl FnMut(&str, &'a T) -> Result<(), Fault>,
) -> Result<(), Fault> {
    (1..).zip(items).try_for_each(|(number, item)| check(&format!("{key}.{number}"), item))
}

pub(crate) fn check_known(key: &str, name: &str, known: &[impl AsRef<str>]) -> Result<(), Fault> {
    if known.iter().any(|known| known.as_ref() == name) {
        return Ok(());
    }
    Err(Fault::new(key, format!("{name:?} {}", is_not_one_of(name, known))))
}

/// A name must be one word in the narrator's needs and in a time such as `peak - 2`.
pub(crate) fn check_name(name: &str) -> Result<(), String> {
    let is_word = name.starts_with(|letter: char| letter.is_ascii_lowercase())
        && name.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_');
    if is_word && name.len() <= LONGEST_NAME_LETTERS {
        return Ok(());
    }
    Err(format!("must be up to {LONGEST_NAME_LETTERS} letters from a to z, digits and _, and begin with a letter"))
}

/// An optional key of a table, and whether the file gives it.
pub(crate) struct OptionalKey(pub &'static str, pub bool);

/// Of a table whose keys depend on the function that it names: those that the function needs and those that it may take.
pub(crate) fn check_arguments(
    key: &str,
    function: impl Display,
    keys: &[OptionalKey],
    needed: &[&str],
    allowed: &[&str],
) -> Result<(), Fault> {
    keys.iter().try_for_each(|&OptionalKey(name, is_given)| match is_given {
        false if needed.contains(&name) => Err(Fault::new(key, format!("needs `{name}` for {function}"))),
        true if !needed.contains(&name) && !allowed.contains(&name) => {
            Err(Fault::new(format!("{key}.{name}"), format!("means nothing to {function}; remove it")))
        }
        _ => Ok(()),
    })
}

/// Reads a name that may be left out, in lower case.
pub(super) fn optional_name<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    value::name(input).map(Some)
}
