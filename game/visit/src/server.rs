//! Starts and stops a match.

use crate::{
    Ending, Options, http,
    log::{Log, Resumed},
    match_runner::{MatchRunner, Message},
    registry::PlayerRegistry,
};
use base::{Error, Progress, Result};
use std::{
    net::{SocketAddr, TcpListener},
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
};
use tokio::sync::oneshot;
use wild::{
    Tick,
    life::{CommandLog, Valley},
};

/// Dropping it stops the match, as [`Self::stop`] does.
pub struct Server {
    address: SocketAddr,
    follower: Option<Valley>,
    messages: mpsc::Sender<Message>,
    runner: Option<JoinHandle<Result<Ending>>>,
    /// The sockets close when the first is dropped.
    sockets: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// `valley` begins a new match, and must be the one that an existing match began with. None takes the log's.
    pub fn start(valley: Option<Valley>, options: Options, progress: &mut dyn Progress) -> Result<Self> {
        let cannot_listen =
            |cause| Error::Failed(format!("cannot listen on {}: {cause}. --port chooses another", options.address));
        let listener = TcpListener::bind(options.address).map_err(cannot_listen)?;
        let address = listener.set_nonblocking(true).and_then(|()| listener.local_addr()).map_err(cannot_listen)?;
        let sockets = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot_listen)?;
        let listener =
            sockets.block_on(async { tokio::net::TcpListener::from_std(listener) }).map_err(cannot_listen)?;

        if let Some(valley) = valley.as_ref().filter(|_| !options.log.exists()) {
            Log::begin(&options.log, valley)?;
        }
        let (log, Resumed { valley: now, origin, players }) = Log::resume(&options.log, progress)?;
        if valley.is_some_and(|valley| valley.checksum() != origin) {
            return Err(Error::file(&options.log, "is a match in another valley. Name no valley to go on with it"));
        }
        let (registry, lost) = PlayerRegistry::open(&options.log, players, now.tick())?;
        let doing =
            if now.tick() == Tick::START { "begins".into() } else { format!("goes on from tick {}", now.tick()) };
        progress.say(&format!("The match {doing}, in {}.", options.log.display()));

        let command_log = options.is_followed.then(Arc::<CommandLog>::default);
        let follower = command_log.clone().map(|command_log| {
            let mut follower = now.clone();
            follower.follow(command_log);
            follower
        });
        let own_hosts = crate::hosts::OwnHosts::of_this_computer(&options.allowed_hosts);
        let (messages, inbox) = mpsc::channel();
        let runner = MatchRunner::new(now, options, log, registry, command_log);
        sockets.spawn(http::serve(listener, own_hosts, messages.clone()));
        let (open, closed) = oneshot::channel();
        let sockets = Some((open, thread::spawn(move || _ = sockets.block_on(closed))));
        let runner = Some(thread::spawn(move || runner.run(&inbox, lost)));
        Ok(Self { address, follower, messages, runner, sockets })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The valley as the server started, which follows the match wherever it is run. It is given once.
    pub fn follower(&mut self) -> Option<Valley> {
        self.follower.take()
    }

    /// Whether it has stopped by itself. [`Self::stop`] then says why.
    pub fn has_failed(&self) -> bool {
        self.runner.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn stop(mut self) -> Result<Ending> {
        self.end()
    }

    fn end(&mut self) -> Result<Ending> {
        _ = self.messages.send(Message::Stop);
        let outcome = self.runner.take().and_then(|runner| runner.join().ok());
        if let Some((open, thread)) = self.sockets.take() {
            drop(open);
            _ = thread.join();
        }
        outcome.unwrap_or_else(|| Err(Error::Failed("the match ended on a fault of Wildreel's own".into())))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.end();
    }
}
