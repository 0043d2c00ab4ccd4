use crate::desk::{Desk, SMALL, difference};
use image::RgbImage;
use serde_json::Value;
use std::{fs, path::Path, process::Command};

const TINY: &str = "--size 160x90 --fps 4";

pub fn probe(path: &Path) -> Value {
    let output = Command::new("ffprobe")
        .args("-v error -count_frames -show_streams -show_format -of json".split(' '))
        .arg(path)
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_short_film_decodes_with_its_length_tags_and_colours_and_leaves_only_its_own_files() {
    let desk = Desk::new();
    let name = "a: 50% d'été.MP4";
    let mut film = desk.command("wildreel", &format!("film {SMALL} --length 3 {TINY} -o"));
    film.arg(name);
    let (printed, said) = desk.expect(0, film);
    assert_eq!(printed, format!("{name}\n"));
    assert!(said.contains("Rendering") && said.contains("draft quality"), "{said}");
    assert_eq!(desk.list("."), [name, "a: 50% d'été.footage", "a: 50% d'été.srt", "a: 50% d'été.toml", "small.toml"]);

    let found = probe(&desk.path(name));
    assert_eq!(found["streams"][0]["duration"], "3.000000");
    let tags =
        ["codec_name", "pix_fmt", "nb_read_frames", "color_space", "color_primaries", "color_transfer", "color_range"];
    assert_eq!(
        tags.map(|tag| found["streams"][0][tag].as_str().unwrap()),
        ["h264", "yuv420p", "12", "bt709", "bt709", "bt709", "tv"]
    );

    fs::rename(desk.path("a: 50% d'été.toml"), desk.path("episode.toml")).unwrap();
    desk.run(&format!("render episode.toml {TINY} --frames 0..1 -o frames"));
    let decoded = Command::new("ffmpeg")
        .arg("-i")
        .arg(desk.path(name))
        .args("-frames:v 1 -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -".split(' '))
        .output()
        .unwrap();
    let decoded = RgbImage::from_raw(160, 90, decoded.stdout).unwrap();
    let drawn = desk.picture("frames/frame-000000.png");
    for channel in 0..3 {
        let mean =
            |picture: &RgbImage| picture.pixels().map(|pixel| f64::from(pixel[channel])).sum::<f64>() / (160.0 * 90.0);
        assert!(
            (mean(&decoded) - mean(&drawn)).abs() < 1.5,
            "channel {channel}: {} for {}",
            mean(&decoded),
            mean(&drawn)
        );
    }
}

#[test]
fn a_frame_rendered_alone_equals_that_frame_in_a_run() {
    let desk = Desk::new();
    desk.run(&format!("plan {SMALL} --length 20 -o episode.toml"));
    desk.run("render episode.toml --size 160x90 --fps 1 --cache-gib 0 -o run");
    assert_eq!(desk.list("run").iter().filter(|name| name.ends_with(".png")).count(), 20);
    for frame in [3, 11, 19] {
        let alone = format!("render episode.toml --size 160x90 --fps 1 --frames {frame}..{} -o alone", frame + 1);
        assert_eq!(desk.render(&alone), (1, 0));
        let [alone, run, earlier] = [("alone", frame), ("run", frame), ("run", frame - 1)]
            .map(|(folder, frame)| desk.picture(&format!("{folder}/frame-{frame:06}.png")));
        assert!(alone == run, "frame {frame} differs by {}", difference(&alone, &run));
        assert!(alone != earlier);
    }
}

#[test]
fn a_folder_of_frames_resumes_but_does_not_mix_two_films() {
    let desk = Desk::with_fixtures();
    desk.run(&format!("render episode.toml {TINY} --frames 0..2 --cache-gib 0 -o frames"));
    desk.write("frames/frame-000001.png", "damaged");
    let more = format!("render episode.toml {TINY} --frames 0..3 -o frames");
    desk.refuse(1, &more, &["frame-000001.png", "--force"]);
    assert_eq!(desk.render(&format!("{more} --force")), (2, 1));
    assert_eq!(desk.picture("frames/frame-000001.png").width(), 160);
    desk.refuse(1, "render episode.toml --size 64x36 --frames 0..1 -o frames", &["another film", "--force"]);
}

#[test]
fn film_reuses_its_episode_keeps_an_edited_one_and_render_replaces_only_its_own_film() {
    let desk = Desk::new();
    let film = format!("film {SMALL} --length 1 {TINY} -o film.mp4");
    desk.run(&format!("plan {SMALL} --length 1 -o film.toml"));
    assert!(desk.expect(0, desk.command("wildreel", &film)).1.contains("Reusing film.toml"));
    desk.refuse(1, &film, &["film.mp4: already exists", "--force"]);

    let edited = desk.read("film.toml").replace("\nseconds = 1.0", "\nseconds = 0.5");
    desk.write("film.toml", &edited);
    desk.refuse(1, &format!("{film} --force"), &["film.toml", "kept"]);
    assert_eq!(desk.read("film.toml"), edited);
    desk.run(&format!("render film.toml {TINY} -o film.mp4"));
    assert_eq!(probe(&desk.path("film.mp4"))["streams"][0]["duration"], "0.500000");
    desk.write("holiday.mp4", "precious");
    desk.refuse(1, &format!("render film.toml {TINY} -o holiday.mp4"), &["already exists"]);
}

#[test]
fn ranges_drawn_apart_are_joined_with_no_display_into_the_film_that_one_render_makes() {
    let desk = Desk::with_fixtures();
    let render = "render episode.toml --size 64x36 --quality draft --fps 1 --cache-gib 0";
    let join = format!("{render} --from frames -o joined.mp4");
    desk.run(&format!("{render} --frames 10..24 -o frames"));
    desk.refuse(1, &join, &["frames: lacks 10 frames", "from frame 0"]);
    desk.run(&format!("{render} --frames 0..10 -o frames"));
    desk.run(&format!("{render} -o whole.mp4"));
    let desk = desk.with_no_graphics();
    assert_eq!(desk.render(&join), (0, 24));
    assert!(fs::read(desk.path("joined.mp4")).unwrap() == fs::read(desk.path("whole.mp4")).unwrap());
}

#[test]
fn a_film_is_the_same_straight_in_several_lanes_resumed_and_from_the_cache() {
    let desk = Desk::with_fixtures();
    let render = "render episode.toml --size 96x54 --fps 2";
    assert_eq!(desk.render(&format!("{render} --jobs 1 --cache-gib 0 -o straight.mp4")), (48, 0));
    assert_eq!(desk.render(&format!("{render} --jobs 3 --frames 0..21 -o begun")), (21, 0));
    assert_eq!(desk.render(&format!("{render} --jobs 2 -o resumed.mp4")), (27, 21));
    assert_eq!(desk.render(&format!("{render} -o cached.mp4")), (0, 48));
    let [straight, resumed, cached] =
        ["straight", "resumed", "cached"].map(|name| fs::read(desk.path(&format!("{name}.mp4"))).unwrap());
    assert!(straight == resumed && straight == cached);
}

#[test]
fn a_preview_is_small_has_its_sound_and_does_not_replace_the_film() {
    let desk = Desk::with_fixtures();
    desk.run("render episode.toml --preview --frames 0..6 -o preview.mp4");
    let streams = &probe(&desk.path("preview.mp4"))["streams"];
    assert_eq!([&streams[0]["width"], &streams[0]["height"]], [320, 180]);
    assert_eq!([&streams[0]["r_frame_rate"], &streams[1]["codec_name"]], ["12/1", "aac"]);

    desk.run("render episode.toml --size 64x36 --fps 1 -o film.mp4");
    desk.refuse(1, "render episode.toml --preview --size 64x36 --fps 1 -o film.mp4", &["film.mp4", "--force"]);
}
