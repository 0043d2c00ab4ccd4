//! Shows a match that other rules played, from what its log recorded. No animal thinks, and no plant grows.

use super::tracks::{MatchTrack, MatchTracks};
use crate::{
    Tick,
    animal_id::AnimalId,
    life::{
        animal::{Animal, Genes, PlayerControl},
        event::Event,
        state::ValleyState,
        systems::NewAnimal,
    },
};
use base::Result;
use std::{collections::BTreeMap, sync::Arc};

const CHECKED: &str = "a recording is checked as it is read";

/// A match's events, checkpoints and tracks. The last two stay packed until they are shown.
pub struct MatchRecording {
    /// The match's valley, against which each part is checked.
    valley: ValleyState,
    first_tick: Tick,
    last_tick: Tick,
    /// In order, each with the tick that it leads up to.
    events: Vec<(Tick, Event)>,
    checkpoints: BTreeMap<Tick, Vec<u8>>,
    /// By their first tick.
    tracks: BTreeMap<Tick, Vec<u8>>,
}

/// A valley's hold on its recording.
#[derive(Clone)]
pub(crate) struct Playback {
    recording: Arc<MatchRecording>,
    /// Those that were last unpacked.
    tracks: Arc<MatchTracks>,
}

/// Parts are added in order of tick. Each error is a cause.
impl MatchRecording {
    pub fn new(valley: &ValleyState, first_tick: Tick) -> Self {
        Self {
            valley: valley.clone(),
            first_tick,
            last_tick: first_tick,
            events: Vec::new(),
            checkpoints: BTreeMap::new(),
            tracks: BTreeMap::new(),
        }
    }

    pub fn first_tick(&self) -> Tick {
        self.first_tick
    }

    pub fn add_event(&mut self, tick: Tick, event: Event) -> Result<(), String> {
        let is_valid = event.species < self.valley.species().len()
            && self.valley.world().land.contains(event.position, 0.0)
            && (tick.back(1)..=tick).contains(&event.tick);
        self.events.push((tick, event));
        is_valid.then_some(()).ok_or_else(|| "its event does not fit this valley or this tick".into())
    }

    pub fn add_checkpoint(&mut self, tick: Tick, packed: Vec<u8>) -> Result<(), String> {
        self.valley.restore_checkpoint(tick, &packed)?;
        self.checkpoints.insert(tick, packed);
        Ok(())
    }

    pub fn add_tracks(&mut self, packed: Vec<u8>) -> Result<(), String> {
        self.tracks.insert(MatchTracks::unpack(&packed, &self.valley)?.first_tick, packed);
        Ok(())
    }

    /// After a match that ends on a checkpoint, the valley lives on by today's rules.
    fn covers(&self, tick: Tick) -> bool {
        tick >= self.first_tick && (tick <= self.last_tick || !self.checkpoints.contains_key(&self.last_tick))
    }

    fn events_at(&self, tick: Tick) -> Vec<Event> {
        let later = &self.events[self.events.partition_point(|event| event.0 < tick)..];
        later.iter().take_while(|event| event.0 == tick).map(|event| event.1).collect()
    }
}

impl Playback {
    pub fn new(recording: MatchRecording, last_tick: Tick) -> Self {
        Self { recording: Arc::new(MatchRecording { last_tick, ..recording }), tracks: Arc::default() }
    }

    pub fn has_positions(&self, tick: Tick) -> bool {
        tick == self.recording.first_tick
            || !self.recording.covers(tick)
            || self.recording.checkpoints.contains_key(&tick)
            || self.tracks.covers(tick)
    }

    /// Takes a valley on by a tick, if that is a recorded one.
    pub fn step(&mut self, valley: &mut ValleyState) -> Option<Vec<Event>> {
        let tick = valley.tick + 1;
        if !self.recording.covers(tick) {
            return None;
        }
        valley.tick = tick;
        if let Some((&first_tick, packed)) = self.recording.tracks.range(..=tick).next_back()
            && (self.tracks.is_empty() || self.tracks.first_tick != first_tick)
        {
            self.tracks = MatchTracks::unpack(packed, valley).expect(CHECKED).into();
        }
        if let Some(packed) = self.recording.checkpoints.get(&tick) {
            valley.restore_checkpoint(tick, packed).expect(CHECKED);
        } else if self.tracks.covers(tick) {
            valley.take_places(&self.tracks);
        }
        Some(self.recording.events_at(tick))
    }
}

impl ValleyState {
    fn take_places(&mut self, tracks: &MatchTracks) {
        let tick = self.tick;
        let mut known = std::mem::take(&mut self.animals).into_iter().peekable();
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
        self.animals = animals;
        if let Some((_, works)) = tracks.works.range(..=tick).next_back() {
            self.works = works.clone();
        }
        self.reindex();
    }

    /// Its genes, needs and family are not known until the next checkpoint.
    fn newcomer(&mut self, id: AnimalId, track: &MatchTrack) -> Animal {
        let mut animal = self.new_animal(NewAnimal {
            species: track.species,
            male: false,
            born_tick: self.tick.0 as i64,
            genes: Genes::from(BTreeMap::new()),
            position: Default::default(),
        });
        animal.id = id;
        animal.mind.control = track.player.map(PlayerControl::without_order);
        animal
    }
}
