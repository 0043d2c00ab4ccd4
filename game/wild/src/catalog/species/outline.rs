//! The room that a body takes.

use super::{
    Size,
    body::{Body, Bone},
};
use base::math::{lift, share_along};
use glam::{Vec2, Vec3};

/// The measures of a standing body that keep others out of it. Lengths run forward from its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Negative, since it lies behind the middle.
    pub rump_m: f32,
    pub breast_m: f32,
    pub nose_m: f32,
    pub half_width_m: f32,
    /// The heights of the trunk's two sides, and of the head.
    pub belly_m: f32,
    pub back_m: f32,
    pub head_m: f32,
}

/// All the points of the map that are within a radius of a line.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub from: Vec2,
    pub to: Vec2,
    pub radius_m: f32,
}

impl Outline {
    /// For a body that is known only by its size.
    pub(super) fn guessed(size: Size) -> Self {
        Self {
            rump_m: -0.6 * size.reach_m,
            breast_m: 0.5 * size.reach_m,
            nose_m: size.reach_m,
            half_width_m: 0.2 * size.reach_m,
            belly_m: 0.6 * size.hip_m,
            back_m: 1.15 * size.hip_m,
            head_m: size.eye_m.y,
        }
    }

    pub(super) fn of(body: &Body) -> Self {
        let mut low = Vec3::MAX;
        let mut high = Vec3::MIN;
        for mass in body.masses.iter().filter(|mass| matches!(mass.bone, Bone::Pelvis | Bone::Chest) && !mass.carve) {
            for (centre, radius) in [mass.from, mass.to].into_iter().zip(mass.radii_m) {
                let reach_m = radius.0 * Vec3::new(1.0, 1.0, mass.width);
                low = low.min(centre - reach_m);
                high = high.max(centre + reach_m);
            }
        }
        let fur_m = body.coat.fur_m.0 * 0.3;
        Self {
            rump_m: low.x - fur_m,
            breast_m: high.x + fur_m,
            nose_m: body.spine.nose.x.max(high.x + fur_m),
            half_width_m: high.z.max(0.001) + fur_m,
            belly_m: low.y,
            back_m: high.y,
            head_m: body.spine.nose.y,
        }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self {
            rump_m: self.rump_m * scale,
            breast_m: self.breast_m * scale,
            nose_m: self.nose_m * scale,
            half_width_m: self.half_width_m * scale,
            belly_m: self.belly_m * scale,
            back_m: self.back_m * scale,
            head_m: self.head_m * scale,
        }
    }

    /// The ground under its trunk, and with `has_head` under its neck and head too.
    pub fn standing(&self, position: Vec2, forward: Vec2, has_head: bool) -> Capsule {
        let radius_m = self.half_width_m;
        let rear_m = (self.rump_m + radius_m).min(0.0);
        let front_m = (if has_head { self.nose_m } else { self.breast_m } - radius_m).max(0.0);
        Capsule { from: position + forward * rear_m, to: position + forward * front_m, radius_m }
    }

    /// The ground that it covers when dead. It lies on its right side, with its belly and legs out to its left.
    pub fn fallen(&self, position: Vec2, forward: Vec2) -> Capsule {
        let radius_m = (self.back_m - self.belly_m) * 0.5;
        let middle = position - forward.perp() * radius_m * 0.5;
        let rear_m = (self.rump_m + radius_m).min(0.0);
        let front_m = (self.breast_m.midpoint(self.nose_m) - radius_m).max(0.0);
        Capsule { from: middle + forward * rear_m, to: middle + forward * front_m, radius_m }
    }
}

impl Capsule {
    /// The point of its line that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        self.from.lerp(self.to, share_along(lift(self.from, 0.0), lift(self.to, 0.0), lift(point, 0.0)))
    }

    /// The shortest move that takes it out of another. It is zero if they are apart.
    pub fn way_out_of(&self, other: &Self) -> Vec2 {
        let room_m = self.radius_m + other.radius_m;
        if self.is_plainly_clear_of(other, room_m) {
            return Vec2::ZERO;
        }
        let from_mine = [self.from, self.to].map(|end| end - other.nearest(end));
        let from_theirs = [other.from, other.to].map(|end| self.nearest(end) - end);
        let shorter = |a: Vec2, b: Vec2| if b.length_squared() < a.length_squared() { b } else { a };
        let gap = shorter(shorter(from_mine[0], from_mine[1]), shorter(from_theirs[0], from_theirs[1]));
        let aside = || (self.to - self.from).perp().normalize_or(Vec2::X);
        if self.is_astride(other) && other.is_astride(self) {
            // Their lines cross, and the end that is least far over must go back.
            return -gap - gap.normalize_or(aside()) * room_m;
        }
        let gap_m = gap.length();
        if gap_m >= room_m { Vec2::ZERO } else { gap.normalize_or(aside()) * (room_m - gap_m) }
    }

    /// A quick test along the line between their middles, which settles most pairs in a herd.
    fn is_plainly_clear_of(&self, other: &Self, room_m: f32) -> bool {
        const ROUNDING_M: f32 = 0.01;
        let line = ((other.from - self.from) + (other.to - self.to)) * 0.5;
        let spans = [self, other].map(|it| (it.to - it.from).dot(line).abs() * 0.5);
        line.length_squared() - spans[0] - spans[1] > (room_m + ROUNDING_M) * line.length()
    }

    fn is_astride(&self, other: &Self) -> bool {
        let along = other.to - other.from;
        along.perp_dot(self.from - other.from) * along.perp_dot(self.to - other.from) < 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use base::random::KeyedRng;

    #[test]
    fn the_way_out_leaves_two_capsules_just_touching() {
        let capsule = |rng: KeyedRng| Capsule {
            from: rng.index(0).in_disc(),
            to: rng.index(1).in_disc(),
            radius_m: rng.index(2).between(0.05, 0.3),
        };
        let gap_m = |a: &Capsule, b: &Capsule| {
            let points = (0..=200u8).map(|step| a.from.lerp(a.to, f32::from(step) / 200.0));
            points.map(|point| point.distance(b.nearest(point))).fold(f32::MAX, f32::min) - a.radius_m - b.radius_m
        };
        for seed in 0..500 {
            let [one, other] = [0, 1].map(|index| capsule(KeyedRng::new(seed).key(index as u32)));
            let way = one.way_out_of(&other);
            let moved = Capsule { from: one.from + way, to: one.to + way, ..one };
            assert!(gap_m(&moved, &other) > -0.01, "seed {seed}");
            assert!(way == Vec2::ZERO || gap_m(&moved, &other) < 0.01, "seed {seed}");
        }
    }
}
