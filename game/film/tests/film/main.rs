mod director;
mod episode;
mod fixtures;
mod narration;
mod output;
mod sight;
mod sound;

use wild::{
    World,
    catalog::{Catalog, Data, Settings},
    life::Valley,
};

fn valley(seed: u64, size_m: f32, animal_density: f32) -> Valley {
    let (catalog, mut settings) = (Catalog::load(&Data::default()).unwrap(), Settings::default());
    (settings.valley_size_m, settings.animal_density) = (size_m, animal_density);
    Valley::new(World::generate(seed, &settings, &catalog), &catalog, &settings).unwrap()
}
