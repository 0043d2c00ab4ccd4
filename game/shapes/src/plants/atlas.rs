//! Where each kind's foliage and each bark lie in the one texture that plants share.

use base::data::Embedded;
use glam::Vec2;
use wild::catalog::{PlantKind, plant_kind::BarkTexture};

const FEWEST_TILES_ACROSS: usize = 4;
/// The margins of a tile that are never shown, as shares of it.
const LEAF_INSET: f32 = 0.01;
const BARK_INSET: f32 = 0.12;

/// A square of tiles. The barks have the last row to themselves, so that filtering does not spread them over leaves.
pub(super) struct Layout {
    pub tiles_across: usize,
    /// For each kind, how many before it have leaves.
    places: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct AtlasTile {
    /// In tiles.
    pub corner: Vec2,
    inset: f32,
    tiles_across: usize,
}

impl Layout {
    pub fn new(kinds: &[Embedded<PlantKind>]) -> Self {
        let leafy = |kinds: &[Embedded<PlantKind>]| kinds.iter().filter(|kind| kind.leaves.is_some()).count();
        let mut tiles_across = FEWEST_TILES_ACROSS;
        while tiles_across * (tiles_across - 1) < leafy(kinds) {
            tiles_across += 1;
        }
        Self { tiles_across, places: (0..kinds.len()).map(|index| leafy(&kinds[..index])).collect() }
    }

    pub fn leaves(&self, kind_index: usize) -> AtlasTile {
        self.tile(self.places[kind_index], LEAF_INSET)
    }

    pub fn bark(&self, texture: BarkTexture) -> AtlasTile {
        self.tile(self.tiles_across * (self.tiles_across - 1) + texture as usize, BARK_INSET)
    }

    fn tile(&self, place: usize, inset: f32) -> AtlasTile {
        let tiles_across = self.tiles_across;
        AtlasTile {
            corner: Vec2::new((place % tiles_across) as f32, (place / tiles_across) as f32),
            inset,
            tiles_across,
        }
    }
}

impl AtlasTile {
    /// The atlas coordinates of a point in the tile's unit square. A spray grows from the middle of y = 0.
    pub fn uv(self, at: Vec2) -> Vec2 {
        (self.corner + self.inset + at * (1.0 - 2.0 * self.inset)) / self.tiles_across as f32
    }
}
