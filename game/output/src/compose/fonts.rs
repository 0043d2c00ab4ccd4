//! Finds a font that can set a text, and says what it cannot.

use base::{Error, Progress, Result};
use fontdb::{Database, FaceInfo, ID, Stretch, Weight};
use fontdue::{Font, FontSettings};
use std::{
    cell::LazyCell,
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};
use unicode_normalization::UnicodeNormalization;

const FONT_LIMIT_BYTES: usize = 128 << 20;
/// The usual sans-serif families, best first. Naming them makes the nodes of a farm choose alike.
const PREFERRED_FAMILIES: [&str; 4] = ["DejaVu Sans", "Noto Sans", "Verdana", "Arial"];

pub(crate) struct Fonts {
    own: Font,
    /// Searched only when our own font lacks a letter.
    installed: LazyCell<Database>,
    loaded: BTreeMap<ID, Option<Font>>,
}

impl Fonts {
    pub fn new(own: &[u8]) -> Result<Self> {
        let own = Font::from_bytes(own, FontSettings::default());
        let own = own.map_err(|cause| Error::Failed(format!("the font for titles cannot be read: {cause}")))?;
        Ok(Self { own, installed: LazyCell::new(installed_fonts), loaded: BTreeMap::new() })
    }

    /// Our own font unless one of the machine's has more of the text, and the text as that font can show it.
    pub fn choose(&mut self, text: &str, progress: &mut dyn Progress) -> (&Font, String) {
        let text: String = text.nfc().filter(|letter| letter.is_whitespace() || !is_invisible(*letter)).collect();
        let letters: BTreeSet<char> = text.chars().filter(|letter| !letter.is_whitespace()).collect();
        let lacking = |font: &Font| letters.iter().filter(|&&letter| !font.has_glyph(letter)).collect::<String>();
        let mut font = &self.own;
        if !lacking(font).is_empty()
            && let Some(id) = best_face(&self.installed, &letters)
        {
            let other = self.loaded.entry(id).or_insert_with(|| load(&self.installed, id));
            font = other.as_ref().filter(|other| lacking(other).len() < lacking(font).len()).unwrap_or(font);
        }
        let lacking = lacking(font);
        let substitute = |letter: char| letter.nfkd().next().filter(|&base| font.has_glyph(base)).unwrap_or('?');
        let shown: String =
            text.chars().map(|letter| if lacking.contains(letter) { substitute(letter) } else { letter }).collect();
        if shown != text {
            progress.say(&format!(
                "No font was found with {lacking:?}, so {text:?} is drawn as {shown:?}. Install a font that \
                 has all of its letters."
            ));
        }
        (font, shown)
    }
}

/// Control codes, marks of direction and joining, and selectors of variants.
fn is_invisible(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

fn installed_fonts() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
}

/// The face that has the most of `letters`. Among equals, the plainest.
fn best_face(fonts: &Database, letters: &BTreeSet<char>) -> Option<ID> {
    let rank = |face: &&FaceInfo| {
        let coverage = fonts.with_face_data(face.id, |bytes, index| coverage(bytes, index, letters));
        let has_family = |name: &&str| face.families.iter().any(|(family, _)| family == name);
        (
            Reverse(coverage.flatten()),
            PREFERRED_FAMILIES.iter().position(has_family).unwrap_or(usize::MAX),
            face.style != fontdb::Style::Normal,
            face.weight.0.abs_diff(Weight::NORMAL.0),
            face.stretch != Stretch::Normal,
            face.post_script_name.clone(),
        )
    };
    fonts.faces().min_by_key(rank).map(|face| face.id)
}

/// How many of `letters` a face has. None if it cannot be drawn as outlines in one colour.
fn coverage(bytes: &[u8], index: u32, letters: &BTreeSet<char>) -> Option<usize> {
    let face = ttf_parser::Face::parse(bytes, index).ok()?;
    let tables = face.tables();
    let has_outlines = tables.glyf.is_some() || tables.cff.is_some();
    let is_usable = has_outlines && tables.colr.is_none() && tables.sbix.is_none() && bytes.len() <= FONT_LIMIT_BYTES;
    is_usable.then(|| letters.iter().filter(|&&letter| face.glyph_index(letter).is_some()).count())
}

fn load(fonts: &Database, id: ID) -> Option<Font> {
    fonts.with_face_data(id, |bytes, collection_index| {
        Font::from_bytes(bytes, FontSettings { collection_index, ..FontSettings::default() }).ok()
    })?
}
