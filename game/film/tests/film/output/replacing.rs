use super::Bench;
use std::fs;
use wild::store::{Output, Replace};
use wildreel_film::output::Order;

#[test]
fn subtitles_that_a_render_wrote_are_replaced_and_edited_ones_only_by_force() {
    let mut bench = Bench::new();
    let [dawn, dusk] = ["Dawn.", "Dusk."].map(|line| bench.cut("", &[format!("seconds = 2; line = '{line}'")]));
    let (out, subtitles) = (bench.path("film.mp4"), bench.path("film.srt"));
    let says = |line| fs::read_to_string(&subtitles).unwrap().contains(line);
    bench.render(&dawn, "2", "film.mp4");
    fs::remove_file(&out).unwrap();
    assert_eq!(bench.render(&dusk, "2", "film.mp4"), (0, 4));
    assert!(says("Dusk."));
    fs::remove_dir_all(bench.order(&out, "2").cache.folder.unwrap()).unwrap();
    bench.render(&dawn, "2", "film.mp4");
    assert!(says("Dawn."));

    fs::write(&subtitles, "my translation").unwrap();
    let refusal = bench.fill(&dusk, &bench.order(&out, "2")).unwrap_err().to_string();
    assert!(refusal.contains("film.srt: already exists") && says("my translation"), "{refusal}");
    bench.fill(&dusk, &Order { replace: Replace::Allowed, ..bench.order(&out, "2") }).unwrap();
    assert!(says("Dusk."));
}

#[test]
fn files_from_elsewhere_are_kept_and_an_earlier_cuts_clips_are_not() {
    let mut bench = Bench::new();
    let episode = bench.cut("", &["seconds = 1", "seconds = 0.5"]);
    let [out, folder] = ["frames", "mine"].map(|name| bench.path(name));
    fs::create_dir(&folder).unwrap();
    ["voice.wav", "notes.txt"].iter().for_each(|name| fs::write(folder.join(name), "precious").unwrap());
    let (order, voice) = (bench.order(&out, "2"), folder.join("voice.wav"));
    let with_clips = Order { clips: Some(&folder), ..order.clone() };
    for order in
        [&Order { stems: Some(&folder), ..order.clone() }, &Order { sound: Some(&voice), ..order }, &with_clips]
    {
        assert!(bench.fill(&episode, order).unwrap_err().to_string().contains("--force"));
        assert!(fs::read(&voice).unwrap() == b"precious" && bench.list("mine").len() == 2);
    }
    bench.fill(&episode, &Order { replace: Replace::Allowed, ..with_clips.clone() }).unwrap();
    let clips = |bench: &Bench| bench.list("mine").iter().filter(|name| name.ends_with(".mp4")).count();
    assert_eq!(clips(&bench), 2);
    bench.fill(&bench.cut("", &["seconds = 1"]), &with_clips).unwrap();
    assert_eq!((clips(&bench), fs::read(folder.join("notes.txt")).unwrap()), (1, b"precious".to_vec()));
}

#[test]
fn a_dead_runs_draft_is_cleared_and_a_living_ones_is_not() {
    let mut bench = Bench::new();
    let living = Output::create(&bench.path("other.txt"), Replace::Never).unwrap();
    fs::write(bench.path(".wildreel-dead.part"), "half").unwrap();
    bench.render(&bench.cut("", &["seconds = 1"]), "1", "frames");
    assert!(!bench.path(".wildreel-dead.part").exists());
    living.finish().unwrap();
}
