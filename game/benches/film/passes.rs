//! Where a frame's time goes, for each shot of the episode.

use draw::{Device, FrameRenderer, FrameRequest, Quality, Setting};
use film::Episode;
use glam::UVec2;
use std::collections::BTreeMap;

const SIZE: UVec2 = UVec2::new(640, 360);
const FRAMES_A_SHOT: u32 = 4;
const SMALLEST_LISTED_MS: f64 = 0.5;

/// Each part is finished before the next begins, so the parts add up to more than a frame of a film takes.
pub fn print_split(episode: &Episode) {
    let gl = Device::chosen().unwrap().new_context().unwrap();
    let mut renderer = FrameRenderer::new(&gl, &built_in::data(), Quality::Draft).unwrap();
    let picture = renderer.new_picture(SIZE).unwrap();
    let setting = Setting { land: episode.footage().land.clone(), species: episode.footage().species.clone() };
    let shots = episode.shots();
    let mut parts: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    for (index, shot) in shots.iter().enumerate() {
        for frame in 0..=FRAMES_A_SHOT {
            let moment =
                episode.moment_in(shot, shot.seconds * f64::from(frame) / f64::from(FRAMES_A_SHOT), 16.0 / 9.0);
            renderer.render(&picture, &FrameRequest::new(&setting, &moment)).unwrap();
            // The first frame of a shot makes what the others reuse.
            if frame == 0 {
                renderer.stopwatch().start();
            }
        }
        for (part, time) in renderer.stopwatch().stop() {
            let times_ms = parts.entry(part).or_insert_with(|| vec![0.0; shots.len()]);
            times_ms[index] = 1e3 * time.as_secs_f64() / f64::from(FRAMES_A_SHOT);
        }
    }
    let kinds: String = shots.iter().map(|shot| format!("{:>7.6}", shot.kind.to_string())).collect();
    println!("{:28}   mean{kinds}", "Milliseconds a frame");
    for (part, times_ms) in parts {
        let mean_ms = times_ms.iter().sum::<f64>() / shots.len() as f64;
        if mean_ms >= SMALLEST_LISTED_MS {
            println!("{part:28}{mean_ms:7.1}{}", times_ms.iter().map(|ms| format!("{ms:7.1}")).collect::<String>());
        }
    }
}
