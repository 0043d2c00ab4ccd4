//! Fur takes some 30 MB for each form of a species and is quick to make, so only what has lately been seen is kept.

use super::gpu::{Drawn, Gpu};
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use shapes::animal::{Bodies, Fur};
use std::collections::{BTreeMap, btree_map::Entry};
use wild::catalog::Form;

const KEPT_SECONDS: f64 = 20.0;

/// By species and form.
#[derive(Default)]
pub struct RecentFur(BTreeMap<(usize, usize), Tufts>);

pub struct Tufts {
    pub geometry: GpuGeometryBuffer,
    shows_from_px_per_m: Vec<f32>,
    seen_seconds: f64,
}

impl RecentFur {
    pub fn forget_old(&mut self, seconds: f64) {
        self.0.retain(|_, tufts| (seconds - tufts.seen_seconds).abs() < KEPT_SECONDS);
    }

    pub fn see(&mut self, gpu: &Gpu, (species, form): (usize, Form), bodies: &Bodies, seconds: f64) -> Drawn<&Tufts> {
        let tufts = match self.0.entry((species, form as usize)) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(room) => {
                let Fur { mesh, shows_from_px_per_m } = Fur::new(&bodies.0[0]);
                room.insert(Tufts { geometry: gpu.geometry(&mesh, &[])?, shows_from_px_per_m, seen_seconds: seconds })
            }
        };
        tufts.seen_seconds = seconds;
        Ok(tufts)
    }
}

impl Tufts {
    /// How many of the first triangles show at that scale.
    pub fn triangles_at(&self, px_per_m: f32) -> usize {
        2 * self.shows_from_px_per_m.partition_point(|&from| from < px_per_m)
    }
}
