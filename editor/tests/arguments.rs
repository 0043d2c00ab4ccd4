//! Having a test here also makes `cargo test` build the editor for the `tests` crate.

use std::process::Command;

#[test]
fn a_missing_scene_is_named_before_any_window_opens() {
    let output = Command::new(env!("CARGO_BIN_EXE_wildreel-editor")).arg("nowhere.rgs").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("nowhere.rgs: cannot be read"));
}
