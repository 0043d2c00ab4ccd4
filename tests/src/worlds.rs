use crate::desk::{Desk, SMALL, is_blue, share};
use base::store::{Output, Replace};
use glam::Vec2;
use serde_json::Value;
use wild::{
    PlaceKind,
    catalog::{Catalog, Settings},
    design::Design,
    life::Valley,
};

fn checksum(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str::<Value>(&desk.run(&format!("simulate {arguments} --force -o run"))).unwrap()["checksum"]
        .clone()
}

#[test]
fn scripts_and_the_batch_give_one_checksum_at_one_thread_and_two() {
    let desk = Desk::new();
    // Enough animals for the batch to be split, and short days so that they are born, die and rot.
    desk.write("crowded.toml", "valley_size_m = 1024\nanimal_density = 20\nday_seconds = 100\n");
    desk.run("world --seed 3 --settings crowded.toml -o valley.rgs");
    let catalog = Catalog::load(&built_in::data()).unwrap();
    let settings = Settings::read(&desk.path("crowded.toml"), &catalog).unwrap();
    let valley =
        Valley::new(game::scene::load(&desk.path("valley.rgs"), &mut ()).unwrap(), &catalog, &settings).unwrap();
    let first_count = valley.animals().len();
    let scripted = game::LiveValley::run_unseen(valley, 4000).unwrap();
    let has_turnover =
        scripted.animals().last().is_some_and(|last| last.id.0 as usize > scripted.animals().len().max(first_count));
    assert!(first_count > 1500 && has_turnover, "{first_count}");
    for threads in [1, 2] {
        assert_eq!(
            checksum(&desk, &format!("--seed 3 --settings crowded.toml --seconds 400 --threads {threads}")),
            scripted.checksum()
        );
    }
}

#[test]
fn a_saved_scene_has_the_history_of_its_seed_however_its_text_was_saved() {
    let desk = Desk::new();
    desk.run(&format!("world {SMALL} -o valley.rgs"));
    desk.write("Windows.RGS", format!("\u{feff}{}", desk.read("valley.rgs").replace('\n', "\r\n")));
    let grown = checksum(&desk, &format!("{SMALL} --seconds 60"));
    for scene in ["valley.rgs", "Windows.RGS"] {
        assert_eq!(checksum(&desk, &format!("--world {scene} --settings small.toml --seconds 60")), grown);
    }
    assert_ne!(checksum(&desk, &format!("{SMALL} --seconds 61")), grown);
}

#[test]
fn moving_the_meadow_node_of_a_scene_moves_the_herd() {
    let desk = Desk::with_fixtures();
    let mut world = game::scene::load(&desk.path("valley.rgs"), &mut ()).unwrap();
    let meadows: Vec<_> = world.places.extract_if(.., |place| place.kind == PlaceKind::Meadow).collect();
    world.spawn_areas.retain(|area| area.species == "deer");
    let first = meadows[0];
    let last = meadows[meadows.len() - 1];
    assert!(first.centre.distance(last.centre) > 100.0);
    for meadow in [first, last] {
        let mut moved = world.clone();
        moved.places.push(meadow);
        game::scene::save(
            &Design::of_world(&moved),
            Output::create(&desk.path("moved.rgs"), Replace::Allowed).unwrap(),
        )
        .unwrap();
        desk.run("simulate --world moved.rgs --days 1 --tracks --force -o run");
        let tracks = desk.read("run/tracks.csv");
        let grazing = tracks.lines().map(|row| row.split(',').collect::<Vec<_>>()).filter(|row| row[3] == "consuming");
        let gaps_m: Vec<f32> = grazing
            .map(|row| Vec2::new(row[4].parse().unwrap(), row[6].parse().unwrap()).distance(meadow.centre))
            .collect();
        let there = gaps_m.iter().filter(|&&gap_m| gap_m < 50.0).count();
        assert!(there * 2 > gaps_m.len(), "{there} of {} grazed at {}", gaps_m.len(), meadow.centre);
    }
}

#[test]
fn simulate_writes_the_promised_files_and_its_births_and_deaths_account_for_the_census() {
    let desk = Desk::new();
    let printed = desk.run(&format!("simulate {SMALL} --days 3 --tracks -o run"));
    assert_eq!(
        desk.list("run"),
        [
            "events.jsonl",
            "food.csv",
            "genes.csv",
            "population.csv",
            "report.html",
            "summary.json",
            "tracks.csv",
            "woods.csv"
        ]
    );
    let [printed, summary] =
        [printed, desk.read("run/summary.json")].map(|text| serde_json::from_str::<Value>(&text).unwrap());
    assert!(printed.as_object().unwrap().iter().all(|(key, value)| summary[key] == *value));
    assert!(
        summary["checksum"].is_string()
            && summary["animal_ticks"].as_u64().unwrap() > 36_000
            && summary["seconds_elapsed"].is_f64()
    );

    let population = desk.read("run/population.csv");
    let rows: Vec<Vec<&str>> = population.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(
        (rows.len(), &rows[0][..], &rows[1][..2], &rows[52][..2]),
        (53, &["day", "species", "count"][..], &["0", "bear"][..], &["3", "wolf"][..])
    );
    let events: Vec<Value> =
        desk.read("run/events.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.iter().all(|event| event["tick"].is_u64() && event["id"].is_u64() && event["species"].is_string()));
    assert!(events.iter().any(|event| event["kind"] == "hunt" && event["outcome"] == "kill"));
    let deer_deaths = events
        .iter()
        .filter(|event| event["kind"] == "death" && event["species"] == "deer" && event["cause"].is_string())
        .count();
    let count = |row: usize| rows[row][2].parse::<usize>().unwrap();
    let deer_births = events.iter().filter(|event| event["kind"] == "birth" && event["species"] == "deer").count();
    assert_eq!(count(2) + deer_births, count(41) + deer_deaths);
    assert!(deer_births > 0 && summary["species"]["deer"]["events"]["birth"] == deer_births);

    let tracks = desk.read("run/tracks.csv");
    assert!(tracks.starts_with("tick,id,species,state,x,y,z\n") && tracks.contains(",look_for_water,"));
    assert_eq!(tracks.lines().filter(|row| row.starts_with("10,")).count(), (1..=13).map(count).sum::<usize>());
    desk.refuse(1, &format!("simulate {SMALL} --days 1 -o run"), &["already exists"]);
}

#[test]
fn a_run_that_is_saved_and_resumed_ends_as_an_unbroken_one() {
    let desk = Desk::new();
    desk.run(&format!("simulate {SMALL} --days 0.5 --save -o first"));
    assert_eq!(checksum(&desk, "--resume first/valley.save --days 0.5"), checksum(&desk, &format!("{SMALL} --days 1")));
    desk.refuse(2, "simulate --resume first/valley.save --seed 2 --days 1 -o other", &["--seed"]);
    desk.refuse(1, "simulate --resume first/food.csv --days 1 -o other", &["food.csv", "not Wildreel saved valley"]);
}

#[test]
fn the_report_needs_no_other_file_and_keeps_a_name_as_text() {
    let desk = Desk::with_fixtures();
    desk.write("mine/species/<b>&elk.toml", desk.read("species.toml"));
    desk.run("simulate --data mine --settings settings.toml --days 1 -o run");
    let page = desk.read("run/report.html").replace("xmlns=\"http://www.w3.org/2000/svg\"", "");
    assert!(
        page.contains("&lt;b&gt;&amp;elk")
            && ["<b>", "<script", "http", "src=", "href="].iter().all(|text| !page.contains(text))
    );
    // Fourteen populations, five foods, four counts of plants, nine genes of each species, and six maps.
    assert_eq!(page.matches("<svg").count(), 14 + 5 + 4 + 14 * 9 + 6);
}

#[test]
fn exported_heights_come_back_as_a_heightmap_with_its_options() {
    let desk = Desk::with_fixtures();
    desk.run("world --world valley.rgs -o heights.asc");
    desk.run("world --heightmap heights.asc --settings settings.toml --crop 0,0,129,129 --exaggerate 2 -o taller.rgs");
    let [before, after] =
        ["valley.rgs", "taller.rgs"].map(|name| game::scene::load(&desk.path(name), &mut ()).unwrap().land);
    let relief_m = |land: &wild::land::Land| land.ground_m([256.0, 20.0].into()) - land.ground_m([20.0, 256.0].into());
    assert!((relief_m(&after) / relief_m(&before) - 2.0).abs() < 0.2);
    desk.refuse(1, "world --heightmap heights.asc --crop 100,0,50,50 -o a.rgs", &["heights.asc", "129 by 129"]);
}

#[test]
fn world_writes_a_map_and_heights_with_north_at_the_top() {
    let desk = Desk::with_fixtures();
    desk.run("world --world valley.rgs -o map.png");
    assert!((0.01..0.2).contains(&share(&desk.picture("map.png"), is_blue)));
    desk.run("world --world valley.rgs -o heights.asc");
    let text = desk.read("heights.asc");
    let land = game::scene::load(&desk.path("valley.rgs"), &mut ()).unwrap().land;
    let north_east: f32 = text.lines().nth(6).unwrap().split(' ').next_back().unwrap().parse().unwrap();
    assert!(text.starts_with("ncols 129\nnrows 129\n") && (north_east - land.ground_m(Vec2::X * 512.0)).abs() < 0.01);
}
