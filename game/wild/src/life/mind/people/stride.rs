//! Turns where a person is heading into their velocity for one tick.

use super::Doer;
use crate::{
    TICK_SECONDS,
    catalog::Movement,
    life::{mind::thought::Drive, steering},
};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// They steer for a point this far along their way.
const LEAD_M: f32 = 0.9;
const HALF_BODY_M: f32 = 0.12;
const SIDESTEP_M: f32 = 1.2;
const SIDESTEP_TICKS: u64 = 10;
/// They give up a goal when they have stuck this many times on the way.
const MOST_SETBACKS: u8 = 8;
const STANDSTILL_MPS: f32 = 0.1;

/// Whether they are getting anywhere.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Headway {
    /// Where they were when it was last checked, and when.
    checked: Option<(Vec2, u64)>,
    /// A spot to step aside to, and the tick until which they make for it.
    pub aside: Option<(Vec2, u64)>,
    pub setbacks: u8,
}

impl Headway {
    pub fn is_hopeless(&self) -> bool {
        self.setbacks >= MOST_SETBACKS
    }
}

impl Doer<'_> {
    pub(super) fn velocity(&mut self) -> Vec2 {
        let me = self.thought.me;
        let movement = &self.people.life.movement;
        let aim = self.aim();
        self.check_headway(aim.is_some());
        let wanted = aim.map_or(Vec2::ZERO, |(target, pace_mps)| {
            let target = self.person.headway.aside.map_or(self.camp.way_round(me.position, target), |aside| aside.0);
            let gap_m = me.position.distance(target);
            let is_free = |spot: Vec2| self.is_free(spot);
            let target = off_edges(movement, me.position.move_towards(target, LEAD_M), is_free);
            let way = (target - me.position).normalize_or(me.forward);
            let others = self.thought.senses.kin(movement.personal_space_m + 3.0).map(|other| other.position);
            let repulsion = |other: Vec2| {
                let away = me.position - other;
                // Two who meet head on both give way to the right.
                (away.normalize_or(Vec2::X) + way.perp() * 0.5)
                    * (1.0 - away.length() / movement.personal_space_m).max(0.0)
            };
            let way = (way + others.map(repulsion).sum::<Vec2>() * gap_m.min(1.5)).normalize_or(way);
            felt_out(movement, (me.position, me.forward), way, gap_m, is_free) * pace_mps
        });
        let old = if me.speed_mps > 0.0 { me.course } else { Vec2::ZERO };
        let velocity = old.lerp(wanted, movement.new_velocity_share);
        if aim.is_none() && velocity.length() < STANDSTILL_MPS { Vec2::ZERO } else { velocity }
    }

    /// The spot that they are making for just now, and their pace.
    fn aim(&mut self) -> Option<(Vec2, f32)> {
        let me = self.thought.me.mover();
        let pace_mps = self.thought.pace_mps;
        let slowing = |target: Vec2| (target, pace_mps.min(0.3 + 1.2 * target.distance(me.position)));
        match self.thought.drive {
            Drive::Stop | Drive::Pursue(_) | Drive::OffsetPursue(..) => None,
            Drive::Seek(target) | Drive::Charge(target) => Some((target, pace_mps)),
            Drive::Arrive(target) => Some(slowing(target)),
            Drive::Flee(threat) => {
                Some((me.position + (me.position - threat).normalize_or(me.forward) * 5.0, pace_mps))
            }
            Drive::Wander => Some((me.position + me.forward * 5.0, pace_mps)),
            Drive::FollowPath => {
                let route = self.thought.mind.route.as_mut()?;
                steering::follow_path(&me, &route.waypoints, &mut route.next, pace_mps);
                match route.waypoints.get(route.next..)? {
                    [last] => Some(slowing(*last)),
                    rest => Some((*rest.first()?, pace_mps)),
                }
            }
        }
    }

    fn is_free(&self, spot: Vec2) -> bool {
        let senses = self.thought.senses;
        let mut obstacles = senses.terrain().obstacles_near(spot, HALF_BODY_M);
        senses.ways().can_step(senses.me.position, spot)
            && obstacles.all(|(centre, radius_m)| centre.distance(spot) > radius_m + HALF_BODY_M)
    }

    /// One who is stuck steps aside, and then plans again.
    fn check_headway(&mut self, is_going: bool) {
        let me = self.thought.me;
        let now = self.thought.senses.tick();
        let movement = &self.people.life.movement;
        let headway = &mut self.person.headway;
        if headway.aside.take_if(|aside| now >= aside.1 || !is_going).is_some() {
            self.thought.replan();
        }
        let (from, tick) = headway.checked.unwrap_or((me.position, now));
        let is_due = now.saturating_sub(tick) >= (movement.stuck_seconds / TICK_SECONDS).round() as u64;
        headway.checked = is_going.then_some(if is_due { (me.position, now) } else { (from, tick) });
        let is_stuck =
            from.distance(me.position) < movement.stuck_progress_m && me.speed_mps < movement.stuck_speed_mps;
        if is_going && is_due && is_stuck && headway.aside.is_none() {
            let side = if self.thought.senses.dice("aside").chance(0.5) { 1.0 } else { -1.0 };
            let spots = [1.6, -1.6, 2.4, -2.4, TAU / 2.0]
                .map(|turn_rad| me.position + Vec2::from_angle(turn_rad * side).rotate(me.forward) * SIDESTEP_M);
            let spot = spots.into_iter().find(|&spot| self.is_free(spot)).unwrap_or(spots[4]);
            let headway = &mut self.person.headway;
            headway.aside = Some((spot, now + SIDESTEP_TICKS));
            headway.setbacks = headway.setbacks.saturating_add(1);
        }
    }
}

/// A steering target, pushed off any edge that is near it.
fn off_edges(movement: &Movement, target: Vec2, is_free: impl Fn(Vec2) -> bool) -> Vec2 {
    let ways = (0..8u8).map(|ray| Vec2::from_angle(f32::from(ray) * TAU / 8.0));
    let toward_edges: Vec2 = ways.filter(|&way| !is_free(target + way * movement.edge_m)).sum();
    if toward_edges.length() < 0.1 { target } else { target - toward_edges.normalize() * movement.edge_push_m }
}

/// The way to go, by a feeler ahead and one to each side. None of them reaches past the goal.
fn felt_out(
    movement: &Movement,
    (here, forward): (Vec2, Vec2),
    way: Vec2,
    gap_m: f32,
    is_free: impl Fn(Vec2) -> bool,
) -> Vec2 {
    // They keep to the side that they have begun to turn to.
    let spread_rad = movement.feeler_degrees.to_radians().copysign(way.perp_dot(forward));
    let turned = |spreads: f32| Vec2::from_angle(spread_rad * spreads).rotate(way);
    let is_open = |spreads: f32| is_free(here + turned(spreads) * movement.feeler_m.min(gap_m));
    match (is_open(0.0), is_open(1.0), is_open(-1.0)) {
        (true, true, false) => turned(0.5),
        (true, false, true) => turned(-0.5),
        (true, ..) => way,
        (false, ..) => [1.0, 2.0, -1.0, -2.0, 3.0, -3.0].into_iter().find(|&it| is_open(it)).map_or(way, turned),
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
            |post: Vec2| felt_out(&movement(), (Vec2::ZERO, Vec2::X), Vec2::X, 9.0, |it| it.distance(post) > 0.02);
        let at = |degrees: f32, gap_m: f32| Vec2::from_angle(degrees.to_radians()) * gap_m;
        assert!(way(at(35.0, 0.65)).y < -0.25 && way(at(-35.0, 0.65)).y > 0.25 && way(at(0.0, 0.65)).y.abs() > 0.5);
        assert_eq!([at(35.0, 0.68), at(38.0, 0.65), at(32.0, 0.65)].map(way), [Vec2::X; 3]);
    }
}
