//! `wildreel data`, which writes the built-in data as a starting point.

use crate::desk::{Desk, SMALL};
use std::{fs, path::Path};

fn assert_same_files(expected: &Path, found: &Path) {
    if expected.is_file() {
        assert!(fs::read(expected).unwrap() == fs::read(found).unwrap(), "{} differs", found.display());
        return;
    }
    assert_eq!(expected.read_dir().unwrap().count(), found.read_dir().unwrap().count(), "{}", found.display());
    for entry in expected.read_dir().unwrap().map(Result::unwrap) {
        assert_same_files(&entry.path(), &found.join(entry.file_name()));
    }
}

#[test]
fn the_written_data_is_whole_and_gives_the_same_history() {
    let desk = Desk::new();
    assert_eq!(desk.run("data -o new/mine"), "new/mine\n");
    assert_same_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../data"), &desk.path("new/mine"));

    desk.run(&format!("simulate {SMALL} --days 2 -o built-in"));
    desk.run(&format!("simulate {SMALL} --days 2 --data new/mine -o written"));
    for result in ["events.jsonl", "population.csv", "food.csv"] {
        let expected = desk.read(&format!("built-in/{result}"));
        assert!(expected.lines().count() > 1 && expected == desk.read(&format!("written/{result}")), "{result}");
    }
}

#[test]
fn an_edited_file_is_replaced_only_by_force_in_any_letter_case() {
    for (folder, name) in [("species", "wolf.toml"), ("Species", "Wolf.TOML")] {
        let desk = Desk::new();
        let edited = format!("mine/{folder}/{name}");
        let added = format!("mine/{folder}/boar.toml");
        desk.write(&edited, "edited");
        desk.write(&added, "added");
        desk.refuse(1, "data -o mine", &[&edited, "--force"]);
        assert_eq!(desk.list("mine"), [folder]);
        assert_eq!(desk.list(&format!("mine/{folder}")).len(), 2);
        assert_eq!(desk.read(&edited), "edited");

        desk.run("data -o mine --force");
        assert_eq!(desk.read(&edited), built_in::data().text("species/wolf.toml").unwrap().1);
        assert_eq!(desk.read(&added), "added");
    }
}

#[test]
fn a_write_that_fails_leaves_no_file() {
    let desk = Desk::new();
    desk.write("mine/species", "a file where a folder must go");
    desk.refuse(1, "data -o mine", &["mine/species", "cannot be made a folder"]);
    for folder in desk.list("mine").iter().filter(|name| *name != "species") {
        assert!(desk.list(&format!("mine/{folder}")).is_empty(), "{folder}");
    }
}
