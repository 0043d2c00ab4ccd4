//! A stretch of a valley in play, shot on a copy that has run ahead.

use crate::{
    Episode, Footage, Lens, Shot, ShotKind,
    camera::lens::ASPECT,
    director::{
        beats::Beat,
        placing::Crew,
        scouting::{FOOTAGE_REACH_M, HANDLE_TICKS, Replay},
    },
    episode::footage::Take,
    narration::{Nouns, Utterance, perform, perform_unspoken},
    stories::{storyboard::Framing, trigger::SPECIES_SLOT},
};
use base::{Progress, Result};
use glam::Vec2;
use wild::{
    TICKS_PER_SECOND, Tick, TickTime,
    catalog::Species,
    life::{AnimalId, Valley},
    seconds_in,
    tracks::Reel,
};

const STORY: &str = "live";
const ONE_ANIMAL_SECONDS: u64 = 24;

/// Shots that cover the valley from one tick on, with no gaps.
pub struct LiveSequence {
    pub(super) episode: Episode,
    pub(super) upcoming_stories: Vec<UpcomingStory>,
    first_tick: Tick,
    /// The copy, as the sequence ends.
    end: Valley,
}

/// A story that is about to happen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UpcomingStory {
    /// As its story's file has it.
    pub(super) headline: String,
    /// When its action starts.
    pub tick: Tick,
    pub position: Vec2,
    /// The one to go and watch.
    pub animal: AnimalId,
    pub species: usize,
}

impl UpcomingStory {
    /// What a player is told, such as "A wolf hunt is about to start".
    pub fn headline(&self, species: &[Species]) -> String {
        let name = Nouns(&species[self.species]).short();
        let story = self.headline.replace(SPECIES_SLOT, &name);
        let takes_an = name.starts_with(['a', 'e', 'i', 'o', 'u']);
        if takes_an { story.replacen(&format!("A {name}"), &format!("An {name}"), 1) } else { story }
    }
}

/// What one camera has in view at an instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraView {
    pub lens: Lens,
    /// Changes at each cut.
    pub take: u64,
    pub is_hand_held: bool,
    /// The animal whose eyes are looked through, which is not drawn.
    pub through: Option<AnimalId>,
}

/// In a running match, the director plans this much at a time, so that it stays within what the picture lags by.
const BUFFERED_TICKS: u64 = 50;

/// In a running match, waits until the next few seconds are known, and gives their last tick.
pub(super) fn buffered_until(valley: &Valley) -> Option<Tick> {
    let command_log = valley.command_log().filter(|command_log| !command_log.is_closed())?;
    let last_tick = valley.tick() + BUFFERED_TICKS;
    command_log.wait_for(last_tick);
    Some(last_tick)
}

/// The valley, run on to `last_tick` and a little beyond, with the tracks of every animal.
pub(super) fn run_ahead(mut valley: Valley, last_tick: Tick) -> Replay {
    let mut reel = Reel::default();
    let mut events = Vec::new();
    let mut run_to = |valley: &mut Valley, tick| {
        while valley.tick() < tick {
            reel.record(valley, valley.animals());
            events.extend(valley.step());
        }
    };
    run_to(&mut valley, last_tick);
    run_to(&mut valley.clone(), last_tick + HANDLE_TICKS);
    Replay { valley, reel, events }
}

impl Replay {
    /// Keeps the animals that are near one as the replay starts or ends.
    pub fn into_take(self, story: Option<String>, star: AnimalId, first_tick: Tick) -> (Take, Valley) {
        let Self { valley, mut reel, mut events } = self;
        let ticks = [first_tick, valley.tick()].map(|tick| tick.time());
        let near = reel.track(star).into_iter().flat_map(|star| {
            reel.tracks().filter(move |track| {
                ticks.iter().any(|&tick| track.position(tick).distance(star.position(tick)) < FOOTAGE_REACH_M)
            })
        });
        let cast: Vec<AnimalId> = near.map(|track| track.id).collect();
        reel.trim(Tick::START..Tick::NEVER, |id| cast.contains(&id));
        events.retain(|event| cast.contains(&event.id));
        let conditions = valley.conditions_at(ticks[0].midpoint(ticks[1]));
        (Take { story, conditions, reel, events, wear: Default::default(), flights: Vec::new(), chart: None }, valley)
    }
}

impl LiveSequence {
    pub(super) fn new(first_tick: Tick, mut shots: Vec<Shot>, take: Take, end: Valley) -> Self {
        for shot in &mut shots {
            shot.story = STORY.into();
            shot.hour = end.clock().hour_at(shot.tick_at(shot.seconds / 2.0)).into();
        }
        let land = end.world().land.clone();
        let species = end.species().clone();
        let footage = Footage { land, species, takes: [(STORY.into(), take)].into() };
        Self { episode: Episode::untitled(shots, footage), upcoming_stories: Vec::new(), first_tick, end }
    }

    /// Bush, helicopter or POV shots of one animal, for as long as it is there.
    pub fn of_animal(valley: Valley, animal: AnimalId, kind: ShotKind) -> Self {
        let (framings, seconds): (&[_], u64) = match kind {
            ShotKind::Pov => (&[Framing::Eyes], ONE_ANIMAL_SECONDS),
            ShotKind::Helicopter => (&[Framing::AerialWide, Framing::AerialChase], 12),
            _ => (&[Framing::Single, Framing::Group], 8),
        };
        let ticks =
            valley.tick()..buffered_until(&valley).unwrap_or(valley.tick() + ONE_ANIMAL_SECONDS * TICKS_PER_SECOND);
        let seconds = seconds.min((ticks.end - ticks.start) / TICKS_PER_SECOND);
        let (take, end) = run_ahead(valley, ticks.end).into_take(None, animal, ticks.start);
        let mut crew = Crew::new(end.scenery(), take.context(&end), take.conditions.hour);
        let starts = Tick::each_of(ticks.clone()).step_by((seconds * TICKS_PER_SECOND) as usize);
        let shots = starts.map_while(|tick| crew.place_or_settle(&Beat::new(framings, tick, seconds as f64, animal)));
        // Eyes that held on one neighbour for so long would end up looking backward.
        let shots = shots.map(|shot| Shot { with: shot.with.filter(|_| kind != ShotKind::Pov), ..shot }).collect();
        Self::new(ticks.start, shots, take, end)
    }

    /// The valley that the next sequence starts from.
    pub fn end(&self) -> &Valley {
        &self.end
    }

    /// Its shots and its lines, timed from its start.
    pub fn episode(&self) -> &Episode {
        &self.episode
    }

    /// The stories of the next minutes, in order of time.
    pub fn upcoming_stories(&self) -> &[UpcomingStory] {
        &self.upcoming_stories
    }

    /// How far into the sequence a tick is.
    pub fn seconds_at(&self, tick: TickTime) -> f64 {
        seconds_in(tick - self.first_tick.time())
    }

    /// The shot that shows at a tick, and how far into it that is.
    pub fn shot_at(&self, tick: TickTime) -> Option<(&Shot, f64)> {
        let seconds = self.seconds_at(tick).max(0.0);
        (seconds < self.episode.seconds()).then(|| self.episode.shot_at(seconds))
    }

    pub fn view(&self, tick: TickTime) -> Option<CameraView> {
        let (shot, seconds) = self.shot_at(tick)?;
        let context = self.episode.footage.context(STORY, ASPECT);
        let take = shot.tick_at(0.0).nearest_tick().0 << 3 | shot.kind as u64;
        Some(CameraView {
            lens: shot.lens(context, seconds),
            take,
            is_hand_held: false,
            through: shot.through(context),
        })
    }

    /// Its narration, timed from its start, with no sound.
    pub fn lines(&self) -> Vec<Utterance> {
        perform_unspoken(&self.episode)
    }

    /// As [`Self::lines`], in the best voice that this machine has. That takes seconds.
    pub fn spoken_lines(&self, progress: &mut dyn Progress) -> Result<Vec<Utterance>> {
        perform(&self.episode, progress)
    }
}
