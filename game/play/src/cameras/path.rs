//! A smooth flight through keyframes.

use super::pose::{CameraPose, STEEPEST_RAD, constrain};
use film::Lens;
use glam::Vec3;
use wild::land::Terrain;

pub(crate) const MOST_KEYFRAMES: usize = 24;

/// A position; then yaw, pitch and the logarithm of the focal length.
type ControlPoint = [Vec3; 2];

#[derive(Default)]
pub(crate) struct KeyframePath {
    /// Each with the second at which the camera passes it.
    keys: Vec<(f32, ControlPoint)>,
}

impl KeyframePath {
    pub(crate) fn positions(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.keys.iter().map(|(_, point)| point[0])
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.keys.last().map_or(0.0, |key| key.0)
    }

    pub(crate) fn add(&mut self, lens: &Lens) {
        let CameraPose { position, yaw_rad, pitch_rad } = CameraPose::of(lens);
        let mut aim = Vec3::new(yaw_rad, pitch_rad, lens.focal_mm.ln());
        let seconds = self.keys.last().map_or(0.0, |&(seconds, [last_position, last_aim])| {
            // The short way round.
            aim.x = last_aim.x + glam::Vec2::from_angle(last_aim.x).angle_to(glam::Vec2::from_angle(yaw_rad));
            let travel_seconds = 0.7 * position.distance(last_position).sqrt();
            seconds + 1.5 + travel_seconds.max(2.5 * aim.distance(last_aim)).min(10.0)
        });
        self.keys.push((seconds, [position, aim]));
    }

    /// None once the flight is over.
    pub(super) fn lens(&self, seconds: f32, terrain: &Terrain) -> Option<Lens> {
        let leg = self.keys.windows(2).position(|ends| seconds < ends[1].0)?;
        let (start, from) = self.keys[leg];
        let (end, to) = self.keys[leg + 1];
        let along = (seconds - start) / (end - start);
        let [position, aim] = [0, 1].map(|part| {
            let out = self.slope(leg, part) * (end - start);
            let into = self.slope(leg + 1, part) * (end - start);
            let ease = along * along * (3.0 - 2.0 * along);
            from[part].lerp(to[part], ease) + (out * (1.0 - along) - into * along) * along * (1.0 - along)
        });
        let pitch_rad = aim.y.clamp(-STEEPEST_RAD, STEEPEST_RAD);
        Some(
            CameraPose { position: constrain(position, terrain), yaw_rad: aim.x, pitch_rad }
                .lens(aim.z.exp().clamp(8.0, 1e3)),
        )
    }

    /// The camera starts and ends at rest.
    fn slope(&self, key: usize, part: usize) -> Vec3 {
        let neighbours = key.checked_sub(1).map(|before| self.keys[before]).zip(self.keys.get(key + 1));
        neighbours.map_or(Vec3::ZERO, |(before, after)| (after.1[part] - before.1[part]) / (after.0 - before.0))
    }
}
