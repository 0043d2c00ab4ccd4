//! Tells the user how a file was understood, so that a wrong unit shows before a film is made.

use super::{Heightmap, range};
use base::{Progress, math::least};
use glam::{UVec2, Vec2};
use std::path::Path;

/// Relief of less than this share of the width looks flat. A generated valley has about a fifth.
const FLAT_SHARE: f32 = 0.05;
/// The width of the part that is suggested in place of a wide map: one valley and its ridges.
const CROP_M: f32 = 8000.0;
const FEWEST_CROP_SAMPLES: u32 = 16;

impl Heightmap {
    /// Says how large the map that was read from `path` is, what was guessed, and what would give it more relief.
    pub fn report(&self, path: &Path, valley_size_m: f32, progress: &mut dyn Progress) {
        let extent_m = (self.size - 1).as_vec2() * self.cell_m;
        let share = range(&self.heights_m).1 / extent_m.max_element();
        let mut say = |words: &str| progress.say(&format!("{} {words}", path.display()));
        let assumed = format!("so its relief is assumed to be {:.0}% of its width", share * 100.0);
        match self.elevations_m.map(|(low, high)| format!("heights from {low:.0} to {high:.0} m")) {
            Some(heights) if self.is_to_scale => say(&format!(
                "covers {}, with {heights}. In a valley {valley_size_m:.0} m wide, that is {:.0} m of relief.",
                extent(extent_m),
                share * valley_size_m
            )),
            Some(heights) => say(&format!("has {heights} but no scale, {assumed}. --cell-size gives one.")),
            None => say(&format!("has no scale, {assumed}. --cell-size with --height-range gives one.")),
        }
        self.doubts.iter().for_each(|doubt| say(doubt));
        if self.is_to_scale && share < FLAT_SHARE {
            say(&match self.steeper_part(share) {
                Some((corner, size, share)) => format!(
                    "is so wide that it comes out flat. Its steepest part, --crop {},{},{},{}, has {:.0} m of relief \
                     in the valley; or use --exaggerate.",
                    corner.x,
                    corner.y,
                    size.x,
                    size.y,
                    share * valley_size_m
                ),
                None if extent_m.max_element() > 2.0 * valley_size_m => {
                    "comes out flat. Keep a part of it with --crop, or use --exaggerate.".into()
                }
                None => "comes out flat. --exaggerate multiplies its relief.".into(),
            });
        }
    }

    /// The corner in the file, the size and the relief over the width of a part that is far steeper than `share`.
    fn steeper_part(&self, share: f32) -> Option<(UVec2, UVec2, f32)> {
        let side_m = CROP_M.max(FEWEST_CROP_SAMPLES as f32 * self.cell_m.max_element());
        let size = (side_m / self.cell_m).round().as_uvec2().min(self.size);
        let width_m = ((size - 1).as_vec2() * self.cell_m).max_element();
        let starts = |whole: u32, part: u32| (0..=whole - part).step_by(part as usize / 2);
        let corners =
            starts(self.size.y, size.y).flat_map(|y| starts(self.size.x, size.x).map(move |x| UVec2::new(x, y)));
        let parts = corners.filter_map(|corner| {
            let rows = self.heights_m.chunks(self.size.x as usize).skip(corner.y as usize).take(size.y as usize);
            let heights_m = rows.flat_map(|row| &row[corner.x as usize..][..size.x as usize]);
            let missing = heights_m.clone().filter(|height_m| height_m.is_nan()).count() as u32;
            let (lowest_m, highest_m) = range(heights_m);
            (missing * 10 < size.element_product()).then_some((
                self.corner + corner,
                size,
                (highest_m - lowest_m) / width_m,
            ))
        });
        least(parts, |&(.., share)| -share).filter(|&(.., steepest)| steepest > 1.5 * share)
    }
}

fn extent(extent_m: Vec2) -> String {
    if extent_m.max_element() < 10_000.0 {
        format!("{:.0} by {:.0} m", extent_m.x, extent_m.y)
    } else {
        format!("{:.1} by {:.1} km", extent_m.x / 1000.0, extent_m.y / 1000.0)
    }
}
