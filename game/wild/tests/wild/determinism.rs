use crate::paddock::{self, GROVE, MEADOW};
use base::random::KeyedRng;
use glam::vec2;
use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};
use wildreel_wild::{
    World,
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

#[test]
fn the_order_in_which_animals_decide_does_not_matter() {
    let mut shuffled = crowded();
    for tick in 0..600 {
        let mut order: Vec<_> = shuffled.animals().iter().collect();
        order.sort_by_key(|animal| KeyedRng::new(tick).key(animal.id.0).bits());
        let decisions = order.into_iter().filter_map(|animal| shuffled.decide(animal)).collect();
        shuffled.carry_out(decisions);
    }
    assert_eq!(shuffled.checksum(), checksum_after(crowded(), 600, 1));
}

#[test]
fn saving_loading_and_going_on_equals_an_unbroken_run() {
    let catalog = paddock::catalog();
    let settings = paddock::settings(
        "valley_size_m = 768\nanimal_density = 3\nday_seconds = 200\n[[intervention]]\nday = 5\nremove = \"fox\"",
    );
    let mut unbroken = Valley::new(World::generate(4, &settings, &catalog), &catalog, &settings).unwrap();
    let mut resumed = unbroken.clone();
    let file = tempfile::NamedTempFile::new().unwrap();
    for leg in 0..16 {
        for _ in 0..KeyedRng::new(leg).bits() % 2000 {
            assert_eq!(resumed.step(), unbroken.step());
        }
        std::fs::write(file.path(), resumed.pack()).unwrap();
        resumed = Valley::read(file.path()).unwrap();
        assert_eq!(resumed.checksum(), unbroken.checksum());
    }
    std::fs::write(file.path(), &resumed.pack()[..5000]).unwrap();
    assert!(Valley::read(file.path()).err().unwrap().to_string().contains("damaged or cut short"));
}
