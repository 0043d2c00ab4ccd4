use super::{Behaviour, State, thought::Thought, travel::Route};
use crate::{
    Place, PlaceKind,
    land::Bank,
    life::{Action, Animal},
    math::least,
};

/// How far from a drinking place its water may be.
const WATER_REACH_M: f32 = 40.0;

pub(super) struct LookForWater;

impl Behaviour for LookForWater {
    fn enter(&self, thought: &mut Thought) {
        thought.mind.place = thought.choose_place(PlaceKind::DrinkingPlace);
    }

    fn think(&self, thought: &mut Thought) -> Option<State> {
        if thought.mind.route.is_none() && !set_out_for_bank(thought) {
            thought.mind.water_again_tick = thought.tick_in(60);
            return Some(thought.routine());
        }
        if is_bank_taken(thought) {
            set_out_for_bank(thought);
        }
        thought.travel(thought.travel_pace_mps());
        let gap_m = thought
            .mind
            .route
            .as_ref()
            .filter(|route| route.next + 1 == route.waypoints.len())
            .and_then(Route::end)?
            .distance(thought.me.position);
        thought.keeps_apart = gap_m > 2.5;
        (gap_m < (thought.species.size().reach_m * 0.5).clamp(0.15, 0.35)).then_some(State::Drinking)
    }
}

/// Whether another has got to the spot first. A parched animal pushes in all the same.
fn is_bank_taken(thought: &Thought) -> bool {
    let Some(spot) = thought.mind.route.as_ref().and_then(Route::end) else { return false };
    let gap_m = spot.distance(thought.me.position);
    let is_ahead = |other: &Animal| other.position.distance(spot) < (gap_m - 0.5).min(thought.species.size().reach_m);
    gap_m < 8.0
        && thought.me.needs.thirst < 1.0
        && thought.senses.dice("jostle").chance(0.3)
        && thought.senses.around(10.0).any(is_ahead)
}

/// Plans a way to a free stretch of bank that ends facing the water.
fn set_out_for_bank(thought: &mut Thought) -> bool {
    let terrain = thought.senses.terrain();
    let banks_of = |place: Place| {
        let dice = thought.senses.dice("bank");
        (0..8).filter_map(move |index| {
            terrain.nearest_bank(place.centre + dice.index(index).in_disc() * place.radius_m, WATER_REACH_M)
        })
    };
    let crowding = |bank: &Bank| -> f32 {
        let claims = thought
            .senses
            .around(80.0)
            .map(|other| other.mind.route.as_ref().and_then(Route::end).unwrap_or(other.position));
        claims.map(|claim| (4.0 - claim.distance(bank.position)).max(0.0)).sum()
    };
    // With no drinking place, or a dry one, any water in sight will do.
    let bank = thought.mind.place.and_then(|place| least(banks_of(place), crowding));
    let bank = bank.or_else(|| terrain.nearest_bank(thought.me.position, thought.species.senses.sight_m));
    let reach_m = thought.species.size().reach_m;
    bank.is_some_and(|bank| {
        thought.set_out(&[bank.position - bank.toward_water * 3.5, bank.position + bank.toward_water * reach_m * 0.2])
    })
}

pub(super) struct Drinking;

impl Behaviour for Drinking {
    fn think(&self, thought: &mut Thought) -> Option<State> {
        thought.keeps_apart = false;
        thought.action = if thought.whim("look up", 4).chance(0.25) { Action::Alert } else { Action::Drink };
        (thought.me.needs.thirst < 0.01).then(|| thought.routine())
    }
}
