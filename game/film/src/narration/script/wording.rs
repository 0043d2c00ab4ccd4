//! A line with its slots filled.

use crate::narration::pace::sentences;
use std::collections::BTreeMap;
use wild::life::AnimalId;

pub(super) struct Wording {
    pub text: String,
    /// The text with `_` for each name, pronoun and number.
    pub pattern: String,
    pub mentions: Mentions,
}

/// Who "he", "she" and "the hind" would be taken to mean.
#[derive(Clone, Default)]
pub(super) struct Mentions {
    pub named: BTreeMap<AnimalId, String>,
    /// The female and the male last spoken of.
    pub latest: [Option<AnimalId>; 2],
}

impl Wording {
    pub fn patterns(&self) -> impl Iterator<Item = String> {
        sentences(&self.pattern).map(str::to_lowercase)
    }
}
