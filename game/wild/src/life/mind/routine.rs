//! Which state an animal should be in.

use super::{State, courting, danger, feeding, rivalry, thought::Thought};
use crate::{
    catalog::Skill,
    life::{Animal, AnimalId, Gene, deeds::Prompt},
};

/// A leader or a loner acts on thirst or loneliness at this level.
const PRESSING: f32 = 0.6;
/// What a follower, or an animal outside its active hours, puts up with beyond that.
const PATIENCE: f32 = 0.25;
/// A follower shares in a meal or a drink from this level.
const PECKISH: f32 = 0.15;
const LOOK_ROUND_SECONDS: u64 = 6;
/// From late in December to early in March, as shares of the year.
const DENNING: (f32, f32) = (0.79, 0.02);

/// What breaks into a state: danger, another animal, labour, or a chance too good to miss.
pub(super) fn interruption(thought: &mut Thought) -> Option<State> {
    use State::*;
    let me = thought.me;
    let state = thought.mind.state;
    let now = thought.senses.tick();
    if danger::is_threatened(thought) && !state.is_afraid() {
        return Some(Flee);
    }
    let is_calm = matches!(state, Wander | Rest | FollowLeader | LookForFood | LookForGroup | Consuming);
    let answer = match me.prompt {
        Some(Prompt::Wooed(male)) if is_calm => Some((Court, Some(male))),
        Some(Prompt::Challenged(rival)) if state == Court => Some((Spar, Some(rival))),
        Some(Prompt::DrivenOff(from)) if is_calm => {
            thought.next_goal = Some(from);
            Some((Yield, None))
        }
        _ if (is_calm || state == Den) && me.family.is_due(now) && me.perch().is_none() => Some((GiveBirth, None)),
        _ => thought.senses.valley.shunned_hearth(me.position, -4.0).filter(|_| is_calm).map(|hearth| {
            thought.next_goal = Some(hearth);
            (Yield, None)
        }),
    };
    let (next, other) = answer.or_else(|| {
        (is_calm && now >= thought.mind.again.look_round && !me.family.is_suckling).then(|| look_round(thought))?
    })?;
    thought.next_other = other;
    Some(next)
}

fn look_round(thought: &mut Thought) -> Option<(State, Option<AnimalId>)> {
    thought.mind.again.look_round = thought.tick_in(LOOK_ROUND_SECONDS);
    if thought.senses.valley.is_in_own_biome(thought.me) {
        thought.mind.memory.country = Some(thought.me.position);
    }
    thought.review_home();
    let about = |state: State| move |other: &Animal| (state, Some(other.id));
    courting::find_mate(thought)
        .map(about(State::Court))
        .or_else(|| rivalry::find_intruder(thought).map(about(State::Defend)))
        .or_else(|| feeding::tempting_carcass(thought).map(about(State::LookForFood)))
}

impl Thought<'_> {
    pub fn is_active_hour(&self) -> bool {
        self.species.needs.is_active_at(self.senses.flora().sky().hour)
    }

    pub fn is_denning_season(&self) -> bool {
        let year = self.senses.flora().sky().year;
        (year > DENNING.0 || year < DENNING.1) && self.species.has(Skill::Hibernate) && self.mind.home.is_some()
    }

    /// The state that an animal's needs call for when nothing else holds it.
    pub fn routine(&self) -> State {
        let me = self.me;
        let now = self.senses.tick();
        let again = &self.mind.again;
        if let Some(mother) = self.mother() {
            return self.keep_with(mother, State::FollowMother);
        }
        if self.is_denning_season() {
            return State::Den;
        }
        let leader = self.leader();
        let near_leader = leader.filter(|leader| self.senses.distance_m(leader) < 60.0).map(Animal::state);
        let patience = if leader.is_some() || !self.is_active_hour() { PATIENCE } else { 0.0 };
        let level = |usual: f32, gene: Gene, is_shared: bool| {
            if is_shared { PECKISH } else { (usual / me.genes[gene] + patience).min(usual.max(0.9)).min(0.99) }
        };
        let drinks = near_leader == Some(State::Drinking);
        let eats = near_leader == Some(State::Consuming);
        let hunger_threshold = self.senses.valley.rules.hunger_threshold;
        // A pack hunts together, and its members do not hunt without it.
        let waits_for_pack = leader.is_some() && !self.species.diet.is_forager() && !eats;
        if self.hunt_to_join().is_some() {
            State::Hunting
        } else if me.needs.thirst > level(PRESSING, Gene::Drinking, drinks) && now >= again.water {
            State::LookForWater
        } else if me.needs.loneliness > PRESSING && me.group_size() == 1 && now >= again.company && self.is_sociable() {
            State::LookForGroup
        } else if me.needs.hunger > level(hunger_threshold, Gene::Eating, eats) && now >= again.food && !waits_for_pack
        {
            State::LookForFood
        } else if let Some(leader) = leader {
            self.keep_with(leader, State::FollowLeader)
        } else if self.mind.state == State::Rest && !self.is_restless() {
            State::Rest
        } else {
            State::Wander
        }
    }

    /// Rests once it has caught up with a guide that has settled, and follows again when that one moves off.
    fn keep_with(&self, guide: &Animal, following: State) -> State {
        let rank = self.me.group.map_or(0, |group| group.rank);
        let near_m = self.species.group.spacing_m * (1.5 + 0.6 * rank as f32);
        let is_leaving = !guide.state().is_settled() || (guide.state() == State::Den && guide.speed_mps > 0.0);
        let resting_within_m = match (self.mind.state == State::Rest, is_leaving) {
            (true, false) => near_m + 4.0 + 4.0 * self.species.group.spacing_m,
            (false, false) => near_m,
            (true, true) => 0.5 * near_m,
            (false, true) => 0.0,
        };
        if self.senses.distance_m(guide) < resting_within_m { State::Rest } else { following }
    }

    fn is_sociable(&self) -> bool {
        self.species.group.most_members >= 2.0 && !self.is_patch_holder()
    }

    /// In its active hours it gets up after a while, unless it is a hunter with a full belly.
    fn is_restless(&self) -> bool {
        let is_fed_hunter = !self.species.diet.is_forager() && self.me.needs.hunger < 0.4;
        self.is_active_hour() && !is_fed_hunter && self.seconds_in_state() > self.bent("bout").between(60.0, 160.0)
    }
}
