//! Every kind of file, spoiled in each usual way, under a cap of 2 GB on memory.

use crate::desk::Desk;
use std::fs;

const MEMORY_CAP: &str = "ulimit -v 2000000";
const WITH_DATA: &str = "plan --data mine --world valley.rgs --people 1 --length 1 -o new.toml";

/// A fixture, where it is put, and a command that reads it there.
const READERS: [(&str, &str, &str); 13] = [
    ("settings.toml", "bad.toml", "simulate --settings bad.toml --seconds 1 -o run"),
    ("species.toml", "bad.toml", "species check bad.toml"),
    ("biome.toml", "mine/biomes/bad.toml", WITH_DATA),
    ("plants.toml", "mine/plants.toml", WITH_DATA),
    ("life.toml", "mine/people/life.toml", WITH_DATA),
    ("crafts.toml", "mine/people/crafts.toml", WITH_DATA),
    ("narration.toml", "mine/narration/titles.toml", WITH_DATA),
    ("episode.toml", "bad.toml", "render bad.toml --size 32x18 --frames 0..1 -o frames"),
    ("episode.footage", "episode.footage", "render episode.toml --size 32x18 --frames 0..1 -o frames"),
    ("valley.rgs", "bad.rgs", "world --world bad.rgs -o map.png"),
    ("valley.save", "bad.save", "simulate --resume bad.save --seconds 1 -o run"),
    ("match.jsonl", "bad.jsonl", "simulate --match bad.jsonl -o run"),
    ("hill.asc", "bad.asc", "world --heightmap bad.asc -o map.png"),
];

fn assert_refused(desk: &Desk, arguments: &str, words: &[&str]) {
    let (printed, said) = desk.expect(1, desk.limited(MEMORY_CAP, arguments));
    assert!(printed.is_empty() && words.iter().all(|word| said.contains(word)), "{arguments}, {words:?}: {said}");
}

/// `spoil` is given a fixture's name and bytes, and passes over a kind that the fault does not apply to.
fn each_is_refused(cause: &str, spoil: impl Fn(&str, Vec<u8>) -> Option<Vec<u8>>, then: impl Fn(&fs::File)) {
    for (fixture, place, arguments) in READERS {
        let desk = Desk::with_fixtures();
        desk.write("hill.asc", "ncols 2\nnrows 2\ncellsize 100\n1 2\n3 4\n");
        let Some(bytes) = spoil(fixture, fs::read(desk.path(fixture)).unwrap()) else { continue };
        desk.write(place, bytes);
        then(&fs::File::options().write(true).open(desk.path(place)).unwrap());
        assert_refused(&desk, arguments, &[place, cause]);
    }
}

#[test]
fn an_empty_file_is_refused() {
    each_is_refused("", |_, _| Some(Vec::new()), |_| ());
}

#[test]
fn a_truncated_file_is_refused() {
    let cut = |name: &str, mut bytes: Vec<u8>| {
        let half = bytes.len() / 2;
        let in_a_line = || half + bytes[half..].iter().position(|&byte| byte == b'=').unwrap() + 1;
        bytes.truncate(if name.ends_with(".toml") { in_a_line() } else { half });
        Some(bytes)
    };
    each_is_refused("", cut, |_| ());
}

#[test]
fn an_oversized_file_is_refused_with_the_limit() {
    each_is_refused("limit of", |_, bytes| Some(bytes), |file| file.set_len(5 << 30).unwrap());
}

#[test]
fn a_file_of_a_newer_version_is_refused() {
    let newer = |name: &str, mut bytes: Vec<u8>| {
        let marks =
            [("version = 1", "version = 9"), ("\"version\":1", "\"version\":9"), ("V0lMRExBTkQB", "V0lMRExBTkQJ")];
        match String::from_utf8(bytes.clone()) {
            Ok(text) => bytes = marks.iter().fold(text, |text, (old, new)| text.replace(old, new)).into(),
            Err(_) => bytes[8] = 9,
        }
        (name != "hill.asc").then_some(bytes)
    };
    each_is_refused("update Wildreel", newer, |_| ());
}

#[test]
fn a_number_that_is_none_is_refused() {
    for word in ["nan", "inf"] {
        let spoil = |name: &str, bytes: Vec<u8>| {
            let text = String::from_utf8(bytes).ok().filter(|_| name.ends_with(".toml"))?;
            let is_number = |line: &&str| line.split_once(" = ").is_some_and(|(_, it)| it.parse::<f64>().is_ok());
            let line = text.lines().filter(is_number).nth(1)?;
            Some(text.replacen(line, &format!("{} = {word}", line.split_once(" = ")?.0), 1).into())
        };
        each_is_refused("line ", spoil, |_| ());
    }
}

#[test]
fn a_scene_that_would_exhaust_the_stack_or_the_memory_is_refused() {
    let desk = Desk::with_fixtures();
    let scene = desk.read("valley.rgs");
    for (text, cause) in [
        (format!("FTAX:0;\n{}", "A[]{".repeat(100_000)), "nested deeper"),
        (scene.replace("Records[Length<u32:37>]", "Records[Length<u32:4000000000>]"), "claims 4000000000 items"),
        (
            scene.replacen("Parent[Index<u32:0>Generation<u32:0>]", "Parent[Index<u32:0>Generation<u32:1>]", 1),
            "own ancestor",
        ),
        ("FBAF\0\0\0\0\x7f\x7f\x7f\x7f".into(), "binary"),
    ] {
        desk.write("bad.rgs", text);
        assert_refused(&desk, "world --world bad.rgs -o map.png", &["bad.rgs", cause]);
    }
}
