//! What a player does with clips afterwards: trims them, films them from elsewhere, and joins them.

use crate::{
    Episode, Footage, Precedents, Role, Shot, ShotKind,
    camera::{
        flight::{Flight, Keyframe},
        lens::ASPECT,
        shot::LONGEST_FILM_SECONDS,
    },
    director::{beats::Beat, locations::flight, placing::Crew},
    episode::footage::Take,
    stories::{Stories, storyboard::Framing},
};
use base::{Error, Result, data::Data};
use std::{collections::BTreeMap, ops::Range, sync::Arc};
use wild::{
    catalog::Species,
    land::{Land, Terrain},
    tracks::Reel,
};

const BRIEFEST_SECONDS: f64 = 0.02;
/// A new camera is found this often.
const RETAKE_SECONDS: f64 = 8.0;
/// The narrator speaks of a shot as a whole, so a long one is divided, with no cut to be seen.
const NARRATED_SECONDS: f64 = 7.0;
const OPENING_SECONDS: f64 = 7.0;
const DISSOLVE_SECONDS: f64 = 0.8;
const OPENING: &str = "opening";

impl Episode {
    /// So many seconds of it, with all its footage. None if that is less than a frame.
    pub fn excerpt(&self, seconds: Range<f64>) -> Option<Self> {
        let mut footage = self.footage.clone();
        let mut shots = Vec::new();
        for (start, shot) in self.timeline() {
            let kept = (seconds.start - start).max(0.0)..(seconds.end - start).min(shot.seconds);
            if kept.end - kept.start >= BRIEFEST_SECONDS {
                shots.push(part_of(shot, kept, &mut footage));
            }
        }
        (!shots.is_empty()).then(|| self.with_same_title(shots, footage))
    }

    /// The same moments through the director's cameras of one kind. Where none can be had, a shot stays as it is.
    pub fn refilmed(&self, kind: ShotKind) -> Self {
        let framings: &[Framing] = match kind {
            ShotKind::CloseUp => &[Framing::Head, Framing::Single],
            ShotKind::Tracking => &[Framing::Tracking],
            ShotKind::Helicopter => &[Framing::AerialChase, Framing::AerialWide],
            ShotKind::Pov => &[Framing::Eyes],
            _ => &[Framing::Single, Framing::Group],
        };
        let terrain = Terrain::new(self.footage.land.clone()).into();
        let mut episode = self.divided(RETAKE_SECONDS);
        for shots in episode.shots.chunk_by_mut(|one, next| one.story == next.story) {
            let context = episode.footage.context(&shots[0].story, ASPECT);
            let take = &episode.footage.takes[&shots[0].story];
            let scenery = episode.footage.scenery(&shots[0].story, &terrain);
            let mut crew = Crew::new(&scenery, context, shots[0].hour as f32).on_set(take);
            for old in shots {
                let speed = old.speed.unwrap_or(1.0);
                let Some(subject) = old.subject.filter(|_| speed > 0.0) else { continue };
                let beat = Beat { speed, ..Beat::new(framings, old.tick_at(0.0).nearest_tick(), old.seconds, subject) };
                let found = crew.place_or_settle(&beat).map(|new| old.with_camera_of(&new));
                if let Some(new) = found.filter(|new| new.check(&take.reel, 0).is_ok()) {
                    *old = new;
                }
            }
        }
        episode
    }

    /// One narrated episode of clips, which opens on a flight over their valley.
    pub fn joined(clips: &[Self], data: &Data) -> Result<Self> {
        let first = clips.first().ok_or_else(|| Error::Failed("there is no clip to join".into()))?;
        let Footage { land, species, .. } = first.footage.clone();
        if clips.iter().any(|clip| clip.footage.land != land || clip.footage.species != species) {
            return Err(Error::Failed("the clips of one episode must all be from one valley".into()));
        }
        if clips.iter().map(Self::seconds).sum::<f64>() + OPENING_SECONDS > LONGEST_FILM_SECONDS {
            return Err(Error::Failed(format!("an episode may last {LONGEST_FILM_SECONDS} s at most")));
        }
        let usual_story = Stories::load(data)?.default_name();
        let (opening, take) = first.opening();
        let mut shots = vec![opening];
        let mut takes = BTreeMap::from([(OPENING.to_owned(), take)]);
        for (number, clip) in (1..).zip(clips) {
            let Self { shots: own_shots, footage, .. } = clip.divided(NARRATED_SECONDS);
            let renamed = |story: &str| format!("{number}-{story}");
            for (story, mut take) in footage.takes {
                let has_animal = own_shots.iter().any(|shot| shot.story == story && shot.subject.is_some());
                take.story = take.story.or(usual_story.clone().filter(|_| has_animal));
                takes.insert(renamed(&story), take);
            }
            let head = shots.len();
            shots.extend(own_shots.into_iter().map(|shot| Shot { story: renamed(&shot.story), ..shot }));
            shots[head].dissolve_seconds = Some(DISSOLVE_SECONDS.min(shots[head].seconds / 2.0));
        }
        let mut episode = Self::untitled(shots, Footage { land, species, takes });
        episode.narrate(data, &Precedents::default())?;
        Ok(episode)
    }

    /// Takes these in place of its own land and species if they are the same, so that a renderer keeps what it has made.
    pub fn share_setting(&mut self, land: &Arc<Land>, species: &Arc<[Species]>) {
        if self.footage.land == *land && self.footage.species == *species {
            self.footage.land = land.clone();
            self.footage.species = species.clone();
        }
    }

    fn with_same_title(&self, shots: Vec<Shot>, footage: Footage) -> Self {
        let mut episode = Self::untitled(shots, footage);
        episode.title.clone_from(&self.title);
        episode
    }

    fn opening(&self) -> (Shot, Take) {
        let first = &self.shots[0];
        let own = &self.footage.takes[&first.story];
        let shot = flight(&self.footage.land, first.tick_at(0.0).tick(), OPENING_SECONDS, first.hour as f32);
        let take = Take {
            chart: None,
            story: None,
            conditions: own.conditions,
            reel: Reel::default(),
            events: Vec::new(),
            wear: own.wear.clone(),
            flights: Vec::new(),
        };
        (Shot { story: OPENING.into(), role: Some(Role::Opening), ..shot }, take)
    }

    /// The same pictures, in shots of about so many seconds at most.
    fn divided(&self, longest_seconds: f64) -> Self {
        let mut footage = self.footage.clone();
        let mut shots = Vec::new();
        for shot in &self.shots {
            let count = (shot.seconds / longest_seconds).round().max(1.0);
            let cut = |part: u32| shot.seconds * f64::from(part) / count;
            shots.extend((0..count as u32).map(|part| part_of(shot, cut(part)..cut(part + 1), &mut footage)));
        }
        self.with_same_title(shots, footage)
    }
}

/// A line stays with the part that it begins in.
fn part_of(shot: &Shot, seconds: Range<f64>, footage: &mut Footage) -> Shot {
    if seconds == (0.0..shot.seconds) {
        return shot.clone();
    }
    let ends = [seconds.start, seconds.end].map(|seconds| seconds / shot.seconds);
    let hours = shot.to_hour.map_or(0.0, |to_hour| (to_hour - shot.hour).rem_euclid(24.0));
    let [hour, to_hour] = ends.map(|share| (shot.hour + hours * share) % 24.0);
    let [from, to] = ends.map(|share| shot.from.map(|from| from.lerp(shot.to.unwrap_or(from), share)));
    let delay_seconds = shot.line_delay_seconds.unwrap_or(0.0);
    let has_line = seconds.contains(&delay_seconds);
    let is_head = seconds.start == 0.0;
    let mut part = Shot {
        // Rounding must not carry it past the end of its footage.
        seconds: ((seconds.end - seconds.start) * 1e6).floor() / 1e6,
        start_seconds: shot.tick_at(seconds.start).seconds(),
        hour,
        to_hour: shot.to_hour.and(Some(to_hour)),
        from,
        to: shot.to.and(to),
        dissolve_seconds: shot.dissolve_seconds.filter(|_| is_head),
        caption: shot.caption.clone().filter(|_| is_head),
        line: shot.line.clone().filter(|_| has_line),
        line_delay_seconds: shot.line_delay_seconds.filter(|_| has_line).map(|delay| delay - seconds.start),
        ..shot.clone()
    };
    // A flight through a paused valley goes by the shot's own time, so it needs a new start.
    let paused = shot.flown(footage.context(&shot.story, ASPECT), 0.0).filter(|(flight, _)| flight.speed == 0.0);
    if let Some(flight) = paused.filter(|_| !is_head).map(|(flight, _)| flight.clone())
        && let Some(take) = footage.takes.get_mut(&shot.story)
    {
        let first =
            Keyframe { seconds: 0.0, lens: flight.lens(seconds.start), conditions: flight.conditions(seconds.start) };
        let later = flight.keys.iter().filter(|key| key.seconds > seconds.start);
        let later = later.map(|key| Keyframe { seconds: key.seconds - seconds.start, ..*key });
        part.focal_mm *= f64::from(first.lens.focal_mm / flight.keys[0].lens.focal_mm);
        part.flight = Some(take.flights.len());
        take.flights.push(Flight { keys: [first].into_iter().chain(later).collect(), ..flight });
    }
    part
}
