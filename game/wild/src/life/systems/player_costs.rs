//! What it costs an animal to follow a player's orders.

use crate::life::{
    animal::{Animal, CellId, Gene, PlayerOrder},
    state::ValleyState,
};

/// The hunger and the thirst that a move to the next cell costs, before genes and biome.
const MOVE_COST: f32 = 0.002;
/// The health that a climb costs, for each unit of (to / from) + 1.
const CLIMB_COST: f32 = 0.002;

impl ValleyState {
    /// Once a tick. Genes set how soon a player's animal is hungry and thirsty, as they set when a wild one feels it.
    pub(crate) fn charge_players(&mut self) {
        let days = 1.0 / self.environment.clock.ticks_per_day() as f32;
        for index in 0..self.animals.len() {
            if self.animals[index].order().is_none() {
                continue;
            }
            let cell = self.cell_at(self.animals[index].position);
            let Some(control) = &mut self.animals[index].mind.control else { continue };
            let is_moving = matches!(control.order, Some(PlayerOrder::Move(_)));
            let left = control.cell.replace(cell).filter(|&left| left != cell && is_moving);
            let height_m = |cell: CellId| self.environment.world.land.ground_m(self.middle_of_cell(cell));
            let climbed_m = left.map_or(0.0, |left| height_m(cell) - height_m(left));
            let site = self.flora.site(self.middle_of_cell(cell));
            let Animal { needs, genes, species, .. } = &mut self.animals[index];
            let appetites = &self.environment.species[*species].needs;
            let toll = left.map_or(0.0, |_| MOVE_COST);
            let hunger = toll * genes[Gene::Eating] * (1.0 + self.environment.traits[*species].strain(site, genes))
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
}
