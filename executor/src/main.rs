//! The `wildreel` program: arguments in, library calls out.

mod arguments;
mod console;
mod doctor;
mod farming;
mod filming;
mod growing;
mod land;
mod manual;
mod review;
mod serving;
mod simulation;
mod source;
mod species;
mod values;

use arguments::{Arguments, Command};
use base::{Error, Progress, Result};
use clap::Parser;
use console::Console;
use std::process::ExitCode;

fn main() -> ExitCode {
    let command = Arguments::parse().into_command();
    game::silence_engine_log();
    minds::register();
    let outcome = run(command, &mut Console::new());
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::complain(&error);
            ExitCode::from(if matches!(error, Error::WrongCall(_)) { 2 } else { 1 })
        }
    }
}

fn run(command: Command, progress: &mut dyn Progress) -> Result<()> {
    match command {
        Command::Play(play) => serving::play(&play, progress),
        Command::Serve(serve) => serving::serve(&serve, progress),
        Command::Film { plan, movie } => filming::film(&plan, &movie, progress),
        Command::Plan(plan) => filming::plan(&plan, progress),
        Command::Render(request) => filming::render(&request, progress),
        Command::Farm(request) => farming::submit(&request, progress),
        Command::Review(request) => review::run(&request, progress),
        Command::Still { view, photo } => land::still(view, &photo, progress),
        Command::Doctor { fix } => doctor::run(fix, progress),
        Command::Completions { shell } => manual::print_completions(shell),
        Command::Man(out) => manual::write_pages(&out),
        Command::Species(command) => species::run(command, progress),
        Command::World { world, out } => land::save(&world, &out, progress),
        Command::Simulate(request) => simulation::run(request, progress),
    }
}
