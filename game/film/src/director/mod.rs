//! Scout, then shoot: run the valley ahead, sift its events into stories, and place cameras knowing the future.

mod cut;
mod live;
mod placing;
mod scout;
mod stories;

pub use live::LiveSequence;

use crate::{Episode, Footage, Shot, ShotKind, StoryKind, footage::Take, lens::ASPECT, shot::Setting};
use placing::Crew;
use scout::Scouting;
use std::collections::BTreeMap;
use stories::Story;
use wild::{Error, Progress, Result, TICKS_PER_SECOND, life::Valley, tracks::Reel};

/// The order of an episode's sequences. A long one goes round again.
const RUNNING_ORDER: [StoryKind; 5] =
    [StoryKind::Herd, StoryKind::Drinking, StoryKind::Hunt, StoryKind::Birth, StoryKind::Foraging];
/// How many stories of a kind are tried before the best is taken.
const AUDITIONS: usize = 8;
/// What a story is still worth each time that its species has been shown, so that others get their turn.
const SEEN_BEFORE: f32 = 0.6;
/// How many sequences past its length an episode is shot in search of a missing kind of shot.
const MOST_PICK_UPS: usize = 4;

/// Scouts a valley and cuts an episode of exactly `seconds`.
pub fn plan(valley: Valley, seconds: f64, progress: &mut dyn Progress) -> Result<Episode> {
    if !(1.0..=3600.0).contains(&seconds) {
        return Err(Error::WrongCall(format!("the length must be from 1 to 3600 seconds, not {seconds}")));
    }
    let scouting = Scouting::run(valley.clone(), seconds, progress)?;
    let mut stories = stories::sift(&scouting.events, &valley, scouting.last_tick);
    let (mut shots, mut takes) = (Vec::<Shot>::new(), BTreeMap::new());
    let mut pick_ups = 0;
    for kind in RUNNING_ORDER.into_iter().cycle() {
        let shot_seconds: f64 = shots.iter().map(|shot| shot.seconds).sum();
        progress.advance("Placing cameras", shot_seconds.min(seconds) as u64, seconds as u64)?;
        if shot_seconds >= seconds {
            let has_every_kind = [ShotKind::Bush, ShotKind::Helicopter, ShotKind::Pov]
                .iter()
                .all(|&kind| shots.iter().any(|shot| shot.kind == kind));
            if has_every_kind || stories.is_empty() || pick_ups == MOST_PICK_UPS {
                break;
            }
            pick_ups += 1;
        }
        let number = takes.len() + 1;
        let sequence = if stories.is_empty() {
            Some(land_alone(&valley, number))
        } else {
            best_sequence(&scouting, &mut stories, kind, number)
        };
        if let Some((sequence, take)) = sequence {
            takes.insert(sequence[0].story.clone(), take);
            shots.extend(sequence);
        }
    }
    let shots = cut::to_length(shots, seconds);
    takes.retain(|story, _| shots.iter().any(|shot| shot.story == *story));
    Ok(Episode {
        title: None,
        shots,
        footage: Footage { land: valley.world().land.clone(), species: valley.species().clone(), takes },
    })
}

/// Shoots the best few stories of a kind, and keeps the one that films best. They leave `stories`.
fn best_sequence(
    scouting: &Scouting,
    stories: &mut Vec<Story>,
    kind: StoryKind,
    number: usize,
) -> Option<(Vec<Shot>, Take)> {
    let mut best: Option<(f32, Story, Vec<Shot>, Take)> = None;
    for _ in 0..AUDITIONS {
        let Some(index) = stories.iter().position(|story| story.kind == kind) else { break };
        let story = stories.remove(index);
        stories.retain(|other| !other.overlaps(&story));
        let (valley, reel, events) = scouting.replay(&story);
        let conditions = valley.conditions_at(story.ticks().start as f64);
        let setting = Setting { land: &valley.world().land, species: valley.species(), reel: &reel, aspect: ASPECT };
        let mut crew = Crew::new(valley.terrain(), setting, format!("{kind}-{number}"), conditions.hour);
        let placed: Vec<(Shot, f32)> = story.beats.iter().filter_map(|beat| crew.place(beat)).collect();
        let score = story.score * placed.iter().map(|(_, quality)| quality).sum::<f32>() / story.beats.len() as f32;
        if !placed.is_empty() && best.as_ref().is_none_or(|best| score > best.0) {
            let take = Take { kind, conditions, reel, events, wear: valley.wear().into() };
            best = Some((score, story, placed.into_iter().map(|(shot, _)| shot).collect(), take));
        }
    }
    let (_, story, shots, take) = best?;
    // The same animals doing the same thing again would bore.
    stories.retain(|other| other.kind != kind || other.beats[0].subject != story.beats[0].subject);
    stories.iter_mut().filter(|other| other.species == story.species).for_each(|other| other.score *= SEEN_BEFORE);
    stories.sort_by(|a, b| b.score.total_cmp(&a.score));
    Some((shots, take))
}

/// A flight over the land, for when no animal gives a story.
fn land_alone(valley: &Valley, number: usize) -> (Vec<Shot>, Take) {
    let (conditions, reel) = (valley.conditions_at(0.0), Reel::default());
    let setting = Setting { land: &valley.world().land, species: valley.species(), reel: &reel, aspect: ASPECT };
    let crew = Crew::new(valley.terrain(), setting, format!("land-{number}"), conditions.hour);
    (
        vec![crew.over_the_land(number as u64 * 8 * TICKS_PER_SECOND, 8.0)],
        Take { kind: StoryKind::Land, conditions, reel, events: Vec::new(), wear: valley.wear().into() },
    )
}
