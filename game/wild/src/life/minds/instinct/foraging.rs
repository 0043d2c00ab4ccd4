//! Finding and eating plants.

use crate::{
    PlaceKind,
    action::Action,
    catalog::Skill,
    flora::{CELL_M, Food},
    land::{Plant, PlantRef},
    life::{
        animal::{Meal, Pasture, RECALL_DAYS, Sighting, State},
        event::EventKind,
        thinking::{Station, Steering, ThinkContext},
    },
};
use base::math::{least, lift};
use glam::Vec2;

/// It leaves a cell when feeding there has slowed to this share of what the pasture first gave.
const GIVING_UP: f32 = 0.55;
/// Food that fills it more slowly than this share of its best rate is not worth stopping for.
const POOREST: f32 = 0.08;
/// A climber takes this share of its nuts in the trees.
const ALOFT_SHARE: f32 = 0.75;
const MEADOW_PULL: f32 = 3.5;
/// A herd on the move feeds this near to the end of each stage.
const STAGE_SLACK_M: f32 = 70.0;
const LOOK_OUT_SECONDS: u64 = 20;
const NIP_SECONDS: u64 = 15;

impl<'a> ThinkContext<'a> {
    /// The food at a spot that would fill it soonest, and how fast, as a multiple of the species' rate.
    pub fn best_food(&self, spot: Vec2) -> (Food, f32) {
        let rate = |&food: &Food| (food, self.species.diet.worth(food) * self.senses.flora().plenty(spot, food));
        [Food::Grass, Food::Berries, Food::Nuts]
            .iter()
            .map(rate)
            .fold((Food::Grass, 0.0), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// Weighs what is underfoot, what it remembers, the meadows and some spots at random against the walk there.
    pub fn choose_pasture(&self) -> Option<Pasture> {
        let me = self.me;
        let rng = self.senses.dice("pasture");
        let diet = &self.species.diet;
        // A family browses or grazes together.
        let leaders = self.leader().and_then(|leader| leader.mind.pasture).map(|it| it.food == Food::Leaves);
        let browses =
            diet.leaves > 0.0 && (diet.is_leaves_alone() || leaders.unwrap_or(rng.purpose("browse").chance(0.5)));
        if let Some(tree) = browses.then(|| self.choose_tree()).flatten() {
            return Some(tree);
        }
        let (mut middle, mut reach_m) = self.range();
        if let Some(stage) = self.way_to_rain() {
            middle = stage;
            reach_m = STAGE_SLACK_M;
        } else if me.needs.hunger > 0.92 && !self.species.has(Skill::Migrate) {
            reach_m *= 2.0;
        } else if let Some(leader) = self.leader().filter(|leader| self.senses.valley.is_in_own_biome(leader)) {
            middle = leader.position;
            reach_m = (5.0 * self.species.group.spacing_m + 8.0) * me.group.map_or(1.0, |group| group.breadth());
        }
        let is_in_range = |spot: &Vec2| spot.distance(middle) < reach_m;
        let known = [Some(me.position), self.recall(self.mind.memory.food)].into_iter().flatten().filter(is_in_range);
        let tried =
            (0..16).map(|index| middle + rng.index(index).in_disc() * reach_m * if index % 2 == 0 { 1.0 } else { 0.4 });
        let meadows =
            self.senses.valley.environment.places_near(PlaceKind::Meadow, middle, reach_m).zip((16..).step_by(3));
        // A meadow that has been grazed down still has its fringe.
        let meadows = meadows.flat_map(|(meadow, first)| {
            (first..)
                .zip([0.6, 1.3, 2.0])
                .map(move |(index, radii)| meadow.centre + rng.index(index).in_disc() * meadow.radius_m * radii)
        });
        let pull = if self.species.diet.worth(Food::Grass) >= 1.0 { MEADOW_PULL } else { 1.0 };
        let spots = known.chain(tried).map(|spot| (spot, 1.0)).chain(meadows.map(|spot| (spot, pull)));
        let open =
            spots.filter(|&(spot, _)| spot == me.position || self.senses.walkability().is_good_goal(me.position, spot));
        let fed = open.map(|(spot, pull)| (spot, pull, self.best_food(spot))).filter(|(_, _, food)| food.1 > POOREST);
        let (centre, _, (food, _)) = least(fed, |&(spot, pull, (_, rate))| {
            let walk_seconds = spot.distance(me.position) / self.species.motion.walk_mps;
            -rate * rate * pull * self.senses.appeal(spot) / (1.0 + walk_seconds / 120.0)
        })?;
        let least_plenty = GIVING_UP * self.senses.flora().plenty(centre, food);
        Some(Pasture { centre, radius_m: 2.5, food, least_plenty })
    }

    /// Eats its way from cell to cell. Names a state when the pasture is spent.
    pub fn forage(&mut self) -> Option<State> {
        let Some(pasture) = self.mind.pasture else { return Some(State::LookForFood) };
        let me = self.me;
        let food = pasture.food;
        if food == Food::Leaves {
            return self.browse_tree(pasture);
        }
        let walk_mps = self.species.motion.walk_mps;
        let here = me.perch().map_or(me.position, |perch| perch.foot);
        let is_poor = self.senses.flora().plenty(here, food) < pasture.least_plenty;
        let is_there = |goal: &Vec2| goal.distance(me.position) < 1.0;
        if self.mind.goal.is_some_and(|goal| is_there(&goal))
            || (self.mind.goal.is_some() && self.seconds_since_mark() > 25.0)
        {
            self.mind.goal = None;
        }
        if self.mind.goal.is_none() && (is_poor || (me.perch().is_none() && self.senses.dice("move on").chance(0.03))) {
            self.mind.goal = self.next_mouthful(&pasture, is_poor);
            self.mind.mark_tick = None;
            if is_poor && self.mind.goal.is_none() && self.seconds_in_state() > 10.0 {
                self.mind.memory.food = None;
                return Some(State::LookForFood);
            }
        }
        self.meal = Some(Meal::Plants(food));
        if !is_poor {
            self.mind.memory.food = Some(Sighting { position: here, tick: self.senses.now() });
        }
        let sapling = (food == Food::Grass && self.mind.goal.is_none()).then(|| self.tempting_sapling()).flatten();
        let sapling = sapling.as_ref().and_then(|sapling| self.senses.terrain().land.look_up(sapling));
        let bush =
            sapling.or_else(|| (food == Food::Berries && self.mind.goal.is_none()).then(|| self.nearest_bush())?);
        if food == Food::Nuts && !is_poor && self.state_rng("aloft").chance(ALOFT_SHARE) && self.roam_the_boughs(14) {
            if self.is_aloft() {
                self.action = Action::Graze;
                self.report_once(EventKind::TreeForage);
            }
        } else if self.is_look_out() {
            self.event = self.event.or(me.meal.map(|_| EventKind::LookOut));
            self.action = Action::Alert;
            self.meal = None;
        } else if let Some(goal) = self.mind.goal {
            let is_grazing = food == Food::Grass && !is_poor;
            self.action = if is_grazing { Action::Graze } else { Action::Stand };
            self.steer(Steering::Seek(goal), walk_mps * if is_grazing { 0.35 } else { 0.9 });
        } else if let Some(shrub) = bush.filter(|&shrub| self.is_short_of(shrub)) {
            self.steer(Steering::Charge(shrub.position), walk_mps * 0.7);
            self.think_again_within(3);
        } else {
            self.action = if self.periodic_rng("look up", 5).chance(0.14) { Action::Alert } else { Action::Graze };
            if let Some(shrub) = bush.filter(|_| self.action == Action::Graze) {
                self.browse(shrub);
            }
            if food != Food::Grass {
                self.report_once(EventKind::Forage { food });
            }
        }
        None
    }

    /// The nearest in its cell whose top it can reach, for part of the time that it grazes there.
    fn tempting_sapling(&self) -> Option<Plant> {
        let here = self.me.position;
        (self.species.diet.nipping > 0.0 && self.periodic_rng("nip", NIP_SECONDS).chance(0.5)).then_some(())?;
        let flora = self.senses.flora();
        let heights_m = 0.4 * self.senses.traits.size.height_m..self.senses.traits.browsing_reach_m();
        let stems = flora.woods().stems_at(&self.senses.terrain().land, &flora.soil.cover, here);
        least(stems.filter(|stem| heights_m.contains(&stem.height_m)), |stem| stem.position.distance(here))
    }

    /// Of those in its cell that bear berries.
    fn nearest_bush(&self) -> Option<PlantRef<'a>> {
        let here = self.me.position;
        let cells = &self.senses.flora().soil.cover;
        let plants = self.senses.terrain().plants_near(here, CELL_M);
        let shrubs = plants
            .filter(|plant| plant.kind.bears(Food::Berries) && cells.index_at(plant.position) == cells.index_at(here));
        least(shrubs.filter(|it| !self.senses.flora().woods().is_dead(it.position)), |shrub| {
            shrub.position.distance(here)
        })
    }

    /// Whether it must walk on to have its muzzle at a bush, and can.
    fn is_short_of(&self, shrub: PlantRef) -> bool {
        let here = self.me.position;
        shrub.position.distance(here) > shrub.crown_radius_m() + self.reach_m(self.me) + 0.2
            && self.senses.walkability().is_clear_walk(here, shrub.position)
    }

    /// Puts its muzzle into the leaves, now higher and now lower. One that sits up to eat has picked its food already.
    fn browse(&mut self, shrub: PlantRef) {
        let me = self.me;
        let own = self.outline_of(me);
        let gap_m = shrub.position.distance(me.position);
        if gap_m < shrub.crown_radius_m() + own.nose_m + 0.3 && self.species.stature(Action::Graze) <= 1.0 {
            let forward = (shrub.position - me.position).normalize_or(me.forward);
            let height_m = (own.head_m * self.periodic_rng("browse", 4).between(0.6, 1.2)).min(shrub.height_m * 0.7);
            self.take_station(Station { position: me.position, forward });
            self.put_muzzle_to(lift(me.position + forward * own.nose_m * 0.95, height_m));
        }
    }

    /// A good spot close by, by preference ahead and toward its leader.
    fn next_mouthful(&self, pasture: &Pasture, must_move: bool) -> Option<Vec2> {
        let me = self.me;
        let rng = self.senses.dice("mouthful");
        let anchor = self.leader().map(|leader| leader.position).or(self
            .mind
            .home
            .filter(|_| self.range().1 < 100.0)
            .map(|home| home.centre));
        let drift = me.forward * 0.3
            + anchor.map_or(Vec2::ZERO, |anchor| ((anchor - me.position) / 40.0).clamp_length_max(0.6));
        let reach_m = if must_move { 10.0 } else { 2.5 };
        let spots = (0..6).map(|index| me.position + (rng.index(index).in_square() * 2.0 - 1.0 + drift) * reach_m);
        let plenty = |spot: Vec2| self.senses.flora().plenty(spot, pasture.food);
        let is_own_country = |spot: Vec2| self.senses.appeal(spot) > 0.3 * self.senses.appeal(pasture.centre);
        let good = spots.filter(|&spot| {
            plenty(spot) > pasture.least_plenty * 1.1
                && is_own_country(spot)
                && self.senses.walkability().is_clear_walk(me.position, spot)
        });
        least(good, |&spot| -plenty(spot) * self.senses.appeal(spot))
    }

    /// The members of a herd watch in turn.
    fn is_look_out(&self) -> bool {
        let turn = self.senses.tick() / (LOOK_OUT_SECONDS * crate::TICKS_PER_SECOND);
        let group = self.me.group.filter(|group| group.size >= 3 && self.species.has(Skill::Watch));
        group.is_some_and(|group| {
            (turn + u64::from(group.leader.0)) % u64::from(group.size.max(6)) == u64::from(group.rank)
        })
    }

    /// A remembered spot, if it is not too long ago.
    pub fn recall(&self, sighting: Option<Sighting>) -> Option<Vec2> {
        let ticks = self.senses.valley.environment.ticks_in_days(RECALL_DAYS);
        sighting
            .filter(|sighting| self.senses.now().ticks_since(sighting.tick) < ticks)
            .map(|sighting| sighting.position)
    }
}
