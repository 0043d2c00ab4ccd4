use super::{Bench, assert_alike};
use std::{fs, thread};
use wildreel_output::{FrameCounts, RenderRequest};

const SHOTS: [&str; 3] = ["seconds = 2.5; hour = 6", "seconds = 1; hour = 12", "seconds = 1.5; hour = 18"];
const CACHE: &str = "it's a: cache";

#[test]
fn only_what_changed_is_drawn_again_and_the_frames_are_those_of_a_fresh_render() {
    let mut bench = Bench::new();
    let [dawn, noon, dusk] = SHOTS;
    assert_eq!(bench.render(&bench.cut("", &SHOTS), "10", "frames"), (50, 0));
    let longer_lens = format!("{noon}; focal_mm = 77.7");
    let captioned = format!("{noon}; caption = 'Deer'");
    let dissolved = format!("{noon}; dissolve_seconds = 0.3");
    for (title, shots, drawn) in [
        ("", vec![dusk, dawn, noon], 0),
        ("", vec![dawn, dusk], 0),
        ("A title", vec![dawn, &captioned, dusk], 0),
        ("", vec![dawn, "seconds = 1; hour = 13", dusk], 10),
        ("", vec![dawn, &longer_lens, dusk], 10),
        ("", vec![dawn, &dissolved], 3),
    ] {
        let episode = bench.cut(title, &shots);
        let mut fresh = Bench::new();
        assert_eq!(bench.render(&episode, "10", "frames").0, drawn, "{shots:?}");
        assert_eq!(fresh.render(&episode, "10", "frames").1, 0);
        assert!(bench.frames("frames") == fresh.frames("frames"), "{shots:?}");
    }
    // Whatever a trimmed shot needs, the shots after it have only moved.
    assert!(bench.render(&bench.cut("", &["seconds = 0.7; hour = 6", noon, dusk]), "10", "frames").0 <= 7);
    bench.camera.build = "second";
    assert_eq!(bench.render(&bench.cut("", &SHOTS), "10", "frames"), (50, 0));
}

#[test]
fn a_video_larger_than_the_cache_resumes_from_its_pieces_and_then_keeps_to_the_limit() {
    let mut bench = Bench::new();
    let episode = bench.cut("", &SHOTS);
    let out = bench.path("film.mp4");
    let mut request = bench.request(&out, "10");
    request.cache.limit_bytes = 0;
    bench.camera.pictures_left = 38.into();
    assert_eq!(bench.fill(&episode, &request).unwrap_err().to_string(), "broke down");
    assert!(!out.exists() && bench.list(&format!("{CACHE}/plates")).is_empty());
    bench.camera.pictures_left = u64::MAX.into();
    assert_eq!(bench.fill(&episode, &request).unwrap(), FrameCounts { drawn: 15, reused: 35 });
    for part in ["plates", "pieces", "renders"] {
        assert_eq!(bench.list(&format!("{CACHE}/{part}")), [""; 0]);
    }
    assert_eq!(bench.render(&episode, "10", "unbroken.mp4"), (50, 0));
    assert!(bench.decoded("film.mp4") == bench.decoded("unbroken.mp4"));
}

#[test]
fn what_was_used_longest_ago_is_evicted_first() {
    let mut bench = Bench::new();
    let out = bench.path("frames");
    let mut request = bench.request(&out, "1");
    // Room for two small plates.
    request.cache.limit_bytes = 2 * 2 * 4096;
    let drawn = [1, 2, 1, 3, 1, 2]
        .map(|hour| bench.fill(&bench.cut("", &[format!("seconds = 1; hour = {hour}")]), &request).unwrap().drawn);
    assert_eq!(drawn, [1, 1, 0, 1, 0, 1]);
}

#[test]
fn a_damaged_or_unwritable_cache_costs_only_time() {
    let mut bench = Bench::new();
    let episode = bench.cut("", &SHOTS[1..]);
    bench.render(&episode, "4", "first.mp4");
    for shelf in ["plates", "pieces"].map(|shelf| bench.path(CACHE).join(shelf)) {
        for path in shelf.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let bytes = fs::read(&path).unwrap();
            fs::write(path, &bytes[..bytes.len() * 2 / 3]).unwrap();
        }
    }
    assert_eq!(bench.render(&episode, "4", "second.mp4"), (10, 0));
    fs::remove_dir_all(bench.path(CACHE)).unwrap();
    fs::write(bench.path(CACHE), "in the way").unwrap();
    assert_eq!(bench.render(&episode, "4", "third.mp4"), (10, 0));
    assert!(bench.said.0.contains("cannot be resumed"));
    assert!(["second.mp4", "third.mp4"].iter().all(|name| bench.decoded(name) == bench.decoded("first.mp4")));
}

#[test]
fn renders_at_once_that_evict_all_they_can_each_get_their_own_film() {
    let mut shared = Bench::new();
    let cuts = [[0, 1, 2], [2, 1, 0], [0, 1, 2]].map(|request| shared.cut("", &request.map(|shot| SHOTS[shot])));
    thread::scope(|scope| {
        for (index, episode) in cuts.iter().enumerate() {
            let shared = &shared;
            scope.spawn(move || {
                let out = shared.path(&format!("{index}.mp4"));
                let mut request: RenderRequest = shared.request(&out, "10");
                request.cache.limit_bytes = 0;
                Bench::new().fill(episode, &request).unwrap();
            });
        }
    });
    for (index, episode) in cuts.iter().enumerate() {
        shared.render(episode, "10", "frames");
        assert_alike(&shared.decoded(&format!("{index}.mp4")), &shared.frames("frames"));
    }
}

#[test]
fn frames_that_are_made_many_at_once_give_the_same_files() {
    let [one, many] = [1, 7].map(|concurrency| {
        let mut bench = Bench::new();
        bench.camera.concurrency = concurrency;
        let episode =
            bench.cut("A title", &["seconds = 2.5; hour = 9.0", "seconds = 2.5; hour = 15.0; dissolve_seconds = 1.0"]);
        for out in ["film.mp4", "frames"] {
            bench.render(&episode, "10", out);
        }
        (std::fs::read(bench.path("film.mp4")).unwrap(), bench.frames("frames"))
    });
    assert_eq!(one.1.len(), 50);
    assert!(one == many);
}
