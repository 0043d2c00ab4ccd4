use super::{
    Behaviour, State, hunting,
    thought::{Drive, Thought},
};
use crate::{
    Place, PlaceKind,
    life::{Action, Animal},
    math::least,
};

pub(super) struct LookForFood;

impl Behaviour for LookForFood {
    fn enter(&self, thought: &mut Thought) {
        thought.mind.place = thought.choose_place(PlaceKind::Meadow);
    }

    fn think(&self, thought: &mut Thought) -> Option<State> {
        if thought.me.needs.thirst > 0.8 && thought.routine() == State::LookForWater {
            return Some(State::LookForWater);
        }
        if let Some(carcass) = nearest_carcass(thought) {
            return go_to_carcass(thought, carcass);
        }
        if let Some(prey) = hunting::choose_prey(thought) {
            thought.mind.other = Some(prey.id);
            return Some(State::Hunting);
        }
        if thought.species.diet.grass { go_to_grass(thought) } else { patrol(thought) }
    }
}

fn nearest_carcass<'a>(thought: &Thought<'a>) -> Option<&'a Animal> {
    if thought.species.diet.prey.is_empty() {
        return None;
    }
    let senses = thought.senses;
    let carcasses = senses
        .around(thought.species.senses.sight_m)
        .filter(|other| other.meat_kg > 0.0 && senses.is_my_food(other) && thought.can_reach(other.position));
    least(carcasses, |carcass| senses.distance_m(carcass))
}

fn go_to_carcass(thought: &mut Thought, carcass: &Animal) -> Option<State> {
    let (gap_m, trot_mps) = (thought.senses.distance_m(carcass), thought.species.motion.trot_mps);
    if gap_m > 6.0 {
        thought.approach(carcass.position, trot_mps);
    } else {
        thought.steer(Drive::Arrive(carcass.position), trot_mps);
    }
    let is_in_reach = gap_m < thought.species.size().reach_m + 0.6;
    thought.mind.other = is_in_reach.then_some(carcass.id);
    is_in_reach.then_some(State::Consuming)
}

fn go_to_grass(thought: &mut Thought) -> Option<State> {
    let walk_mps = thought.species.motion.walk_mps;
    let is_on_grass = thought.senses.terrain().land.grass(thought.me.position) > 0.3;
    match thought.mind.place {
        // A starving animal takes the grass underfoot.
        Some(_) if is_on_grass && thought.me.needs.hunger > 0.95 => thought.mind.place = None,
        Some(meadow) if thought.me.position.distance(meadow.centre) < meadow.radius_m * 0.7 => {
            return Some(State::Consuming);
        }
        Some(meadow) => thought.approach(meadow.centre, walk_mps),
        None if is_on_grass => return Some(State::Consuming),
        None => thought.steer(Drive::Wander, walk_mps),
    }
    None
}

/// Goes from meadow to meadow, where prey gathers.
fn patrol(thought: &mut Thought) -> Option<State> {
    if thought.me.leader().is_some() && thought.routine() != State::LookForFood {
        return Some(thought.routine());
    }
    if let Some(searched) = thought.mind.place.filter(|meadow| thought.is_at(meadow)) {
        let others = thought
            .senses
            .places(PlaceKind::Meadow)
            .enumerate()
            .filter(|(_, meadow)| **meadow != searched && thought.can_reach(meadow.centre));
        let cost = |(index, meadow): &(usize, &Place)| {
            meadow.centre.distance(searched.centre) * thought.senses.dice("patrol").index(*index).between(1.0, 4.0)
        };
        thought.mind.place = least(others, cost).map(|(_, meadow)| *meadow);
    }
    match thought.mind.place {
        Some(meadow) => thought.approach(meadow.centre, thought.travel_pace_mps()),
        None => thought.steer(Drive::Wander, thought.travel_pace_mps()),
    }
    None
}

/// Grazing, or feeding on the carcass that the mind is set on.
pub(super) struct Consuming;

impl Behaviour for Consuming {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        if let Some(id) = thought.mind.other {
            if !thought.senses.animal(id).is_some_and(|carcass| carcass.meat_kg > 0.0) {
                return Some(thought.routine());
            }
            (thought.action, thought.bite, thought.keeps_apart) = (Action::Feed, Some(id), false);
        } else if thought.whim("look up", 5).chance(0.18) {
            thought.action = Action::Alert;
        } else {
            thought.action = Action::Graze;
            if thought.whim("step", 3).chance(0.3) {
                thought.potter(thought.species.motion.walk_mps * 0.35);
            }
        }
        let needs = thought.me.needs;
        let is_parched = needs.thirst > 0.9 && thought.routine() == State::LookForWater;
        let is_left_behind = needs.hunger < 0.4
            && thought.senses.leader().is_some_and(|leader| thought.senses.distance_m(leader) > 65.0);
        (needs.hunger < 0.01 || is_parched || is_left_behind).then(|| thought.routine())
    }

    fn exit(&self, thought: &mut Thought) {
        thought.mind.other = None;
    }
}
