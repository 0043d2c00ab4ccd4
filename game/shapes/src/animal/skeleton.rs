//! A posed body.

use super::bones::{SIDES, on_side, slot};
use glam::{Affine3A, Vec3};
use wild::catalog::{
    BodyForm,
    body::{Body, Bone},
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

/// Where held things go. Each takes a thing's own space, with x along it, to the world's axes at the origin.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Grips {
    pub tool: Affine3A,
    pub free_hand: Affine3A,
    /// Its top, where a load rests.
    pub shoulder: Affine3A,
}

impl Skeleton {
    /// Where a point of a generated body is in the world when it moves with `bone`.
    pub fn carry(&self, bone: Bone, point: Vec3) -> Vec3 {
        self.origin + self.bones[slot(bone, point.z)].transform_point3(point)
    }

    /// Balls, as centre and radius in the world, that hold a generated body or just its head.
    pub fn outline(&self, body: &Body, form: BodyForm, is_head_only: bool) -> Vec<(Vec3, f32)> {
        let masses = body.masses.iter().filter(|mass| mass.on.includes(form) && !mass.carve);
        let masses = masses.filter(|mass| !is_head_only || matches!(mass.bone, Bone::Head | Bone::Jaw));
        let mut balls = Vec::new();
        let mut add = |bone: Bone, centre: Vec3, radius_m: f32| {
            let radius_m = (radius_m + body.coat.fur_m.0 * 0.3) * self.bones[bone as usize].x_axis.length();
            balls.extend(SIDES.map(|side| (self.carry(bone, on_side(centre, side)), radius_m)));
        };
        for mass in masses {
            add(mass.bone, mass.from, mass.radii_m[0].0);
            add(mass.bone, mass.to, mass.radii_m[1].0);
        }
        for tine in body.tines().iter().filter(|tine| tine.on.includes(form) && !is_head_only) {
            tine.path.iter().for_each(|point| add(Bone::Horn, point.0, tine.radius_m.0));
        }
        add(Bone::Ear, body.ear.to, body.ear.tuft_m);
        balls
    }
}
