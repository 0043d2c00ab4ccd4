//! Maps that the editor lays over the land.

use crate::{
    Place, PlaceKind, World,
    land::{Grid, Terrain, WATER_REACH_M},
};
use base::word_enum;
use glam::Vec2;

word_enum! {
    pub enum Overlay { Biomes, WalkableGround, ReachableWater }
}

/// In sRGB.
pub type Tint = [u8; 3];

const GOOD: Tint = [70, 200, 90];
const POOR: Tint = [240, 190, 40];
const BAD: Tint = [225, 50, 50];
const WATER: Tint = [50, 140, 255];
const DISTINCT: [Tint; 8] =
    [[20, 150, 70], [170, 110, 230], [240, 200, 60], [40, 200, 220], [240, 110, 60], [240, 120, 190], WATER, [235; 3]];
/// Further than this, a drink takes too much of an animal's day.
const NEAR_WATER_M: f32 = 250.0;

/// One of any number of colours that can be told apart.
pub fn nth_tint(place: usize) -> Tint {
    const GOLDEN_TURN: f32 = 0.381_966;
    let brightness = [255.0, 170.0][place % 2];
    let channel = |phase: f32| ((place as f32 * GOLDEN_TURN + phase).fract() * 6.0 - 3.0).abs().clamp(1.15, 2.0) - 1.0;
    DISTINCT.get(place).copied().unwrap_or([0.0, 2.0 / 3.0, 1.0 / 3.0].map(|phase| (channel(phase) * brightness) as u8))
}

impl Overlay {
    /// What each of its colours means.
    pub fn legend(self, world: &World) -> Vec<(String, Tint)> {
        let named = |entries: &[(&str, Tint)]| entries.iter().map(|&(name, tint)| (name.into(), tint)).collect();
        match self {
            Self::Biomes => {
                world.land.biomes.iter().map(|cover| cover.biome.name.clone()).zip((0..).map(nth_tint)).collect()
            }
            Self::WalkableGround => {
                named(&[("open to all", GOOD), ("cut off", WATER), ("for scramblers", POOR), ("closed", BAD)])
            }
            Self::ReachableWater => named(&[("a drink within 250 m", GOOD), ("further", POOR), ("none", BAD)]),
        }
    }

    /// A colour for each sample of the land, in sRGB with alpha.
    pub fn map(self, world: &World) -> Grid<[u8; 4]> {
        let land = &world.land;
        let fill = |tint_at: &(dyn Fn(Vec2) -> Option<Tint> + Sync)| {
            Grid::from_fn(land.heights_m.side(), land.heights_m.spacing_m(), |point| {
                tint_at(point).map_or([0; 4], |[red, green, blue]| [red, green, blue, u8::MAX])
            })
        };
        if self == Self::Biomes {
            return fill(&|point| {
                let shares = land.biomes.iter().map(|cover| *cover.share.nearest(point));
                shares.zip((0..).map(nth_tint)).max_by_key(|biome| biome.0).map(|biome| biome.1)
            });
        }
        let terrain = Terrain::new(land.clone());
        let walking = terrain.walkability(false);
        let scrambling = terrain.walkability(true);
        if self == Self::WalkableGround {
            return fill(&|point| match walking.is_walkable(point) {
                true => Some(if walking.is_mainland(point) { GOOD } else { WATER }),
                false => Some(if scrambling.is_walkable(point) { POOR } else { BAD }),
            });
        }
        let drinks: Vec<Vec2> = world.places.iter().filter(|it| has_water(&terrain, it)).map(|it| it.centre).collect();
        fill(&|point| {
            let reachable = drinks.iter().filter(|&&drink| walking.is_reachable(point, drink));
            let nearest_m = reachable.map(|drink| drink.distance(point)).reduce(f32::min);
            let tint = nearest_m.map_or(BAD, |gap_m| if gap_m < NEAR_WATER_M { GOOD } else { POOR });
            walking.is_walkable(point).then_some(tint)
        })
    }
}

/// Whether it is a drinking place, with a bank to drink from.
pub(super) fn has_water(terrain: &Terrain, place: &Place) -> bool {
    place.kind == PlaceKind::DrinkingPlace
        && terrain.nearest_bank(place.centre, WATER_REACH_M + place.radius_m).is_some()
}
