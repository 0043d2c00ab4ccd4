//! Scout, then shoot: run the valley ahead, sift its events into stories, and place cameras knowing the future.

mod anchors;
mod appeal;
mod baseline;
mod beats;
mod brief;
mod candidates;
mod casting;
mod cut;
mod form;
mod live;
mod placing;
mod scenery;
mod scouting;
mod sequence;
mod sifting;
mod watching;

pub use brief::Brief;
pub use live::{CameraView, LiveDirector, LiveSequence, PlayRecording, Rating, RecordedFrame, UpcomingStory};

use crate::{
    Episode, Footage, Role,
    narration::{self, Narrator},
    stories::{self, Stories},
};
use base::{Progress, Result, data::Data, store};
use brief::{Assignment, Wanted};
use casting::Casting;
use form::EpisodeForm;
use scouting::Scouting;
use sequence::Sequence;
use wild::life::Valley;

/// Plans episodes from the stories and the forms of a data folder.
pub struct Director {
    data: Data,
    stories: Stories,
    forms: Vec<EpisodeForm>,
    fingerprint: String,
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
        brief.wanted(&self.stories).map(drop)
    }

    /// Scouts a valley and cuts an episode of exactly the length asked for.
    pub fn plan(&self, valley: Valley, brief: impl Into<Brief>, progress: &mut dyn Progress) -> Result<Episode> {
        let brief = brief.into();
        let assignment = brief.assignment(&self.stories, &valley, &self.data)?;
        let mut sequences = if brief.is_baseline {
            baseline::follow_at_random(valley.clone(), brief.seconds, &self.stories, progress)?
        } else {
            self.direct(&valley, assignment, progress)?
        };
        cut::to_length(&mut sequences, &valley, brief.seconds);
        let (shots, takes) = sequence::join(sequences, &valley);
        let footage = Footage { land: valley.world().land.clone(), species: valley.species().clone(), takes };
        Ok(Episode::untitled(shots, footage))
    }

    /// Sequences in order of time, which last at least as long as is asked.
    fn direct(&self, valley: &Valley, assignment: Assignment, progress: &mut dyn Progress) -> Result<Vec<Sequence>> {
        let form = EpisodeForm::choose(&self.forms, assignment, valley)?;
        if let Wanted::Only(story) = assignment.wanted
            && !form.slots.iter().any(|slot| slot.takes_kind(story))
        {
            progress.say(&format!("The form of this film, {}, has no slot for {}.", form.name, story.name));
        }
        let seconds = assignment.seconds;
        let scouting = Scouting::run(valley.clone(), &self.stories, assignment, progress)?;
        let mut casting = Casting::new(&self.stories, form, &scouting, valley, assignment);
        let acts = (seconds / form.act_seconds).round().max(1.0) as u64;
        let mut sequences = Vec::<Sequence>::new();
        let mut is_short_of_stories = false;
        let land = scenery::SceneryCrew::new(valley);
        for act in 0..acts {
            let ticks = [act, act + 1].map(|act| valley.tick() + (scouting.last_tick - valley.tick()) * act / acts);
            let is_first = act == 0;
            let is_last = act + 1 == acts;
            let opens = is_first && form.opening_from_seconds.is_some_and(|from| seconds >= from);
            let closes = form.closing_from_seconds.is_some_and(|from| seconds >= from);
            let land_seconds = [(opens, scenery::opening_seconds(seconds)), (closes, scenery::DUSK_SECONDS)];
            let land_seconds: f64 = land_seconds.iter().filter(|part| part.0).map(|part| part.1).sum();
            let done_seconds = sequence::seconds(&sequences);
            let wanted_seconds = seconds * (act + 1) as f64 / acts as f64 - done_seconds - land_seconds;
            let mut report = |told_seconds: f64| {
                progress.advance("Placing cameras", (done_seconds + told_seconds).min(seconds) as u64, seconds as u64)
            };
            let mut told = casting.act(ticks[0]..ticks[1], wanted_seconds, &mut report)?;
            while sequence::seconds(&told) < wanted_seconds {
                is_short_of_stories = true;
                told.push(land.scenery(ticks[0]..ticks[1], sequences.len() + told.len()));
            }
            told.sort_by_key(Sequence::first_tick);
            let span = [told.first(), told.last()].map(|sequence| sequence.map_or(ticks[0], Sequence::first_tick));
            sequences.extend(opens.then(|| land.opening(span[0], seconds)));
            sequences.extend(told);
            sequences
                .extend(closes.then(|| land.dusk(span[1], act, if is_last { Role::Closing } else { Role::Place })));
        }
        if is_short_of_stories && !matches!(assignment.wanted, Wanted::LandAlone) {
            let days = (scouting.last_tick - valley.tick()) as f64 / valley.clock().ticks_per_day() as f64;
            let found = sequences.iter().filter(|sequence| sequence.take.story.is_some()).count();
            progress.say(&format!("{days:.1} days gave {found} such stories to film, so the land fills the rest."));
        }
        Ok(sequences)
    }
}
