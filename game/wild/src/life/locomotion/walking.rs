//! Walking as people do: in any direction, among single trunks, and turning on the spot.

use super::{
    Locomotion,
    ground::{step_end, turned},
    running::Running,
};
use crate::{
    TICK_SECONDS,
    camp::Camp,
    catalog::Movement,
    life::{
        animal::{Animal, StuckDetector},
        state::Environment,
        steering,
        thinking::{Steering, ThinkContext},
    },
};
use glam::Vec2;
use std::f32::consts::TAU;

/// They steer for a point this far along their way.
const LEAD_M: f32 = 0.9;
const HALF_BODY_M: f32 = 0.12;
const SIDESTEP_M: f32 = 1.2;
const SIDESTEP_TICKS: u64 = 10;
const STANDSTILL_MPS: f32 = 0.1;

pub(super) struct Walking;

impl Locomotion for Walking {
    /// For a mind that knows nothing of camps. People's own steers with a [`Walker`].
    fn steer(&self, context: &mut ThinkContext) -> Vec2 {
        Running.steer(context)
    }

    /// They go at the velocity that they decided on, and turn after it.
    fn advance(&self, animal: &mut Animal, environment: &Environment) {
        let traits = &environment.traits[animal.species];
        let facing = animal.person().and_then(|person| person.facing).or(animal.course.try_normalize());
        // Two legs turn twice as fast as four.
        animal.forward =
            facing.into_iter().cycle().take(2).fold(animal.forward, |now, way| turned(now, way, traits)).normalize();
        let ahead = animal.position + animal.course * TICK_SECONDS;
        let next = (animal.course != Vec2::ZERO)
            .then(|| step_end(animal, ahead, environment))
            .flatten()
            .unwrap_or(animal.position);
        animal.speed_mps = next.distance(animal.position) / TICK_SECONDS;
        animal.walked_m += f64::from(next.distance(animal.position));
        animal.position = next;
    }
}

/// Turns where a person is heading into their velocity for one tick.
pub(crate) struct Walker<'a, 'b> {
    pub context: &'b mut ThinkContext<'a>,
    pub stuck: &'b mut StuckDetector,
    pub movement: &'a Movement,
    pub camp: Camp,
}

impl Walker<'_, '_> {
    pub fn velocity(mut self) -> Vec2 {
        let me = self.context.me;
        let movement = self.movement;
        let aim = self.aim();
        self.check_progress(aim.is_some());
        let wanted = aim.map_or(Vec2::ZERO, |(target, pace_mps)| {
            let target = self.stuck.aside.map_or(self.camp.way_round(me.position, target), |aside| aside.0);
            let gap_m = me.position.distance(target);
            let is_free = |spot: Vec2| self.is_free(spot);
            let target = off_edges(movement, me.position.move_towards(target, LEAD_M), is_free);
            let way = (target - me.position).normalize_or(me.forward);
            let others = self.context.senses.kin(movement.personal_space_m + 3.0).map(|other| other.position);
            let repulsion = |other: Vec2| {
                let away = me.position - other;
                // Two who meet head on both give way to the right.
                (away.normalize_or(Vec2::X) + way.perp() * 0.5)
                    * (1.0 - away.length() / movement.personal_space_m).max(0.0)
            };
            let way = (way + others.map(repulsion).sum::<Vec2>() * gap_m.min(1.5)).normalize_or(way);
            way_by_feelers(movement, me.position, me.forward, way, gap_m, is_free) * pace_mps
        });
        let old = if me.speed_mps > 0.0 { me.course } else { Vec2::ZERO };
        let velocity = old.lerp(wanted, movement.new_velocity_share);
        if aim.is_none() && velocity.length() < STANDSTILL_MPS { Vec2::ZERO } else { velocity }
    }

    /// The spot that they are making for just now, and their pace.
    fn aim(&mut self) -> Option<(Vec2, f32)> {
        let me = self.context.me.mover();
        let pace_mps = self.context.pace_mps;
        let slowing = |target: Vec2| (target, pace_mps.min(0.3 + 1.2 * target.distance(me.position)));
        match self.context.steering {
            Steering::Stop | Steering::Pursue(_) | Steering::OffsetPursue(..) => None,
            Steering::Seek(target) | Steering::Charge(target) => Some((target, pace_mps)),
            Steering::Arrive(target) => Some(slowing(target)),
            Steering::Flee(threat) => {
                Some((me.position + (me.position - threat).normalize_or(me.forward) * 5.0, pace_mps))
            }
            Steering::Wander => Some((me.position + me.forward * 5.0, pace_mps)),
            Steering::FollowPath => {
                let route = self.context.mind.route.as_mut()?;
                steering::follow_path(&me, &route.waypoints, &mut route.next, pace_mps);
                match route.waypoints.get(route.next..)? {
                    [last] => Some(slowing(*last)),
                    rest => Some((*rest.first()?, pace_mps)),
                }
            }
        }
    }

    fn is_free(&self, spot: Vec2) -> bool {
        let senses = self.context.senses;
        let mut obstacles = senses.terrain().obstacles_near(spot, HALF_BODY_M);
        senses.walkability().can_step(senses.me.position, spot)
            && obstacles.all(|(centre, radius_m)| centre.distance(spot) > radius_m + HALF_BODY_M)
    }

    /// One who is stuck steps aside, and then plans again.
    fn check_progress(&mut self, is_going: bool) {
        let me = self.context.me;
        let now = self.context.senses.now();
        let movement = self.movement;
        let stuck = &mut *self.stuck;
        if stuck.aside.take_if(|aside| now >= aside.1 || !is_going).is_some() {
            self.context.replan();
        }
        let (from, tick) = stuck.checked.unwrap_or((me.position, now));
        let is_due = now.ticks_since(tick) >= (movement.stuck_seconds / TICK_SECONDS).round() as u64;
        stuck.checked = is_going.then_some(if is_due { (me.position, now) } else { (from, tick) });
        let is_stuck =
            from.distance(me.position) < movement.stuck_progress_m && me.speed_mps < movement.stuck_speed_mps;
        if is_going && is_due && is_stuck && stuck.aside.is_none() {
            let side = if self.context.senses.dice("aside").chance(0.5) { 1.0 } else { -1.0 };
            let spots = [1.6, -1.6, 2.4, -2.4, TAU / 2.0]
                .map(|turn_rad| me.position + Vec2::from_angle(turn_rad * side).rotate(me.forward) * SIDESTEP_M);
            let spot = spots.into_iter().find(|&spot| self.is_free(spot)).unwrap_or(spots[4]);
            let stuck = &mut *self.stuck;
            stuck.aside = Some((spot, now + SIDESTEP_TICKS));
            stuck.setbacks = stuck.setbacks.saturating_add(1);
        }
    }
}

/// A steering target, pushed off any edge that is near it.
fn off_edges(movement: &Movement, target: Vec2, is_free: impl Fn(Vec2) -> bool) -> Vec2 {
    let rays = (0..8u8).map(|ray| Vec2::from_angle(f32::from(ray) * TAU / 8.0));
    let toward_edges: Vec2 = rays.filter(|&way| !is_free(target + way * movement.edge_m)).sum();
    if toward_edges.length() < 0.1 { target } else { target - toward_edges.normalize() * movement.edge_push_m }
}

/// The way to go, by a feeler ahead and one to each side. None of them reaches past the goal.
fn way_by_feelers(
    movement: &Movement,
    here: Vec2,
    forward: Vec2,
    way: Vec2,
    gap_m: f32,
    is_free: impl Fn(Vec2) -> bool,
) -> Vec2 {
    // They keep to the side that they have begun to turn to.
    let spread_rad = movement.feeler_degrees.to_radians().copysign(way.perp_dot(forward));
    let at_spreads = |spreads: f32| Vec2::from_angle(spread_rad * spreads).rotate(way);
    let is_open = |spreads: f32| is_free(here + at_spreads(spreads) * movement.feeler_m.min(gap_m));
    match (is_open(0.0), is_open(1.0), is_open(-1.0)) {
        (true, true, false) => at_spreads(0.5),
        (true, false, true) => at_spreads(-0.5),
        (true, ..) => way,
        (false, ..) => [1.0, 2.0, -1.0, -2.0, 3.0, -3.0].into_iter().find(|&it| is_open(it)).map_or(way, at_spreads),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;
    use glam::vec2;

    fn movement() -> Movement {
        Catalog::load(&built_in::data()).unwrap().people.life.movement.clone()
    }

    #[test]
    fn a_target_within_45_cm_of_an_edge_is_pushed_25_cm_off_it() {
        let pushed = |gap_m: f32| off_edges(&movement(), Vec2::ZERO, |spot| spot.y < gap_m);
        assert!(pushed(0.44).abs_diff_eq(vec2(0.0, -0.25), 1e-5) && pushed(0.1).abs_diff_eq(vec2(0.0, -0.25), 1e-5));
        assert_eq!(pushed(0.46), Vec2::ZERO);
    }

    #[test]
    fn feelers_reach_65_cm_at_35_degrees_and_turn_a_walker_from_what_they_touch() {
        let way =
            |post: Vec2| way_by_feelers(&movement(), Vec2::ZERO, Vec2::X, Vec2::X, 9.0, |it| it.distance(post) > 0.02);
        let at = |degrees: f32, gap_m: f32| Vec2::from_angle(degrees.to_radians()) * gap_m;
        assert!(way(at(35.0, 0.65)).y < -0.25 && way(at(-35.0, 0.65)).y > 0.25 && way(at(0.0, 0.65)).y.abs() > 0.5);
        assert_eq!([at(35.0, 0.68), at(38.0, 0.65), at(32.0, 0.65)].map(way), [Vec2::X; 3]);
    }
}
