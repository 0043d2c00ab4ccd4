//! What a tick needs to know of a species, worked out once.

use crate::{
    TICK_SECONDS,
    catalog::{BodyPlan, Outline, Size, Skill, Species},
    flora::{Site, Soil},
    land::Land,
    life::animal::Genes,
};
use glam::{Vec2, Vec3};

const FASTEST_TURN_RAD_PER_S: f32 = 2.2;
/// Hardly any animal has a greater gene for size.
const LARGE_GENE: f32 = 1.15;
/// A set of species is the bits of a `u128`.
pub(crate) const MOST_SPECIES: usize = 128;

pub(crate) struct SpeciesTraits {
    pub plan: BodyPlan,
    pub size: Size,
    pub outline: Outline,
    /// From the middle of its largest animals to their further end.
    pub longest_reach_m: f32,
    /// The room that a body takes to either side.
    pub half_width_m: f32,
    /// The most that it turns in a tick, as a rotation.
    pub most_turn: Vec2,
    pub cos_half_field: f32,
    pub scrambles: bool,
    pub climbs: bool,
    pub burrows: bool,
    /// How deep its feet are when it floats, if it is a bird that swims.
    pub draught_m: Option<f32>,
    /// Whether it may have a hole in the ground, for any purpose.
    pub digs: bool,
    /// The mean temperature, moisture and height of its habitat in this valley.
    pub climate: Vec3,
    /// For each biome, its density there as a share of its highest.
    liking: Vec<f32>,
    prey: u128,
    /// People count as one, since animals run from them.
    pub has_predators: bool,
    pub is_person: bool,
}

impl SpeciesTraits {
    pub fn new(species: &Species, all: &[Species], land: &Land, soil: &Soil) -> Self {
        let size = species.size();
        let outline = species.outline();
        let largest_scale = species.growth.male_scale.max(species.growth.female_scale) * LARGE_GENE;
        let densities = || land.biomes.iter().map(|cover| species.density_in(&cover.biome));
        let highest = densities().fold(0.0, f32::max);
        // A species that has no biome here is at home in all of them.
        let liking: Vec<f32> = densities().map(|density| if highest > 0.0 { density / highest } else { 1.0 }).collect();
        let (sum, weight) = soil.sites.values().iter().fold((glam::DVec3::ZERO, 1e-9), |(sum, total), site| {
            let weight = f64::from(liking.get(usize::from(site.biome)).copied().unwrap_or(1.0));
            (sum + site.climate.as_dvec3() * weight, total + weight)
        });
        let hunted = all.iter().enumerate().filter(|(_, other)| species.diet.prey.contains(&other.name));
        Self {
            plan: species.plan(),
            draught_m: species.floats().then(|| species.draught_m()),
            size,
            outline,
            longest_reach_m: outline.nose_m.max(-outline.rump_m) * largest_scale,
            half_width_m: size.reach_m * 0.35,
            // A small body turns faster.
            most_turn: Vec2::from_angle(
                FASTEST_TURN_RAD_PER_S * (0.7 / size.hip_m).sqrt().clamp(1.0, 2.5) * TICK_SECONDS,
            ),
            cos_half_field: libm::cosf(species.senses.field_degrees.to_radians() / 2.0),
            scrambles: species.has(Skill::Scramble),
            climbs: species.has(Skill::Climb),
            burrows: species.has(Skill::Burrow),
            digs: species.plan().is_earthbound()
                && (species.has(Skill::Burrow) || species.has(Skill::Hibernate) || species.has_den()),
            climate: (sum / weight).as_vec3(),
            liking,
            prey: hunted.fold(0, |set, (index, _)| set | 1 << index),
            has_predators: all
                .iter()
                .any(|other| other.name != species.name && (other.preys_on(species) || other.is_person())),
            is_person: species.is_person(),
        }
    }

    /// With its neck stretched.
    pub fn browsing_reach_m(&self) -> f32 {
        1.2 * self.size.height_m
    }

    pub fn hunts(&self, species: usize) -> bool {
        self.prey >> species & 1 == 1
    }

    pub fn is_hunter(&self) -> bool {
        self.prey != 0
    }

    pub fn is_at_home_in(&self, site: &Site) -> bool {
        self.liking_for(site) > 0.0
    }

    /// The share by which living at a site adds to an animal's hunger.
    pub fn strain(&self, site: &Site, genes: &Genes) -> f32 {
        0.6 * site.climate.distance_squared(genes.climate()) + if self.is_at_home_in(site) { 0.0 } else { 0.5 }
    }

    /// From nearly 0 to 1: how much an animal would like to be at a site.
    pub fn appeal(&self, site: &Site, genes: &Genes) -> f32 {
        (0.005 + self.liking_for(site).sqrt()) / (1.0 + 4.0 * self.strain(site, genes))
    }

    fn liking_for(&self, site: &Site) -> f32 {
        self.liking.get(usize::from(site.biome)).copied().unwrap_or(1.0)
    }
}
