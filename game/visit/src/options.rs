use crate::HostName;
use std::{
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// A match that is there already goes on.
    pub log: PathBuf,
    pub address: SocketAddr,
    /// Names by which it may be called, besides the computer's own.
    pub allowed_hosts: Vec<HostName>,
    /// How long a tick waits for all players. With none, ticks keep to the clock.
    pub lockstep: Option<Duration>,
    /// In lockstep, the first tick waits for so many players.
    pub quorum: usize,
    /// How many a new player is given.
    pub animals: u32,
    /// Whether [`crate::Server::follower`] is wanted.
    pub is_followed: bool,
}

impl Options {
    pub fn new(log: PathBuf) -> Self {
        let address = (Ipv4Addr::LOCALHOST, 8080).into();
        Self { log, address, allowed_hosts: Vec::new(), lockstep: None, quorum: 1, animals: 3, is_followed: false }
    }
}
