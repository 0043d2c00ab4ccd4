//! Finds a font that can set a text, and says what it cannot.

use base::{Error, Progress, Result, store};
use fontdue::{Font, FontSettings};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    process::Command,
};
use unicode_normalization::UnicodeNormalization;

const FONT_LIMIT_MIB: u64 = 128;

pub(super) struct Typefaces {
    own: Font,
    /// Fonts of the machine's, by file and place in it.
    borrowed: BTreeMap<(PathBuf, u32), Option<Font>>,
}

impl Typefaces {
    pub fn new(own: &[u8]) -> Result<Self> {
        let own = Font::from_bytes(own, FontSettings::default());
        let own = own.map_err(|cause| Error::Failed(format!("the font for titles cannot be read: {cause}")))?;
        Ok(Self { own, borrowed: BTreeMap::new() })
    }

    /// Our own font unless one of the machine's has more of the text, and the text as that font can show it.
    pub fn suit(&mut self, text: &str, progress: &mut dyn Progress) -> (&Font, String) {
        let text: String = text.nfc().filter(|letter| letter.is_whitespace() || !is_invisible(*letter)).collect();
        let letters: BTreeSet<char> = text.chars().filter(|letter| !letter.is_whitespace()).collect();
        let lacking = |font: &Font| letters.iter().filter(|&&letter| !font.has_glyph(letter)).collect::<String>();
        let mut font = &self.own;
        if let Some(place) = (!lacking(font).is_empty()).then(|| installed_font_with(&letters)).flatten() {
            let other = self.borrowed.entry(place).or_insert_with_key(|(path, index)| {
                let settings = FontSettings { collection_index: *index, ..FontSettings::default() };
                Font::from_bytes(store::read_bytes(path, FONT_LIMIT_MIB).ok()?, settings).ok()
            });
            font = other.as_ref().filter(|other| lacking(other).len() < lacking(font).len()).unwrap_or(font);
        }
        let lacking = lacking(font);
        let stand_in = |letter: char| letter.nfkd().next().filter(|&base| font.has_glyph(base)).unwrap_or('?');
        let shown: String =
            text.chars().map(|letter| if lacking.contains(letter) { stand_in(letter) } else { letter }).collect();
        if shown != text {
            progress.say(&format!(
                "No font was found with {lacking:?}, so {text:?} is drawn as {shown:?}. Install fontconfig and a \
                 font that has all of its letters."
            ));
        }
        (font, shown)
    }
}

/// Control codes, marks of direction and joining, and selectors of variants.
fn is_invisible(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

fn installed_font_with(letters: &BTreeSet<char>) -> Option<(PathBuf, u32)> {
    let codes: Vec<String> = letters.iter().map(|&letter| format!("{:x}", u32::from(letter))).collect();
    let pattern = format!("sans-serif:color=false:charset={}", codes.join(" "));
    let found = Command::new("fc-match").args(["--format", "%{index} %{file}", &pattern]).output().ok()?;
    let (index, path) = str::from_utf8(&found.stdout).ok()?.split_once(' ')?;
    Some((path.into(), index.parse().ok()?))
}
