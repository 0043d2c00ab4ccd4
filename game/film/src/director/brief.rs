//! What is asked of the director.

use crate::stories::{Stories, StorySpec};
use base::{Error, Result, data::Data};
use wild::{
    catalog::{self, Catalog, Species},
    life::Valley,
};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Brief {
    pub seconds: f64,
    /// The species that every story must have.
    pub about: Option<String>,
    /// The name of the only kind of story to tell.
    pub only_story: Option<String>,
    pub no_kills: bool,
    /// Follows random animals from random places, for comparison.
    pub is_baseline: bool,
}

/// Anything, for so many seconds.
impl From<f64> for Brief {
    fn from(seconds: f64) -> Self {
        Self { seconds, about: None, only_story: None, no_kills: false, is_baseline: false }
    }
}

/// The kinds of story that a brief allows.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Any,
    Only(&'a StorySpec),
    LandAlone,
}

impl Wanted<'_> {
    pub fn is_only(self, name: &str) -> bool {
        matches!(self, Self::Only(story) if story.name == name)
    }
}

/// A brief whose names have been looked up.
#[derive(Clone, Copy)]
pub(super) struct Assignment<'a> {
    pub seconds: f64,
    /// The index of a species.
    pub about: Option<usize>,
    pub wanted: Wanted<'a>,
    pub no_kills: bool,
}

impl Brief {
    /// Refuses what no valley could give.
    pub(super) fn wanted<'a>(&self, stories: &'a Stories) -> Result<Wanted<'a>> {
        if !(1.0..=3600.0).contains(&self.seconds) {
            return Err(Error::WrongCall(format!("the length must be from 1 to 3600 seconds, not {}", self.seconds)));
        }
        let Some(name) = &self.only_story else { return Ok(Wanted::Any) };
        match stories.find(name).map_err(|cause| Error::WrongCall(format!("--story {cause}")))? {
            Some(story) if self.no_kills && story.choosing.needs_kill => {
                Err(Error::WrongCall(format!("a {} cannot be told with --no-kills", story.name.replace('_', " "))))
            }
            story => Ok(story.map_or(Wanted::LandAlone, Wanted::Only)),
        }
    }

    pub(super) fn assignment<'a>(&self, stories: &'a Stories, valley: &Valley, data: &Data) -> Result<Assignment<'a>> {
        let wanted = self.wanted(stories)?;
        let needs_people = matches!(wanted, Wanted::Only(story) if story.choosing.needs_people);
        let about = self.about.as_ref().map(|name| catalog::index_of_species(valley.species(), name)).transpose();
        if !valley.species().iter().any(Species::is_person)
            && (needs_people || (about.is_err() && self.names_people(data)?))
        {
            return Err(Error::WrongCall("this valley has no people; add some with --people 6".into()));
        }
        let about = about.map_err(Error::WrongCall)?;
        Ok(Assignment { seconds: self.seconds, about, wanted, no_kills: self.no_kills })
    }

    fn names_people(&self, data: &Data) -> Result<bool> {
        let everyone = Catalog::load(data)?.with_people();
        Ok(self
            .about
            .as_ref()
            .and_then(|name| everyone.species_index(name).ok())
            .is_some_and(|index| everyone.species[index].is_person()))
    }
}
