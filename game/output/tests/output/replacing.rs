use super::{Bench, tool};
use base::store::{Output, Replace};
use film::Episode;
use std::{
    fs::{self, File},
    path::Path,
    time::{Duration, SystemTime},
};
use wildreel_output::{FrameSize, RenderRequest};

fn forced<'a>(request: &RenderRequest<'a>) -> RenderRequest<'a> {
    RenderRequest { replace: Replace::Allowed, ..request.clone() }
}

/// The render must be refused before it draws, and leave `kept` as it is.
fn assert_kept(bench: &mut Bench, episode: &Episode, request: &RenderRequest, kept: &Path, cause: &str) {
    let before = fs::read(kept).unwrap();
    let pictures_left = *bench.camera.pictures_left.get_mut();
    let refusal = bench.fill(episode, request).unwrap_err().to_string();
    assert!(refusal.contains(cause) && refusal.contains("--force"), "{refusal}");
    assert!(fs::read(kept).unwrap() == before && *bench.camera.pictures_left.get_mut() == pictures_left, "{refusal}");
}

/// Changes one byte, and so neither the length nor any tag.
fn retouch(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_film_is_replaced_by_another_cut_but_not_by_another_picture_or_an_excerpt() {
    let mut bench = Bench::new();
    let [first, recut] = ["hour = 6", "hour = 18"].map(|hour| bench.cut("", &[format!("seconds = 2; {hour}")]));
    let out = bench.path("film.mp4");
    let request = bench.request(&out, "4");
    bench.fill(&first, &request).unwrap();
    let slower = bench.request(&out, "2");
    assert_kept(&mut bench, &recut, &slower, &out, "4 fps");
    let excerpt = RenderRequest { frames: Some(2..5), ..request.clone() };
    assert_kept(&mut bench, &recut, &excerpt, &out, "--frames");
    bench.camera.quality = "rough";
    assert_kept(&mut bench, &recut, &request, &out, "rough quality");
    bench.camera.quality = "flat";
    bench.camera.size = FrameSize::new(32, 18);
    assert_kept(&mut bench, &recut, &request, &out, "64x36");
    bench.camera.size = FrameSize::new(64, 36);

    // The film alone says what it is.
    fs::remove_dir_all(request.cache.folder.as_ref().unwrap()).unwrap();
    bench.fill(&recut, &RenderRequest { frames: Some(0..8), ..request.clone() }).unwrap();
    assert!(bench.decoded("film.mp4")[0][(1, 1)][0] > 170);
    bench.fill(&first, &forced(&excerpt)).unwrap();
    assert_eq!(bench.decoded("film.mp4").len(), 3);
    bench.fill(&first, &request).unwrap();
    assert_eq!(bench.decoded("film.mp4").len(), 8);
}

#[test]
fn a_film_that_was_graded_retagged_or_retouched_is_kept() {
    let mut bench = Bench::new();
    let episode = bench.cut("", &["seconds = 1"]);
    bench.render(&episode, "4", "film.mp4");
    let [film, copy] = ["film.mp4", "copy.mp4"].map(|name| bench.path(name));
    let request = bench.request(&copy, "4");
    for change in ["-vf eq=saturation=2", "-c copy -metadata title=Mine"] {
        tool(&format!("ffmpeg -v error -y -i FILE {change} {}", copy.display()), Some(&film));
        assert_kept(&mut bench, &episode, &request, &copy, "copy.mp4: already exists");
    }
    fs::copy(&film, &copy).unwrap();
    retouch(&copy);
    assert_kept(&mut bench, &episode, &request, &copy, "copy.mp4: already exists");
    fs::copy(&film, &copy).unwrap();
    bench.fill(&episode, &request).unwrap();
}

#[test]
fn each_edited_file_of_a_clips_folder_is_kept_and_the_others_follow_the_cut() {
    let mut bench = Bench::new();
    let first = bench.cut("", &["seconds = 2; line = 'Dawn.'", "seconds = 1", "seconds = 1"]);
    let recut = bench.cut("", &["seconds = 2.5; line = 'Dusk.'"]);
    let [out, folder] = ["film.mp4", "edit"].map(|name| bench.path(name));
    let request = RenderRequest { clips: Some(&folder), ..bench.request(&out, "2") };
    bench.fill(&first, &request).unwrap();
    let names = bench.list("edit");
    let clips: Vec<_> = names.iter().filter(|name| name.ends_with(".mp4")).collect();
    for name in names.iter().filter(|name| !clips[1..].contains(name)) {
        let path = folder.join(name);
        let unedited = fs::read(&path).unwrap();
        retouch(&path);
        assert_kept(&mut bench, &recut, &request, &path, name);
        fs::write(path, unedited).unwrap();
    }
    let other_film = bench.path("other.mp4");
    let faster = RenderRequest { clips: Some(&folder), ..bench.request(&other_film, "3") };
    assert_kept(&mut bench, &recut, &faster, &folder.join(clips[0]), "2 fps");

    retouch(&folder.join(clips[1]));
    fs::copy(folder.join(clips[2]), folder.join("shot-0003-keeper.mp4")).unwrap();
    fs::remove_dir_all(request.cache.folder.as_ref().unwrap()).unwrap();
    bench.fill(&recut, &request).unwrap();
    let left: Vec<_> = bench.list("edit").into_iter().filter(|name| name.ends_with(".mp4")).collect();
    assert_eq!(left, [clips[0], clips[1], "shot-0003-keeper.mp4"]);
    assert!(fs::read_to_string(folder.join("timeline.srt")).unwrap().contains("Dusk."));
}

#[test]
fn an_excerpt_replaces_no_sound_or_subtitles_but_can_be_run_again() {
    let mut bench = Bench::new();
    let episode = bench.cut("", &["seconds = 3; line = 'Dawn.'"]);
    let [frames, mix, stems, subtitles] = ["frames", "mix.wav", "stems", "mix.srt"].map(|name| bench.path(name));
    let whole = RenderRequest { sound: Some(&mix), stems: Some(&stems), ..bench.request(&frames, "2") };
    let excerpt = RenderRequest { frames: Some(2..4), ..whole.clone() };
    for request in [&excerpt, &excerpt, &whole] {
        bench.fill(&episode, request).unwrap();
    }
    assert_kept(
        &mut bench,
        &episode,
        &RenderRequest { sound: None, ..excerpt.clone() },
        &stems.join("voice.wav"),
        "--frames",
    );
    let mix_alone = RenderRequest { stems: None, ..excerpt };
    assert_kept(&mut bench, &episode, &mix_alone, &mix, "--frames");
    fs::remove_file(&mix).unwrap();
    assert_kept(&mut bench, &episode, &mix_alone, &subtitles, "mix.srt");
}

#[test]
fn a_retouched_frame_is_neither_drawn_over_nor_cleared_from_past_the_end() {
    let mut bench = Bench::new();
    let [first, relit, trimmed] =
        ["seconds = 2; hour = 6", "seconds = 2; hour = 9", "seconds = 1; hour = 6"].map(|keys| bench.cut("", &[keys]));
    let out = bench.path("frames");
    let request = bench.request(&out, "2");
    bench.fill(&first, &request).unwrap();
    let last = out.join("frame-000003.png");
    let mut picture = image::open(&last).unwrap();
    picture.invert();
    picture.save(&last).unwrap();
    for episode in [&first, &relit, &trimmed] {
        assert_kept(&mut bench, episode, &request, &last, "frame-000003.png");
    }
    bench.fill(&trimmed, &forced(&request)).unwrap();
    assert_eq!(bench.list("frames").len(), 2);
}

#[test]
fn subtitles_that_a_render_wrote_are_replaced_and_edited_ones_only_by_force() {
    let mut bench = Bench::new();
    let [dawn, dusk] = ["Dawn.", "Dusk."].map(|line| bench.cut("", &[format!("seconds = 2; line = '{line}'")]));
    let out = bench.path("film.mp4");
    let subtitles = bench.path("film.srt");
    let says = |line| fs::read_to_string(&subtitles).unwrap().contains(line);
    bench.render(&dawn, "2", "film.mp4");
    fs::remove_file(&out).unwrap();
    assert_eq!(bench.render(&dusk, "2", "film.mp4"), (0, 4));
    assert!(says("Dusk."));
    fs::remove_dir_all(bench.request(&out, "2").cache.folder.unwrap()).unwrap();
    bench.render(&dawn, "2", "film.mp4");
    assert!(says("Dawn."));

    fs::write(&subtitles, "my translation").unwrap();
    let refusal = bench.fill(&dusk, &bench.request(&out, "2")).unwrap_err().to_string();
    assert!(refusal.contains("film.srt: already exists") && says("my translation"), "{refusal}");
    bench.fill(&dusk, &RenderRequest { replace: Replace::Allowed, ..bench.request(&out, "2") }).unwrap();
    assert!(says("Dusk."));
}

#[test]
fn files_from_elsewhere_are_kept_and_an_earlier_cuts_clips_are_not() {
    let mut bench = Bench::new();
    let episode = bench.cut("", &["seconds = 1", "seconds = 0.5"]);
    let [out, folder] = ["frames", "mine"].map(|name| bench.path(name));
    fs::create_dir(&folder).unwrap();
    ["voice.wav", "notes.txt"].iter().for_each(|name| fs::write(folder.join(name), "precious").unwrap());
    let request = bench.request(&out, "2");
    let voice = folder.join("voice.wav");
    let with_clips = RenderRequest { clips: Some(&folder), ..request.clone() };
    for request in [
        &RenderRequest { stems: Some(&folder), ..request.clone() },
        &RenderRequest { sound: Some(&voice), ..request },
        &with_clips,
    ] {
        assert!(bench.fill(&episode, request).unwrap_err().to_string().contains("--force"));
        assert!(fs::read(&voice).unwrap() == b"precious" && bench.list("mine").len() == 2);
    }
    bench.fill(&episode, &RenderRequest { replace: Replace::Allowed, ..with_clips.clone() }).unwrap();
    let clips = |bench: &Bench| bench.list("mine").iter().filter(|name| name.ends_with(".mp4")).count();
    assert_eq!(clips(&bench), 2);
    bench.fill(&bench.cut("", &["seconds = 1"]), &with_clips).unwrap();
    assert_eq!((clips(&bench), fs::read(folder.join("notes.txt")).unwrap()), (1, b"precious".to_vec()));
}

#[test]
fn work_in_progress_is_cleared_only_when_it_is_both_unlocked_and_stale() {
    let mut bench = Bench::new();
    let age =
        |path: &Path| File::open(path).unwrap().set_modified(SystemTime::now() - Duration::from_secs(90_000)).unwrap();
    let living = Output::create(&bench.path("other.txt"), Replace::Never).unwrap();
    age(living.draft_path());
    let renders = bench.request(Path::new(""), "1").cache.folder.unwrap().join("renders");
    // The second of each is another machine's, whose lock may not show here.
    let drafts = [".wildreel-dead.part", ".wildreel-elsewhere.part"].map(|name| bench.path(name));
    let scratch_folders = ["render-dead", "render-elsewhere"].map(|name| renders.join(name));
    drafts.iter().for_each(|draft| fs::write(draft, "half").unwrap());
    scratch_folders.iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    age(&drafts[0]);
    age(&scratch_folders[0]);
    bench.render(&bench.cut("", &["seconds = 1"]), "1", "frames");
    assert_eq!([drafts, scratch_folders].map(|pair| pair.map(|path| path.exists())), [[false, true]; 2]);
    living.finish().unwrap();
}
