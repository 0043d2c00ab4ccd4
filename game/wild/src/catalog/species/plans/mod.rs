//! Body plans: what each asks of a `[body]`, and how it is measured. The `shapes` crate poses them.

mod biped;
mod quadruped;

use crate::catalog::species::{Size, body::Body};
use base::store::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyPlan {
    Quadruped,
    Biped,
}

pub(super) struct Anatomy {
    pub is_upright: bool,
    pub has_hands: bool,
    /// Whether the joints lie as the plan needs them to.
    pub check: fn(&Body) -> Result<(), Fault>,
    pub size: fn(&Body) -> Size,
    /// The longest way through the body.
    pub length_m: fn(Size) -> f32,
    /// The length of the ground that it covers, given how far it is lying down, from 0 to 1.
    pub footprint_m: fn(Size, f32) -> f32,
}

impl BodyPlan {
    pub fn of(body: &Body) -> Self {
        if body.two_legs { Self::Biped } else { Self::Quadruped }
    }

    pub(super) fn anatomy(self) -> &'static Anatomy {
        match self {
            Self::Quadruped => &quadruped::ANATOMY,
            Self::Biped => &biped::ANATOMY,
        }
    }

    /// Whether it stands taller than it is long, and so is framed more tightly and stoops further.
    pub fn is_upright(self) -> bool {
        self.anatomy().is_upright
    }
}
