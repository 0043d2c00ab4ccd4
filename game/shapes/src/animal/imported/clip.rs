//! One animation of a glTF.

use glam::{Affine3A, Quat, Vec3, Vec4};
use gltf::animation::Property;

/// A node's place in its parent.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    pub offset: Vec3,
    pub turn: Quat,
    pub scale: Vec3,
}

pub(super) struct AnimationClip {
    pub channels: Vec<Channel>,
    pub start_seconds: f32,
    pub seconds: f32,
    /// How far one loop moves the model itself forward.
    pub drift_m: f32,
    /// The ground that one loop covers; 0 if it plays by the clock.
    pub stride_m: f32,
    /// Whether it also animates morph targets, which are not played.
    pub has_morphs: bool,
}

pub(super) struct Channel {
    pub node: usize,
    pub property: Property,
    pub is_stepped: bool,
    /// Seconds and values; never none.
    pub keys: Vec<(f32, Vec4)>,
}

impl Joint {
    pub fn blended(self, other: Self, share: f32) -> Self {
        Self {
            offset: self.offset.lerp(other.offset, share),
            turn: self.turn.slerp(other.turn, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    pub fn transform(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.turn, self.offset)
    }
}

pub(super) fn as_turn(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec4::W))
}

impl AnimationClip {
    /// Every node at a phase from 0 to 1.
    pub fn at(&self, phase: f32, rest: &[Joint]) -> Vec<Joint> {
        let mut joints = rest.to_vec();
        let seconds = self.start_seconds + phase * self.seconds;
        for Channel { node, property, is_stepped, keys } in &self.channels {
            let next = keys.partition_point(|key| key.0 <= seconds);
            let before = keys[next.saturating_sub(1)];
            let after = keys[next.min(keys.len() - 1)];
            let share =
                if *is_stepped || after.0 <= before.0 { 0.0 } else { (seconds - before.0) / (after.0 - before.0) };
            match property {
                Property::Translation => joints[*node].offset = before.1.lerp(after.1, share).truncate(),
                Property::Scale => joints[*node].scale = before.1.lerp(after.1, share).truncate(),
                _ => joints[*node].turn = as_turn(before.1).slerp(as_turn(after.1), share),
            }
        }
        joints
    }
}
