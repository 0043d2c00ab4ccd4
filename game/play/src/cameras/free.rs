//! The camera that the player flies.

use super::{
    CameraInput,
    pose::{CameraPose, STEEPEST_RAD, WIDE_FOCAL_MM, constrain},
    smoothing_share,
};
use film::Lens;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::RangeInclusive;
use wild::land::Terrain;

/// How long the camera takes to answer. It keeps a clip smooth where the frames were few.
const GLIDE_SECONDS: f32 = 0.18;
const TURN_SECONDS: f32 = 0.06;
const PACE_PER_NOTCH: f32 = 1.25;

pub(crate) struct FreeCamera {
    pub(crate) pose: CameraPose,
    /// A multiple of the usual speed.
    pub(crate) pace: f32,
    velocity_mps: Vec3,
    turn_left_rad: Vec2,
}

/// The settings of photo mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PhotoLens {
    pub(crate) focal_mm: f32,
    pub(crate) focus_m: f32,
    pub(crate) f_number: f32,
}

impl FreeCamera {
    pub(crate) fn at(pose: CameraPose) -> Self {
        Self { pose, pace: 1.0, velocity_mps: Vec3::ZERO, turn_left_rad: Vec2::ZERO }
    }

    pub(super) fn change_pace(&mut self, notches: f32) {
        self.pace = (self.pace * PACE_PER_NOTCH.powf(notches)).clamp(0.05, 12.0);
    }

    pub(super) fn fly(&mut self, camera_input: &CameraInput, focal_mm: f32, terrain: &Terrain, seconds: f32) {
        // A long lens turns as much slower as it magnifies.
        self.turn_left_rad += camera_input.turn_rad_per_s * seconds * (WIDE_FOCAL_MM / focal_mm).min(1.0);
        let turn_rad = self.turn_left_rad * smoothing_share(seconds, TURN_SECONDS);
        self.turn_left_rad -= turn_rad;
        let pose = &mut self.pose;
        pose.yaw_rad = (pose.yaw_rad - turn_rad.x).rem_euclid(std::f32::consts::TAU);
        pose.pitch_rad = (pose.pitch_rad + turn_rad.y).clamp(-STEEPEST_RAD, STEEPEST_RAD);

        // A stroll near the ground, and a flight high above it.
        let height_m = pose.position.y - terrain.land.surface_m(pose.position.xz());
        let speed_mps = (7.0 + height_m.max(0.0) * 0.7).min(150.0) * self.pace;
        let thrust = camera_input.thrust;
        let way = (pose.rotation() * Vec3::new(thrust.x, 0.0, -thrust.z) + Vec3::Y * thrust.y).clamp_length_max(1.0);
        self.velocity_mps = self.velocity_mps.lerp(way * speed_mps, smoothing_share(seconds, GLIDE_SECONDS));
        if self.velocity_mps.length() < 0.02 && way == Vec3::ZERO {
            self.velocity_mps = Vec3::ZERO;
        }
        pose.position = constrain(pose.position + self.velocity_mps * seconds, terrain);
    }
}

impl PhotoLens {
    const FOCAL_MM: RangeInclusive<f32> = 10.0..=800.0;
    const FOCUS_M: RangeInclusive<f32> = 0.5..=3000.0;

    pub(super) fn of(lens: &Lens) -> Self {
        Self {
            focal_mm: lens.focal_mm.clamp(*Self::FOCAL_MM.start(), *Self::FOCAL_MM.end()),
            focus_m: lens.focus_m.clamp(*Self::FOCUS_M.start(), *Self::FOCUS_M.end()),
            f_number: lens.f_number,
        }
    }

    pub(crate) fn focus_at(&mut self, distance_m: f32) {
        self.focus_m = distance_m.clamp(*Self::FOCUS_M.start(), *Self::FOCUS_M.end());
    }

    pub(super) fn zoom(&mut self, notches: f32) {
        self.focal_mm = (self.focal_mm * 1.12f32.powf(notches)).clamp(*Self::FOCAL_MM.start(), *Self::FOCAL_MM.end());
    }

    pub(super) fn lens(self, pose: CameraPose) -> Lens {
        let mut lens = pose.lens(self.focal_mm);
        lens.focus_m = self.focus_m;
        lens.f_number = self.f_number;
        lens
    }
}
