use super::{Animal, Decision, kind::Kind, stage::Stage, steering::RESPONSE_SECONDS};
use crate::{TICK_SECONDS, action::Action, catalog::Species};
use glam::Vec2;
use serde::{Deserialize, Serialize};

const STANDSTILL_MPS: f32 = 0.04;
/// Faster than this many times its trot, an animal spends stamina.
pub(super) const CANTER: f32 = 1.6;

/// What a body may meet before its next thought. Knowing it spares most ticks a look at the land.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct WayAhead {
    /// The obstacle that it comes nearest to, with the room that it must leave.
    snag: Option<(Vec2, f32)>,
    /// Whether all the ground that it can reach is walkable.
    pub is_open: bool,
}

/// Moves a body by one tick toward its course. It goes only forward, turns at a limited rate and stays on
/// walkable ground.
pub(super) fn step(animal: &mut Animal, stage: &Stage) {
    let species = &stage.species[animal.species];
    let kind = &stage.kinds[animal.species];
    let velocity = animal.forward * animal.speed_mps;
    let push =
        ((animal.course - velocity) * (1.0 / RESPONSE_SECONDS)).clamp_length_max(species.motion.acceleration_mps2);
    let wanted = velocity + push * TICK_SECONDS;
    let wanted_mps = wanted.length();
    if wanted_mps < STANDSTILL_MPS || animal.action == Action::Hide {
        animal.speed_mps = 0.0;
        return;
    }
    animal.forward = turned(animal.forward, wanted * (1.0 / wanted_mps), kind);
    // Four legs turn by stepping round, never by spinning.
    let speed_mps = wanted
        .dot(animal.forward)
        .max(wanted_mps * 0.6)
        .min(top_speed_mps(animal, species).max(animal.speed_mps - 0.5));
    if speed_mps > species.motion.trot_mps * CANTER {
        animal.needs.stamina = (animal.needs.stamina - TICK_SECONDS / species.motion.sprint_seconds).max(0.0);
    }
    let ahead = animal.position + animal.forward * speed_mps * TICK_SECONDS;
    let next = footing(animal, ahead, stage);
    animal.speed_mps = if next.is_some() { speed_mps } else { 0.0 };
    if let Some(next) = next {
        animal.walked_m += f64::from(next.distance(animal.position));
        animal.position = next;
    }
}

/// A person goes at the velocity that they decided on, and turns after it, or on the spot.
pub(super) fn step_upright(animal: &mut Animal, stage: &Stage) {
    let kind = &stage.kinds[animal.species];
    let facing = animal.person().and_then(|person| person.facing).or(animal.course.try_normalize());
    // Two legs turn twice as fast as four.
    animal.forward =
        facing.into_iter().cycle().take(2).fold(animal.forward, |now, way| turned(now, way, kind)).normalize();
    let ahead = animal.position + animal.course * TICK_SECONDS;
    let next =
        (animal.course != Vec2::ZERO).then(|| footing(animal, ahead, stage)).flatten().unwrap_or(animal.position);
    animal.speed_mps = next.distance(animal.position) / TICK_SECONDS;
    animal.walked_m += f64::from(next.distance(animal.position));
    animal.position = next;
}

fn turned(forward: Vec2, wanted: Vec2, kind: &Kind) -> Vec2 {
    if forward.dot(wanted) >= kind.most_turn.x {
        return wanted;
    }
    Vec2::new(kind.most_turn.x, kind.most_turn.y.copysign(forward.perp_dot(wanted))).rotate(forward)
}

/// Where a step to `ahead` really ends; none if it cannot be taken.
fn footing(animal: &Animal, mut ahead: Vec2, stage: &Stage) -> Option<Vec2> {
    if let Some((centre, clear_m)) =
        animal.way_ahead.snag.filter(|snag| ahead.distance_squared(snag.0) < snag.1 * snag.1)
    {
        ahead = centre + (ahead - centre).normalize_or(animal.forward.perp()) * clear_m;
    }
    if animal.way_ahead.is_open {
        return Some(ahead);
    }
    let ways = stage.ways(animal.species);
    if ways.can_step(animal.position, ahead) {
        return Some(ahead);
    }
    // At a cliff or deep water it edges along.
    let turns = [Vec2::new(0.76, 0.64), Vec2::new(0.76, -0.64), Vec2::new(0.17, 0.98), Vec2::new(0.17, -0.98)];
    let mut asides = turns.into_iter().map(|turn| animal.position + turn.rotate(ahead - animal.position) * 0.6);
    asides.find(|&step| ways.can_step(animal.position, step))
}

pub(super) fn look_ahead(animal: &Animal, decision: &Decision, stage: &Stage) -> WayAhead {
    if decision.mind.perch.is_some() {
        return WayAhead { snag: None, is_open: true };
    }
    let top_mps = animal.speed_mps + decision.acceleration_mps2.length() * RESPONSE_SECONDS;
    let reach_m = top_mps * decision.hold_ticks as f32 * TICK_SECONDS;
    let middle = animal.position + animal.forward * reach_m / 2.0;
    let own_m = stage.kinds[animal.species].half_width_m * 0.6;
    let ways = stage.ways(animal.species);
    if ways.is_clear_round(animal.position, reach_m + own_m) {
        return WayAhead { snag: None, is_open: ways.is_open_round(animal.position, reach_m) };
    }
    let circles =
        stage.terrain.obstacles_near(middle, reach_m / 2.0).map(|(centre, radius_m)| (centre, radius_m + own_m));
    let near = circles.filter(|(centre, clear_m)| centre.distance(animal.position) < clear_m + reach_m);
    let snag = base::math::least(near, |(centre, clear_m)| centre.distance(middle) - clear_m);
    WayAhead { snag, is_open: snag.is_none() && ways.is_open_round(animal.position, reach_m) }
}

fn top_speed_mps(animal: &Animal, species: &Species) -> f32 {
    let top_mps = animal.top_speed_mps();
    if animal.needs.stamina > 0.02 { top_mps } else { top_mps.min(species.motion.trot_mps * 1.5) }
}
