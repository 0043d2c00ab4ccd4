//! The tables of a species file that say how it lives.

use crate::catalog::Food;
use base::store::is_default;
use base::store::value::{Positive, Within, names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Diet {
    /// What a kilogram of grass counts for toward a meal; 0 if it eats none.
    #[serde(with = "Within::<0, 100>")]
    grass: f32,
    /// What a kilogram of berries counts for.
    #[serde(with = "Within::<0, 100>")]
    berries: f32,
    /// What a kilogram of nuts and cones counts for.
    #[serde(with = "Within::<0, 100>")]
    nuts: f32,
    /// What a kilogram of the leaves of trees and shrubs counts for.
    #[serde(with = "Within::<0, 100>", skip_serializing_if = "is_default")]
    pub(crate) leaves: f32,
    /// How hard it crops the young trees and shrubs that it passes. A red deer is 1.
    #[serde(with = "Within::<0, 100>", skip_serializing_if = "is_default")]
    pub(crate) nipping: f32,
    /// What a kilogram of insects, seeds or pondweed counts for. Only birds and fish find them.
    #[serde(with = "Within::<0, 100>", skip_serializing_if = "is_default")]
    pub(crate) morsels: f32,
    /// Whether a bird with no prey eats carcasses.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) carrion: bool,
    /// Species that it hunts. One that has any also eats every carcass.
    #[serde(deserialize_with = "names")]
    pub(crate) prey: Vec<String>,
    /// The mass of healthy prey that one hunter can bring down; a pack adds its members' up.
    #[serde(with = "Within::<0, 10000>")]
    pub(crate) overpowers_kg: f32,
    /// It stops stalking and runs when it is this near.
    #[serde(with = "Within::<0, 200>")]
    pub(crate) rush_m: f32,
    /// The chance that a lunge takes hold of running prey as fast as itself.
    #[serde(with = "Within::<0, 1>")]
    pub(crate) grip: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Appetites {
    #[serde(with = "Within::<0, 50>")]
    pub hunger_per_day: f32,
    #[serde(with = "Within::<0, 50>")]
    pub thirst_per_day: f32,
    /// The share of a day that it takes to go from starving to full.
    #[serde(with = "Positive::<1>")]
    pub meal_days: f32,
    /// The food that takes it from starving to full.
    #[serde(with = "Positive::<10000>")]
    pub meal_kg: f32,
    /// How much thirst that meal takes away.
    #[serde(with = "Within::<0, 1>")]
    pub meal_water: f32,
    /// How long its fat lasts with nothing to eat.
    #[serde(with = "Positive::<100>")]
    pub fat_days: f32,
    /// When it is up and about, as pairs of hours such as [[4, 10], [20, 2]].
    pub active_hours: Vec<[Hour; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Hour(#[serde(with = "Within::<0, 24>")] pub(super) f32);

impl Hour {
    /// A span may pass midnight.
    pub(super) fn span_holds(&[Self(from), Self(to)]: &[Self; 2], hour: f32) -> bool {
        if from <= to { (from..to).contains(&hour) } else { hour >= from || hour < to }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Month(#[serde(with = "Within::<1, 12>")] f32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Perception {
    #[serde(with = "Positive::<1000>")]
    pub(crate) sight_m: f32,
    /// How wide it sees without turning its head.
    #[serde(with = "Within::<10, 360>")]
    pub(crate) field_degrees: f32,
    /// How far off it hears a large animal run.
    #[serde(with = "Within::<0, 1000>")]
    pub(crate) hearing_m: f32,
    /// How far up the wind it smells an animal.
    #[serde(with = "Within::<0, 1000>")]
    pub(crate) scent_m: f32,
    /// It runs from a running predator that is nearer than this.
    #[serde(with = "Within::<0, 500>")]
    pub(crate) flight_m: f32,
    /// Where one of its kind has just been killed, the ground has 1 / (1 + this) of its usual appeal.
    #[serde(default, with = "Within::<0, 100>", skip_serializing_if = "is_default")]
    pub(crate) shuns_kills: f32,
    /// The width of the picture in a shot through its eyes.
    #[serde(with = "Within::<20, 120>")]
    pub view_degrees: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroupLife {
    /// 1 for a solitary species.
    #[serde(with = "Within::<1, 200>")]
    pub most_members: f32,
    #[serde(with = "Positive::<50>")]
    pub spacing_m: f32,
    #[serde(with = "Within::<0, 100>")]
    pub loneliness_per_day: f32,
    /// How often a follower strikes out alone.
    #[serde(with = "Within::<0, 100>")]
    pub departures_per_day: f32,
    /// The share of adults that live alone and defend a rich patch.
    #[serde(default, with = "Within::<0, 1>")]
    pub patch_holders: f32,
    /// Its groups are of females and young, and the oldest leads.
    #[serde(default, skip_serializing_if = "is_default")]
    pub matriarchal: bool,
    /// Each simulated bird stands for so many, which the picture shows going where it goes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub party: Option<Party>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Party(#[serde(with = "Within::<1, 50>")] pub f32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct HomeRange {
    /// It seeks food within this distance of its home.
    #[serde(with = "Positive::<5000>")]
    pub range_m: f32,
    /// A female does not conceive while another is breeding with a home this near her own.
    #[serde(with = "Within::<0, 2000>")]
    pub territory_m: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Breeding {
    /// When it mates, from 1 for January. Spring begins with March.
    pub months: Vec<Month>,
    /// The age at which it first mates.
    #[serde(with = "Positive::<50>")]
    pub first_years: f32,
    #[serde(with = "Positive::<3>")]
    pub gestation_years: f32,
    /// The young live on milk, and follow their mother, until this age.
    #[serde(with = "Positive::<10>")]
    pub weaning_years: f32,
    /// The young are born in their home, and stay inside until this age. With 0 they are born in the open.
    #[serde(default, with = "Within::<0, 10>", skip_serializing_if = "is_default")]
    pub den_years: f32,
    /// The least time from one conception to the next.
    #[serde(with = "Positive::<20>")]
    pub interval_years: f32,
    /// The mean number of young.
    #[serde(with = "Within::<1, 20>")]
    pub litter: f32,
    /// With so many of her kind within `crowding_m`, a female needs twice the fat to conceive. With 0 they make no odds.
    #[serde(default, with = "Within::<0, 10000>", skip_serializing_if = "is_default")]
    pub crowding: f32,
    /// How far off others crowd her. It is 600 m unless it is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    crowding_m: Option<CrowdingReach>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct CrowdingReach(#[serde(with = "Within::<10, 5000>")] f32);

impl Diet {
    /// Whether it lives mainly on plants.
    pub fn is_forager(&self) -> bool {
        self.grass > 0.0 || !self.eats_meat()
    }

    pub fn is_grass_alone(&self) -> bool {
        self.berries + self.nuts + self.leaves == 0.0 && !self.eats_meat()
    }

    pub(crate) fn is_leaves_alone(&self) -> bool {
        self.leaves > 0.0 && self.grass + self.berries + self.nuts == 0.0
    }

    pub fn eats_meat(&self) -> bool {
        !self.prey.is_empty()
    }

    pub fn eats_plants(&self) -> bool {
        self.grass + self.berries + self.nuts + self.leaves > 0.0
    }

    pub(crate) fn worth(&self, food: Food) -> f32 {
        match food {
            Food::Grass => self.grass,
            Food::Berries => self.berries,
            Food::Nuts => self.nuts,
            Food::Leaves => self.leaves,
        }
    }
}

impl Appetites {
    pub fn is_active_at(&self, hour: f32) -> bool {
        self.active_hours.iter().any(|span| Hour::span_holds(span, hour))
    }
}

impl Breeding {
    pub fn crowding_m(&self) -> f32 {
        self.crowding_m.map_or(600.0, |reach| reach.0)
    }

    /// `year` runs from 0 at the start of March.
    pub fn is_in_season(&self, year: f32) -> bool {
        let month = ((year * 12.0) as u32 + 2) % 12 + 1;
        self.months.iter().any(|own| own.0 as u32 == month)
    }
}

impl Diet {
    /// A bird that lives on carcasses and nothing else.
    pub(crate) fn is_carrion_alone(&self) -> bool {
        self.carrion && self.morsels == 0.0 && self.prey.is_empty()
    }

    /// A hunter that cannot live on grass.
    pub(crate) fn needs_prey(&self) -> bool {
        !self.prey.is_empty() && self.grass + self.morsels == 0.0
    }
}

impl Appetites {
    /// Whether its food gives it less water than it loses.
    pub(crate) fn must_drink(&self) -> bool {
        self.thirst_per_day > self.hunger_per_day * self.meal_water
    }
}
