use super::Grid;
use glam::Vec2;

/// Finds the items of a list that lie near a point.
#[derive(Clone, Debug)]
pub struct Buckets {
    /// Where each square's run of `items` ends; the runs of a row adjoin.
    ends: Grid<u32>,
    items: Vec<u32>,
}

impl Buckets {
    pub fn new(size_m: f32, square_m: f32, points: impl Iterator<Item = Vec2> + Clone) -> Self {
        let mut buckets =
            Self { ends: Grid::from_fn((size_m / square_m) as usize + 2, square_m, |_| 0), items: Vec::new() };
        buckets.refill(points);
        buckets
    }

    /// Forgets the old points, by a counting sort of the new.
    pub(crate) fn refill(&mut self, points: impl Iterator<Item = Vec2> + Clone) {
        self.ends.values_mut().fill(0);
        for point in points.clone() {
            let square = self.ends.index_at(point);
            self.ends.values_mut()[square] += 1;
        }
        let mut total = 0;
        for count in self.ends.values_mut() {
            total += std::mem::replace(count, total);
        }
        self.items.resize(total as usize, 0);
        for (item, point) in points.enumerate() {
            let square = self.ends.index_at(point);
            let end = &mut self.ends.values_mut()[square];
            self.items[*end as usize] = item as u32;
            *end += 1;
        }
    }

    /// The list indices of all items within `reach_m` of `centre`, and of some a little further off.
    pub fn near(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = usize> + Clone {
        let (first, last) = (self.ends.index_at(centre - reach_m), self.ends.index_at(centre + reach_m));
        let (side, ends) = (self.ends.side(), self.ends.values());
        let width = last % side - first % side;
        (first..last + 1).step_by(side).flat_map(move |west| {
            let start = west.checked_sub(1).map_or(0, |before| ends[before]);
            self.items[start as usize..ends[west + width] as usize].iter().map(|&item| item as usize)
        })
    }
}
