//! Bulk data: an 8-byte tag, a little-endian `u32` version, then gzipped MessagePack.
//! Fields are stored by name, so that later versions can migrate them.

pub use super::migration::{Document, Failure, Migration};

use super::check_version;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, BufReader, Read, Write};

const HEADER_BYTES: usize = 12;
pub(super) const UNPACKED_LIMIT_MIB: u64 = 1024;

/// One kind of packed data.
pub struct Format {
    /// What users call it.
    pub name: &'static str,
    pub tag: [u8; 8],
    /// The first turns version 1 into version 2, and so on.
    pub migrations: &'static [Migration],
}

impl Format {
    pub const fn version(&self) -> u32 {
        self.migrations.len() as u32 + 1
    }

    pub fn pack(&self, value: &impl Serialize) -> Vec<u8> {
        const INFALLIBLE: &str = "plain data can always be written to memory";
        let header = [&self.tag[..], &self.version().to_le_bytes()].concat();
        let mut zipped = GzEncoder::new(header, Compression::new(3));
        zipped.write_all(&rmp_serde::to_vec_named(value).expect(INFALLIBLE)).expect(INFALLIBLE);
        zipped.finish().expect(INFALLIBLE)
    }

    /// The error is a cause, for the caller to put after the file's name.
    pub fn unpack<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, String> {
        let name = self.name;
        let body = bytes.strip_prefix(&self.tag).and_then(<[u8]>::split_first_chunk);
        let (version, zipped) = body.ok_or_else(|| format!("is not Wildreel {name}"))?;
        let version = u32::from_le_bytes(*version);
        check_version(version, self.version())?;
        // It is parsed as it unpacks, so a small file of nonsense never fills the memory.
        let mut plain = BufReader::with_capacity(1 << 16, GzDecoder::new(zipped).take(UNPACKED_LIMIT_MIB << 20));
        let value = self.migrate(Document(Box::new(&mut plain)), version);
        // The checksum comes at the end.
        io::copy(&mut plain, &mut io::sink())
            .map_err(|cause| format!("its {name} is damaged or cut short: {cause}"))?;
        if plain.get_ref().limit() == 0 {
            return Err(format!("its {name} unpacks to more than the limit of {UNPACKED_LIMIT_MIB} MiB"));
        }
        value.map_err(|cause| format!("its {name} is not valid: {cause}"))
    }

    /// Brings a document up from the version of its file, and reads it.
    fn migrate<T: DeserializeOwned>(&self, mut document: Document, version: u32) -> Result<T, Failure> {
        self.migrations[version as usize - 1..].iter().try_for_each(|migrate| migrate(&mut document))?;
        // The buffer spares each small read a virtual call.
        Ok(rmp_serde::from_read(BufReader::new(document.0))?)
    }
}

/// Whether what [`Format::pack`] made is more than [`Format::unpack`] takes. Gzip's own count wraps at 4 GiB.
pub(super) fn unpacks_too_large(packed: &[u8]) -> bool {
    let mut plain = GzDecoder::new(packed.get(HEADER_BYTES..).unwrap_or_default()).take(UNPACKED_LIMIT_MIB << 20);
    io::copy(&mut plain, &mut io::sink()).is_ok() && plain.limit() == 0
}
