//! Steering behaviours, after Reynolds (1999). Each returns an acceleration in m/s² and moves nothing.

use base::math::least;
use glam::Vec2;

/// How long an animal takes to reach the velocity that it wants.
pub(crate) const RESPONSE_SECONDS: f32 = 0.5;
/// How far ahead an animal watches its step.
const LOOK_AHEAD_SECONDS: f32 = 0.9;
const WAYPOINT_RADIUS_M: f32 = 1.2;

/// A body as steering sees it.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub position: Vec2,
    /// Of length 1.
    pub forward: Vec2,
    pub speed_mps: f32,
}

impl Mover {
    pub fn velocity(&self) -> Vec2 {
        self.forward * self.speed_mps
    }

    pub(crate) fn reach(&self, wanted_velocity: Vec2) -> Vec2 {
        (wanted_velocity - self.velocity()) / RESPONSE_SECONDS
    }
}

/// Straight at `target`, without slowing.
pub fn seek(me: &Mover, target: Vec2, pace_mps: f32) -> Vec2 {
    me.reach((target - me.position).normalize_or_zero() * pace_mps)
}

/// Straight away from `threat`; straight on if they share a spot.
pub fn flee(me: &Mover, threat: Vec2, pace_mps: f32) -> Vec2 {
    me.reach((me.position - threat).normalize_or(me.forward) * pace_mps)
}

/// To `target`, slowing so as to stop on it.
pub fn arrive(me: &Mover, target: Vec2, pace_mps: f32) -> Vec2 {
    me.reach(closing_velocity(target - me.position).clamp_length_max(pace_mps))
}

fn closing_velocity(gap: Vec2) -> Vec2 {
    gap / (3.0 * RESPONSE_SECONDS)
}

/// To where `quarry` will be when the gap is closed, looking at most 1.5 s ahead.
pub fn pursue(me: &Mover, quarry: &Mover, pace_mps: f32) -> Vec2 {
    let seconds = (me.position.distance(quarry.position) / pace_mps.max(0.1)).min(1.5);
    seek(me, quarry.position + quarry.velocity() * seconds, pace_mps)
}

/// To the place `offset_m` ahead and to the right of `leader`, then along with it.
pub fn offset_pursue(me: &Mover, leader: &Mover, offset_m: Vec2, pace_mps: f32) -> Vec2 {
    let place = leader.position + leader.forward.rotate(offset_m);
    me.reach((leader.velocity() + closing_velocity(place - me.position) * 0.4).clamp_length_max(pace_mps))
}

/// Toward the point at `angle_rad` on a circle ahead. A slowly drifting angle gives a stroll with small turns.
pub fn wander(me: &Mover, angle_rad: f32, pace_mps: f32) -> Vec2 {
    let ahead = Vec2::X + Vec2::from_angle(angle_rad) * 0.25;
    seek(me, me.position + me.forward.rotate(ahead), pace_mps)
}

/// Away from each neighbour nearer than `space_m`, harder the nearer it is.
pub fn separation(me: &Mover, neighbours: impl Iterator<Item = Vec2>, space_m: f32) -> Vec2 {
    let push = |neighbour: Vec2| {
        let away = me.position - neighbour;
        away.normalize_or(me.forward.perp()) * (1.0 - away.length() / space_m).max(0.0)
    };
    neighbours.map(push).sum::<Vec2>() * (1.0 + me.speed_mps) / RESPONSE_SECONDS
}

/// The three urges of a flock, summed over neighbours one at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flock {
    count: f32,
    offsets: Vec2,
    velocities: Vec2,
    crowding: Vec2,
}

impl Flock {
    /// `offset` is from oneself to the neighbour.
    #[inline]
    pub fn add(&mut self, offset: Vec2, velocity: Vec2) {
        let squared = offset.length_squared();
        self.count += 1.0;
        self.offsets += offset;
        self.velocities += velocity;
        self.crowding -= offset * (1.0 / (squared * squared + 1.0));
    }

    /// Toward the neighbours' middle. Like the other two, it is zero if there are none.
    pub fn cohesion(&self) -> Vec2 {
        self.offsets / self.count.max(1.0)
    }

    /// The neighbours' mean velocity.
    pub fn alignment(&self) -> Vec2 {
        self.velocities / self.count.max(1.0)
    }

    /// Away from the nearest of them.
    pub fn avoidance(&self) -> Vec2 {
        self.crowding / self.count.max(1.0)
    }
}

/// How far ahead [`avoid_obstacles`] and [`avoid_ground`] look.
pub fn look_ahead_m(me: &Mover) -> f32 {
    1.2 + me.speed_mps * LOOK_AHEAD_SECONDS
}

/// Sideways from the first circle, given as centre and radius, that the body would touch. Zero if none.
pub fn avoid_obstacles(me: &Mover, half_width_m: f32, circles: impl Iterator<Item = (Vec2, f32)>) -> Vec2 {
    let local = circles.map(|(centre, radius_m)| {
        let offset = centre - me.position;
        (offset.dot(me.forward), offset.dot(me.forward.perp()), radius_m + half_width_m)
    });
    let in_the_way = local.filter(|&(ahead_m, aside_m, clear_m)| {
        ahead_m > 0.0 && ahead_m < look_ahead_m(me) + clear_m && aside_m.abs() < clear_m
    });
    least(in_the_way, |circle| circle.0).map_or(Vec2::ZERO, |(ahead_m, aside_m, clear_m)| {
        let swerve = (clear_m - aside_m.abs() + 0.3) / ahead_m.max(0.5);
        me.forward.perp() * -aside_m.signum() * swerve * me.speed_mps * 3.0 / RESPONSE_SECONDS
    })
}

/// Onto the nearest bearing whose ground is walkable. Zero if the ground ahead is.
pub fn avoid_ground(me: &Mover, pace_mps: f32, is_walkable: impl Fn(Vec2) -> bool) -> Vec2 {
    // A runner needs room to brake as well.
    let feeler_m = look_ahead_m(me) + me.speed_mps * me.speed_mps / 30.0;
    let is_open = |along: Vec2| {
        let ahead = [0.3, 0.65, 1.0].map(|share| along * feeler_m * share);
        // Whiskers keep it a little way off an edge that it runs along.
        let aside = [-0.15, 0.15].map(|share| (along * 0.65 + along.perp() * share) * feeler_m);
        ahead.iter().chain(&aside).all(|&offset| is_walkable(me.position + offset))
    };
    if is_open(me.forward) {
        return Vec2::ZERO;
    }
    let turns_rad = [0.5, -0.5, 1.0, -1.0, 1.6, -1.6, 2.3, -2.3];
    let open = turns_rad.iter().map(|&turn| me.forward.rotate(Vec2::from_angle(turn))).find(|&along| is_open(along));
    let along = open.unwrap_or(-me.forward);
    me.reach(along * pace_mps * along.dot(me.forward).clamp(0.4, 0.8))
}

/// Seeks each waypoint from `next` on, counting them off, and arrives at the last. Brakes if there is none.
pub fn follow_path(me: &Mover, waypoints: &[Vec2], next: &mut usize, pace_mps: f32) -> Vec2 {
    let near_m = WAYPOINT_RADIUS_M.max(me.speed_mps * RESPONSE_SECONDS);
    while *next + 1 < waypoints.len() && me.position.distance(waypoints[*next]) < near_m {
        *next += 1;
    }
    match waypoints.get(*next..) {
        Some([last]) => arrive(me, *last, pace_mps),
        Some([waypoint, ..]) => seek(me, *waypoint, pace_mps),
        _ => brake(me),
    }
}

/// `drive`, turned along the edge of a circle round `centre` and a little out of it, if it leads inward.
pub(crate) fn skirt(me: &Mover, drive: Vec2, centre: Vec2) -> Vec2 {
    let wanted = me.velocity() + drive * RESPONSE_SECONDS;
    let outward = (me.position - centre).normalize_or(Vec2::X);
    if wanted.dot(outward) >= 0.0 {
        return drive;
    }
    let side = outward.perp_dot(wanted + me.velocity()).signum();
    me.reach((outward.perp() * side + outward * 0.2) * wanted.length())
}

pub fn brake(me: &Mover) -> Vec2 {
    me.reach(Vec2::ZERO)
}

/// The weighted, prioritised, truncated running sum: each `(weight, acceleration)`, most urgent first,
/// gets what the earlier ones have left of `most_mps2`.
pub fn combine(most_mps2: f32, urges: impl IntoIterator<Item = (f32, Vec2)>) -> Vec2 {
    urges.into_iter().fold(Vec2::ZERO, |sum, (weight, urge)| {
        sum + (urge * weight).clamp_length_max((most_mps2 - sum.length()).max(0.0))
    })
}
