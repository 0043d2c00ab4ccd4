//! Which species a valley is too small for.

use super::ValleyState;
use crate::catalog::Species;

/// A species lasts only if a second female can breed this many territories from the first, and each has its range.
const TERRITORIES_ACROSS: f32 = 1.15;
const RANGES_ACROSS: f32 = 2.0;
/// A land whose spawn areas hold fewer than this has too little of what a species needs.
const FEWEST: u32 = 3;

fn least_size_m(species: &Species) -> f32 {
    species.home.as_ref().map_or(0.0, |home| (home.territory_m * TERRITORIES_ACROSS).max(home.range_m * RANGES_ACROSS))
}

impl ValleyState {
    /// A sentence about the living species that are likely to die out for want of room, if there are any.
    pub fn too_small_for(&self) -> Option<String> {
        let world = self.world();
        let size_m = world.land.size_m();
        let need = |(index, species): (usize, &Species)| {
            let name = &species.name;
            let areas = world.spawn_areas.iter().filter(|area| area.species.trim().to_lowercase() == *name);
            let room = areas.fold(0u32, |sum, area| sum.saturating_add(area.count));
            match () {
                () if species.is_person() || self.animals.iter().all(|animal| animal.species != index) => None,
                () if size_m < least_size_m(species) => {
                    Some(format!("{name} (it needs {:.0} m)", (least_size_m(species) / 50.0).ceil() * 50.0))
                }
                () => (room < FEWEST).then(|| format!("{name} (it has room for {room})")),
            }
        };
        let cramped: Vec<String> = self.species().iter().enumerate().filter_map(need).collect();
        (!cramped.is_empty()).then(|| {
            format!(
                "This valley is {size_m:.0} m across, and too small for these to last many years: {}.",
                cramped.join(", ")
            )
        })
    }
}
