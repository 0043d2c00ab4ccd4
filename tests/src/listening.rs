use crate::{
    desk::{Desk, SMALL, wait_for},
    screen::Screen,
};
use std::{fs::File, io::Read, process::Command, sync::mpsc, thread, time::Duration};

/// A tenth of a second of the engine's output, which is 16-bit stereo at 44.1 kHz.
const CHUNK_BYTES: usize = 17_640;

#[test]
fn play_sends_the_valley_to_the_sound_device_without_a_gap() {
    let desk = Desk::new();
    assert!(Command::new("mkfifo").arg(desk.path("speaker")).status().unwrap().success());
    desk.write("alsa.conf", "pcm.default { type file; slave.pcm { type null }; file speaker; format raw }\n");
    let speaker = desk.path("speaker");
    let (sender, chunks) = mpsc::channel();
    thread::spawn(move || {
        let mut speaker = File::open(speaker).unwrap();
        let mut chunk = vec![0; CHUNK_BYTES];
        while speaker.read_exact(&mut chunk).is_ok() {
            let samples: Vec<i16> = chunk.chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]])).collect();
            let _ = sender.send(samples);
            // A device takes its sound no faster than it plays it.
            thread::sleep(Duration::from_millis(100));
        }
    });
    let mut play = desk.play(&format!("{SMALL} --size 320x180"));
    play.env("ALSA_CONFIG_PATH", desk.path("alsa.conf"));
    let mut screen = Screen::showing(play, "^Wildreel$", (320, 180));

    let peak = |samples: &[i16]| samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
    wait_for("sound", || chunks.try_iter().find(|chunk| peak(chunk) > 1000));
    let heard: Vec<i16> = chunks.iter().take(30).flatten().collect();
    assert_eq!(heard.len(), 15 * CHUNK_BYTES);
    assert!(heard.chunks(882).all(|hundredth| (100..30_000).contains(&peak(hundredth))));
    assert!(heard.chunks(2).filter(|sides| sides[0] != sides[1]).count() > heard.len() / 4, "it is mono");
    assert_eq!(screen.program.interrupt(), Some(0));
}
