//! What the maker does, by the pixels of the editor's first layout.

use crate::window::EditorWindow;
use std::{env, path::Path};

/// Each with its input and the words that end it.
const ACTIONS: [(&str, &str, &str); 18] = [
    ("Select the valley", "mousemove 100 116 click 1", ""),
    ("Grow another land", "mousemove 1577 109 click 1", "up to date"),
    ("Undo that", "mousemove 700 12 key ctrl+z", ""),
    ("Change the hour", "mousemove 302 357 click 1", ""),
    ("Change the season", "mousemove 302 379 click 1", ""),
    ("Paint", "mousemove 132 328 click 1 sleep 1 mousemove 38 468 click 1 sleep 1 {stroke}", "done"),
    ("Raise", "mousemove 80 328 click 1 sleep 1 mousemove 45 432 click 1 sleep 1 {stroke}", "done"),
    (
        "Draw a river",
        "mousemove 45 508 click 1 sleep 1 mousemove 600 545 mousedown 1 mousemove 640 480 mouseup 1",
        "up to date",
    ),
    ("Draw a lake", "mousemove 120 508 click 1 sleep 1 {ring}", "up to date"),
    ("Draw a flight", "mousemove 196 508 click 1 sleep 1 {stroke}", "Added"),
    ("Undo and redo", "key ctrl+z ctrl+z sleep 2 key ctrl+y ctrl+y", ""),
    ("Save", "key ctrl+s", "Saved"),
    ("Check", "mousemove 289 328 click 1 sleep 1 mousemove 160 358 click 1", "The check found"),
    (
        "Fly the path",
        "mousemove 236 328 click 1 sleep 1 mousemove 160 358 click 1 sleep 6 mousemove 262 358 click 1",
        "",
    ),
    ("Play the animals", "mousemove 184 328 click 1 sleep 1 mousemove 45 358 click 1", "have come"),
    ("Try a day", "mousemove 120 358 click 1 sleep 1 mousemove 272 358 click 1", "The day held"),
    ("Watch a story", "mousemove 100 470 click 1", "Watching"),
    (
        "Grow a new valley",
        "mousemove 334 13 click 1 sleep 1 mousemove 400 38 click 1 sleep 2 mousemove 800 497 click 1",
        "Grew",
    ),
];
const STROKE: &str = "mousemove 560 560 mousedown 1 sleep 0.5 mousemove 600 550 sleep 0.5 mousemove 640 560 mouseup 1";
const RING: &str = "mousemove 900 500 mousedown 1 mousemove 1000 490 mousemove 1020 550 mousemove 910 550 mouseup 1";
const NUDGE: &str = "mousemove 600 400 mousedown 3 mousemove 601 400 sleep 0.5 mousemove 600 400 mouseup 3";

pub fn run() {
    let programs: Vec<String> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let beside_fps = programs.get(1).map(|other| EditorWindow::open(Path::new(other)).moving_fps());
    let mut editor = EditorWindow::open(Path::new(&programs[0]));
    // The picture at its full size follows each movement of the camera.
    let mut frames_ms = [(); 3].map(|()| editor.longest_hold_ms(NUDGE, ""));
    frames_ms.sort_by(f64::total_cmp);
    let frame_ms = frames_ms[1];
    println!("An ordinary frame: {frame_ms:.0} ms");
    let mut longest_ms = 0.0_f64;
    for (name, input, words) in ACTIONS {
        let hold_ms = editor.longest_hold_ms(&input.replace("{stroke}", STROKE).replace("{ring}", RING), words);
        println!("{name}: {hold_ms:.0} ms");
        longest_ms = longest_ms.max(hold_ms);
    }
    drop(editor);
    let fps = EditorWindow::open(Path::new(&programs[0])).moving_fps();
    let beside = beside_fps.map_or(String::new(), |other| format!(r#","moving_ratio":{:.2}"#, fps / other));
    let beyond_ms = longest_ms - frame_ms;
    println!(r#"{{"frame_ms":{frame_ms:.0},"hold_beyond_frame_ms":{beyond_ms:.0},"moving_fps":{fps:.1}{beside}}}"#);
}
