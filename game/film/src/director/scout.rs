use super::stories::Story;
use wild::{
    Progress, Result,
    life::{Event, Happening, Valley},
    tracks::Reel,
};

/// Each holds a copy of the plant grid.
const CHECKPOINTS: u64 = 60;
/// Tracks run on this far past a story's ends, for smoothing and for a user who lengthens a shot.
pub(super) const HANDLE_TICKS: u64 = 40;
/// Animals further than this from a story are left out of its footage.
const FOOTAGE_REACH_M: f32 = 500.0;

/// A run of the valley at full speed, kept as events and checkpoints.
pub(super) struct Scouting {
    pub events: Vec<Event>,
    pub last_tick: u64,
    checkpoints: Vec<Valley>,
}

impl Scouting {
    /// Scouts three spells of daylight, and more for a long film.
    pub fn run(mut valley: Valley, film_seconds: f64, progress: &mut dyn Progress) -> Result<Self> {
        let day_ticks = valley.clock().ticks_per_day().clamp(6_000, 24_000) as f64;
        let ticks = (day_ticks * 2.5 + film_seconds * 20.0) as u64;
        let (mut events, mut checkpoints) = (Vec::new(), Vec::new());
        for tick in 0..ticks {
            if tick % (ticks / CHECKPOINTS) == 0 {
                progress.advance("Scouting", tick, ticks)?;
                checkpoints.push(valley.clone());
            }
            events.extend(valley.step());
        }
        Ok(Self { events, last_tick: valley.tick(), checkpoints })
    }

    /// Runs a story's stretch again, keeping tracks. Returns the valley as it ends.
    pub fn replay(&self, story: &Story) -> (Valley, Reel, Vec<Event>) {
        let ticks = story.ticks();
        let first_tick = ticks.start.saturating_sub(HANDLE_TICKS);
        let earlier = self.checkpoints.partition_point(|checkpoint| checkpoint.tick() <= first_tick);
        let mut valley = self.checkpoints[earlier.saturating_sub(1)].clone();
        while valley.tick() < first_tick {
            valley.step();
        }
        let mut cast: Vec<_> = valley.animals_near(story.position, FOOTAGE_REACH_M).map(|animal| animal.id).collect();
        let named: Vec<_> = story.beats.iter().flat_map(|beat| [Some(beat.subject), beat.with]).flatten().collect();
        cast.extend(&named);
        cast.sort_unstable();
        cast.dedup();
        let mut reel = Reel::default();
        while valley.tick() <= ticks.end + HANDLE_TICKS {
            reel.record(valley.tick(), valley.species(), cast.iter().filter_map(|&id| valley.animal(id)));
            let is_near_birth = |event: &Event| {
                matches!(event.what, Happening::Birth { .. })
                    && event.position.distance(story.position) < FOOTAGE_REACH_M
            };
            let born: Vec<_> = valley.step().into_iter().filter(is_near_birth).map(|event| event.id).collect();
            cast.extend(born.into_iter().filter(|id| !named.contains(id)));
        }
        let is_filmed = |event: &&Event| reel.track(event.id).is_some_and(|track| track.covers(event.tick as f64));
        let events = self.events.iter().filter(is_filmed).copied().collect();
        (valley, reel, events)
    }
}
