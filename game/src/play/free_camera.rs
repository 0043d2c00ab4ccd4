use super::controls::Controls;
use film::Lens;
use glam::{EulerRot, Quat, Vec2, Vec3, Vec3Swizzles};
use wild::{land::Terrain, math::lift};

const FOCAL_MM: f32 = 20.0;
const LOOK_RAD_PER_PX: f32 = 0.003;
const CLEARANCE_M: f32 = 0.6;
const CEILING_M: f32 = 1000.0;

/// A camera that the player flies. It stays over the map, out of the ground and water, and out of trunks.
pub(super) struct FreeCamera {
    position: Vec3,
    yaw_rad: f32,
    pitch_rad: f32,
}

impl FreeCamera {
    /// Takes over from where the director's lens is.
    pub fn from_lens(lens: &Lens) -> Self {
        let (yaw_rad, pitch_rad, _) = lens.rotation.to_euler(EulerRot::YXZ);
        Self { position: lens.position, yaw_rad, pitch_rad }
    }

    pub fn fly(&mut self, controls: &Controls, terrain: &Terrain, seconds: f32) {
        self.yaw_rad -= controls.look_px.x * LOOK_RAD_PER_PX;
        self.pitch_rad = (self.pitch_rad - controls.look_px.y * LOOK_RAD_PER_PX).clamp(-1.5, 1.5);
        let (land, thrust) = (&terrain.land, controls.thrust());
        // A stroll near the ground, and a flight high above it.
        let speed_mps = (7.0 + (self.position.y - land.surface_m(self.position.xz())) * 0.7).min(150.0);
        let way = (self.rotation() * Vec3::new(thrust.x, 0.0, -thrust.z) + Vec3::Y * thrust.y).normalize_or_zero();
        let wanted = self.position + way * speed_mps * seconds;
        let mut spot = wanted.xz().clamp(Vec2::ZERO, Vec2::splat(land.size_m()));
        for plant in terrain
            .plants_near(spot, 4.0)
            .filter(|plant| plant.trunk_radius_m() > 0.0 && wanted.y < land.ground_m(plant.position) + plant.height_m)
        {
            let away = spot - plant.position;
            spot =
                plant.position + away.normalize_or(Vec2::X) * away.length().max(plant.trunk_radius_m() + CLEARANCE_M);
        }
        self.position =
            lift(spot, wanted.y.clamp(land.surface_m(spot) + CLEARANCE_M, land.surface_m(spot) + CEILING_M));
    }

    pub fn lens(&self) -> Lens {
        let mut lens = Lens::looking_at(self.position, self.position + self.rotation() * Vec3::NEG_Z * 30.0, FOCAL_MM);
        lens.rotation = self.rotation();
        lens
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw_rad, self.pitch_rad, 0.0)
    }
}
