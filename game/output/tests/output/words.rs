use super::Bench;
use film::Episode;
use image::RgbImage;
use std::fs;
use wildreel_output::FrameSize;

/// The left, top, right and bottom of the pale pixels, as shares of the picture.
fn lettering(picture: &RgbImage) -> Option<[f32; 4]> {
    let pale = picture.enumerate_pixels().filter(|(.., pixel)| pixel[2] > 150);
    let places = pale.map(|(x, y, _)| [x as f32 / picture.width() as f32, y as f32 / picture.height() as f32]);
    places.map(|[x, y]| [x, y, x, y]).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

#[test]
fn words_keep_their_place_and_their_margins_in_any_shape_and_leave_the_first_frame_clean() {
    let long = "A very long name for a film, which goes on and on about a valley, its herds and its wolves";
    for (size, text) in [
        (FrameSize::new(320, 180), "Red deer"),
        (FrameSize::new(180, 320), long),
        (FrameSize::new(400, 100), long),
        (FrameSize::new(201, 201), &"W".repeat(15)),
    ] {
        let mut bench = Bench::new();
        bench.camera.size = size;
        bench.render(&bench.cut(text, &["seconds = 2"]), "2", "title");
        bench.render(&bench.cut("", &[format!("seconds = 2; caption = '{text}'")]), "2", "caption");
        let [title, caption] = ["title", "caption"].map(|folder| bench.frames(folder));
        assert_eq!((lettering(&title[0]), lettering(&caption[0])), (None, None));
        let [left, top, right, bottom] = lettering(&title[2]).unwrap();
        assert!(left > 0.07 && (left + right - 1.0).abs() < 0.03 && top > 0.1 && bottom < 0.7, "{size:?}");
        let [left, top, right, bottom] = lettering(&caption[2]).unwrap();
        assert!((0.03..0.1).contains(&left) && right < 0.93 && top > 0.5 && bottom < 0.85, "{size:?}");
    }
}

#[test]
fn an_accent_is_drawn_however_it_was_typed_and_a_letter_that_no_font_has_is_reported() {
    let mut bench = Bench::new();
    bench.camera.size = FrameSize::new(320, 180);
    let mut drawn = |title: &str| {
        bench.render(&bench.cut(title, &["seconds = 2"]), "1", "frames");
        (bench.frames("frames").remove(1), std::mem::take(&mut bench.said.0))
    };
    let accented = drawn("\u{e9}t\u{e9}");
    assert!(accented == drawn("e\u{301}te\u{301}") && accented.0 != drawn("ete").0 && accented.1.is_empty());
    let (picture, said) = drawn("a\u{10fffd}b");
    assert!(picture == drawn("a?b").0 && said.contains("is drawn as \"a?b\""), "{said}");
}

#[test]
fn letters_that_our_font_lacks_are_set_in_the_usual_sans_serif() {
    let mut bench = Bench::new();
    bench.camera.size = FrameSize::new(320, 180);
    let episode = bench.cut("\u{5d0}\u{5d1} and more", &["seconds = 2"]);
    // Only the second of these has Hebrew.
    let [fallen_back, direct] = ["DejaVu Serif", "DejaVu Sans"].map(|family| {
        let out = bench.path(family);
        let request = bench.request(&out, "1");
        let font = crate::installed_font(family);
        wildreel_output::render(&episode, &bench.camera, &font, &request, &mut bench.said).unwrap();
        bench.frames(family).remove(1)
    });
    assert!(fallen_back == direct && bench.said.0.is_empty(), "{}", bench.said.0);
}

#[test]
fn a_title_or_a_caption_too_long_for_the_picture_is_refused_with_its_place() {
    let bench = Bench::new();
    let longest = "x".repeat(200);
    bench.cut(&longest, &["seconds = 1".to_owned(), format!("seconds = 1; caption = '{longest}'")]);
    let path = bench.path("cut.toml");
    let text = fs::read_to_string(bench.path("cut.toml")).unwrap();
    for (key, place) in [("title", "cut.toml"), ("caption", "shot 2")] {
        fs::write(&path, text.replace(&format!("{key} = \""), &format!("{key} = \"x"))).unwrap();
        let refusal = Episode::read(&path).unwrap_err().to_string();
        assert!(refusal.ends_with(&format!("{place}: {key} may have 200 characters, and has 201")), "{refusal}");
    }
}
