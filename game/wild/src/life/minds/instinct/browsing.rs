//! Eating the leaves of trees and shrubs.

use crate::{
    action::Action,
    flora::Food,
    land::PlantRef,
    life::{
        animal::{Meal, Pasture, State},
        event::EventKind,
        thinking::{Station, Steering, ThinkContext},
    },
};
use base::math::{least, lift};

/// It looks this near, and then this far.
const SEARCH_M: [f32; 2] = [45.0, 180.0];
/// It does not stoop below this multiple of its height.
const LOWEST: f32 = 0.62;
const LEAST_PLENTY: f32 = 0.35;
/// It moves on after about this long, as it would when the tree turned bitter.
const BOUT_SECONDS: f32 = 70.0;
/// It eats from where it is if it has not reached its place in this time.
const PATIENCE_SECONDS: f32 = 15.0;

impl ThinkContext<'_> {
    fn height_m(&self) -> f32 {
        self.senses.traits.size.height_m * self.me.build.scale
    }

    /// A near plant with leaves within its reach, by preference near its leader too.
    pub fn choose_tree(&self) -> Option<Pasture> {
        let me = self.me;
        let rng = self.senses.dice("tree");
        let middle = self.leader().map_or(me.position, |leader| leader.position);
        let last = self.mind.pasture.map(|pasture| pasture.centre);
        let is_fit = |plant: &PlantRef| {
            plant.kind.bears(Food::Leaves)
                && plant.height_m > self.height_m() * LOWEST
                && plant.kind.crown_base * plant.height_m < self.senses.traits.browsing_reach_m() * me.build.scale
                && Some(plant.position) != last
                && self.senses.flora().plenty(plant.position, Food::Leaves) > 2.0 * LEAST_PLENTY
                && !self.senses.flora().woods().is_dead(plant.position)
                && self.senses.walkability().is_good_goal(me.position, plant.position)
        };
        let cost = |(plant, index): &(PlantRef, usize)| {
            (plant.position.distance(me.position) + 20.0) * rng.index(*index).between(1.0, 2.5)
                / self.senses.appeal(plant.position)
        };
        let within = |reach_m| least(self.senses.terrain().plants_near(middle, reach_m).filter(is_fit).zip(0..), cost);
        let (plant, _) = SEARCH_M.into_iter().find_map(within)?;
        let radius_m = plant.crown_radius_m() + self.reach_m(me) + 2.0;
        Some(Pasture { centre: plant.position, radius_m, food: Food::Leaves, least_plenty: LEAST_PLENTY })
    }

    /// Stands at the rim of the crown with its muzzle in the leaves. Names a state when it has had enough there.
    pub fn browse_tree(&mut self, pasture: Pasture) -> Option<State> {
        let me = self.me;
        let is_spent = self.senses.flora().plenty(pasture.centre, Food::Leaves) < pasture.least_plenty
            || self.seconds_in_state() > BOUT_SECONDS * self.state_rng("bout").between(0.6, 1.4);
        let Some(plant) = self.senses.terrain().plants_near(pasture.centre, 0.01).next().filter(|_| !is_spent) else {
            return Some(State::LookForFood);
        };
        let nose_m = self.outline_of(me).nose_m;
        let forward = (plant.position - me.position).normalize_or(me.forward);
        let stand_m = plant.crown_radius_m() * 0.72 + nose_m;
        if plant.position.distance(me.position) > stand_m && self.seconds_in_state() < PATIENCE_SECONDS {
            self.steer(Steering::Charge(plant.position), self.species.motion.walk_mps * 0.6);
            self.think_again_within(3);
            return None;
        }
        let lowest_m = plant.kind.crown_base * plant.height_m;
        let wanted_m = self.height_m() * self.periodic_rng("browse", 5).between(0.9, 1.05);
        let height_m = wanted_m.min(plant.height_m * 0.9).max(lowest_m);
        self.take_station(Station { position: me.position, forward });
        self.put_muzzle_to(lift(me.position + forward * nose_m * 0.95, height_m));
        self.action = Action::Browse;
        self.meal = Some(Meal::Plants(Food::Leaves));
        self.report_once(EventKind::Forage { food: Food::Leaves });
        None
    }
}
