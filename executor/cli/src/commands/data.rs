//! `data`: a copy of the built-in data, to edit and then use with `--data`.

use crate::{arguments::OutputArgs, console::print_result};
use base::{
    Result,
    data::Data,
    store::{self, Output},
};
use std::path::{Path, PathBuf};

pub fn write(built_in: &Data, out: &OutputArgs) -> Result<()> {
    let files = built_in.built_in_files();
    let paths: Vec<PathBuf> = files.iter().map(|file| path_within(&out.path, file.path())).collect();
    // Before any folder is made, so that a refusal leaves nothing behind.
    paths.iter().try_for_each(|path| out.replace().check(path))?;
    let mut outputs = Vec::new();
    for (file, path) in files.iter().zip(&paths) {
        store::make_folder(path.parent().unwrap_or(&out.path))?;
        outputs.push(Output::create(path, out.replace())?.filled(file.contents())?);
    }
    Output::finish_together(outputs)?;
    print_result(out.path.display());
    Ok(())
}

/// `--data` ignores letter case, so a second spelling of a name would hide the user's file or folder.
fn path_within(folder: &Path, relative: &Path) -> PathBuf {
    relative.iter().fold(folder.to_owned(), |folder, name| {
        store::find_in_any_case(&folder, &name.to_string_lossy()).unwrap_or_else(|| folder.join(name))
    })
}
