use super::Grid;
use glam::Vec2;

/// Finds the items that lie near a point. Each is kept beside its position, so a search reads memory in runs.
#[derive(Clone, Debug)]
pub struct SpatialGrid<T> {
    /// Where each square's run of `entries` ends; the runs of a row adjoin.
    ends: Grid<u32>,
    entries: Vec<(Vec2, T)>,
}

impl<T: Copy + Default> SpatialGrid<T> {
    pub fn new(size_m: f32, square_m: f32, entries: impl Iterator<Item = (Vec2, T)> + Clone) -> Self {
        let mut buckets =
            Self { ends: Grid::filled((size_m / square_m) as usize + 2, square_m, 0), entries: Vec::new() };
        buckets.refill(entries);
        buckets
    }

    /// Forgets the old entries, by a counting sort of the new.
    pub fn refill(&mut self, entries: impl Iterator<Item = (Vec2, T)> + Clone) {
        self.ends.values_mut().fill(0);
        for (point, _) in entries.clone() {
            let square = self.ends.index_at(point);
            self.ends.values_mut()[square] += 1;
        }
        let mut total = 0;
        for count in self.ends.values_mut() {
            total += std::mem::replace(count, total);
        }
        self.entries.resize(total as usize, Default::default());
        for entry in entries {
            let square = self.ends.index_at(entry.0);
            let end = &mut self.ends.values_mut()[square];
            self.entries[*end as usize] = entry;
            *end += 1;
        }
    }

    pub(crate) fn entries(&self) -> &[(Vec2, T)] {
        &self.entries
    }

    /// The entries within `reach_m` of `centre`.
    pub fn near(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = &(Vec2, T)> + Clone {
        let is_within = move |entry: &&(Vec2, T)| entry.0.distance_squared(centre) <= reach_m * reach_m;
        self.runs(centre, reach_m).flatten().filter(is_within)
    }

    /// As [`Self::near`], for when many are expected: it sifts them without a branch, and hands them over in batches.
    pub fn visit_near(&self, centre: Vec2, reach_m: f32, mut visit: impl FnMut(&(Vec2, T))) {
        const BATCH: usize = 64;
        let mut within = [0u8; BATCH];
        for batch in self.runs(centre, reach_m).flat_map(|run| run.chunks(BATCH)) {
            let mut count = 0;
            for (index, entry) in batch.iter().enumerate() {
                within[count % BATCH] = index as u8;
                count += usize::from(entry.0.distance_squared(centre) <= reach_m * reach_m);
            }
            within[..count].iter().for_each(|&index| visit(&batch[usize::from(index)]));
        }
    }

    /// Fetches toward the cache what a search of half a square round a point reads first.
    pub(crate) fn prefetch_index(&self, centre: Vec2) {
        self.ends.prefetch_round(centre);
    }

    /// Fetches what that search reads next.
    pub(crate) fn prefetch_entries(&self, centre: Vec2) {
        self.runs(centre, self.ends.spacing_m() / 2.0).for_each(|run| prefetch_index::prefetch_index(run, 0));
    }

    fn runs(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = &[(Vec2, T)]> + Clone {
        let grid = &self.ends;
        let ends = self.ends.values();
        let west = grid.line_at(centre.x - reach_m);
        let east = grid.line_at(centre.x + reach_m);
        (grid.line_at(centre.y - reach_m)..grid.line_at(centre.y + reach_m) + 1).map(move |row| {
            let start = (row * grid.side() + west).checked_sub(1).map_or(0, |before| ends[before]);
            &self.entries[start as usize..ends[row * grid.side() + east.max(west)] as usize]
        })
    }
}
