//! A first reading of a log, which runs nothing.

use super::{Ending, lines::Release, reader::LogReader};
use base::{Progress, Result};
use std::{collections::BTreeSet, path::Path};
use wild::life::{PlayerCommand, PlayerId, RULES_VERSION, Valley};

#[derive(Default)]
pub struct LoggedPlayers {
    /// Those who have not been released.
    pub playing: BTreeSet<PlayerId>,
    /// That of the last who joined.
    pub last_id: u32,
}

#[derive(Default)]
pub struct LogSummary {
    pub has_other_rules: bool,
    pub players: LoggedPlayers,
    /// The last line that has a checkpoint, or at which the saved valley was saved; 0 if there is none.
    pub restart_line: u64,
}

impl LogSummary {
    /// `saved` may be of any match, or of none.
    pub fn read(log: &Path, first: &Valley, saved: Option<&Valley>, progress: &mut dyn Progress) -> Result<Self> {
        let mut reader = LogReader::open(log)?;
        let saved = saved.filter(|saved| saved.world() == first.world()).map(Ending::of);
        let is_other = |release: Release| release.rules != RULES_VERSION;
        let mut summary = Self { has_other_rules: is_other(reader.release), ..Self::default() };
        while let Some(line) = reader.next(first.tick())? {
            reader.report("Reading the match", progress)?;
            summary.has_other_rules |= is_other(reader.release);
            let LoggedPlayers { playing, last_id } = &mut summary.players;
            match line.command {
                Some(PlayerCommand::Join { player, .. }) => {
                    playing.insert(player);
                    *last_id = player.0.max(*last_id);
                }
                Some(PlayerCommand::Release { player }) => _ = playing.remove(&player),
                _ => {}
            }
            let is_saved = saved.as_ref().zip(line.checksum).is_some_and(|(saved, checksum)| {
                saved.tick == line.tick && (saved.checksum == checksum || is_other(reader.release))
            });
            if is_saved || line.checkpoint.is_some() {
                summary.restart_line = reader.line_number;
            }
        }
        Ok(summary)
    }
}
