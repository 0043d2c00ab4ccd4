//! What one player may know: the cells that their animals are in, and those cells' neighbours.

use glam::IVec2;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use strum::VariantArray;
use uuid::Uuid;
use wild::{
    Tick,
    action::Action,
    flora::CELL_M,
    land::Grid,
    life::{Animal, CellId, Gene, PlayerId, PlayerOrder, State, Valley},
};

/// Ground this near to water is damp.
const DAMP_M: f32 = 40.0;

#[derive(Serialize)]
struct PlayerView<'a> {
    age: Tick,
    hour: f32,
    alias: String,
    cells: Vec<VisibleCell<'a>>,
}

#[derive(Serialize)]
struct VisibleCell<'a> {
    position: CellId,
    food: f32,
    meat: f32,
    water: u8,
    elevation: f32,
    walkable: bool,
    organisms: Vec<Organism<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Organism<'a> {
    id: String,
    health: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    player_id: Option<String>,
    #[serde(flatten)]
    own: Option<OwnDetails<'a>>,
}

#[derive(Serialize)]
struct OwnDetails<'a> {
    species: &'a str,
    sex: &'static str,
    state: State,
    order: Option<&'static str>,
    needs: BTreeMap<&'static str, f32>,
    genes: BTreeMap<Gene, f32>,
}

/// Knows what of the land never changes.
pub struct ViewBuilder {
    /// 2 at water, 1 near it, and else 0.
    water: Grid<u8>,
}

fn alias(player: PlayerId) -> String {
    format!("visitor-{}", player.0)
}

fn rounded(value: f32, parts: f32) -> f32 {
    (value * parts).round() / parts
}

impl ViewBuilder {
    pub fn new(valley: &Valley) -> Self {
        let terrain = valley.terrain();
        let side = valley.cells_across() as usize;
        let is_wet = Grid::from_fn(side, CELL_M, |middle| match terrain.land.water_depth_m(middle) {
            0.0.. => true,
            depth_m => depth_m > -5.0 && terrain.nearest_bank(middle, CELL_M * 0.75).is_some(),
        });
        let water = Grid::from_fn(side, CELL_M, |middle| match is_wet.nearest(middle) {
            true => 2,
            false => is_wet.indices_around(middle, DAMP_M).any(|index| is_wet.values()[index]).into(),
        });
        Self { water }
    }

    /// As JSON. `own` are the player's animals.
    pub fn view(&self, valley: &Valley, player: PlayerId, credential: Uuid, own: &[&Animal]) -> Vec<u8> {
        let round = |animal: &&Animal| {
            let middle = valley.cell_at(animal.position);
            (0..9).map(move |index| middle + IVec2::new(index % 3 - 1, index / 3 - 1))
        };
        let on_map =
            own.iter().flat_map(round).filter(|it| it.min_element() >= 0 && it.max_element() < valley.cells_across());
        let ids: BTreeSet<[i32; 2]> = on_map.map(|cell| cell.to_array()).collect();
        let organism = |animal: &Animal| {
            let is_own = animal.player() == Some(player);
            Organism {
                id: animal.id.0.to_string(),
                health: (animal.needs.health * 100.0).ceil() as u8,
                player_id: if is_own { Some(credential.to_string()) } else { animal.player().map(alias) },
                own: is_own.then(|| OwnDetails::of(animal, valley)),
            }
        };
        let cell = |position: CellId| {
            let middle = valley.middle_of_cell(position);
            // Animals are indexed by where they were a moment ago.
            let near = valley.animals_near(middle, CELL_M * 2.0);
            let mut there: Vec<&Animal> = near.filter(|it| valley.cell_at(it.position) == position).collect();
            there.sort_by_key(|animal| animal.id);
            let shown =
                there.iter().filter(|it| it.is_alive() && (it.action != Action::Hide || it.player() == Some(player)));
            let ground = valley.flora().cell(middle);
            VisibleCell {
                position,
                food: rounded((ground.stock.grass_kg + ground.stock.berries_kg + ground.stock.nuts_kg) as f32, 10.0),
                meat: rounded(there.iter().fold(0.0, |sum, it| sum + it.meat_kg), 10.0),
                water: *self.water.nearest(middle),
                elevation: rounded(ground.height_m, 100.0),
                walkable: valley.terrain().is_walkable(middle),
                organisms: shown.map(|animal| organism(animal)).collect(),
            }
        };
        let hour = rounded(valley.clock().hour_at(valley.tick().time()), 100.0);
        let cells = ids.into_iter().map(|id| cell(id.into())).collect();
        let view = PlayerView { age: valley.tick(), hour, alias: alias(player), cells };
        let mut json = serde_json::to_vec(&view).expect("plain data can be written to memory");
        json.push(b'\n');
        json
    }
}

impl<'a> OwnDetails<'a> {
    fn of(animal: &Animal, valley: &'a Valley) -> Self {
        let needs = &animal.needs;
        let needs =
            [("hunger", needs.hunger), ("thirst", needs.thirst), ("stamina", needs.stamina), ("fat", needs.fat)];
        Self {
            species: &valley.species()[animal.species].name,
            sex: if animal.build.male { "male" } else { "female" },
            state: animal.state(),
            order: animal.order().map(|order| match order {
                PlayerOrder::Move(_) => "move",
                PlayerOrder::Eat => "eat",
                PlayerOrder::Drink => "drink",
                PlayerOrder::Attack(_) => "attack",
                _ => "idle",
            }),
            needs: needs.map(|(name, level)| (name, rounded(level, 1e4))).into(),
            genes: Gene::VARIANTS.iter().map(|&gene| (gene, rounded(animal.genes[gene], 1e3))).collect(),
        }
    }
}
