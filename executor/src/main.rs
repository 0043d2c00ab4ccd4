//! The `wildreel` program: arguments in, library calls out.

mod arguments;
mod commands;
mod console;
mod doctor;
mod filming;
mod review;
mod serving;
mod source;
mod species;

use arguments::Arguments;
use clap::Parser;
use console::Console;
use std::process::ExitCode;
use wild::Error;

fn main() -> ExitCode {
    let command = Arguments::parse().into_command();
    game::silence_engine_log();
    minds::register();
    let outcome = commands::run(command, &mut Console::new());
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::complain(&error);
            ExitCode::from(if matches!(error, Error::WrongCall(_)) { 2 } else { 1 })
        }
    }
}
