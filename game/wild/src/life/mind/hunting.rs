use super::{
    Behaviour, State,
    thought::{Drive, Thought},
};
use crate::{
    catalog::Skill,
    life::{Action, Animal, POUNCE_TICKS},
    math::least,
};

const STALK_FROM_M: f32 = 70.0;
const RUSH_FROM_M: f32 = 20.0;
const LONGEST_HUNT_SECONDS: f32 = 150.0;
const BREATHER_SECONDS: u64 = 50;

/// The leader's prey, or else the nearest in sight that can be overpowered, the hurt before the sound.
pub(super) fn choose_prey<'a>(thought: &Thought<'a>) -> Option<&'a Animal> {
    let senses = thought.senses;
    if thought.species.diet.prey.is_empty() || thought.me.needs.stamina < 0.5 {
        return None;
    }
    if let Some(leader) = senses.leader().filter(|leader| leader.state() == State::Hunting) {
        return senses.animal(leader.mind.other?).filter(|prey| prey.is_alive());
    }
    let candidates =
        senses.around(thought.species.senses.sight_m).filter(|other| other.is_alive() && senses.is_my_food(other));
    let takeable = candidates.filter(|prey| can_overpower(thought, prey) && thought.can_reach(prey.position));
    least(takeable, |prey| senses.distance_m(prey) * prey.needs.health)
}

fn can_overpower(thought: &Thought, prey: &Animal) -> bool {
    let pack_kg = thought.species.diet.overpowers_kg * thought.me.group_size() as f32;
    pack_kg >= thought.senses.species_of(prey).mass_kg * prey.needs.health
}

/// Closing on one prey: approach, stalk, then sprint while stamina lasts.
pub(super) struct Hunting;

impl Behaviour for Hunting {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        let Some(prey) = thought
            .mind
            .other
            .and_then(|id| thought.senses.animal(id))
            .filter(|prey| prey.is_alive() && prey.perch().is_none())
        else {
            return Some(State::LookForFood);
        };
        let (gap_m, motion) = (thought.senses.distance_m(prey), &thought.species.motion);
        let bite_m = thought.species.size().reach_m + thought.senses.species_of(prey).size().reach_m.clamp(0.4, 1.0);
        let is_biting = gap_m < bite_m;
        let is_spent = thought.me.needs.stamina < 0.03 && !is_biting;
        if is_spent || gap_m > thought.species.senses.sight_m * 1.3 || thought.seconds_in_state() > LONGEST_HUNT_SECONDS
        {
            thought.mind.food_again_tick = thought.tick_in(BREATHER_SECONDS);
            return Some(thought.routine());
        }
        thought.look_at = Some(prey.position);
        thought.bite = is_biting.then_some(prey.id);
        if is_biting {
            thought.steer(Drive::Pursue(prey.mover()), prey.speed_mps + gap_m - bite_m * 0.45);
        } else if gap_m < RUSH_FROM_M || (prey.state() == State::Flee && gap_m < STALK_FROM_M) {
            thought.steer(Drive::Pursue(prey.mover()), motion.sprint_mps);
        } else if gap_m < STALK_FROM_M {
            thought.action = Action::Stalk;
            thought.approach(prey.position, (prey.speed_mps + motion.walk_mps).min(motion.trot_mps));
        } else {
            thought.approach(prey.position, motion.trot_mps);
        }
        if thought.species.has(Skill::Pounce) {
            pounce(thought, gap_m < bite_m * 2.5);
        }
        None
    }

    fn exit(&self, thought: &mut Thought) {
        thought.mind.other = None;
    }
}

/// Leaps when the prey is in range, and lands before it leaps again.
fn pounce(thought: &mut Thought, is_in_range: bool) {
    let now = thought.senses.tick();
    if is_in_range && thought.mind.pounce_tick.is_none_or(|tick| now >= tick + 3 * POUNCE_TICKS) {
        thought.mind.pounce_tick = Some(now);
    }
    if thought.mind.pounce_tick.is_some_and(|tick| now < tick + POUNCE_TICKS) {
        thought.action = Action::Pounce;
    }
}
