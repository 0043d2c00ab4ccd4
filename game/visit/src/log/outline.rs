//! A first reading of a log, which runs nothing.

use super::{Ending, lines::Release, reader::Reader};
use base::{Progress, Result};
use std::{collections::BTreeSet, path::Path};
use wild::life::{Command, PlayerId, RULES_VERSION, Valley};

#[derive(Default)]
pub struct Outline {
    pub has_other_rules: bool,
    /// Those who have not been released, and the last who joined.
    pub players: (BTreeSet<PlayerId>, u32),
    /// The last line that has a checkpoint, or at which the saved valley was saved; 0 if there is none.
    pub restart_line: u64,
}

impl Outline {
    /// `saved` may be of any match, or of none.
    pub fn read(log: &Path, first: &Valley, saved: Option<&Valley>, progress: &mut dyn Progress) -> Result<Self> {
        let mut reader = Reader::open(log)?;
        let saved = saved.filter(|saved| saved.world() == first.world()).map(Ending::of);
        let is_other = |release: Release| release.rules != RULES_VERSION;
        let mut outline = Self { has_other_rules: is_other(reader.release), ..Self::default() };
        while let Some(line) = reader.next(first.tick())? {
            reader.report("Reading the match", progress)?;
            outline.has_other_rules |= is_other(reader.release);
            let (playing, last) = &mut outline.players;
            match line.command {
                Some(Command::Join { player, .. }) => {
                    playing.insert(player);
                    *last = player.0.max(*last);
                }
                Some(Command::Release { player }) => _ = playing.remove(&player),
                _ => {}
            }
            let is_saved = saved.as_ref().zip(line.checksum).is_some_and(|(saved, checksum)| {
                saved.tick == line.tick && (saved.checksum == checksum || is_other(reader.release))
            });
            if is_saved || line.checkpoint.is_some() {
                outline.restart_line = reader.line_number;
            }
        }
        Ok(outline)
    }
}
