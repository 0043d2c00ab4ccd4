//! How an animal thinks while it has an order from its player.

use super::{
    Brain, Chase, Decision, Instinct, Mind, State, routine,
    thought::{Drive, Thought},
};
use crate::{
    action::Action,
    catalog::Species,
    flora::CELL_M,
    life::{AnimalId, Order, Senses, deeds::Deed, upkeep::Meal, visitors::CellId},
};
use base::math::least;

/// It gives up a move or an attack after this long.
const PATIENCE_SECONDS: f32 = 20.0;
/// It looks this far for a bank or a carcass.
const REACH_M: f32 = CELL_M * 1.5;
const BLOW_SECONDS: f32 = 1.5;

pub(in crate::life) struct Obedience;

/// No order keeps an animal from bolting, from being courted or from giving birth.
fn is_reflex(state: State) -> bool {
    matches!(state, State::Flee | State::Shelter | State::Court | State::GiveBirth)
}

impl Brain for Obedience {
    fn think(&self, species: &Species, mind: &Mind, senses: &Senses) -> Decision {
        let mut mind = mind.clone();
        // It does not go off after mates or carcasses of its own accord.
        mind.again.look_round = senses.tick() + 100;
        let breaks_in = || routine::interruption(&mut Thought::new(mind.clone(), *senses)).is_some_and(is_reflex);
        if is_reflex(mind.state) || mind.perch.is_some() || breaks_in() {
            mind.reins.iter_mut().for_each(|reins| reins.is_fresh = true);
            return Instinct.think(species, &mind, senses);
        }
        let is_fresh = mind.reins.as_mut().is_some_and(|reins| std::mem::take(&mut reins.is_fresh));
        let order = senses.me.order().unwrap_or(Order::Idle);
        let mut thought = Thought::new(mind, *senses);
        if is_fresh {
            begin(&mut thought, order);
        }
        let goes_on = match order {
            Order::Move(cell) => walk(&mut thought, cell),
            Order::Eat => eat(&mut thought),
            Order::Drink => drink(&mut thought),
            Order::Attack(target) => attack(&mut thought, target),
            Order::Idle => Some(()),
        };
        if goes_on.is_none() {
            thought.restart(State::Rest);
            thought.mind.reins.iter_mut().for_each(|reins| reins.order = Some(Order::Idle));
        }
        thought.leave_dead_end();
        thought.decide()
    }
}

fn begin(thought: &mut Thought, order: Order) {
    // A hunt is reported as its state ends, so one attack must end before the next begins.
    let is_chasing = thought.mind.chase.is_some();
    thought.restart(match order {
        Order::Move(_) => State::Wander,
        Order::Eat => State::LookForFood,
        Order::Drink => State::LookForWater,
        Order::Attack(_) if !is_chasing => State::Hunting,
        Order::Attack(_) | Order::Idle => State::Rest,
    });
}

// Each of these gives none once the order is done, or cannot be.

fn walk(thought: &mut Thought, cell: CellId) -> Option<()> {
    let goal = thought.senses.valley.middle_of_cell(cell);
    thought.steer(Drive::Seek(goal), thought.species.motion.walk_mps);
    (goal.distance(thought.me.position) > 1.5 && thought.seconds_in_state() < PATIENCE_SECONDS).then_some(())
}

fn settle(thought: &mut Thought, state: State, action: Action) {
    thought.mind.state = state;
    thought.action = action;
    thought.keeps_apart = false;
}

fn eat(thought: &mut Thought) -> Option<()> {
    let me = thought.me;
    let senses = thought.senses;
    let meat = senses.around(REACH_M).filter(|it| it.meat_kg > 0.0 && thought.species.diet.eats_meat());
    match least(meat, |carcass| senses.distance_m(carcass)) {
        Some(carcass) if senses.distance_m(carcass) > thought.reach_m(me) + thought.reach_m(carcass) * 0.4 + 0.3 => {
            thought.keeps_apart = false;
            thought.steer(Drive::Arrive(carcass.position), thought.species.motion.walk_mps);
        }
        Some(carcass) => {
            settle(thought, State::Consuming, Action::Feed);
            thought.meal = Some(Meal::Carcass(carcass.id));
        }
        None => {
            let (food, _) = Some(thought.best_food(me.position)).filter(|best| best.1 > 0.0)?;
            settle(thought, State::Consuming, Action::Graze);
            thought.meal = Some(Meal::Plants(food));
        }
    }
    (me.needs.hunger > 0.01).then_some(())
}

fn drink(thought: &mut Thought) -> Option<()> {
    let me = thought.me;
    let terrain = thought.senses.terrain();
    let bank = || terrain.nearest_bank(me.position, REACH_M).map(|bank| bank.position + bank.toward_water * 0.2);
    let goal = thought.mind.goal.or_else(bank)?;
    thought.mind.goal = Some(goal);
    if thought.mind.state == State::Drinking || goal.distance(me.position) < 0.7 {
        settle(thought, State::Drinking, Action::Drink);
        return (me.needs.thirst > 0.01).then_some(());
    }
    thought.keeps_apart = false;
    thought.steer(Drive::Arrive(goal), thought.species.motion.walk_mps);
    (thought.seconds_in_state() < PATIENCE_SECONDS).then_some(())
}

fn attack(thought: &mut Thought, target: AnimalId) -> Option<()> {
    let me = thought.me;
    let now = thought.senses.tick();
    let other = thought.senses.animal(target).filter(|other| other.is_alive() && !other.is_out_of_reach())?;
    if thought.me.state() == State::Hunting && thought.mind.state != State::Hunting {
        thought.think_again_within(1);
        return Some(());
    }
    thought.mind.state = State::Hunting;
    thought.mind.other = Some(target);
    thought.keeps_apart = false;
    thought.mind.chase.get_or_insert(Chase::rushing(me.id, now));
    let room_m = thought.senses.distance_m(other) - thought.reach_m(me) - thought.reach_m(other) * 0.5;
    thought.steer(Drive::Pursue(other.mover()), me.top_speed_mps().min(other.speed_mps + 2.0 * room_m.max(0.0)));
    thought.look_at = Some(other.position);
    thought.think_again_within(2);
    if room_m < 0.6 && thought.mind.mark_tick.is_none_or(|tick| thought.seconds_since(tick) >= BLOW_SECONDS) {
        thought.deed = Some(Deed::Strike(target));
        thought.mind.mark_tick = Some(now);
    }
    (thought.seconds_in_state() < PATIENCE_SECONDS).then_some(())
}
