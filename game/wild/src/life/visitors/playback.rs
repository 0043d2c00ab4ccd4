//! Shows a match that other rules played, from what its log recorded. No animal thinks, and no plant grows.

use super::{MatchTracks, Reins, tracks::Track};
use crate::life::{Animal, AnimalId, Event, Genes, Valley, spawn::Origin};
use std::{collections::BTreeMap, sync::Arc};

const CHECKED: &str = "a recording is checked as it is read";

/// A match's events, checkpoints and tracks. The last two stay packed until they are shown.
pub struct Recording {
    /// The match's valley, against which each part is checked.
    valley: Valley,
    first_tick: u64,
    last_tick: u64,
    /// In order, each with the tick that it leads up to.
    events: Vec<(u64, Event)>,
    checkpoints: BTreeMap<u64, Vec<u8>>,
    /// By their first tick.
    tracks: BTreeMap<u64, Vec<u8>>,
}

/// A valley's hold on its recording.
#[derive(Clone)]
pub(in crate::life) struct Playback {
    recording: Arc<Recording>,
    /// Those that were last unpacked.
    tracks: Arc<MatchTracks>,
}

/// Parts are added in order of tick. Each error is a cause.
impl Recording {
    pub fn new(valley: &Valley, first_tick: u64) -> Self {
        Self {
            valley: valley.clone(),
            first_tick,
            last_tick: first_tick,
            events: Vec::new(),
            checkpoints: BTreeMap::new(),
            tracks: BTreeMap::new(),
        }
    }

    pub fn first_tick(&self) -> u64 {
        self.first_tick
    }

    pub fn add_event(&mut self, tick: u64, event: Event) -> Result<(), String> {
        let is_valid = event.species < self.valley.species().len()
            && self.valley.world().land.contains(event.position, 0.0)
            && (tick.saturating_sub(1)..=tick).contains(&event.tick);
        self.events.push((tick, event));
        is_valid.then_some(()).ok_or_else(|| "its event does not fit this valley or this tick".into())
    }

    pub fn add_checkpoint(&mut self, tick: u64, packed: Vec<u8>) -> Result<(), String> {
        self.valley.restore_checkpoint(tick, &packed)?;
        self.checkpoints.insert(tick, packed);
        Ok(())
    }

    pub fn add_tracks(&mut self, packed: Vec<u8>) -> Result<(), String> {
        self.tracks.insert(MatchTracks::unpack(&packed, &self.valley)?.first_tick, packed);
        Ok(())
    }

    /// After a match that ends on a checkpoint, the valley lives on by today's rules.
    fn covers(&self, tick: u64) -> bool {
        tick >= self.first_tick && (tick <= self.last_tick || !self.checkpoints.contains_key(&self.last_tick))
    }

    fn events_at(&self, tick: u64) -> Vec<Event> {
        let later = &self.events[self.events.partition_point(|event| event.0 < tick)..];
        later.iter().take_while(|event| event.0 == tick).map(|event| event.1).collect()
    }
}

impl Valley {
    /// As it and its clones reach the recording's ticks, they show those and simulate nothing.
    pub fn play_back(&mut self, recording: Recording, last_tick: u64) {
        let recording = Arc::new(Recording { last_tick, ..recording });
        self.playback = Some(Playback { recording, tracks: Arc::default() });
    }

    /// False in a stretch of a recording that has no tracks, where animals stand as they were last seen.
    pub fn knows_whereabouts(&self) -> bool {
        self.playback.as_ref().is_none_or(|Playback { recording, tracks }| {
            self.tick == recording.first_tick
                || !recording.covers(self.tick)
                || recording.checkpoints.contains_key(&self.tick)
                || tracks.covers(self.tick)
        })
    }

    /// Goes on by a tick, if that is a recorded one.
    pub(in crate::life) fn step_as_recorded(&mut self) -> Option<Vec<Event>> {
        let tick = self.tick + 1;
        let Playback { recording, mut tracks } = self.playback.clone().filter(|it| it.recording.covers(tick))?;
        self.tick = tick;
        if let Some((&first_tick, packed)) = recording.tracks.range(..=tick).next_back()
            && (tracks.is_empty() || tracks.first_tick != first_tick)
        {
            tracks = MatchTracks::unpack(packed, self).expect(CHECKED).into();
        }
        if let Some(packed) = recording.checkpoints.get(&tick) {
            self.restore_checkpoint(tick, packed).expect(CHECKED);
        } else if tracks.covers(tick) {
            self.take_places(&tracks);
        }
        let events = recording.events_at(tick);
        self.playback = Some(Playback { recording, tracks });
        Some(events)
    }

    fn take_places(&mut self, tracks: &MatchTracks) {
        let tick = self.tick;
        let mut known = Vec::from(std::mem::take(&mut self.animals)).into_iter().peekable();
        let mut animals = Vec::with_capacity(tracks.animals.len());
        for (&id, track) in tracks.animals.iter().filter(|(_, track)| track.covers(tick)) {
            while known.next_if(|animal| animal.id < id).is_some() {}
            let animal = known.next_if(|animal| animal.id == id);
            let last_place = animal.as_ref().map(|animal| animal.position);
            let mut animal = animal.unwrap_or_else(|| self.newcomer(id, track));
            track.pose(&mut animal, tick);
            animal.walked_m += last_place.map_or(0.0, |place| f64::from(place.distance(animal.position)));
            animals.push(animal);
        }
        self.animals = animals.into();
        if let Some((_, works)) = tracks.works.range(..=tick).next_back() {
            self.works = works.clone();
        }
        self.file();
    }

    /// Its genes, needs and family are not known until the next checkpoint.
    fn newcomer(&mut self, id: AnimalId, track: &Track) -> Animal {
        let mut animal = self.new_animal(Origin {
            species: track.species,
            male: false,
            born_tick: self.tick as i64,
            genes: Genes::from(BTreeMap::new()),
            position: Default::default(),
        });
        animal.id = id;
        animal.mind.reins = track.player.map(Reins::slack);
        animal
    }
}
