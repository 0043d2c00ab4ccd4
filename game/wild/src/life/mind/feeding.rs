//! Seeking and taking a meal of any kind.

use super::{
    Behaviour, Sighting, State, hunting,
    thought::{Drive, Thought},
};
use crate::{
    PlaceKind,
    action::Action,
    catalog::Skill,
    life::{Animal, Happening, deeds::Deed, upkeep::Meal},
};
use base::math::least;
use glam::Vec2;

/// A thief drives others from a carcass within this distance, and they keep off while it is there.
const CLAIM_M: f32 = 14.0;
/// A hunter this hungry stoops to fruit.
const FAMISHED: f32 = 0.93;

pub(super) struct LookForFood;

impl Behaviour for LookForFood {
    fn enter(&self, thought: &mut Thought) {
        let wants_plants = thought.species.diet.is_forager() || thought.me.needs.hunger > FAMISHED;
        thought.mind.pasture =
            (wants_plants && thought.species.diet.eats_plants()).then(|| thought.choose_pasture()).flatten();
    }

    fn think(&self, thought: &mut Thought) -> Option<State> {
        let me = thought.me;
        let is_forager = thought.species.diet.is_forager();
        if (me.needs.thirst > 0.8 && thought.routine() == State::LookForWater) || thought.is_denning_season() {
            return Some(thought.routine());
        }
        if thought.species.diet.eats_meat() {
            if let Some(carcass) =
                thought.other().filter(|carcass| is_on_offer(thought, carcass)).or_else(|| nearest_carcass(thought))
            {
                thought.mind.other = Some(carcass.id);
                return go_to_carcass(thought, carcass);
            }
            if !is_forager && me.leader().is_some() {
                thought.mind.again.food = thought.tick_in(20);
                return Some(thought.routine());
            }
            // Scanning for prey is dear, so it is done every other second or so.
            if let Some(prey) = thought.senses.dice("scan").chance(0.3).then(|| hunting::choose_prey(thought)).flatten()
            {
                thought.next_other = Some(prey.id);
                return Some(State::Hunting);
            }
        }
        let chosen = thought.mind.pasture;
        match chosen {
            Some(pasture) if pasture.centre.distance(me.position) < pasture.radius_m => Some(State::Consuming),
            Some(pasture) if thought.approach(pasture.centre, thought.travel_pace_mps()) => None,
            None if !is_forager && thought.seconds_in_state() < 240.0 => patrol(thought),
            None if thought.seconds_in_state() < 8.0 => {
                thought.steer(Drive::Wander, thought.species.motion.walk_mps);
                None
            }
            _ => {
                thought.mind.again.food = thought.tick_in(20);
                Some(thought.routine())
            }
        }
    }
}

/// A carcass that is worth a thief's leaving what it is doing.
pub(super) fn tempting_carcass<'a>(thought: &Thought<'a>) -> Option<&'a Animal> {
    let is_free =
        thought.species.has(Skill::Steal) && thought.mind.other.is_none() && thought.mind.state != State::LookForFood;
    (is_free && thought.me.needs.hunger > 0.25 && !thought.is_denning_season()).then(|| nearest_carcass(thought))?
}

fn is_on_offer(thought: &Thought, carcass: &Animal) -> bool {
    let is_thief =
        |other: &Animal| other.species != thought.me.species && thought.senses.species_of(other).has(Skill::Steal);
    let mut near = thought.senses.valley.crowd.hunters.near(carcass.position, CLAIM_M);
    carcass.meat_kg > thought.species.needs.meal_kg * 0.005
        && thought.senses.ways().is_walkable(carcass.position)
        && thought.senses.ways().is_reachable(thought.me.position, carcass.position)
        && !near.any(|entry| is_thief(&thought.senses.valley.animals()[entry.1.index as usize]))
}

/// One that it notices, remembers, or sees its leader at.
fn nearest_carcass<'a>(thought: &Thought<'a>) -> Option<&'a Animal> {
    let senses = thought.senses;
    let remembered = thought.recall(thought.mind.memory.food);
    // A thief listens for the noise of a kill.
    let uproar_m = if thought.species.has(Skill::Steal) { 4.0 * thought.species.senses.hearing_m } else { 0.0 };
    let is_known = |carcass: &&Animal| {
        senses.distance_m(carcass) < 30.0
            || (carcass.killer.is_some()
                && senses.distance_m(carcass) < uproar_m
                && thought.seconds_since(carcass.mind.since_tick) < 30.0)
            || thought.leader().is_some_and(|leader| leader.mind.other == Some(carcass.id))
            || remembered.is_some_and(|spot| spot.distance(carcass.position) < 10.0)
            || senses.notices(carcass).is_some()
    };
    least(senses.carcasses().filter(|carcass| is_on_offer(thought, carcass)).filter(is_known), |carcass| {
        senses.distance_m(carcass)
    })
}

fn go_to_carcass(thought: &mut Thought, carcass: &Animal) -> Option<State> {
    let gap_m = thought.senses.distance_m(carcass);
    let trot_mps = thought.species.motion.trot_mps;
    if gap_m > 6.0 && !thought.approach(carcass.position, trot_mps) {
        thought.mind.again.food = thought.tick_in(60);
        thought.mind.again.look_round = thought.tick_in(60);
        return Some(thought.routine());
    } else if gap_m <= 6.0 {
        thought.steer(Drive::Arrive(carcass.position), trot_mps);
    }
    if gap_m < CLAIM_M {
        claim(thought, carcass);
    }
    thought.keeps_apart = gap_m > 2.5;
    let is_in_reach = gap_m < thought.reach_m(thought.me) + thought.reach_m(carcass) * 0.4 + 0.2;
    thought.next_other = is_in_reach.then_some(carcass.id);
    is_in_reach.then_some(State::Consuming)
}

/// A thief drives off whoever is feeding, or lying by.
fn claim(thought: &mut Thought, carcass: &Animal) {
    let is_in_possession = |other: &&Animal| {
        other.species != thought.me.species
            && thought.senses.kind_of(other).is_hunter()
            && matches!(other.state(), State::Consuming | State::Rest)
            && !other.family.is_suckling
    };
    let thief = thought.species.has(Skill::Steal).then_some(thought.senses);
    if let Some(feeder) = thief.and_then(|senses| senses.around(2.0 * CLAIM_M).find(is_in_possession)) {
        thought.deed = Some(Deed::DriveOff(feeder.id));
        thought.think_again_within(2);
        if carcass.killer.is_some() && thought.senses.kind_of(feeder).hunts(carcass.species) {
            thought.tell_once(Happening::StealKill { from: feeder.id });
        }
    }
}

/// Goes from spot to spot of its range: first where it last found prey, then where prey gathers.
fn patrol(thought: &mut Thought) -> Option<State> {
    let me = thought.me;
    let senses = thought.senses;
    if thought.mind.goal.is_none_or(|goal| goal.distance(me.position) < 12.0) {
        let (middle, reach_m) = thought.range();
        let dice = senses.dice("patrol");
        let reach_m = reach_m * if me.needs.hunger > FAMISHED { 1.6 } else { 1.0 };
        let remembered = thought.recall(thought.mind.memory.food).filter(|_| thought.mind.goal.is_none());
        let meadows =
            senses.valley.stage.places_near(PlaceKind::Meadow, middle, reach_m).map(|(meadow, _)| meadow.centre);
        let spots = meadows.chain((0..4).map(|index| middle + dice.index(index).in_disc() * reach_m));
        let is_worth_it =
            |&spot: &Vec2| spot.distance(me.position) > 50.0 && senses.ways().is_good_goal(me.position, spot);
        let cost = |&(spot, index): &(Vec2, usize)| {
            (spot.distance(me.position) + 150.0) * dice.index(index).between(1.0, 4.0) / senses.appeal(spot)
        };
        thought.mind.goal =
            remembered.filter(is_worth_it).or_else(|| Some(least(spots.filter(is_worth_it).zip(4..), cost)?.0));
    }
    if !thought.mind.goal.is_some_and(|goal| thought.approach(goal, thought.travel_pace_mps())) {
        thought.mind.goal = Some(me.position);
        thought.steer(Drive::Wander, thought.species.motion.walk_mps);
    }
    None
}

/// Foraging, or feeding on the carcass that the mind is set on.
pub(super) struct Consuming;

impl Behaviour for Consuming {
    fn enter(&self, thought: &mut Thought) {
        let own_side = |id| id == thought.me.id || Some(id) == thought.me.leader();
        if thought.other().is_some_and(|carcass| !carcass.killer.is_some_and(own_side)) {
            thought.tell_once(Happening::Scavenge);
        }
    }

    fn think(&self, thought: &mut Thought) -> Option<State> {
        if thought.mind.other.is_some() {
            let Some(carcass) = thought.other().filter(|carcass| carcass.meat_kg > 0.0) else {
                return Some(thought.routine());
            };
            thought.action = Action::Feed;
            thought.meal = Some(Meal::Carcass(carcass.id));
            thought.keeps_apart = false;
            thought.mind.memory.food = Some(Sighting { position: carcass.position, tick: thought.senses.tick() });
            claim(thought, carcass);
        } else if let Some(next) = thought.forage() {
            return Some(next);
        }
        let needs = thought.me.needs;
        let is_called_away =
            (needs.thirst > 0.9 && thought.routine() == State::LookForWater) || thought.is_denning_season();
        let is_left_behind =
            needs.hunger < 0.4 && thought.leader().is_some_and(|leader| thought.senses.distance_m(leader) > 65.0);
        (needs.hunger < 0.01 || is_called_away || is_left_behind).then(|| thought.routine())
    }
}
