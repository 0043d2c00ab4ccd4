//! What each command does.

mod data;
mod doctor;
mod farm;
mod film;
mod land;
mod manual;
mod review;
mod serve;
mod simulate;
mod species;

use crate::arguments::Command;
use base::{Progress, Result, data::Data};

pub fn run(command: Command, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    match command {
        Command::Play(play) => serve::play(&play, built_in, progress),
        Command::Serve(serve) => serve::serve(&serve, built_in, progress),
        Command::Film { plan, movie } => film::film(&plan, &movie, built_in, progress),
        Command::Plan(plan) => film::plan(&plan, built_in, progress),
        Command::Render(request) => film::render(&request, built_in, progress),
        Command::Farm(request) => farm::submit(&request, built_in, progress),
        Command::Review(request) => review::run(&request, built_in, progress),
        Command::Still { view, photo } => land::still(view, &photo, built_in, progress),
        Command::Doctor { fix } => doctor::run(fix, built_in, progress),
        Command::Completions { shell } => manual::print_completions(shell),
        Command::Data(out) => data::write(built_in, &out),
        Command::Man(out) => manual::write_pages(&out),
        Command::Species(command) => species::run(command, built_in, progress),
        Command::World { world, out } => land::save(&world, &out, built_in, progress),
        Command::Simulate(request) => simulate::run(request, built_in, progress),
    }
}
