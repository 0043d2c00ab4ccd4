use glam::Vec2;
use std::sync::Arc;
use wild::land::Grid;

/// What the editor lays over the picture.
#[derive(Clone, Default)]
pub struct Viewing {
    /// A colour for each sample of the land, in sRGB with alpha.
    pub overlay: Option<Arc<Grid<[u8; 4]>>>,
    pub brush: Option<BrushRing>,
}

/// What shows the reach of a brush on the ground.
#[derive(Clone, Copy, Default)]
pub struct BrushRing {
    pub centre: Vec2,
    pub radius_m: f32,
    /// Within this it has its full strength.
    pub core_m: f32,
}
