//! Runs the valley on a thread of its own. It takes calls between ticks, and never waits on a socket.

use crate::{
    Ending, Options,
    action_request::ActionRequest,
    api_error::ApiError,
    log::{Log, MARK_TICKS, MOST_ANIMALS, beside},
    player_view::ViewBuilder,
    registry::{MOST_PLAYERS, PlayerRegistry},
};
use axum::http::StatusCode;
use base::{
    Result,
    store::{Output, Replace},
};
use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};
use tokio::sync::oneshot;
use uuid::Uuid;
use wild::{
    TICKS_PER_SECOND,
    life::{Animal, AnimalId, CommandLog, PlayerCommand, PlayerId, PlayerOrder, Valley},
};

const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND);
const SAVE_INTERVAL: Duration = Duration::from_secs(300);
const MOST_CALLS_IN_A_TICK: usize = 30;
const USUAL_SPECIES: &str = "deer";

pub type Reply = oneshot::Sender<std::result::Result<Vec<u8>, ApiError>>;

pub struct ApiCall {
    pub credential: Uuid,
    /// What a new player asks to be given.
    pub species: Option<String>,
    pub actions: Vec<ActionRequest>,
    pub reply: Reply,
}

pub enum Message {
    Call(ApiCall),
    Stop,
}

/// One player's calls in one tick.
#[derive(Default)]
struct PendingCalls {
    species: Option<String>,
    /// The last order for an animal is the one that counts.
    orders: BTreeMap<AnimalId, PlayerOrder>,
    replies: Vec<Reply>,
}

pub struct MatchRunner {
    valley: Valley,
    options: Options,
    log: Log,
    registry: PlayerRegistry,
    view_builder: ViewBuilder,
    /// For a window that follows the match.
    command_log: Option<Arc<CommandLog>>,
    pending: BTreeMap<Uuid, PendingCalls>,
    /// In lockstep, how many the next tick waits for however long it takes.
    quorum: usize,
    last_save: (Instant, Option<JoinHandle<()>>),
}

impl MatchRunner {
    pub fn new(
        valley: Valley,
        options: Options,
        log: Log,
        registry: PlayerRegistry,
        command_log: Option<Arc<CommandLog>>,
    ) -> Self {
        let view_builder = ViewBuilder::new(&valley);
        let quorum = options.quorum.max(1);
        let last_save = (Instant::now(), None);
        Self { valley, options, log, registry, view_builder, command_log, pending: BTreeMap::new(), quorum, last_save }
    }

    /// `first` are commands that are due as the match resumes.
    pub fn run(mut self, messages: &Receiver<Message>, first: Vec<PlayerCommand>) -> Result<Ending> {
        let outcome = self.play(messages, first);
        self.command_log.inspect(|command_log| command_log.close());
        outcome
    }

    fn play(&mut self, messages: &Receiver<Message>, first: Vec<PlayerCommand>) -> Result<Ending> {
        // Whoever follows has the valley as it is now, and obeys commands from the next tick on.
        self.advance(Vec::new())?;
        let mut due = Instant::now();
        let mut lost = first;
        loop {
            // After a stall it catches up by a second at most.
            due = (due + TICK).max(Instant::now().checked_sub(10 * TICK).unwrap_or(due));
            if !self.take_calls(messages, due) {
                break;
            }
            let pending = std::mem::take(&mut self.pending);
            let mut commands = std::mem::take(&mut lost);
            commands.extend(self.commands(&pending)?);
            self.advance(commands)?;
            self.answer(pending);
        }
        let ending = Ending::of(&self.valley);
        self.log.add_mark(&ending);
        self.log.add_checkpoint(&self.valley);
        self.log.flush()?;
        self.last_save.1.take().map(JoinHandle::join);
        save(&self.valley, &beside(&self.log.path, ".save"));
        Ok(ending)
    }

    /// Until the tick is `due`, or in lockstep until all have called. False if the server is to stop.
    fn take_calls(&mut self, messages: &Receiver<Message>, due: Instant) -> bool {
        let mut deadline = self.options.lockstep.is_none().then_some(due);
        loop {
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let message = match left {
                Some(left) if left.is_zero() && Instant::now() > due + TICK / 4 => return true,
                Some(left) => messages.recv_timeout(left),
                None => messages.recv().map_err(RecvTimeoutError::from),
            };
            match message {
                Ok(Message::Call(call)) => self.take(call),
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return false,
                Err(RecvTimeoutError::Timeout) => return true,
            }
            if let Some(timeout) = self.options.lockstep.filter(|_| self.pending.len() >= self.quorum) {
                // One who missed the last tick is not waited for until they call again.
                let mut awaited = self.registry.players.iter().filter(|it| it.1.heard_tick + 1 >= self.valley.tick());
                self.quorum = 1;
                if awaited.all(|(credential, _)| self.pending.contains_key(credential)) {
                    return true;
                }
                deadline.get_or_insert_with(|| Instant::now() + timeout);
            }
        }
    }

    fn take(&mut self, call: ApiCall) {
        match self.check(&call) {
            Ok(orders) => {
                let calls = self.pending.entry(call.credential).or_default();
                calls.species = calls.species.take().or(call.species);
                calls.orders.extend(orders);
                calls.replies.push(call.reply);
            }
            Err(refusal) => _ = call.reply.send(Err(refusal)),
        }
    }

    fn check(&mut self, call: &ApiCall) -> std::result::Result<Vec<(AnimalId, PlayerOrder)>, ApiError> {
        let too_many = |cause: String| Err(ApiError(StatusCode::TOO_MANY_REQUESTS, cause));
        let waiting = self.pending.get(&call.credential).map_or(0, |calls| calls.replies.len());
        if waiting >= MOST_CALLS_IN_A_TICK {
            return too_many(format!("the limit is {MOST_CALLS_IN_A_TICK} calls a tick for each player"));
        }
        call.species.iter().try_for_each(|name| self.valley.playable_species(name).map(drop)).map_err(ApiError::bad)?;
        let player = self.registry.players.get_mut(&call.credential);
        let id = player.as_ref().map(|player| player.id);
        match player {
            Some(player) if self.options.lockstep.is_none() => player.count_call()?,
            None if waiting == 0 => {
                let joining = self.pending.keys().filter(|it| !self.registry.players.contains_key(it)).count();
                if self.registry.players.len() + joining >= MOST_PLAYERS || self.valley.living_count() > MOST_ANIMALS {
                    return too_many(format!(
                        "the valley is full: the limits are {MOST_PLAYERS} players and {MOST_ANIMALS} animals"
                    ));
                }
            }
            _ => {}
        }
        let check = |(index, it): (usize, &ActionRequest)| it.check(&self.valley, id).map_err(|no| no.in_action(index));
        call.actions.iter().enumerate().map(check).collect()
    }

    /// They go by credential, and so do not depend on which call came first.
    fn commands(&mut self, pending: &BTreeMap<Uuid, PendingCalls>) -> Result<Vec<PlayerCommand>> {
        let tick = self.valley.tick();
        let mut commands = Vec::new();
        for (&credential, calls) in pending {
            if let Some(player) = self.registry.players.get_mut(&credential) {
                player.heard_tick = tick;
            } else {
                let species = calls.species.as_deref().unwrap_or(USUAL_SPECIES).trim().to_lowercase();
                let player = self.registry.admit(credential, tick)?;
                let count = self.options.animals;
                commands.push(PlayerCommand::Join { player, species, count });
            }
            let is_new = |(id, order): &(&AnimalId, &PlayerOrder)| {
                self.valley.animal(**id).and_then(Animal::order) != Some(**order)
            };
            commands.extend(
                calls.orders.iter().filter(is_new).map(|(&animal, &order)| PlayerCommand::Order { animal, order }),
            );
        }
        commands.extend(self.registry.time_out(tick, self.valley.clock().ticks_per_day()));
        Ok(commands)
    }

    fn advance(&mut self, commands: Vec<PlayerCommand>) -> Result<()> {
        for command in &commands {
            self.log.add_command(self.valley.tick(), command);
            self.log.add_events(self.valley.tick(), self.valley.obey(command));
        }
        self.log.observe(&self.valley);
        self.command_log.iter().for_each(|command_log| command_log.write(self.valley.tick(), commands.iter().cloned()));
        let events = self.valley.step();
        self.log.add_events(self.valley.tick(), events);
        if self.valley.tick().is_multiple_of(MARK_TICKS) {
            self.log.add_mark(&Ending::of(&self.valley));
            let (since, saving) = &mut self.last_save;
            if since.elapsed() > SAVE_INTERVAL && saving.as_ref().is_none_or(JoinHandle::is_finished) {
                let valley = self.valley.clone();
                let path = beside(&self.log.path, ".save");
                self.last_save = (Instant::now(), Some(thread::spawn(move || save(&valley, &path))));
            }
        }
        self.log.flush()
    }

    fn answer(&self, pending: BTreeMap<Uuid, PendingCalls>) {
        let mut herds = BTreeMap::<PlayerId, Vec<&Animal>>::new();
        for animal in self.valley.animals() {
            animal.player().into_iter().for_each(|player| herds.entry(player).or_default().push(animal));
        }
        for (credential, calls) in pending {
            let Some(player) = self.registry.players.get(&credential).map(|player| player.id) else { continue };
            let view =
                self.view_builder.view(&self.valley, player, credential, herds.get(&player).map_or(&[], |it| it));
            // A caller who has gone is no loss.
            calls.replies.into_iter().for_each(|reply| _ = reply.send(Ok(view.clone())));
        }
    }
}

/// A save that cannot be written costs only time, since the log holds everything.
fn save(valley: &Valley, path: &std::path::Path) {
    _ = Output::create(path, Replace::Allowed)
        .and_then(|output| output.filled_packed(&valley.pack(), Valley::SAVE_LIMIT_MIB)?.finish());
}
