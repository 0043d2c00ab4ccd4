use super::{
    Behaviour, State,
    thought::{Drive, Thought},
};
use crate::{
    catalog::Skill,
    life::{
        Action, Animal,
        groups::{GroupChange, has_room},
    },
    math::least,
};

const JOIN_FROM_M: f32 = 20.0;
/// Further from the leader than this, a follower needs a path and not a place.
const IN_FORMATION_M: f32 = 35.0;

/// Joins the nearest group in sight that has room, or founds one.
pub(super) struct LookForGroup;

impl Behaviour for LookForGroup {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        let (me, senses) = (thought.me, thought.senses);
        if me.group_size() > 1 || thought.routine() == State::LookForWater || thought.seconds_in_state() > 120.0 {
            return Some(thought.routine_without_company());
        }
        // Of two founders with no followers the later joins the earlier, or they would swap for ever.
        let is_senior = |leader: &Animal| me.group.is_none() || leader.group_size() > 1 || leader.id < me.id;
        let kin = senses.around(thought.species.senses.sight_m).filter(|other| other.species == me.species);
        let leaders = kin
            .filter(|other| has_room(other, thought.species) && is_senior(other) && thought.can_reach(other.position));
        match least(leaders, |leader| senses.distance_m(leader)) {
            Some(leader) if senses.distance_m(leader) < JOIN_FROM_M => {
                thought.group_change = Some(GroupChange::Join(leader.id))
            }
            Some(leader) => thought.approach(leader.position, thought.species.motion.trot_mps),
            None if me.group.is_some() => return Some(thought.routine_without_company()),
            // A short wait of its own length lets one of several loners found the group for all.
            None if senses.dice("found").chance(0.02) => thought.group_change = Some(GroupChange::Found),
            None if thought.species.has(Skill::Howl) => thought.action = Action::Howl,
            None => thought.action = Action::Alert,
        }
        None
    }
}

impl Thought<'_> {
    fn routine_without_company(&mut self) -> State {
        self.mind.company_again_tick = self.tick_in(30);
        self.routine()
    }
}

/// Holds a place behind the leader, and rests when the leader does.
pub(super) struct FollowLeader;

impl Behaviour for FollowLeader {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        let (Some(leader), Some(group)) = (thought.senses.leader(), thought.me.group) else {
            return Some(thought.routine());
        };
        let (species, gap_m) = (thought.species, thought.senses.distance_m(leader));
        let is_restless =
            thought.senses.dice("leave").chance(species.group.departures_per_day * thought.senses.tick_days());
        if is_restless || gap_m > species.senses.sight_m * 1.5 {
            thought.group_change = Some(GroupChange::Leave);
            return Some(State::Wander);
        }
        let offset_m = group.offset_m(species.group.spacing_m);
        let is_near_enough = gap_m < offset_m.length() + species.group.spacing_m;
        if leader.speed_mps < species.motion.walk_mps * 0.7 && is_near_enough {
            if leader.action.is_resting() && thought.whim("rest", 40).chance(0.8) {
                thought.rest();
            } else if leader.action == Action::Howl && thought.whim("chorus", 4).chance(0.7) {
                thought.action = Action::Howl;
            }
        } else if gap_m > IN_FORMATION_M.max(offset_m.length() * 1.5) {
            thought.approach(leader.position, species.motion.trot_mps * 1.2);
        } else {
            thought.steer(
                Drive::OffsetPursue(leader.mover(), offset_m),
                leader.speed_mps.max(species.motion.walk_mps) * 1.3,
            );
        }
        Some(thought.routine())
    }
}
