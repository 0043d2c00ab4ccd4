//! What the ground hides from the lens, so that it need not be drawn.

use crate::frustum::Frustum;
use glam::{Vec2, Vec3, Vec3Swizzles};
use wild::land::Grid;

const COLUMNS: usize = 64;
const FIRST_RING_M: f32 = 2.0;
/// Each ring is about 6% further off than the last.
const RINGS_PER_DOUBLING: f32 = 12.0;
const RINGS: usize = 128;
/// The ground is drawn in cells of several pixels, which can cut this much off a ridge.
const MARGIN_PX: f32 = 7.0;
/// A view that looks steeply down spreads wider than this, to each side at a distance of 1, and has little to hide.
const WIDEST_SPREAD: f32 = 3.0;

/// The steepest slope from the eye to any ground within each distance, in a fan of directions over the picture.
#[derive(Default)]
pub struct Horizon {
    eye: Vec3,
    /// On the map.
    forward: Vec2,
    /// Half the fan's width at a distance of 1.
    spread: f32,
    /// By ring. With none, nothing is hidden.
    slopes: Vec<[f32; COLUMNS + 1]>,
}

impl Horizon {
    pub fn new(frustum: &Frustum, heights_m: &Grid<f32>) -> Self {
        let eye = frustum.eye;
        let rays = frustum.corner_rays().map(|ray| ray.xz());
        let forward = rays.iter().sum::<Vec2>().normalize_or(Vec2::X);
        let spread_of = |ray: &Vec2| forward.perp_dot(*ray).abs() / forward.dot(*ray).max(1e-6);
        let spread = rays.iter().map(spread_of).fold(0.0, f32::max);
        if spread > WIDEST_SPREAD || eye.y < heights_m.sample(eye.xz()) {
            return Self::default();
        }
        let margin = MARGIN_PX / frustum.focal_px();
        let mut steepest = [f32::MIN; COLUMNS + 1];
        let ring = |ring: usize| {
            let ahead_m = FIRST_RING_M * (ring as f32 / RINGS_PER_DOUBLING).exp2();
            for (column, steepest) in steepest.iter_mut().enumerate() {
                let aside = spread * (2.0 * column as f32 / COLUMNS as f32 - 1.0);
                let point = eye.xz() + (forward + forward.perp() * aside) * ahead_m;
                if point.min_element() > 0.0 && point.max_element() < heights_m.size_m() {
                    *steepest = steepest.max((heights_m.sample(point) - eye.y - 0.05) / ahead_m - margin);
                }
            }
            steepest
        };
        Self { eye, forward, spread, slopes: (0..RINGS).map(ring).collect() }
    }

    pub fn hides(&self, low: Vec3, high: Vec3) -> bool {
        let centre = (low.midpoint(high) - self.eye).xz();
        let half_m = (high - low).xz() / 2.0;
        let span = |axis: Vec2| [-1.0, 1.0].map(|side| axis.dot(centre) + side * axis.abs().dot(half_m));
        let [near_m, far_m] = span(self.forward);
        if near_m <= FIRST_RING_M || self.slopes.is_empty() {
            return false;
        }
        let ring = ((near_m / FIRST_RING_M).log2() * RINGS_PER_DOUBLING) as usize;
        let rise_m = high.y - self.eye.y;
        let slope = (rise_m / near_m).max(rise_m / far_m);
        let [first_m, last_m] = span(self.forward.perp());
        let column = |aside: f32| ((aside / self.spread + 1.0) * COLUMNS as f32 / 2.0).clamp(0.0, COLUMNS as f32);
        let first = column((first_m / near_m).min(first_m / far_m)) as usize;
        let last = column((last_m / near_m).max(last_m / far_m)).ceil() as usize;
        self.slopes[ring.min(RINGS - 1)][first..=last].iter().all(|&steepest| steepest > slope)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frustum::ClipRange;
    use base::{math::lift, random::KeyedRng};
    use film::Lens;
    use glam::UVec2;

    #[test]
    fn it_hides_much_of_a_hilly_land_and_nothing_that_a_ray_reaches() {
        let heights_m = Grid::from_fn(257, 2.0, |point| 9.0 * (point.x / 37.0).sin() + 7.0 * (point.y / 23.0).cos());
        let over = |point: Vec2, height_m: f32| lift(point, heights_m.sample(point) + height_m);
        let mut seen = 0;
        let mut hidden = 0;
        for seed in 0..40 {
            let rng = KeyedRng::new(seed);
            let eye = over(rng.in_square() * 512.0, rng.index(1).between(0.5, 12.0));
            let aim = over(rng.index(2).in_square() * 512.0, 1.0);
            let lens = Lens::looking_at(eye, aim, rng.index(3).between(15.0, 200.0));
            let frustum = Frustum::through(&lens, UVec2::new(960, 540), ClipRange::of(&lens));
            let horizon = Horizon::new(&frustum, &heights_m);
            for rng in (0..2000).map(|index| rng.purpose("box").index(index)) {
                let low = over(rng.in_square() * 500.0, 0.0);
                let high = low + rng.index(1).between(0.2, 10.0);
                let top = low.midpoint(high).with_y(high.y);
                if !frustum.sees_sphere(top, 0.0) {
                    continue;
                }
                seen += 1;
                if horizon.hides(low, high) {
                    hidden += 1;
                    let mut ray = (0..=1000).map(|step| eye.lerp(top, step as f32 / 1000.0));
                    assert!(ray.any(|point| point.y < heights_m.sample(point.xz())), "seed {seed}: {top} from {eye}");
                }
            }
        }
        assert!(hidden * 4 > seen, "{hidden} of {seen}");
    }
}
