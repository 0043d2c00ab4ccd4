//! `completions` and `man`, both made from the arguments' own help.

use crate::{
    arguments::{CliArgs, OutputArgs},
    console::print_result,
};
use base::{
    Result,
    store::{self, Output},
};
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

pub fn print_completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CliArgs::command(), "wildreel", &mut script);
    print_result(String::from_utf8_lossy(&script).trim_end());
    Ok(())
}

pub fn write_pages(out: &OutputArgs) -> Result<()> {
    let mut command = CliArgs::command().disable_help_subcommand(true);
    command.build();
    store::make_folder(&out.path)?;
    Output::finish_together(pages(&command, out)?)?;
    print_result(out.path.display());
    Ok(())
}

/// A command's page, and those of the commands under it.
fn pages(command: &Command, out: &OutputArgs) -> Result<Vec<Output>> {
    let man = Man::new(command.clone());
    let mut page = Output::create(&out.path.join(man.get_filename()), out.replace())?;
    man.render(&mut page).map_err(|cause| page.failure(cause))?;
    command.get_subcommands().try_fold(vec![page], |mut all, below| {
        all.extend(pages(below, out)?);
        Ok(all)
    })
}
