//! The cells of the plant grid, as players count them.

use super::ValleyState;
use crate::{flora::CELL_M, life::animal::CellId};
use glam::{IVec2, Vec2};

impl ValleyState {
    pub fn cells_across(&self) -> i32 {
        self.flora.patches.side() as i32
    }

    pub fn cell_at(&self, spot: Vec2) -> CellId {
        let index = self.flora.patches.index_at(spot) as i32;
        let side = self.cells_across();
        IVec2::new(index % side, side - 1 - index / side)
    }

    pub fn middle_of_cell(&self, cell: CellId) -> Vec2 {
        Vec2::new(cell.x as f32, (self.cells_across() - 1) as f32 - cell.y as f32) * CELL_M
    }
}
