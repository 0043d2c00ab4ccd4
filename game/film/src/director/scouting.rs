//! Runs the valley ahead of the cameras, and runs parts of it again for them.

use super::{
    brief::{Assignment, Wanted},
    sifting::Story,
    watching::Watcher,
};
use crate::stories::{Stories, incident::Incident};
use base::{Progress, Result};
use std::collections::BTreeSet;
use wild::{
    Tick,
    life::{AnimalId, CommandLog, Event, EventKind, Valley},
    tracks::Reel,
};

/// Each holds a copy of the plant grid, so a valley larger than the usual keeps fewer.
const MOST_CHECKPOINTS: f32 = 120.0;
const USUAL_VALLEY_M: f32 = 2048.0;
/// Tracks run on this far past a story's ends, for smoothing, dissolves, and a user who lengthens a shot.
pub(super) const HANDLE_TICKS: u64 = 40;
/// Animals further than this from a story as it begins are left out of its footage.
pub(super) const FOOTAGE_REACH_M: f32 = 320.0;

/// A run of the valley at full speed, kept as events and checkpoints.
pub(super) struct Scouting {
    pub incidents: Vec<Incident>,
    pub last_tick: Tick,
    /// The animals that visitors steered.
    pub steered: BTreeSet<AnimalId>,
    checkpoints: Vec<Valley>,
}

/// A stretch of the valley, run again for the cameras.
pub(super) struct Replay {
    /// As the stretch ends.
    pub valley: Valley,
    pub reel: Reel,
    pub events: Vec<Event>,
}

impl Scouting {
    /// Three minutes of film take a default year. A story that is seasonal or rare may ask for more.
    pub fn run(
        mut valley: Valley,
        stories: &Stories,
        assignment: Assignment,
        progress: &mut dyn Progress,
    ) -> Result<Self> {
        let seconds = assignment.seconds;
        let usual_days = 1.5 + seconds.min(180.0) / 27.0 + (seconds - 180.0).max(0.0) / 150.0;
        let days = match assignment.wanted {
            Wanted::Any => usual_days,
            Wanted::Only(story) => usual_days.max(story.choosing.least_scouting_days),
            Wanted::LandAlone => 0.5,
        };
        let ticks = (valley.clock().ticks_per_day().clamp(6_000, 24_000) as f64 * days) as u64;
        let ticks =
            valley.command_log().map_or(ticks, |command_log| command_log.known_tick().ticks_since(valley.tick()));
        if valley.command_log().is_some() && ticks > CommandLog::FILMED_TICKS {
            progress.say("The film is of the match's first ten hours.");
        }
        let ticks = if valley.command_log().is_some() { ticks.clamp(1, CommandLog::FILMED_TICKS) } else { ticks };
        let count = MOST_CHECKPOINTS * (USUAL_VALLEY_M / valley.world().land.size_m()).powi(2).clamp(0.15, 1.0);
        let mut watcher = Watcher::new(stories);
        let mut incidents = Vec::new();
        let mut checkpoints = Vec::new();
        let mut steered = BTreeSet::new();
        for tick in 0..ticks {
            if tick % (ticks / count as u64).max(300) == 0 {
                progress.advance("Scouting", tick, ticks)?;
                checkpoints.push(valley.clone());
            }
            let news = watcher.step(&mut valley);
            let is_steered = |id: &AnimalId| valley.animal(*id).is_some_and(|animal| animal.player().is_some());
            steered.extend(news.iter().map(|event| event.id).filter(is_steered));
            incidents.extend(news);
        }
        Ok(Self { incidents, last_tick: valley.tick(), steered, checkpoints })
    }

    pub fn replay(&self, story: &Story) -> Replay {
        let first_tick = story.ticks.start.back(HANDLE_TICKS);
        let earlier = self.checkpoints.partition_point(|checkpoint| checkpoint.tick() <= first_tick);
        let mut valley = self.checkpoints[earlier.saturating_sub(1)].clone();
        while valley.tick() < first_tick {
            valley.step();
        }
        let named = story.cast().filter_map(|id| valley.animal(id));
        let centres = named.map(|animal| animal.position).chain([story.incident.position]);
        let near = centres.flat_map(|centre| valley.animals_near(centre, FOOTAGE_REACH_M));
        let mut cast: Vec<_> = near.map(|animal| animal.id).collect();
        cast.sort_unstable();
        cast.dedup();
        let mut reel = Reel::default();
        let mut events = Vec::new();
        while valley.tick() <= story.ticks.end + HANDLE_TICKS {
            reel.record(&valley, cast.iter().filter_map(|&id| valley.animal(id)));
            for event in valley.step() {
                let is_let_in = event.what == EventKind::Release
                    && event.position.distance(story.incident.position) < FOOTAGE_REACH_M;
                if is_let_in || matches!(event.what, EventKind::Birth { mother } if cast.contains(&mother)) {
                    cast.push(event.id);
                }
                events.extend(cast.contains(&event.id).then_some(event));
            }
        }
        Replay { valley, reel, events }
    }
}
