//! The commands of a match, for a valley to follow by itself.

use super::PlayerCommand;
use crate::Tick;
use std::{
    collections::VecDeque,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

/// It is whole, or is still being written by a running match.
#[derive(Default)]
pub struct CommandLog {
    contents: Mutex<LoggedCommands>,
    has_grown: Condvar,
}

#[derive(Default)]
struct LoggedCommands {
    /// In order of tick.
    commands: VecDeque<(Tick, PlayerCommand)>,
    known_tick: Tick,
    is_closed: bool,
}

impl CommandLog {
    /// A film is of no more than the first ten hours of a match.
    pub const FILMED_TICKS: u64 = 360_000;

    fn contents(&self) -> MutexGuard<'_, LoggedCommands> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds commands of a tick, which is no earlier than the last.
    pub fn write(&self, tick: Tick, commands: impl IntoIterator<Item = PlayerCommand>) {
        let mut contents = self.contents();
        contents.commands.extend(commands.into_iter().map(|command| (tick, command)));
        contents.known_tick = tick;
        self.has_grown.notify_all();
    }

    /// The match is over.
    pub fn close(&self) {
        self.contents().is_closed = true;
        self.has_grown.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        self.contents().is_closed
    }

    /// The last tick whose commands are all in.
    pub fn known_tick(&self) -> Tick {
        self.contents().known_tick
    }

    /// Blocks until a tick is known, or the match is over.
    pub fn wait_for(&self, tick: Tick) {
        drop(self.has_grown.wait_while(self.contents(), |contents| contents.known_tick < tick && !contents.is_closed));
    }

    pub(crate) fn commands_at(&self, tick: Tick) -> Vec<PlayerCommand> {
        let commands = &self.contents().commands;
        let rest = commands.range(commands.partition_point(|command| command.0 < tick)..);
        rest.take_while(|command| command.0 == tick).map(|command| command.1.clone()).collect()
    }

    pub fn forget_before(&self, tick: Tick) {
        let commands = &mut self.contents().commands;
        commands.drain(..commands.partition_point(|command| command.0 < tick));
    }
}
