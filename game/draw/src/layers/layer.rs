//! What a layer is, and what it is told of the pass that it draws in.

use crate::{
    frustum::Frustum,
    gpu::{BlendMode, CullFace, DrawCall, RenderTarget},
    horizon::Horizon,
    resources::{FrameData, VisibleAnimal},
};
use base::Result;
use glam::Vec3;

/// One kind of thing in the picture.
pub trait Layer {
    /// Called once in each frame, before any pass, to bring what the layer keeps up to date.
    fn prepare(&mut self, _frame: &FrameData) -> Result<()> {
        Ok(())
    }

    /// Called in every pass. A layer draws nothing in those that it has no part in.
    fn draw(&self, pass: &Pass) -> Result<()>;

    /// For a benchmark's table.
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }
}

/// In the order in which they run.
#[derive(Clone, Copy, PartialEq, strum_macros::Display)]
pub enum PassKind {
    /// The depth from the light of the whole valley. It outlasts the frame, so nothing that moves belongs in it.
    FarShadow,
    /// The depth from the light of all that is round the focus, but for trees.
    NearShadow,
    /// The soft shadows of those trees.
    CanopyShadow,
    /// Marks on the ground round the focus, seen from above, which the ground and the grass then read.
    Decals,
    /// What still water mirrors.
    Reflection,
    /// The ground, plants and sky that the lens blurs, which are drawn smaller and put behind the rest.
    Background,
    /// The lit scene.
    Colour,
    /// The depth of whatever can hide an animal, for a mask.
    MaskOccluders,
    /// A flat colour for each animal, for a mask.
    MaskAnimals,
    /// What is so near the lens that it is laid over the scene as a blur.
    Foreground,
    /// What the editor lays over the finished picture.
    Overlay,
}

/// One drawing of the layers into one target. Its uniforms are set, and the valley's ground is bound.
pub struct Pass<'a> {
    pub kind: PassKind,
    pub frame: &'a FrameData<'a>,
    pub target: &'a RenderTarget,
    pub frustum: &'a Frustum,
    /// Those that this pass shows.
    pub animals: &'a [VisibleAnimal<'a>],
    /// In a shadow pass, what has a smaller radius than this is not worth its shadow.
    pub smallest_caster_m: f32,
    /// In a shadow pass.
    pub texel_m: f32,
    /// In a shadow pass that serves one view alone.
    pub shadows_for: Option<&'a Frustum>,
    /// That of the lens, in its own passes.
    pub horizon: Option<&'a Horizon>,
    /// What lies wholly beyond this depth belongs to the background's pass, and not to that of colour.
    pub background_from_m: f32,
}

impl<'a> Pass<'a> {
    /// With no animals.
    pub fn new(kind: PassKind, frame: &'a FrameData<'a>, target: &'a RenderTarget, frustum: &'a Frustum) -> Self {
        Self {
            kind,
            frame,
            target,
            frustum,
            animals: &[],
            smallest_caster_m: 0.0,
            texel_m: 0.0,
            shadows_for: None,
            horizon: None,
            background_from_m: f32::INFINITY,
        }
    }

    pub fn draw(&self, call: DrawCall) {
        self.frame.gpu.draw(self.target, call);
    }

    /// For what is closed, or is never seen from behind.
    pub fn front_faces(&self) -> BlendMode {
        BlendMode::Culled(if self.frustum.is_mirrored { CullFace::Front } else { CullFace::Back })
    }

    pub fn is_behind_ground(&self, low: Vec3, high: Vec3) -> bool {
        self.horizon.is_some_and(|horizon| horizon.hides(low, high))
    }

    /// For blending, which goes from back to front. Scale stands for distance.
    pub fn animals_from_back(&self) -> Vec<&VisibleAnimal<'a>> {
        let mut animals: Vec<_> = self.animals.iter().collect();
        animals.sort_by(|a, b| a.px_per_m.total_cmp(&b.px_per_m));
        animals
    }
}
