//! The TOML files that users write: keys in any letter case, and a `version` that says which migrations they need.

use super::{advice::explain, check_version};
use crate::{Error, Result};
use serde::{Deserialize, de::DeserializeOwned};
use std::{ops::Range, path::Path};
use toml::{
    Spanned,
    de::{DeTable, DeValue, Deserializer, ValueDeserializer},
};

/// One kind of TOML file.
pub struct TomlFormat {
    /// The first turns version 1 into version 2, and so on. They see keys in lower case.
    pub migrations: &'static [fn(&mut DeTable)],
}

impl TomlFormat {
    pub const fn version(&self) -> u32 {
        self.migrations.len() as u32 + 1
    }

    /// Errors show the line and the fix.
    pub fn parse<T: DeserializeOwned>(&self, path: &Path, text: &str) -> Result<T> {
        let in_file = |mut error: toml::de::Error| {
            error.set_input(Some(text));
            Error::file(path, explain(&error, text))
        };
        let newest = self.version().to_string();
        let mut document = DeTable::parse(text).map_err(in_file)?;
        let table = document.get_mut();
        lower_keys(table).map_err(|key| {
            let line = text[..key.start].split('\n').count();
            Error::file(path, format!("line {line}: {} is given twice, in different letter cases", &text[key]))
        })?;
        // The version comes first, since a newer file's other keys would only mislead.
        let written = table.get_mut("version").map(|value| {
            let written = std::mem::replace(value, DeValue::parse(&newest)?);
            u32::deserialize(ValueDeserializer::from(written))
        });
        let version = written.unwrap_or(Ok(1)).map_err(in_file)?;
        check_version(version, self.version()).map_err(|cause| Error::file(path, cause))?;
        self.migrations[version as usize - 1..].iter().for_each(|migrate| migrate(table));
        T::deserialize(Deserializer::from(document)).map_err(in_file)
    }
}

/// Values keep their places in the text. The error is the place of a key that is then there twice.
fn lower_keys(table: &mut DeTable) -> Result<(), Range<usize>> {
    let entries = std::mem::take(table);
    add_entries(table, entries)
}

fn lower_keys_within(value: &mut DeValue) -> Result<(), Range<usize>> {
    match value {
        DeValue::Table(table) => lower_keys(table),
        DeValue::Array(items) => items.iter_mut().try_for_each(|item| lower_keys_within(item.get_mut())),
        _ => Ok(()),
    }
}

/// `[Motion]` and `[motion]` are one table, and `[[Shot]]` and `[[shot]]` one list.
fn add_entries<'a>(table: &mut DeTable<'a>, entries: DeTable<'a>) -> Result<(), Range<usize>> {
    for (key, mut value) in entries {
        lower_keys_within(value.get_mut())?;
        let name = key.get_ref().to_ascii_lowercase();
        let Some(earlier) = table.get_mut(name.as_str()) else {
            table.insert(Spanned::new(key.span(), name.into()), value);
            continue;
        };
        match (earlier.get_mut(), value.into_inner()) {
            (DeValue::Table(earlier), DeValue::Table(more)) => add_entries(earlier, more)?,
            (DeValue::Array(earlier), DeValue::Array(more)) => {
                more.into_iter().for_each(|item| earlier.push(item));
                earlier.sort_by_key(|item| item.span().start);
            }
            _ => return Err(key.span()),
        }
    }
    Ok(())
}
