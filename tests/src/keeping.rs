//! What no command replaces, even with `--force`.

use crate::desk::Desk;
use std::fs;

#[test]
fn no_output_replaces_an_input_of_its_command() {
    let desk = Desk::with_fixtures();
    desk.run("world --world valley.rgs -o heights.asc");
    image::GrayImage::from_fn(32, 32, |x, y| [(x * 4 + y * 3) as u8].into()).save(desk.path("heights.png")).unwrap();
    desk.write("mine/species/jackal.toml", desk.read("species.toml"));
    let body = desk.read("species.toml").split_once("[body]").unwrap().0.to_owned();
    desk.run("species export fox -o mine/species/own.glb");
    let model = "[model]\nfile = 'own.glb'\nheight_m = 0.8\nclips = { stand = 'stand', walk = 'walk' }\n";
    desk.write("mine/species/dingo.toml", format!("{body}{model}"));
    desk.write("run/valley.save", fs::read(desk.path("valley.save")).unwrap());
    desk.write("log/events.jsonl", desk.read("match.jsonl"));
    desk.write("odd.srt", fs::read(desk.path("episode.footage")).unwrap());
    desk.write("odd.toml", desk.read("episode.toml").replace("episode.footage", "odd.srt"));
    std::os::unix::fs::symlink(".", desk.path("here")).unwrap();
    for (arguments, input) in [
        ("world --world valley.rgs -o valley.rgs", "valley.rgs"),
        ("world --settings settings.toml --heightmap heights.asc -o here/heights.asc", "heights.asc"),
        ("world --settings settings.toml --heightmap ./heights.png -o heights.png", "heights.png"),
        ("plan --settings settings.toml --length 1 -o settings.toml", "settings.toml"),
        ("plan --data mine --world valley.rgs --length 1 -o mine/species/jackal.toml", "mine/species/jackal.toml"),
        ("species export fox --data mine -o mine/species/own.glb", "mine/species/own.glb"),
        ("simulate --resume run/valley.save --seconds 1 --save -o run", "run/valley.save"),
        ("simulate --resume run/valley.save --seconds 1 -o run", "run/valley.save"),
        ("simulate --match log/events.jsonl -o log", "log/events.jsonl"),
        ("render odd.toml --size 32x18 --frames 0..1 -o odd.mp4", "odd.srt"),
    ] {
        let before = fs::read(desk.path(input)).unwrap();
        desk.refuse(1, &format!("{arguments} --force"), &[input, "is an input"]);
        assert!(fs::read(desk.path(input)).unwrap() == before, "{arguments}");
    }
}

#[test]
fn planning_keeps_footage_that_another_episode_names() {
    let desk = Desk::with_fixtures();
    let before = fs::read(desk.path("episode.footage")).unwrap();
    // With a mistake, a key in capitals and Windows' line endings, as a file that is being edited may have.
    let recut = desk.read("episode.toml").replace("footage = \"episode", "Footage = \"./EPISODE") + "seconds = = 3\n";
    desk.write("My cut.TOML", recut.replace('\n', "\r\n"));
    let plan = "plan --world valley.rgs --length 1 --force -o episode.toml";
    for arguments in [plan, "film --world valley.rgs --length 1 --size 32x18 --force -o episode.mp4"] {
        desk.refuse(1, arguments, &["episode.footage", "My cut.TOML"]);
        assert!(fs::read(desk.path("episode.footage")).unwrap() == before);
    }
    fs::remove_file(desk.path("My cut.TOML")).unwrap();
    desk.run(plan);
    assert!(fs::read(desk.path("episode.footage")).unwrap() != before);
}

#[test]
fn a_simulation_leaves_no_tracks_or_save_of_an_earlier_run_beside_its_results() {
    let desk = Desk::with_fixtures();
    let simulate = "simulate --world valley.rgs --seconds 1";
    desk.run(&format!("{simulate} --tracks --save -o run"));
    desk.write("run/notes.txt", "mine");
    desk.run(&format!("{simulate} --force -o run"));
    assert_eq!(
        desk.list("run"),
        [
            "events.jsonl",
            "food.csv",
            "genes.csv",
            "notes.txt",
            "population.csv",
            "report.html",
            "summary.json",
            "woods.csv"
        ]
    );
    desk.write("other/valley.save", "precious");
    desk.refuse(1, &format!("{simulate} -o other"), &["valley.save", "--force"]);
    assert_eq!((desk.list("other").len(), desk.read("other/valley.save")), (1, "precious".into()));
}
