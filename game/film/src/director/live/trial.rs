//! A day of a valley, run to see what it holds: where the animals go, and the stories that could be told of it.

use super::{LiveSequence, tell};
use crate::{
    director::{
        listing::StoryId,
        sifting::{self, Story},
        watching::Watcher,
    },
    narration::{Nouns, capitalised},
    stories::{Stories, incident::Incident},
};
use base::{Error, Progress, Result, data::Data};
use std::collections::BTreeSet;
use wild::{design::Traces, life::Valley};

const MOST_STORIES: usize = 16;
/// A story is replayed from the last of these, so this sets how long one takes to come up.
const CHECKPOINTS: u64 = 12;

pub struct TrialDay {
    pub traces: Traces,
    /// In order of time.
    pub stories: Vec<TrialStory>,
    specs: Stories,
    incidents: Vec<Incident>,
    /// The first is the valley as it began.
    checkpoints: Vec<Valley>,
}

pub struct TrialStory {
    /// Such as "7:40 Wolf: hunt".
    pub title: String,
    id: StoryId,
}

impl TrialDay {
    pub fn run(data: &Data, mut valley: Valley, progress: &mut dyn Progress) -> Result<Self> {
        let specs = Stories::load(data)?;
        let ticks = valley.clock().ticks_per_day();
        let mut watcher = Watcher::new(&specs);
        let mut traces = Traces::new(&valley);
        let mut incidents = Vec::new();
        let mut checkpoints = Vec::new();
        for done in 0..ticks {
            progress.advance("Trying a day", done, ticks)?;
            if done % ticks.div_ceil(CHECKPOINTS) == 0 {
                checkpoints.push(valley.clone());
            }
            incidents.extend(watcher.step(&mut valley));
            traces.follow(&valley);
        }
        for incident in &incidents {
            incident.happening().into_iter().for_each(|what| traces.note(incident.species, incident.position, what));
        }
        let mut day = Self { traces, stories: Vec::new(), specs, incidents, checkpoints };
        day.stories = day.best_stories();
        Ok(day)
    }

    /// Shoots one of its stories, as the director would in the game.
    pub fn shoot(&self, chosen: &TrialStory, progress: &mut dyn Progress) -> Result<LiveSequence> {
        let no_camera = || Error::Failed(format!("no camera can follow {:?}", chosen.title));
        let story = self.sifted().into_iter().find(|story| StoryId::of(story) == chosen.id).ok_or_else(no_camera)?;
        let later = self.checkpoints.partition_point(|checkpoint| checkpoint.tick() <= story.ticks.start);
        let mut valley = self.checkpoints[later.saturating_sub(1)].clone();
        let first_tick = valley.tick();
        while valley.tick() < story.ticks.start {
            progress.advance("Finding the story", valley.tick() - first_tick, story.ticks.end - first_tick)?;
            valley.step();
        }
        let mut sequence = tell(&valley, &story).ok_or_else(no_camera)?.sequence;
        sequence.episode.footage.takes.values_mut().for_each(|take| take.wear = valley.wear().into());
        // The game fills a beat that no camera could follow with the land. Here time can skip it.
        sequence.episode.shots.retain(|shot| shot.subject.is_some());
        if sequence.episode.shots.is_empty() { Err(no_camera()) } else { Ok(sequence) }
    }

    fn sifted(&self) -> Vec<Story<'_>> {
        let start = &self.checkpoints[0];
        sifting::sift(&self.specs, &self.incidents, start, start.tick() + start.clock().ticks_per_day())
    }

    /// The best of each kind and species, so that a common sort does not crowd out the rest.
    fn best_stories(&self) -> Vec<TrialStory> {
        let valley = &self.checkpoints[0];
        let mut stories = self.sifted();
        stories.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut sorts = BTreeSet::new();
        let firsts = stories.iter().filter(|story| sorts.insert((&story.spec.name, story.incident.species)));
        let mut best = sifting::distinct(firsts, MOST_STORIES);
        best.sort_by_key(|story| story.ticks.start);
        let listed = |story: &Story| {
            let hour = valley.clock().hour_at(story.ticks.start.time());
            let species = capitalised(&Nouns(&valley.species()[story.incident.species]).short());
            let kind = story.spec.name.replace('_', " ");
            let title = format!("{}:{:02} {species}: {kind}", hour as u32, (hour.fract() * 60.0) as u32);
            TrialStory { title, id: StoryId::of(story) }
        };
        best.into_iter().map(listed).collect()
    }
}
