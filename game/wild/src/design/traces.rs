//! Where each species went in a trial run, and where it drank, hunted and died.

use super::overlay::{Tint, nth_tint};
use crate::{
    catalog::Species,
    land::{Grid, Land},
    life::{EventKind, Valley},
};
use glam::Vec2;

const CELL_M: f32 = 8.0;
/// Animals are looked for this often.
const LOOK_TICKS: u64 = 10;
/// Each deed with its colour and the radius of its mark. The later ones are drawn over the earlier.
const DEEDS: [(&str, Tint, f32); 3] =
    [("drank", [0, 110, 255], 8.0), ("hunted", [255, 130, 0], 9.0), ("died", [255, 0, 30], 11.0)];

pub struct Traces(Vec<SpeciesTraces>);

struct SpeciesTraces {
    name: String,
    is_earthbound: bool,
    seconds: Grid<u32>,
    /// By deed.
    spots: [Vec<Vec2>; 3],
}

impl Traces {
    pub fn new(valley: &Valley) -> Self {
        let seconds = Grid::filled((valley.world().land.size_m() / CELL_M) as usize + 1, CELL_M, 0);
        let blank = |species: &Species| SpeciesTraces {
            name: species.name.clone(),
            is_earthbound: species.plan().is_earthbound(),
            seconds: seconds.clone(),
            spots: Default::default(),
        };
        Self(valley.species().iter().map(blank).collect())
    }

    /// Call this on every tick.
    pub fn follow(&mut self, valley: &Valley) {
        if valley.tick().is_multiple_of(LOOK_TICKS) {
            for animal in valley.animals().iter().filter(|animal| animal.is_alive()) {
                let seconds = &mut self.0[animal.species].seconds;
                let cell = seconds.index_at(animal.position);
                seconds.values_mut()[cell] += 1;
            }
        }
    }

    pub fn note(&mut self, species: usize, position: Vec2, what: EventKind) {
        let deed = match what {
            EventKind::Drink => 0,
            EventKind::Hunt { .. } => 1,
            EventKind::Death { .. } => 2,
            _ => return,
        };
        self.0[species].spots[deed].push(position);
    }

    pub fn species(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|traces| traces.name.as_str())
    }

    /// With no species named, birds and fish are left out, since their ways would cover all the others.
    fn shown(&self, only: Option<usize>) -> impl Iterator<Item = (usize, &SpeciesTraces)> + Clone {
        self.0
            .iter()
            .enumerate()
            .filter(move |(index, traces)| only.map_or(traces.is_earthbound, |only| only == *index))
    }

    /// What the colours of [`Self::map`] mean, with how often each deed was done.
    pub fn legend(&self, only: Option<usize>) -> Vec<(String, Tint)> {
        let deeds = DEEDS.iter().enumerate().map(|(deed, &(name, tint, _))| {
            (format!("{name} {}", self.shown(only).map(|it| it.1.spots[deed].len()).sum::<usize>()), tint)
        });
        deeds.chain(self.shown(only).map(|(index, traces)| (traces.name.clone(), nth_tint(index)))).collect()
    }

    /// A colour for each sample of the land, in sRGB with alpha. A spot takes that of the species that was there most.
    pub fn map(&self, land: &Land, only: Option<usize>) -> Grid<[u8; 4]> {
        const PLAINLY_SEEN_SECONDS: f32 = 40.0;
        let mut map = Grid::from_fn(land.heights_m.side(), land.heights_m.spacing_m(), |point| {
            let stays = self.shown(only).map(|(index, traces)| (*traces.seconds.nearest(point), index));
            let Some((seconds, index)) = stays.max().filter(|stay| stay.0 > 0) else { return [0; 4] };
            let [red, green, blue] = nth_tint(index);
            [red, green, blue, (90.0 + 165.0 * (seconds as f32 / PLAINLY_SEEN_SECONDS).sqrt()) as u8]
        });
        for (deed, (_, [red, green, blue], radius_m)) in DEEDS.into_iter().enumerate() {
            for &spot in self.shown(only).flat_map(|it| &it.1.spots[deed]) {
                for index in map.indices_around(spot, radius_m) {
                    if map.position(index).distance(spot) <= radius_m {
                        map.values_mut()[index] = [red, green, blue, u8::MAX];
                    }
                }
            }
        }
        map
    }
}
