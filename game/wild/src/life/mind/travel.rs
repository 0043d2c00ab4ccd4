//! Choosing a point of interest, and getting there.

use super::thought::{Drive, Thought};
use crate::{Place, PlaceKind, math::least};
use glam::Vec2;
use serde::Serialize;
use std::sync::Arc;

/// An animal that gets less than a metre in this time is stuck.
const PATIENCE_SECONDS: f32 = 6.0;
/// One that cannot take a step for this long is in a dead end. It is longer than it takes to turn round.
const BLOCKED_TICKS: u32 = 20;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Route {
    pub waypoints: Arc<[Vec2]>,
    pub next: usize,
    /// Where it was when its progress was last checked, and when.
    checked: (Vec2, u64),
}

impl Route {
    pub fn end(&self) -> Option<Vec2> {
        self.waypoints.last().copied()
    }
}

impl Thought<'_> {
    /// The leader's place if it is of this kind, else a near one that can be reached.
    pub fn choose_place(&self, kind: PlaceKind) -> Option<Place> {
        let leaders = self.senses.leader().and_then(|leader| leader.mind.place).filter(|place| place.kind == kind);
        leaders.or_else(|| {
            let reachable = self.senses.places(kind).enumerate().filter(|(_, place)| self.can_reach(place.centre));
            // The dice spread herds over places that are about as near.
            let cost = |(index, place): &(usize, &Place)| {
                (place.centre.distance(self.me.position) + 40.0)
                    * self.senses.dice("place").index(*index).between(1.0, 1.5)
            };
            least(reachable, cost).map(|(_, place)| *place)
        })
    }

    pub fn can_reach(&self, point: Vec2) -> bool {
        self.senses.terrain().is_reachable(self.me.position, point)
    }

    /// Plans a route to the first of `stops` and straight on through the rest. False if there is no way.
    pub fn set_out(&mut self, stops: &[Vec2]) -> bool {
        self.mind.route = stops.split_first().and_then(|(&first, rest)| {
            let mut waypoints = self.senses.terrain().path(self.me.position, first)?;
            waypoints.extend(rest);
            Some(Route { waypoints: waypoints.into(), next: 0, checked: (self.me.position, self.senses.tick()) })
        });
        self.mind.route.is_some()
    }

    /// Follows the route, and forgets it when stuck so that the state plans another.
    pub fn travel(&mut self, pace_mps: f32) {
        self.steer(Drive::FollowPath, pace_mps);
        let Some((from, tick)) = self.mind.route.as_ref().map(|route| route.checked) else { return };
        if self.seconds_since(tick) >= PATIENCE_SECONDS {
            let (checked, has_moved) = ((self.me.position, self.senses.tick()), from.distance(self.me.position) >= 1.0);
            self.mind.route = self.mind.route.take().filter(|_| has_moved).map(|route| Route { checked, ..route });
        }
    }

    /// Heads for a target that may move, planning again when it has moved far.
    pub fn approach(&mut self, target: Vec2, pace_mps: f32) {
        let slack_m = (self.me.position.distance(target) * 0.25).max(3.0);
        let is_fresh = self.mind.route.as_ref().and_then(Route::end).is_some_and(|end| end.distance(target) < slack_m);
        if is_fresh || self.set_out(&[target]) {
            self.travel(pace_mps);
        } else {
            self.steer(Drive::Seek(target), pace_mps);
        }
    }

    /// An animal wedged among cliffs walks out by the most open way, and then plans afresh.
    pub fn leave_dead_end(&mut self) {
        let is_blocked = self.is_going_somewhere() && self.me.speed_mps == 0.0;
        self.mind.blocked_ticks = if is_blocked { self.mind.blocked_ticks + 1 } else { 0 };
        if self.mind.blocked_ticks == BLOCKED_TICKS {
            let (terrain, dice, from) = (self.senses.terrain(), self.senses.dice("detour"), self.me.position);
            let furthest = |attempt: usize| {
                let way = dice.index(attempt).in_disc().normalize_or(Vec2::X);
                (1..=30)
                    .map(|step| from + way * step as f32 * 0.4)
                    .take_while(|&point| terrain.is_walkable(point))
                    .last()
            };
            let exit = least((0..12).filter_map(furthest), |exit| -exit.distance(from));
            (self.mind.detour, self.mind.blocked_ticks) = (exit.map(|exit| (exit, self.tick_in(8))), 0);
        }
        let is_under_way =
            |&(exit, until): &(Vec2, u64)| self.senses.tick() < until && exit.distance(self.me.position) > 0.5;
        self.mind.detour = self.mind.detour.filter(is_under_way).filter(|_| self.is_going_somewhere());
        if let Some((exit, _)) = self.mind.detour {
            self.steer(Drive::Charge(exit), self.species.motion.trot_mps);
        }
    }

    pub fn is_at(&self, place: &Place) -> bool {
        self.me.position.distance(place.centre) < place.radius_m
    }

    /// A few aimless steps, turning back at the edge of the place.
    pub fn potter(&mut self, pace_mps: f32) {
        match self.mind.place.filter(|place| !self.is_at(place)) {
            Some(place) => self.steer(Drive::Seek(place.centre), pace_mps),
            None => self.steer(Drive::Wander, pace_mps),
        }
    }

    /// Meat-eaters cover ground at a trot, grazers at a walk.
    pub fn travel_pace_mps(&self) -> f32 {
        if self.species.diet.grass { self.species.motion.walk_mps } else { self.species.motion.trot_mps }
    }
}
