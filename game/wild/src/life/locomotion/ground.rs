//! What all ways of moving over the ground share: turning, and keeping to where feet can go.

use crate::{
    TICK_SECONDS,
    life::{
        animal::{Animal, LookAhead},
        decision::Decision,
        state::{Environment, SpeciesTraits},
        steering::RESPONSE_SECONDS,
    },
};
use glam::Vec2;

pub(super) fn turned(forward: Vec2, wanted: Vec2, traits: &SpeciesTraits) -> Vec2 {
    if forward.dot(wanted) >= traits.most_turn.x {
        return wanted;
    }
    Vec2::new(traits.most_turn.x, traits.most_turn.y.copysign(forward.perp_dot(wanted))).rotate(forward)
}

/// Where a step to `ahead` really ends; none if it cannot be taken.
pub(super) fn step_end(animal: &Animal, mut ahead: Vec2, environment: &Environment) -> Option<Vec2> {
    if let Some((centre, clear_m)) =
        animal.look_ahead.snag.filter(|snag| ahead.distance_squared(snag.0) < snag.1 * snag.1)
    {
        ahead = centre + (ahead - centre).normalize_or(animal.forward.perp()) * clear_m;
    }
    if animal.look_ahead.is_open {
        return Some(ahead);
    }
    let walkability = environment.walkability(animal.species);
    if walkability.can_step(animal.position, ahead) {
        return Some(ahead);
    }
    // At a cliff or deep water it edges along.
    let turns = [Vec2::new(0.76, 0.64), Vec2::new(0.76, -0.64), Vec2::new(0.17, 0.98), Vec2::new(0.17, -0.98)];
    let mut asides = turns.into_iter().map(|turn| animal.position + turn.rotate(ahead - animal.position) * 0.6);
    asides.find(|&step| walkability.can_step(animal.position, step))
}

pub(super) fn look_ahead(animal: &Animal, decision: &Decision, environment: &Environment) -> LookAhead {
    let top_mps = animal.speed_mps + decision.acceleration_mps2.length() * RESPONSE_SECONDS;
    let reach_m = top_mps * decision.hold_ticks as f32 * TICK_SECONDS;
    let middle = animal.position + animal.forward * reach_m / 2.0;
    let own_m = environment.traits[animal.species].half_width_m * 0.6;
    let walkability = environment.walkability(animal.species);
    if walkability.is_clear_round(animal.position, reach_m + own_m) {
        return LookAhead { snag: None, is_open: walkability.is_open_round(animal.position, reach_m) };
    }
    let circles =
        environment.terrain.obstacles_near(middle, reach_m / 2.0).map(|(centre, radius_m)| (centre, radius_m + own_m));
    let near = circles.filter(|(centre, clear_m)| centre.distance(animal.position) < clear_m + reach_m);
    let snag = base::math::least(near, |(centre, clear_m)| centre.distance(middle) - clear_m);
    LookAhead { snag, is_open: snag.is_none() && walkability.is_open_round(animal.position, reach_m) }
}
