//! Frames that several machines drew into one folder.

use super::{Bench, assert_alike};
use std::fs;
use wildreel_output::RenderRequest;

#[test]
fn frames_from_two_drivers_join_with_nothing_drawn_and_a_gap_or_a_stale_frame_is_refused() {
    let mut bench = Bench::new();
    let episode = bench.cut("", &["seconds = 3"]);
    let [frames, film] = ["frames", "film.mp4"].map(|it| bench.path(it));
    let join = RenderRequest { source_frames: Some(&frames), ..bench.request(&film, "4") };
    bench.fill(&episode, &RenderRequest { frames: Some(0..7), ..bench.request(&frames, "4") }).unwrap();
    let refusal = bench.fill(&episode, &join).unwrap_err().to_string();
    assert!(refusal.contains("lacks 5 frames") && refusal.contains("from frame 7") && !film.exists(), "{refusal}");

    bench.camera.driver = "second";
    assert_eq!(bench.render(&episode, "4", "frames"), (5, 7));
    bench.camera.pictures_left = 0.into();
    assert_eq!(bench.fill(&episode, &join).unwrap().reused, 12);
    assert_alike(&bench.decoded("film.mp4"), &bench.frames("frames"));

    let edited = bench.cut("", &["seconds = 3; hour = 1"]);
    assert!(bench.fill(&edited, &join).unwrap_err().to_string().contains("lacks 12 frames"));
    let bytes = fs::read(frames.join("frame-000003.png")).unwrap();
    fs::write(frames.join("frame-000003.png"), &bytes[..bytes.len() - 20]).unwrap();
    assert!(bench.fill(&episode, &join).unwrap_err().to_string().contains("from frame 3"));
}
