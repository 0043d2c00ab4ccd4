use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use wild::land::{CameraPath, Land};

/// The width of a Super 35 sensor, which all focal lengths refer to.
const SENSOR_WIDTH_MM: f32 = 24.9;
/// The shape of frame that shots are composed for.
pub const ASPECT: f32 = 16.0 / 9.0;

/// Where the camera is and how it is set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lens {
    pub position: Vec3,
    /// The lens looks down its own -z, with y up.
    pub rotation: Quat,
    pub focal_mm: f32,
    pub f_number: f32,
    pub focus_m: f32,
    /// The radius round the point in focus that gets the sharpest shadows. Constant through a shot.
    pub field_m: f32,
    pub hide: Option<Hide>,
}

/// The leafy screen that a bush shot looks out through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hide {
    /// The way that its opening faces, as a lens would.
    pub facing: Quat,
    /// Half the width of the opening, over its distance.
    pub opening: f32,
    pub seed: u32,
}

impl Hide {
    pub fn new(facing: Quat, opening: f32, seed: u32) -> Self {
        Self { facing, opening, seed }
    }
}

impl Lens {
    /// Level, focused on `target`, and stopped down.
    pub fn looking_at(position: Vec3, target: Vec3, focal_mm: f32) -> Self {
        let focus_m = position.distance(target).max(0.5);
        Self {
            position,
            rotation: level_rotation(target - position),
            focal_mm,
            f_number: 11.0,
            focus_m,
            field_m: 45.0,
            hide: None,
        }
    }

    /// At a share of the way along a scene's camera path. It focuses further off, the higher it flies.
    pub fn on_path(path: &CameraPath, share: f32, land: &Land) -> Self {
        let (position, facing) = path.at(share);
        let above_m = position.y - land.surface_m(position.xz());
        Self::looking_at(position, position + facing * (above_m * 2.0).max(35.0), path.focal_mm)
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// Half the picture's width at a distance of 1.
    pub fn half_width(&self) -> f32 {
        SENSOR_WIDTH_MM / 2.0 / self.focal_mm
    }

    pub fn aperture_m(&self) -> f32 {
        self.focal_mm / self.f_number / 1000.0
    }

    /// Nothing nearer is drawn. A long lens has nothing close in view, and needs the depth buffer's precision far away.
    pub fn near_m(&self) -> f32 {
        (self.focal_mm * 0.008).min(self.focus_m * 0.4).clamp(0.25, 3.0)
    }

    /// The lens itself, and the middle and corners of its 16:9 near plane.
    pub(crate) fn extremities(&self) -> [Vec3; 6] {
        let half = Vec3::new(self.half_width(), self.half_width() / ASPECT, -1.0) * self.near_m();
        [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 1.0, 1.0], [1.0, -1.0, 1.0], [-1.0, 1.0, 1.0], [-1.0, -1.0, 1.0]]
            .map(|corner| self.position + self.rotation * (half * Vec3::from(corner)))
    }

    /// Whether a point is within a 16:9 frame.
    pub fn frames(&self, point: Vec3) -> bool {
        let local = self.rotation.inverse() * (point - self.position);
        let half_width_m = -local.z * self.half_width();
        local.x.abs() < half_width_m && local.y.abs() < half_width_m / ASPECT
    }

    /// Where a point in front of it falls, from the middle of the picture, in half widths right and up.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let local = self.rotation.inverse() * (point - self.position);
        (-local.z > self.near_m()).then(|| local.truncate() / (-local.z * self.half_width()))
    }

    /// The direction that [`Self::project`] puts at `place`.
    pub fn ray(&self, place: Vec2) -> Vec3 {
        self.rotation * (place * self.half_width()).extend(-1.0).normalize()
    }

    /// Whether one that came from a file can be drawn through.
    pub fn is_valid(&self) -> bool {
        self.position.length() < 5e4
            && self.rotation.is_normalized()
            && (1.0..=4000.0).contains(&self.focal_mm)
            && (1.0..=64.0).contains(&self.f_number)
            && (0.1..5e4).contains(&self.focus_m)
            && (0.5..1e3).contains(&self.field_m)
            && self.hide.is_none_or(|hide| hide.facing.is_normalized() && (0.0..100.0).contains(&hide.opening))
    }

    /// The focal length at which the picture is `width_m` wide at `distance_m`.
    pub fn focal_to_fit_mm(width_m: f32, distance_m: f32) -> f32 {
        SENSOR_WIDTH_MM * distance_m / width_m
    }
}

/// Looks along `forward` with a level horizon. Straight up or down, north is at the top.
pub(crate) fn level_rotation(forward: Vec3) -> Quat {
    let back = -forward.normalize_or(Vec3::NEG_Z);
    let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
    Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back))
}
