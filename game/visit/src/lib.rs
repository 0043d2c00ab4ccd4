//! Visitors: a valley whose animals players steer over HTTP, and the log from which their match replays.

mod connections;
mod cross_site;
mod hosts;
mod http;
mod intention;
mod log;
mod options;
mod referee;
mod refusal;
mod roster;
mod server;
mod view;

pub use hosts::HostName;
pub use log::{Ending, log_for, replay};
pub use options::Options;
pub use server::Server;
