//! How the trees and shrubs differ from the scene's: what has come up since, and what has died.

mod light;
mod renewal;

pub(super) use renewal::Season;

use crate::{
    catalog::plant_kind::PlantKind,
    land::{Grid, Land, Plant, PlantRef, Terrain},
};
use base::{random::KeyedRng, store::Name};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A tree above this height has its leading shoot out of a deer's reach, and is no longer a sapling.
const SAPLING_M: f32 = 2.0;
/// A tree keeps the slender shape of its youth up to this height, and leaves no snag below it.
const POLE_M: f32 = 7.0;
/// Anything lower is lost in the grass.
const LEAST_SEEN_M: f32 = 0.35;
const THICKET_RADIUS_M: f32 = 3.2;
const MOST_STEMS: u8 = 6;
/// How long a dead tree stands, how long it then lies, and how long a dead shrub's twigs last.
const SNAG_YEARS: f32 = 5.0;
const ROTTING_YEARS: f32 = 15.0;
const TWIG_YEARS: f32 = 2.0;
/// Browsers leave at least the top of a plant in leaf.
const MOST_STRIPPED: f32 = 0.7;

/// It is empty for a valley that has only just begun.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Woods {
    /// At most one to a cell of the plant grid.
    thickets: Vec<Thicket>,
    /// The scene's own, in the order of [`place_key`].
    dead: Vec<DeadPlant>,
    /// How high browsers have stripped the leaves, in decimetres.
    browse_line_dm: Option<Grid<u8>>,
}

/// Stems of one kind that came up together. As they grow they shade one another out, until one is left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Thicket {
    kind: Name,
    /// Where its tallest stem stands.
    centre: Vec2,
    height_m: f32,
    /// What it can reach on that ground.
    full_m: f32,
    stems: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dead_years: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct DeadPlant {
    position: Vec2,
    years: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A tree that is still slender, with leaves nearly to the ground.
    Sapling,
    Grown,
    /// Dead, and still standing.
    Snag,
    Fallen,
}

/// A plant as it now is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Specimen {
    pub plant: Plant,
    pub form: Form,
    /// The share of its height from which browsers have stripped the leaves.
    pub stripped: f32,
    /// Whether it has come up since the valley began.
    pub is_new: bool,
}

/// Stems, counted over the whole valley.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WoodsCount {
    /// Trees that have come up since the start: those up to 2 m high, and those above.
    pub saplings: u32,
    pub young_trees: u32,
    pub shrubs: u32,
    /// Standing or fallen.
    pub dead_trees: u32,
}

impl Form {
    pub fn is_alive(self) -> bool {
        matches!(self, Self::Sapling | Self::Grown)
    }

    /// None once it has rotted away.
    fn of_dead(kind: &PlantKind, years: f32) -> Option<Self> {
        match () {
            () if !kind.is_tree() => (years < TWIG_YEARS).then_some(Self::Snag),
            // Pines stand for a century after their death, so nothing that lives in one loses its footing.
            () if kind.climbable || years < SNAG_YEARS => Some(Self::Snag),
            () => (years < SNAG_YEARS + ROTTING_YEARS).then_some(Self::Fallen),
        }
    }
}

impl Specimen {
    /// One of the scene's, as the scene has it.
    pub fn untouched(plant: &Plant) -> Self {
        Self { plant: *plant, form: Form::Grown, stripped: 0.0, is_new: false }
    }

    pub fn is_young_tree(&self, kind: &PlantKind) -> bool {
        self.is_new && self.form.is_alive() && kind.is_tree() && self.plant.height_m > SAPLING_M
    }
}

impl Thicket {
    fn tallest(&self) -> Plant {
        Plant { kind: self.kind, position: self.centre, height_m: self.height_m }
    }

    fn stems(self, land: &Land) -> impl Iterator<Item = Plant> {
        let rng = KeyedRng::new(place_key(self.centre));
        let lesser = (1..self.stems).map(move |stem| Plant {
            kind: self.kind,
            position: self.centre + rng.key(stem).in_disc() * THICKET_RADIUS_M,
            height_m: self.height_m * rng.key(stem).purpose("height").between(0.55, 0.95),
        });
        let has_ground = |stem: &Plant| land.contains(stem.position, 0.0) && land.water_depth_m(stem.position) < 0.0;
        [self.tallest()].into_iter().chain(lesser.filter(has_ground))
    }
}

impl Woods {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the scene's plant at just that spot has died.
    pub fn is_dead(&self, position: Vec2) -> bool {
        self.dead_years(position).is_some()
    }

    fn dead_years(&self, position: Vec2) -> Option<f32> {
        let found = self.dead.binary_search_by_key(&place_key(position), |dead| place_key(dead.position));
        found.ok().map(|index| self.dead[index].years)
    }

    /// Of one of the scene's plants. None once it has rotted away.
    pub fn form_of(&self, plant: PlantRef) -> Option<Form> {
        self.dead_years(plant.position).map_or(Some(Form::Grown), |years| Form::of_dead(plant.kind, years))
    }

    /// All that stands or lies on `land`, rocks and herbs included.
    pub fn specimens<'a>(&'a self, land: &'a Land) -> impl Iterator<Item = Specimen> + 'a {
        let specimen = move |plant: Plant, kind: &PlantKind, form: Form, is_new: bool| {
            let line = self.browse_line_dm.as_ref().zip(kind.life()).filter(|_| form.is_alive());
            let line_m =
                line.map_or(0.0, |(line, life)| 0.1 * line.sample(plant.position) * life.palatability.min(1.0));
            Specimen { plant, form, stripped: (line_m / plant.height_m.max(1.0)).min(MOST_STRIPPED), is_new }
        };
        let own = land.plants().filter_map(move |it| {
            let form = if it.kind.is_woody() { self.form_of(it)? } else { Form::Grown };
            Some(specimen(*it, it.kind, form, false))
        });
        let thickets = self.thickets.iter().filter_map(move |thicket| {
            let kind = land.plant_kind(thicket.kind)?;
            let living = if kind.is_tree() && thicket.height_m < POLE_M { Form::Sapling } else { Form::Grown };
            let form = thicket.dead_years.map_or(Some(living), |years| Form::of_dead(kind, years))?;
            let stems = thicket.stems(land).filter(|stem| stem.height_m > LEAST_SEEN_M);
            Some(stems.map(move |stem| specimen(stem, kind, form, true)))
        });
        own.chain(thickets.flatten())
    }

    /// The scene's terrain with the plants that now stand, for whoever must see past them.
    pub fn scenery(&self, terrain: &Arc<Terrain>) -> Arc<Terrain> {
        if self.thickets.is_empty() && self.dead.is_empty() {
            return terrain.clone();
        }
        let standing = self.specimens(&terrain.land).filter(|it| it.form != Form::Fallen);
        Arc::new(terrain.with_plants(standing.map(|it| it.plant).collect()))
    }

    /// The stems of the living thicket in the same cell of `cells` as `spot`.
    pub(crate) fn stems_at<'a, T>(
        &self,
        land: &'a Land,
        cells: &Grid<T>,
        spot: Vec2,
    ) -> impl Iterator<Item = Plant> + use<'a, T> {
        let found = self.thickets.binary_search_by_key(&cells.index_at(spot), |it| cells.index_at(it.centre));
        let thicket = found.ok().map(|index| self.thickets[index]).filter(|it| it.dead_years.is_none());
        thicket.into_iter().flat_map(|thicket| thicket.stems(land))
    }

    pub fn count(&self, land: &Land) -> WoodsCount {
        let mut count = WoodsCount::default();
        for specimen in self.specimens(land) {
            let Some(kind) = land.plant_kind(specimen.plant.kind).filter(|kind| kind.is_woody()) else { continue };
            match (kind.is_tree(), specimen.form.is_alive()) {
                (true, true) if specimen.is_young_tree(kind) => count.young_trees += 1,
                (true, true) => count.saplings += u32::from(specimen.is_new),
                (true, false) => count.dead_trees += 1,
                (false, is_alive) => count.shrubs += u32::from(is_alive),
            }
        }
        count
    }

    /// Checks those that came from a file.
    pub fn check(&self) -> Result<(), String> {
        let is_valid = |thicket: &Thicket| {
            thicket.centre.is_finite()
                && [thicket.height_m, thicket.full_m].iter().all(|height_m| (0.01..=100.0).contains(height_m))
                && (1..=MOST_STEMS).contains(&thicket.stems)
                && thicket.dead_years.is_none_or(|years| years >= 0.0)
        };
        let is_whole = self.thickets.iter().all(is_valid)
            && self.dead.is_sorted_by_key(|dead| place_key(dead.position))
            && self.dead.iter().all(|dead| dead.years >= 0.0)
            && self.browse_line_dm.as_ref().is_none_or(|line| line.is_whole() && line.spacing_m() >= 1.0);
        is_whole.then_some(()).ok_or_else(|| "its trees and shrubs are damaged".into())
    }
}

impl WoodsCount {
    /// As `woods.csv` names them.
    pub const NAMES: [&str; 4] = ["saplings", "young_trees", "shrubs", "dead_trees"];

    pub fn to_array(self) -> [u32; 4] {
        [self.saplings, self.young_trees, self.shrubs, self.dead_trees]
    }
}

fn place_key(position: Vec2) -> u64 {
    u64::from(position.y.to_bits()) << 32 | u64::from(position.x.to_bits())
}
