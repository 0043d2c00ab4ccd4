//! What a user waits for: a stored episode, rendered through to its MP4. Run it with `scripts/bench film`.

mod passes;
mod run;
#[path = "../stock.rs"]
mod stock;

use film::Episode;
use run::{Cost, Render};
use std::{env, path::Path, thread};

const EPISODE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/film/episode.toml");
/// The builds take turns, since the speed of a shared machine drifts. The best round of each counts.
const ROUNDS: usize = 2;

struct BuildCost {
    film: Cost,
    serial_ms: f64,
}

fn main() {
    wildreel_game::silence_engine_log();
    let programs: Vec<String> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let episode = Episode::read(EPISODE.as_ref()).unwrap();
    let stock_ms = stock::stock_frame_ms();
    println!("The stock frame: {stock_ms:.0} ms");
    // What is made once on a machine is made first: the bodies, the spoken lines and the driver's compiled shaders.
    for program in &programs {
        Render::new(program.as_ref(), "--fps 2").run();
    }
    let round = || Vec::from_iter(programs.iter().map(|program| measure(program.as_ref())));
    let best_of = |best: Vec<BuildCost>, _| best.into_iter().zip(round()).map(|(own, next)| own.best(next)).collect();
    let costs: Vec<BuildCost> = (1..ROUNDS).fold(round(), best_of);
    let preview = Render::new(programs[0].as_ref(), "--preview").run();
    println!("A preview: {:.1} s, for {:.1} s of film", preview.seconds, episode.seconds());
    // A thread of its own, since this one still has the engine's context.
    thread::scope(|scope| scope.spawn(|| passes::print_split(&episode)).join().unwrap());

    let BuildCost { film, serial_ms } = &costs[0];
    let beside = costs.get(1).map_or(String::new(), |other| {
        let ratio = film.frame_ms() / other.film.frame_ms();
        format!(
            r#","beside_ratio":{ratio:.3},"beside_cores_busy":{:.2},"beside_serial_ms":{:.1}"#,
            other.film.cores_busy(),
            other.serial_ms
        )
    });
    println!(
        r#"{{"film_ratio":{:.3},"cores_busy":{:.2},"serial_ms":{serial_ms:.1},"frame_ms":{:.0},"peak_mib":{:.0},"preview_ratio":{:.2}{beside}}}"#,
        film.frame_ms() / stock_ms,
        film.cores_busy(),
        film.frame_ms(),
        film.peak_mib,
        preview.seconds / episode.seconds(),
    );
}

impl BuildCost {
    fn best(self, other: Self) -> Self {
        let film = if self.film.seconds < other.film.seconds { self.film } else { other.film };
        Self { film, serial_ms: self.serial_ms.min(other.serial_ms) }
    }
}

fn measure(program: &Path) -> BuildCost {
    let film = Render::new(program, "").run();
    let serial_ms = Render::new(program, "--size 1920x1080 --quality good").drawing_nothing().run().busiest_thread_ms;
    println!(
        "{}: {} frames at {:.0} ms, {:.2} cores busy, at most {:.0} MiB; {serial_ms:.1} ms of serial work at 1080p",
        program.display(),
        film.frames,
        film.frame_ms(),
        film.cores_busy(),
        film.peak_mib,
    );
    BuildCost { film, serial_ms }
}
