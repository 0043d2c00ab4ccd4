//! CameraFinder, then shoot: run the valley ahead, sift its events into stories, and place cameras knowing the future.

mod baseline;
mod beats;
mod candidates;
mod casting;
mod cut;
mod live;
mod placing;
mod scenery;
mod scouting;
mod sequence;
mod sifting;

pub use live::{LiveDirector, LiveSequence, Rating, Rush, Rushes, Sight, Tip};

use crate::{Episode, Footage, Role, StoryKind};
use base::{Error, Progress, Result};
use casting::Casting;
use scouting::Scouting;
use sequence::Sequence;
use wild::{catalog::HUMAN, life::Valley};

/// A longer episode is told in acts of about this length, each of which builds to its own climax.
const ACT_SECONDS: f64 = 220.0;
/// A shorter episode has no time to open on the land, or to close on it.
const OPENING_FROM_SECONDS: f64 = 10.0;
const CLOSING_FROM_SECONDS: f64 = 45.0;

/// What is asked of the director.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Brief {
    pub seconds: f64,
    /// The species that every story must have.
    pub about: Option<String>,
    /// The only kind of story to tell.
    pub story: Option<StoryKind>,
    /// The name of the only kind of story to tell.
    pub only_story: Option<String>,
    pub no_kills: bool,
    /// Follows random animals from random places, for comparison.
    pub is_baseline: bool,
}

/// Anything, for so many seconds.
impl From<f64> for Brief {
    fn from(seconds: f64) -> Self {
        Self { seconds, about: None, story: None, only_story: None, no_kills: false, is_baseline: false }
    }
}

impl Brief {
    /// The index of the species that it is about.
    fn species(&self, valley: &Valley) -> Result<Option<usize>> {
        let no_people = || Error::WrongCall("this valley has no people; add some with --people 6".into());
        if self.story == Some(StoryKind::MakingCamp) && valley.species().iter().all(|species| species.name != HUMAN) {
            return Err(no_people());
        }
        let find = |wanted: &String| {
            wild::catalog::index_of_species(valley.species(), wanted).map_err(|cause| {
                if wanted.trim().eq_ignore_ascii_case(HUMAN) { no_people() } else { Error::WrongCall(cause) }
            })
        };
        self.about.as_ref().map(find).transpose()
    }

    fn check(&self) -> Result<()> {
        if !(1.0..=3600.0).contains(&self.seconds) {
            return Err(Error::WrongCall(format!("the length must be from 1 to 3600 seconds, not {}", self.seconds)));
        }
        if self.no_kills && self.story == Some(StoryKind::StolenKill) {
            return Err(Error::WrongCall("a stolen kill cannot be told with --no-kills".into()));
        }
        Ok(())
    }
}

/// Plans episodes from the stories and the forms of a data folder.
pub struct Director {
    fingerprint: String,
}

impl Director {
    pub fn load(data: &base::data::Data) -> Result<Self> {
        Ok(Self { fingerprint: crate::narration::grammar_fingerprint(data)? })
    }

    /// Changes with any story, form or narration file.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// Refuses a brief that no valley could meet.
    pub fn check(&self, brief: &Brief) -> Result<()> {
        with_story(brief.clone())?.check()
    }

    pub fn plan(&self, valley: Valley, brief: impl Into<Brief>, progress: &mut dyn Progress) -> Result<Episode> {
        plan(valley, with_story(brief.into())?, progress)
    }
}

fn with_story(brief: Brief) -> Result<Brief> {
    let named = brief.only_story.as_deref().map(str::parse).transpose().map_err(Error::WrongCall)?;
    Ok(Brief { story: named.or(brief.story), ..brief })
}

/// Scouts a valley and cuts an episode of exactly the length asked for.
pub fn plan(valley: Valley, brief: impl Into<Brief>, progress: &mut dyn Progress) -> Result<Episode> {
    let brief = brief.into();
    brief.check()?;
    let about = brief.species(&valley)?;
    let mut sequences = if brief.is_baseline {
        baseline::follow_at_random(valley.clone(), brief.seconds, progress)?
    } else {
        direct(&valley, &brief, about, progress)?
    };
    cut::to_length(&mut sequences, &valley, brief.seconds);
    let (shots, takes) = sequence::join(sequences, &valley);
    let footage = Footage { land: valley.world().land.clone(), species: valley.species().clone(), takes };
    Ok(Episode::untitled(shots, footage))
}

/// Sequences in order of time, which last at least as long as the brief asks.
fn direct(valley: &Valley, brief: &Brief, about: Option<usize>, progress: &mut dyn Progress) -> Result<Vec<Sequence>> {
    let scouting = Scouting::run(valley.clone(), brief, progress)?;
    let mut casting = Casting::new(&scouting, valley, brief, about);
    let acts = (brief.seconds / ACT_SECONDS).round().max(1.0) as u64;
    let mut sequences = Vec::<Sequence>::new();
    let mut is_short_of_stories = false;
    let land = scenery::SceneryCrew::new(valley);
    for act in 0..acts {
        let ticks = [act, act + 1].map(|act| valley.tick() + (scouting.last_tick - valley.tick()) * act / acts);
        let is_first = act == 0;
        let is_last = act + 1 == acts;
        let opens = is_first && brief.seconds >= OPENING_FROM_SECONDS;
        let closes = brief.seconds >= CLOSING_FROM_SECONDS;
        let land_seconds = [(opens, scenery::opening_seconds(brief.seconds)), (closes, scenery::DUSK_SECONDS)];
        let land_seconds: f64 = land_seconds.iter().filter(|part| part.0).map(|part| part.1).sum();
        let done_seconds = sequence::seconds(&sequences);
        let wanted_seconds = brief.seconds * (act + 1) as f64 / acts as f64 - done_seconds - land_seconds;
        let mut report = |seconds: f64| {
            progress.advance(
                "Placing cameras",
                (done_seconds + seconds).min(brief.seconds) as u64,
                brief.seconds as u64,
            )
        };
        let mut told = casting.act(ticks[0]..ticks[1], wanted_seconds, &mut report)?;
        while sequence::seconds(&told) < wanted_seconds {
            is_short_of_stories = true;
            told.push(land.scenery(ticks[0]..ticks[1], sequences.len() + told.len()));
        }
        told.sort_by_key(Sequence::first_tick);
        let span = [told.first(), told.last()].map(|sequence| sequence.map_or(ticks[0], Sequence::first_tick));
        sequences.extend(opens.then(|| land.opening(span[0], brief.seconds)));
        sequences.extend(told);
        sequences.extend(closes.then(|| land.dusk(span[1], act, if is_last { Role::Closing } else { Role::Place })));
    }
    if is_short_of_stories && brief.story != Some(StoryKind::Land) {
        let days = (scouting.last_tick - valley.tick()) as f64 / valley.clock().ticks_per_day() as f64;
        let found = sequences.iter().filter(|sequence| sequence.take.kind != StoryKind::Land).count();
        progress.say(&format!("{days:.1} days gave {found} such stories to film, so the land fills the rest."));
    }
    Ok(sequences)
}
