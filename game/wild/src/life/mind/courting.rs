use super::{
    Behaviour, State,
    thought::{Drive, Thought},
};
use crate::{
    action::Action,
    catalog::Skill,
    life::{Animal, Happening, deeds::Deed, groups::GroupChange},
};
use base::math::least;

/// He makes himself known to her from here.
const WOO_M: f32 = 14.0;
const ROAR_SECONDS: f32 = 4.0;
const COURTSHIP_SECONDS: f32 = 12.0;
/// Suitors this near each other fight, but need this much room to square up.
const RIVAL_M: (f32, f32) = (7.0, 45.0);

/// The nearest female in heat. Calls and scent marks carry across a neighbour's territory.
pub(super) fn find_mate<'a>(thought: &mut Thought<'a>) -> Option<&'a Animal> {
    let me = thought.me;
    let senses = thought.senses;
    let species = thought.species;
    let is_keen = me.build.male
        && senses.tick() >= thought.mind.again.mate
        && me.build.age_years >= species.breeding.first_years
        && species.breeding.is_in_season(senses.flora().sky().year)
        && me.needs.hunger.max(me.needs.thirst) < 0.97;
    if !is_keen {
        return None;
    }
    thought.mind.again.mate = thought.tick_in(15);
    let reach_m = species.home.as_ref().map_or(0.0, |home| home.territory_m * 2.0).max(species.senses.sight_m * 2.5);
    let females = senses
        .kin(reach_m)
        .filter(|other| other.family.is_in_heat && senses.ways().is_reachable(me.position, other.position));
    least(females, |female| senses.distance_m(female))
}

pub(super) struct Court;

impl Behaviour for Court {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        let Some(partner) = thought.other().filter(|other| other.is_alive()) else { return Some(thought.routine()) };
        let is_contested = thought.me.build.male && thought.senses.distance_m(partner) < RIVAL_M.1;
        let can_fight = is_contested && thought.species.has(Skill::Spar) && thought.seconds_in_state() > 0.0;
        if let Some(rival) = can_fight.then(|| find_rival(thought)).flatten() {
            thought.deed = Some(Deed::Challenge(rival.id));
            thought.next_other = Some(rival.id);
            return Some(State::Spar);
        }
        let goes_on = if thought.me.build.male { woo(thought, partner) } else { be_wooed(thought, partner) };
        if goes_on {
            return None;
        }
        thought.mind.again.mate = thought.tick_in(25);
        Some(thought.routine())
    }
}

fn be_wooed(thought: &mut Thought, male: &Animal) -> bool {
    thought.look_at = Some(male.position);
    thought.keeps_apart = false;
    thought.take_to_a_tree(thought.species.motion.trot_mps);
    let is_his = matches!(male.state(), State::Court | State::Spar);
    is_his && thought.me.family.is_in_heat && thought.seconds_in_state() < 70.0
}

fn woo(thought: &mut Thought, female: &Animal) -> bool {
    let me = thought.me;
    let motion = &thought.species.motion;
    let gap_m = thought.senses.distance_m(female);
    if !female.family.is_in_heat || thought.seconds_in_state() > 300.0 || me.needs.thirst > 0.97 {
        return false;
    }
    thought.look_at = (gap_m < 40.0).then_some(female.position);
    if gap_m > 60.0
        && me.group.is_some_and(|group| group.size > 1 && female.group.is_none_or(|hers| hers.leader != group.leader))
    {
        thought.change_group(GroupChange::Leave);
    }
    if gap_m > WOO_M * if thought.mind.has_told { 2.5 } else { 1.0 } {
        return thought.approach(female.position, motion.trot_mps);
    }
    thought.tell_once(Happening::Courtship { female: female.id });
    let seconds = thought.seconds_since_mark();
    let beside_m = thought.reach_m(me) + thought.reach_m(female);
    let is_waiting = female.state() == State::Court;
    let mut is_close = false;
    if !is_waiting {
        thought.deed = Some(Deed::Woo(female.id));
    }
    if thought.species.has(Skill::Spar) && seconds < ROAR_SECONDS {
        thought.action = Action::Howl;
    } else if thought.follow_up(female, motion.trot_mps) {
        is_close = thought.is_aloft();
    } else {
        is_close = gap_m < beside_m * 1.2 + 0.3 && female.speed_mps < 0.2;
        thought.keeps_apart = gap_m > beside_m * 3.0;
        if !is_close {
            thought
                .steer(Drive::Seek(female.position), if gap_m > 5.0 { motion.trot_mps } else { motion.walk_mps * 0.7 });
        }
    }
    if is_close && is_waiting && seconds > COURTSHIP_SECONDS {
        thought.deed = Some(Deed::Mate(female.id));
    }
    seconds < 60.0
}

fn find_rival<'a>(thought: &Thought<'a>) -> Option<&'a Animal> {
    let is_rival = |other: &&Animal| {
        other.build.male
            && other.state() == State::Court
            && thought.senses.distance_m(other) > RIVAL_M.0
            && thought.senses.ways().is_clear_walk(thought.me.position, other.position)
    };
    least(thought.senses.kin(RIVAL_M.1).filter(is_rival), |other| thought.senses.distance_m(other))
}
