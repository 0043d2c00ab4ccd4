//! The camera that stays with one animal: behind it, or circling it.

use super::{CameraInput, middle_of, pose::constrain, smoothing_share};
use base::math::lift;
use film::Lens;
use glam::{Vec2, Vec3, Vec3Swizzles};
use wild::{
    life::{AnimalId, Valley},
    tracks::Figure,
};

const FOCAL_MM: f32 = 30.0;
const CIRCLING_RAD_PER_S: f32 = 0.14;
/// After the player has turned the camera, it keeps that side for this long.
const MANUAL_HOLD_SECONDS: f32 = 4.0;
/// Following from a little to one side shows more of an animal than its tail.
const QUARTER_RAD: f32 = 0.75;
/// Grass and ferns would hide a small animal from any lower.
const LOWEST_M: f32 = 1.0;

pub(crate) struct FollowCamera {
    pub(crate) animal: AnimalId,
    pub(crate) is_circling: bool,
    /// From the animal to the camera.
    bearing_rad: f32,
    elevation_rad: f32,
    /// In the animal's own heights.
    distance: f32,
    target: Option<Vec3>,
    untouched_seconds: f32,
}

impl FollowCamera {
    /// Starts on the side that `lens` is on, or the nearest from which the animal can be seen.
    pub(super) fn new(figure: &Figure, is_circling: bool, lens: &Lens, valley: &Valley) -> Self {
        let target = middle_of(figure, valley);
        let bearing_rad = (lens.position.xz() - target.xz()).to_angle();
        let at = |turn_rad: f32| Self {
            animal: figure.id,
            is_circling,
            bearing_rad: bearing_rad + turn_rad,
            elevation_rad: 0.24,
            distance: 6.0,
            target: None,
            untouched_seconds: 0.0,
        };
        let mut sides = [0.0, 0.7, -0.7, 1.5, -1.5, 2.3, -2.3, 3.1].into_iter().map(at);
        sides.find(|it| film::can_see(valley.scenery(), it.position(target, figure, valley), target)).unwrap_or(at(0.0))
    }

    pub(super) fn zoom(&mut self, notches: f32) {
        self.distance = (self.distance * 0.87f32.powf(notches)).clamp(2.5, 120.0);
    }

    /// `speed` is the valley's, so that the camera keeps up at any.
    pub(super) fn advance(
        &mut self,
        figure: &Figure,
        camera_input: &CameraInput,
        valley: &Valley,
        seconds: f32,
        speed: f32,
    ) -> Lens {
        let turn_rad = camera_input.turn_rad_per_s * seconds;
        self.untouched_seconds = if turn_rad == Vec2::ZERO { self.untouched_seconds + seconds } else { 0.0 };
        self.zoom(camera_input.thrust.z * seconds * 6.0);
        self.bearing_rad += turn_rad.x - camera_input.thrust.x * seconds;
        self.elevation_rad = (self.elevation_rad - turn_rad.y + camera_input.thrust.y * seconds).clamp(0.0, 1.45);
        if self.is_circling {
            self.bearing_rad += CIRCLING_RAD_PER_S * seconds * speed.min(1.0);
        } else if self.untouched_seconds > MANUAL_HOLD_SECONDS {
            let side = Vec2::from_angle(self.bearing_rad);
            let from_behind_rad = side.angle_to(-Vec2::from_angle(figure.heading_rad));
            let off_rad = from_behind_rad - from_behind_rad.clamp(-QUARTER_RAD, QUARTER_RAD);
            self.bearing_rad += off_rad * smoothing_share(seconds * speed.min(1.0) * figure.speed_mps.min(3.0), 5.0);
        }
        let middle = middle_of(figure, valley);
        let target =
            self.target.map_or(middle, |last| last.lerp(middle, smoothing_share(seconds * speed.max(1.0), 0.12)));
        self.target = Some(target);
        let mut lens = Lens::looking_at(self.position(target, figure, valley), target, FOCAL_MM);
        lens.f_number = 5.6;
        lens.field_m = 25.0;
        lens
    }

    fn position(&self, target: Vec3, figure: &Figure, valley: &Valley) -> Vec3 {
        let height_m = valley.species()[figure.species].size().height_m * figure.build.scale;
        let reach_m = Vec2::from_angle(self.elevation_rad) * self.distance * height_m.max(0.45);
        let spot = target.xz() + Vec2::from_angle(self.bearing_rad) * reach_m.x;
        let lowest_m = valley.terrain().land.surface_m(spot) + LOWEST_M;
        constrain(lift(spot, (target.y + reach_m.y).max(lowest_m)), valley.terrain())
    }
}
