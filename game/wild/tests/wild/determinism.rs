use crate::paddock::{self, GROVE, MEADOW};
use glam::vec2;
use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};
use wildreel_wild::{
    catalog::Species,
    life::{Brain, Decision, Mind, Senses, Valley},
};

/// Enough animals for the batch to be split between threads.
fn crowded() -> Valley {
    let herds: Vec<_> = (0..30)
        .map(|herd| ("deer", 20, vec2(60.0 + 70.0 * (herd % 6) as f32, 250.0 + 50.0 * (herd / 6) as f32)))
        .chain([("wolf", 6, GROVE)])
        .collect();
    paddock::valley(paddock::world(&herds, false))
}

fn checksum_after(mut valley: Valley, ticks: u32, threads: usize) -> String {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
        .install(|| (0..ticks).for_each(|_| drop(valley.step())));
    valley.checksum()
}

#[test]
fn one_thread_and_two_give_one_history_and_another_seed_does_not() {
    assert_eq!(checksum_after(crowded(), 600, 1), checksum_after(crowded(), 600, 2));
    let mut other = crowded().world().clone();
    other.seed = 2;
    assert_ne!(checksum_after(crowded(), 600, 1), checksum_after(paddock::valley(other), 600, 1));
}

#[test]
fn a_checkpoint_has_the_same_future() {
    let mut valley = crowded();
    (0..300).for_each(|_| drop(valley.step()));
    assert_eq!(checksum_after(valley, 300, 2), checksum_after(crowded(), 600, 1));
}

/// Breaks the rule that thinking is pure.
struct Fickle(AtomicU32);

impl Brain for Fickle {
    fn think(&self, _: &Species, mind: &Mind, _: &Senses) -> Decision {
        let mut decision = Decision::new(mind.clone());
        decision.acceleration_mps2.x = self.0.fetch_add(1, Ordering::Relaxed) as f32 * 0.01;
        decision
    }
}

#[test]
fn the_checksum_exposes_a_brain_with_state_of_its_own() {
    let mut valley = paddock::valley(paddock::world(&[("deer", 3, MEADOW)], false));
    valley.set_brain(valley.animals()[0].species, Arc::new(Fickle(AtomicU32::new(0))));
    assert_ne!(checksum_after(valley.clone(), 50, 1), checksum_after(valley, 50, 1));
}
