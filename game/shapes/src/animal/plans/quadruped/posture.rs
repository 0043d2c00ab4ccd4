//! All that a four-legged body is doing at one instant.

use super::{actions, controls::Controls};
use crate::animal::locomotion::{Leap, PoseContext};
use bytemuck::Zeroable;
use std::ops::Deref;
use strum::VariantArray;
use wild::{action::Action, catalog::body::Bone};

pub(super) struct Posture<'a> {
    pub context: &'a PoseContext<'a>,
    /// Those of its actions, blended.
    pub controls: Controls,
    /// Lying, asleep or awake.
    pub down: f32,
    /// Sitting up on its haunches.
    pub upright: f32,
    pub leap: Leap,
}

impl<'a> Deref for Posture<'a> {
    type Target = PoseContext<'a>;

    fn deref(&self) -> &Self::Target {
        self.context
    }
}

impl<'a> Posture<'a> {
    pub fn new(context: &'a PoseContext<'a>) -> Self {
        let under_way = Action::VARIANTS.iter().filter(|&&action| context.share(action) != 0.0);
        let controls = under_way
            .fold(Controls::zeroed(), |sum, &action| sum.plus(actions::controls(action), context.share(action)));
        let sitting_up: f32 = context.species.upright.iter().map(|pose| context.share(pose.action())).sum();
        let when_settled = |share: f32| share * (1.0 - context.moving) * (1.0 - context.swim);
        Self {
            context,
            controls,
            down: when_settled(controls.lie),
            upright: when_settled(sitting_up.min(1.0)),
            leap: context.figure.pounce_seconds.map(Leap::at).unwrap_or_default(),
        }
    }

    /// With its muzzle at its food or its drink.
    pub fn head_down(&self) -> f32 {
        self.controls.muzzle_down * (1.0 - self.upright) * (1.0 - self.swim)
    }

    /// The clearance under the trunk, and half its width.
    pub fn bulk_m(&self) -> (f32, f32) {
        let mut under_m = f32::MAX;
        let mut aside_m: f32 = 0.0;
        for mass in self.body.masses.iter().filter(|mass| mass.bone <= Bone::Chest && !mass.carve) {
            for (centre, radius) in [mass.from, mass.to].into_iter().zip(mass.radii_m) {
                under_m = under_m.min(centre.y - radius.0);
                aside_m = aside_m.max(centre.z + radius.0 * mass.width);
            }
        }
        (under_m, aside_m)
    }
}
