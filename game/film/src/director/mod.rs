//! Scout, then shoot: run the valley ahead, sift its events into stories, and place cameras knowing the future.

mod anchors;
mod appeal;
mod assembly;
mod baseline;
mod beats;
mod birds_and_fish;
mod bookends;
mod brief;
mod candidates;
mod casting;
mod comparison;
mod cut;
mod focus;
mod form;
mod listing;
mod live;
mod locations;
mod placing;
mod precedent;
mod retake;
mod scenery;
mod scope;
mod scouting;
mod sequence;
mod sifting;
mod watching;

pub use bookends::OPENING_FLIGHT_SECONDS;
pub use brief::Brief;
pub use comparison::{Comparison, Finding, Outcome};
pub(crate) use form::Span;
pub use listing::{Listing, StoryId};
pub use live::{
    CameraView, LiveDirector, LiveSequence, PlayRecording, Rating, RecordedFrame, TrialDay, TrialStory, UpcomingStory,
};
pub(crate) use placing::depth_behind_m;
pub use precedent::Precedents;
pub use retake::other_takes;
pub use scope::Hours;

use crate::{
    Episode,
    narration::{self, Narrator},
    stories::{self, Stories},
};
use base::{Error, Progress, Result, data::Data, store};
use brief::{Assignment, Wanted};
use casting::Casting;
use form::EpisodeForm;
use scouting::Scouting;
use sequence::Unit;
use sifting::Story;
use wild::life::Valley;

/// Plans episodes from the stories and the forms of a data folder.
pub struct Director {
    data: Data,
    stories: Stories,
    forms: Vec<EpisodeForm>,
    fingerprint: String,
}

/// What a search came back with.
struct Findings<'a> {
    form: &'a EpisodeForm,
    scouting: Scouting,
    /// Narrowed to the form's day, animal or place.
    assignment: Assignment<'a>,
    /// Wanted or not, in order of time.
    stories: Vec<Story<'a>>,
}

impl Director {
    /// Checks the narration too, so that a fault there shows before the scouting.
    pub fn load(data: &Data) -> Result<Self> {
        let stories = Stories::load(data)?;
        let forms = EpisodeForm::load_all(data, &stories)?;
        Narrator::new(data, &stories)?;
        let mut texts = String::new();
        for folder in [stories::FOLDER, form::FOLDER, narration::FOLDER] {
            texts.extend(data.toml_files(folder)?.into_iter().flat_map(|file| [file.name, file.text]));
        }
        Ok(Self { data: data.clone(), stories, forms, fingerprint: store::fingerprint(texts.as_bytes()) })
    }

    /// Changes with any story, form or narration file.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// Refuses a brief that no valley could meet.
    pub fn check(&self, brief: &Brief) -> Result<()> {
        let form = brief.form.as_ref().map(|name| EpisodeForm::named(&self.forms, name)).transpose()?;
        if let Some(form) = form.filter(|form| form.span == Span::Year && brief.season.is_some()) {
            return Err(Error::WrongCall(format!(
                "--form {} has every season, so it cannot go with --season",
                form.name
            )));
        }
        brief.wanted(&self.stories).map(drop)
    }

    /// Lists the stories that a plan with this brief could tell.
    pub fn scout(&self, valley: &Valley, brief: &Brief, progress: &mut dyn Progress) -> Result<Listing> {
        let findings = self.search(valley, brief, progress)?;
        let listing = Listing::new(&findings.wanted()?, &findings.unit(), progress)?;
        if listing.is_empty() && !matches!(findings.assignment.wanted, Wanted::LandAlone) {
            return Err(Error::Failed(findings.nothing_found()));
        }
        Ok(listing)
    }

    /// Scouts a valley, and cuts and narrates an episode of exactly the length asked for.
    pub fn plan(&self, valley: Valley, brief: impl Into<Brief>, progress: &mut dyn Progress) -> Result<Episode> {
        let brief = brief.into();
        let mut is_wordless = false;
        let mut episode = if brief.is_baseline {
            let assignment = brief.assignment(&self.stories, &valley, &self.data)?;
            let mut sequences = baseline::follow_at_random(valley.clone(), brief.seconds, &self.stories, progress)?;
            cut::to_length(&mut sequences, assignment, brief.seconds);
            sequence::join(sequences, &valley)
        } else {
            let findings = self.search(&valley, &brief, progress)?;
            is_wordless = findings.form.is_wordless;
            findings.film(progress)?
        };
        if !is_wordless {
            episode.narrate(&self.data, &brief.unlike)?;
        }
        Ok(episode)
    }

    fn search<'a>(&'a self, valley: &'a Valley, brief: &'a Brief, progress: &mut dyn Progress) -> Result<Findings<'a>> {
        self.check(brief)?;
        let assignment = brief.assignment(&self.stories, valley, &self.data)?;
        let form = EpisodeForm::choose(&self.forms, assignment)?;
        if let Wanted::Only(story) = assignment.wanted
            && !form.slots.iter().any(|slot| slot.takes_kind(story))
        {
            progress.say(&format!("The form of this film, {}, has no slot for {}.", form.name, story.name));
        }
        let scouting = Scouting::run(&self.stories, assignment, form, progress)?;
        let stories = scouting.stories(&self.stories, valley);
        let mut findings = Findings { form, scouting, assignment, stories };
        if brief.takes.is_empty() {
            let same_land = brief.unlike.on(&valley.world().land);
            let mut wanted = findings.wanted()?;
            // An earlier episode has had its day, its animal or its place.
            for story in
                wanted.iter_mut().filter(|it| same_land.showings().any(|shown| shown.subject == it.incident.id))
            {
                story.score *= 0.01;
            }
            findings.assignment = focus::narrowed(assignment, form, &wanted);
        }
        Ok(findings)
    }
}

impl<'a> Findings<'a> {
    /// In order of time.
    fn wanted(&self) -> Result<Vec<Story<'a>>> {
        let takes = &self.assignment.brief.takes;
        if takes.is_empty() {
            return Ok(self.stories.iter().filter(|story| self.assignment.admits(story)).cloned().collect());
        }
        let chosen = takes.iter().map(|take| take.find(&self.stories, self.assignment).cloned());
        let mut chosen = chosen.collect::<Result<Vec<_>>>()?;
        chosen.sort_by_key(|story| (story.incident.tick, story.incident.id, &story.spec.name));
        chosen.dedup_by_key(|story| (story.incident.tick, story.incident.id, &story.spec.name));
        Ok(chosen)
    }

    fn unit(&self) -> Unit<'_> {
        let take_seconds = self.form.take_seconds;
        Unit { scouting: &self.scouting, assignment: self.assignment, take_seconds, seen: Vec::new() }
    }

    fn nothing_found(&self) -> String {
        listing::nothing_found(&self.stories, self.assignment, self.scouting.last_tick)
    }

    fn film(&self, progress: &mut dyn Progress) -> Result<Episode> {
        let Assignment { brief, valley, .. } = self.assignment;
        let same_land = brief.unlike.on(&valley.world().land);
        let unit = Unit { seen: same_land.views().collect(), ..self.unit() };
        let wanted = self.wanted()?;
        let mut casting = Casting::new(unit, self.form, wanted.clone(), &same_land);
        let assembly = assembly::assemble(&mut casting, self.form, &wanted, progress)?;
        let found = casting.told.len();
        if assembly.is_short_of_stories && !matches!(self.assignment.wanted, Wanted::LandAlone) {
            if found == 0 && brief.is_particular() {
                return Err(Error::Failed(self.nothing_found()));
            }
            let days = (self.scouting.last_tick - valley.tick()) as f64 / valley.clock().ticks_per_day() as f64;
            progress.say(&format!("{days:.1} days gave {found} such stories to film, so the land fills the rest."));
            if found == 0 {
                progress.say(&narration::capitalised(&self.nothing_found()));
            }
        }
        let mut episode = sequence::join(assembly.sequences, valley);
        episode.shape = self.form.shape;
        episode.span = self.form.span;
        episode.loops = assembly.loops;
        Ok(episode)
    }
}
