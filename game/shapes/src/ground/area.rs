//! Finds the part of a land that an edit has touched.

use glam::Vec2;
use wild::land::{Grid, Land};

/// A rectangle of the map, with its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub low: Vec2,
    pub high: Vec2,
}

impl Area {
    pub fn of(land: &Land) -> Self {
        Self { low: Vec2::ZERO, high: Vec2::splat(land.size_m()) }
    }

    /// Round all that would be drawn differently in two lands of one size; none if nothing would.
    pub fn between(before: &Land, after: &Land) -> Option<Self> {
        let covers = || before.biomes.iter().zip(&after.biomes);
        if before.trails.is_some() && after.trails.is_none()
            || before.biomes.len() != after.biomes.len()
            || covers().any(|(a, b)| a.biome.ground != b.biome.ground)
        {
            return Some(Self::of(after));
        }
        let grids =
            differences(&before.heights_m, &after.heights_m).chain(differences(&before.water_m, &after.water_m));
        let shares = covers().flat_map(|(a, b)| differences(&a.share, &b.share));
        let unworn = after.trails.as_ref().filter(|_| before.trails.is_none()).map(|trails| trails.map(|_| 0));
        let trails = before.trails.iter().chain(&unworn).zip(&after.trails).flat_map(|(a, b)| differences(a, b));
        let points = grids.chain(shares).chain(trails).chain(plant_differences(before, after));
        points
            .map(|point| Self { low: point, high: point })
            .reduce(|a, b| Self { low: a.low.min(b.low), high: a.high.max(b.high) })
    }

    pub fn widened(self, margin_m: f32) -> Self {
        Self { low: self.low - margin_m, high: self.high + margin_m }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.low).all() && point.cmple(self.high).all()
    }
}

fn differences<'a, T: PartialEq>(a: &'a Grid<T>, b: &'a Grid<T>) -> impl Iterator<Item = Vec2> {
    a.values().iter().zip(b.values()).enumerate().filter(|(_, (a, b))| a != b).map(|(index, _)| a.position(index))
}

/// Where the plants stand that only one of the two has.
fn plant_differences(before: &Land, after: &Land) -> Vec<Vec2> {
    // Plants are listed row by row, so the lists agree before the first change and after the last.
    let a = &before.plants;
    let b = &after.plants;
    let head = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let tail = a[head..].iter().rev().zip(b[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let [a, b] = [a, b].map(|plants| {
        let keys = plants[head..plants.len() - tail]
            .iter()
            .map(|it| ([it.position.x, it.position.y, it.height_m].map(f32::to_bits), it.kind));
        keys.collect::<std::collections::BTreeSet<_>>()
    });
    a.symmetric_difference(&b).map(|([x, z, _], _)| Vec2::new(f32::from_bits(*x), f32::from_bits(*z))).collect()
}
