//! The whole skeleton at one instant, as a pure function of the figure and the time.

use super::{BONE_COUNT, gait::Gait, legs::Stance, on_side, slot};
use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;
use wild::{
    catalog::{
        Species,
        body::{Body, Bone},
    },
    land::Land,
    life::Action,
    math::{lift, smoothstep},
    random::Dice,
    tracks::Figure,
};

const FORE_BONES: [Bone; 4] = [Bone::UpperArm, Bone::Forearm, Bone::ForeCannon, Bone::ForeFoot];
const HIND_BONES: [Bone; 4] = [Bone::Thigh, Bone::Shank, Bone::HindCannon, Bone::HindFoot];

pub struct Skeleton {
    /// The ground under the animal's middle.
    pub origin: Vec3,
    /// Each takes a point of the standing body to where it now is, from `origin` along the world's axes.
    pub bones: [Affine3A; BONE_COUNT],
}

impl Skeleton {
    /// Where a point of the standing body is in the world when it moves with `bone`.
    pub fn carry(&self, bone: Bone, point: Vec3) -> Vec3 {
        self.origin + self.bones[slot(bone, point.z)].transform_point3(point)
    }
}

/// The shares of a figure's actions that shape its body, and a clock of its own.
struct Posture {
    head_down: f32,
    stalk: f32,
    alert: f32,
    lie: f32,
    fall: f32,
    /// No two animals fidget in step.
    seconds: f32,
}

pub fn pose(species: &Species, figure: &Figure, land: &Land, seconds: f64) -> Skeleton {
    let (body, share) = (&species.body, |action| figure.acting.share(action));
    let posture = Posture {
        head_down: share(Action::Graze) + share(Action::Drink) + share(Action::Feed),
        stalk: share(Action::Stalk),
        alert: share(Action::Alert),
        lie: share(Action::Lie),
        fall: share(Action::Fall),
        seconds: (seconds % 3600.0) as f32 + Dice::new(figure.id.0.into()).unit() * 100.0,
    };
    let gait = Gait::new(species, figure.speed_mps / figure.scale);
    let origin = lift(figure.position, land.ground_m(figure.position));
    let on_map = |point: Vec3| figure.position + Vec2::from_angle(figure.heading_rad).rotate(point.xz()) * figure.scale;
    let ground_m = |point: Vec3| (land.ground_m(on_map(point)) - origin.y) / figure.scale;

    let mut bones = [Affine3A::IDENTITY; BONE_COUNT];
    let (pelvis, chest) = trunk(body, figure, &gait, &posture, ground_m);
    (bones[Bone::Pelvis as usize], bones[Bone::Chest as usize]) = (pelvis, chest);

    // The muzzle goes to the water, into the grass, or onto the carcass.
    let surface_m = (land.surface_m(on_map(body.spine.nose)) - origin.y) / figure.scale;
    let muzzle_m =
        surface_m + 0.07 * share(Action::Graze) + (0.16 + 0.03 * (posture.seconds * 4.0).sin()) * share(Action::Feed);
    let [lower_neck, upper_neck, head] = neck_and_head(body, figure, &gait, &posture, chest, muzzle_m);
    (bones[Bone::LowerNeck as usize], bones[Bone::UpperNeck as usize], bones[Bone::Head as usize]) =
        (lower_neck, upper_neck, head);

    let swish_rad = (0.12 * (posture.seconds * 1.7).sin() + 0.1 * gait.moving * (figure.stride_phase * TAU).sin())
        * (1.0 - posture.fall);
    let raised_rad = 0.3 * gait.trot + 0.45 * gait.gallop + 0.5 * posture.lie;
    bones[Bone::TailBase as usize] = pelvis * about(body.spine.tail_root, swish_rad, -raised_rad, 0.0);
    let whip_rad = 0.25 * gait.gallop * (figure.stride_phase * TAU - 1.0).sin();
    bones[Bone::TailTip as usize] =
        bones[Bone::TailBase as usize] * about(body.spine.tail_middle, swish_rad, whip_rad - raised_rad * 0.6, 0.0);

    for side in [-1.0, 1.0] {
        let flick = smoothstep(0.93, 1.0, (posture.seconds * 0.9 + side).sin()) * (1.0 - posture.fall);
        bones[slot(Bone::Ear, side)] = head
            * about(on_side(body.ear.from, side), side * flick * 0.7, 0.7 * gait.gallop - 0.2 * posture.alert, 0.0);
        for (is_fore, leg, trunk, names) in
            [(false, &body.hind_leg, pelvis, HIND_BONES), (true, &body.fore_leg, chest, FORE_BONES)]
        {
            let mut footfall =
                gait.footfall(usize::from(is_fore) + if side > 0.0 { 2 } else { 0 }, figure.stride_phase);
            // Nothing stands square for long.
            footfall.ahead_m +=
                (1.0 - gait.moving) * side * leg.root.y * if is_fore { 0.04 + 0.1 * posture.head_down } else { -0.07 };
            let stance =
                Stance { leg, is_fore, side, trunk, footfall, gait: &gait, tucked: posture.lie, limp: posture.fall };
            for (name, bone) in names.into_iter().zip(stance.solve(ground_m)) {
                bones[slot(name, side)] = bone;
            }
        }
    }
    let to_world = Affine3A::from_scale_rotation_translation(
        Vec3::splat(figure.scale),
        Quat::from_rotation_y(-figure.heading_rad),
        Vec3::ZERO,
    );
    Skeleton { origin, bones: bones.map(|bone| to_world * bone) }
}

/// Turns about a joint: to the right, nose up, and right side down.
fn about(joint: Vec3, yaw_rad: f32, pitch_rad: f32, roll_rad: f32) -> Affine3A {
    let turn = Quat::from_euler(EulerRot::YZX, -yaw_rad, pitch_rad, roll_rad);
    Affine3A::from_rotation_translation(turn, joint - turn * joint)
}

/// The pelvis and the chest.
fn trunk(
    body: &Body,
    figure: &Figure,
    gait: &Gait,
    posture: &Posture,
    ground_m: impl Fn(Vec3) -> f32,
) -> (Affine3A, Affine3A) {
    let (fore, hind, waist) = (body.fore_leg.root.with_z(0.0), body.hind_leg.root.with_z(0.0), body.spine.waist);
    let cycle = figure.stride_phase * TAU;
    let bob = gait.moving * (1.0 - gait.gallop) * (0.008 - 0.026 * gait.trot) * (2.0 * cycle - 2.8).cos()
        + gait.gallop * 0.05 * (cycle - 2.2).cos();
    let breath = 0.002 * (posture.seconds * 2.0).sin() * (1.0 - posture.fall);
    let crouch =
        0.025 * gait.moving + 0.02 * gait.trot + 0.03 * gait.gallop + 0.13 * posture.stalk + 0.025 * posture.head_down;
    let drop_m = hind.y * (crouch - bob - breath)
        + body.fore_leg.knee.y * 0.92 * posture.lie
        + (waist.y - hind.y * 0.2) * posture.fall;
    let slope_rad = ((ground_m(fore) - ground_m(hind)) / (fore.x - hind.x).max(0.01)).atan();
    let pitch_rad = slope_rad * 0.9 + gait.gallop * 0.1 * (cycle - 0.5).cos() - 0.05 * posture.head_down;
    let lean_rad = (figure.speed_mps * figure.turn_rad_per_s / 9.81).atan().clamp(-0.35, 0.35) * 0.6;
    let place = Affine3A::from_translation(Vec3::Y * (ground_m(fore).midpoint(ground_m(hind)) - drop_m));
    let whole = place * about(waist, 0.0, pitch_rad, lean_rad + 1.5 * posture.fall);
    // The back arches as a gallop's hind feet come forward, and curves into a turn.
    let arch_rad = gait.gallop * 0.13 * (cycle + 0.7).cos();
    let curve_rad = (figure.turn_rad_per_s * 0.08).clamp(-0.15, 0.15);
    (
        whole * about(waist, -curve_rad, arch_rad, 0.0),
        whole * about(waist, curve_rad, -arch_rad * 0.6 - 0.08 * posture.head_down, 0.0),
    )
}

fn neck_and_head(
    body: &Body,
    figure: &Figure,
    gait: &Gait,
    posture: &Posture,
    chest: Affine3A,
    muzzle_m: f32,
) -> [Affine3A; 3] {
    const FEEDING_HEAD_RAD: f32 = -1.05;
    let spine = &body.spine;
    let pitch_of = |way: Vec3| way.y.atan2(way.x);
    let (neck, face) = (spine.poll - spine.neck_root, spine.nose - spine.poll);
    let chest_rad = pitch_of(chest.transform_vector3(Vec3::X));

    let poll_m = muzzle_m - face.length() * FEEDING_HEAD_RAD.sin();
    let reaching_rad = ((poll_m - chest.transform_point3(spine.neck_root).y) / neck.length()).clamp(-0.97, 1.0).asin()
        - pitch_of(neck)
        - chest_rad;
    let nod_rad = 0.035 * gait.moving * (1.0 - gait.trot) * (figure.stride_phase * 2.0 * TAU).sin();
    let lowered =
        0.25 * gait.moving + 0.2 * gait.gallop + 0.6 * posture.stalk + 0.7 * posture.fall - 0.15 * posture.alert;
    let carried_rad = nod_rad - pitch_of(neck) * lowered.min(1.0) - chest_rad * 0.6;
    let neck_rad = carried_rad + (reaching_rad - carried_rad) * posture.head_down;

    // Whatever the neck does, the head is held level or pointed at the food.
    let tug_rad = 0.05 * (posture.seconds * 5.0).sin() * figure.acting.share(Action::Graze);
    let head_rad = (FEEDING_HEAD_RAD - pitch_of(face) + tug_rad) * posture.head_down - chest_rad - neck_rad * 1.22;
    let gaze_rad = figure.gaze_rad * (1.0 - 0.85 * posture.head_down) * (1.0 - posture.fall);
    let lower = chest * about(spine.neck_root, gaze_rad * 0.2, neck_rad * 0.82, 0.0);
    let upper = lower * about(spine.neck_middle, gaze_rad * 0.35, neck_rad * 0.4, 0.0);
    [lower, upper, upper * about(spine.poll, 0.0, head_rad, 0.0) * about(spine.poll, gaze_rad * 0.45, 0.0, 0.0)]
}
