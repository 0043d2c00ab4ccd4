use super::{check_version, read_bytes};
use crate::{Error, Result};
use serde::{Deserialize, de::DeserializeOwned};
use std::path::Path;

const TEXT_LIMIT_MIB: u64 = 4;

/// Reads a text file of up to 4 MiB.
pub fn read_text(path: &Path) -> Result<String> {
    decode_text(path, &read_bytes(path, TEXT_LIMIT_MIB)?)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and ends every line with a line feed.
pub fn decode_text(path: &Path, bytes: &[u8]) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).map_err(|_| Error::file(path, "is damaged UTF-16; save it as UTF-8"))
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8(rest.to_vec()).map_err(|error| {
            let valid = &rest[..error.utf8_error().valid_up_to()];
            let line = valid.split(|&byte| byte == b'\n').count();
            Error::file(path, format!("line {line} is not UTF-8 text; save the file as UTF-8"))
        })?,
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Parses TOML whose `version` may be at most `newest_version`. Errors show the line and the fix.
pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str, newest_version: u32) -> Result<T> {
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
