//! A whole valley, timed in a process of its own so that its memory can be told apart.

use std::{error::Error, fs, io::Write, process::Command, time::Instant};
use wild::{
    World,
    catalog::{Catalog, Settings},
    life::Valley,
};

const SEED: u64 = 7;

pub struct Run {
    pub animals: f64,
    pub seconds: f64,
    pub ns_per_animal_tick: f64,
    pub peak_mib: f64,
}

/// `scale` multiplies the default valley's area, and its number of each species.
pub fn measure(scale: u32, threads: usize) -> Result<Run, Box<dyn Error>> {
    let mut child = Command::new(std::env::current_exe()?);
    let output = child.args(["valley", &scale.to_string()]).env("RAYON_NUM_THREADS", threads.to_string()).output()?;
    let figures: Vec<f64> =
        String::from_utf8(output.stdout)?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let [animals, seconds, ns_per_animal_tick, peak_mib] = figures[..] else {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    };
    Ok(Run { animals, seconds, ns_per_animal_tick, peak_mib })
}

/// Runs two days and prints the figures of a [`Run`].
pub fn run(scale: f32) -> Result<(), Box<dyn Error>> {
    let catalog = Catalog::load(&built_in::data())?;
    let usual = World::generate(SEED, &Settings::default(), &catalog);
    let mut file = tempfile::NamedTempFile::new()?;
    writeln!(file, "valley_size_m = {}\n[numbers]", usual.land.size_m() * scale.sqrt())?;
    for species in catalog.species.iter() {
        let heads: u32 =
            usual.spawn_areas.iter().filter(|area| area.species == species.name).map(|area| area.count).sum();
        writeln!(file, "{} = {}", species.name, heads as f32 * scale)?;
    }
    drop(usual);
    let settings = Settings::read(file.path(), &catalog)?;
    let mut valley = Valley::new(World::generate(SEED, &settings, &catalog), &catalog, &settings)?;
    let animals = valley.living_count();
    let started = Instant::now();
    let ticks = 2 * valley.clock().ticks_per_day();
    let step = |_| {
        valley.step();
        valley.living_count()
    };
    // Inside the pool, as `simulate` runs.
    let animal_ticks: usize = rayon::scope(|_| (0..ticks).map(step).sum());
    let seconds = started.elapsed().as_secs_f64();
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
    let peak_mib = peak.ok_or("the system does not report peak memory")?.parse::<f64>()? / 1024.0;
    println!("{animals} {seconds} {} {peak_mib}", seconds * 1e9 / animal_ticks as f64);
    Ok(())
}
