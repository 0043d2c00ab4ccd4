//! Visitors: a valley whose animals players steer over HTTP, and the log from which their match replays.

mod action_request;
mod api_error;
mod connections;
mod cross_site;
mod hosts;
mod http;
mod log;
mod match_runner;
mod options;
mod player_view;
mod registry;
mod server;

pub use hosts::HostName;
pub use log::{Ending, log_for, replay};
pub use options::Options;
pub use server::Server;
