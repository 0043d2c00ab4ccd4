//! Sifts events into stories, and scores each for drama, light and rarity.

use crate::StoryKind;
use base::math::{lift, smoothstep};
use glam::{Vec2, Vec3Swizzles};
use rayon::prelude::*;
use std::{collections::BTreeMap, ops::Range};
use wild::{
    action::Action,
    catalog::Article,
    life::{AnimalId, Event, Happening, Outcome, Valley},
    tracks::Track,
};

pub(super) const DUSK_HOURS: Range<f32> = 16.9..18.3;

#[derive(Clone)]
pub(super) struct Story {
    pub kind: StoryKind,
    /// What it turns on.
    pub event: Event,
    /// The prey, the rival, the mother or the robbed.
    pub other: Option<AnimalId>,
    pub other_species: Option<usize>,
    /// All that its shots may cover.
    pub ticks: Range<u64>,
    pub score: f32,
}

impl Story {
    /// Whether both would show the same gathering.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.event.position.distance(other.event.position) < 80.0
            && self.ticks.start < other.ticks.end + 300
            && other.ticks.start < self.ticks.end + 300
    }

    pub fn cast(&self) -> impl Iterator<Item = AnimalId> {
        [Some(self.event.id), self.other].into_iter().flatten()
    }

    pub fn has_kill(&self) -> bool {
        matches!(
            self.event.what,
            Happening::Hunt { outcome: Outcome::Kill, .. } | Happening::StealKill { .. } | Happening::Scavenge
        )
    }
}

/// What the sifter knows beyond the one event.
struct Sieve<'a> {
    events: &'a [Event],
    valley: &'a Valley,
    species: BTreeMap<AnimalId, usize>,
    born: BTreeMap<AnimalId, u64>,
}

/// The stories among `events`, which are in order of time.
pub(super) fn sift(events: &[Event], valley: &Valley, last_tick: u64) -> Vec<Story> {
    let births = events.iter().filter(|event| matches!(event.what, Happening::Birth { .. }));
    let founders = valley.animals().iter().map(|animal| (animal.id, animal.species));
    let sieve = Sieve {
        events,
        valley,
        species: founders.chain(events.iter().map(|event| (event.id, event.species))).collect(),
        born: births.map(|event| (event.id, event.tick)).collect(),
    };
    let mut stories: Vec<Story> = events.par_iter().filter_map(|event| sieve.tell(event)).collect();
    stories.retain(|story| story.ticks.end < last_tick);
    let mut counts = BTreeMap::<_, f32>::new();
    let sort = |story: &Story| (story.event.what.kind(), story.event.species);
    stories.iter().for_each(|story| *counts.entry(sort(story)).or_default() += 1.0);
    stories.iter_mut().for_each(|story| story.score *= 1.0 + 2.0 / counts[&sort(story)].sqrt());
    stories
}

impl Sieve<'_> {
    fn tell(&self, event: &Event) -> Option<Story> {
        use StoryKind::{Birth, Drinking, Dusk, Foraging, Herd, Hunt, MakingCamp, Rut, StolenKill};
        let company = (event.group_size.min(9) as f32).sqrt();
        let hour = self.valley.clock().hour_at(event.tick as f64);
        let is_dusk = DUSK_HOURS.contains(&hour);
        // The first axe, tree and fire are the ones to tell of.
        let freshness = 0.3 + 1.0 / (1.0 + event.tick as f32 / self.valley.clock().ticks_per_day() as f32).powi(2);
        // With the seconds that it needs before and after the event.
        let (kind, drama, other, [before, after]) = match event.what {
            Happening::Hunt { prey, outcome, rush_tick: Some(rush), .. } => {
                let chase_seconds = (event.tick - rush) / 10;
                let length = 0.25 + smoothstep(4.0, 13.0, chase_seconds as f32);
                let stakes = if outcome == Outcome::Kill { 1.15 } else { 1.0 };
                // One whose birth could be shown first is the better story.
                let is_known = if self.born.contains_key(&prey) { 1.15 } else { 1.0 };
                (Hunt, company * length * stakes * is_known, Some(prey), [chase_seconds + 34, 20])
            }
            Happening::Drink => {
                let at_dawn = 1.0 + smoothstep(9.0, 7.5, hour);
                (Drinking, self.waterside_drama(event) * at_dawn, None, [25, 32])
            }
            Happening::Howl if is_dusk => (Dusk, 3.0 * company, None, [9, 16]),
            Happening::Eat if is_dusk => (Dusk, company, None, [0, 30]),
            Happening::Travel if event.group_size > 2 => (Herd, company, None, [0, 42]),
            Happening::File => (Herd, 1.5 * company, None, [0, 30]),
            Happening::JoinGroup { leader } => (Herd, 0.6 * company, Some(leader), [12, 20]),
            Happening::Birth { mother } => (Birth, 3.0, Some(mother), [12, 50]),
            Happening::Rut { rival } => (Rut, 3.0, Some(rival), [36, 24]),
            Happening::StealKill { from } => (StolenKill, 3.5, Some(from), [26, 18]),
            Happening::Eat => (Foraging, 0.5 * company, None, [0, 30]),
            Happening::Forage { .. } | Happening::Scavenge | Happening::Crag => (Foraging, 1.5, None, [0, 30]),
            Happening::Craft { thing: Article::Axe } => (MakingCamp, 3.0 * freshness, None, [44, 14]),
            Happening::Fell { .. } => (MakingCamp, 3.0 * freshness, None, [34, 16]),
            Happening::Build { .. } => (MakingCamp, 6.0, None, [60, 14]),
            Happening::LightFire => (MakingCamp, 3.0 * freshness, None, [26, 18]),
            Happening::Fireside => (MakingCamp, 0.6, None, [0, 34]),
            _ => return None,
        };
        let other_species = other.and_then(|id| self.species.get(&id).copied());
        // A small animal is lost in the grass, and in any shot from the air.
        let presence = |species: usize| self.valley.species()[species].size().height_m.clamp(0.1, 1.0).sqrt();
        let presence = presence(event.species) * presence(other_species.unwrap_or(event.species));
        let ticks =
            event.tick.checked_sub(before * 10).filter(|&tick| tick > self.valley.tick())?..event.tick + after * 10;
        // A steep slope fills the frame with bare ground.
        let ground = 1.0 - 0.9 * smoothstep(0.25, 0.7, self.valley.world().land.slope(event.position));
        let daylight = light(self.valley, event.position, ticks.start.midpoint(ticks.end));
        let firelight = if matches!(event.what, Happening::LightFire | Happening::Fireside) { 0.6 } else { 0.0 };
        let score = drama * presence * ground * daylight.max(firelight);
        Some(Story { kind, event: *event, other, other_species, ticks, score })
    }

    /// Tall grazers, several together, at wide water.
    fn waterside_drama(&self, event: &Event) -> f32 {
        let first = self.events.partition_point(|other| other.tick + 120 < event.tick);
        let meanwhile = self.events[first..].iter().take_while(|other| other.tick < event.tick + 40);
        let together = meanwhile.filter(|other| {
            other.species == event.species && other.what == event.what && other.position.distance(event.position) < 9.0
        });
        let land = &self.valley.world().land;
        let species = &self.valley.species()[event.species];
        let is_at_lake =
            (0..8).any(|ray| land.water_depth_m(event.position + Vec2::from_angle(ray as f32 * 0.785) * 45.0) > 2.0);
        (together.count().min(7) as f32).sqrt()
            * species.size().height_m.min(1.5).powi(2)
            * if species.diet.is_forager() { 1.0 } else { 0.4 }
            * if is_at_lake { 2.2 } else { 1.0 }
    }
}

/// What an animal is doing is worth this much: running beats stalking, which beats drinking, walking and grazing.
pub(super) fn liveliness(track: &Track, tick: f64) -> f32 {
    track.speed_mps(tick)
        + match track.action(tick) {
            Action::Spar | Action::Pounce | Action::Chop => 5.0,
            Action::Stalk | Action::Howl => 4.0,
            Action::Drink | Action::Climb => 3.0,
            Action::Feed | Action::Carry | Action::Crouch => 2.5,
            Action::Graze | Action::Alert => 1.0,
            Action::Hide | Action::Fall => 0.0,
            Action::Stand | Action::Lie | Action::Sleep => 0.3,
        }
}

/// From 0 to 1. A low sun is best, and night or thick weather a last resort.
pub(super) fn light(valley: &Valley, position: Vec2, tick: u64) -> f32 {
    let conditions = valley.conditions_at(tick as f64);
    let land = &valley.world().land;
    let sun = land.region.sun.toward(conditions.hour);
    let hour = 0.01 + smoothstep(0.08, 0.24, sun.y) * (1.0 - 0.4 * smoothstep(0.4, 0.8, sun.y));
    let is_in_shade = (1..100).any(|step| {
        let point = lift(position, land.ground_m(position) + 2.0) + sun * step as f32 * 15.0;
        point.y < land.ground_m(point.xz())
    });
    hour * if is_in_shade { 0.3 } else { 1.0 } * (1.0 - 0.55 * conditions.overcast) * (1.0 - 0.6 * conditions.fog)
}
