mod birds_and_fish;
mod brushes;
mod contact;
mod design;
mod determinism;
mod files;
mod flora;
mod heightmaps;
mod land;
mod lives;
mod paddock;
mod people;
mod savanna;
mod senses;
mod skills;
mod states;
mod steering;
mod visitors;
mod water;
mod weather;
mod woods;
mod year;

/// Property tests run the same cases every time, and write no files.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
