//! What a layer is, and what it is told of the pass that it draws in.

use crate::draw::{
    frustum::Frustum,
    gpu::{DrawCall, DrawResult, RenderTarget},
    resources::{FrameData, VisibleAnimal},
};

/// One kind of thing in the picture.
pub trait Layer {
    /// Called once in each frame, before any pass, to bring what the layer keeps up to date.
    fn prepare(&mut self, _frame: &FrameData) -> DrawResult {
        Ok(())
    }

    /// Called in every pass. A layer draws nothing in those that it has no part in.
    fn draw(&self, pass: &Pass) -> DrawResult;
}

/// In the order in which they run.
#[derive(Clone, Copy, PartialEq)]
pub enum PassKind {
    /// The depth from the light of the whole valley. It outlasts the frame, so nothing that moves belongs in it.
    FarShadow,
    /// The depth from the light of all that is round the focus.
    NearShadow,
    /// Marks on the ground round the focus, seen from above, which the ground and the grass then read.
    Decals,
    /// What still water mirrors.
    Reflection,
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
}

impl<'a> Pass<'a> {
    /// With no animals.
    pub fn new(kind: PassKind, frame: &'a FrameData<'a>, target: &'a RenderTarget, frustum: &'a Frustum) -> Self {
        Self { kind, frame, target, frustum, animals: &[], smallest_caster_m: 0.0 }
    }

    pub fn draw(&self, call: DrawCall) -> DrawResult {
        self.frame.gpu.draw(self.target, call)
    }

    /// For blending, which goes from back to front. Scale stands for distance.
    pub fn animals_from_back(&self) -> Vec<&VisibleAnimal<'a>> {
        let mut animals: Vec<_> = self.animals.iter().collect();
        animals.sort_by(|a, b| a.px_per_m.total_cmp(&b.px_per_m));
        animals
    }
}
