//! What each command does.

mod compare;
mod data;
mod doctor;
mod farm;
mod film;
mod land;
mod manual;
mod retake;
mod review;
mod serve;
mod sheet;
mod simulate;
mod species;

use crate::arguments::CliCommand;
use base::{Progress, Result, data::Data};

pub fn run(command: CliCommand, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    match command {
        CliCommand::Play(play) => serve::play(&play, built_in, progress),
        CliCommand::Serve(serve) => serve::serve(&serve, built_in, progress),
        CliCommand::Film { plan, movie } => film::film(&plan, &movie, built_in, progress),
        CliCommand::Plan(plan) => film::plan(&plan, built_in, progress),
        CliCommand::Scout { brief, json } => film::scout(&brief, json, built_in, progress),
        CliCommand::Retake(request) => retake::run(&request, built_in, progress),
        CliCommand::Script { episode } => film::script(&episode),
        CliCommand::Render(request) => film::render(&request, built_in, progress),
        CliCommand::Farm(request) => farm::submit(&request, built_in, progress),
        CliCommand::Review(request) => review::run(&request, built_in, progress),
        CliCommand::Still { view, photo } => land::still(&view, &photo, built_in, progress),
        CliCommand::Doctor { fix } => doctor::run(fix, built_in, progress),
        CliCommand::Completions { shell } => manual::print_completions(shell),
        CliCommand::Data(out) => data::write(built_in, &out),
        CliCommand::Man(out) => manual::write_pages(&out),
        CliCommand::Species(command) => species::run(command, built_in, progress),
        CliCommand::World { world, out } => land::save(&world, &out, built_in, progress),
        CliCommand::Compare(request) => compare::run(&request, built_in, progress),
        CliCommand::Simulate(request) => simulate::run(request, built_in, progress),
    }
}
