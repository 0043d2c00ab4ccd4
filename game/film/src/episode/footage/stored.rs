//! What a footage file holds. Any change here, or in a type within, takes a migration.

use super::{Chart, Footage, Take};
use crate::{camera::flight::Flight, stories::NO_STORY};
use base::store::packed::{Document, Failure, Format};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, collections::BTreeMap, sync::Arc};
use wild::{
    catalog::Species,
    land::{Land, migrations::add_plants_and_region},
    life::Event,
    tracks::{Reel, Wear},
    weather::Conditions,
};

#[derive(Serialize, Deserialize)]
struct StoredFootage<'a> {
    land: Arc<Land>,
    species: Arc<[Species]>,
    takes: BTreeMap<String, StoredTake<'a>>,
}

#[derive(Serialize, Deserialize)]
struct StoredTake<'a> {
    kind: String,
    conditions: Conditions,
    /// It is the bulk, and so is not copied to be written.
    reel: Cow<'a, Reel>,
    events: Vec<Event>,
    wear: Arc<Wear>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    flights: Vec<Flight>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chart: Option<Chart>,
}

impl Footage {
    pub const FORMAT: Format = Format { name: "footage", tag: *b"WILDREEL", migrations: &[from_version_1] };

    /// The bytes of a footage file.
    pub fn pack(&self) -> Vec<u8> {
        let takes = self.takes.iter().map(|(story, take)| (story.clone(), take.into())).collect();
        Self::FORMAT.pack(&StoredFootage { land: self.land.clone(), species: self.species.clone(), takes })
    }

    /// Not yet checked.
    pub(super) fn unpack(bytes: &[u8]) -> Result<Self, String> {
        let StoredFootage { land, species, takes } = Self::FORMAT.unpack(bytes)?;
        Ok(Self { land, species, takes: takes.into_iter().map(|(story, take)| (story, take.into())).collect() })
    }
}

impl<'a> From<&'a Take> for StoredTake<'a> {
    fn from(take: &'a Take) -> Self {
        Self {
            kind: take.story_name().into(),
            conditions: take.conditions,
            reel: Cow::Borrowed(&take.reel),
            events: take.events.clone(),
            wear: take.wear.clone(),
            flights: take.flights.clone(),
            chart: take.chart.clone(),
        }
    }
}

impl From<StoredTake<'_>> for Take {
    fn from(StoredTake { kind, conditions, reel, events, wear, flights, chart }: StoredTake) -> Self {
        Self {
            story: (kind != NO_STORY).then_some(kind),
            conditions,
            reel: reel.into_owned(),
            events,
            wear,
            flights,
            chart,
        }
    }
}

fn from_version_1(footage: &mut Document) -> Result<(), Failure> {
    add_plants_and_region(footage, "land")?;
    Species::migrate_is_person(footage)
}
