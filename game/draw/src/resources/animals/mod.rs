//! Culls and poses the animals of a frame, for every layer that draws them or what they do.

mod meshes;
mod recent_poses;

pub use meshes::cache_bodies;

use crate::{
    frustum::Frustum,
    gpu::{DrawCall, Gpu},
};
use base::{Result, math::smoothstep, random::KeyedRng};
use film::Moment;
use glam::{Mat4, Vec3, Vec4};
use meshes::{SpeciesMeshes, get_or_try_init};
use recent_poses::RecentPoses;
use shapes::animal::{Skeleton, pose};
use std::{
    cell::{OnceCell, RefCell},
    sync::Arc,
};
use wild::{
    action::Action,
    catalog::{Appearance, BodyForm, Species},
    land::Land,
    placement::Placement,
    tracks::Figure,
};

/// A shorter animal is not drawn.
const SMALLEST_PX: f32 = 1.3;
/// A shorter animal has no fur worth drawing. Fur has grown in at twice this.
const FUR_FROM_PX: f32 = 60.0;
/// The middle of a body is at this share of its height.
const MIDDLE_HEIGHT: f32 = 0.6;
/// An animal in its burrow has sunk by this many of its heights.
const BURROW_DEPTH: f32 = 1.5;

/// What is kept of animals from frame to frame.
pub struct AnimalCache {
    pub species: Arc<[Species]>,
    /// By species.
    meshes: Vec<SpeciesMeshes>,
    recent_poses: RefCell<RecentPoses>,
}

/// The animals of one frame, each posed when a pass first needs it.
pub struct FrameAnimals<'a> {
    gpu: &'a Gpu,
    cache: &'a AnimalCache,
    land: &'a Land,
    moment: &'a Moment,
    /// By figure.
    skeletons: Vec<OnceCell<Skeleton>>,
    is_live: bool,
}

/// One animal that a pass can see.
pub struct VisibleAnimal<'a> {
    pub figure: &'a Figure,
    pub species: &'a Species,
    pub meshes: &'a SpeciesMeshes,
    pub placement: Placement,
    pub skeleton: &'a Skeleton,
    pub length_m: f32,
    /// Its scale in the pass's target.
    pub px_per_m: f32,
}

impl AnimalCache {
    pub fn new(species: Arc<[Species]>) -> Self {
        let meshes = species.iter().map(|_| SpeciesMeshes::default()).collect();
        Self { species, meshes, recent_poses: RefCell::default() }
    }

    pub fn frame<'a>(&'a self, gpu: &'a Gpu, land: &'a Land, moment: &'a Moment, is_live: bool) -> FrameAnimals<'a> {
        self.recent_poses.borrow_mut().forget_old(moment);
        let skeletons = moment.figures.iter().map(|_| OnceCell::new()).collect();
        FrameAnimals { gpu, cache: self, land, moment, skeletons, is_live }
    }
}

impl FrameAnimals<'_> {
    /// Those that a lens sees, each at the scale of its detail after the lens's blur.
    pub fn visible(&self, frustum: &Frustum) -> Result<Vec<VisibleAnimal<'_>>> {
        self.visible_at_scale(frustum, |point| frustum.sharp_px_per_m(point.distance(frustum.eye)))
    }

    /// `px_per_m` gives the scale of the target at a point.
    pub fn visible_at_scale(
        &self,
        frustum: &Frustum,
        px_per_m: impl Fn(Vec3) -> f32,
    ) -> Result<Vec<VisibleAnimal<'_>>> {
        let mut visible = Vec::new();
        for (figure, skeleton) in self.moment.figures.iter().zip(&self.skeletons) {
            let species = &self.cache.species[figure.species];
            let size = species.size().scaled(figure.build.scale);
            let placement = figure.placement(self.land);
            let middle = placement.afloat(self.land).above(size.height_m * MIDDLE_HEIGHT);
            let length_m = species.length_m(figure.build.scale);
            let px_per_m = px_per_m(middle);
            if underground_share(figure) == 1.0
                || length_m * px_per_m < SMALLEST_PX
                || !frustum.sees_sphere(middle, size.height_m.max(size.reach_m) * 2.0)
            {
                continue;
            }
            let skeleton = get_or_try_init(skeleton, || self.recall_or_pose(figure, middle, length_m))?;
            let meshes = &self.cache.meshes[figure.species];
            visible.push(VisibleAnimal { figure, species, meshes, placement, skeleton, length_m, px_per_m });
        }
        Ok(visible)
    }

    fn recall_or_pose(&self, figure: &Figure, middle: Vec3, length_m: f32) -> Result<Skeleton> {
        if !self.is_live {
            return self.pose(figure);
        }
        let mut recent = self.cache.recent_poses.borrow_mut();
        if let Some(recalled) = recent.recall(figure, middle, length_m, self.moment) {
            return Ok(recalled);
        }
        let skeleton = self.pose(figure)?;
        recent.keep(figure, middle, &skeleton, self.moment);
        Ok(skeleton)
    }

    fn pose(&self, figure: &Figure) -> Result<Skeleton> {
        let species = &self.cache.species[figure.species];
        let seconds = self.moment.seconds;
        let mut skeleton = match species.appearance() {
            Appearance::Generated(body) => pose(species, body, figure, self.land, seconds),
            Appearance::Modelled(model) => {
                let imported = self.cache.meshes[figure.species].imported(self.gpu, model)?;
                imported.model.pose(species, figure, self.land, seconds)
            }
        };
        let height_m = species.size().scaled(figure.build.scale).height_m;
        skeleton.origin.y -= underground_share(figure) * height_m * BURROW_DEPTH;
        Ok(skeleton)
    }
}

fn underground_share(figure: &Figure) -> f32 {
    smoothstep(0.05, 0.7, figure.acting.share(Action::Hide))
}

impl VisibleAnimal<'_> {
    pub fn length_px(&self) -> f32 {
        self.length_m * self.px_per_m
    }

    pub fn form(&self) -> BodyForm {
        self.species.growth.form(self.figure.build)
    }

    pub fn has_fur(&self) -> bool {
        self.length_px() > FUR_FROM_PX
    }

    /// The scale that tufts are chosen by, to a metre of the species file. It rises from nothing, so that fur grows in.
    pub fn fur_px_per_m(&self) -> f32 {
        self.px_per_m * self.figure.build.scale * smoothstep(FUR_FROM_PX, FUR_FROM_PX * 2.0, self.length_px())
    }

    /// Sends its state and its bones, as `creature.glsl` reads them.
    pub fn set_table(&self, gpu: &Gpu) {
        let build = self.figure.build;
        let greying = self.species.growth.greying(build.age_years);
        let mut rows = vec![Vec4::new(self.skeleton.blink, self.fur_px_per_m(), greying, build.scale)];
        rows.extend(self.skeleton.bones.iter().flat_map(|&bone| [0, 1, 2].map(|row| Mat4::from(bone).row(row))));
        gpu.set_table(&rows);
    }

    /// Gives a draw of its skin or fur the other values that `creature.glsl` names. Each coat has a tint of its own.
    pub fn with_values<'a>(&self, call: DrawCall<'a>) -> DrawCall<'a> {
        let rng = KeyedRng::new(self.figure.id.0.into()).purpose("coat");
        let warmth = Vec3::new(1.0, 0.0, -1.0) * rng.between(-0.06, 0.06);
        let tint = (Vec3::ONE + warmth) * rng.index(1).between(0.85, 1.12);
        call.with_a(self.skeleton.origin.extend(rng.index(2).unit())).with_b(tint.extend(self.length_m))
    }
}
