//! The `wildreel` program. This file is compiled again after every edit of `data/`, so the code is in `cli/`.

fn main() -> std::process::ExitCode {
    cli::main(&built_in::data())
}
