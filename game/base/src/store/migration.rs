//! Changes to stored MessagePack, made as it streams by. A tree of it would take forty times the memory.

use rmp::{Marker, decode, encode};
use serde::{
    Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use std::io::{self, BufRead, Cursor, Read};

/// The cause of a failure, which is in the data.
pub type Failure = Box<dyn std::error::Error>;
/// Turns one version of a format into the next.
pub type Migration = fn(&mut Document) -> Result<(), Failure>;

/// Reads one value, and writes what takes its place.
type Change<'a> = dyn FnMut(&mut dyn BufRead, &mut Vec<u8>) -> Result<(), Failure> + 'a;

/// A stored value on its way to the current version.
///
/// A path is field names with dots between, where `*` is every item of a list or a map. One that leads nowhere, as
/// through an absent option, changes nothing. The empty path is the whole.
pub struct Document<'a>(pub(super) Box<dyn BufRead + 'a>);

impl Document<'_> {
    /// Puts a new value in the place of each at `path`.
    pub fn replace<Old: DeserializeOwned, New: Serialize>(
        &mut self,
        path: &str,
        convert: impl Fn(Old) -> New,
    ) -> Result<(), Failure> {
        self.edit(path, &mut |input, output| {
            Ok(rmp_serde::encode::write_named(output, &convert(rmp_serde::from_read(input)?))?)
        })
    }

    /// Gives a field to each struct at `path` that lacks it.
    pub fn add_field(&mut self, path: &str, name: &str, value: impl Serialize) -> Result<(), Failure> {
        let field = [rmp_serde::to_vec(name)?, rmp_serde::to_vec_named(&value)?].concat();
        self.edit(path, &mut |mut input, output| {
            if !is_map(next_marker(input)?) {
                return copy_value(input, output);
            }
            let count = decode::read_map_len(&mut input)?;
            let mut fields = Vec::new();
            let mut has_it = false;
            for _ in 0..count {
                has_it |= copy_key(input, &mut fields, name)?;
                copy_value(input, &mut fields)?;
            }
            encode::write_map_len(output, count + u32::from(!has_it))?;
            output.append(&mut fields);
            output.extend(if has_it { &[][..] } else { &field });
            Ok(())
        })
    }

    fn edit(&mut self, path: &str, change: &mut Change) -> Result<(), Failure> {
        let steps: Vec<&str> = path.split_terminator('.').collect();
        let mut edited = Vec::new();
        rewrite(&mut self.0, &mut edited, &steps, change)?;
        self.0 = Box::new(Cursor::new(edited));
        Ok(())
    }
}

fn rewrite(
    mut input: &mut dyn BufRead,
    output: &mut Vec<u8>,
    path: &[&str],
    change: &mut Change,
) -> Result<(), Failure> {
    let Some((&step, rest)) = path.split_first() else { return change(input, output) };
    match next_marker(input)? {
        marker if is_map(marker) => {
            let count = decode::read_map_len(&mut input)?;
            encode::write_map_len(output, count)?;
            (0..count).try_for_each(|_| {
                let is_on_path = copy_key(input, output, step)? || step == "*";
                if is_on_path { rewrite(input, output, rest, change) } else { copy_value(input, output) }
            })
        }
        Marker::FixArray(_) | Marker::Array16 | Marker::Array32 if step == "*" => {
            let count = decode::read_array_len(&mut input)?;
            encode::write_array_len(output, count)?;
            (0..count).try_for_each(|_| rewrite(input, output, rest, change))
        }
        _ => copy_value(input, output),
    }
}

fn next_marker(input: &mut dyn BufRead) -> io::Result<Marker> {
    input.fill_buf()?.first().copied().map(Marker::from_u8).ok_or(io::ErrorKind::UnexpectedEof.into())
}

fn is_map(marker: Marker) -> bool {
    matches!(marker, Marker::FixMap(_) | Marker::Map16 | Marker::Map32)
}

/// Says whether the key is `name`.
fn copy_key(input: &mut dyn BufRead, output: &mut Vec<u8>, name: &str) -> Result<bool, Failure> {
    let start = output.len();
    copy_value(input, output)?;
    Ok(rmp_serde::from_slice::<&str>(&output[start..]).is_ok_and(|key| key == name))
}

fn copy_value(input: &mut dyn BufRead, output: &mut Vec<u8>) -> Result<(), Failure> {
    rmp_serde::from_read::<_, IgnoredAny>(Tee { input, output })?;
    Ok(())
}

/// Keeps a copy of what is read through it.
struct Tee<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut Vec<u8>,
}

impl Read for Tee<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.output.try_reserve(count)?;
        self.output.extend_from_slice(&buffer[..count]);
        Ok(count)
    }
}
