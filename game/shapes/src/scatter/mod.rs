//! Stones, sticks, tussocks and the like, placed by a hash of position and meshed a square of ground at a time.
//!
//! Each piece of a thing, such as a blade, shows from some scale on screen, in pixels to a metre. A mesh holds the
//! pieces of one range of scales, so that far ground needs only its few large ones.

mod builder;
mod herbs;
mod placement;
mod solids;
mod woody;

pub use builder::{SoftVertex, SolidVertex, SquareMeshes};
pub use placement::{Scatterer, Thing};

use builder::Builder;
use std::ops::Range;
use wild::catalog::region::ScatterShape;

/// What is known of a shape before it is grown.
struct Outline {
    /// Shares of its size.
    height: f32,
    radius: f32,
    /// It shows when its size is this many pixels.
    shows_from_px: f32,
    /// It is one piece, which an animal cannot push through.
    is_hard: bool,
}

fn outline_of(shape: ScatterShape) -> Outline {
    use ScatterShape::*;
    let (height, radius, shows_from_px) = match shape {
        Stone => (0.4, 0.55, 6.0),
        Pebble => (0.32, 0.55, 6.0),
        Clod => (0.25, 0.55, 6.0),
        Ledge => (0.22, 0.75, 18.0),
        Stick => (0.16, 0.5, 12.0),
        Stump => (1.0, 0.8, 5.0),
        Cone => (0.3, 0.5, 7.0),
        Mushroom => (1.0, 0.45, 5.0),
        Cushion => (0.16, 0.55, 12.0),
        Leaves => (0.15, 4.0, 3.0),
        Strands => (0.08, 1.5, 16.0),
        Tussock => (0.85, 0.55, 7.0),
        Stalks | Flowers => (1.0, 0.3, 12.0),
        Herb => (0.6, 0.8, 6.0),
        Bush => (1.0, 0.9, 5.0),
        Sapling => (1.0, 0.4, 9.0),
    };
    Outline { height, radius, shows_from_px, is_hard: matches!(shape, Stone | Pebble | Clod | Ledge | Stump) }
}

/// The pieces of `things` that begin to show within `px_per_m`.
pub fn meshes<'a>(things: impl Iterator<Item = &'a Thing<'a>>, px_per_m: Range<f32>) -> SquareMeshes {
    let mut meshes = SquareMeshes::default();
    for thing in things {
        let builder = &mut Builder { meshes: &mut meshes, px_per_m: px_per_m.clone(), thing };
        match thing.kind.shape {
            ScatterShape::Stone => solids::stone(builder),
            ScatterShape::Pebble => solids::pebble(builder),
            ScatterShape::Clod => solids::clod(builder),
            ScatterShape::Ledge => solids::ledge(builder),
            ScatterShape::Stump => solids::stump(builder),
            ScatterShape::Cone => solids::cone(builder),
            ScatterShape::Mushroom => solids::mushroom(builder),
            ScatterShape::Cushion => solids::cushion(builder),
            ScatterShape::Stick => woody::stick(builder),
            ScatterShape::Bush => woody::bush(builder),
            ScatterShape::Sapling => woody::sapling(builder),
            ScatterShape::Leaves => herbs::fallen_leaves(builder),
            ScatterShape::Strands => herbs::strands(builder),
            ScatterShape::Tussock => herbs::tussock(builder),
            ScatterShape::Stalks => herbs::stalks(builder),
            ScatterShape::Flowers => herbs::flowers(builder),
            ScatterShape::Herb => herbs::rosette(builder),
        }
    }
    meshes.sort();
    meshes
}
