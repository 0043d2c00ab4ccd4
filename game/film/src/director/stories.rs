//! Sifts events into stories, each with the shots that would tell it.

use crate::StoryKind;
use glam::{Vec2, Vec3Swizzles};
use std::ops::Range;
use wild::{
    TICKS_PER_SECOND,
    life::{AnimalId, Event, Happening, Outcome, Valley},
    math::{lift, smoothstep},
    toward_sun,
};

pub(super) struct Story {
    pub kind: StoryKind,
    pub species: usize,
    pub position: Vec2,
    pub score: f32,
    /// In order of time, and never none.
    pub beats: Vec<Beat>,
}

/// A shot that is wanted, before a camera has been found for it.
#[derive(Clone, Copy)]
pub(super) struct Beat {
    pub framing: Framing,
    pub tick: u64,
    pub seconds: f64,
    pub subject: AnimalId,
    pub with: Option<AnimalId>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Framing {
    /// From the air, with the land around.
    AerialWide,
    AerialChase,
    /// From a hide, with the subject's neighbours.
    Group,
    /// From a hide, filling the frame.
    Single,
    Eyes,
}

impl Story {
    pub fn ticks(&self) -> Range<u64> {
        let end = self.beats.iter().map(|beat| beat.tick + (beat.seconds * TICKS_PER_SECOND as f64) as u64).max();
        self.beats[0].tick..end.unwrap_or(0)
    }

    /// Whether both tell of one gathering.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.position.distance(other.position) < 60.0
            && self.beats[0].tick.abs_diff(other.beats[0].tick) < 600
    }
}

/// The stories among `events`, which are in order of time, best first.
pub(super) fn sift(events: &[Event], valley: &Valley, last_tick: u64) -> Vec<Story> {
    let mut stories: Vec<Story> = events.iter().filter_map(|event| tell(event, events, valley)).collect();
    stories.retain(|story| story.ticks().end < last_tick);
    for story in &mut stories {
        let conditions = valley.conditions_at(story.beats[0].tick as f64);
        let (sun, land) = (toward_sun(conditions.hour), &valley.world().land);
        // A low sun is best, and night or thick weather a last resort.
        let light = 0.02 + smoothstep(0.12, 0.28, sun.y) * (1.0 - 0.45 * smoothstep(0.4, 0.8, sun.y));
        let is_in_shade = (1..100).any(|step| {
            let point = lift(story.position, land.ground_m(story.position) + 2.0) + sun * step as f32 * 15.0;
            point.y < land.ground_m(point.xz())
        });
        story.score *= light
            * if is_in_shade { 0.4 } else { 1.0 }
            * (1.0 - 0.55 * conditions.overcast)
            * (1.0 - 0.6 * conditions.fog);
    }
    stories.sort_by(|a, b| b.score.total_cmp(&a.score));
    stories
}

fn tell(event: &Event, events: &[Event], valley: &Valley) -> Option<Story> {
    use Framing::{AerialChase, AerialWide, Eyes, Group, Single};
    let (me, company) = (event.id, (event.group_size.min(9) as f32).sqrt());
    let beat = |framing, from_tick: u64, after_seconds: f64, seconds, subject, with| {
        let tick = from_tick.checked_add_signed((after_seconds * TICKS_PER_SECOND as f64) as i64)?;
        Some(Beat { framing, tick, seconds, subject, with })
    };
    let mine = |framing, after_seconds, seconds| beat(framing, event.tick, after_seconds, seconds, me, None);
    let (kind, score, beats) = match event.what {
        Happening::Travel => (StoryKind::Herd, company, vec![mine(AerialWide, 20.0, 7.0)]),
        Happening::Eat => (
            StoryKind::Foraging,
            company,
            vec![mine(Group, 14.0, 5.5), mine(Single, 19.5, 4.5), mine(AerialWide, 24.0, 7.0)],
        ),
        Happening::Drink => {
            let beside = others_alike(event, events);
            let is_at_lake = (0..8).any(|ray| {
                valley.world().land.water_depth_m(event.position + Vec2::from_angle(ray as f32 * 0.785) * 45.0) > 2.0
            });
            let grazer = if valley.species()[event.species].diet.is_forager() { 1.0 } else { 0.4 };
            let score = (1.0 + beside.len().min(6) as f32).sqrt() * grazer * if is_at_lake { 2.2 } else { 1.0 };
            let ahead = beside.iter().find(|other| other.tick + 30 < event.tick).map(|other| other.id);
            (
                StoryKind::Drinking,
                score,
                vec![beat(Eyes, event.tick, -12.0, 4.0, me, ahead), mine(Group, -3.0, 6.5), mine(Single, 4.5, 5.0)],
            )
        }
        Happening::Hunt { prey, outcome, rush_tick: Some(rush), .. } if event.tick > rush + 90 => {
            let chase_seconds = ((event.tick - rush) as f64 / TICKS_PER_SECOND as f64 - 5.0).min(6.5);
            // Hunter and hunted are closest just before a kill, and at the start of an escape.
            let (last, chase_from) =
                if outcome == Outcome::Kill { (prey, (event.tick, -2.5 - chase_seconds)) } else { (me, (rush, 2.5)) };
            let beats = vec![
                beat(Single, rush, -9.0, 4.0, me, None),
                beat(Eyes, rush, -4.5, 3.5, me, Some(prey)),
                beat(Group, rush, -1.0, 3.5, prey, None),
                beat(AerialChase, chase_from.0, chase_from.1, chase_seconds, prey, Some(me)),
                beat(Group, event.tick, -2.5, 4.5, last, None),
            ];
            (StoryKind::Hunt, company * if outcome == Outcome::Kill { 1.4 } else { 1.0 }, beats)
        }
        Happening::Birth { mother } => {
            (StoryKind::Birth, 3.0, vec![beat(Group, event.tick, 6.0, 5.0, mother, None), mine(Single, 12.5, 5.0)])
        }
        Happening::Rut { .. } | Happening::StealKill { .. } | Happening::DefendPatch { .. } => {
            (StoryKind::Birth, 3.0, vec![mine(Group, -3.0, 6.0), mine(Single, 3.0, 4.0)])
        }
        Happening::Howl => (StoryKind::Birth, company * 0.6, vec![mine(Single, 0.0, 5.0)]),
        Happening::File => (StoryKind::Birth, company * 0.7, vec![mine(Group, 1.0, 6.0)]),
        Happening::Pounce => (StoryKind::Birth, 1.2, vec![mine(Group, -3.0, 5.0)]),
        Happening::Forage { .. } | Happening::Scavenge | Happening::Crag | Happening::Den => {
            (StoryKind::Birth, 1.0, vec![mine(Single, -1.0, 5.5)])
        }
        _ => return None,
    };
    // A small animal is lost in the grass, and in any shot from the air.
    let score = score * valley.species()[event.species].size().height_m.clamp(0.15, 0.8).sqrt();
    Some(Story {
        kind,
        species: event.species,
        position: event.position,
        score,
        beats: beats.into_iter().collect::<Option<_>>()?,
    })
}

/// Others of its kind that began the same thing beside it, shortly before or after.
fn others_alike<'a>(event: &Event, events: &'a [Event]) -> Vec<&'a Event> {
    let first = events.partition_point(|other| other.tick + 120 < event.tick);
    let meanwhile = events[first..].iter().take_while(|other| other.tick < event.tick + 40);
    meanwhile
        .filter(|other| {
            other.id != event.id
                && other.species == event.species
                && other.what == event.what
                && other.position.distance(event.position) < 9.0
        })
        .collect()
}
