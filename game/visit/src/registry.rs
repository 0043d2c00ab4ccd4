//! Who is playing. Credentials are kept apart from the log, so that a log can be handed round.

use crate::{
    api_error::ApiError,
    log::{LoggedPlayers, beside},
};
use axum::http::StatusCode;
use base::{Error, Result, store};
use std::{
    collections::BTreeMap,
    fs::File,
    io::Write,
    path::{Path, PathBuf},
    time::Instant,
};
use uuid::Uuid;
use wild::{
    TICKS_PER_SECOND, Tick,
    life::{PlayerCommand, PlayerId},
};

pub const MOST_PLAYERS: usize = 256;
/// A player may also make this many at once, after a pause.
const MOST_CALLS_PER_SECOND: f32 = 30.0;
/// A silent player's animals go back to their instincts after this, and to the wild after a valley day.
const SILENCE_TICKS: u64 = 30 * TICKS_PER_SECOND;
const LIMIT_MIB: u64 = 64;

pub struct Player {
    pub id: PlayerId,
    pub heard_tick: Tick,
    /// The calls that they may make now, and when that was so.
    allowance: (f32, Instant),
}

pub struct PlayerRegistry {
    pub players: BTreeMap<Uuid, Player>,
    last_id: u32,
    path: PathBuf,
    file: File,
}

impl Player {
    fn new(id: PlayerId, heard_tick: Tick) -> Self {
        Self { id, heard_tick, allowance: (MOST_CALLS_PER_SECOND, Instant::now()) }
    }

    pub fn count_call(&mut self) -> std::result::Result<(), ApiError> {
        let (calls, then) = self.allowance;
        let calls = (calls + then.elapsed().as_secs_f32() * MOST_CALLS_PER_SECOND).min(MOST_CALLS_PER_SECOND);
        if calls < 1.0 {
            let cause = format!("the limit is {MOST_CALLS_PER_SECOND} calls a second for each player");
            return Err(ApiError(StatusCode::TOO_MANY_REQUESTS, cause));
        }
        self.allowance = (calls - 1.0, Instant::now());
        Ok(())
    }
}

impl PlayerRegistry {
    /// Comes with commands that release those whose credentials have been lost.
    pub fn open(log: &Path, logged: LoggedPlayers, tick: Tick) -> Result<(Self, Vec<PlayerCommand>)> {
        let LoggedPlayers { playing, last_id } = logged;
        let path = beside(log, ".players");
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.create(true).append(true).open(&path);
        let file = file.map_err(|cause| Error::file(&path, format!("cannot be written: {cause}")))?;
        let text = store::read_bytes(&path, LIMIT_MIB)?;
        let entry = |line: &str| {
            let (number, credential) = line.split_once(' ')?;
            Some((PlayerId(number.parse().ok()?), credential.trim().parse::<Uuid>().ok()?))
        };
        // Of two lines for one number, the first is of a joining that a crash or an earlier match left behind.
        let credentials: BTreeMap<PlayerId, Uuid> = String::from_utf8_lossy(&text).lines().filter_map(entry).collect();
        let players = playing.iter().filter_map(|id| Some((*credentials.get(id)?, Player::new(*id, tick)))).collect();
        let lost =
            playing.iter().filter(|id| !credentials.contains_key(id)).map(|&player| PlayerCommand::Release { player });
        Ok((Self { players, last_id, path, file }, lost.collect()))
    }

    pub fn admit(&mut self, credential: Uuid, tick: Tick) -> Result<PlayerId> {
        self.last_id += 1;
        // It starts a new line, in case the last was cut short.
        let written = self.file.write_all(format!("\n{} {credential}", self.last_id).as_bytes());
        written.map_err(|cause| Error::file(&self.path, format!("cannot be written: {cause}")))?;
        self.players.insert(credential, Player::new(PlayerId(self.last_id), tick));
        Ok(PlayerId(self.last_id))
    }

    /// What becomes of the silent at this tick, in order of joining.
    pub fn time_out(&mut self, tick: Tick, ticks_per_day: u64) -> Vec<PlayerCommand> {
        let mut timed_out = BTreeMap::new();
        self.players.retain(|_, &mut Player { id: player, heard_tick, .. }| {
            let is_gone = tick - heard_tick >= ticks_per_day.max(2 * SILENCE_TICKS);
            timed_out
                .extend((tick - heard_tick == SILENCE_TICKS).then_some((player, PlayerCommand::Loosen { player })));
            timed_out.extend(is_gone.then_some((player, PlayerCommand::Release { player })));
            !is_gone
        });
        timed_out.into_values().collect()
    }
}
