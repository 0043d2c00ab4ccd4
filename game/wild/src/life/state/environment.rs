//! All of a valley that no tick changes.

use super::species_traits::SpeciesTraits;
use crate::{
    Clock, Place, PlaceKind, Tick, World,
    catalog::{People, PlantLife, Settings, Species, region::Drought},
    flora::{Flora, SkyState},
    land::{Bank, SpatialGrid, Terrain, WATER_REACH_M, Walkability},
};
use base::random::KeyedRng;
use glam::Vec2;
use std::sync::Arc;

const BANKS_AT_A_PLACE: usize = 32;

pub(crate) struct Environment {
    pub world: World,
    pub terrain: Arc<Terrain>,
    pub species: Arc<[Species]>,
    /// One for each species.
    pub traits: Vec<SpeciesTraits>,
    pub plant_life: Arc<PlantLife>,
    /// None if the valley began with no people.
    pub people: Option<Arc<People>>,
    /// The index of their species, which is past the last if there are none.
    pub people_species: usize,
    pub settings: Settings,
    pub clock: Clock,
    pub rng: KeyedRng,
    places: SpatialGrid<u32>,
    /// The spots to drink from, for each step by which the water falls and for each place.
    banks: Vec<Vec<Vec<Bank>>>,
}

impl Environment {
    /// Comes with its plants as they are at the start.
    pub fn new(
        world: World,
        species: Arc<[Species]>,
        plant_life: Arc<PlantLife>,
        people: Option<Arc<People>>,
        settings: Settings,
    ) -> base::Result<(Self, Flora)> {
        let terrain = Terrain::new(world.land.clone());
        let clock = settings.clock(&world.land.region)?;
        let land = &world.land;
        let flora = Flora::new(
            land.clone(),
            plant_life.clone(),
            settings.food_density,
            SkyState::at(world.seed, land, &clock, Tick::START, &settings),
        );
        let traits: Vec<SpeciesTraits> =
            species.iter().map(|one| SpeciesTraits::new(one, &species, land, &flora.soil)).collect();
        for one in &traits {
            terrain.walkability(one.scrambles);
        }
        let rng = KeyedRng::new(world.seed);
        let banks_of = |place: &Place, drawdown_m: f32| {
            let count = if place.kind == PlaceKind::DrinkingPlace { BANKS_AT_A_PLACE } else { 0 };
            let spots = (0..count).map(|index| place.centre + rng.index(index).in_disc() * place.radius_m);
            spots.filter_map(|spot| terrain.nearest_low_bank(spot, WATER_REACH_M, drawdown_m)).collect()
        };
        let steps = 0..=land.region.drought.as_ref().map_or(0, |_| Drought::STEPS);
        let banks_at = |step| world.places.iter().map(|place| banks_of(place, land.region.drawdown_m(step))).collect();
        let environment = Self {
            places: SpatialGrid::new(land.size_m(), 128.0, world.places.iter().map(|place| place.centre).zip(0..)),
            banks: steps.map(banks_at).collect(),
            terrain: Arc::new(terrain),
            people_species: species.iter().position(Species::is_person).unwrap_or(species.len()),
            people,
            world,
            species,
            traits,
            plant_life,
            settings,
            clock,
            rng,
        };
        Ok((environment, flora))
    }

    pub fn walkability(&self, species: usize) -> Walkability<'_> {
        self.terrain.walkability(self.traits[species].scrambles)
    }

    pub fn places_near(&self, kind: PlaceKind, centre: Vec2, reach_m: f32) -> impl Iterator<Item = &Place> {
        let places = self.places.near(centre, reach_m).map(|entry| &self.world.places[entry.1 as usize]);
        places.filter(move |place| place.kind == kind)
    }

    /// The drinking places that a drought has not dried at that time of year, each with the spots to drink from.
    pub fn water_near(&self, centre: Vec2, reach_m: f32, year: f32) -> impl Iterator<Item = (&Place, &[Bank])> {
        let step = self.world.land.region.drawdown_step(year);
        let places = self.places.near(centre, reach_m).map(|entry| entry.1 as usize);
        places
            .map(move |index| (&self.world.places[index], &self.banks[step][index][..]))
            .filter(move |(place, banks)| place.kind == PlaceKind::DrinkingPlace && (step == 0 || !banks.is_empty()))
    }

    pub fn ticks_in_years(&self, years: f32) -> u64 {
        (f64::from(years) * self.clock.ticks_per_year()) as u64
    }

    pub fn ticks_in_days(&self, days: f32) -> u64 {
        (f64::from(days) * self.clock.ticks_per_day() as f64) as u64
    }
}
