//! Writes an episode's title, captions and lines, from its facts and a grammar.

mod grammar;
mod line;
mod memory;
mod needs;
mod nouns;
mod wording;
mod writer;

use super::facts::{self, Cue};
use crate::Episode;
use grammar::Grammar;
use nouns::{Nouns, capitalised};
use wild::{
    Result,
    catalog::{Data, Species},
    math::least,
    random::Dice,
    store,
};

/// The least share of the frame's height, and the least seconds, of a clear appearance; then of one that will do.
const APPEARANCES: [(f32, f64); 2] = [(0.125, 2.5), (0.04, 1.5)];
const SMALL_WORDS: [&str; 14] =
    ["a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"];

impl Episode {
    /// Writes the title, the captions and the lines, in place of any that it has.
    pub fn narrate(&mut self, data: &Data) -> Result<()> {
        let grammar = Grammar::load(data)?;
        let cut: String = self.shots.iter().map(|shot| format!("{} {:?}", shot.start_seconds, shot.from)).collect();
        let dice = Dice::new(0).purpose(&store::fingerprint(cut.as_bytes()));
        let cues = facts::cues(self);
        let (script, captions) = (writer::write(&grammar, &cues, dice), captions(&cues, &self.footage.species));
        self.title = writer::title(&grammar, &cues, dice).map(|title| in_title_case(&title));
        for ((shot, line), caption) in self.shots.iter_mut().zip(script).zip(captions) {
            (shot.line, shot.line_delay_seconds) = line.unzip();
            shot.caption = caption;
        }
        Ok(())
    }
}

/// Checks the grammar, so that a fault shows before the scouting. The result changes when the grammar does.
pub fn grammar_fingerprint(data: &Data) -> Result<String> {
    Grammar::load(data)?;
    let texts: String = data.toml_texts(grammar::FOLDER)?.into_iter().map(|(_, text)| text).collect();
    Ok(store::fingerprint(texts.as_bytes()))
}

fn captions(cues: &[Cue], species: &[Species]) -> Vec<Option<String>> {
    // A caption is taken to name the largest animal in the frame.
    let largest = |cue: &Cue| {
        least(cue.sightings.iter().filter(|seen| seen.is_plain() && !seen.is_dead), |seen| -seen.height).copied()
    };
    let mut captions = vec![None; cues.len()];
    for (index, species) in species.iter().enumerate() {
        let first = APPEARANCES.iter().find_map(|&(height, seconds)| {
            cues.iter().position(|cue| {
                let is_clear = largest(cue).is_some_and(|seen| seen.species == index && seen.height >= height);
                is_clear && cue.shot.seconds >= seconds && !cue.is_climax()
            })
        });
        if let Some(first) = first {
            captions[first] = Some(capitalised(&Nouns(species).common()));
        }
    }
    captions
}

fn in_title_case(title: &str) -> String {
    let word = |word: &str| {
        if SMALL_WORDS.contains(&word) {
            word.into()
        } else {
            word.split('-').map(capitalised).collect::<Vec<_>>().join("-")
        }
    };
    title.split(' ').map(word).collect::<Vec<String>>().join(" ")
}
