mod director;
mod episode;
mod fixtures;
mod narration;
mod sight;

use wild::{
    World,
    catalog::{Catalog, Settings},
    life::Valley,
};

fn valley(seed: u64, size_m: f32, animal_density: f32) -> Valley {
    let catalog = Catalog::load(&built_in::data()).unwrap();
    let mut settings = Settings::default();
    settings.valley_size_m = size_m;
    settings.animal_density = animal_density;
    Valley::new(World::generate(seed, &settings, &catalog), &catalog, &settings).unwrap()
}
