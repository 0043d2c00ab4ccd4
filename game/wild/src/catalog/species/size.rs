use glam::Vec2;

const GRAVITY_MPS2: f32 = 9.81;
/// A standing animal keeps the beat of this Froude number, so that a foot is always about to step.
const IDLE_FROUDE: f32 = 0.05;
/// A stride must fit in a figure's trail, and outlast a tick.
const SLOWEST_CADENCE_HZ: f32 = 0.6;
const FASTEST_CADENCE_HZ: f32 = 6.0;

/// The measures of a body that steering, gaits and cameras go by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Size {
    /// The height of the hip in motion.
    pub hip_m: f32,
    /// To the top of the head, horns aside.
    pub height_m: f32,
    /// From the middle of the body to the nose.
    pub reach_m: f32,
    /// Forward and up.
    pub eye_m: Vec2,
}

impl Size {
    pub fn scaled(self, scale: f32) -> Self {
        Self {
            hip_m: self.hip_m * scale,
            height_m: self.height_m * scale,
            reach_m: self.reach_m * scale,
            eye_m: self.eye_m * scale,
        }
    }

    /// Speed made independent of size: animals of one Froude number use one gait.
    pub fn froude(&self, speed_mps: f32) -> f32 {
        speed_mps * speed_mps / (GRAVITY_MPS2 * self.hip_m)
    }

    /// Strides a second, from the stride length of Alexander and Jayes (1983).
    pub fn cadence_hz(&self, speed_mps: f32) -> f32 {
        let froude = self.froude(speed_mps).max(IDLE_FROUDE);
        let stride_m = 2.3 * self.hip_m * libm::powf(froude, 0.3);
        ((froude * GRAVITY_MPS2 * self.hip_m).sqrt() / stride_m).clamp(SLOWEST_CADENCE_HZ, FASTEST_CADENCE_HZ)
    }
}
