//! The server, over real sockets on loopback.

mod actions;
mod client;
mod limits;
mod matches;
