//! Getting to a spot.

use super::{Steering, ThinkContext};
use crate::{Tick, life::animal::Route};
use base::math::least;
use glam::Vec2;

/// An animal that gets less than a metre in this time is stuck.
const PATIENCE_SECONDS: f32 = 6.0;
/// One that cannot take a step for this long is in a dead end. It is longer than it takes to turn round.
const BLOCKED_SECONDS: f32 = 2.0;
/// It gives up a goal when it has stuck this many times on the way.
const MOST_SETBACKS: u8 = 3;

impl ThinkContext<'_> {
    /// Whether it is following a route that it took up in this state.
    pub fn is_on_route(&self) -> bool {
        self.mind.route.as_ref().is_some_and(|route| route.is_from(self.mind.since_tick))
    }

    /// Plans a route to the first of `stops` and straight on through the rest. False if there is no way.
    pub fn plan_route(&mut self, stops: &[Vec2]) -> bool {
        let Some((&first, rest)) = stops.split_first() else { return false };
        let from = self.me.position;
        let walkability = self.senses.walkability();
        let waypoints = self
            .reused_path(first)
            .or_else(|| walkability.is_clear_walk(from, first).then(|| vec![first]))
            .or_else(|| {
                let is_hopeful = self.senses.now() >= self.mind.cooldowns.path && walkability.is_reachable(from, first);
                let found = is_hopeful.then(|| walkability.search(from, first))?;
                self.has_searched = true;
                self.mind.cooldowns.path = if found.is_some() { Tick::START } else { self.tick_in(15) };
                found
            });
        self.mind.route = waypoints.map(|mut waypoints| {
            waypoints.extend(rest);
            Route { waypoints: waypoints.into(), next: 0, checked: (from, self.senses.now()), setbacks: 0 }
        });
        self.mind.route.is_some()
    }

    /// The rest of its last path or of its leader's, if it can get onto that and off it to `target`.
    fn reused_path(&self, target: Vec2) -> Option<Vec<Vec2>> {
        let from = self.me.position;
        let walkability = self.senses.walkability();
        let routes = [self.mind.route.as_ref(), self.leader().and_then(|leader| leader.mind.route.as_ref())];
        routes.into_iter().flatten().find_map(|route| {
            let (&end, corners) = route.waypoints.get(route.next..)?.split_last()?;
            let is_fit = end.distance(target) < from.distance(target) * 0.5
                && walkability.is_clear_walk(from, *corners.first()?)
                && walkability.is_clear_walk(*corners.last()?, target);
            is_fit.then(|| corners.iter().copied().chain([target]).collect())
        })
    }

    /// Follows the route, and steps aside when stuck. False when that has failed too often.
    pub fn travel(&mut self, pace_mps: f32) -> bool {
        self.steer(Steering::FollowPath, pace_mps);
        let here = self.me.position;
        let now = self.senses.now();
        let Some((from, tick)) = self.mind.route.as_ref().map(|route| route.checked) else { return false };
        if self.seconds_since(tick) < PATIENCE_SECONDS || self.mind.perch.is_some() {
            return true;
        }
        let is_stuck = from.distance(here) < (pace_mps * 2.0).min(1.5);
        if is_stuck {
            self.step_aside();
        }
        if let Some(route) = &mut self.mind.route {
            route.checked = (here, now);
            route.setbacks = route.setbacks.saturating_add(is_stuck.into());
        }
        self.mind.route.take_if(|route| route.setbacks >= MOST_SETBACKS).is_none()
    }

    /// Heads for a target that may move, planning again when it has moved far. False if it cannot get there.
    pub fn approach(&mut self, target: Vec2, pace_mps: f32) -> bool {
        let slack_m = (self.me.position.distance(target) * 0.25).max(0.3);
        let is_fresh = self.is_on_route()
            && self.mind.route.as_ref().and_then(Route::end).is_some_and(|end| end.distance(target) < slack_m);
        (is_fresh || self.plan_route(&[target])) && self.travel(pace_mps)
    }

    /// An animal wedged among cliffs walks out by the most open way.
    pub fn leave_dead_end(&mut self) {
        let is_blocked = self.is_going_somewhere() && self.me.speed_mps == 0.0;
        self.mind.blocked_tick = is_blocked.then(|| self.mind.blocked_tick.unwrap_or(self.senses.now()));
        if self.mind.blocked_tick.is_some_and(|tick| self.seconds_since(tick) >= BLOCKED_SECONDS) {
            self.step_aside();
        }
        let Some((exit, until)) = self.mind.detour else { return };
        if self.senses.now() < until && exit.distance(self.me.position) > 0.8 && self.is_going_somewhere() {
            self.steer(Steering::Charge(exit), self.species.motion.walk_mps * 1.3);
            self.think_again_within(3);
        } else {
            self.mind.detour = None;
            self.replan();
        }
    }

    /// Plans afresh to the end of the route, remembering its setbacks.
    pub fn replan(&mut self) {
        let Some(old) = self.is_on_route().then(|| self.mind.route.take()).flatten() else { return };
        self.plan_route(old.end().as_slice());
        if let Some(route) = &mut self.mind.route {
            route.setbacks = old.setbacks;
        }
    }

    fn step_aside(&mut self) {
        let walkability = self.senses.walkability();
        let rng = self.senses.dice("detour");
        let from = self.me.position;
        let furthest = |attempt: usize| {
            let way = rng.index(attempt).in_disc().normalize_or(Vec2::X);
            (1..=15)
                .map(|step| from + way * step as f32 * 0.4)
                .take_while(|&point| walkability.can_step(from, point))
                .last()
        };
        let exit = least((0..12).filter_map(furthest), |exit| -exit.distance(from));
        self.mind.detour = exit.map(|exit| (exit, self.tick_in(5)));
        self.mind.blocked_tick = None;
    }

    /// Hunters cover ground at a trot. Foragers walk, unless they are outside their own biomes.
    pub fn travel_pace_mps(&self) -> f32 {
        if self.species.diet.is_forager() && !self.me.energy.is_astray {
            self.species.motion.walk_mps
        } else {
            self.species.motion.trot_mps
        }
    }
}
