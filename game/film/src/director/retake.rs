//! Other ways to film one shot of an episode, from its footage alone.

use super::{
    beats::Beat,
    locations::{LocationScout, Outlook},
    placing::Crew,
    scope::{Area, Disc},
};
use crate::{
    Episode, Role, Shot, ShotKind,
    camera::{lens::ASPECT, rules::violation_at_cut, viewpoint::Viewpoint},
    stories::storyboard::Framing,
};
use base::random::KeyedRng;
use glam::Vec3Swizzles;
use wild::land::Terrain;

const MOST_TAKES: usize = 8;
/// The takes of one framing look this far apart.
const LEAST_TURN_RAD: f32 = 0.4;
/// A view of the land is taken again within this distance, or thrice it from the air, so that its line and its neighbours still suit it.
const SAME_PLACE_M: f32 = 120.0;

/// Shots of the same moment that could stand in place of the one at `index`, with all else kept. The likest come first.
pub fn other_takes(episode: &Episode, index: usize) -> Vec<Shot> {
    let old = &episode.shots[index];
    let terrain = episode.footage.scenery(&old.story, &Terrain::new(episode.footage.land.clone()).into());
    let seen = episode.shots.iter().map(|shot| Viewpoint::of(shot, episode.footage.context(&shot.story, ASPECT)));
    let retake = Retake { episode, terrain: &terrain, index, seen: seen.collect() };
    let ways = if old.subject.is_some() { retake.of_animal() } else { retake.of_land() };
    // One from each way in turn, so that a sheet has variety.
    let takes = (0..MOST_TAKES).flat_map(|rank| ways.iter().filter_map(move |way| way.get(rank)));
    let take = &episode.footage.takes[&old.story];
    takes.map(|new| old.with_camera_of(new)).filter(|shot| shot.check(&take.reel, 0).is_ok()).take(MOST_TAKES).collect()
}

struct Retake<'a> {
    episode: &'a Episode,
    terrain: &'a Terrain,
    index: usize,
    seen: Vec<Viewpoint>,
}

impl Retake<'_> {
    fn of_animal(&self) -> Vec<Vec<Shot>> {
        let shots = &self.episode.shots;
        let old = &shots[self.index];
        let context = self.episode.footage.context(&old.story, ASPECT);
        let Some(subject) = old.subject.and_then(|id| context.reel.track(id)) else { return Vec::new() };
        let take = &self.episode.footage.takes[&old.story];
        let mut crew = Crew::new(self.terrain, context, old.hour as f32).on_set(take).avoiding(&self.seen);
        if let Some(before) = self.index.checked_sub(1).map(|index| &shots[index]).filter(|it| it.story == old.story) {
            // Candidates belong to no sequence yet.
            crew.follow(Shot { story: String::new(), ..before.clone() });
        }
        let beat = Beat {
            role: old.role.unwrap_or(Role::Animal),
            speed: old.speed.unwrap_or(1.0),
            with: old.with,
            ..Beat::new(&[], old.tick_at(0.0).nearest_tick(), old.seconds, subject.id)
        };
        let likest = match old.kind {
            ShotKind::CloseUp => Framing::Head,
            ShotKind::Tracking => Framing::Tracking,
            ShotKind::Helicopter => Framing::AerialWide,
            _ if old.with.is_some() => Framing::Pair,
            _ => Framing::Single,
        };
        let others = [Framing::Single, Framing::Group, Framing::Head, Framing::Tracking, Framing::AerialWide];
        let cuts_to_next = |shot: &Shot| {
            let shot = Shot { story: old.story.clone(), ..shot.clone() };
            shots.get(self.index + 1).is_none_or(|next| violation_at_cut(&shot, next, context).is_none())
        };
        let of_framing = |framing| {
            let mut kept = Vec::<Shot>::new();
            for (shot, _) in crew.options(&beat, framing, subject).filter(|option| cuts_to_next(&option.0)).take(60) {
                let facing = |shot: &Shot| shot.lens(context, 0.0).forward();
                let mut others = kept.iter().chain((framing == likest).then_some(old));
                if others.all(|other| facing(other).angle_between(facing(&shot)) > LEAST_TURN_RAD) {
                    kept.push(shot);
                }
            }
            kept
        };
        [likest].into_iter().chain(others.into_iter().filter(|&other| other != likest)).map(of_framing).collect()
    }

    fn of_land(&self) -> Vec<Vec<Shot>> {
        let old = &self.episode.shots[self.index];
        let context = self.episode.footage.context(&old.story, ASPECT);
        let outlooks: &[Outlook] = match old.kind {
            _ if old.speed.is_some_and(|speed| speed > 4.0) => &[Outlook::Sky],
            ShotKind::Helicopter | ShotKind::Flown => &[Outlook::Air, Outlook::Retreat, Outlook::Ground],
            _ if old.f_number.is_some() => &[Outlook::Detail, Outlook::Ground],
            _ => &[Outlook::Ground, Outlook::Water, Outlook::Detail],
        };
        let reach_m = if old.kind == ShotKind::Landscape { SAME_PLACE_M } else { 3.0 * SAME_PLACE_M };
        let area = Area { biome: None, near: Some(Disc { centre: old.lens(context, 0.0).position.xz(), reach_m }) };
        let scout = LocationScout { terrain: self.terrain, area, rng: KeyedRng::new(old.start_seconds.to_bits()) };
        let blank = Shot { flight: None, ..old.clone() };
        let mut seen = self.seen.clone();
        let of_outlook = |&outlook: &Outlook| {
            let views: Vec<Shot> = scout.views(outlook, &blank, &self.seen).take(40).collect();
            let is_new = |shot: &Shot| {
                let view = Viewpoint::of(shot, context);
                let is_new = !seen.iter().any(|earlier| view.repeats(earlier));
                seen.push(view);
                is_new
            };
            views.into_iter().filter(is_new).collect()
        };
        outlooks.iter().map(of_outlook).collect()
    }
}
