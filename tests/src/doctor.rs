use crate::desk::Desk;
use std::process::Command;

/// For a user whose data folder is empty.
fn doctor(desk: &Desk, arguments: &str) -> Command {
    let mut command = desk.command("wildreel", arguments);
    command.env("XDG_DATA_HOME", desk.path("home")).env_remove("WILDREEL_VOICE");
    command
}

#[test]
fn a_missing_voice_is_named_but_is_no_failure_and_nothing_is_written() {
    let desk = Desk::new();
    let (printed, _) = desk.expect(0, doctor(&desk, "doctor"));
    for row in [
        "ok       ffmpeg",
        "ok       display (",
        "through EGL)",
        "ok       fallback voice",
        "Piper is not installed. Run: wildreel doctor --fix",
    ] {
        assert!(printed.contains(row), "{printed}");
    }
    assert_eq!(desk.list("."), ["small.toml"]);
}

#[test]
fn on_a_bare_machine_each_thing_comes_with_its_command() {
    let desk = Desk::new().with_only(&[]).with_no_graphics();
    let (printed, said) = desk.expect(1, doctor(&desk, "doctor"));
    assert_eq!(printed.lines().filter(|row| row.starts_with("missing")).count(), 4, "{printed}");
    assert!(
        ["ffmpeg", "libegl1", "espeak-ng"].iter().all(|package| printed.contains(&format!("apt install {package}"))),
        "{printed}"
    );
    assert!(said.contains("no film can be made"), "{said}");
}

#[test]
fn a_fix_that_fails_says_why_and_what_happens_instead() {
    let desk = Desk::new().with_only(&["ffmpeg", "espeak-ng"]);
    let (printed, said) = desk.expect(1, doctor(&desk, "doctor --fix"));
    assert!(said.contains("apt install python3-venv") && said.contains("fallback"), "{said}");
    assert!(printed.contains("missing  voice") && printed.contains("ok       fallback voice"), "{printed}");
}

#[test]
fn ffmpeg_without_its_encoder_and_a_missing_graphics_driver_are_not_taken_for_good() {
    let desk = Desk::new();
    desk.wrap_tool("ffmpeg", "echo 'configuration: --disable-gpl'; exit");
    let (printed, _) = desk.expect(0, doctor(&desk, "doctor"));
    assert!(printed.contains("missing  ffmpeg") && printed.contains("without libx264"), "{printed}");
    let desk = desk.with_no_graphics();
    assert!(desk.expect(1, doctor(&desk, "doctor")).0.contains("missing  display"));
}

#[test]
fn every_python_program_is_started_with_telemetry_off() {
    let desk = Desk::new();
    // An environment whose programs all note what they were given, and do nothing else.
    let program = "#!/bin/sh\necho \"${0##*/} $ORT_DISABLE_TELEMETRY $HF_HUB_DISABLE_TELEMETRY\" >> started\n";
    desk.write("program", program);
    desk.wrap_tool(
        "python3",
        r#". ./program; mkdir -p "$4/bin"; for name in python piper hf; do install program "$4/bin/$name"; done; exit"#,
    );
    desk.write("home/wildreel/voice/models/en/en_GB/cori/high/en_GB-cori-high.onnx", "");
    let mut fix = doctor(&desk, "doctor --fix");
    fix.env("ORT_DISABLE_TELEMETRY", "0").env_remove("HF_HUB_DISABLE_TELEMETRY");
    desk.expect(1, fix);
    let started = desk.read("started");
    let distinct: std::collections::BTreeSet<&str> = started.lines().collect();
    assert_eq!(Vec::from_iter(distinct), ["hf 1 1", "piper 1 1", "python 1 1", "python3 1 1"]);
}
