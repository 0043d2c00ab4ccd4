//! The name of a kind of thing that a data file defines, small enough to be copied.

use serde::{Deserialize, Serialize, Serializer};
use std::{fmt, str::FromStr};

const MOST_BYTES: usize = 24;

/// In lower case. It is stored as text, so that no stored file depends on the order of a list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Name([u8; MOST_BYTES]);

impl Name {
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("it was made of text").trim_end_matches('\0')
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let name = written.trim().to_lowercase();
        if !(1..=MOST_BYTES).contains(&name.len()) || name.contains(char::is_control) {
            return Err(format!(
                "{written:?} is not a name of 1 to {MOST_BYTES} letters (an accented one counts twice)"
            ));
        }
        let mut bytes = [0; MOST_BYTES];
        bytes[..name.len()].copy_from_slice(name.as_bytes());
        Ok(Self(bytes))
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        written.parse()
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(output)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(output)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(self.as_str())
    }
}
