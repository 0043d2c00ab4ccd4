use glam::Vec2;
use std::sync::Arc;
use wild::{
    land::Grid,
    weather::{Conditions, Weather},
};

/// A share of the year. The editor sets a season of the land's own region.
const MIDSUMMER: f32 = 0.375;

/// How a valley that nobody is directing is shown.
#[derive(Clone)]
#[non_exhaustive]
pub struct Viewing {
    pub conditions: Conditions,
    /// A colour for each sample of the land, in sRGB with alpha.
    pub overlay: Option<Arc<Grid<[u8; 4]>>>,
    /// The middle and the radius of a brush.
    pub brush: Option<(Vec2, f32)>,
}

impl Default for Viewing {
    fn default() -> Self {
        Self { conditions: Conditions::new(9.0, MIDSUMMER, Weather::Clear), overlay: None, brush: None }
    }
}
