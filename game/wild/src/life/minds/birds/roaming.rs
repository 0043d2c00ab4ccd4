//! A bird at leisure or in fright: soaring, tumbling, following a pack, roosting and being flushed.

use crate::{
    action::Action,
    catalog::Skill,
    land::broad_gradient,
    life::{
        animal::{Animal, Mode, State},
        event::EventKind,
        thinking::{Steering, ThinkContext},
    },
};
use base::math::least;
use glam::Vec2;

/// It stays this long in one thermal, on one ridge, or on one leg of an outing.
const SPELL_SECONDS: f32 = 55.0;
const CIRCLE_M: f32 = 32.0;
const RIDGE_BEAT_M: f32 = 110.0;
/// A bird that is flushed stays up this long.
const FLUSHED_SECONDS: f32 = 14.0;
/// One that lets hunters come nearer than this only hops out of their way.
const BOLD_M: f32 = 5.0;
/// It gives up a roost that another within this distance has, or is bound for.
const CLAIM_M: f32 = 90.0;
/// It looks for another place if it has not got down in this time.
pub(super) const PATIENCE_SECONDS: f32 = 130.0;

pub(super) fn wander(context: &mut ThinkContext) -> Option<State> {
    let me = context.me;
    let next = context.other_routine().or((context.seconds_in_state() > SPELL_SECONDS).then_some(State::Wander));
    if next.is_some() || context.is_grounded() {
        return next;
    }
    let guide = context.guide();
    let goal = guide.and_then(|guide| guide.mind.goal).or(context.mind.goal).unwrap_or_else(|| choose_outing(context));
    context.mind.goal = Some(goal);
    if !context.get_airborne(goal - me.position) {
        return None;
    }
    if let Some(guide) = guide.filter(|guide| guide.is_in_air()) {
        context.fly_after(guide);
    } else if let Some(flock) = context.species.has(Skill::Stoop).then(|| context.murmuration()).flatten() {
        context.line_up_on(flock.position, 60.0);
        context.level_m = Some(context.point_of(flock).y + 2.0);
    } else if let Some(pack) = context.other().filter(|pack| pack.is_alive()) {
        context.mind.goal = Some(pack.position);
        context.circle(pack.position, CIRCLE_M);
    } else if context.species.has(Skill::Soar) {
        soar(context, goal);
    } else {
        context.circle(goal, 2.0 * CIRCLE_M);
    }
    tumble(context);
    None
}

/// Goes from one column of rising air to the next, with its eyes on the ground.
pub(super) fn search(context: &mut ThinkContext) {
    if context.mind.goal.is_none() || context.seconds_since_mark() > SPELL_SECONDS {
        context.mind.goal = Some(choose_outing(context));
        context.mind.other = None;
        context.mind.mark_tick = None;
    }
    let goal = context.mind.goal.unwrap_or(context.me.position);
    if context.get_airborne(goal - context.me.position) {
        soar(context, goal);
    }
}

fn choose_outing(context: &mut ThinkContext) -> Vec2 {
    let senses = context.senses;
    let here = context.me.position;
    let (middle, range_m) = context.bird_range();
    let rng = senses.dice("outing");
    let haunts = senses.terrain().haunts();
    if context.species.has(Skill::Follow) && rng.chance(0.6) {
        let is_pack =
            |it: &&Animal| it.group_size() > 1 && it.leader().is_none() && senses.traits_of(it).plan.is_earthbound();
        let hunters = senses.valley.animal_index.hunters.near(here, senses.species.senses.sight_m * 2.0);
        let packs = hunters.map(|entry| &senses.valley.animals()[entry.1.index as usize]).filter(is_pack);
        if let Some(pack) = least(packs, |pack| senses.distance_m(pack)) {
            context.mind.other = Some(pack.id);
            return pack.position;
        }
    }
    let is_sunny = senses.flora().sky().sun > 0.1;
    let thermals = haunts.thermals.near(middle, range_m).filter(|_| is_sunny);
    let lifts = thermals.chain(haunts.ridges.near(middle, range_m)).filter(|_| context.species.has(Skill::Soar));
    let best =
        least(lifts.zip(0..), |&(lift, index)| (lift.0.distance(here) + 120.0) * rng.index(index).between(1.0, 3.0));
    best.map_or_else(|| here.midpoint(middle) + rng.in_disc() * 120.0, |(lift, _)| lift.0)
}

/// Circles in a thermal, or beats to and fro along a ridge.
fn soar(context: &mut ThinkContext, goal: Vec2) {
    let me = context.me;
    let terrain = context.senses.terrain();
    if terrain.haunts().ridges.near(goal, 0.001).next().is_some() {
        let along = broad_gradient(&terrain.land, goal).perp().normalize_or(Vec2::X);
        let out_m = (me.position - goal).dot(along);
        let way = if out_m.abs() > RIDGE_BEAT_M { -out_m } else { me.forward.dot(along) };
        context.fly_toward(goal + along * (out_m + 45f32.copysign(way)).clamp(-2.0 * RIDGE_BEAT_M, 2.0 * RIDGE_BEAT_M));
    } else {
        context.circle(goal, CIRCLE_M);
    }
    let is_lifted = matches!(context.mode(), Some(Mode::Cruising { lift_mps, .. }) if lift_mps > 1.2);
    if is_lifted && me.action == Action::Glide {
        context.report_once(EventKind::Soar);
    }
    let safe_m = terrain.haunts().canopy_m(me.position) + 20.0;
    context.level_m = (context.point_of(me).y < safe_m && !is_lifted).then_some(safe_m);
}

/// It rolls only in company, and with room to fall.
fn tumble(context: &mut ThinkContext) {
    let me = context.me;
    if !context.species.has(Skill::Tumble) {
        return;
    }
    let safe_m = context.senses.terrain().haunts().canopy_m(me.position) + 16.0;
    context.level_m = context.level_m.or(Some(safe_m + 8.0));
    let rng = context.senses.dice("tumble");
    let has_company = || context.senses.kin(25.0).any(Animal::is_in_air);
    if rng.chance(0.04) && context.point_of(me).y > safe_m && has_company() {
        let Some(free) = context.mind.free.as_mut().filter(|free| free.tumble_rad == 0.0) else { return };
        free.tumble_rad = if rng.index(1).chance(0.5) { 0.01 } else { -0.01 };
        context.event = Some(EventKind::Tumble);
    }
}

pub(super) fn rest(context: &mut ThinkContext) -> Option<State> {
    let me = context.me;
    let is_claimed = |goal: Vec2| {
        let is_first = |other: &Animal| other.position == goal || (other.id < me.id && other.mind.goal == Some(goal));
        context.senses.around(CLAIM_M).any(is_first)
    };
    let may_lose = me.is_in_air() && !context.has_nestling();
    let goal = context.mind.goal.filter(|&goal| !(may_lose && is_claimed(goal))).or_else(|| choose_roost(context));
    context.mind.goal = goal;
    let is_there = goal.is_some_and(|goal| context.go_to(goal, if context.me.speed_mps > 0.0 { 1.0 } else { 6.0 }));
    if is_there {
        context.action = if context.is_active_hour() { Action::Stand } else { Action::Sleep };
        context.keeps_apart = false;
        context.think_again_within(if context.is_active_hour() { 12 } else { 30 });
    } else if context.seconds_in_state() > PATIENCE_SECONDS {
        return Some(context.bird_routine());
    } else if goal.is_none() && context.me.is_in_air() {
        context.circle(context.bird_range().0, 3.0 * CIRCLE_M);
    }
    context.other_routine()
}

/// Water for those that need it, the ground for a party, and otherwise its nest or a free bough.
fn choose_roost(context: &ThinkContext) -> Option<Vec2> {
    let me = context.me;
    let senses = context.senses;
    let is_night = !context.is_active_hour();
    let home = context.mind.home;
    if context.species.party() > 1 && is_night && !context.is_grounded() {
        return context.spot_near(home.map_or(me.position, |home| home.centre), 25.0);
    }
    let stays =
        !me.is_in_air() && (context.species.needs_water() || context.species.party() > 1 || me.is_out_of_reach());
    if stays || context.is_grounded() {
        return Some(me.position);
    }
    if context.species.needs_water() || context.species.party() > 1 {
        return context.beside_guide().or_else(|| context.choose_feeding_place());
    }
    if let Some(nest) = home.filter(|_| context.has_nestling()) {
        return Some(nest.centre);
    }
    let rng = senses.dice("roost");
    let birds = senses.around(900.0).filter(|other| other.mind.free.is_some());
    let taken: Vec<Vec2> = birds.flat_map(|it| [it.position, it.mind.goal.unwrap_or(it.position)]).collect();
    let perches = senses
        .terrain()
        .haunts()
        .perches
        .near(me.position, 450.0)
        .filter(|perch| !taken.contains(&perch.0) && !senses.flora().woods().is_dead(perch.0));
    let best = least(perches.zip(0..), |&(perch, index)| {
        (perch.0.distance(me.position) + 80.0) * rng.index(index).between(1.0, 2.5)
    });
    best.map(|(perch, _)| perch.0).or_else(|| context.choose_feeding_place())
}

pub(super) fn flee(context: &mut ThinkContext) -> Option<State> {
    let me = context.me;
    let threat = context.mind.memory.latest_threat(context.senses.now()).map(|threat| threat.position);
    let away = threat.map_or(me.forward, |threat| (me.position - threat).normalize_or(me.forward));
    let is_bold = context.species.senses.flight_m < BOLD_M;
    let seconds = context.seconds_in_state();
    if seconds > if is_bold { 0.9 } else { FLUSHED_SECONDS } {
        context.next_other = context.mind.other;
        return Some(context.bird_routine());
    }
    let aside = Vec2::from_angle(context.senses.dice("dodge").between(-0.8, 0.8)).rotate(away) * 3.5 + me.position;
    if me.is_in_air() {
        context.circle(threat.unwrap_or(me.position - me.forward), 3.0 * CIRCLE_M);
    } else if context.is_grounded()
        || !(if is_bold {
            context.can_alight(aside) && context.hop_to(context.berth_at(aside))
        } else {
            context.take_off(away)
        })
    {
        let deeper = -context.senses.terrain().land.heights_m.gradient(me.position).normalize_or_zero();
        let way = away + deeper * 1.5 * f32::from(context.species.floats());
        context.steer(Steering::Seek(me.position + way), context.species.motion.trot_mps * 0.9);
    }
    None
}
