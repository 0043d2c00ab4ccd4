//! How the animals of one species differ by sex and age.

use base::{math::smoothstep, store::value::Positive, word_enum, word_schema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

word_enum! {
    /// One of the bodies that a species file describes.
    pub enum BodyForm { Male, Female, Young }
}

word_enum! {
    /// The forms that have some piece of a body.
    #[derive(Default)]
    pub enum Wearer { #[default] All, Adult, Male, Female, Young }
}

word_schema!(Wearer);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Growth {
    /// It has the form of the young until this age.
    #[serde(with = "Positive::<20>")]
    pub young_years: f32,
    /// It is full grown at this age.
    #[serde(with = "Positive::<50>")]
    pub adult_years: f32,
    /// It is grey at this age.
    #[serde(with = "Positive::<200>")]
    pub old_years: f32,
    /// Its size at birth, as a multiple of the body's.
    #[serde(with = "Positive::<1>")]
    pub newborn_scale: f32,
    /// The size of a grown male, as a multiple of the body's.
    #[serde(with = "Positive::<2>")]
    pub male_scale: f32,
    /// The size of a grown female, as a multiple of the body's.
    #[serde(with = "Positive::<2>")]
    pub female_scale: f32,
}

/// What sets one animal apart from the rest of its species.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub male: bool,
    pub age_years: f32,
    /// Its size, as a multiple of the species file's.
    pub scale: f32,
}

impl Wearer {
    pub fn includes(self, form: BodyForm) -> bool {
        match self {
            Self::All => true,
            Self::Adult => form != BodyForm::Young,
            Self::Male => form == BodyForm::Male,
            Self::Female => form == BodyForm::Female,
            Self::Young => form == BodyForm::Young,
        }
    }
}

impl Growth {
    /// The usual build for a sex and an age.
    pub fn build(&self, male: bool, age_years: f32) -> Build {
        let grown_scale = if male { self.male_scale } else { self.female_scale };
        let scale = self.newborn_scale + (grown_scale - self.newborn_scale) * self.maturity(age_years);
        Build { male, age_years, scale: scale.max(0.02) }
    }

    /// An age at which it is full grown and not yet greying.
    pub fn prime_years(&self) -> f32 {
        self.adult_years.midpoint(self.old_years)
    }

    pub fn form(&self, build: Build) -> BodyForm {
        match build.male {
            _ if build.age_years < self.young_years => BodyForm::Young,
            true => BodyForm::Male,
            false => BodyForm::Female,
        }
    }

    /// From 0 at birth to 1 when full grown; fastest at first.
    pub fn maturity(&self, age_years: f32) -> f32 {
        1.0 - (1.0 - age_years / self.adult_years).clamp(0.0, 1.0).powi(2)
    }

    /// From 0 in its prime to 1 in old age.
    pub fn greying(&self, age_years: f32) -> f32 {
        smoothstep(self.prime_years(), self.old_years + 0.001, age_years)
    }
}
