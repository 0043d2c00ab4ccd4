use super::{Bench, assert_alike};
use proptest::prelude::*;
use std::fs;
use wildreel_output::{FrameRate, FrameSize, RenderRequest};

const SHOTS: [&str; 3] =
    ["seconds = 2.31; hour = 6", "seconds = 0.04; hour = 12", "seconds = 0.77; hour = 18; dissolve_seconds = 0.3"];

/// How alike two sounds are, from -1 to 1.
fn likeness(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

#[test]
fn a_rate_is_read_as_editors_write_it() {
    for (text, frames_in_1001_seconds) in [
        ("24", 24_024),
        (" 25.0", 25_025),
        ("29.97", 30_000),
        ("30000/1001", 30_000),
        ("23.98", 24_000),
        ("59.94", 60_000),
    ] {
        assert_eq!(text.parse::<FrameRate>().unwrap().frames_in(1001.0), frames_in_1001_seconds, "{text}");
    }
    for text in ["0", "121", "24.5", "nan", "1/0", "-24", ""] {
        assert!(text.parse::<FrameRate>().unwrap_err().contains("from 1 to 120"), "{text}");
    }
}

#[test]
fn each_frame_comes_on_time_and_the_sound_keeps_step_at_every_rate_in_both_formats() {
    let mut bench = Bench::new();
    bench.camera.size = FrameSize::new(256, 120);
    let episode = bench.cut("", &SHOTS);
    for (fps, fraction, count, name, codecs) in [
        ("23.976", (24_000, 1001), 75, "a.mp4", ["h264", "aac"]),
        ("29.97", (30_000, 1001), 94, "b.MOV", ["dnxhd", "pcm_s24le"]),
        ("1", (1, 1), 3, "c.mp4", ["h264", "aac"]),
    ] {
        let out = bench.path(name);
        let mix = bench.path("mix.wav");
        bench.fill(&episode, &RenderRequest { sound: Some(&mix), ..bench.request(&out, fps) }).unwrap();
        let found = bench.probe(name);
        let picture = &found["streams"][0];
        assert_eq!([0, 1].map(|stream| found["streams"][stream]["codec_name"].as_str().unwrap()), codecs);
        assert_eq!(["color_space", "color_primaries", "color_transfer"].map(|tag| &picture[tag]), ["bt709"; 3]);
        assert_eq!(picture["avg_frame_rate"], format!("{}/{}", fraction.0, fraction.1));
        let clock_hz: u64 = picture["time_base"].as_str().unwrap()[2..].parse().unwrap();
        let packets = found["packets"].as_array().unwrap().iter().filter(|packet| packet["stream_index"] == 0);
        let times: Vec<u64> = packets.map(|packet| packet["pts"].as_u64().unwrap()).collect();
        assert_eq!(times, (0..count).map(|frame| frame * clock_hz * fraction.1 / fraction.0).collect::<Vec<_>>());

        assert_eq!(bench.render(&episode, fps, &format!("{count}")), (0, count));
        assert_alike(&bench.decoded(name), &bench.frames(&format!("{count}")));
        let mix = bench.heard("mix.wav");
        assert_eq!(mix.len() as u64, (count * 48_000 * fraction.1 + fraction.0 / 2) / fraction.0);
        assert!(likeness(&mix, &bench.heard(name)) > 0.95, "{name}");
    }
}

#[test]
fn some_frames_come_with_their_own_stretch_of_sound_and_subtitles_and_the_stems_add_up() {
    let mut bench = Bench::new();
    let episode = bench.cut(
        "",
        &[
            "seconds = 2; hour = 6; line = 'Dawn.'; line_delay_seconds = 0.1",
            "seconds = 2.5; hour = 12; line = 'Noon.'; line_delay_seconds = 0.75",
        ],
    );
    let [whole, mix, part, stems] = ["whole", "mix.wav", "part.mp4", "stems"].map(|name| bench.path(name));
    bench.fill(&episode, &RenderRequest { sound: Some(&mix), ..bench.request(&whole, "10") }).unwrap();
    bench
        .fill(&episode, &RenderRequest { frames: Some(25..45), stems: Some(&stems), ..bench.request(&part, "10") })
        .unwrap();
    assert_alike(&bench.decoded("part.mp4"), &bench.frames("whole")[25..]);
    let stretch = &bench.heard("mix.wav")[120_000..];
    assert!(likeness(stretch, &bench.heard("part.mp4")) > 0.95);
    assert_eq!(bench.list("stems"), ["ambience.wav", "music.wav", "voice.wav"]);
    let stems: Vec<_> = bench.list("stems").iter().map(|name| bench.heard(&format!("stems/{name}"))).collect();
    let sum: Vec<f32> = (0..stretch.len()).map(|sample| stems.iter().map(|stem| stem[sample]).sum()).collect();
    assert!(likeness(stretch, &sum) > 0.999);
    let [whole, part] = ["mix.srt", "part.srt"].map(|name| fs::read_to_string(bench.path(name)).unwrap());
    assert!(whole.contains("Dawn.") && whole.contains("2\n00:00:02,750"), "{whole}");
    assert!(part.starts_with("1\n00:00:00,250") && part.contains("Noon.") && !part.contains("Dawn."), "{part}");
}

#[test]
fn a_dissolve_runs_the_shot_before_on_and_a_long_film_fades_only_at_its_end() {
    let mut bench = Bench::new();
    let reds = |bench: &Bench, folder| bench.frames(folder).iter().map(|frame| frame[(0, 0)][0]).collect::<Vec<_>>();
    let dissolving = ["seconds = 1; hour = 4; dissolve_seconds = 1", "seconds = 1.5; hour = 20; dissolve_seconds = 1"];
    bench.render(&bench.cut("", &dissolving), "4", "mixed");
    assert_eq!(reds(&bench, "mixed"), [40, 40, 40, 40, 60, 100, 140, 180, 200, 200]);
    bench.render(&bench.cut("", &["seconds = 2; hour = 4"]), "4", "alone");
    let green = |folder, frame: usize| f32::from(bench.frames(folder)[frame][(0, 0)][1]);
    assert!((green("mixed", 5) - (green("alone", 5) * 0.625 + green("alone", 1) * 0.375)).abs() <= 1.0);

    bench.render(&bench.cut("", &["seconds = 2; hour = 12"; 5]), "4", "long");
    assert_eq!(reds(&bench, "long"), [&[120; 38][..], &[80, 40]].concat());
}

#[test]
fn a_size_that_a_video_cannot_hold_is_refused_before_any_drawing_and_pngs_take_it() {
    let mut bench = Bench::new();
    let episode = bench.cut("Odd", &["seconds = 1"]);
    bench.camera.size = FrameSize::new(17, 31);
    bench.camera.pictures_left = 0.into();
    let odd = bench.fill(&episode, &bench.request(&bench.path("a.mp4"), "2")).unwrap_err();
    bench.camera.size = FrameSize::new(254, 120);
    let small = bench.fill(&episode, &bench.request(&bench.path("a.mov"), "2")).unwrap_err();
    assert!(odd.to_string().contains("even width") && small.to_string().contains("at least 256x120"));
    bench.camera.size = FrameSize::new(17, 31);
    bench.camera.pictures_left = 2.into();
    bench.render(&episode, "2", "odd");
    assert_eq!(bench.frames("odd")[1].dimensions(), (17, 31));
}

const SEED: prop::test_runner::RngSeed = prop::test_runner::RngSeed::Fixed(6);

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: SEED, ..Default::default() })]

    #[test]
    fn every_cut_falls_on_the_frame_nearest_to_it(
        lengths in prop::collection::vec(0.01..0.6_f64, 1..8),
        fps in prop::sample::select(vec!["1", "7", "25", "29.97"]),
    ) {
        let mut bench = Bench::new();
        let shots: Vec<_> =
            (1..).zip(&lengths).map(|(hour, seconds)| format!("seconds = {seconds}; hour = {hour}")).collect();
        bench.render(&bench.cut("", &shots), fps, "frames");
let frames = bench.frames("frames");
let fps = fps.parse::<FrameRate>().unwrap().fps();
        for shot in 1..=lengths.len() {
            let shown = frames.iter().filter(|frame| usize::from(frame[(0, 0)][0]) <= shot * 10).count();
            let due = (lengths[..shot].iter().sum::<f64>() * fps).round() as usize;
            prop_assert_eq!(shown, due.max(usize::from(shot == lengths.len())));
        }
    }
}
