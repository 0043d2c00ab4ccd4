//! A level body on four legs. The feet are placed first, the trunk follows them, and the head goes where it is needed.

mod actions;
mod controls;
mod head;
mod legs;
mod posture;
mod trunk;

use super::Animator;
use crate::animal::{
    bones::{BONE_COUNT, FORE_BONES, HIND_BONES, SIDES, TAIL_BONES, on_side, set_bones, slot},
    locomotion::{PoseContext, RootTransform},
    skeleton::{Foot, Skeleton},
};
use glam::Affine3A;
use legs::Limb;
use posture::Posture;
use wild::catalog::body::Bone;

pub(super) const ANIMATOR: Animator = Animator { pose, feet: &[0, 1, 2, 3] };

fn pose(context: &PoseContext) -> Skeleton {
    let body = context.body;
    let posture = Posture::new(context);
    let limbs = [0, 1, 2, 3].map(|foot| Limb::new(&posture, foot));
    let halves @ [pelvis, chest] = trunk::trunk(&posture, &limbs);
    let [lower_neck, upper_neck, skull] = head::neck_and_head(&posture, chest);

    let mut bones = vec![Affine3A::IDENTITY; BONE_COUNT];
    set_bones(
        &mut bones,
        &[Bone::Pelvis, Bone::Chest, Bone::LowerNeck, Bone::UpperNeck],
        1.0,
        &[pelvis, chest, lower_neck, upper_neck],
    );
    set_bones(&mut bones, &[Bone::Head, Bone::Jaw], 1.0, &[skull, head::jaw(&posture, skull)]);
    set_bones(&mut bones, &TAIL_BONES, 1.0, &trunk::tail(&posture, pelvis));
    for side in SIDES {
        set_bones(
            &mut bones,
            &[Bone::Ear, Bone::Horn],
            side,
            &[head::ear(&posture, skull, side), head::horn(&posture, skull, side)],
        );
    }
    for limb in &limbs {
        let names = if limb.is_fore { FORE_BONES } else { HIND_BONES };
        set_bones(&mut bones, &names, limb.side, &limb.solve(halves[usize::from(limb.is_fore)]));
    }

    let RootTransform { origin, to_world } = context.floor.root(context.species.size().reach_m);
    bones.iter_mut().for_each(|bone| *bone = to_world * *bone);
    let mut skeleton = Skeleton {
        origin,
        bones,
        feet: Vec::new(),
        nose: origin,
        blink: context.blink(posture.controls.eyes_shut),
        grips: None,
    };
    let foot = |limb: &Limb| {
        let bone = if limb.is_fore { Bone::ForeFoot } else { Bone::HindFoot };
        let toe = skeleton.bones[slot(bone, limb.side)].transform_point3(on_side(limb.leg.toe, limb.side));
        Foot { toe: origin + toe, is_planted: limb.is_planted() }
    };
    skeleton.feet = limbs.iter().map(foot).collect();
    skeleton.nose = skeleton.carry(Bone::Head, body.spine.nose);
    skeleton
}
