use crate::Lens;
use std::sync::Arc;
use wild::{
    tracks::{Figure, Wear},
    weather::Conditions,
};

/// Everything that changes from one frame to the next. With the land and the species, it is the picture.
#[derive(Clone, Debug)]
pub struct Moment {
    pub lens: Lens,
    pub figures: Vec<Figure>,
    pub conditions: Conditions,
    pub wear: Arc<Wear>,
    /// The valley's time, which moves wind, water and clouds.
    pub seconds: f64,
}
