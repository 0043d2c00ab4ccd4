//! The `wildreel-editor` program. This file is compiled again after every edit of `data/`, so the code is in `plugin/`.

fn main() -> std::process::ExitCode {
    editor_plugin::main(&built_in::data())
}
