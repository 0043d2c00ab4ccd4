use super::{Catalog, MOST_PEOPLE, Region, check_season};
use crate::{Clock, TickTime};
use base::{
    Result,
    math::smoothstep,
    store::{
        self, Fault, Name,
        value::{Positive, Within, by_name, name},
    },
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::Path};

const FORMAT: store::TomlFormat = store::TomlFormat { migrations: &[] };
/// A valley starts early in its season, by this share of it before the middle.
const START_BEFORE_MIDDLE: f32 = 0.44;
const MOST_INTERVENTIONS: usize = 1000;
const MOST_DROUGHTS: usize = 100;
/// The soil dries out, and is wetted again, over this time.
const DRYING_YEARS: f32 = 0.1;

/// The settings file. Every key is optional; `docs/formats.md` describes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    version: u32,
    #[serde(with = "Within::<512, 8192>")]
    pub valley_size_m: f32,
    #[serde(with = "Within::<60, 86400>")]
    pub day_seconds: f32,
    #[serde(with = "Within::<1, 366>")]
    pub year_days: f32,
    #[serde(with = "Within::<0, 24>")]
    pub start_hour: f32,
    /// By default, as the region says.
    pub start_season: Option<Name>,
    /// Multiplies the head count of every spawn area.
    #[serde(with = "Within::<0, 20>")]
    pub animal_density: f32,
    /// Multiplies the food that plants bear.
    #[serde(with = "Within::<0, 20>")]
    pub food_density: f32,
    /// Multiplies the boulders and fallen logs of a generated land.
    #[serde(with = "Within::<0, 20>")]
    pub obstacle_density: f32,
    /// How far off an animal with no home looks for plant food.
    #[serde(with = "Within::<10, 2000>")]
    pub search_radius_m: f32,
    /// The hunger at which a leader or a loner goes to eat, in its active hours.
    #[serde(with = "Positive::<1>")]
    pub hunger_threshold: f32,
    pub death_by_age: bool,
    /// How many people there are at the start. By default, as many as the spawn areas hold.
    pub people: Option<u32>,
    /// The head count at the start, by species.
    #[serde(deserialize_with = "by_name")]
    pub(crate) numbers: BTreeMap<String, Count>,
    /// Multiplies the head count of one species' spawn areas.
    #[serde(deserialize_with = "by_name")]
    pub(crate) densities: BTreeMap<String, Multiple>,
    #[serde(rename = "intervention")]
    pub(crate) interventions: Vec<Intervention>,
    #[serde(rename = "drought", skip_serializing_if = "Vec::is_empty")]
    droughts: Vec<DryYears>,
}

/// Years in which the rain fails.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DryYears {
    /// When they begin.
    #[serde(default, with = "Within::<0, 100000>")]
    year: f32,
    #[serde(with = "Positive::<1000>")]
    years: f32,
    #[serde(with = "Positive::<1>")]
    strength: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Count(#[serde(with = "Within::<0, 50000>")] pub f32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Multiple(#[serde(with = "Within::<0, 20>")] pub f32);

/// A change made from outside, `year` years and `day` days after the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WrittenIntervention", into = "WrittenIntervention")]
pub(crate) struct Intervention {
    pub year: f32,
    pub day: f32,
    pub species: String,
    pub measure: InterventionKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InterventionKind {
    /// So many, or all.
    Remove(Option<u32>),
    Release(u32),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenIntervention {
    #[serde(with = "Within::<0, 100000>")]
    year: f32,
    #[serde(with = "Within::<0, 1000000>")]
    day: f32,
    #[serde(deserialize_with = "name")]
    remove: String,
    #[serde(deserialize_with = "name")]
    release: String,
    count: Option<Count>,
}

impl TryFrom<WrittenIntervention> for Intervention {
    type Error = &'static str;

    fn try_from(written: WrittenIntervention) -> std::result::Result<Self, Self::Error> {
        let WrittenIntervention { year, day, remove, release, count } = written;
        let count = count.map(|count| count.0 as u32);
        let (species, measure) = match (remove.is_empty(), release.is_empty()) {
            (false, true) => (remove, InterventionKind::Remove(count)),
            (true, false) => (release, InterventionKind::Release(count.ok_or("a release needs a `count`")?)),
            _ => return Err("an intervention needs either `remove` or `release`, with the name of a species"),
        };
        Ok(Self { year, day, species, measure })
    }
}

impl From<Intervention> for WrittenIntervention {
    fn from(Intervention { year, day, species, measure }: Intervention) -> Self {
        let (remove, release, count) = match measure {
            InterventionKind::Remove(count) => (species, String::new(), count),
            InterventionKind::Release(count) => (String::new(), species, Some(count)),
        };
        Self { year, day, remove, release, count: count.map(|count| Count(count as f32)) }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: FORMAT.version(),
            valley_size_m: 2048.0,
            day_seconds: 1200.0,
            year_days: 8.0,
            start_hour: 6.5,
            start_season: None,
            animal_density: 1.0,
            food_density: 1.0,
            obstacle_density: 1.0,
            search_radius_m: 200.0,
            hunger_threshold: 0.6,
            death_by_age: true,
            people: None,
            numbers: BTreeMap::new(),
            densities: BTreeMap::new(),
            interventions: Vec::new(),
            droughts: Vec::new(),
        }
    }
}

impl Settings {
    /// Fails if the region lacks the season to start in.
    pub(crate) fn clock(&self, region: &Region) -> Result<Clock> {
        let season = self.start_season.map_or(Ok(region.default_season()), |name| region.season(name.as_str()));
        let season = season.map_err(|cause| base::Error::WrongCall(format!("in this region, start_season {cause}")))?;
        let start_year = season.middle() - START_BEFORE_MIDDLE * season.length();
        Ok(Clock::new(self.day_seconds, self.year_days, self.start_hour, start_year))
    }

    /// From 0 to 1.
    pub(crate) fn drought_at(&self, clock: &Clock, tick: TickTime) -> f32 {
        let now = (tick.0 / clock.ticks_per_year()) as f32;
        let since = |year: f32| smoothstep(0.0, DRYING_YEARS, now - year);
        self.droughts
            .iter()
            .map(|dry| dry.strength * (since(dry.year) - since(dry.year + dry.years)))
            .fold(0.0, f32::max)
    }

    /// Reads a file, whose species must be those of `catalog`.
    pub fn read(path: &Path, catalog: &Catalog) -> Result<Self> {
        let text = store::read_text(path)?;
        // Every key is optional, so a failed export would pass for the defaults.
        if text.trim().is_empty() {
            return Err(base::Error::file(path, "is empty; for the defaults, write `version = 1`"));
        }
        let settings: Self = FORMAT.parse(path, &text)?;
        settings.check(catalog).map_err(|fault| fault.in_file(path, &text))?;
        Ok(settings)
    }

    fn check(&self, catalog: &Catalog) -> std::result::Result<(), Fault> {
        if self.interventions.len() > MOST_INTERVENTIONS {
            return Err(Fault::new(
                "intervention",
                format!("appears more than the limit of {MOST_INTERVENTIONS} times"),
            ));
        }
        if self.droughts.len() > MOST_DROUGHTS {
            return Err(Fault::new("drought", format!("appears more than the limit of {MOST_DROUGHTS} times")));
        }
        if let Some(Err(cause)) = self.start_season.map(|name| check_season(name, &catalog.all.regions)) {
            return Err(Fault::new("start_season", format!("is wrong: {cause}")));
        }
        if self.people > Some(MOST_PEOPLE) {
            return Err(Fault::new("people", format!("must be from 0 to {MOST_PEOPLE}")));
        }
        let numbers = self.numbers.keys().map(|name| (format!("numbers.{name}"), name));
        let densities = self.densities.keys().map(|name| (format!("densities.{name}"), name));
        let measures =
            (1..).zip(&self.interventions).map(|(number, one)| (format!("intervention.{number}"), &one.species));
        numbers.chain(densities).chain(measures).try_for_each(|(key, name)| {
            catalog.species_index(name).map(drop).map_err(|cause| Fault::new(key, format!("is wrong: {cause}")))
        })
    }
}
