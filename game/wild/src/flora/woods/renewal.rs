//! One step in the life of the woods: trees and shrubs grow, are browsed, die and seed.

use super::{DeadPlant, Form, MOST_STEMS, POLE_M, Thicket, Woods, light::Canopy, place_key};
use crate::{
    catalog::{PlantLife, plant_kind::Life},
    flora::{SkyState, Soil, traces::Traces},
    land::{Grid, Land, Plant, PlantRef},
};
use base::{math::smoothstep, random::KeyedRng};
use glam::Vec2;

const SEEDLING_M: f32 = 0.25;
/// The water factor at which a plant grows as fast as its file says.
const AMPLE_WATER: f32 = 1.8;
/// Bites a year at a thicket of the usual palatability, for each browser on a hectare.
const BITES: f32 = 2.6;
/// What a bite leaves of a thicket's height, and the chance that it kills a stem.
const BITTEN_HEIGHT: f32 = 0.7;
const FATAL_BITE: f32 = 0.25;
/// The deaths a year of a thicket in deep shade or in parched soil. Grown plants bear both far better.
const SHADE_DEATHS: f32 = 1.0;
const DROUGHT_DEATHS: f32 = 1.2;
const GROWN_HARDINESS: f32 = 25.0;
/// The deaths a year of a grown shrub that is stripped to its top.
const STRIPPED_DEATHS: f32 = 0.2;
/// A thicket's stems, times its height, stay under this.
const STEM_METRES: f32 = 20.0;
/// It bears seed from this share of its full height.
const SEEDING_FROM: f32 = 0.5;
/// Soil and climate let a square replace the scene's plants as they die, and hold a few more: this many times its
/// biome's usual number, up to the most. A bank has no such limit.
const SPARE_ROOM: f32 = 1.5;
const MOST_SPARE_PER_HECTARE: f32 = 12.0;
/// Seed takes this many times as readily on a bank's damp ground as in turf or litter.
const BANK_SEEDBED: f32 = 5.0;
const STEEPEST: f32 = 0.8;
/// People tread the ground bare this far round a hearth.
const TRODDEN_M: f32 = 25.0;

/// All that one step depends on.
pub(crate) struct Season<'a> {
    pub land: &'a Land,
    pub plant_life: &'a PlantLife,
    pub soil: &'a Soil,
    pub sky: &'a SkyState,
    pub traces: &'a Traces,
    pub hearths: &'a [Vec2],
    pub years: f32,
    pub rng: KeyedRng,
}

impl Season<'_> {
    pub fn after(&self, woods: &Woods) -> Woods {
        let land = self.land;
        let own = land.plants().filter(|plant| plant.kind.is_woody() && !woods.is_dead(plant.position));
        let own: Vec<PlantRef> = own.collect();
        let alive = woods.thickets.iter().filter(|thicket| thicket.dead_years.is_none());
        let tallest: Vec<Plant> = alive.map(Thicket::tallest).collect();
        let living = || own.iter().copied().chain(tallest.iter().filter_map(|plant| land.look_up(plant)));
        let mut canopy = Canopy::new(self.soil.sites.side());
        living().for_each(|plant| canopy.add(plant));

        let aged = woods.dead.iter().map(|&dead| DeadPlant { years: dead.years + self.years, ..dead });
        let dying = own.iter().filter(|&&plant| self.dies(plant, GROWN_HARDINESS, &canopy));
        let mut dead: Vec<_> = aged.chain(dying.map(|it| DeadPlant { position: it.position, years: 0.0 })).collect();
        dead.sort_by_key(|dead| place_key(dead.position));

        let mut thickets: Vec<_> = woods.thickets.iter().filter_map(|&it| self.grown(it, &canopy)).collect();
        self.sow(living(), &dead, &canopy, &mut thickets);
        Woods { thickets, dead, browse_line_dm: Some(self.traces.browse_line_dm()) }
    }

    fn rng_at(&self, spot: Vec2) -> KeyedRng {
        self.rng.key(place_key(spot))
    }

    fn water(&self, spot: Vec2) -> f32 {
        self.soil.sites.nearest(spot).water + self.sky.wetness_at(spot)
    }

    /// From 0 to 1.
    fn vigour(&self, spot: Vec2) -> f32 {
        (1.0 - self.sky.snow) * (self.plant_life.water_factor.at(self.water(spot).min(0.6)) / AMPLE_WATER).min(1.0)
    }

    /// Of age, shade, drought or being stripped.
    fn dies(&self, plant: PlantRef, hardiness: f32, canopy: &Canopy) -> bool {
        let Some(life) = plant.kind.life() else { return false };
        let spot = plant.position;
        let gloom = smoothstep(life.least_light, life.least_light * 0.3, canopy.light(spot, plant.height_m));
        let thirst = self.sky.drought * smoothstep(0.25, 0.05, self.water(spot));
        let stripped = smoothstep(0.3, 0.8, self.traces.browse_line_m(spot) / plant.height_m.max(0.01));
        let deaths = 1.0 / life.mean_years
            + (SHADE_DEATHS * gloom + DROUGHT_DEATHS * thirst) / hardiness
            + STRIPPED_DEATHS * stripped * life.palatability;
        self.rng_at(spot).purpose("death").chance(deaths * self.years)
    }

    /// None when nothing is left of it.
    fn grown(&self, mut thicket: Thicket, canopy: &Canopy) -> Option<Thicket> {
        let tallest = thicket.tallest();
        let plant = self.land.look_up(&tallest)?;
        let life = plant.kind.life()?;
        if let Some(years) = &mut thicket.dead_years {
            *years += self.years;
            return Form::of_dead(plant.kind, *years).map(|_| thicket);
        }
        let is_grown = thicket.height_m > POLE_M.min(0.7 * thicket.full_m);
        if self.dies(plant, if is_grown { GROWN_HARDINESS } else { 1.0 }, canopy) {
            return is_grown.then_some(Thicket { dead_years: Some(0.0), ..thicket });
        }
        let spot = thicket.centre;
        let rng = self.rng_at(spot);
        let light = canopy.light(spot, thicket.height_m);
        let room = (1.0 - (thicket.height_m / thicket.full_m).powi(2)).max(0.0);
        let own_pace = KeyedRng::new(place_key(spot)).purpose("pace").between(0.7, 1.3);
        let growth_m = life.growth_m_per_year * own_pace * self.years * self.vigour(spot) * light * room;
        thicket.height_m = (thicket.height_m + growth_m).min(thicket.full_m);

        let bites = BITES * life.palatability * self.traces.browser_years_per_hectare(spot, thicket.height_m);
        if rng.purpose("bite").chance(1.0 - libm::expf(-bites)) {
            thicket.height_m = (thicket.height_m * BITTEN_HEIGHT).max(SEEDLING_M.min(thicket.full_m));
            thicket.stems -= u8::from(rng.purpose("fatal").chance(FATAL_BITE));
        }
        thicket.stems = thicket.stems.min(((STEM_METRES / thicket.height_m) as u8).max(1));
        (thicket.stems > 0).then_some(thicket)
    }

    /// Adds what comes up from the seed of `living`.
    fn sow<'a>(
        &self,
        living: impl Iterator<Item = PlantRef<'a>>,
        dead: &[DeadPlant],
        canopy: &Canopy,
        thickets: &mut Vec<Thicket>,
    ) {
        let cells = &self.soil.sites;
        let mut is_taken = cells.map(|_| false);
        thickets.iter().for_each(|thicket| is_taken.values_mut()[cells.index_at(thicket.centre)] = true);
        let mut crowds = self.traces.blank_grid();
        let add = |crowds: &mut Grid<f32>, spot: Vec2, count: f32| {
            let square = crowds.index_at(spot);
            crowds.values_mut()[square] += count;
        };
        thickets.iter().filter(|it| it.dead_years.is_none()).for_each(|it| add(&mut crowds, it.centre, 1.0));
        dead.iter().for_each(|it| add(&mut crowds, it.position, -1.0));
        for parent in living {
            let is_ripe = |_: &Life| parent.height_m > SEEDING_FROM * parent.kind.height_m;
            let Some(life) = parent.kind.life().filter(is_ripe) else { continue };
            let rng = self.rng_at(parent.position).purpose("seed");
            let seeds = life.seedlings_per_year * BANK_SEEDBED * self.years + rng.unit();
            for rng in (0..seeds as usize).map(|seed| rng.index(seed)) {
                // Most falls near, and a little goes very far.
                let flight_m = -life.seed_m * libm::logf(rng.purpose("flight").between(1e-3, 1.0));
                let spot = parent.position + rng.in_disc().normalize_or(Vec2::X) * flight_m;
                let cell = cells.index_at(spot);
                let is_bank = cells.values()[cell].is_bank;
                let takes = (is_bank || rng.purpose("bed").chance(1.0 / BANK_SEEDBED))
                    && !is_taken.values()[cell]
                    && rng.purpose("weather").chance(self.vigour(spot))
                    && canopy.light(spot, SEEDLING_M) > life.least_light
                    && self.is_open_ground(spot)
                    && (is_bank || self.has_room(&crowds, spot));
                if let Some(full_m) = takes.then(|| self.full_height_m(parent, spot)).flatten() {
                    let most = if parent.kind.is_tree() { MOST_STEMS } else { MOST_STEMS / 3 };
                    let stems = (f32::from(most) * rng.purpose("stems").between(0.4, 1.0)).ceil() as u8;
                    let height_m = SEEDLING_M.min(full_m);
                    thickets.push(Thicket {
                        kind: parent.plant.kind,
                        centre: spot,
                        height_m,
                        full_m,
                        stems,
                        dead_years: None,
                    });
                    is_taken.values_mut()[cell] = true;
                    add(&mut crowds, spot, 1.0);
                }
            }
        }
        thickets.sort_by_key(|thicket| cells.index_at(thicket.centre));
    }

    fn is_open_ground(&self, spot: Vec2) -> bool {
        let land = self.land;
        land.contains(spot, 1.0)
            && land.water_depth_m(spot) < -0.2
            && land.slope(spot) < STEEPEST
            && land.trail_share(spot) < 0.3
            && self.hearths.iter().all(|hearth| hearth.distance(spot) > TRODDEN_M)
    }

    /// `crowds` has the number by which each square's trees and shrubs exceed the scene's.
    fn has_room(&self, crowds: &Grid<f32>, spot: Vec2) -> bool {
        let is_woody = |kind| self.land.plant_kind(kind).is_some_and(|kind| kind.is_woody());
        let per_hectare = self.land.biomes_at(spot).filter(|&(_, share)| share > 0.0).map(|(biome, share)| {
            share * biome.plants.iter().filter(|it| is_woody(it.kind)).map(|it| it.per_hectare).sum::<f32>()
        });
        let room =
            (SPARE_ROOM * per_hectare.sum::<f32>()).min(MOST_SPARE_PER_HECTARE) * crowds.spacing_m().powi(2) / 10_000.0;
        // Where there is room for only part of a plant, some squares have room for one.
        crowds.nearest(spot) + KeyedRng::new(crowds.index_at(spot) as u64).purpose("room").unit() < room
    }

    /// None in a biome where its kind does not grow, which keeps the tree line.
    fn full_height_m(&self, parent: PlantRef, spot: Vec2) -> Option<f32> {
        let biome = &self.land.biomes.get(usize::from(self.soil.sites.nearest(spot).biome))?.biome;
        let planting = biome.plants.iter().find(|planting| planting.kind == parent.plant.kind)?;
        Some((planting.height_m * self.rng_at(spot).purpose("full").between(0.75, 1.05)).clamp(0.01, 100.0))
    }
}
