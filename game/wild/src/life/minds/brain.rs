//! The interface that every mind implements.

use crate::{
    catalog::Species,
    life::{animal::Mind, decision::Decision, senses::Senses},
};

/// Decides what an animal does next. It must be pure: play and the batch both call it, and must agree.
pub trait Brain: Send + Sync {
    fn think(&self, species: &Species, mind: &Mind, senses: &Senses) -> Decision;
}
