use crate::{
    desk::{Desk, SMALL, difference, is_blue, is_green, share, wait_for},
    screen::Screen,
};
use std::fs::File;

#[test]
fn play_shows_the_director_and_tab_swaps_to_a_camera_that_flies_and_looks() {
    let desk = Desk::new();
    let mut play = desk.command("wildreel", &format!("play {SMALL} --size 320x180"));
    play.stderr(File::create(desk.path("log")).unwrap());
    let mut screen = Screen::showing(play, "^Wildreel$", (320, 180));
    screen.wait_until("the valley", |picture| share(picture, is_green) > 0.1);

    screen.xdotool("key Tab");
    wait_for("the free camera", || desk.read("log").contains("Free camera").then_some(()));
    screen.xdotool("mousedown 3 mousemove_relative -- 0 -900 mouseup 3");
    screen.wait_until("the sky overhead", |picture| share(picture, is_green) < 0.01 && share(picture, is_blue) > 0.1);
    screen.xdotool("mousedown 3 mousemove_relative 0 1800 mouseup 3");
    let below = screen.wait_until("the ground below", |picture| share(picture, is_green) > 0.1);
    screen.xdotool("keydown space");
    screen.wait_until("the ground to fall away", |picture| difference(picture, &below) > 12.0);
    screen.xdotool("keyup space key Tab");
    wait_for("the director", || desk.read("log").contains("Director.").then_some(()));

    assert_eq!(screen.program.interrupt(), Some(0));
    assert_eq!(desk.list("."), ["log", "small.toml"]);
}

#[test]
fn the_editor_opens_a_saved_valley_and_draws_it() {
    let desk = Desk::new();
    desk.run(&format!("world {SMALL} -o valley.rgs"));
    let screen = Screen::showing(desk.command("wildreel-editor", "valley.rgs"), "Fyrox", (1024, 768));
    wait_for("the valley in the viewport", || {
        // An idle editor does not draw.
        screen.xdotool("mousemove 500 300 mousemove 510 310");
        (share(&screen.grab(), is_green) > 0.03).then_some(())
    });
}
