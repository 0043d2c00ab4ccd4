//! The command line of `wildreel`: arguments in, library calls out.

mod arguments;
mod background;
mod commands;
mod console;
mod source;
mod values;

use arguments::CliArgs;
use base::{Error, data::Data};
use clap::Parser;
use console::Console;
use std::process::ExitCode;

/// Runs the command that the command line names, with the data that the program has compiled in.
pub fn main(built_in: &Data) -> ExitCode {
    let command = CliArgs::parse().into_command();
    game::silence_engine_log();
    minds::register();
    let outcome = commands::run(command, built_in, &mut Console::new());
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::print_error(&error);
            ExitCode::from(if matches!(error, Error::WrongCall(_)) { 2 } else { 1 })
        }
    }
}
