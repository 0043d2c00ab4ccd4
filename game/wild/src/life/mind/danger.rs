use super::{
    Behaviour, State,
    thought::{Drive, Thought},
};
use crate::life::Action;

/// How long a threat is run from after it was last seen.
const FEAR_SECONDS: f32 = 5.0;
/// How long the animal then watches where it was.
const WATCH_SECONDS: f32 = 4.0;
/// A neighbour that bolts within this distance passes its alarm on.
const ALARM_M: f32 = 25.0;

/// Death and danger, which break into any state.
pub(super) fn emergency(thought: &mut Thought) -> Option<State> {
    let (senses, state) = (thought.senses, thought.mind.state);
    if state == State::Die {
        return None;
    }
    if thought.me.needs.health <= 0.0 {
        return Some(State::Die);
    }
    let seen = senses.threat().map(|predator| (predator.position, senses.tick()));
    let heard = || {
        let kin =
            senses.around(ALARM_M).filter(|other| other.species == thought.me.species && other.state() == State::Flee);
        // The sighting keeps its own time, so an alarm cannot echo round a herd.
        kin.filter_map(|other| other.mind.threat).find(|&(_, tick)| thought.seconds_since(tick) < 1.0)
    };
    let is_prey = thought.species.senses.flight_m > 0.0;
    thought.mind.threat = Some(seen.or_else(|| is_prey.then(heard).flatten())?);
    (state != State::Flee).then_some(State::Flee)
}

pub(super) struct Flee;

impl Behaviour for Flee {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        let fresh = thought.mind.threat.filter(|&(_, tick)| thought.seconds_since(tick) < FEAR_SECONDS + WATCH_SECONDS);
        let Some((threat, tick)) = fresh else { return Some(thought.routine()) };
        if thought.seconds_since(tick) < FEAR_SECONDS {
            let sprint_mps = thought.species.motion.sprint_mps * thought.me.vigour;
            if !thought.take_to_a_tree(sprint_mps) {
                thought.steer(Drive::Flee(threat), sprint_mps);
            }
        } else {
            thought.stays_aloft = true;
            (thought.action, thought.look_at) = (Action::Alert, Some(threat));
        }
        None
    }

    fn exit(&self, thought: &mut Thought) {
        // The dead keep their fear, which tells what killed them.
        if thought.me.needs.health > 0.0 {
            thought.mind.threat = None;
        }
    }
}

pub(super) struct Die;

impl Behaviour for Die {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        (thought.action, thought.keeps_apart) = (Action::Fall, false);
        None
    }
}
