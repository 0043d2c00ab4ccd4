//! The commands of a match, for a valley to follow by itself.

use super::Command;
use crate::life::{Event, Valley};
use std::{
    collections::VecDeque,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
};

/// It is whole, or is still being written by a running match.
#[derive(Default)]
pub struct Script {
    pages: Mutex<Pages>,
    has_grown: Condvar,
}

#[derive(Default)]
struct Pages {
    /// In order of tick.
    commands: VecDeque<(u64, Command)>,
    known_tick: u64,
    is_closed: bool,
}

impl Script {
    /// A film is of no more than the first ten hours of a match.
    pub const FILMED_TICKS: u64 = 360_000;

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds commands of a tick, which is no earlier than the last.
    pub fn write(&self, tick: u64, commands: impl IntoIterator<Item = Command>) {
        let mut pages = self.pages();
        pages.commands.extend(commands.into_iter().map(|command| (tick, command)));
        pages.known_tick = tick;
        self.has_grown.notify_all();
    }

    /// The match is over.
    pub fn close(&self) {
        self.pages().is_closed = true;
        self.has_grown.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        self.pages().is_closed
    }

    /// The last tick whose commands are all in.
    pub fn known_tick(&self) -> u64 {
        self.pages().known_tick
    }

    /// Blocks until a tick is known, or the match is over.
    pub fn wait_for(&self, tick: u64) {
        drop(self.has_grown.wait_while(self.pages(), |pages| pages.known_tick < tick && !pages.is_closed));
    }

    pub fn forget_before(&self, tick: u64) {
        let commands = &mut self.pages().commands;
        commands.drain(..commands.partition_point(|command| command.0 < tick));
    }
}

impl Valley {
    /// From the next tick on, it and its clones obey the script as they reach each tick.
    pub fn follow(&mut self, script: Arc<Script>) {
        self.script = Some(script);
    }

    pub fn script(&self) -> Option<&Arc<Script>> {
        self.script.as_ref()
    }

    pub(in crate::life) fn obey_script(&mut self) -> Vec<Event> {
        let Some(script) = &self.script else { return Vec::new() };
        let due: Vec<Command> = {
            let commands = &script.pages().commands;
            let rest = commands.range(commands.partition_point(|command| command.0 < self.tick)..);
            rest.take_while(|command| command.0 == self.tick).map(|command| command.1.clone()).collect()
        };
        due.iter().flat_map(|command| self.obey(command)).collect()
    }
}
