//! Animals that players steer from outside. All that players do comes in as [`Command`]s, so a match replays.

mod playback;
mod script;
mod tracks;

pub(super) use playback::Playback;
pub use playback::Recording;
pub use script::Script;
pub use tracks::MatchTracks;

use super::{Animal, AnimalId, Cause, Event, Gene, Happening, Valley, deeds::Prompt, event::Journal};
use crate::{PlaceKind, SpawnArea, catalog::HUMAN, flora::CELL_M};
use base::random::Dice;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// The hunger and the thirst that a move to the next cell costs, before genes and biome.
const MOVE_COST: f32 = 0.002;
/// The health that a climb costs, for each unit of (to / from) + 1.
const CLIMB_COST: f32 = 0.002;
/// The share of its health that an animal loses to a blow from one of its own weight.
const BLOW: f32 = 0.12;
const MOST_GIVEN: u32 = 20;

/// Counts from 1, in order of joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

/// A cell of the plant grid, counted east and then north from the south-west corner.
pub type CellId = IVec2;

/// What a player has told an animal to do. It holds until it is done or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    Move(CellId),
    Eat,
    Drink,
    Idle,
    Attack(AnimalId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Gives a new player some animals.
    Join {
        player: PlayerId,
        species: String,
        count: u32,
    },
    Order {
        animal: AnimalId,
        order: Order,
    },
    /// The player's animals go back to their instincts, until they get new orders.
    Loosen {
        player: PlayerId,
    },
    /// The player's animals become wild.
    Release {
        player: PlayerId,
    },
}

/// What ties an animal to its player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Reins {
    pub player: PlayerId,
    /// With none, it follows its instincts.
    pub order: Option<Order>,
    /// Whether it has yet to think about that order.
    pub is_fresh: bool,
    /// The cell that it was in a tick ago.
    cell: Option<CellId>,
}

impl Reins {
    pub fn slack(player: PlayerId) -> Box<Self> {
        Box::new(Self { player, order: None, is_fresh: false, cell: None })
    }
}

impl Animal {
    /// None for a wild animal, and for the dead.
    pub fn player(&self) -> Option<PlayerId> {
        self.mind.reins.as_ref().map(|reins| reins.player)
    }

    pub fn order(&self) -> Option<Order> {
        self.mind.reins.as_ref()?.order
    }
}

impl Valley {
    pub fn cells_across(&self) -> i32 {
        self.flora.patches.side() as i32
    }

    pub fn cell_at(&self, spot: Vec2) -> CellId {
        let index = self.flora.patches.index_at(spot) as i32;
        let side = self.cells_across();
        IVec2::new(index % side, side - 1 - index / side)
    }

    pub fn middle_of_cell(&self, cell: CellId) -> Vec2 {
        Vec2::new(cell.x as f32, (self.cells_across() - 1) as f32 - cell.y as f32) * CELL_M
    }

    /// The species that a player can be given, by its name in any letter case.
    pub fn playable_species(&self, name: &str) -> Result<usize, String> {
        // People come last.
        let animals = self.species().iter().take_while(|species| species.name != HUMAN).count();
        crate::catalog::index_of_species(&self.species()[..animals], name)
    }

    /// Carries out a command, between ticks. One that names nothing in the valley does nothing.
    pub fn obey(&mut self, command: &Command) -> Vec<Event> {
        let mut journal = Journal { tick: self.tick, events: Vec::new() };
        match *command {
            Command::Join { player, ref species, count } => self.give_animals(player, species, count, &mut journal),
            Command::Order { animal, order } => {
                let animal = self.crowd.index_of(animal).map(|index| &mut self.animals[index]);
                if let Some(Animal { mind, think_tick, .. }) = animal
                    && let Some(reins) = &mut mind.reins
                {
                    reins.order = Some(order);
                    reins.is_fresh = true;
                    *think_tick = self.tick;
                }
            }
            Command::Loosen { player } | Command::Release { player } => {
                for index in 0..self.animals.len() {
                    if self.animals[index].player() == Some(player) {
                        let is_kept = matches!(command, Command::Loosen { .. });
                        self.animals[index].mind.reins = is_kept.then(|| Reins::slack(player));
                    }
                }
            }
        }
        journal.events
    }

    /// Grown, of both sexes, together, in their own biome and a short walk from water where the land allows.
    fn give_animals(&mut self, player: PlayerId, name: &str, count: u32, journal: &mut Journal) {
        let Ok(species) = self.playable_species(name) else { return };
        let stage = self.stage.clone();
        let dice = self.stage.dice.purpose("visitor").key(player.0);
        let ways = stage.ways(species);
        let land = &stage.world.land;
        let drinks: Vec<_> = stage.world.places.iter().filter(|place| place.kind == PlaceKind::DrinkingPlace).collect();
        let by_water = |reach_m: f32| {
            let spot = |dice: Dice| {
                let drink = dice.pick(&drinks)?.centre;
                Some(drink + dice.index(1).in_disc() * reach_m).filter(|&spot| ways.is_good_goal(drink, spot))
            };
            let is_fit = |&spot: &Vec2| {
                stage.kinds[species].is_at_home_in(self.flora.site(spot)) && land.water_depth_m(spot) < 0.0
            };
            (0..300).filter_map(|attempt| spot(dice.index(attempt))).find(is_fit)
        };
        let anywhere =
            || (0..3000).map(|it| dice.index(it).in_square() * land.size_m()).find(|&spot| ways.is_walkable(spot));
        let Some(centre) = by_water(50.0).or_else(|| by_water(200.0)).or_else(anywhere) else { return };
        let area = SpawnArea { species: name.into(), count, centre, radius_m: 6.0 };
        for number in 0..count.min(MOST_GIVEN) {
            let mut animal = self.founder(&area, species, Some(number % 3 == 1), dice.purpose("animal").key(number));
            animal.mind.reins = Some(Reins::slack(player));
            journal.record(&animal, Happening::Release);
            self.animals.push(animal);
        }
        self.has_visitors = true;
        self.file();
    }

    /// Once a tick. Genes set how soon a player's animal is hungry and thirsty, as they set when a wild one feels it.
    pub(super) fn charge_visitors(&mut self) {
        let days = 1.0 / self.stage.clock.ticks_per_day() as f32;
        for index in 0..self.animals.len() {
            if self.animals[index].order().is_none() {
                continue;
            }
            let cell = self.cell_at(self.animals[index].position);
            let Some(reins) = &mut self.animals[index].mind.reins else { continue };
            let is_moving = matches!(reins.order, Some(Order::Move(_)));
            let left = reins.cell.replace(cell).filter(|&left| left != cell && is_moving);
            let height_m = |cell: CellId| self.stage.world.land.ground_m(self.middle_of_cell(cell));
            let climbed_m = left.map_or(0.0, |left| height_m(cell) - height_m(left));
            let site = self.flora.site(self.middle_of_cell(cell));
            let Animal { needs, genes, species, .. } = &mut self.animals[index];
            let appetites = &self.stage.species[*species].needs;
            let toll = left.map_or(0.0, |_| MOVE_COST);
            let hunger = toll * genes[Gene::Eating] * (1.0 + self.stage.kinds[*species].strain(site, genes))
                + days * appetites.hunger_per_day * (genes[Gene::Eating] - 1.0);
            let thirst = toll * genes[Gene::Drinking] + days * appetites.thirst_per_day * (genes[Gene::Drinking] - 1.0);
            needs.hunger = (needs.hunger + hunger).clamp(0.0, 1.0);
            needs.thirst = (needs.thirst + thirst).clamp(0.0, 1.0);
            if climbed_m > 0.0 {
                // Heights count from 1 at the lower cell. A climb alone never kills.
                let from = 1.0;
                let to = 1.0 + climbed_m;
                needs.health = (needs.health - CLIMB_COST * (to / from + 1.0)).max(needs.health.min(0.01));
            }
        }
    }

    /// A blow goes by weight, and a hunter's by the weight that it can overpower.
    pub(super) fn strike(&mut self, index: usize, target: AnimalId, journal: &mut Journal) {
        let Some(victim) = self.crowd.index_of(target) else { return };
        let me = &self.animals[index];
        let other = &self.animals[victim];
        let species = &self.stage.species;
        if !other.is_alive() || other.is_out_of_reach() {
            return;
        }
        let force_kg = me.mass_kg(&species[me.species]).max(2.0 * species[me.species].diet.overpowers_kg);
        let harm = BLOW * force_kg / other.mass_kg(&species[other.species]);
        let id = me.id;
        let from = me.position;
        journal.record(me, Happening::Attack { target });
        self.prompt(target, Prompt::DrivenOff(from), 1);
        let other = &mut self.animals[victim];
        other.needs.health = (other.needs.health - harm).max(0.0);
        if other.needs.health == 0.0 {
            other.killer = Some(id);
            self.kill(victim, Cause::Predator, journal);
        }
    }
}
