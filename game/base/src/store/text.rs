use super::read_bytes;
use crate::{Error, Result};
use std::path::Path;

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
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_malformed {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
        return Err(Error::file(path, format!("line {line} is not {} text; save the file as UTF-8", encoding.name())));
    }
    Ok(text)
}
