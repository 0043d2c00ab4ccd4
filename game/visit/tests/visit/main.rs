//! The server, over real sockets on loopback.

mod actions;
mod client;
mod cross_site;
mod limits;
mod matches;
