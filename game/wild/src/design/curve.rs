//! Lines on the map that a maker has drawn.

use glam::Vec2;

/// Points about `step_m` apart on the Catmull-Rom spline through `keys`. A closed one ends where it begins.
pub fn spline(keys: &[Vec2], is_closed: bool, step_m: f32) -> Vec<Vec2> {
    let count = keys.len() as isize;
    let key = |place: isize| keys[if is_closed { place.rem_euclid(count) } else { place.clamp(0, count - 1) } as usize];
    let legs = if is_closed { count } else { count - 1 };
    let mut points = Vec::new();
    for leg in 0..legs {
        let [before, from, to, after] = [-1, 0, 1, 2].map(|offset| key(leg + offset));
        let length_m = from.distance(to);
        // A short leg beside a long one would otherwise loop.
        let [leaving, arriving] = [to - before, after - from].map(|way| (way / 2.0).clamp_length_max(length_m));
        let steps = (length_m / step_m).ceil();
        points.extend((0..steps as usize).map(|step| {
            let along = step as f32 / steps;
            let bend = (leaving * (1.0 - along) - arriving * along) * along * (1.0 - along);
            from.lerp(to, base::math::smoothstep(0.0, 1.0, along)) + bend
        }));
    }
    points.extend((count > 0).then(|| key(legs)));
    points
}

pub fn length_m(line: &[Vec2]) -> f32 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// So many points, two at least, at equal distances along a line from end to end.
pub fn evenly(line: &[Vec2], count: usize) -> Vec<Vec2> {
    let gap_m = length_m(line) / (count.max(2) - 1) as f32;
    let mut points = Vec::from_iter(line.first().copied());
    let mut behind_m = 0.0;
    for pair in line.windows(2) {
        let leg_m = pair[0].distance(pair[1]);
        while points.len() + 1 < count && (points.len() as f32 * gap_m) < behind_m + leg_m {
            points.push(pair[0].move_towards(pair[1], points.len() as f32 * gap_m - behind_m));
        }
        behind_m += leg_m;
    }
    points.extend(line.last());
    points
}

/// How far along a segment, from 0 to 1, it passes nearest to `point`.
pub(super) fn share_along(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(1e-6)).clamp(0.0, 1.0)
}

/// The distance to a closed line, which is negative within it.
pub(super) fn signed_distance_m(ring: &[Vec2], point: Vec2) -> f32 {
    let mut nearest_m2 = f32::MAX;
    let mut is_inside = false;
    for (&from, &to) in ring.iter().zip(&ring[1..]) {
        nearest_m2 = nearest_m2.min(from.lerp(to, share_along(from, to, point)).distance_squared(point));
        let crosses_row = (from.y > point.y) != (to.y > point.y);
        is_inside ^= crosses_row && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x);
    }
    nearest_m2.sqrt() * if is_inside { -1.0 } else { 1.0 }
}
