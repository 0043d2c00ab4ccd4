//! Quarrels over a mate or a patch, and giving way.

use super::{
    Behaviour, State,
    homing::PATCH_M,
    thought::{Drive, Thought},
};
use crate::{
    action::Action,
    catalog::Skill,
    life::{Animal, Happening, deeds::Deed},
};
use base::{math::least, random::Dice};

const CLASH_SECONDS: f32 = 10.0;
const RETREAT_SECONDS: f32 = 8.0;

/// Two males walk up to each other and push until the weaker yields.
pub(super) struct Spar;

impl Behaviour for Spar {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        let me = thought.me;
        let seconds = thought.seconds_in_state();
        let is_engaged = |rival: &&Animal| rival.state() == State::Spar && rival.mind.other == Some(me.id);
        let Some(rival) = thought.other().filter(|rival| (is_engaged(rival) || seconds < 0.5) && seconds < 50.0) else {
            // The winner goes straight back to his courting.
            (thought.mind.again.mate, thought.mind.again.look_round) = (thought.tick_in(2), thought.tick_in(2));
            return Some(thought.routine());
        };
        let gap_m = thought.senses.distance_m(rival);
        let locked_m = thought.reach_m(me) + thought.reach_m(rival);
        thought.look_at = Some(rival.position);
        thought.keeps_apart = false;
        if gap_m > locked_m + 0.7 && thought.mind.mark_tick.is_none() {
            let motion = &thought.species.motion;
            let drive = if gap_m > 6.0 { Drive::Seek(rival.position) } else { Drive::Charge(rival.position) };
            thought.steer(
                drive,
                if gap_m > 12.0 { motion.trot_mps } else { motion.walk_mps * if gap_m > 5.0 { 1.0 } else { 0.6 } },
            );
            thought.think_again_within(if gap_m > 5.0 { 4 } else { 1 });
            return None;
        }
        thought.action = Action::Spar;
        thought.look_at = None;
        if me.id < rival.id {
            thought.tell_once(Happening::Rut { rival: rival.id });
        }
        let strength = |one: &Animal| {
            let luck = Dice::new(one.mind.since_tick).key(one.id.0).between(0.85, 1.15);
            one.build.scale.powi(3) * (0.7 + 0.3 * one.needs.fat) * luck
        };
        if thought.seconds_since_mark() > CLASH_SECONDS && strength(me) < strength(rival) {
            (thought.next_goal, thought.mind.again.mate) = (Some(rival.position), thought.tick_in(120));
            return Some(State::Yield);
        }
        None
    }
}

/// One of its own kind that is feeding on its patch.
pub(super) fn find_intruder<'a>(thought: &Thought<'a>) -> Option<&'a Animal> {
    let patch = thought.mind.home.filter(|_| thought.is_patch_holder())?.centre;
    let is_intruder = |other: &&Animal| other.state() == State::Consuming && other.position.distance(patch) < PATCH_M;
    least(thought.senses.kin(2.0 * PATCH_M).filter(is_intruder), |other| thought.senses.distance_m(other))
}

pub(super) struct Defend;

impl Behaviour for Defend {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        let Some(intruder) = thought.other().filter(|other| other.is_alive() && thought.seconds_in_state() < 30.0)
        else {
            return Some(thought.routine());
        };
        thought.look_at = Some(intruder.position);
        if thought.mind.has_told || thought.senses.distance_m(intruder) < thought.reach_m(thought.me) * 5.0 {
            thought.deed = (!thought.mind.has_told).then_some(Deed::DriveOff(intruder.id));
            thought.tell_once(Happening::DefendPatch { intruder: intruder.id });
            thought.action = if thought.species.has(Skill::Spar) { Action::Spar } else { Action::Alert };
            return (thought.seconds_since_mark() > 4.0).then(|| thought.routine());
        }
        (!thought.approach(intruder.position, thought.species.motion.trot_mps)).then(|| thought.routine())
    }
}

/// Makes off from whoever has driven it away.
pub(super) struct Yield;

impl Behaviour for Yield {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        let from = thought.mind.goal.filter(|_| thought.seconds_in_state() < RETREAT_SECONDS);
        let Some(from) = from else { return Some(thought.routine()) };
        thought.mind.memory.food = None;
        thought.steer(Drive::Flee(from), thought.species.motion.trot_mps * 1.4);
        None
    }
}
