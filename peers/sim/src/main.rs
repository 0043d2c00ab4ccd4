//! `scripts/bench sim`: the simulation beside krABMaga. `docs/performance.md` has the method.

mod model;
mod ours;
mod theirs;
mod valley;

use model::{BOIDS, RADIUS, STEPS};
use rayon::ThreadPoolBuilder;
use std::{error::Error, hint::black_box, time::Instant};
use valley::Run;

const ROUNDS: usize = 3;
/// The multiple of the default valley, and the threads.
const VALLEYS: [(u32, usize); 4] = [(1, 1), (1, 2), (10, 1), (10, 2)];

fn main() -> Result<(), Box<dyn Error>> {
    if let [_, job, scale] = &std::env::args().collect::<Vec<_>>()[..]
        && job == "valley"
    {
        return valley::run(scale.parse()?);
    }
    check_agreement()?;
    let one = ThreadPoolBuilder::new().num_threads(1).build()?;
    let two = ThreadPoolBuilder::new().num_threads(2).build()?;
    // With the smaller cell krABMaga overlooks some neighbours. It is given the better of its times all the same.
    let [exact_ns, hasty_ns] = [RADIUS, RADIUS / 1.5].map(|cell| boid_step_ns(|| theirs::run(STEPS, cell)));
    let theirs_ns = exact_ns.min(hasty_ns);
    let [ours_ns, ours_two_ns] = [one, two].map(|pool| boid_step_ns(|| pool.install(|| ours::run(STEPS))));
    println!(
        "ns a boid-step: krABMaga {exact_ns:.0} and {hasty_ns:.0}, ours {ours_ns:.0}, ours on two threads {ours_two_ns:.0}"
    );

    // Other work on the machine only ever adds time, so each keeps its best of some rounds, taken in turn.
    let mut best: [Option<Run>; 4] = Default::default();
    for _ in 0..ROUNDS {
        for (best, (scale, threads)) in best.iter_mut().zip(VALLEYS) {
            let run = valley::measure(scale, threads)?;
            *best = best.take().filter(|best| best.seconds < run.seconds).or(Some(run));
        }
    }
    let [Some(usual), Some(usual_two), Some(large), Some(large_two)] = best else { return Err("no rounds".into()) };
    for ((scale, threads), run) in VALLEYS.into_iter().zip([&usual, &usual_two, &large, &large_two]) {
        let Run { animals, seconds, ns_per_animal_tick: ns, peak_mib } = run;
        print!("area x{scale}, {threads} thread(s): {animals} animals, ");
        println!("{seconds:.2} s, {ns:.0} ns an animal-tick, {peak_mib:.0} MiB");
    }
    let ratios = [
        ("tick_ratio", usual.ns_per_animal_tick / theirs_ns),
        ("flock_speedup", theirs_ns / ours_ns),
        ("two_thread_tick_ratio", usual_two.ns_per_animal_tick / theirs_ns),
        ("two_thread_flock_speedup", theirs_ns / ours_two_ns),
        ("large_memory_ratio", large.peak_mib / usual.peak_mib),
        ("large_two_thread_speedup", large.seconds / large_two.seconds),
    ];
    println!("{{{}}}", ratios.map(|(key, ratio)| format!("\"{key}\": {ratio:.3}")).join(", "));
    Ok(())
}

/// A race means nothing unless both run one model. Flocks are chaotic, so only the first steps can be compared.
fn check_agreement() -> Result<(), String> {
    let pairs = ours::run(2).into_iter().zip(theirs::run(2, RADIUS));
    let alike = pairs.filter(|(ours, theirs)| ours.distance(*theirs) < 0.01).count();
    println!("{alike} of {BOIDS} boids are in the same place on both sides after two steps");
    (alike > BOIDS as usize * 9 / 10).then_some(()).ok_or_else(|| "the two sides run different models".into())
}

/// The median of some rounds.
fn boid_step_ns<T>(run: impl Fn() -> T) -> f64 {
    let mut seconds = [0.0; ROUNDS].map(|_| {
        let started = Instant::now();
        black_box(run());
        started.elapsed().as_secs_f64()
    });
    seconds.sort_by(f64::total_cmp);
    seconds[ROUNDS / 2] * 1e9 / f64::from(BOIDS * STEPS)
}
