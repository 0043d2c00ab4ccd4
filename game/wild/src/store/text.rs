use super::{check_version, read_bytes};
use crate::{Error, Result};
use serde::{Deserialize, de::DeserializeOwned};
use std::{borrow::Cow, path::Path};
use toml::de::{DeTable, DeValue};

const TEXT_LIMIT_MIB: u64 = 4;

/// Reads a text file of up to 4 MiB.
pub fn read_text(path: &Path) -> Result<String> {
    decode_text(path, &read_bytes(path, TEXT_LIMIT_MIB)?)
}

pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and ends every line with a line feed.
pub fn decode_text(path: &Path, bytes: &[u8]) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).map_err(|_| Error::file(path, "is damaged UTF-16; save it as UTF-8"))
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?.into(),
        _ => Cow::Borrowed(str::from_utf8(without_bom(bytes)).map_err(|error| {
            let line = without_bom(bytes)[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            Error::file(path, format!("line {line} is not UTF-8 text; save the file as UTF-8"))
        })?),
    };
    let mut unified = String::with_capacity(text.len());
    let mut parts = text.split('\r');
    unified.extend(parts.next());
    unified.extend(parts.flat_map(|part| ["\n", part.strip_prefix('\n').unwrap_or(part)]));
    Ok(unified)
}

/// Parses TOML whose `version` may be at most `newest_version`. Errors show the line and the fix.
pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str, newest_version: u32) -> Result<T> {
    parse_exactly(path, text, newest_version).or_else(|error| {
        let mut lowered = text.to_owned();
        DeTable::parse(text).iter().for_each(|document| lower_keys(document.get_ref(), &mut lowered));
        if lowered == text { Err(error) } else { parse_exactly(path, &lowered, newest_version) }
    })
}

/// Puts a table's keys in lower case in the text that it was parsed from. Nothing moves, so errors keep their places.
fn lower_keys(table: &DeTable, text: &mut String) {
    for (key, value) in table.iter() {
        text.get_mut(key.span()).into_iter().for_each(str::make_ascii_lowercase);
        let items = value.get_ref().as_array().into_iter().flatten().map(|item| item.get_ref());
        items.chain([value.get_ref()]).filter_map(DeValue::as_table).for_each(|table| lower_keys(table, text));
    }
}

fn parse_exactly<T: DeserializeOwned>(path: &Path, text: &str, newest_version: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }
    let in_file = |error: toml::de::Error| Error::file(path, super::advice::explain(&error, text));
    // The version comes first, since a newer file's other keys would only mislead.
    let Versioned { version } = toml::from_str(text).map_err(in_file)?;
    check_version(version.unwrap_or(1), newest_version).map_err(|cause| Error::file(path, cause))?;
    toml::from_str(text).map_err(in_file)
}
