pub(crate) mod chart;
mod stored;

use crate::camera::{context::ShotContext, flight::Flight};
use crate::stories::{NO_STORY, validation::check_name};
use base::{Error, Result, store};
use chart::Chart;
use std::{collections::BTreeMap, path::Path, sync::Arc};
use wild::{
    catalog::Species,
    land::{Land, Terrain},
    life::Event,
    tracks::{Reel, Wear},
    weather::Conditions,
};

pub(crate) const LIMIT_MIB: u64 = 1024;

/// All that an episode shows. It renders without the simulation that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Footage {
    pub land: Arc<Land>,
    pub species: Arc<[Species]>,
    /// By story.
    pub(crate) takes: BTreeMap<String, Take>,
}

/// What was kept of one story.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Take {
    /// The name of its kind of story; none for the land alone.
    pub story: Option<String>,
    pub conditions: Conditions,
    pub reel: Reel,
    /// What happened to the animals of the reel while it ran, in order of time.
    pub events: Vec<Event>,
    pub wear: Arc<Wear>,
    pub flights: Vec<Flight>,
    /// It is laid over every shot of the take.
    pub chart: Option<Chart>,
}

impl Take {
    pub fn story_name(&self) -> &str {
        self.story.as_deref().unwrap_or(NO_STORY)
    }
}

impl Footage {
    /// Comes with the fingerprint of the file.
    pub(crate) fn read(path: &Path) -> Result<(Self, String)> {
        let in_file = |cause| Error::file(path, cause);
        let bytes = store::read_bytes(path, LIMIT_MIB)?;
        let footage = Self::unpack(&bytes).map_err(in_file)?;
        footage.land.check().map_err(in_file)?;
        for species in footage.species.iter() {
            let checked = species.check().and_then(|()| shapes::animal::inspect(species));
            checked.map_err(|fault| in_file(format!("in its species {:?}, {fault}", species.name)))?;
        }
        footage
            .takes
            .values()
            .try_for_each(|take| {
                take.reel.check(footage.species.len()).and(take.wear.check())?;
                check_name(take.story_name()).map_err(|cause| format!("the name of a story {cause}"))?;
                take.chart.iter().try_for_each(Chart::check)?;
                take.flights.iter().try_for_each(Flight::check)
            })
            .map_err(in_file)?;
        Ok((footage, store::fingerprint(&bytes)))
    }

    /// The name of each take, and the hour and weather that it was filmed in.
    pub fn conditions(&self) -> impl Iterator<Item = (&str, &Conditions)> {
        self.takes.iter().map(|(story, take)| (story.as_str(), &take.conditions))
    }

    pub fn chart(&self, story: &str) -> Option<&Chart> {
        self.takes[story].chart.as_ref()
    }

    /// The `terrain` of its land, with the plants that stood when a story was filmed.
    pub(crate) fn scenery(&self, story: &str, terrain: &Arc<Terrain>) -> Arc<Terrain> {
        self.takes[story].wear.woods.scenery(terrain)
    }

    pub(crate) fn context(&self, story: &str, aspect: f32) -> ShotContext<'_> {
        let Take { reel, flights, .. } = &self.takes[story];
        ShotContext { land: &self.land, species: &self.species, reel, flights, aspect, heads: None }
    }
}
