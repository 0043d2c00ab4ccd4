//! Solves a leg to its foot.

use super::{
    gait::{Footfall, Gait},
    on_side,
};
use glam::{Affine3A, Quat, Vec3};
use wild::catalog::body::Leg;

/// What one leg is asked to do.
pub(super) struct Stance<'a> {
    pub leg: &'a Leg,
    pub is_fore: bool,
    pub side: f32,
    /// Carries the shoulder or the hip.
    pub trunk: Affine3A,
    pub footfall: Footfall,
    pub gait: &'a Gait,
    /// How far it is folded under a lying body.
    pub tucked: f32,
    /// How far it just hangs from a fallen one.
    pub limp: f32,
}

impl Stance<'_> {
    /// The upper, lower, cannon and foot bones. `ground_m` gives the ground's height under a point.
    pub fn solve(&self, ground_m: impl Fn(Vec3) -> f32) -> [Affine3A; 4] {
        let Leg { root, knee, ankle, fetlock, .. } = *self.leg;
        let rest = [root, knee, ankle, fetlock].map(|joint| on_side(joint, self.side));
        let Footfall { ahead_m, up_m, fold } = self.footfall;
        let cannon = rest[2] - rest[3];

        // The wrist folds back as a foreleg swings, while the hock only gathers.
        let fold_rad = fold
            * if self.is_fore {
                0.85 + 0.45 * self.gait.trot + 0.5 * self.gait.gallop
            } else {
                0.15 - 0.5 * self.gait.gallop
            };
        let (tucked_rad, tucked_x) =
            if self.is_fore { (-1.5, knee.x - cannon.y * 0.1) } else { (1.45, knee.x - cannon.y * 0.2) };
        let swing_rad = (ahead_m / root.y).atan() * if self.is_fore { 1.0 } else { 1.25 + 0.4 * self.gait.gallop };
        let cannon_rad = (swing_rad - fold_rad) * (1.0 - self.tucked) + tucked_rad * self.tucked;
        let foot_rad = (cannon_rad.min(0.0) * fold.max(self.tucked) - fold * 0.7 + ahead_m.min(0.0) / root.y * 0.5)
            * (1.0 - self.limp);

        let planted = (rest[3] + Vec3::new(ahead_m, up_m, 0.0))
            .lerp(Vec3::new(tucked_x, fetlock.y * 0.4, rest[3].z * 1.5), self.tucked);
        let posed_fetlock = (planted + Vec3::Y * ground_m(planted))
            .lerp(self.trunk.transform_point3(rest[3].with_z(fetlock.z * 0.5 * self.side + fetlock.z)), self.limp);
        let body_turn = Quat::IDENTITY.slerp(Quat::from_mat3a(&self.trunk.matrix3), self.limp);
        let posed_ankle = posed_fetlock + body_turn * Quat::from_rotation_z(cannon_rad) * cannon;

        // The shoulder blade swings with the leg, and either socket gives when the foot is out of reach.
        let (upper_m, lower_m) = (root.distance(knee), knee.distance(ankle));
        let socket = self.trunk.transform_point3(rest[0] + Vec3::X * ahead_m * if self.is_fore { 0.2 } else { 0.05 });
        let posed_root = posed_ankle
            + (socket - posed_ankle).clamp_length((upper_m - lower_m).abs() + 1e-3, (upper_m + lower_m) * 0.998);
        let (reach_m, down) = (posed_root.distance(posed_ankle), (posed_ankle - posed_root).normalize());
        let along_m = (upper_m * upper_m - lower_m * lower_m + reach_m * reach_m) / (2.0 * reach_m);
        let bend = (body_turn * Vec3::Z).cross(down).normalize_or(Vec3::X) * if self.is_fore { -1.0 } else { 1.0 };
        let posed_knee = posed_root + down * along_m + bend * (upper_m * upper_m - along_m * along_m).max(0.0).sqrt();

        let posed = [posed_root, posed_knee, posed_ankle, posed_fetlock];
        std::array::from_fn(|joint| {
            let turn = match joint {
                3 => body_turn * Quat::from_rotation_z(foot_rad),
                _ => {
                    Quat::from_rotation_arc(
                        body_turn * (rest[joint + 1] - rest[joint]).normalize(),
                        (posed[joint + 1] - posed[joint]).normalize(),
                    ) * body_turn
                }
            };
            Affine3A::from_rotation_translation(turn, posed[joint] - turn * rest[joint])
        })
    }
}
