//! Finding a mate, and winning her.

use super::Behaviour;
use crate::{
    action::Action,
    catalog::Skill,
    life::{
        animal::{Animal, State},
        decision::{GroupChange, Interaction},
        event::EventKind,
        thinking::{Steering, ThinkContext},
    },
};
use base::math::least;

/// Rivals need this much room before they fight.
const SQUARING_UP_M: f32 = 7.0;
/// Suitors this near each other fight.
const RIVAL_M: f32 = 45.0;

/// He makes himself known to her from here.
const WOO_M: f32 = 14.0;
const ROAR_SECONDS: f32 = 4.0;
const COURTSHIP_SECONDS: f32 = 12.0;

/// The nearest female in heat. Calls and scent marks carry across a neighbour's territory.
pub(super) fn find_mate<'a>(context: &mut ThinkContext<'a>) -> Option<&'a Animal> {
    let me = context.me;
    let senses = context.senses;
    let species = context.species;
    let is_keen = me.build.male
        && senses.now() >= context.mind.cooldowns.mate
        && me.build.age_years >= species.breeding.first_years
        && species.breeding.is_in_season(senses.flora().sky().year)
        && me.needs.hunger.max(me.needs.thirst) < 0.97;
    if !is_keen {
        return None;
    }
    context.mind.cooldowns.mate = context.tick_in(15);
    let reach_m = species.home.as_ref().map_or(0.0, |home| home.territory_m * 2.0).max(species.senses.sight_m * 2.5);
    let females = senses
        .kin(reach_m)
        .filter(|other| other.family.is_in_heat && senses.walkability().is_reachable(me.position, other.position));
    least(females, |female| senses.distance_m(female))
}

pub(super) struct Court;

impl Behaviour for Court {
    fn think(&self, context: &mut ThinkContext) -> Option<State> {
        let Some(partner) = context.other().filter(|other| other.is_alive()) else { return Some(context.routine()) };
        let is_contested = context.me.build.male && context.senses.distance_m(partner) < RIVAL_M;
        let can_fight = is_contested && context.species.has(Skill::Spar) && context.seconds_in_state() > 0.0;
        if let Some(rival) = can_fight.then(|| find_rival(context)).flatten() {
            context.interaction = Some(Interaction::Challenge(rival.id));
            context.next_other = Some(rival.id);
            return Some(State::Spar);
        }
        let goes_on = if context.me.build.male { woo(context, partner) } else { be_wooed(context, partner) };
        if goes_on {
            return None;
        }
        context.mind.cooldowns.mate = context.tick_in(25);
        Some(context.routine())
    }
}

fn be_wooed(context: &mut ThinkContext, male: &Animal) -> bool {
    context.look_at = Some(male.position);
    context.keeps_apart = false;
    context.climb_a_tree(context.species.motion.trot_mps);
    let is_his = matches!(male.state(), State::Court | State::Spar);
    is_his && context.me.family.is_in_heat && context.seconds_in_state() < 70.0
}

fn woo(context: &mut ThinkContext, female: &Animal) -> bool {
    let me = context.me;
    let motion = &context.species.motion;
    let gap_m = context.senses.distance_m(female);
    if !female.family.is_in_heat || context.seconds_in_state() > 300.0 || me.needs.thirst > 0.97 {
        return false;
    }
    context.look_at = (gap_m < 40.0).then_some(female.position);
    if gap_m > 60.0
        && me.group.is_some_and(|group| group.size > 1 && female.group.is_none_or(|hers| hers.leader != group.leader))
    {
        context.change_group(GroupChange::Leave);
    }
    if gap_m > WOO_M * if context.mind.has_reported { 2.5 } else { 1.0 } {
        return context.approach(female.position, motion.trot_mps);
    }
    context.report_once(EventKind::Courtship { female: female.id });
    let seconds = context.seconds_since_mark();
    let beside_m = context.reach_m(me) + context.reach_m(female);
    let is_waiting = female.state() == State::Court;
    let mut is_close = false;
    if !is_waiting {
        context.interaction = Some(Interaction::Woo(female.id));
    }
    if context.species.has(Skill::Spar) && seconds < ROAR_SECONDS {
        context.action = Action::Howl;
    } else if context.climb_after(female, motion.trot_mps) {
        is_close = context.is_aloft();
    } else {
        is_close = gap_m < beside_m * 1.2 + 0.3 && female.speed_mps < 0.2;
        context.keeps_apart = gap_m > beside_m * 3.0;
        if !is_close {
            context.steer(
                Steering::Seek(female.position),
                if gap_m > 5.0 { motion.trot_mps } else { motion.walk_mps * 0.7 },
            );
        }
    }
    if is_close && is_waiting && seconds > COURTSHIP_SECONDS {
        context.interaction = Some(Interaction::Mate(female.id));
    }
    seconds < 60.0
}

fn find_rival<'a>(context: &ThinkContext<'a>) -> Option<&'a Animal> {
    let is_rival = |other: &&Animal| {
        other.build.male
            && other.state() == State::Court
            && context.senses.distance_m(other) > SQUARING_UP_M
            && context.senses.walkability().is_clear_walk(context.me.position, other.position)
    };
    least(context.senses.kin(RIVAL_M).filter(is_rival), |other| context.senses.distance_m(other))
}
