//! Stored forms may change only through a migration, and the frozen fixtures lose nothing on the way.

use crate::desk::Desk;
use base::store::packed::{Document, Failure, Format, Migration};
use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use film::{Episode, Footage};
use rmpv::Value;
use std::{
    fs,
    path::{Path, PathBuf},
};
use wild::{
    design::Design,
    life::{Gene, MatchTracks, RULES_VERSION, Valley},
};

const OLD_SAVES: [&str; 4] = ["v1/valley.save", "v1/played.save", "v1/camp.save", "v1/steered.save"];
const OLD_EPISODES: [&str; 4] = ["v1/episode.toml", "v1/clip-0001.toml", "v1/people.toml", "v1/model.toml"];
const OLD_SCENES: [&str; 2] = ["v1/valley.rgs", "v1/handmade.rgs"];
const LATER: [&str; 10] = [
    "v3/woods.save",
    "v2/what-if.toml",
    "v2/played.save",
    "v3/expedition.save",
    "v3/larches.save",
    "v3/dens.save",
    "v2/larches.toml",
    "v2/short.toml",
    "v2/larches.rgs",
    "v3/waters.rgs",
];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

/// A fixture's packed data, with its format.
fn packed(name: &str) -> (Format, Vec<u8>) {
    match name.rsplit('.').next().unwrap() {
        "save" => (Valley::SAVE_FORMAT, fs::read(fixture(name)).unwrap()),
        "toml" => (Footage::FORMAT, fs::read(fixture(name).with_extension("footage")).unwrap()),
        _ => {
            let scene = fs::read_to_string(fixture(name)).unwrap();
            let blob = &scene[scene.find(&BASE64.encode("WILDLA")).unwrap()..];
            (Design::FORMAT, BASE64.decode(blob.split(['"', '>']).next().unwrap()).unwrap())
        }
    }
}

/// What this release writes after opening a fixture.
fn repacked(name: &str) -> Vec<u8> {
    match name.rsplit('.').next().unwrap() {
        "save" => {
            let (valley, play) = Valley::read_with::<Value>(&fixture(name)).unwrap();
            valley.pack_with(play)
        }
        "toml" => Episode::read(&fixture(name)).unwrap().footage().pack(),
        _ => Design::unpack(&packed(name).1).unwrap().pack(),
    }
}

/// The path of the first value of `part` that `whole` lacks or has otherwise.
fn first_lost(part: &Value, whole: &Value) -> Option<String> {
    match (part, whole) {
        (Value::Map(fields), Value::Map(others)) => fields.iter().find_map(|(key, value)| {
            let other = others.iter().find(|other| other.0 == *key);
            other.map_or(Some(String::new()), |other| first_lost(value, &other.1)).map(|rest| format!("{key}.{rest}"))
        }),
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            items.iter().zip(others).find_map(|(item, other)| first_lost(item, other)).map(|rest| format!("*.{rest}"))
        }
        _ => (part != whole).then(String::new),
    }
}

fn followed_by(format: &Format, step: Migration) -> Format {
    Format { migrations: [format.migrations, &[step]].concat().leak(), ..*format }
}

fn items(value: &Value) -> Vec<&Value> {
    match value {
        Value::Map(fields) => fields.iter().map(|field| &field.1).collect(),
        list => list.as_array().unwrap().iter().collect(),
    }
}

#[test]
fn every_value_of_a_fixture_is_still_there_once_it_is_opened_and_written_again() {
    minds::register();
    for name in OLD_SAVES.iter().chain(&OLD_EPISODES).chain(&OLD_SCENES).chain(&LATER) {
        let (format, bytes) = packed(name);
        let [stored, kept] = [bytes, repacked(name)].map(|bytes| format.unpack::<Value>(&bytes).unwrap());
        assert_eq!(first_lost(&stored, &kept), None, "{name}");
    }
}

/// If this fails, give the format a migration that makes the change, and freeze a file of the new version.
#[test]
fn nothing_is_written_that_the_migrations_do_not_account_for() {
    for name in [
        "v1/camp.save",
        "v1/steered.save",
        "v2/played.save",
        "v3/larches.save",
        "v3/dens.save",
        "v3/woods.save",
        "v2/what-if.toml",
        "v2/larches.toml",
        "v2/short.toml",
        "v2/larches.rgs",
        "v3/waters.rgs",
        "v1/clip-0001.toml",
        "v1/people.toml",
        "v1/model.toml",
        "v1/handmade.rgs",
    ] {
        let (format, bytes) = packed(name);
        let [stored, written] = [bytes, repacked(name)].map(|bytes| format.unpack::<Value>(&bytes).unwrap());
        assert_eq!(first_lost(&written, &stored), None, "{name}");
    }
    let log = fs::read_to_string(fixture("v2/match.jsonl")).unwrap();
    let line = log.lines().find(|line| line.contains("\"tracks\":")).unwrap();
    let bytes =
        BASE64.decode(serde_json::from_str::<serde_json::Value>(line).unwrap()["tracks"].as_str().unwrap()).unwrap();
    let format = MatchTracks::FORMAT;
    let written = format.pack(&format.unpack::<MatchTracks>(&bytes).unwrap());
    assert!(format.unpack::<Value>(&written).unwrap() == format.unpack::<Value>(&bytes).unwrap());
}

#[test]
fn version_1_genes_keep_their_meaning() {
    let as_written = Format { migrations: &[], ..Valley::SAVE_FORMAT };
    let old = as_written.unpack::<Value>(&packed("v1/played.save").1).unwrap();
    let (valley, play) = Valley::read_with::<Value>(&fixture("v1/played.save")).unwrap();
    let places = [(Gene::Speed, 0), (Gene::Size, 1), (Gene::Moisture, 4), (Gene::Height, 5), (Gene::Breeding, 8)];
    let means = |play: &Value| play["census"]["samples"][0]["genes"][1].clone();
    for (gene, place) in places {
        for (stored, animal) in items(&old["animals"]).into_iter().zip(valley.animals()) {
            assert_eq!(stored["genes"][place], Value::F32(animal.genes[gene]));
        }
        assert_eq!(means(&old["play"])[place], means(play.as_ref().unwrap())[&*gene.to_string()]);
    }
}

#[test]
fn a_next_version_with_a_new_field_and_a_new_gene_opens_the_old_fixtures_whole() {
    fn for_saves(save: &mut Document) -> Result<(), Failure> {
        save.add_field("animals.*", "wetness", 0.25_f32)?;
        save.add_field("animals.*.genes", "boldness", 1.5_f32)?;
        save.add_field("animals.*.family.pregnancy.father_genes", "boldness", 1.5_f32)
    }
    let next = |name: &str, step: Migration| {
        let (format, bytes) = packed(name);
        let next = followed_by(&format, step).unpack::<Value>(&bytes).unwrap();
        assert_eq!(first_lost(&format.unpack(&bytes).unwrap(), &next), None, "{name}");
        next
    };
    let mut pregnancies = 0;
    for name in OLD_SAVES {
        for animal in items(&next(name, for_saves)["animals"]) {
            assert_eq!([&animal["wetness"], &animal["genes"]["boldness"]], [&Value::F32(0.25), &Value::F32(1.5)]);
            let pregnancy = &animal["family"]["pregnancy"];
            assert!(pregnancy.is_nil() || pregnancy["father_genes"]["boldness"] == Value::F32(1.5));
            pregnancies += usize::from(!pregnancy.is_nil());
        }
    }
    assert!(pregnancies > 0);
    for name in OLD_EPISODES {
        let footage = next(name, |footage| footage.add_field("takes.*.reel.tracks.*.samples.*", "height_m", 0));
        let tracks = items(&footage["takes"]).into_iter().flat_map(|take| items(&take["reel"]["tracks"]));
        let samples: Vec<_> = tracks.flat_map(|track| items(&track["samples"])).collect();
        assert!(!samples.is_empty() && samples.iter().all(|sample| sample["height_m"] == Value::from(0)), "{name}");
    }
    for name in OLD_SCENES {
        let land = next(name, |land| land.add_field("draft.wishes.generator", "region", "alpine"));
        assert_eq!(land["draft"]["wishes"]["generator"]["region"].as_str(), Some("alpine"));
    }
}

#[test]
fn a_save_from_before_a_gene_existed_opens_with_its_usual_value_whatever_the_order_of_the_others() {
    let earlier = followed_by(&Valley::SAVE_FORMAT, |save| {
        save.replace("animals.*.genes", |genes: Value| {
            let others = genes.as_map().unwrap().iter().filter(|gene| gene.0.as_str() != Some("senses"));
            Value::Map(others.rev().cloned().collect())
        })
    });
    let lacking = Valley::SAVE_FORMAT.pack(&earlier.unpack::<Value>(&packed("v1/camp.save").1).unwrap());
    let whole = Valley::read(&fixture("v1/camp.save")).unwrap();
    for (opened, animal) in Valley::unpack(&lacking).unwrap().animals().iter().zip(whole.animals()) {
        assert_eq!(opened.genes[Gene::Senses], 1.0);
        assert!(
            [Gene::Speed, Gene::Height, Gene::Breeding].iter().all(|&gene| opened.genes[gene] == animal.genes[gene])
        );
    }
}

/// If this fails, the rules have changed: raise `RULES_VERSION`, and put it here with the new checksums.
#[test]
fn the_rules_keep_their_version_only_while_saves_keep_their_future() {
    let desk = Desk::with_fixtures();
    let checksums = ["camp", "steered"].map(|name| {
        let summary = desk.run(&format!("simulate --resume {name}.save --years 1 -o {name}"));
        serde_json::from_str::<serde_json::Value>(&summary).unwrap()["checksum"].as_str().unwrap().to_owned()
    });
    assert_eq!((RULES_VERSION, checksums), (6, ["4909e2a083472f45", "4f86a2c510627e05"].map(str::to_owned)));
}
