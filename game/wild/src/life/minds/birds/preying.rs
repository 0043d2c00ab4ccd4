//! The two ways in which a bird takes prey: a stoop from the air, and a strike from a stand in the water.

use crate::{
    PlaceKind,
    action::Action,
    catalog::Skill,
    life::{
        animal::{Animal, Chase, HuntPhase, Mode, State},
        decision::Interaction,
        event::EventKind,
        thinking::{Station, Steering, ThinkContext},
    },
};
use base::math::{least, lift, smoothstep};
use glam::Vec2;

/// A soaring hunter searches from this height, and any other from the second.
const SEARCH_HEIGHTS_M: [f32; 2] = [45.0, 16.0];
const LONGEST_APPROACH_SECONDS: f32 = 45.0;
/// Its feet take hold of what is this near when it comes down.
const GRASP_M: f32 = 1.0;
/// A strike lands after so many ticks, and is over after the second number.
const STRIKE_TICKS: [u64; 2] = [3, 8];
/// It holds a fish up for this long before it swallows.
const HOLDING_SECONDS: f32 = 4.5;
const WADING_MPS: f32 = 0.2;
/// Until it is so far grown, a fish hides among the stones. So each brood spawns once, however many herons there are.
const HIDDEN_UNTIL_MATURITY: f32 = 0.9;
/// It fishes in earnest from this hunger.
const KEEN: f32 = 0.3;

/// Flies from meadow to meadow, looking down.
pub(super) fn quarter(context: &mut ThinkContext) -> Option<State> {
    let me = context.me;
    let senses = context.senses;
    let terrain = senses.terrain();
    if context.mind.goal.is_none_or(|goal| goal.distance(me.position) < 50.0) {
        let (middle, range_m) = context.bird_range();
        let rng = senses.dice("quarter");
        let meadows =
            senses.valley.environment.places_near(PlaceKind::Meadow, middle, range_m * 1.5).map(|it| it.centre);
        let far = meadows.filter(|spot| spot.distance(me.position) > 100.0).zip(0..);
        let best = least(far, |&(spot, index)| spot.distance(me.position) * rng.index(index).between(1.0, 5.0));
        context.mind.goal = Some(best.map_or(middle + rng.in_disc() * range_m, |it| it.0));
    }
    let goal = context.mind.goal?;
    if !context.get_airborne(goal - me.position) {
        return None;
    }
    context.fly_toward(goal);
    keep_search_height(context, me.position);
    let is_exposed = |prey: &&Animal| {
        !prey.is_out_of_reach()
            && prey.mass_kg(senses.species_of(prey)) * 2.0 < context.species.diet.overpowers_kg
            && terrain.land.water_depth_m(prey.position) < 0.0
            && terrain.is_clear_air(context.point_of(prey) + glam::Vec3::Y * 4.0, 2.5)
    };
    let looks = senses.dice("scan").chance(0.25);
    let prey = looks
        .then(|| least(senses.prey(context.species.diet.rush_m).filter(is_exposed), |it| senses.distance_m(it)))??;
    context.next_other = Some(prey.id);
    Some(State::Hunting)
}

fn keep_search_height(context: &mut ThinkContext, spot: Vec2) {
    let height_m = SEARCH_HEIGHTS_M[usize::from(!context.species.has(Skill::Soar))];
    context.level_m = Some(context.senses.terrain().land.ground_m(spot) + height_m);
}

pub(super) fn hunt(context: &mut ThinkContext) -> Option<State> {
    let now = context.senses.now();
    let begun = Chase { leader: context.me.id, started_tick: now, rush_tick: None, phase: HuntPhase::Approach };
    context.mind.chase.get_or_insert(begun);
    let prey = context.other();
    if let Some(kill) = prey.filter(|prey| prey.killer == Some(context.me.id)) {
        context.next_other = Some(kill.id);
        return Some(State::Consuming);
    }
    let prey = prey.filter(|prey| prey.is_alive());
    let goes_on = if context.species.has(Skill::Spear) { spear(context, prey) } else { stoop(context, prey) };
    if goes_on {
        return None;
    }
    context.next_goal = Some(context.me.position).filter(|_| context.species.has(Skill::Spear));
    Some(State::LookForFood)
}

fn begin_rush(context: &mut ThinkContext) {
    let now = context.senses.now();
    context.mind.chase =
        context.mind.chase.map(|chase| Chase { rush_tick: Some(now), phase: HuntPhase::Rush, ..chase });
    context.think_again_within(1);
}

fn stoop(context: &mut ThinkContext, prey: Option<&Animal>) -> bool {
    let prey = prey.filter(|prey| !prey.is_out_of_reach());
    let is_rushing = context.mind.chase.is_some_and(|chase| chase.phase == HuntPhase::Rush);
    match (context.mode(), prey) {
        (Some(Mode::OnArc(arc)), _) if is_rushing => {
            if let Some(prey) = prey {
                context.aim_at(prey.position + prey.mover().velocity() * arc.left_seconds().min(0.6));
            }
            context.action = Action::Stoop;
            context.think_again_within(if arc.left_seconds() < 2.0 { 1 } else { 4 });
        }
        (Some(Mode::Landed), Some(prey))
            if context.me.action == Action::Stoop && context.senses.distance_m(prey) < GRASP_M =>
        {
            context.interaction = Some(Interaction::Lunge(prey.id));
            context.think_again_within(1);
        }
        (Some(Mode::OnArc(_) | Mode::Landed), _) => context.keep_to_arc(),
        (_, Some(prey)) if !is_rushing && context.seconds_in_state() < LONGEST_APPROACH_SECONDS => {
            if !context.get_airborne(prey.position - context.me.position) {
                return true;
            }
            if context.stoop_at(prey.position) {
                context.action = Action::Stoop;
                begin_rush(context);
            } else {
                context.line_up_on(prey.position, 70.0);
                keep_search_height(context, prey.position);
            }
        }
        _ => return false,
    }
    true
}

/// Creeps along the shallows with long halts, until it sees a fish that it could reach.
pub(super) fn wade(context: &mut ThinkContext) -> Option<State> {
    let me = context.me;
    let senses = context.senses;
    let land = &senses.terrain().land;
    context.action = Action::Stalk;
    let is_within_reach = |fish: &&Animal| {
        land.water_depth_m(fish.position) < 0.55
            && !fish.state().is_afraid()
            && senses.species_of(fish).growth.maturity(fish.build.age_years) > HIDDEN_UNTIL_MATURITY
    };
    let fish = senses.prey(context.species.diet.rush_m).filter(is_within_reach).filter(|_| me.needs.hunger > KEEN);
    if let Some(fish) = least(fish, |fish| senses.distance_m(fish)) {
        context.next_other = Some(fish.id);
        return Some(State::Hunting);
    }
    if context.periodic_rng("creep", 7).chance(0.4) {
        let uphill = land.heights_m.gradient(me.position).normalize_or(Vec2::X);
        let along = uphill.perp() * uphill.perp_dot(me.forward).signum();
        let way = along + uphill * (land.water_depth_m(me.position) - 0.25) * 5.0;
        context.steer(Steering::Charge(me.position + way), WADING_MPS);
    }
    None
}

fn spear(context: &mut ThinkContext, fish: Option<&Animal>) -> bool {
    let me = context.me;
    if context.is_committed() {
        context.keep_to_arc();
        return true;
    }
    let Some(fish) = fish else { return false };
    let reach_m = context.senses.traits.size.height_m * me.build.scale * 0.85;
    let gap = fish.position - me.position;
    let rush_ticks =
        context.mind.chase.and_then(|chase| chase.rush_tick).map(|tick| context.senses.now().ticks_since(tick));
    context.look_at = Some(fish.position);
    context.keeps_apart = false;
    context.action = Action::Stalk;
    context.report_once(EventKind::Stalk);
    if let Some(ticks) = rush_ticks {
        let spot = me.position + gap.clamp_length_max(reach_m);
        let height_m = context.point_of(fish).y - context.point_of(me).y;
        context.action = Action::Strike;
        context.put_muzzle_to(lift(spot, height_m.max(0.0)));
        context.think_again_within(1);
        if ticks == STRIKE_TICKS[0] && gap.length() < reach_m * 1.3 {
            context.interaction = Some(Interaction::Lunge(fish.id));
        }
        return ticks < STRIKE_TICKS[1];
    }
    if gap.length() > reach_m {
        context.mind.mark_tick = None;
        context.steer(Steering::Charge(fish.position), WADING_MPS);
    } else if context.take_station(Station { position: me.position, forward: gap.normalize_or(me.forward) })
        && context.seconds_since_mark() > 1.5
    {
        begin_rush(context);
    }
    gap.length() < context.species.diet.rush_m * 1.3 && context.seconds_in_state() < LONGEST_APPROACH_SECONDS
}

/// Lifts its catch out of the water, and gulps it down whole.
pub(super) fn swallow(context: &mut ThinkContext, fish: &Animal) -> Option<State> {
    let me = context.me;
    let seconds = context.seconds_in_state();
    let own = context.outline_of(me);
    let lifted = smoothstep(0.1, 1.1, seconds);
    let out_m = own.nose_m * (1.35 - 0.4 * lifted);
    context.mind.muzzle_m = Some(lift(me.forward * out_m, own.head_m * (0.25 + 0.65 * lifted)));
    context.action = Action::Grip;
    context.keeps_apart = false;
    context.think_again_within(1);
    context.interaction =
        Some(if seconds < HOLDING_SECONDS { Interaction::Carry(fish.id) } else { Interaction::Swallow(fish.id) });
    None
}
