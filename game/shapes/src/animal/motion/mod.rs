//! The whole skeleton at one instant, as a pure function of the figure and the time.

mod gait;
mod head;
mod legs;
mod posture;
mod steps;
mod trunk;
mod upright;

pub use steps::footfalls;
pub use upright::{Grips, since_blow_seconds};

use super::{BONE_COUNT, FORE_BONES, HIND_BONES, SIDES, TAIL_BONES, on_side, slot};
use base::math::{lift, smoothstep};
use glam::{Affine3A, EulerRot, Quat, Vec3};
use legs::Limb;
use posture::Posture;
use std::f32::consts::FRAC_PI_2;
use wild::{
    catalog::{
        Form, Species,
        body::{Body, Bone},
    },
    land::Land,
    tracks::Figure,
};

#[derive(Clone)]
#[non_exhaustive]
pub struct Skeleton {
    /// What the animal stands on, under its middle.
    pub origin: Vec3,
    /// Each takes a point of the standing body to where it now is, from `origin` along the world's axes.
    pub bones: Vec<Affine3A>,
    /// The left hind, left fore, right hind and right fore. Two legs have a left and a right, and an imported model none.
    pub feet: Vec<Foot>,
    /// The tip of the nose, in the world.
    pub nose: Vec3,
    /// How far the eyes are shut, from 0 to 1.
    pub blink: f32,
    /// Of a body that has hands.
    pub grips: Option<Grips>,
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Foot {
    /// In the world.
    pub toe: Vec3,
    pub is_planted: bool,
}

impl Skeleton {
    /// Where a point of a generated body is in the world when it moves with `bone`.
    pub fn carry(&self, bone: Bone, point: Vec3) -> Vec3 {
        self.origin + self.bones[slot(bone, point.z)].transform_point3(point)
    }

    /// Balls, as centre and radius in the world, that hold a generated body or just its head.
    pub fn outline(&self, body: &Body, form: Form, is_head_only: bool) -> Vec<(Vec3, f32)> {
        let masses = body.masses.iter().filter(|mass| mass.on.includes(form) && !mass.carve);
        let masses = masses.filter(|mass| !is_head_only || matches!(mass.bone, Bone::Head | Bone::Jaw));
        let flesh = masses
            .flat_map(|mass| [(mass.bone, mass.from, mass.radii_m[0].0), (mass.bone, mass.to, mass.radii_m[1].0)]);
        let tines = body.tines().iter().filter(|tine| tine.on.includes(form) && !is_head_only);
        let horns = tines.flat_map(|tine| tine.path.iter().map(|point| (Bone::Horn, point.0, tine.radius_m.0)));
        let balls = flesh.chain(horns).chain([(Bone::Ear, body.ear.to, body.ear.tuft_m)]);
        let placed = |(bone, centre, radius_m): (Bone, Vec3, f32)| {
            let scale = self.bones[bone as usize].x_axis.length();
            SIDES.map(|side| (self.carry(bone, on_side(centre, side)), (radius_m + body.coat.fur_m.0 * 0.3) * scale))
        };
        balls.flat_map(placed).collect()
    }
}

pub fn pose(species: &Species, body: &Body, figure: &Figure, land: &Land, seconds: f64) -> Skeleton {
    let posture = Posture::new(species, body, figure, land, seconds);
    if body.two_legs {
        return upright::pose(&posture);
    }
    let limbs = [0, 1, 2, 3].map(|foot| Limb::new(&posture, foot));
    let halves @ [pelvis, chest] = trunk::trunk(&posture, &limbs);
    let [lower_neck, upper_neck, skull] = head::neck_and_head(&posture, chest);

    let mut bones = vec![Affine3A::IDENTITY; BONE_COUNT];
    let mut place = |names: &[Bone], side: f32, placed: &[Affine3A]| {
        names.iter().zip(placed).for_each(|(&name, &bone)| bones[slot(name, side)] = bone);
    };
    place(
        &[Bone::Pelvis, Bone::Chest, Bone::LowerNeck, Bone::UpperNeck],
        1.0,
        &[pelvis, chest, lower_neck, upper_neck],
    );
    place(&[Bone::Head, Bone::Jaw], 1.0, &[skull, head::jaw(&posture, skull)]);
    place(&TAIL_BONES, 1.0, &trunk::tail(&posture, pelvis));
    for side in SIDES {
        place(&[Bone::Ear, Bone::Horn], side, &[head::ear(&posture, skull, side), head::horn(&posture, skull, side)]);
    }
    for limb in &limbs {
        let names = if limb.is_fore { FORE_BONES } else { HIND_BONES };
        place(&names, limb.side, &limb.solve(halves[usize::from(limb.is_fore)]));
    }

    let (origin, to_world) = placement(figure, posture.level_m, species.size().reach_m);
    bones.iter_mut().for_each(|bone| *bone = to_world * *bone);
    let mut skeleton =
        Skeleton { origin, bones, feet: Vec::new(), nose: origin, blink: head::blink(&posture), grips: None };
    let foot = |limb: &Limb| {
        let (bone, leg) =
            if limb.is_fore { (Bone::ForeFoot, &body.fore_leg) } else { (Bone::HindFoot, &body.hind_leg) };
        let toe = skeleton.bones[slot(bone, limb.side)].transform_point3(on_side(leg.toe, limb.side));
        Foot { toe: origin + toe, is_planted: limb.is_planted() }
    };
    (skeleton.feet, skeleton.nose) = (limbs.iter().map(foot).collect(), skeleton.carry(Bone::Head, body.spine.nose));
    skeleton
}

/// A figure's origin, and what takes body space to the world's axes there. On a trunk, the map is rolled up round it.
pub(super) fn placement(figure: &Figure, level_m: f32, reach_m: f32) -> (Vec3, Affine3A) {
    let mut origin = lift(figure.position, level_m);
    let mut turn = Quat::from_rotation_y(-figure.heading_rad);
    if let Some(perch) = figure.perch {
        let climbed_m = perch.climbed_m(figure.position);
        let inward = lift(perch.inward, 0.0);
        let on_bark = smoothstep(-1.2, 0.8, climbed_m / (reach_m * figure.build.scale));
        let round = Quat::from_rotation_y((figure.position - perch.foot).dot(perch.inward.perp()) / perch.radius_m);
        let middle = lift(perch.foot + perch.inward * perch.radius_m, level_m + climbed_m.max(0.0));
        origin = origin.lerp(middle - round * inward * perch.radius_m, on_bark);
        let tilt = Quat::from_axis_angle(inward.cross(Vec3::Y), FRAC_PI_2 * on_bark);
        turn = Quat::IDENTITY.slerp(round, on_bark) * tilt * turn;
    }
    (origin, Affine3A::from_scale_rotation_translation(Vec3::splat(figure.build.scale), turn, Vec3::ZERO))
}

/// Turns about a joint: to the right, nose up, and right side down.
fn about(joint: Vec3, yaw_rad: f32, pitch_rad: f32, roll_rad: f32) -> Affine3A {
    let turn = Quat::from_euler(EulerRot::YZX, -yaw_rad, pitch_rad, roll_rad);
    Affine3A::from_rotation_translation(turn, joint - turn * joint)
}

fn grown(centre: Vec3, scale: f32) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), Quat::IDENTITY, centre * (1.0 - scale))
}
