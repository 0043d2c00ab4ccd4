use super::{Action, Animal, AnimalId, Mind, Needs, Stride};
use crate::{
    Error, Result, World,
    catalog::{Build, Catalog, Species},
    land::Terrain,
    random::Dice,
};
use std::f32::consts::PI;

const MOST_ANIMALS: f32 = 50_000.0;

/// The animals of the world's spawn areas, in order of id.
pub(super) fn first_animals(world: &World, terrain: &Terrain, catalog: &Catalog, density: f32) -> Result<Vec<Animal>> {
    let total: f32 = world.spawn_areas.iter().map(|area| area.count as f32 * density).sum();
    if total > MOST_ANIMALS {
        return Err(Error::Failed(format!("the spawn areas hold {total:.0} animals, and the limit is {MOST_ANIMALS}")));
    }
    let mut animals = Vec::new();
    for (number, area) in world.spawn_areas.iter().enumerate() {
        let fault = |cause: String| {
            Error::Failed(format!("the spawn area at x {:.0}, z {:.0}: {cause}", area.centre.x, area.centre.y))
        };
        let species = catalog.species_index(&area.species).map_err(fault)?;
        let shared = Dice::new(world.seed).purpose("spawn").index(number);
        for member in 0..(area.count as f32 * density).round() as usize {
            let own = shared.index(member);
            // Animals that have been together want much the same.
            let need = |purpose| shared.purpose(purpose).between(0.0, 0.55) + own.purpose(purpose).between(0.0, 0.1);
            let mut spots = (0..200).map(|attempt| area.centre + own.index(attempt).in_disc() * area.radius_m);
            let position = spots
                .find(|&spot| terrain.is_walkable(spot))
                .ok_or_else(|| fault("it has no walkable ground".into()))?;
            animals.push(Animal {
                id: AnimalId(animals.len() as u32 + 1),
                species,
                build: build(&catalog.species[species], own),
                vigour: own.purpose("vigour").between(0.9, 1.06),
                position,
                heading_rad: own.purpose("heading").between(-PI, PI),
                speed_mps: 0.0,
                stride: Stride { phase: own.purpose("stride").unit(), gait: 0.0 },
                walked_m: 0.0,
                action: Action::Stand,
                gaze_rad: 0.0,
                needs: Needs {
                    health: 1.0,
                    hunger: need("hunger"),
                    thirst: need("thirst"),
                    stamina: 1.0,
                    loneliness: 0.8,
                },
                mind: Mind::default(),
                group: None,
                meat_kg: 0.0,
            });
        }
    }
    Ok(animals)
}

fn build(species: &Species, dice: Dice) -> Build {
    // Herds are mostly mothers and their young.
    let (growth, is_social) = (&species.growth, species.group.most_members > 2.0);
    let age_years = if is_social && dice.purpose("young").chance(0.18) {
        growth.young_years * dice.purpose("age").between(0.2, 0.9)
    } else {
        dice.purpose("age").between(growth.young_years.midpoint(growth.adult_years), growth.old_years)
    };
    let usual = growth.build(dice.purpose("sex").chance(if is_social { 0.3 } else { 0.5 }), age_years);
    Build { scale: usual.scale * dice.purpose("size").between(0.95, 1.05), ..usual }
}
