use super::microphone::spatialise;
use base::math::{lift, smoothstep};
use film::{Lens, Moment};
use glam::{Vec2, Vec3, Vec3Swizzles};
use wild::{
    land::{Land, NO_WATER_M},
    weather::Conditions,
};

const WATER_EARSHOT_M: f32 = 90.0;
/// Water is looked for again when the lens has moved this far.
const STALE_M: f32 = 2.0;

/// The place that is being listened to. Amounts run from 0 to 1.
pub(super) struct Surroundings {
    pub conditions: Conditions,
    /// Between the lens and what it looks at.
    pub spot: Vec2,
    pub wind: f32,
    pub leaves: f32,
    /// 1 high in the air, where the small sounds of the ground are lost.
    pub altitude: f32,
    /// 1 in slow motion, where the world falls back behind the subject.
    pub slow_motion: f32,
    pub waters: NearbyWater,
}

#[derive(Clone, Copy)]
pub(super) struct NearbyWater {
    pub stream: WaterSound,
    pub shore: WaterSound,
    /// The lens and its focus when they were found.
    found_from: [Vec3; 2],
}

#[derive(Clone, Copy)]
pub(super) struct WaterSound {
    pub level: f32,
    pub pan: f32,
}

impl Surroundings {
    pub fn of(land: &Land, moment: &Moment, speed: f32, last: Option<&Self>) -> Self {
        let lens = &moment.lens;
        let conditions = moment.conditions;
        // A long lens brings its subject's surroundings near. A wide one hears its own.
        let reach_m = lens.focus_m.min(400.0) * smoothstep(0.35, 0.1, lens.half_width());
        let ears = [lens.position, lens.position + lens.forward() * reach_m];
        let spot = ears[1].xz();
        let altitude = smoothstep(8.0, 90.0, ears[1].y - land.surface_m(spot))
            .max(0.6 * smoothstep(8.0, 90.0, lens.position.y - land.surface_m(lens.position.xz())));
        let sounds = land.biomes_at(spot).map(|(biome, share)| Vec2::new(biome.sound.wind, biome.sound.leaves) * share);
        let [wind, leaves] = sounds.sum::<Vec2>().to_array();
        let is_fresh = |waters: &NearbyWater| (0..2).all(|ear| waters.found_from[ear].distance(ears[ear]) < STALE_M);
        Self {
            conditions,
            spot,
            wind: wind + (0.85 - wind).max(0.0) * altitude,
            leaves: leaves * (0.35 + 0.65 * land.region.foliage.in_leaf.at(conditions.year)),
            altitude,
            slow_motion: smoothstep(0.9, 0.45, speed),
            waters: last
                .map(|last| last.waters)
                .filter(is_fresh)
                .unwrap_or_else(|| NearbyWater::near(land, lens, ears)),
        }
    }
}

impl NearbyWater {
    fn near(land: &Land, lens: &Lens, ears: [Vec3; 2]) -> Self {
        let levels = &land.water_m;
        let spacing_m = land.water_m.spacing_m();
        // For running water and for the shore: the power that arrives, and that times its side.
        let mut sums = [Vec2::ZERO; 2];
        for ear in ears {
            for index in levels.indices_around(ear.xz(), WATER_EARSHOT_M) {
                let level_m = levels.values()[index];
                let depth_m = level_m - land.heights_m.values()[index];
                if !(0.0..0.8).contains(&depth_m) {
                    continue;
                }
                let point = levels.position(index);
                let falls = |step: Vec2| {
                    let beside_m = *levels.nearest(point + step * spacing_m);
                    beside_m > NO_WATER_M && beside_m != level_m
                };
                let is_still = !falls(Vec2::X) && !falls(Vec2::Y);
                let distance_m = ear.distance(lift(point, level_m));
                let power =
                    spacing_m.powi(2) / (distance_m.powi(2) + 40.0) * smoothstep(WATER_EARSHOT_M, 30.0, distance_m);
                sums[usize::from(is_still)] += Vec2::new(1.0, spatialise(lens, lift(point, level_m)).pan) * power;
            }
        }
        let [stream, shore] =
            sums.map(|sum| WaterSound { level: (sum.x / 3.0).sqrt().min(1.0), pan: 0.7 * sum.y / sum.x.max(1e-6) });
        Self { stream, shore, found_from: ears }
    }
}
