//! Experiments, as `compare` runs them.

use crate::{
    desk::{Desk, share, wait_for},
    screen::Running,
};
use serde_json::Value;
use std::{fs, process::Stdio};

const TABLES: [&str; 6] = ["differences.csv", "food.csv", "genes.csv", "population.csv", "runs.csv", "woods.csv"];
const LAND: &str = "valley_size_m = 768\n";

/// With `usual.toml`, and `cull.toml`, which takes the rabbits away.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("usual.toml", LAND);
    desk.write("cull.toml", format!("{LAND}[[intervention]]\nremove = 'rabbit'\n"));
    desk
}

fn tables(desk: &Desk, folder: &str) -> [String; 6] {
    TABLES.map(|name| desk.read(&format!("{folder}/{name}")))
}

fn kept_runs(desk: &Desk) -> Vec<String> {
    let names = if desk.path("out/runs").exists() { desk.list("out/runs") } else { Vec::new() };
    names.into_iter().filter(|name| !name.starts_with('.')).collect()
}

#[test]
fn each_run_is_that_of_simulate_and_the_page_says_what_differed() {
    let desk = desk();
    let said = desk.run("compare usual.toml cull.toml --seeds 6 --years 0.5 -o out");
    assert!(said.contains("No rabbit was left on 6 of 6 seeds under cull, and on 0 under usual."), "{said}");
    assert!(said.contains("The rabbit count was") && said.contains("within chance"), "{said}");
    let [_, _, _, population, runs, woods] = tables(&desk, "out");
    assert!(population.starts_with("settings,seed,day,species,count\n"));
    for (name, seed) in [("usual", 1), ("cull", 1), ("usual", 5), ("cull", 6)] {
        let summary = desk.run(&format!("simulate --settings {name}.toml --seed {seed} --years 0.5 --force -o one"));
        let summary: Value = serde_json::from_str(&summary).unwrap();
        let key = format!("{name},{seed},");
        assert!(runs.contains(&format!("{key}{}\n", summary["checksum"].as_str().unwrap())), "{key}");
        let own: Vec<&str> = population.lines().filter_map(|row| row.strip_prefix(&key)).collect();
        assert_eq!(own, desk.read("one/population.csv").lines().skip(1).collect::<Vec<_>>());
        let last_day: Vec<_> =
            woods.lines().filter_map(|row| row.strip_prefix(&format!("{key}4,"))?.split(',').nth(1)).collect();
        assert!(desk.read("one/woods.csv").ends_with(&format!("\n4,{}\n", last_day.join(","))), "{key}");
    }
    let page = desk.read("out/report.html");
    assert!(page.contains("No rabbit was left") && page.contains("alt=\"lake: cull\"") && page.contains("<svg"));
}

#[test]
fn a_stopped_experiment_goes_on_to_the_same_tables_and_redoes_only_what_is_lacking_damaged_or_changed() {
    let desk = desk().with_no_graphics();
    let call = "compare usual.toml cull.toml --seeds 4 --years 1";
    let notes = |more: &str| desk.expect(0, desk.command("wildreel", &format!("{call} {more}"))).1;
    assert!(notes("-o whole").contains("no views of the land"));
    let mut command = desk.command("wildreel", &format!("{call} --jobs 1 -o out"));
    let mut first = Running(command.stderr(Stdio::null()).spawn().unwrap());
    wait_for("a run", || kept_runs(&desk).pop());
    assert_eq!(first.interrupt(), Some(1));
    assert_eq!(desk.list("out"), ["runs"]);
    let done = kept_runs(&desk).len();
    assert!(notes("-o out").contains(&format!("{done} of 8 runs are already done")));
    assert_eq!(tables(&desk, "out"), tables(&desk, "whole"));

    desk.refuse(1, &format!("{call} -o out"), &["population.csv", "--force"]);
    let damaged = desk.path(&format!("out/runs/{}", kept_runs(&desk)[0]));
    fs::write(&damaged, &fs::read(&damaged).unwrap()[..500]).unwrap();
    assert!(notes("--force -o out").contains("7 of 8 runs"));
    assert_eq!(tables(&desk, "out"), tables(&desk, "whole"));
    desk.write("cull.toml", LAND);
    desk.write("usual.toml", format!("{LAND}animal_density = 0.5\n"));
    assert!(notes("--force -o out").contains("4 of 8 runs"));
    assert_ne!(tables(&desk, "out"), tables(&desk, "whole"));
}

#[test]
fn a_kept_run_is_not_used_once_a_plant_a_biome_or_the_region_has_changed() {
    let desk = desk().with_no_graphics();
    desk.run("data -o my");
    let is_reused = || {
        let call = "compare usual.toml cull.toml --seeds 1 --years 0.05 --data my --force -o out";
        desk.expect(0, desk.command("wildreel", call)).1.contains("runs are already done")
    };
    assert!(!is_reused());
    for (file, old, new) in [
        ("my/plants/oak.toml", "palatability = 1.2", "palatability = 0.2"),
        ("my/biomes/forest.toml", "per_hectare = 105", "per_hectare = 90"),
        ("my/regions/alpine.toml", "strongest = 0.31", "strongest = 0.3"),
    ] {
        assert!(is_reused(), "{file}");
        desk.write(file, desk.read(file).replace(old, new));
        assert!(!is_reused(), "{file}");
    }
}

#[test]
fn a_bad_call_or_settings_file_is_refused_before_any_run() {
    let desk = desk();
    desk.write("typo.toml", "valley_size_m = 768\nanimal_densty = 2\n");
    desk.write("ghost.toml", "[[intervention]]\nremove = 'yeti'\n");
    desk.write("other/Usual.toml", LAND);
    let before = desk.list(".");
    desk.refuse(1, "compare usual.toml typo.toml -o out", &["typo.toml", "animal_densty", "2"]);
    desk.refuse(1, "compare usual.toml ghost.toml -o out", &["ghost.toml", "yeti"]);
    desk.refuse(1, "compare usual.toml absent.toml -o out", &["absent.toml"]);
    desk.refuse(2, "compare usual.toml other/Usual.toml -o out", &["other/Usual.toml", "rename"]);
    desk.refuse(2, "compare usual.toml -o out", &["SETTINGS.toml"]);
    desk.refuse(2, "compare usual.toml cull.toml --seeds 101 -o out", &["--seeds"]);
    assert_eq!(desk.list("."), before);
}

#[test]
fn the_names_of_files_stay_text_in_the_tables_and_the_page() {
    let desk = desk().with_no_graphics();
    desk.write("=1+1,é.toml", LAND);
    desk.write("<script>.toml", LAND);
    let said = desk.run("compare =1+1,é.toml <script>.toml --seeds 3 --years 0.2 -o out");
    assert!(said.lines().count() == 1 && said.contains("within chance"), "{said}");
    let runs = desk.read("out/runs.csv");
    assert!(runs.starts_with("\u{feff}settings,seed,checksum\n\"'=1+1,é\",1,"), "{runs}");
    let page = desk.read("out/report.html");
    assert!(!page.contains("<script>") && page.contains("&lt;script&gt;"));
}

#[test]
fn a_task_of_a_job_array_does_one_run_and_the_last_job_gathers_them() {
    let desk = desk().with_no_graphics();
    let call = "compare usual.toml cull.toml --seeds 2 --years 0.2 -o out";
    let task = |number: &str, code| {
        let mut command = desk.command("wildreel", &format!("{call} --array-task"));
        command.env("SLURM_ARRAY_TASK_ID", number);
        desk.expect(code, command).1
    };
    task("3", 0);
    task("0", 0);
    assert!(task("4", 2).contains("from 0 to 3"));
    assert_eq!(desk.list("out"), ["runs"]);
    assert!(desk.expect(0, desk.command("wildreel", call)).1.contains("2 of 4 runs are already done"));
    desk.with_only(&[]).refuse(1, &format!("{call} --slurm"), &["sbatch"]);
}

#[test]
fn the_film_shows_one_place_under_each_treatment_the_animals_and_a_chart_and_says_what_was_measured() {
    let desk = desk();
    desk.write("cull.toml", format!("{LAND}[[intervention]]\nremove = 'deer'\n"));
    desk.write("wide.toml", "valley_size_m = 1024\n");
    desk.refuse(2, "compare usual.toml wide.toml --film -o out", &["usual", "wide", "different lands"]);
    let call = "compare usual.toml cull.toml --seeds 1 --years 4 --film --preview -o out";
    let (_, notes) = desk.expect(0, desk.command("wildreel", call));
    assert!(notes.contains("usual: This valley is 768 m across, and too small"), "{notes}");

    let episode = film::Episode::read(&desk.path("out/film.toml")).unwrap();
    assert!(fs::metadata(desk.path("out/film.mp4")).unwrap().len() > 100_000);
    let said = film::narration::spoken_texts(&episode).join(" ");
    let woods = desk.read("out/woods.csv");
    for name in ["usual", "cull"] {
        let count = woods.lines().find_map(|row| row.strip_prefix(&format!("{name},1,32,young_trees,"))).unwrap();
        assert!(said.contains(&format!("Under “{name}”, this valley ended with {count} young trees.")), "{said}");
    }
    assert!(said.contains("none under “cull”") && said.contains("too few runs"), "{said}");
    assert!(desk.read("out/film.srt").contains("forecast"));
    let is_of_deer = |shot| episode.species_of(shot).is_some_and(|it| episode.footage().species[it].name == "deer");
    assert!(episode.shots().iter().any(is_of_deer));

    let frame = |name: &str, is_wanted: &dyn Fn(&film::Shot) -> bool| {
        let (start, shot) = episode.timeline().find(|(_, shot)| is_wanted(shot)).unwrap();
        let at = start + shot.seconds * 0.7;
        desk.run(&format!("render out/{name}.toml --at {at} --size 480x270 --quality draft --force -o at.png"));
        desk.picture("at.png")
    };
    // The same frame, with the land of the start in place of that of the end.
    let [start, end] = ["Cull, year 0", "Cull, year 4"]
        .map(|caption| &episode.shots().iter().find(|shot| shot.caption.as_deref() == Some(caption)).unwrap().story);
    desk.write("out/bare.toml", desk.read("out/film.toml").replace(&format!("{end:?}"), &format!("{start:?}")));
    let [grown, bare] = ["film", "bare"].map(|name| frame(name, &|shot| shot.story == *end));
    let changed = grown.pixels().zip(bare.pixels()).filter(|(a, b)| a[1].abs_diff(b[1]) > 25).count();
    assert!(changed > 500, "{changed}");
    fs::remove_file(desk.path("out/bare.toml")).unwrap();
    let chart = frame("film", &|shot| episode.footage().chart(&shot.story).is_some());
    assert!(share(&chart, |[red, green, blue]| red > 220 && green < 170 && blue < 90) > 0.001);

    desk.refuse(1, call, &["--force"]);
    desk.write("out/film.toml", desk.read("out/film.toml").replace("What If?", "Deer"));
    desk.refuse(1, &format!("{call} --force"), &["film.toml", "kept"]);
}
