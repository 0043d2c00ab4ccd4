//! Water for a real place, whose valleys may lie anywhere: a lake on the valley floor, and ponds where water gathers.

use super::{
    Generator, Noise,
    lake::{LakeSite, mainland},
    runoff::{Runoff, inland},
    water::{Pool, dig_pool, steepness},
};
use crate::land::{Grid, NO_WATER_M};
use base::{
    math::{least, smoothstep},
    random::KeyedRng,
};
use glam::Vec2;

/// Ponds keep this far from the map's edge.
const POND_MARGIN_M: f32 = 45.0;
/// A spring keeps this far from the edge and from other water.
const SPRING_MARGIN_M: f32 = 30.0;

/// What a site for a pond must have.
struct PondRule {
    least_catchment_m2: f32,
    steepest: f32,
    /// From other water, in pond spacings.
    clearance: f32,
}

/// Ponds crowd where much water passes. Later rules water what is left dry, so that no animal has far to walk.
const POND_RULES: [PondRule; 3] = [
    PondRule { least_catchment_m2: 40_000.0, steepest: 0.2, clearance: 0.6 },
    PondRule { least_catchment_m2: 4000.0, steepest: 0.2, clearance: 0.95 },
    PondRule { least_catchment_m2: 500.0, steepest: 0.28, clearance: 1.2 },
];

/// Digs the lake and the ponds. Returns the water levels.
pub(super) fn dig(generator: &Generator, heights_m: &mut Grid<f32>) -> (Grid<f32>, Vec<Pool>) {
    let rng = generator.rng("water");
    let runoff = Runoff::of(heights_m, rng);
    let lake = LakeSite::find(rng.purpose("lake"), heights_m, &runoff, generator.lake_size);
    let mut ponds = ponds(rng.purpose("ponds"), heights_m, &runoff, &lake, generator.pond_spacing_m);
    let mut water_m = heights_m.map(|_| NO_WATER_M);
    lake.dig(rng.purpose("lake"), heights_m, &mut water_m);
    for (index, pond) in ponds.iter().enumerate() {
        dig_pool(rng.index(index), pond, heights_m, &mut water_m);
    }
    if let Some(spring) = spring(heights_m, &water_m) {
        dig_pool(rng.purpose("spring"), &spring, heights_m, &mut water_m);
        ponds.push(spring);
    }
    (water_m, [lake.pool].into_iter().chain(ponds).collect())
}

/// The wettest sites first, each clear of those before it.
fn ponds(rng: KeyedRng, heights_m: &Grid<f32>, runoff: &Runoff, lake: &LakeSite, spacing_m: f32) -> Vec<Pool> {
    // Without it, the ponds of a smooth slope would line up along its foot.
    let clay = Noise::new(rng, 0.6 * spacing_m, 2);
    let mut ponds = Vec::new();
    // The distance to the nearest pond, as far as any rule asks.
    let mut gaps_m = heights_m.map(|_| f32::MAX);
    for rule in POND_RULES {
        let sites =
            inland(heights_m, POND_MARGIN_M).filter(|&index| runoff.catchments_m2[index] >= rule.least_catchment_m2);
        let sites = sites.filter(|&index| !lake.is_near(heights_m.position(index)));
        let rated = sites.filter_map(|index| {
            let site = heights_m.position(index);
            let slope = steepness(heights_m, site);
            // The topographic wetness index of Beven and Kirkby (1979), with a liking for hollows.
            let wetness = libm::logf(runoff.catchments_m2[index] / (slope + 0.02)) + runoff.hollows_m[index].min(2.0);
            // Every slope drains most at the map's edge.
            let to_edge_m = site.min(heights_m.size_m() - site).min_element();
            (slope < rule.steepest)
                .then(|| (wetness + 2.0 * clay.at(site) - 2.5 * smoothstep(spacing_m, 0.0, to_edge_m), index))
        });
        let mut rated: Vec<(f32, usize)> = rated.collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, index) in rated {
            if gaps_m.values()[index] < rule.clearance * spacing_m {
                continue;
            }
            let centre = heights_m.position(index);
            let rng = rng.purpose("pond").index(index);
            ponds.push(Pool { centre, radius_m: rng.between(11.0, 21.0) });
            // Each keeps others off by its own measure, or those along a stream would be evenly spaced.
            let aloofness = rng.purpose("clearance").between(0.7, 1.3);
            for other in heights_m.indices_around(centre, POND_RULES[2].clearance * spacing_m * aloofness) {
                let gap_m = heights_m.position(other).distance(centre) / aloofness;
                gaps_m.values_mut()[other] = gaps_m.values()[other].min(gap_m);
            }
        }
    }
    ponds
}

/// Where cliffs cut the animals' ground off from all water, a small pond on its gentlest spot.
fn spring(heights_m: &Grid<f32>, water_m: &Grid<f32>) -> Option<Pool> {
    let mainland = mainland(heights_m.clone(), water_m.clone());
    let sites = || {
        inland(&mainland, SPRING_MARGIN_M)
            .filter(|&index| mainland.values()[index])
            .map(|index| mainland.position(index))
    };
    if sites().any(|site| *water_m.nearest(site) > *heights_m.nearest(site) - 0.3) {
        return None;
    }
    let is_dry =
        |&site: &Vec2| water_m.indices_around(site, SPRING_MARGIN_M).all(|index| water_m.values()[index] == NO_WATER_M);
    least(sites().filter(is_dry), |&site| steepness(heights_m, site)).map(|centre| Pool { centre, radius_m: 9.0 })
}
