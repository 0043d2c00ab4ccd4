//! What programs may rely on. A snapshot gains lines, and never loses one.

use crate::{
    desk::{Desk, SMALL},
    visitors::{curl, serve},
};
use serde_json::Value;
use std::{collections::BTreeSet, fs, path::Path, process::Command};

type Lines = BTreeSet<String>;

fn assert_snapshot(name: &str, found: &Lines) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots").join(name);
    let promised: Lines = fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
    let listed = |from: &Lines, without| from.difference(without).map(|line| format!("{line}\n")).collect::<String>();
    let lost = listed(&promised, found);
    let new = listed(found, &promised);
    assert!(lost.is_empty(), "these are promised, and are gone:\n{lost}");
    assert!(new.is_empty(), "add these to {}:\n{new}", path.display());
}

/// The path and the type of every value within one.
fn fields(path: &str, value: &Value, found: &mut Lines) {
    let kind = match value {
        Value::Object(object) => {
            return object.iter().for_each(|(key, it)| fields(&format!("{path}.{key}"), it, found));
        }
        Value::Array(items) => return items.iter().for_each(|item| fields(&format!("{path}[]"), item, found)),
        Value::Null => return,
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    found.insert(format!("{path} {kind}"));
}

fn options(desk: &Desk, program: &str, command: &str, found: &mut Lines) {
    let help = desk.expect(0, desk.command(program, &format!("{command} -h"))).0;
    let mut section = "";
    found.insert(format!("{program}{command}"));
    for line in help.lines() {
        let first = line.trim_start().split("  ").next().unwrap();
        match section {
            _ if !line.starts_with(' ') => section = line,
            "Commands:" if first != "help" => options(desk, program, &format!("{command} {first}"), found),
            "Arguments:" | "Options:" if first.starts_with(['-', '<', '[']) && !line.starts_with("        ") => {
                found.insert(format!("{program}{command} {first}"));
            }
            _ => {}
        }
    }
}

#[test]
fn the_command_line_keeps_its_commands_and_options() {
    let desk = Desk::new();
    let mut found = Lines::new();
    ["wildreel", "wildreel-editor"].iter().for_each(|program| options(&desk, program, "", &mut found));
    assert_snapshot("commands.txt", &found);
}

#[test]
fn results_keep_their_fields() {
    let desk = Desk::with_fixtures();
    let mut found = Lines::new();
    let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    desk.run(&format!("simulate {SMALL} --seconds 2 --tracks -o short"));
    for table in ["population.csv", "food.csv", "genes.csv", "tracks.csv", "woods.csv"] {
        let text = desk.read(&format!("short/{table}"));
        found.extend(
            (1..).zip(text.lines().next().unwrap().split(',')).map(|(at, name)| format!("{table} {at} {name}")),
        );
    }
    desk.run(&format!("simulate {SMALL} --years 1 -o year"));
    for event in desk.read("year/events.jsonl").lines().map(json) {
        let kind = event["kind"].as_str().filter(|kind| ["birth", "death", "hunt", "drink"].contains(kind));
        kind.into_iter().for_each(|kind| fields(&format!("events.jsonl {kind}"), &event, &mut found));
    }
    let mut summary = json(&desk.read("year/summary.json"));
    summary["species"] = serde_json::json!({ "deer": summary["species"]["deer"] });
    // Their keys are whatever happened.
    for tally in ["deaths", "events"] {
        summary["species"]["deer"][tally] = summary["species"]["deer"][tally].is_object().then_some(0).into();
    }
    fields("summary.json", &summary, &mut found);
    fields("review", &json(&desk.run("review episode.toml --json")), &mut found);
    fields("scout", &json(&desk.run(&format!("scout {SMALL} --length 5 --json"))), &mut found);
    assert_snapshot("fields.txt", &found);
}

#[test]
fn the_server_keeps_its_routes_and_fields() {
    let desk = Desk::new();
    let mut found = Lines::new();
    let (_server, url) = serve(&desk, &format!("{SMALL} --lockstep"));
    let described = Command::new("curl").args(["-s", "--noproxy", "*", &format!("{url}/openapi.json")]).output();
    let described: Value = serde_json::from_slice(&described.unwrap().stdout).unwrap();
    let entries = |value: &Value| value.as_object().cloned().unwrap_or_default();
    for (route, methods) in entries(&described["paths"]) {
        for (method, operation) in entries(&methods) {
            found.extend(entries(&operation["responses"]).keys().map(|status| format!("{method} {route} {status}")));
        }
    }
    for (name, schema) in entries(&described["components"]["schemas"]) {
        found.extend(entries(&schema["properties"]).keys().map(|key| format!("schema {name}.{key}")));
    }
    fields("view", &curl(&url, "[]"), &mut found);
    fields("refusal", &curl(&url, "[1]"), &mut found);
    assert_snapshot("routes.txt", &found);
}

#[test]
fn bash_completes_an_option_and_every_command_has_a_man_page() {
    let desk = Desk::new();
    desk.write("completions", desk.run("completions bash"));
    let press_tab =
        "source completions; COMP_WORDS=(wildreel film --no-k); COMP_CWORD=2; _wildreel wildreel --no-k film";
    let mut bash = Command::new("bash");
    bash.args(["-c", &format!("{press_tab}; echo ${{COMPREPLY[@]}}")]).current_dir(desk.path("."));
    assert_eq!(desk.expect(0, bash).0, "--no-kills\n");

    desk.run("man -o man");
    assert!(desk.read("man/wildreel.1").contains("wildreel\\-farm(1)"));
    assert!(desk.read("man/wildreel-species-show.1").contains("close\\-up"));
    desk.refuse(1, "man -o man", &["wildreel.1: already exists"]);
}
